//! What the player asks for.
//!
//! Each click arrives as an [`Intent`]. Most become an [`Errand`], which picks a target and keeps the hero's route
//! aimed at it. Once in reach he acts, and what he does is passed as a deed to the rules in `story`.
//! Before he follows a route, `review` leads it round danger, and asks the player about anything that cannot be undone.

mod errand;
mod heading;
mod intent;
mod preview;
mod pursuit;
mod review;
mod threats;

use bevy::prelude::*;
pub use errand::Errand;
pub(crate) use errand::Errands;
pub use intent::Intent;
pub(crate) use preview::{Preview, Previews};
pub(crate) use pursuit::Targets;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((errand::plugin, intent::plugin, pursuit::plugin, review::plugin));
}
