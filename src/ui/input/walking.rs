//! Walking by keys or by a stick.

use std::f32::consts::FRAC_PI_4;

use bevy::{ecs::system::SystemParam, input_focus::InputFocus, prelude::*};

use super::{action_map::Pushed, bindings::Control, triggers::DEAD_ZONE};
use crate::{
    iso::Ground,
    play::{Dialogue, Hero, Intent, Walker},
    ui::{Menu, Screen, buttons::TakesFocus},
};

/// Where the player's input goes.
#[derive(SystemParam)]
pub(super) struct Mode<'w> {
    pub screen: Res<'w, State<Screen>>,
    pub menu: Res<'w, State<Menu>>,
    pub dialogue: Res<'w, Dialogue>,
}

impl Mode<'_> {
    pub fn is_playing(&self) -> bool {
        *self.screen == Screen::Playing && *self.menu == Menu::None
    }

    pub fn is_choosing(&self) -> bool {
        self.is_playing() && !self.dialogue.choices().is_empty()
    }

    pub fn can_walk(&self) -> bool {
        self.is_playing() && !self.is_choosing() && !self.dialogue.halts_hero()
    }
}

/// Sends the direction whenever it changes. It is sent again after a conversation or a portal, if it is still held.
pub(super) fn walk(
    pushed: Res<Pushed>,
    mode: Mode,
    hero: Single<&Walker, With<Hero>>,
    mut focus: ResMut<InputFocus>,
    widgets: Query<(), With<TakesFocus>>,
    mut intents: MessageWriter<Intent>,
    mut sent: Local<Option<Ground>>,
) {
    let push = Vec2::new(
        pushed.of(Control::WalkRight) - pushed.of(Control::WalkLeft),
        pushed.of(Control::WalkDown) - pushed.of(Control::WalkUp),
    );
    // The steps go clockwise from the lower right of the screen.
    let step = Ground::STEPS[((push.to_angle() / FRAC_PI_4).round() - 1.0).rem_euclid(8.0) as usize];
    let wanted = (push.length() > DEAD_ZONE && mode.can_walk() && hero.crossing.is_none()).then_some(step);
    if std::mem::replace(&mut *sent, wanted) != wanted {
        intents.write(Intent::Head(wanted));
        if wanted.is_some() && focus.get().is_some_and(|it| widgets.contains(it)) {
            focus.clear();
        }
    }
}
