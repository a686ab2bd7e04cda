//! Shows the route that is being pointed at: as beads along its roads, and in words in place of the legend.

use bevy::prelude::*;

use super::{
    drawings::INK,
    scroll::{Road, Scroll},
};
use crate::{
    play::Stage,
    ui::{
        Localization, UiSet,
        pointed_route::PointedRoute,
        route_words::clock,
        tones::{FAINT, Fill, HEADING, Ink, TEXT, WARNING},
        widgets::edged,
    },
};

/// In UI pixels.
const BEAD_SIDE: f32 = 9.0;
const BEAD_SPACING: f32 = 13.0;

pub(super) fn plugin(app: &mut App) {
    let show = show_preview.run_if(resource_changed::<PointedRoute>);
    app.add_systems(Update, show.after(super::show_world_map).in_set(UiSet::Show));
}

#[derive(Component)]
pub(super) struct RouteCaption;

#[derive(Component)]
struct Bead;

fn show_preview(
    mut commands: Commands,
    stage: Res<Stage>,
    locale: Res<Localization>,
    pointed: Res<PointedRoute>,
    canvas: Single<(Entity, &Scroll)>,
    legend: Single<(&mut Text, &mut Ink), With<RouteCaption>>,
    beads: Query<Entity, With<Bead>>,
) {
    let ((canvas, scroll), (mut text, mut colour)) = (*canvas, legend.into_inner());
    beads.iter().for_each(|bead| commands.entity(bead).despawn());
    let Some(preview) = pointed.preview().filter(|it| it.seconds > 0.0 || it.failure.is_some()) else {
        (text.0, colour.0) = (locale.get("world-map-legend"), FAINT);
        return;
    };
    let time = (!preview.legs.is_empty())
        .then(|| locale.with("preview-time", [("time", clock(preview.seconds).into())]));
    // The header has room for two lines, so only the first line of each warning is shown.
    let warnings = locale.warnings(&stage, preview);
    let warnings = warnings.iter().filter_map(|(warning, _)| warning.lines().next());
    let is_clear = preview.failure.is_none() && preview.threat.is_none();
    text.0 = time.as_deref().into_iter().chain(warnings).collect::<Vec<_>>().join("   ");
    colour.0 = if is_clear { TEXT } else { WARNING };

    for road in Road::of_journey(&preview.legs) {
        let point = scroll.course_of(&road);
        let count = (point(0.0).distance(point(1.0)) / BEAD_SPACING).max(1.0) as u32;
        for corner in (1..count).map(|bead| point(bead as f32 / count as f32) - BEAD_SIDE / 2.0) {
            let node = Node {
                position_type: PositionType::Absolute,
                left: px(corner.x),
                top: px(corner.y),
                width: px(BEAD_SIDE),
                height: px(BEAD_SIDE),
                ..edged(BEAD_SIDE)
            };
            let colours = (Fill(if is_clear { HEADING } else { WARNING }), BorderColor::all(INK));
            commands.spawn((Bead, node, colours, Pickable::IGNORE, ZIndex(-1), ChildOf(canvas)));
        }
    }
}
