//! Applies a [`DrawOrder`] to sprites.
//!
//! Each frame, the boxes in view are updated and sorted, and each sprite's `z` is set from its position in
//! the order. A sprite that is cut to break a cycle is hidden, and drawn as separate strips.

mod strips;

use std::ops::Range;

use bevy::{camera::visibility::VisibilitySystems, ecs::entity::EntityHashMap, prelude::*};

use crate::iso::{Bounds, BoxId, CELL_SIZE, DrawOrder, project};

/// Boxes up to this many pixels outside the view are ordered too, so that their order is stable by the time
/// they become visible.
const MARGIN: f32 = 160.0;

/// Sorts every sprite that has an [`IsoBox`], so that the sprites occlude one another correctly at each
/// pixel.
///
/// The plugin overwrites the `z` of those sprites. They must have no parent and no rotation, and be
/// positioned with [`to_world`] or [`TileSize::to_world`]. Only the boxes that some `Camera2d` can see are ordered.
pub struct DrawOrderPlugin {
    depths: Range<f32>,
    tile_size: TileSize,
}

impl Default for DrawOrderPlugin {
    fn default() -> Self {
        Self { depths: 100.0..900.0, tile_size: TileSize(CELL_SIZE) }
    }
}

impl DrawOrderPlugin {
    /// Sets the range of `z` that ordered sprites are spread over: 100 to 900 by default.
    #[must_use]
    pub fn with_depths(self, depths: Range<f32>) -> Self {
        Self { depths, ..self }
    }

    /// Orders sprites that are drawn for tiles of this width and height: 64 by 32 by default.
    #[must_use]
    pub fn with_tile_size(self, size: Vec2) -> Self {
        Self { tile_size: TileSize(size), ..self }
    }
}

impl Plugin for DrawOrderPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<IsoBox>().register_type::<TileSize>();
        let ordering = DrawOrderSystems
            .before(TransformSystems::Propagate)
            .before(VisibilitySystems::CalculateBounds)
            .before(VisibilitySystems::VisibilityPropagate);
        app.insert_resource(DrawnLayers { depths: self.depths.clone(), fixes_up: true, ..default() })
            .insert_resource(self.tile_size)
            .configure_sets(PostUpdate, ordering)
            .add_systems(
                PostUpdate,
                (track_boxes, set_depths, strips::draw).chain().in_set(DrawOrderSystems),
            );
    }
}

/// The systems that order sprites, in `PostUpdate`. Move sprites and the camera before them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawOrderSystems;

/// The 3D bounding box of the object that this entity's sprite shows.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Transform)]
pub struct IsoBox(pub Bounds);

/// Converts the point `(u, v, z)` to Bevy's 2D world coordinates, in which y is up.
pub fn to_world(point: Vec3) -> Vec2 {
    project(point) * Vec2::new(1.0, -1.0)
}

/// The width and height of a tile's diamond, in world units. One unit of `z` is as high as a tile.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource)]
pub struct TileSize(Vec2);

impl TileSize {
    /// As [`to_world`], for tiles of this size.
    pub fn to_world(self, point: Vec3) -> Vec2 {
        to_world(point) * self.scale()
    }

    fn scale(self) -> Vec2 {
        self.0 / CELL_SIZE
    }
}

/// One entry in the draw order: a whole sprite, or a vertical strip of one.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub entity: Entity,
    /// The strip's range of world x. For a whole sprite, both ends are infinite.
    pub strip: Range<f32>,
    pub depth: f32,
}

impl Layer {
    pub fn is_whole(&self) -> bool {
        self.strip.start.is_infinite() && self.strip.end.is_infinite()
    }
}

/// The order in which the sprites in view are drawn.
#[derive(Resource, Default)]
pub(crate) struct DrawnLayers {
    /// Back to front.
    pub layers: Vec<Layer>,
    order: DrawOrder,
    ids: EntityHashMap<BoxId>,
    /// The entity of each box, indexed by [`BoxId::index`].
    entities: Vec<Entity>,
    depths: Range<f32>,
    fixes_up: bool,
    is_stale: bool,
}

impl DrawnLayers {
    pub fn fixes_up(&self) -> bool {
        self.fixes_up
    }

