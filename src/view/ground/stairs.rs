//! The treads and risers of built ground that changes level.

use bevy::prelude::*;

use crate::{iso::Ground, world::Scene};

/// The side of a tread, in cells.
const TREAD: f32 = 0.25;
/// The width of the band that marks a tread's edge, in cells.
const NOSING: f32 = 0.055;
/// How bright that band is, on an edge that faces the viewer and on one that faces away.
const NOSING_LIGHT: [f32; 2] = [1.45, 0.5];
/// A distance that is too small to see.
pub(super) const HAIR: f32 = 0.002;

/// The shape of one quarter of a cell.
#[derive(Default)]
pub(super) struct Steps {
    /// Level quads, each with its brightness.
    pub tops: Vec<([Vec3; 4], f32)>,
    /// The upright quads that face the viewer: the two top corners and then the two at the foot. Each comes with the
    /// way that it faces.
    pub risers: Vec<([Vec3; 4], Ground)>,
}

/// Returns `None` for a quarter that is flat, or is natural ground.
pub(super) fn steps(scene: &Scene, cell: Ground, quarter: Ground) -> Option<Steps> {
    let heights = scene.quarter_heights(cell, quarter);
    if scene.face(cell).is_natural() || Vec4::from(heights) == Vec4::splat(heights[0]) {
        return None;
    }
    let mut steps = Steps::default();
    for (place, height) in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].into_iter().zip(heights) {
        let middle = cell.centre() + (place + 0.5) * TREAD * quarter.corner();
        let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        // A tread overlaps its neighbours, since rounding would leave cracks where it meets a larger one.
        let reach = TREAD / 2.0 + HAIR;
        steps.tops.push((square.map(|corner| (middle + Vec2::from(corner) * reach).extend(height)), 1.0));

        for way in Ground::STEPS.into_iter().step_by(2) {
            let (out, along) = (way.corner(), way.corner().perp());
            let end = |side: f32, inset: f32| {
                middle + out * (TREAD / 2.0 - inset) + along * side * (TREAD / 2.0 - inset.min(0.0).abs())
            };
            let beyond = |side| scene.on_tread(end(side, -HAIR), HAIR).z;
            let foot = beyond(-1.0).min(beyond(1.0));
            if foot > height - HAIR {
                continue;
            }
            let faces_viewer = way.u + way.v > 0;
            let band = [end(-1.0, 0.0), end(1.0, 0.0), end(1.0, NOSING), end(-1.0, NOSING)];
            steps.tops.push((
                band.map(|corner| corner.extend(height + HAIR)),
                NOSING_LIGHT[usize::from(!faces_viewer)],
            ));
            if faces_viewer {
                let [left, right] = [band[0], band[1]];
                steps.risers.push((
                    [left.extend(height), right.extend(height), right.extend(foot), left.extend(foot)],
                    way,
                ));
            }
        }
    }
    Some(steps)
}
