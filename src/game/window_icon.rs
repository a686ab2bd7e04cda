//! Gives the window the world's icon, or else the lantern. Bevy has no field for one, so it is set through winit.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};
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
    let image = stage.icon.or_else(|| Some(stage.art.icons[stage.art.icons.find("lantern")?]));
    let icon =
        image.and_then(|image| Icon::from_rgba(stage.art.square(image, SIDE)?.into_raw(), SIDE, SIDE).ok());
    WINIT_WINDOWS
        .with_borrow(|open| open.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
}