    /// Turns the fix-up on or off, to show its effect. With it off, sprites are drawn in scan order.
    pub fn toggle_fix_up(&mut self) {
        (self.fixes_up, self.is_stale) = (!self.fixes_up, true);
    }

    /// The corners of an entity's fix-up zone, in screen pixels with y down.
    pub fn zone(&self, entity: Entity) -> Option<(Vec2, Vec2)> {
        Some(self.order.zone(*self.ids.get(&entity)?))
    }

    fn put(&mut self, entity: Entity, bounds: Bounds) {
        if let Some(&id) = self.ids.get(&entity) {
            self.order.set(id, bounds);
        } else {
            let id = self.order.insert(bounds);
            self.ids.insert(entity, id);
            self.entities.resize(self.entities.len().max(id.index() + 1), Entity::PLACEHOLDER);
            self.entities[id.index()] = entity;
        }
        self.is_stale = true;
    }

    fn forget(&mut self, entity: Entity) {
        if let Some(id) = self.ids.remove(&entity) {
            self.order.remove(id);
            self.is_stale = true;
        }
    }
}

/// The world rectangle that a camera shows, or `None` if its projection is not orthographic.
pub(super) fn view_of(transform: &Transform, projection: &Projection) -> Option<Rect> {
    let Projection::Orthographic(projection) = projection else { return None };
    let corner = |corner: Vec2| transform.transform_point(corner.extend(0.0)).xy();
    Some(Rect::from_corners(corner(projection.area.min), corner(projection.area.max)))
}

fn track_boxes(
    cameras: Query<(&Transform, &Projection), With<Camera2d>>,
    tile_size: Res<TileSize>,
    boxes: Query<(Entity, Ref<IsoBox>)>,
    mut removed: RemovedComponents<IsoBox>,
    mut drawn: ResMut<DrawnLayers>,
) {
    for entity in removed.read() {
        drawn.forget(entity);
    }
    let views: Option<Vec<_>> =
        cameras.iter().map(|(transform, projection)| view_of(transform, projection)).collect();
    let scaled = |view: Rect| Rect::from_corners(view.min / tile_size.scale(), view.max / tile_size.scale());
    let views: Vec<_> = views.into_iter().flatten().map(|view| scaled(view).inflate(MARGIN)).collect();
    for (entity, iso_box) in &boxes {
        let (min, max) = iso_box.0.screen_corners();
        let shows = |view: &Rect| {
            min.x < view.max.x && max.x > view.min.x && -max.y < view.max.y && -min.y > view.min.y
        };
        let in_view = views.is_empty() || views.iter().any(shows);
        if !in_view {
            drawn.forget(entity);
        } else if iso_box.is_changed() || !drawn.ids.contains_key(&entity) {
            drawn.put(entity, iso_box.0);
        }
    }
}

fn set_depths(
    mut drawn: ResMut<DrawnLayers>,
    tile_size: Res<TileSize>,
    mut transforms: Query<&mut Transform, With<IsoBox>>,
) {
    let DrawnLayers { layers, order, entities, depths, fixes_up, is_stale, .. } = &mut *drawn;
    if std::mem::take(is_stale) {
        let scan = (!*fixes_up).then(|| order.scan_only());
        let pieces = scan.as_deref().unwrap_or_else(|| order.pieces());
        // Rounding the count up to a power of two means that the step rarely changes, so most depths stay the
        // same.
        let step = (depths.end - depths.start) / pieces.len().next_power_of_two() as f32;
        layers.clear();
        layers.extend(pieces.iter().enumerate().map(|(rank, piece)| Layer {
            entity: entities[piece.id.index()],
            strip: piece.left * tile_size.scale().x..piece.right * tile_size.scale().x,
            depth: depths.start + step * rank as f32,
        }));
    }
    // This runs even if the order is unchanged, because a system that moves a sprite may have overwritten its
    // `z`.
    for layer in layers.iter().filter(|layer| layer.is_whole()) {
        if let Ok(transform) = transforms.get_mut(layer.entity) {
            transform.map_unchanged(|transform| &mut transform.translation.z).set_if_neq(layer.depth);
        }
    }
}
