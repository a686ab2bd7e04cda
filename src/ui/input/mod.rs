//! The mouse, the keyboard and gamepads. Any one of them alone can play the game.
//!
//! A key or a button is a [`Trigger`](bindings::Trigger). The action map turns it into a named [`Control`], by the
//! player's [`Bindings`]. A control then moves the focus, walks the hero, or becomes an [`Action`](super::Action).

mod action_map;
mod bindings;
mod focus;
mod nearby;
mod pointer;
mod rebinding;
mod shortcuts;
mod triggers;
mod walking;

use bevy::prelude::*;
pub(crate) use bindings::Device;
pub(super) use bindings::{Bindings, Control, REBINDABLE, Trigger};
pub(super) use nearby::NearbyTarget;
pub(super) use rebinding::{Clash, Rebinding};
pub(super) use triggers::{has_modifier, key_of};

use super::UiSet;

pub(super) fn plugin(app: &mut App) {
    // The shortcuts see the focus as it was before this frame's presses.
    let systems = (
        action_map::send_controls,
        nearby::choose_nearby,
        shortcuts::use_shortcuts,
        focus::move_focus,
        walking::walk,
    );
    app.add_plugins((triggers::plugin, action_map::plugin, rebinding::plugin, pointer::plugin))
        .init_resource::<NearbyTarget>()
        .add_systems(PreUpdate, systems.chain().in_set(UiSet::Input));
}
