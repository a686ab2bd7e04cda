//! What is under the cursor, by the order in which things were drawn and their opaque pixels.

use bevy::{ecs::system::SystemParam, prelude::*, sprite::Anchor};

use super::{Drawn, IsoBox, Shows, Sight, fading::Occluder};
use crate::{
    iso::{Bounds, Ground, unproject},
    play::{
        Stage,
        story::{Absences, Awake},
    },
    world::{HERO_HEIGHT, Resident},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    Resident(Resident),
    Ground(Ground),
}

/// Reads sprites' pixels.
#[derive(SystemParam)]
pub(super) struct Canvas<'w, 's> {
    sprites: Query<'w, 's, (&'static Sprite, &'static Anchor, &'static Transform), With<IsoBox>>,
    images: Res<'w, Assets<Image>>,
    atlases: Res<'w, Assets<TextureAtlasLayout>>,
}

impl Canvas<'_, '_> {
    /// Whether the image of `entity`'s sprite is opaque at a point of the world.
    pub fn is_opaque(&self, entity: Entity, point: Vec2) -> bool {
        let alpha = || {
            let (sprite, &anchor, transform) = self.sprites.get(entity).ok()?;
            let local = point - transform.translation.xy();
            // Most sprites are nowhere near, and this saves looking up their images.
            if sprite.custom_size.is_some_and(|size| local.abs().cmpgt(size).any()) {
                return None;
            }
            let texel =
                sprite.compute_pixel_space_point(local, anchor, &self.images, &self.atlases).ok()?.as_uvec2();
            Some(self.images.get(&sprite.image)?.get_color_at(texel.x, texel.y).ok()?.alpha())
        };
        alpha().is_some_and(|alpha| alpha > 0.5)
    }
}

#[derive(SystemParam)]
pub(crate) struct Picker<'w, 's> {
    stage: Res<'w, Stage>,
    sight: Res<'w, Sight>,
    drawn: Res<'w, Drawn>,
    absences: Res<'w, Absences>,
    canvas: Canvas<'w, 's>,
    parts: Query<'w, 's, (&'static IsoBox, &'static Shows, Option<&'static Occluder>)>,
    residents: Query<'w, 's, &'static Awake>,
}

impl Picker<'_, '_> {
    /// The cell of the ground under `cursor`, whatever stands in the way.
    pub fn ground(&self, cursor: Vec2) -> Ground {
        Ground::containing(self.point_on_ground(cursor))
    }

    fn point_on_ground(&self, cursor: Vec2) -> Vec2 {
        unproject(self.sight.to_world(cursor) * Vec2::new(1.0, -1.0))
    }

    pub fn pick(&self, cursor: Vec2) -> Pick {
        let (point, ground) = (self.sight.to_world(cursor), self.ground(cursor));
        let is_there = |resident: &&Awake| !self.absences.contains(self.stage.scene(), resident.0);
        let over_point = self.drawn.layers.iter().rev().filter(|layer| layer.strip.contains(&point.x));
        let opaque =
            over_point.map(|layer| layer.entity).filter(|&entity| self.canvas.is_opaque(entity, point));
        for (iso_box, shows, occluder) in self.parts.iter_many(opaque) {
            if let Some(resident) = self.residents.get(shows.0).ok().filter(is_there) {
                return Pick::Resident(resident.0);
            } else if occluder.is_some_and(|occluder| !occluder.is_faded()) {
                return Pick::Ground(self.doorway(iso_box.0, cursor).unwrap_or(ground));
            }
        }
        Pick::Ground(ground)
    }

    /// The portal at the foot of the wall under `cursor`: a click on a door means its doorstep.
    fn doorway(&self, wall: Bounds, cursor: Vec2) -> Option<Ground> {
        let ground = self.point_on_ground(cursor);
        let height = (wall.max - ground.extend(0.0)).min_element();
        let foot = Ground::containing(ground + height + 0.5);
        (height <= HERO_HEIGHT && self.stage.here().portal_at(foot).is_some()).then_some(foot)
    }
}
