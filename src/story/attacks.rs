//! The cells that a monster's attack covers. They are fixed when it begins, so the hero can step out of them.

use super::can_strike;
use crate::{
    iso::Ground,
    world::{AttackShape, Flags, GameWorld, Scene},
};

/// How far a bolt can be thrown, in cells.
const BOLT_RANGE: u32 = 7;

/// The cells that an attack from `from` at a hero on `hero` would strike, or `None` if it would not
/// reach him. A charge's cells are in the order in which the monster runs over them.
pub(crate) fn attack_cells(
    scene: &Scene,
    flags: &Flags,
    shape: AttackShape,
    from: Ground,
    hero: Ground,
) -> Option<Vec<Ground>> {
    let cells = match shape {
        AttackShape::Sweep(radius) => disc(scene, from, radius).collect(),
        AttackShape::Cone(radius) => {
            disc(scene, from, radius).filter(|&cell| is_ahead(hero - from, cell - from)).collect()
        }
        AttackShape::Bolt(radius) if can_strike(scene, from, hero, BOLT_RANGE) => {
            disc(scene, hero, radius).collect()
        }
        AttackShape::Charge(length) if from != hero => {
            let step = (hero - from).corner() / from.steps_to(hero) as f32;
            let line = (1..=length).map(|index| Ground::containing(from.centre() + step * index as f32));
            let mut last = from;
            line.take_while(|&cell| scene.can_roam(std::mem::replace(&mut last, cell), cell, flags)).collect()
        }
        AttackShape::Bolt(_) | AttackShape::Charge(_) => Vec::new(),
    };
    cells.contains(&hero).then_some(cells)
}

/// Whether `offset` points less than a right angle away from `direction`.
pub(crate) fn is_ahead(direction: Ground, offset: Ground) -> bool {
    direction.corner().dot(offset.corner()) > 0.0
}

/// Whether a charge from `from` would run into something solid straight past `cell`.
pub(crate) fn crashes_at(world: &GameWorld, scene: &Scene, from: Ground, cell: Ground) -> bool {
    let heading = (cell - from).corner().normalize_or_zero();
    let ahead = Ground::STEPS.into_iter().filter(|step| step.corner().normalize().dot(heading) > 0.9);
    ahead.map(|step| cell + step).any(|next| !scene.is_floor(next) && !world.is_water(scene, next))
}

/// The floor within `radius` of `centre` that no wall shelters.
pub(crate) fn disc(scene: &Scene, centre: Ground, radius: u32) -> impl Iterator<Item = Ground> {
    centre.within(radius).filter(move |&cell| {
        (cell - centre).corner().length() <= radius as f32 + 0.5
            && scene.is_floor(cell)
            && can_strike(scene, centre, cell, radius)
    })
}
