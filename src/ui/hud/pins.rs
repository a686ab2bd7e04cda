//! Keeps UI nodes over points of the scene. Labels are UI nodes so that their text stays sharp at any zoom.

use bevy::{prelude::*, ui::UiGlobalTransform};

use super::SideColumn;
use crate::{
    play::{Hero, Nearby, Stage, Walker},
    ui::{UiSet, widgets::column},
    view::{Viewport, shown_if, to_world},
    world::HERO_HEIGHT,
};

/// A pin this many pixels outside the view may still show.
const MARGIN: f32 = 160.0;
/// Half the width of a person's picture, in pixels at zoom 1.
const BODY_HALF_WIDTH: f32 = 20.0;
/// About how tall a nameplate is, in the units of `z`.
const NAMEPLATE_HEIGHT: f32 = 0.7;
/// A label is moved in steps of this many UI pixels, up to [`MOST_STEPS`] of them up or to either side.
const STEP: f32 = 6.0;
const MOST_STEPS: i32 = 16;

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

/// Marks a pin that is moved aside so that it covers neither the hero nor another label. If there is no free
/// place, it is hidden.
#[derive(Component)]
pub(crate) struct SceneLabel {
    /// Lower ranks are placed first.
    pub(super) rank: u8,
}

/// A column whose bottom centre is at `pin`. It is moved by its `UiTransform`, which needs no new layout.
pub(super) fn pinned(board: Entity, pin: Pin) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(0),
        bottom: percent(100),
        align_items: AlignItems::Center,
        ..column(1.0)
    };
    (pin, node, Visibility::Hidden, Pickable::IGNORE, ChildOf(board))
}

fn place_pins(
    ticks: Res<Time<Fixed>>,
    stage: Res<Stage>,
    viewport: Res<Viewport>,
    scale: Res<UiScale>,
    hero: Single<&Walker, With<Hero>>,
    (walkers, nearby): (Query<&Walker>, Query<&Walker, With<Nearby>>),
    columns: Query<&Children, With<SideColumn>>,
    slots: Query<(&ComputedNode, &UiGlobalTransform)>,
    mut pins: Query<(Entity, &Pin, Option<&SceneLabel>, &ComputedNode, &mut UiTransform, &mut Visibility)>,
) {
    if viewport.world.is_empty() {
        return;
    }
    let to_ui = |point: Vec2| viewport.to_window(point) / scale.0;
    let body = |feet: Vec3, top: Vec3| {
        let low = to_world(feet) - Vec2::new(BODY_HALF_WIDTH, 4.0);
        Rect::from_corners(to_ui(low), to_ui(to_world(feet + top) + Vec2::X * BODY_HALF_WIDTH))
    };
    let feet_under = |pin: &Pin| Some(walkers.get(pin.follows?).ok()?.feet(&stage, &ticks));
    let mut taken = vec![body(hero.feet(&stage, &ticks), Vec3::Z * HERO_HEIGHT)];

    let mut pins: Vec<_> = pins.iter_mut().collect();
    let labelled = pins.iter().filter(|(_, _, label, ..)| label.is_some());
    let panels = slots.iter_many(columns.iter().flatten()).map(|(node, place)| {
        Rect::from_center_size(
            place.translation * node.inverse_scale_factor(),
            node.size() * node.inverse_scale_factor(),
        )
    });
    let clickable: Vec<_> = labelled
        .filter_map(|(_, pin, ..)| Some(body(feet_under(pin)?, pin.at + Vec3::Z * NAMEPLATE_HEIGHT)))
        .chain(panels)
        .collect();
    let bystanders: Vec<_> =
        nearby.iter().map(|walker| body(walker.feet(&stage, &ticks), Vec3::Z * HERO_HEIGHT)).collect();
    pins.sort_by_key(|(entity, _, label, ..)| (label.map(|label| label.rank), *entity));
    for (_, pin, label, node, mut transform, mut visibility) in pins {
        let feet = feet_under(pin).unwrap_or_default();
        let (point, size) = (to_world(pin.at + feet), node.size() * node.inverse_scale_factor());
        // A new node has no size until it has been laid out.
        let wanted = (viewport.world.inflate(MARGIN).contains(point) && size.x > 0.0)
            .then(|| Rect::from_center_size(to_ui(point) - Vec2::Y * size.y / 2.0, size));
        let place = wanted.and_then(|wanted| match (label, pin.follows) {
            (None, _) => Some(wanted),
            (Some(_), Some(_)) => nearest_free(wanted, &taken),
            // A portal's label takes clicks, so it also keeps off the panels and off people with nameplates. If there
            // is room, it keeps off everyone.
            (Some(_), None) => [&bystanders[..], &[]]
                .into_iter()
                .find_map(|others| nearest_free(wanted, &[&taken[..], &clickable, others].concat())),
        });
        visibility.set_if_neq(shown_if(place.is_some()));
        if let Some(place) = place {
            taken.extend(label.map(|_| place.inflate(2.0)));
            let corner = (Vec2::new(place.min.x, place.max.y) * scale.0).round() / scale.0;
            transform.set_if_neq(UiTransform::from_translation(Val2::px(corner.x, corner.y)));
        }
    }
}

/// `wanted`, moved as little as will clear all that is `taken`. Moving up is preferred to moving aside.
fn nearest_free(wanted: Rect, taken: &[Rect]) -> Option<Rect> {
    let is_free = |place: &Rect| taken.iter().all(|other| other.intersect(*place).is_empty());
    let moved =
        |steps: IVec2| Rect::from_center_size(wanted.center() + steps.as_vec2() * STEP, wanted.size());
    if is_free(&wanted) {
        return Some(wanted);
    }
    let shifts = (-MOST_STEPS..=0).flat_map(|y| (-MOST_STEPS..=MOST_STEPS).map(move |x| IVec2::new(x, y)));
    shifts
        .filter(|&steps| is_free(&moved(steps)))
        .min_by_key(|steps| 2 * steps.x.pow(2) + steps.y.pow(2))
        .map(moved)
}
