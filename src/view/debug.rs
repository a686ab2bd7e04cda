//! The debug overlay's lines: cells, walls, triggers, boxes, fix-up zones and order.

use bevy::{color::palettes::css, prelude::*};

use super::{DrawnLayers, IsoBox, ViewSet, Viewport, figures::FigureView, to_world};
use crate::{
    iso::Bounds,
    play::{CurrentScene, LoadedWorld},
};

pub(super) fn plugin(app: &mut App) {
    let is_on = |debug: Res<DebugView>| debug.0;
    app.init_resource::<DebugView>()
        .add_systems(Update, (draw_cells, draw_boxes).run_if(is_on).in_set(ViewSet::Animate));
}

/// Whether the overlay is shown.
#[derive(Resource, Default)]
pub(crate) struct DebugView(pub bool);

fn outline(min: Vec2, max: Vec2, height: f32) -> [Vec2; 5] {
    [min, min.with_x(max.x), max, min.with_y(max.y), min].map(|corner| to_world(corner.extend(height)))
}

fn draw_cells(
    mut gizmos: Gizmos,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    viewport: Res<Viewport>,
) {
    let scene = &world[current_scene.0];
    let cells = viewport.chunks(default()).flat_map(crate::world::Chunk::cells);
    for cell in cells.filter(|&cell| scene.shape.contains(scene.cell(cell))) {
        let (colour, inset) = match (scene.is_floor(cell), scene.portal_at(cell)) {
            (false, _) => (css::RED.with_alpha(0.4), 0.3),
            (true, Some(_)) => (css::AQUA, 0.08),
            (true, None) => (css::WHITE.with_alpha(0.1), 0.0),
        };
        gizmos.linestrip_2d(outline(cell.corner() + inset, cell.corner() + 1.0 - inset, 0.0), colour);
    }
}

/// Boxes run from blue, drawn first, to red, drawn last. Cuts are white, and figures' zones green.
fn draw_boxes(mut gizmos: Gizmos, drawn: Res<DrawnLayers>, boxes: Query<(&IsoBox, Has<FigureView>)>) {
    for (rank, layer) in drawn.layers.iter().enumerate() {
        let Ok((&IsoBox(bounds @ Bounds { min, max }), is_figure)) = boxes.get(layer.entity) else {
            continue;
        };
        let colour = Color::hsla(240.0 + 120.0 * rank as f32 / drawn.layers.len() as f32, 1.0, 0.7, 0.6);
        let (bottom, top) = (outline(min.xy(), max.xy(), min.z), outline(min.xy(), max.xy(), max.z));
        gizmos.linestrip_2d(top, colour);
        gizmos.linestrip_2d([top[1], bottom[1], bottom[2], top[2], bottom[2], bottom[3], top[3]], colour);
        if layer.strip.start.is_finite() {
            let (top, bottom) = bounds.screen_corners();
            gizmos.line_2d(
                Vec2::new(layer.strip.start, -top.y),
                Vec2::new(layer.strip.start, -bottom.y),
                css::WHITE,
            );
        }
        if let Some((min, max)) = drawn.zone(layer.entity).filter(|_| is_figure) {
            gizmos.rect_2d(min.midpoint(max) * Vec2::new(1.0, -1.0), max - min, css::LIME);
        }
    }
}
