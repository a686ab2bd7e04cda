//! Draws cut sprites as strips, each at its own depth.

use std::ops::Range;

use bevy::{camera::visibility::RenderLayers, ecs::entity::EntityHashSet, prelude::*, sprite::Anchor};

use super::{DrawnLayers, view_of};

/// Marks a sprite that is hidden while it is drawn as strips. Holds its original render layers.
#[derive(Component)]
pub(super) struct Cut(Option<RenderLayers>);

#[derive(Component)]
pub(super) struct Strip;

pub(super) fn draw(
    mut commands: Commands,
    drawn: Res<DrawnLayers>,
    images: Res<Assets<Image>>,
    atlases: Res<Assets<TextureAtlasLayout>>,
    cameras: Query<(&Camera, &Transform, &Projection), With<Camera2d>>,
    sprites: Query<(&Sprite, &Anchor, &Transform, &Visibility, Option<&RenderLayers>, Option<&Cut>)>,
    hidden: Query<(Entity, &Cut)>,
    strips: Query<Entity, With<Strip>>,
) {
    // The strips' edges can lie between the pixels of only one camera. It is the widest, and of those the first to draw.
    let rank =
        |camera: &Camera| (camera.is_active, camera.physical_viewport_size().map(|it| it.x), -camera.order);
    let columns = cameras.iter().max_by_key(|camera| rank(camera.0)).and_then(|camera| {
        let (view, size) = (view_of(camera.1, camera.2)?, camera.0.physical_viewport_size()?);
        Some(PixelColumns { left: view.min.x, width: view.width() / size.x.max(1) as f32 })
    });
    let mut spare = strips.iter();
    let mut cut = EntityHashSet::new();
    for layer in drawn.layers.iter().filter(|layer| !layer.is_whole()) {
        let Ok((sprite, anchor, transform, &visibility, layers, was_cut)) = sprites.get(layer.entity) else {
            continue;
        };
        let Some(texels) = texels(sprite, &images, &atlases) else { continue };
        let layers = was_cut.map_or(layers, |cut| cut.0.as_ref()).cloned();
        if cut.insert(layer.entity) && was_cut.is_none() {
            commands.entity(layer.entity).insert((Cut(layers.clone()), RenderLayers::none()));
        }
        let snap = |x| columns.as_ref().map_or(x, |columns| columns.nearest_border(x));
        let Some((sprite, centre)) =
            crop(sprite, texels, *anchor, transform, snap(layer.strip.start)..snap(layer.strip.end))
        else {
            continue;
        };
        let transform = Transform { translation: centre.extend(layer.depth), ..*transform };
        let strip = (Strip, sprite, transform, visibility, layers.unwrap_or_default());
        match spare.next() {
            Some(entity) => commands.entity(entity).insert(strip),
            None => &mut commands.spawn(strip),
        };
    }

    for entity in spare {
        commands.entity(entity).despawn();
    }
    for (entity, Cut(layers)) in hidden.iter().filter(|(entity, _)| !cut.contains(entity)) {
        let mut entity = commands.entity(entity);
        entity.remove::<(Cut, RenderLayers)>();
        if let Some(layers) = layers {
            entity.insert(layers.clone());
        }
    }
}

/// The screen's pixel columns in world x: the left edge of the first, and the width of each.
struct PixelColumns {
    left: f32,
    width: f32,
}

impl PixelColumns {
    /// Rounds `x` to the nearest boundary between pixels. When two strips meet there, every pixel is drawn by
    /// exactly one of them, however their edges are rounded.
    fn nearest_border(&self, x: f32) -> f32 {
        if self.width > 0.0 { self.left + ((x - self.left) / self.width).round() * self.width } else { x }
    }
}

/// The part of its image that a sprite shows.
fn texels(sprite: &Sprite, images: &Assets<Image>, atlases: &Assets<TextureAtlasLayout>) -> Option<Rect> {
    let frame = sprite
        .texture_atlas
        .as_ref()
        .and_then(|atlas| atlas.texture_rect(atlases))
        .map(|frame| frame.as_rect());
    match (frame, sprite.rect) {
        (Some(frame), Some(rect)) => Some(Rect { min: frame.min + rect.min, max: frame.min + rect.max }),
        (None, None) => Some(Rect { min: Vec2::ZERO, max: images.get(&sprite.image)?.size_f32() }),
        (frame, rect) => frame.or(rect),
    }
}

/// Returns the part of a sprite that lies within `strip`, and that part's centre in world coordinates.
fn crop(
    sprite: &Sprite,
    texels: Rect,
    anchor: Anchor,
    transform: &Transform,
    strip: Range<f32>,
) -> Option<(Sprite, Vec2)> {
    let size = sprite.custom_size.unwrap_or(texels.size());
    let extent = size * transform.scale.xy();
    let centre = transform.translation.xy() - anchor.as_vec() * extent;
    let half_width = extent.x.abs() / 2.0;
    let (left, right) = (strip.start.max(centre.x - half_width), strip.end.min(centre.x + half_width));
    (left < right).then(|| {
        let direction = if sprite.flip_x { -1.0 } else { 1.0 };
        let texel = |x: f32| texels.center().x + direction * (x - centre.x) / extent.x * texels.width();
        let strip = Sprite {
            rect: Some(Rect::new(texel(left), texels.min.y, texel(right), texels.max.y)),
            custom_size: Some(size.with_x((right - left) / transform.scale.x.abs())),
            texture_atlas: None,
            ..sprite.clone()
        };
        (strip, centre.with_x(left.midpoint(right)))
    })
}
