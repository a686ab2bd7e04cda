//! The world map's picture: a thumbnail of each scene, and the links between them.

use bevy::prelude::*;
use image::{RgbaImage, imageops};
use rustc_hash::FxHashMap;

use super::layout;
use crate::{
    play::{Route, story::Seen},
    ui::{
        pen::{Pen, blank},
        theme::{BRASS, EMBER, GOLD, VERMILION},
    },
    world::{Flags, GameWorld, Overview, SceneId},
};

/// The smallest and largest sizes of a slot. If the smallest does not fit, the map scrolls.
const SMALLEST_SLOT: Vec2 = Vec2::new(92.0, 68.0);
const LARGEST_SLOT: Vec2 = Vec2::new(220.0, 150.0);
/// Pixels along the picture's longer side.
const MOST_PIXELS: f32 = 4096.0;
pub(super) const BACKGROUND: Color = Color::srgb(0.17, 0.135, 0.11);

/// The geometry of the map, in UI pixels.
pub(super) struct MapPicture {
    slots: Vec<IVec2>,
    /// For each scene, whether the player knows of it.
    is_known: Vec<bool>,
    pub slot_size: Vec2,
    pub size: Vec2,
}

impl MapPicture {
    pub fn new(world: &GameWorld, seen: &Seen, room: Vec2) -> Self {
        let slots = layout::slots(world);
        let extent = (slots.iter().copied().fold(IVec2::ZERO, IVec2::max) + 1).as_vec2();
        let slot_size = (room / extent).floor().clamp(SMALLEST_SLOT, LARGEST_SLOT);
        let is_known = world.scenes().map(|(scene, _)| seen.knows_scene(world, scene)).collect();
        Self { slots, is_known, slot_size, size: extent * slot_size }
    }

    pub fn shows(&self, scene: SceneId) -> bool {
        self.is_known[scene.index()]
    }

    pub fn corner(&self, scene: SceneId) -> Vec2 {
        self.slots[scene.index()].as_vec2() * self.slot_size
    }

    /// The middle of the scene's thumbnail. Its name goes underneath.
    pub fn middle(&self, scene: SceneId) -> Vec2 {
        self.corner(scene) + self.slot_size * Vec2::new(0.5, 0.4)
    }

    pub fn thumbnail_size(&self) -> Vec2 {
        self.slot_size * Vec2::new(0.66, 0.54)
    }

    pub fn draw(
        &self,
        world: &GameWorld,
        flags: &Flags,
        route: &Route,
        here: SceneId,
        density: f32,
    ) -> RgbaImage {
        let density = density.min(MOST_PIXELS / self.size.max_element());
        let mut picture = blank((self.size * density).ceil().as_uvec2(), BACKGROUND);
        if let Some(mut pen) = Pen::new(&mut picture, density) {
            self.draw_links(&mut pen, world, flags, route);
        }
        let size = (self.thumbnail_size() * density).as_uvec2().max(UVec2::ONE);
        for (id, scene) in world.scenes().filter(|&(id, _)| self.shows(id)) {
            let corner = (self.middle(id) * density).as_i64vec2() - size.as_i64vec2() / 2;
            imageops::overlay(
                &mut picture,
                &Overview::whole(scene, size).draw(scene, &world.art),
                corner.x,
                corner.y,
            );
        }
        if let Some(mut pen) = Pen::new(&mut picture, density) {
            pen.dot(self.middle(here), 6.0, Color::WHITE);
            pen.dot(self.middle(here), 2.5, VERMILION);
        }
        picture
    }

    /// A link is dashed while it is shut, has an arrow if it is one-way, and is gold on the route.
    fn draw_links(&self, pen: &mut Pen, world: &GameWorld, flags: &Flags, route: &Route) {
        let mut is_open: FxHashMap<(SceneId, SceneId), bool> = FxHashMap::default();
        for (_, portal) in world.portals().filter(|(_, portal)| portal.scene != portal.to.scene) {
            *is_open.entry((portal.scene, portal.to.scene)).or_default() |= portal.is_open(flags);
        }
        let mut link = |from, to, width, colour, is_dashed, has_arrow: bool| {
            let (from, to) = (self.middle(from), self.middle(to));
            pen.line([from, to], width, colour, is_dashed);
            if has_arrow && from != to {
                let (tip, back) = (from.lerp(to, 0.54), (from - to).normalize() * 9.0);
                let barb = |angle| tip + Vec2::from_angle(angle).rotate(back);
                pen.line([barb(0.6), tip, barb(-0.6)], width, colour, false);
            }
        };
        is_open.retain(|&(from, to), _| self.shows(from) && self.shows(to));
        for (&(from, to), &onward) in &is_open {
            let back = is_open.get(&(to, from)).copied();
            if back.is_none() || from < to {
                let is_shut = !onward || back == Some(false);
                link(
                    from,
                    to,
                    1.8,
                    if is_shut { EMBER.with_alpha(0.8) } else { BRASS },
                    is_shut,
                    back.is_none(),
                );
            }
        }
        for portal in route.legs().filter_map(|leg| leg.portal).map(|portal| &world[portal]) {
            link(portal.scene, portal.to.scene, 4.0, GOLD, false, true);
        }
    }
}
