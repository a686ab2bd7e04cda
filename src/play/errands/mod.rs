//! What the player asks for.
//!
//! Each click arrives as an [`Intent`]. Most become an [`Errand`], which picks a target and keeps the hero's route
//! aimed at it. Once in reach he acts, and what he does is passed as a deed to the rules in `story`.

mod errand;
mod intent;
mod pursuit;

use bevy::prelude::*;
pub use errand::Errand;
pub(crate) use errand::Errands;
pub use intent::Intent;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((errand::plugin, intent::plugin, pursuit::plugin));
}
