//! A moment of a game, with all that decides how its story can go on.

use std::collections::BTreeSet;

use super::StoryState;
use crate::world::{Flags, GameWorld, Place, TopicId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Moment {
    pub story: StoryState,
    pub flags: Flags,
    /// Where the hero is. It is floor.
    pub place: Place,
    /// The areas around him that have opened since he entered them.
    pub opened: BTreeSet<TopicId>,
}

impl Moment {
    pub fn new_game(world: &GameWorld) -> Self {
        let story = StoryState::new(world);
        Self { story, flags: Flags::default(), place: world.start(), opened: BTreeSet::new() }
    }
}
