//! Sprites for props and for Tiled's flat tiles.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Bare, ImageCache, IsoBox, Occluder, ViewSet, VisualOf,
    chunks::VisibleChunk,
    depth,
    draining::Drains,
    graphics::PropShadow,
    life::{self, Sways},
    lighting::Lamp,
    shapes::Shapes,
    to_world,
};
use crate::{
    iso::{CELL_SIZE, Ground},
    play::{Leaving, RespawnTimers, SpawnedActor, Stage},
    world::{Frame, LEVEL_HEIGHT, Look, Picture, PropId, Rank, Scene, VisualEffect},
};

/// The opacity of an object that has been gathered and has not yet come back.
const GATHERED_OPACITY: f32 = 0.25;
/// How much larger an [`underlay`] is than its tile.
const UNDERLAY_GROWTH: f32 = 0.125;

pub(super) fn plugin(app: &mut App) {
    let adjust = (stack_flats, dim_gathered, animate_tiles);
    app.add_systems(Update, (spawn_chunk_props, adjust.in_set(AdjustProps)).chain().in_set(ViewSet::Animate));
}

/// The systems that adjust props once they are spawned.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct AdjustProps;

/// A picture that lies on the ground. Flats cover each other in the order of these fields.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Flat {
    level: u8,
    /// `None` is under every layer.
    rank: Option<Rank>,
    down: i32,
    across: i32,
}

/// On each sprite and lamp that a [`PropSpawner`] has spawned.
#[derive(Component)]
pub(super) struct PropPart;

/// On the sprite of a picture that has an animation.
#[derive(Component)]
struct AnimatedTile(Picture);

#[derive(SystemParam)]
pub(super) struct PropSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    stage: Res<'w, Stage>,
    bare: Res<'w, Bare>,
    image_cache: ImageCache<'w>,
    shapes: Res<'w, Shapes>,
}

impl PropSpawner<'_, '_> {
    fn picture(&mut self, owner: Entity, picture: &Picture, origin: Vec3, depth: f32) -> EntityCommands<'_> {
        let sprite = self.image_cache.sprite(picture.key(), picture, to_world(origin).extend(depth));
        let mut entity = self.commands.spawn((sprite, PropPart, VisualOf(owner)));
        entity.insert_if(AnimatedTile(*picture), || picture.animation.is_some());
        entity
    }

    /// Spawns a picture that lies on the ground. [`stack_flats`] sets its depth afterwards.
    fn flat(
        &mut self,
        owner: Entity,
        picture: &Picture,
        cell: Ground,
        rank: Option<Rank>,
    ) -> EntityCommands<'_> {
        let scene = &self.stage[self.stage.scene()];
        let flat =
            Flat { level: scene.drawn_level(cell), rank, down: cell.u + cell.v, across: cell.u - cell.v };
        let mut entity = self.picture(owner, picture, scene.prop_origin(cell), 0.0);
        entity.insert(flat);
        entity
    }

    /// Spawns the parts of a prop. Scenery takes the clicks that are meant for what is behind it.
    pub fn prop(&mut self, owner: Entity, id: PropId, cell: Ground, is_scenery: bool) {
        let world = self.stage.clone();
        let (prop, origin) = (&world.art.props[id], world[self.stage.scene()].prop_origin(cell));
        let effects = if self.bare.0 { &[][..] } else { &prop.effects };
        let [sways, drains] = [VisualEffect::Sway, VisualEffect::Drain]
            .map(|it| effects.iter().any(|&(effect, _)| effect == it));
        for part in &prop.parts {
            let rest =
                to_world(origin) + (part.picture.offset + part.picture.size / 2.0) * Vec2::new(1.0, -1.0);
            self.picture(owner, &part.picture, origin, depth::BOXES.start)
                .insert_if(Sways { foot: to_world(origin + Vec3::new(0.5, 0.5, 0.0)), rest }, || sways)
                .insert(IsoBox(part.bounds.moved(origin)))
                .insert_if(Occluder, || is_scenery);
        }
        if let Some(decal) = &prop.decal {
            let rank = world[self.stage.scene()].scenery.decal_rank(id, cell);
            // Water lies over the decal that takes its place.
            let rank = Rank { object: rank.object + u32::from(drains), ..rank };
            self.flat(owner, decal, cell, Some(rank)).insert_if(Drains, || drains);
        }
        if let Some(shadow) = prop.shadow.as_ref().filter(|_| !self.bare.0) {
            // Shadows blend alike in any order, so those that share an image get one depth, and one batch.
            let share = shadow.image.index() as f32 / world.art.images.len() as f32;
            let layer = depth::SHADOWS.start.lerp(depth::SHADOWS.end, share);
            self.picture(owner, shadow, origin, depth::over_ground(origin.z, layer)).insert(PropShadow);
        }
        for &(effect, at) in effects {
            let source = origin + at.unwrap_or_else(|| prop.top() * Vec3::new(1.0, 1.0, 0.8));
            for particle in life::particles(&self.shapes, effect, Some(source), origin.z) {
                self.commands.spawn((particle, PropPart, VisualOf(owner)));
            }
        }
        for &light in &prop.lights {
            self.commands.spawn((Lamp(light, origin), PropPart, VisualOf(owner)));
        }
    }
}

