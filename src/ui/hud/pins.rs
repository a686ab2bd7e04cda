//! Keeps UI nodes over points of the scene. Labels are UI nodes so that their text stays sharp at any zoom.

use bevy::prelude::*;

use crate::{
    play::{LoadedWorld, Walker},
    ui::{UiSet, theme::column},
    view::{Viewport, to_world},
};

const WIDTH: f32 = 320.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, place_pins.after(UiSet::Show));
}

/// The parent of all that is pinned.
#[derive(Component)]
pub(super) struct PinBoard;

#[derive(Component)]
pub(super) struct Pin {
    /// The point `(u, v, z)` that the node stands on.
    pub at: Vec3,
    /// If set, `at` is counted from this walker's feet.
    pub follows: Option<Entity>,
}

/// A column that stands on `pin`. It is moved by its transform, which needs no new layout.
pub(super) fn pinned(board: Entity, pin: Pin) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(-WIDTH / 2.0),
        bottom: percent(100),
        width: px(WIDTH),
        align_items: AlignItems::Center,
        ..column(1.0)
    };
    (pin, node, Pickable::IGNORE, ChildOf(board))
}

fn place_pins(
    ticks: Res<Time<Fixed>>,
    world: Res<LoadedWorld>,
    viewport: Res<Viewport>,
    scale: Res<UiScale>,
    walkers: Query<&Walker>,
    mut pins: Query<(&Pin, &mut UiTransform, &mut Visibility)>,
) {
    for (pin, mut transform, mut visibility) in &mut pins {
        let feet = pin
            .follows
            .and_then(|entity| walkers.get(entity).ok())
            .map_or(Vec3::ZERO, |walker| walker.feet(&world, &ticks));
        let point = to_world(pin.at + feet);
        let is_in_view = viewport.world.inflate(WIDTH / 2.0).contains(point);
        visibility.set_if_neq(if is_in_view { Visibility::Inherited } else { Visibility::Hidden });
        if is_in_view {
            let place = viewport.to_window(point).round() / scale.0;
            transform.set_if_neq(UiTransform::from_translation(Val2::px(place.x, place.y)));
        }
    }
}
