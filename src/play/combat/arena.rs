//! Whether blows can land between the hero and a monster.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    play::{Dialogue, Hero, PendingMove, Stage, Walker, WorldFlags},
    world::Placement,
};

#[derive(SystemParam)]
pub(super) struct Arena<'w, 's> {
    stage: Res<'w, Stage>,
    flags: Res<'w, WorldFlags>,
    dialogue: Res<'w, Dialogue>,
    is_moving: Res<'w, PendingMove>,
    hero: Single<'w, 's, &'static Walker, With<Hero>>,
}

impl Arena<'_, '_> {
    /// A blow can change the story. So it lands only while he is on the monster's ground, is not between two places,
    /// and is not halted by a conversation.
    pub fn may_fight(&self, who: Placement) -> bool {
        !(**self.is_moving
            || self.dialogue.halts_hero()
            || self.hero.is_between_places(&self.stage, &self.flags))
            && self.stage.reach().fighting_ground(&self.stage, who).contains(&self.hero.cell())
    }
}
