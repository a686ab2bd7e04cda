//! In a world that is explored, notes what the hero comes near and what the tracker names.

use bevy::prelude::*;

use super::{Dialogue, Hero, Progress, Seen, SpawnedActor, Stage, Walker, WorldFlags, schedule::StorySet};
use crate::world::Speaker;

/// Whatever comes within this many cells of the hero has been seen.
const SIGHT: u32 = 9;

pub(super) fn plugin(app: &mut App) {
    let is_explored = |world: Res<Stage>| world.is_explored;
    let systems = (look_around, note_names.run_if(resource_changed::<Progress>));
    app.add_systems(FixedUpdate, systems.run_if(is_explored).after(StorySet::Quests));
}

fn look_around(
    stage: Res<Stage>,
    dialogue: Res<Dialogue>,
    hero: Single<&Walker, With<Hero>>,
    actors: Query<(&SpawnedActor, &Walker)>,
    mut seen: ResMut<Seen>,
) {
    if stage.is_changed() {
        // Each portal's label names the scene that it leads to.
        seen.scenes.extend(
            stage[stage.scene()].portals.iter().map(|&portal| stage[portal].to.scene).chain([stage.scene()]),
        );
    }
    let near = actors.iter().filter(|(_, walker)| walker.cell().steps_to(hero.cell()) <= SIGHT);
    seen.actors.extend(near.map(|(who, _)| who.actor));
    if let Some(Speaker::Actor(actor)) = dialogue.line().map(|line| line.speaker) {
        seen.actors.insert(actor);
    }
}

/// Marks as seen whatever the tracker has named: the targets of finished and tracked steps with links.
fn note_names(stage: Res<Stage>, flags: Res<WorldFlags>, progress: Res<Progress>, mut seen: ResMut<Seen>) {
    let searches = progress.tracked_steps(&stage).into_iter().filter_map(|step| stage[step].search.as_ref());
    seen.scenes.extend(searches.map(|(place, _)| place.scene));
    let finished = stage.quests().flat_map(|(quest, _)| progress.finished_steps(quest));
    for step in
        finished.chain(progress.tracked_steps(&stage)).map(|step| &stage[step]).filter(|step| step.has_link)
    {
        seen.scenes.extend(step.task.demands().reaches.map(|(scene, _)| scene));
        if let Some(actor) = step.task.demands().actor() {
            seen.actors.insert(actor);
            let mut scenes = stage.homes(actor, &flags).map(|who| who.scene).peekable();
            let first = scenes.peek().copied();
            if !scenes.any(|scene| seen.scenes.contains(&scene)) {
                seen.scenes.extend(first);
            }
        }
    }
}
