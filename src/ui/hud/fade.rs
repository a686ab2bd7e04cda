//! The fade between scenes.

use bevy::prelude::*;

use crate::{
    play::{Hero, PORTAL_SECONDS, SceneChanged, Stage, Walker},
    ui::{UiSet, widgets::covering},
    view::ViewLoading,
};

const OPENING_SECONDS: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((Name::new("Fade"), Fade, covering(default()), Pickable::IGNORE, GlobalZIndex(-1)));
    app.add_systems(Update, update_fade.in_set(UiSet::Show));
}

#[derive(Component)]
struct Fade;

fn update_fade(
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    view: ViewLoading,
    mut changes: MessageReader<SceneChanged>,
    hero: Single<&Walker, With<Hero>>,
    mut colour: Single<&mut BackgroundColor, With<Fade>>,
) {
    // One long frame must not use up the whole fade.
    let opened = colour.0.alpha() - time.delta_secs().min(OPENING_SECONDS / 3.0) / OPENING_SECONDS;
    // The screen stays black while a new scene is still loading.
    let is_loading = view.is_loading() && (stage.is_changed() || colour.0.is_fully_opaque());
    let closed = if changes.read().count() > 0 || is_loading {
        1.0
    } else {
        hero.crossing.as_ref().map_or(0.0, |crossing| 1.0 - crossing.timer.remaining_secs() / PORTAL_SECONDS)
    };
    colour.set_if_neq(BackgroundColor(Color::BLACK.with_alpha(opened.max(closed).max(0.0))));
}
