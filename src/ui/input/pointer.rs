//! The mouse in the scene: hovering, clicking, steering and zooming.
//!
//! Bevy's picking makes the window itself the target only when no part of the interface is hit, so
//! a click on the interface never reaches the scene.

use bevy::window::PrimaryWindow;
use bevy::{
    picking::{hover::HoverMap, pointer::PointerId},
    prelude::*,
};

use super::nearby::{NearbyTarget, choose_nearby};
use crate::{
    iso::Ground,
    play::{Dialogue, Errand, Intent, Stage},
    ui::{Action, UiSet, screens::is_playing, widgets::notches},
    view::{Hovered, Pick, Picker, Viewport},
};

/// Steering begins once the button has been held this long. With less, a slow click would change its target
/// as the camera moves.
const HOLD_SECONDS: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Steering>()
        .add_observer(click)
        .add_observer(zoom)
        .add_systems(PreUpdate, (hover.after(choose_nearby), steer.run_if(is_playing)).in_set(UiSet::Input));
}

/// While a press on the ground is held: when it began, and the cell last aimed at.
#[derive(Resource, Default)]
struct Steering(Option<(f32, Ground)>);

fn click(
    press: On<Pointer<Press>>,
    windows: Query<(), With<PrimaryWindow>>,
    viewport: Res<Viewport>,
    time: Res<Time<Real>>,
    dialogue: Res<Dialogue>,
    picker: Picker,
    mut steering: ResMut<Steering>,
    mut actions: MessageWriter<Action>,
) {
    let is_on_scene =
        windows.contains(press.original_event_target()) && viewport.contains(press.pointer_location.position);
    if !is_on_scene || press.button != PointerButton::Primary {
        return;
    }
    steering.0 = None;
    actions.write(Action::Play(match picker.pick(press.pointer_location.position) {
        // A click in the scene is an answer to the question before a journey: he does something else.
        _ if dialogue.is_open() && dialogue.journey_question().is_none() => Intent::ReadOn,
        Pick::Actor(resident) => Intent::Pursue(Errand::Approach(resident)),
        Pick::Ground(cell) => {
            steering.0 = Some((time.elapsed_secs(), cell));
            Intent::WalkTo(cell)
        }
    }));
}

fn steer(
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window, With<PrimaryWindow>>,
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    dialogue: Res<Dialogue>,
    picker: Picker,
    mut steering: ResMut<Steering>,
    mut actions: MessageWriter<Action>,
) {
    // Steering ends at a change of scene, where the same direction may lead back through the portal.
    if !buttons.pressed(MouseButton::Left) || stage.is_changed() || dialogue.is_open() {
        steering.0 = None;
    }
    if let (Some((since, aim)), Some(cursor)) = (&mut steering.0, window.cursor_position())
        && time.elapsed_secs() - *since > HOLD_SECONDS
        && std::mem::replace(aim, picker.ground(cursor)) != *aim
    {
        actions.write(Action::Play(Intent::Steer(*aim)));
    }
}

fn hover(
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    hits: Res<HoverMap>,
    viewport: Res<Viewport>,
    picker: Picker,
    nearby: Res<NearbyTarget>,
    mut hovered: ResMut<Hovered>,
) {
    let (entity, window) = *window;
    let is_over_scene = hits.get(&PointerId::Mouse).is_some_and(|hits| hits.contains_key(&entity));
    let cursor = window.cursor_position().filter(|&cursor| is_over_scene && viewport.contains(cursor));
    hovered.set_if_neq(Hovered(if nearby.is_marked {
        nearby.who.map(Pick::Actor)
    } else {
        cursor.map(|cursor| picker.pick(cursor))
    }));
}

fn zoom(
    wheel: On<Pointer<Scroll>>,
    windows: Query<(), With<PrimaryWindow>>,
    mut actions: MessageWriter<Action>,
) {
    if windows.contains(wheel.original_event_target()) {
        actions.write(Action::Zoom(notches(&wheel).y));
    }
}
