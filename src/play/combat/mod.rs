//! Fights between the hero and monsters.

mod arena;
mod attacks;
mod blows;
mod fighter;
mod food;
mod helpers;
mod monsters;
mod skills;
mod tricks;

use bevy::prelude::*;

use arena::Arena;
pub(crate) use blows::{Dropped, SWING_SECONDS};
pub(crate) use fighter::{
    Attacking, Blow, BlowKind, Chase, Difficulty, Down, Exposed, Fighter, ObjectUsed, Stunned, Tactics,
    Victors,
};
pub(crate) use food::FoodCooldown;
pub(crate) use skills::{Cooldowns, SkillUsed, known_skills};
pub(crate) use tricks::{GuardBreak, GuardBreaks, Lessons};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Fighter>()
        .register_type::<Down>()
        .register_type::<Exposed>()
        .register_type::<Tactics>()
        .register_type::<Attacking>()
        .register_type::<Stunned>()
        .register_type::<fighter::Protected>()
        .register_type::<Chase>();
    app.add_plugins((
        attacks::plugin,
        blows::plugin,
        food::plugin,
        monsters::plugin,
        skills::plugin,
        helpers::plugin,
        tricks::plugin,
    ));
}
