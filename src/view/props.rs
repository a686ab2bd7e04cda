//! Sprites for props and for Tiled's flat tiles.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Bare, ImageCache, IsoBox, ViewSet, VisualOf, chunks::VisibleChunk, depth, fading::Occluder,
    lighting::Lamp, to_world,
};
use crate::{
    iso::Ground,
    play::{
        CurrentScene, LoadedWorld,
        story::{RespawnTimers, SpawnedActor},
    },
    world::{LEVEL_HEIGHT, Look, Picture, PropId},
};

/// How faint an object is while it has been gathered.
const GATHERED_OPACITY: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        ((spawn_chunk_props, show_objects), stack_flats, dim_gathered).chain().in_set(ViewSet::Animate),
    );
}

/// A picture that lies on the ground. Flats cover each other in the order of these fields.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Flat {
    level: u8,
    layer: u16,
    down: i32,
    across: i32,
}

#[derive(SystemParam)]
pub(super) struct PropSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    world: Res<'w, LoadedWorld>,
    current_scene: Res<'w, CurrentScene>,
    bare: Res<'w, Bare>,
    image_cache: ImageCache<'w>,
}

impl PropSpawner<'_, '_> {
    fn picture(&mut self, owner: Entity, picture: &Picture, origin: Vec3, depth: f32) -> EntityCommands<'_> {
        let sprite = self.image_cache.sprite(picture, to_world(origin).extend(depth));
        self.commands.spawn((sprite, VisualOf(owner)))
    }

    /// [`stack_flats`] gives it its depth.
    fn flat(&mut self, owner: Entity, picture: &Picture, cell: Ground, layer: u16) {
        let scene = &self.world[self.current_scene.0];
        let flat =
            Flat { level: scene.drawn_level(cell), layer, down: cell.u + cell.v, across: cell.u - cell.v };
        self.picture(owner, picture, scene.prop_origin(cell), 0.0).insert(flat);
    }

    /// Scenery fades when it hides the hero. An object does not, since it is there to be clicked.
    pub fn prop(&mut self, owner: Entity, id: PropId, cell: Ground, is_scenery: bool) {
        let world = self.world.clone();
        let (prop, origin) = (&world.art.props[id], world[self.current_scene.0].prop_origin(cell));
        for part in &prop.parts {
            self.picture(owner, &part.picture, origin, depth::BOXES.start)
                .insert(IsoBox(part.bounds.moved(origin)))
                .insert_if(Occluder::new(Some((id, cell)), part.picture.opacity), || is_scenery);
        }
        if let Some(decal) = &prop.decal {
            self.flat(owner, decal, cell, u16::MAX);
        }
        if let Some(shadow) = prop.shadow.as_ref().filter(|_| !self.bare.0) {
            // Shadows blend alike in any order, so those that share an image get one depth, and one batch.
            let share = shadow.image.index() as f32 / world.art.images.len() as f32;
            let layer = depth::SHADOWS.start.lerp(depth::SHADOWS.end, share);
            self.picture(owner, shadow, origin, depth::over_ground(origin.z, layer));
        }
        for &light in &prop.lights {
            self.commands.spawn((Lamp(light, origin), VisualOf(owner)));
        }
    }
}

fn spawn_chunk_props(
    mut spawner: PropSpawner,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    chunks: Query<(Entity, &VisibleChunk), Added<VisibleChunk>>,
) {
    for (entity, &VisibleChunk(chunk)) in &chunks {
        let scene = &world[current_scene.0];
        for (cell, brush) in chunk.cells().filter_map(|cell| Some((cell, scene.brush(cell)?))) {
            for (layer, tile) in &brush.tiles {
                spawner.flat(entity, tile, cell, *layer);
            }
            if let Some(prop) = brush.prop_at(cell) {
                spawner.prop(entity, prop, cell, true);
            }
        }
        for &(prop, cell) in scene.scenery.placed.get(&chunk).iter().flat_map(|placed| &placed.props) {
            spawner.prop(entity, prop, cell, true);
        }
    }
}

fn show_objects(mut spawner: PropSpawner, residents: Query<(Entity, &SpawnedActor), Added<SpawnedActor>>) {
    for (entity, resident) in &residents {
        if let Look::Prop(prop) = spawner.world[resident.actor].look {
            spawner.prop(entity, prop, resident.home, false);
        }
    }
}

fn stack_flats(new: Query<(), Added<Flat>>, mut flats: Query<(&Flat, &mut Transform)>) {
    if !new.is_empty() {
        let step = (depth::FLATS.end - depth::FLATS.start) / flats.iter().len() as f32;
        for (rank, (flat, mut transform)) in flats.iter_mut().sort::<&Flat>().enumerate() {
            let layer = depth::FLATS.start + step * rank as f32;
            transform.translation.z = depth::over_ground(f32::from(flat.level) * LEVEL_HEIGHT, layer);
        }
    }
}

fn dim_gathered(
    world: Res<LoadedWorld>,
    respawns: Res<RespawnTimers>,
    residents: Query<(&SpawnedActor, &super::Visuals)>,
    mut parts: Query<&mut Sprite, With<IsoBox>>,
) {
    for (resident, visuals) in
        residents.iter().filter(|(resident, _)| matches!(world[resident.actor].look, Look::Prop(_)))
    {
        let opacity = if respawns.contains(**resident) { GATHERED_OPACITY } else { 1.0 };
        let mut parts = parts.iter_many_mut(visuals.iter());
        while let Some(sprite) = parts.fetch_next() {
            sprite.map_unchanged(|sprite| &mut sprite.color).set_if_neq(Color::WHITE.with_alpha(opacity));
        }
    }
}
