//! Gives the window the world's icon. Bevy has no field for one, so it is set through winit.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};
use image::{DynamicImage, imageops::FilterType};
use winit::window::Icon;

use crate::play::{Stage, WorldReloaded};

const SIDE: u32 = 128;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        set_icon.run_if(on_message::<WindowCreated>.or_eager(resource_changed::<WorldReloaded>)),
    );
}

fn set_icon(stage: Res<Stage>, _main_thread: NonSendMarker) {
    let icon = stage.icon.and_then(|image| {
        let pixels = DynamicImage::from(stage.art.images[image].decode().ok()?);
        Icon::from_rgba(pixels.resize_to_fill(SIDE, SIDE, FilterType::Triangle).into_bytes(), SIDE, SIDE).ok()
    });
    WINIT_WINDOWS
        .with_borrow(|open| open.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
}
