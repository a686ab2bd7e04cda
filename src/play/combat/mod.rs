//! Fights between the hero and monsters.

mod arena;
mod attacks;
mod blows;
mod fighter;
mod food;
mod monsters;
mod skills;

use bevy::prelude::*;

use arena::Arena;
pub(crate) use blows::{Dropped, SWING_SECONDS};
pub(crate) use fighter::{Attacking, Blow, Chase, Difficulty, Down, Fighter, Stunned, Tactics, Victors};
pub(crate) use skills::{Cooldowns, SkillUsed, known_skills};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((attacks::plugin, blows::plugin, food::plugin, monsters::plugin, skills::plugin));
}
