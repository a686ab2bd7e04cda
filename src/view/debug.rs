//! The debug overlay's lines: cells, costs, cliffs, doors, portals, boxes, fix-up zones and order.

use std::cmp::Ordering;

use bevy::{color::palettes::css, prelude::*};

use super::{DrawnLayers, IsoBox, ViewSet, Viewport, figures::FigureView, to_world};
use crate::{
    iso::{Bounds, Ground},
    play::{Stage, WorldFlags},
    world::{Chunk, NORMAL_COST},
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

/// Walls are red, portals cyan, and doors magenta while shut and pink while open. Cheap cells are green and
/// costly ones orange. A yellow line is an edge that is too high to step over.
fn draw_cells(mut gizmos: Gizmos, stage: Res<Stage>, flags: Res<WorldFlags>, viewport: Res<Viewport>) {
    let scene = &stage[stage.scene()];
    let cells = viewport.chunks(scene, 0.0).flat_map(Chunk::cells);
    for cell in cells.filter(|&cell| scene.shape.contains(scene.cell(cell))) {
        let (colour, inset) = match (scene.door_at(cell), scene.cost(cell).cmp(&NORMAL_COST)) {
            _ if !scene.is_floor(cell) => (css::RED.with_alpha(0.4), 0.3),
            _ if scene.portal_at(cell).is_some() => (css::AQUA, 0.08),
            (Some(door), _) => (if door.is_open(&flags) { css::PINK } else { css::MAGENTA }, 0.08),
            (None, Ordering::Less) => (css::LIME.with_alpha(0.4), 0.15),
            (None, Ordering::Greater) => (css::ORANGE.with_alpha(0.6), 0.15),
            (None, Ordering::Equal) => (css::WHITE.with_alpha(0.1), 0.0),
        };
        let height = scene.centre(cell).z;
        gizmos.linestrip_2d(outline(cell.corner() + inset, cell.corner() + 1.0 - inset, height), colour);
        for step in Ground::STEPS.into_iter().step_by(2) {
            if scene.level(cell) > scene.level(cell + step) + 1 {
                let end = |side: f32| cell.centre() + (step.corner() + side * step.corner().perp()) / 2.0;
                gizmos.line_2d(
                    to_world(end(-1.0).extend(height)),
                    to_world(end(1.0).extend(height)),
                    css::YELLOW,
                );
            }
        }
    }
}

/// Boxes run from blue, drawn first, to red, drawn last. Cuts are white, and figures' zones green.
fn draw_boxes(
    mut gizmos: Gizmos,
    drawn: Res<DrawnLayers>,
    boxes: Query<(&IsoBox, Has<FigureView>), With<Sprite>>,
) {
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
