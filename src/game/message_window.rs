//! A window with one message, for a player who has no terminal to read it in.

use bevy::prelude::*;

use super::{engine, requirements};

/// Returns when the window is closed, or at once if none can be opened.
pub(crate) fn show_message(message: String) {
    let window = Window { title: "The game cannot start".into(), resolution: (640, 240).into(), ..default() };
    let mut app = App::new();
    let open =
        || _ = app.add_plugins(engine().set(WindowPlugin { primary_window: Some(window), ..default() }));
    if requirements::require_graphics().and_then(|()| requirements::with_display(open)).is_ok() {
        let node = Node { margin: UiRect::AUTO, max_width: percent(90), ..default() };
        let layout = TextLayout::linebreak(LineBreak::WordOrCharacter);
        app.world_mut().spawn(Camera2d);
        app.world_mut().spawn((Text(message), layout, node));
        app.insert_resource(bevy::winit::WinitSettings::desktop_app()).run();
    }
}
