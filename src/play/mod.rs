//! The game's rules, as Bevy systems. They need no window, GPU or asset.
//!
//! Input writes an order, the rules act on it in `FixedUpdate`, and the view only reads. So the
//! same orders give the same result at any frame rate.
//!
//! - Add [`TravelPlugin`] to an app, send a [`TravelOrder`], and read [`SceneChanged`] and [`Arrived`].
//! - Spawn a [`Traveller`], send a [`TravellerOrder`], and read [`TravellerEvent`]s.
//! - Add [`StoryPlugin`] too, send an [`Intent`], and read [`Progress`], [`Dialogue`] and [`StoryEvent`]s.

mod actors;
mod chance;
mod combat;
mod dialogue;
mod errands;
pub(crate) mod headless;
mod hints;
#[cfg(test)]
pub(crate) mod monkey;
mod news;
mod notice;
mod progress;
mod reset;
mod schedule;
mod seen;
mod sightings;
mod stage;
mod story_plugin;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod travel;

pub use crate::story::{Counts, JourneyQuestion, Price, StoryEvent, StoryState, Threat};
pub use actors::SpawnedActor;
pub(crate) use actors::{Follower, Leaving, Nearby, RespawnTimers, Round, SpawnedActors, spawn_wounded};
pub(crate) use combat::{
    Attacking, Blow, BlowKind, Cooldowns, Difficulty, Down, Dropped, Exposed, Fighter, FoodCooldown,
    GuardBreak, GuardBreaks, Lessons, ObjectUsed, SWING_SECONDS, SkillUsed, Stunned, Tactics, Victors,
    known_skills,
};
pub use dialogue::Dialogue;
pub(crate) use dialogue::{Asides, Choice, OpenedAreas, StagedSound, Timers, play_opening};
pub use errands::{Errand, Intent};
pub(crate) use errands::{Errands, Preview, Previews, Targets};
pub(crate) use hints::{Advice, Hint};
pub(crate) use notice::{Notice, QuestNews};
pub use progress::Progress;
pub(crate) use progress::{PendingMove, TimePlayed};
pub(crate) use reset::{DespawnOnReset, ResetGame};
pub use schedule::PlaySet;
pub(crate) use seen::Seen;
pub use stage::Stage;
pub(crate) use stage::WorldReloaded;
pub use story_plugin::StoryPlugin;
pub use travel::{
    Arrived, Hero, Journey, Route, SceneChanged, Teleport, TravelFailed, TravelOrder, TravelPlugin,
    Traveller, TravellerEvent, TravellerOrder, Walker, WorldFlags,
};
pub(crate) use travel::{HeroPurse, PORTAL_SECONDS, TravellersById, WARP_SECONDS};
