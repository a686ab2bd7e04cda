//! The game on top of travel: residents, errands, fights and quests.
//!
//! The player's clicks arrive as [`Intent`]s. Most become an [`Errand`], which picks a target and
//! keeps a journey aimed at it. Once in reach the hero acts, and the [`Deed`] moves quests on.
//! Whatever the player should hear of goes out as a [`Notice`].

mod combat;
mod dialogue;
mod errand;
mod intent;
mod monsters;
mod progress;
mod pursuit;
mod quests;
mod residents;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
pub(crate) use combat::{Blow, Down, Fighter, SWING_SECONDS};
pub(crate) use dialogue::Dialogue;
pub(crate) use errand::{Errand, Errands};
pub(crate) use intent::Intent;
pub(crate) use progress::{Level, Progress, QuestState};
pub(crate) use residents::{Absences, Awake, Neighbourhood};

use super::{PlaySet, Stage, TakeOrders, TravelFailed, travel::PlanRoute};
use crate::world::{ActorId, ItemId, QuestId};

/// Needs [`TravelPlugin`](super::TravelPlugin) first.
pub(crate) fn plugin(app: &mut App) {
    let progress = Progress::new(app.world().resource::<Stage>().world());
    combat::arm_hero(app.world_mut());
    app.insert_resource(progress)
        .insert_resource(Dice(fastrand::Rng::with_seed(1)))
        .init_resource::<Errands>()
        .init_resource::<Dialogue>()
        .init_resource::<Absences>()
        .init_resource::<Neighbourhood>()
        .add_message::<Intent>()
        .add_message::<Deed>()
        .add_message::<Blow>()
        .add_message::<Notice>()
        .add_systems(TakeOrders, (intent::take_intents, pursuit::aim).chain().before(PlanRoute))
        .add_systems(
            FixedUpdate,
            (
                (residents::wake_those_near, residents::bring_back, residents::stroll).chain(),
                (pursuit::hear_journey_end, pursuit::act).chain(),
                (
                    monsters::hunt,
                    combat::strike_back,
                    combat::land_blows,
                    combat::fall,
                    combat::rise,
                    combat::recover,
                )
                    .chain(),
                (quests::record_deeds, quests::notice_met_goals, quests::notice_haven).chain(),
            )
                .chain()
                .in_set(PlaySet::React),
        );
}

/// The game's only source of chance. It is seeded, so a play can be repeated.
#[derive(Resource, Deref, DerefMut)]
struct Dice(fastrand::Rng);

/// Something the hero did that a quest may be waiting for.
#[derive(Message, Clone, Copy, Debug)]
enum Deed {
    Visited(ActorId),
    Defeated(ActorId),
}

/// Something to tell the player.
#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    Gained(ItemId, u32),
    Levelled(Level),
    StepDone(QuestId),
    QuestDone(QuestId),
    CannotGo(TravelFailed),
    /// The errand's target is on no map.
    NowhereToFind,
    /// A quest is still to be given this item, so it may not be used up.
    StillNeeded(ItemId),
    Unhurt,
    Defeated,
}
