//! Draws a small picture of a scene, for the minimap, the world map and pictures of routes.

use glam::{UVec2, Vec2};
use image::{Rgba, RgbaImage};

use super::{Art, Scene};
use crate::iso::{Cell, Ground, project, unproject};

/// Which part of a scene a small picture shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Overview {
    /// The point at the picture's middle, in screen pixels at zoom 1.
    pub centre: Vec2,
    /// Screen pixels per pixel of the picture.
    pub shrink: f32,
    pub size: UVec2,
}

impl Overview {
    /// Fits all of `scene` into a picture of `size`.
    pub fn whole(scene: &Scene, size: UVec2) -> Self {
        let (first, last) = (scene.shape.first, scene.shape.last());
        let corners = [first, Cell::new(last.x, first.y), Cell::new(first.x, last.y), last];
        let corners = corners.map(|cell| project(scene.ground(cell).centre().extend(0.0)));
        let (min, max) =
            corners.iter().fold((corners[0], corners[0]), |(min, max), &at| (min.min(at), max.max(at)));
        let margin = 2.0 * crate::iso::CELL_SIZE;
        Self {
            centre: min.midpoint(max),
            shrink: ((max - min + margin) / size.as_vec2()).max_element(),
            size,
        }
    }

    /// Where a point `(u, v)` of the ground is in the picture.
    pub fn pixel(&self, ground: Vec2) -> Vec2 {
        (project(ground.extend(0.0)) - self.centre) / self.shrink + self.size.as_vec2() / 2.0
    }

    /// The point of the ground that is at `pixel`.
    pub fn ground(&self, pixel: Vec2) -> Vec2 {
        unproject((pixel - self.size.as_vec2() / 2.0) * self.shrink + self.centre)
    }

    /// Draws the picture, transparent outside the map. The time depends on the picture's size, not the map's.
    pub fn draw(&self, scene: &Scene, art: &Art) -> RgbaImage {
        let mut last = None;
        RgbaImage::from_fn(self.size.x, self.size.y, |x, y| {
            let cell = Ground::containing(self.ground(UVec2::new(x, y).as_vec2() + 0.5));
            let colour = last
                .filter(|&(at, _)| at == cell)
                .map_or_else(|| colour(scene, art, cell), |(_, colour)| colour);
            last = Some((cell, colour));
            colour
        })
    }
}

fn colour(scene: &Scene, art: &Art, cell: Ground) -> Rgba<u8> {
    const UNKNOWN_GROUND: [u8; 3] = [190, 180, 150];
    let Some(brush) = scene.brush(cell).filter(|_| scene.shape.contains(scene.cell(cell))) else {
        return Rgba([0; 4]);
    };
    let terrain = brush.terrain.map(|terrain| &art.terrains[terrain]);
    let shade: fn(u8) -> u8 = match (scene.is_floor(cell), terrain.is_some_and(|terrain| terrain.water)) {
        (true, true) => return Rgba([205, 195, 170, 255]), // a bridge or a ford
        (true, false) => |channel| channel + (255 - channel) / 6,
        (false, true) => |channel| channel,
        (false, false) => |channel| channel / 2,
    };
    let [red, green, blue] = terrain
        .map_or(UNKNOWN_GROUND, |terrain| terrain.colour)
        .map(shade)
        .map(|channel| (f32::from(channel) * light(scene, cell)) as u8);
    Rgba([red, green, blue, 255])
}

/// Higher ground is lighter, and the foot of a cliff is a dark line.
fn light(scene: &Scene, cell: Ground) -> f32 {
    if scene.top_level == 0 {
        return 1.0;
    }
    let level = scene.level(cell);
    let is_below_cliff = Ground::STEPS.iter().step_by(2).any(|&step| scene.level(cell + step) > level + 1);
    let height = f32::from(level) / f32::from(scene.top_level.max(8));
    (0.85 + 0.4 * height) * if is_below_cliff { 0.45 } else { 1.0 }
}
