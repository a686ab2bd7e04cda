//! What is under the cursor, by the order in which things were drawn and their opaque pixels.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    DrawnLayers, IsoBox, Occluder, Pick, Viewport, VisualOf, changing_props::DoorCell, cut_outs::CutOut,
    ground::HighGround, sprite_pixels::SpritePixels, to_world,
};
use crate::{
    iso::{Bounds, Ground},
    play::{Leaving, RespawnTimers, SpawnedActor, Stage, WorldFlags},
    world::{HERO_HEIGHT, Look, Placement},
};

/// Finds what is drawn at a point of the window, by the draw order and each sprite's opaque pixels.
#[derive(SystemParam)]
pub struct Picker<'w, 's> {
    stage: Res<'w, Stage>,
    flags: Res<'w, WorldFlags>,
    viewport: Res<'w, Viewport>,
    drawn: Res<'w, DrawnLayers>,
    respawns: Res<'w, RespawnTimers>,
    pixels: SpritePixels<'w, 's>,
    parts: Query<'w, 's, (&'static IsoBox, &'static VisualOf, Has<Occluder>)>,
    residents: Query<'w, 's, &'static SpawnedActor, Without<Leaving>>,
    cut_outs: Query<'w, 's, &'static CutOut>,
    doors: Query<'w, 's, &'static DoorCell>,
    high_ground: Query<'w, 's, &'static HighGround>,
}

impl Picker<'_, '_> {
    /// The cell of the ground under `cursor`, whatever stands in the way.
    pub fn ground(&self, cursor: Vec2) -> Ground {
        Ground::containing(self.point_on_ground(cursor).xy())
    }

    fn point_on_ground(&self, cursor: Vec2) -> Vec3 {
        self.stage[self.stage.scene()].ground_at_pixel(self.viewport.to_world(cursor) * Vec2::new(1.0, -1.0))
    }

    /// What is under `cursor`, in logical pixels.
    pub fn pick(&self, cursor: Vec2) -> Pick {
        let (point, ground) = (self.viewport.to_world(cursor), self.ground(cursor));
        let is_there = |resident: &&SpawnedActor| !self.respawns.contains(resident.0);
        let over_point = self.drawn.layers.iter().rev().filter(|layer| layer.strip.contains(&point.x));
        // If the ground under the cursor is in the draw order, it hides everything that comes before it.
        let is_that_ground = |entity| self.high_ground.get(entity).is_ok_and(|high| high.cell == ground);
        let in_front = over_point.take_while(|layer| !is_that_ground(layer.entity));
        // An object for a trick is needed in the thick of a fight, so it is picked through whatever covers it.
        let for_trick = in_front.clone().find_map(|layer| {
            let (_, shows, _) = self.parts.get(layer.entity).ok()?;
            let who = self.residents.get(shows.0).ok().filter(is_there)?;
            (self.stage.is_for_trick(who.actor) && self.pixels.is_opaque(layer.entity, point))
                .then_some(who.0)
        });
        if let Some(object) = for_trick {
            return Pick::Actor(object);
        }
        for layer in in_front.filter(|layer| self.pixels.is_opaque(layer.entity, point)) {
            let Ok((iso_box, shows, is_scenery)) = self.parts.get(layer.entity) else { continue };

            if let Some(resident) = self.residents.get(shows.0).ok().filter(is_there) {
                return Pick::Actor(resident.0);
            } else if let Ok(&DoorCell { cell, is_open: false }) = self.doors.get(shows.0) {
                return Pick::Ground(cell);
            } else if is_scenery && !self.cut_outs.iter().any(|it| it.cuts(point, layer.depth)) {
                return Pick::Ground(self.doorway(iso_box.0, cursor).unwrap_or(ground));
            }
        }
        let flat = self.residents.iter().filter(is_there).find(|resident| self.lies_under(resident.0, point));
        flat.map_or(Pick::Ground(ground), |resident| Pick::Actor(resident.0))
    }

    /// Whether `who` is an object with a picture that lies on the ground at `point`. Such a picture may be
    /// only a few sparks, so the whole ellipse within it counts.
    fn lies_under(&self, who: Placement, point: Vec2) -> bool {
        let Look::Prop(prop) = self.stage[who.actor].look(&self.flags) else { return false };
        self.stage.art.props[prop].decal.is_some_and(|decal| {
            let origin = to_world(self.stage[who.scene].prop_origin(who.home));
            let from_corner = (point - origin) * Vec2::new(1.0, -1.0) - decal.offset;
            (from_corner / decal.size - 0.5).length() <= 0.5
        })
    }

    /// The portal at the foot of the wall under `cursor`, so that a click on a house's door enters the house.
    fn doorway(&self, wall: Bounds, cursor: Vec2) -> Option<Ground> {
        let (scene, ground) = (&self.stage[self.stage.scene()], self.point_on_ground(cursor));
        let on_wall = ground + (wall.max - ground).min_element();
        let foot = Ground::containing(on_wall.xy() + 0.5);
        (on_wall.z - scene.centre(foot).z <= HERO_HEIGHT && scene.portal_at(foot).is_some()).then_some(foot)
    }
}
