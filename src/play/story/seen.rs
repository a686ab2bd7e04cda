//! What the player has seen or been told of. The world map and the journal show no more than this.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{Dialogue, Progress, SpawnedActor, StorySet};
use crate::{
    play::{CurrentScene, Hero, LoadedWorld, Walker, WorldFlags, reset::GameStateApp},
    story::StoryState,
    world::{
        ActorId, GameWorld, Label, Role, SceneId, Script, Speaker, StepId, Task, TopicId, source::checksum,
    },
};

/// Whatever comes within this many cells of the hero has been seen.
const SIGHT: u32 = 9;

pub(super) fn plugin(app: &mut App) {
    let is_explored = |world: Res<LoadedWorld>| world.is_explored;
    let systems = (look_around, note_names.run_if(resource_changed::<Progress>));
    app.init_game_resource::<Seen>()
        .add_systems(FixedUpdate, systems.run_if(is_explored).after(StorySet::Quests));
}

#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct Seen {
    pub(in crate::play) scenes: BTreeSet<SceneId>,
    pub(in crate::play) actors: BTreeSet<ActorId>,
    /// Whom the hero has talked to, used or struck.
    pub(in crate::play) met: BTreeSet<ActorId>,
    /// A checksum for each reply that finished a step, and each finished step that might have been
    /// skipped. Neither has an id, so this is how a save knows them.
    pub(in crate::play) heard: BTreeSet<u32>,
}

impl Seen {
    pub fn knows_scene(&self, world: &GameWorld, scene: SceneId) -> bool {
        !world.is_explored || self.scenes.contains(&scene)
    }

    /// The actors that the world map may name. What has to be looked for is left out until the hero has been to it,
    /// or a link has led to it: the target of a step with no link and, in a world that is explored, an object
    /// that yields nothing to gather.
    pub fn listed_actors(&self, world: &GameWorld, state: &StoryState) -> BTreeSet<ActorId> {
        let targets = |step: StepId| {
            let task = &world[step].task;
            let gathered = task.item().filter(|_| !task.is_visit()).into_iter();
            task.actor().into_iter().chain(gathered.flat_map(|item| world.story.sources(item)))
        };
        let finished = world.story.quests.iter().flat_map(|(quest, _)| state.finished_steps(quest));
        let linked = state.tracked_steps(world).into_iter().filter(|&step| world[step].has_link);
        let found: BTreeSet<_> =
            finished.chain(linked).flat_map(targets).chain(self.met.iter().copied()).collect();
        let unlinked = state.steps_to_come(world).filter(|&step| !world[step].has_link);
        let sought: BTreeSet<_> = unlinked.flat_map(targets).collect();
        let listed = world.story.actors.iter().filter(|(id, actor)| {
            let is_secret = sought.contains(id)
                || (world.is_explored && matches!(actor.role, Role::Object { gives: None }));
            (!world.is_explored || self.actors.contains(id)) && (!is_secret || found.contains(id))
        });
        listed.map(|(id, _)| id).collect()
    }

    /// Whether a step that its quest has passed was played, and not skipped.
    pub fn has_played(&self, world: &GameWorld, step: StepId) -> bool {
        world[step].condition.is_always_met()
            || self.heard.contains(&key(world, step, &world[step].say, &Label::None))
    }

    pub fn has_chosen(&self, world: &GameWorld, step: StepId, reply: TopicId) -> bool {
        self.heard.contains(&key(world, step, &world[reply].say, &world[reply].label))
    }

    /// Records that `step` was finished, by the reply `last` if it has replies.
    pub(super) fn record(&mut self, world: &GameWorld, step: StepId, last: Option<TopicId>) {
        if !world[step].condition.is_always_met() {
            self.heard.insert(key(world, step, &world[step].say, &Label::None));
        }
        let replies = last.into_iter().flat_map(|last| world.lineage(last));
        self.heard.extend(replies.map(|reply| key(world, step, &world[reply].say, &world[reply].label)));
    }
}

fn key(world: &GameWorld, step: StepId, say: &Script, label: &Label) -> u32 {
    let label = if let Label::Text(text) = label { text.english() } else { "" };
    let first_line = say.iter().find_map(|beat| beat.value.line()).map_or("", |line| line.words.english());
    checksum([world[step.quest].id.as_str(), label, first_line])
}

fn look_around(
    world: Res<LoadedWorld>,
    scene: Res<CurrentScene>,
    dialogue: Res<Dialogue>,
    hero: Single<&Walker, With<Hero>>,
    actors: Query<(&SpawnedActor, &Walker)>,
    mut seen: ResMut<Seen>,
) {
    if scene.is_changed() {
        // Each portal's label names the scene that it leads to.
        seen.scenes
            .extend(world[scene.0].portals.iter().map(|&portal| world[portal].to.scene).chain([scene.0]));
    }
    let near = actors.iter().filter(|(_, walker)| walker.cell().steps_to(hero.cell()) <= SIGHT);
    seen.actors.extend(near.map(|(who, _)| who.actor));
    if let Some(Speaker::Actor(actor)) = dialogue.line().map(|line| line.speaker) {
        seen.actors.insert(actor);
    }
}

/// Marks as seen whatever the tracker has named: the targets of finished and tracked steps with links.
fn note_names(
    world: Res<LoadedWorld>,
    flags: Res<WorldFlags>,
    progress: Res<Progress>,
    mut seen: ResMut<Seen>,
) {
    let finished = world.story.quests.iter().flat_map(|(quest, _)| progress.finished_steps(quest));
    for step in
        finished.chain(progress.tracked_steps(&world)).map(|step| &world[step]).filter(|step| step.has_link)
    {
        if let Task::Reach { scene, .. } = step.task {
            seen.scenes.insert(scene);
        }
        if let Some(actor) = step.task.actor() {
            seen.actors.insert(actor);
            let mut scenes = world.homes(actor, &flags).map(|who| who.scene).peekable();
            let first = scenes.peek().copied();
            if !scenes.any(|scene| seen.scenes.contains(&scene)) {
                seen.scenes.extend(first);
            }
        }
    }
}
