//! Tells whether a save is of a given world, which may have been edited, moved or given an id since.

use super::{Snapshot, format::SavedWorld};
use crate::{source::printable, world::GameWorld};

impl Snapshot {
    /// Fails, with the reason, if the save is of another world.
    pub fn require_world(&self, world: &GameWorld) -> Result<(), String> {
        let is_of_world = match &self.world {
            own if own.is_some() && *own == SavedWorld::new(world) => true,
            Some(SavedWorld::Id(_)) => false,
            Some(_) => self.resembles(world),
            // The save does not say, so only one that has nothing in common with the world is refused.
            None => self.quests.is_empty() || self.known_names(world).any(|is_known| is_known),
        };
        match &self.world {
            _ if is_of_world => Ok(()),
            Some(SavedWorld::Id(name) | SavedWorld::Folder(name)) => {
                Err(format!("is a save of another world, `{}`", printable(name)))
            }
            None => Err("is a save of another world: this one has none of its scenes or quests".into()),
        }
    }

    /// Whether it may have been saved in `world` before that was moved or given its id.
    pub(super) fn may_be_of_renamed(&self, world: &GameWorld) -> bool {
        !matches!(self.world, Some(SavedWorld::Id(_))) && self.resembles(world)
    }

    /// Whether the world has most of the names in the save.
    fn resembles(&self, world: &GameWorld) -> bool {
        2 * self.known_names(world).filter(|&is_known| is_known).count() > self.known_names(world).count()
    }

    /// For the hero's scene, each quest and each actor whom he has met, whether the world has one of that name.
    fn known_names(&self, world: &GameWorld) -> impl Iterator<Item = bool> {
        let quests = self.quests.keys().map(|name| world.quest(name).is_some());
        let actors = self.met.iter().map(|name| world.actor(name).is_some());
        quests.chain(actors).chain([world.scene(&self.scene).is_some()])
    }
}
