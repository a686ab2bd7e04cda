//! The glow on portals: blue while open, and amber while locked. A road that leads off the map needs none.

use bevy::prelude::*;

use super::{
    ViewSet, VisualOf,
    chunks::VisibleChunk,
    depth,
    lighting::Lamp,
    on_ground,
    shapes::{Shapes, tinted},
    to_world,
};
use crate::{
    iso::CELL_SIZE,
    play::{Stage, WorldFlags},
    world::{Light, PortalId},
};

const OPEN: Color = Color::srgb(0.45, 0.92, 1.0);
const LOCKED: Color = Color::srgb(1.0, 0.5, 0.25);
const RIPPLE_SECONDS: f32 = 1.8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (show_portals, shimmer).chain().in_set(ViewSet::Animate));
}

#[derive(Component)]
struct Shimmer {
    portal: PortalId,
    /// The middle of its cell.
    centre: Vec3,
    kind: Kind,
    /// How far through its cycle it starts, from 0 to 1.
    phase: f32,
}

#[derive(Clone, Copy)]
enum Kind {
    Pool,
    Ripple,
    Spark,
}

fn show_portals(
    mut commands: Commands,
    stage: Res<Stage>,
    shapes: Res<Shapes>,
    chunks: Query<(Entity, &VisibleChunk), Added<VisibleChunk>>,
) {
    for (entity, VisibleChunk(chunk)) in &chunks {
        for (cell, portal) in
            chunk.cells().filter_map(|cell| Some((cell, stage[stage.scene()].portal_at(cell)?)))
        {
            let scene = &stage[stage.scene()];
            if scene.leads_off_map(cell) {
                continue;
            }
            let centre = scene.centre(cell);
            let pieces = [
                (Kind::Pool, &shapes.glow, CELL_SIZE * 1.9, 0.0),
                (Kind::Ripple, &shapes.ring, CELL_SIZE, 0.0),
                (Kind::Ripple, &shapes.ring, CELL_SIZE, 0.5),
                (Kind::Spark, &shapes.glow, Vec2::new(7.0, 13.0), 0.0),
                (Kind::Spark, &shapes.glow, Vec2::new(6.0, 10.0), 0.45),
            ];
            for (kind, shape, size, phase) in pieces {
                commands.spawn((
                    Shimmer { portal, centre, kind, phase },
                    tinted(shape, size, Color::NONE),
                    VisualOf(entity),
                ));
            }
            commands.spawn((
                Lamp(Light { at: Vec3::ZERO, radius: 1.6, colour: [90, 150, 170] }, centre),
                VisualOf(entity),
            ));
        }
    }
}

fn shimmer(
    time: Res<Time>,
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    mut pieces: Query<(&Shimmer, &mut Sprite, &mut Transform)>,
) {
    for (piece, mut sprite, mut transform) in &mut pieces {
        let is_open = stage[piece.portal].is_open(&flags);
        let (centre, cycles) = (piece.centre, time.elapsed_secs() / RIPPLE_SECONDS + piece.phase);
        let swell = |cycles: f32| (cycles.rem_euclid(1.0) * std::f32::consts::PI).sin();
        let (opacity, placed) = match piece.kind {
            Kind::Pool => (0.42 + 0.12 * swell(cycles), on_ground(centre, depth::PORTALS.start)),
            Kind::Ripple => {
                let size = Vec3::splat(0.3 + 0.7 * cycles.fract());
                (0.9 * swell(cycles), on_ground(centre, depth::PORTALS.end).with_scale(size))
            }
            Kind::Spark => {
                let cycles = cycles + centre.xy().dot(Vec2::new(0.37, 0.61)).abs();
                let aside = Vec2::from_angle(cycles.floor() * 2.4 + piece.phase * 9.0) * 0.3;
                let point = to_world(centre + aside.extend(1.2 * cycles.fract()));
                (swell(cycles) * f32::from(is_open), Transform::from_translation(point.extend(depth::GLOW)))
            }
        };
        *transform = placed;
        sprite.color = if is_open { OPEN } else { LOCKED }.with_alpha(opacity);
    }
}
