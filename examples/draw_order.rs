//! Uses `DrawOrderPlugin` with your own sprites: a character walks in a circle through a gate.
//!
//! `cargo run --example draw_order`

use bevy::{asset::RenderAssetUsages, prelude::*};
use farwalk::{
    iso::{Bounds, unproject},
    view::{DrawOrderPlugin, IsoBox, to_world},
};

#[derive(Component)]
struct Walker;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, DrawOrderPlugin::default()))
        .add_systems(Startup, build_gate)
        .add_systems(Update, circle)
        .run()
}

fn build_gate(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    commands.spawn((Camera2d, Msaa::Off));
    // A gate is two pillars and a lintel, each a sprite with its own box.
    let mut part = |bounds: Bounds, colour| {
        let sprite =
            Sprite { color: colour, ..Sprite::from_image(images.add(picture_of(bounds.max - bounds.min))) };
        (sprite, place(bounds), IsoBox(bounds))
    };
    let red = Color::srgb(0.8, 0.25, 0.2);
    commands.spawn(part(Bounds::new([0.0, 0.0, 0.0], [1.0, 1.0, 2.0]), red));
    commands.spawn(part(Bounds::new([3.0, 0.0, 0.0], [4.0, 1.0, 2.0]), red));
    commands.spawn(part(Bounds::new([-1.0, 0.0, 2.0], [5.0, 1.0, 3.0]), Color::srgb(0.3, 0.55, 0.5)));
    commands.spawn((part(walker_at(Vec2::ZERO), Color::WHITE), Walker));
}

/// Move the sprite and its box together; the plugin sets `z`.
fn circle(time: Res<Time>, walker: Single<(&mut Transform, &mut IsoBox), With<Walker>>) {
    let (mut transform, mut iso_box) = walker.into_inner();
    iso_box.0 = walker_at(Vec2::new(0.0, 0.5) + 2.0 * Vec2::from_angle(time.elapsed_secs()));
    *transform = place(iso_box.0);
}

fn walker_at(feet: Vec2) -> Bounds {
    Bounds::standing(feet, 0.7, 1.7)
}

fn place(bounds: Bounds) -> Transform {
    Transform::from_translation(to_world(bounds.min.midpoint(bounds.max)).extend(0.0))
}

/// Placeholder art: a shaded box in the centre of a square image.
fn picture_of(size: Vec3) -> Image {
    let pixels = image::RgbaImage::from_fn(256, 256, |x, y| {
        let ray = unproject(UVec2::new(x, y).as_vec2() - 127.5).extend(0.0);
        let (enters, leaves) = (size / 2.0 - ray, -size / 2.0 - ray);
        let shade = [150, 200, 255][enters.min_position()];
        [shade, shade, shade, if enters.min_element() > leaves.max_element() { 255 } else { 0 }].into()
    });
    Image::from_dynamic(pixels.into(), true, RenderAssetUsages::default())
}
