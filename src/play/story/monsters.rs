//! How monsters pick a fight, chase and give up.

use bevy::prelude::*;

use super::{Awake, Dialogue, Down, Fighter, residents::step_towards};
use crate::play::{Hero, Stage, Walker};

/// A fierce monster notices the hero from this many cells.
const SIGHT: u32 = 3;
/// A monster gives up when the hero is this many cells past its roaming ground.
const LEASH: u32 = 6;
/// Cells a second. Slower than the hero, who can always get away.
const CHASE_SPEED: f32 = 2.8;

pub(super) fn hunt(
    stage: Res<Stage>,
    dialogue: Res<Dialogue>,
    hero: Single<(Entity, &Walker, Has<Down>), With<Hero>>,
    mut monsters: Query<(&Awake, &mut Walker, &mut Fighter), (Without<Hero>, Without<Down>)>,
) {
    let (hero, hero_walker, hero_is_down) = *hero;
    let prey = hero_walker.cell();
    for (resident, mut walker, mut fighter) in &mut monsters {
        let actor = &stage.world()[resident.actor];
        let distance = walker.next_cell().steps_to(prey);
        let has_seen = distance <= SIGHT && actor.monster().is_some_and(|monster| monster.fierce);
        let in_range = resident.home.steps_to(prey) <= actor.roams + LEASH || distance <= 1;
        let is_hostile = (fighter.is_hostile || has_seen) && in_range && !hero_is_down;
        if fighter.is_hostile != is_hostile {
            fighter.is_hostile = is_hostile;
        }
        // Nobody is set upon while reading.
        if !is_hostile || dialogue.is_open() {
            continue;
        }
        if distance > 1 {
            let step = step_towards(stage.here(), walker.next_cell(), prey);
            walker.speed = CHASE_SPEED;
            walker.follow(step);
        } else if walker.is_walking() {
            walker.stop();
        } else {
            walker.face(prey);
            fighter.swing_at(hero);
        }
    }
}