fn spawn_chunk_props(
    mut spawner: PropSpawner,
    stage: Res<Stage>,
    chunks: Query<(Entity, &VisibleChunk), Added<VisibleChunk>>,
) {
    for (entity, &VisibleChunk(chunk)) in &chunks {
        let scene = &stage[stage.scene()];
        for (cell, brush) in chunk.cells().filter_map(|cell| Some((cell, scene.brush(cell)?))) {
            for (rank, tile) in &brush.tiles {
                spawner.flat(entity, tile, cell, Some(*rank));
            }
            if let Some(underlay) = underlay(scene, cell) {
                spawner.flat(entity, &underlay, cell, None);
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

/// A slightly larger copy of a cell's lowest tile, drawn under all the tiles. It fills the gaps that soft
/// edges and rounding leave between them. A cell at the edge of the ground has none, so the outline stays as
/// it is.
fn underlay(scene: &Scene, cell: Ground) -> Option<Picture> {
    let brush = scene.brush(cell).filter(|brush| brush.terrain.is_none())?;
    let &(_, tile) = brush.tiles.first().filter(|(_, tile)| tile.opacity >= 1.0)?;
    let has_tile =
        |other| scene.brush(other).is_some_and(|brush| !brush.tiles.is_empty() || !brush.props.is_empty());
    let size = tile.size * (1.0 + UNDERLAY_GROWTH);
    let is_one_cell = tile.size.x <= 2.0 * CELL_SIZE.x;
    (is_one_cell && cell.within(1).all(has_tile)).then(|| Picture {
        offset: tile.offset - (size - tile.size) / 2.0,
        size,
        ..tile
    })
}

fn animate_tiles(
    time: Res<Time>,
    stage: Res<Stage>,
    mut image_cache: ImageCache,
    mut tiles: Query<(&AnimatedTile, &mut Sprite)>,
) {
    for (AnimatedTile(picture), mut sprite) in &mut tiles {
        let Some(animation) = picture.animation else { continue };
        let Frame { image, corner, pixels, .. } = stage.art.animations[animation].frame_at(time.elapsed());
        let frame = Picture { image, corner, pixels, ..*picture };
        let (image, rect) = image_cache.source(frame.key(), &frame);
        if sprite.image != image || sprite.rect != rect {
            (sprite.image, sprite.rect) = (image, rect);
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
    stage: Res<Stage>,
    respawns: Res<RespawnTimers>,
    residents: Query<(&SpawnedActor, &super::Visuals, Option<&Leaving>)>,
    mut parts: Query<&mut Sprite, (With<PropPart>, Without<Lamp>, Without<life::Particle>)>,
) {
    for (resident, visuals, leaving) in
        residents.iter().filter(|(resident, ..)| matches!(stage[resident.actor].look, Look::Prop(_)))
    {
        let opacity = if respawns.contains(**resident) {
            GATHERED_OPACITY
        } else {
            leaving.map_or(1.0, Leaving::opacity)
        };
        let mut parts = parts.iter_many_mut(visuals.iter());
        while let Some(sprite) = parts.fetch_next() {
            sprite.map_unchanged(|sprite| &mut sprite.color).set_if_neq(Color::WHITE.with_alpha(opacity));
        }
    }
}
