//! What the player has seen or been told of. The world map and the journal show no more than this.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use bevy::prelude::*;

use crate::{
    story::{Counts, Journal, StoryState},
    world::{ActorId, GameWorld, Role, SceneId, StepId},
};

#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct Seen {
    pub(crate) scenes: BTreeSet<SceneId>,
    pub(crate) actors: BTreeSet<ActorId>,
    /// Whom the hero has talked to, used or struck.
    pub(crate) met: BTreeSet<ActorId>,
    pub journal: Journal,
    /// For each step whose conversation has begun, the position of its first entry in its quest's journal.
    pub first_entries: BTreeMap<StepId, usize>,
    /// The key of each line and reply in order, with the counts that it showed.
    pub history: VecDeque<(u32, Option<Counts>)>,
    /// What the counters stood at when an entry of the journal that shows one was said, by its key.
    pub counts_said: BTreeMap<u32, Counts>,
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
            let demands = world[step].task.demands();
            let sources = demands.gathers().into_iter().flat_map(|(item, _)| world.story.sources(item));
            demands.actor().into_iter().chain(sources)
        };
        let finished = world.quests().flat_map(|(quest, _)| state.finished_steps(quest));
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
}
