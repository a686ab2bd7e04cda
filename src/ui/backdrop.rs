//! A picture that fills the window.

use bevy::prelude::*;

use super::{UiSet, refresh::RefreshApp, widgets::covering};
use crate::view::Viewport;

pub(super) fn plugin(app: &mut App) {
    app.refreshes::<Backdrop>().add_systems(Update, crop.after(UiSet::Show));
}

/// The picture's size in pixels.
#[derive(Component, Clone, PartialEq)]
pub(super) struct Backdrop(Vec2);

pub(super) fn backdrop(picture: Handle<Image>, pixels: UVec2) -> impl Bundle {
    let image = ImageNode::new(picture).with_mode(NodeImageMode::Stretch);
    (Backdrop(pixels.as_vec2()), image, covering(default()), BackgroundColor(Color::BLACK))
}

/// Shows as much of the picture's middle as has the window's shape.
fn crop(viewport: Res<Viewport>, mut backdrops: Query<(&Backdrop, &mut ImageNode)>) {
    for (&Backdrop(pixels), image) in &mut backdrops {
        let size = viewport.window * (pixels / viewport.window.max(Vec2::ONE)).min_element();
        image
            .map_unchanged(|image| &mut image.rect)
            .set_if_neq(Some(Rect::from_center_size(pixels / 2.0, size)));
    }
}
