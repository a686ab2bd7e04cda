//! The game on top of travel: actors, errands, conversations and fights.
//!
//! The player's clicks arrive as [`Intent`]s. Most become an [`Errand`], which picks a target and
//! keeps the hero's route aimed at it. Once in reach the hero acts, and what he does is passed as a
//! deed to the rules in [`crate::story`].

mod actors;
mod areas;
mod attacks;
mod combat;
mod company;
mod dialogue;
mod errand;
mod fighter;
mod intent;
mod monsters;
mod progress;
mod pursuit;
mod respawn;
mod seen;
mod skills;
mod staging;
mod strolling;
#[cfg(test)]
mod tests;

pub(super) use actors::spawn_wounded;
pub(crate) use actors::{Leaving, Nearby, SpawnedActor, SpawnedActors};
pub(crate) use areas::Asides;
pub(super) use areas::OpenedAreas;
pub(crate) use attacks::{Attacking, Tactics};
use bevy::prelude::*;
pub(crate) use combat::{Blow, Down, Dropped, Protected, SWING_SECONDS};
pub(crate) use company::Follower;
pub(crate) use dialogue::{Choice, Dialogue};
pub(crate) use errand::{Errand, Errands};
pub(crate) use fighter::{Difficulty, Fighter};
pub(crate) use intent::Intent;
pub(crate) use progress::Progress;
pub(crate) use respawn::RespawnTimers;
pub(crate) use seen::Seen;
pub(crate) use skills::{Cooldowns, SkillUsed, Stunned, known_skills};
pub(crate) use staging::StagedSound;

use super::{PlaySet, TravelFailed, reset::GameStateApp};
use crate::world::ItemId;

/// Needs [`TravelPlugin`](super::TravelPlugin) first.
pub(crate) fn plugin(app: &mut App) {
    let sets =
        (StorySet::Spawn, StorySet::Stroll, StorySet::Act, StorySet::Hunt, StorySet::Fight, StorySet::Quests);
    app.insert_resource(GameRng(fastrand::Rng::with_seed(1)))
        .add_game_message::<Notice>()
        .configure_sets(FixedUpdate, sets.chain().in_set(PlaySet::React))
        .add_plugins((progress::plugin, dialogue::plugin, errand::plugin, intent::plugin, pursuit::plugin))
        .add_plugins((
            staging::plugin,
            areas::plugin,
            company::plugin,
            seen::plugin,
            attacks::plugin,
            skills::plugin,
        ))
        .add_plugins((actors::plugin, respawn::plugin, strolling::plugin, monsters::plugin, combat::plugin));
}

/// The story's part of a tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum StorySet {
    Spawn,
    Stroll,
    /// The hero talks to, gathers or strikes his target.
    Act,
    Hunt,
    Fight,
    /// Steps whose goal is now met are finished, or open their conversation.
    Quests,
}

/// The game's only source of chance. It is seeded, so a play can be repeated.
#[derive(Resource, Deref, DerefMut)]
struct GameRng(fastrand::Rng);

/// Something to tell the player that is not a [`StoryEvent`](super::StoryEvent).
#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    CannotGo(TravelFailed),
    /// The errand's target is on no map.
    NowhereToFind,
    /// A quest still needs this item, so it may not be used up.
    StillNeeded(ItemId),
    Unhurt,
    NoFood,
    /// A skill was used with no enemy in its range.
    NoEnemy,
    Defeated,
    /// Loading has moved the hero, because an edit has left the story with no way on from his place.
    Rescued,
}
