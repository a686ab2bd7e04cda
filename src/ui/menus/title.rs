//! The title screen, over the world's first scene.

use bevy::prelude::*;

use super::buttons;
use crate::{
    play::save::StoreError,
    ui::{
        Action, Screen, Session, Words,
        session::Trouble,
        theme::{EMBER, GOLD, LACQUER, LARGE, PAPER, SMALL, column, covering, row, rule},
    },
    world::GameWorld,
};

pub(super) fn show(
    slot: &mut ChildSpawnerCommands,
    words: &Words,
    world: &GameWorld,
    session: &Session,
    lacks_font: bool,
) {
    let shade = |alpha, at| ColorStop::percent(LACQUER.with_alpha(alpha), at);
    let veil = LinearGradient::to_right(vec![shade(0.99, 0.0), shade(0.96, 28.0), shade(0.0, 50.0)]);
    slot.spawn((covering(row(0.0)), BackgroundGradient::from(veil))).with_children(|screen| {
        let node = Node { width: px(320), margin: UiRect::left(px(48)), ..column(10.0) };
        screen.spawn(node).with_children(|menu| {
            menu.spawn(words.floating(words.get("game-name"), 60.0, GOLD));
            menu.spawn(rule());
            let subtitle =
                world.name.as_ref().map_or_else(|| words.get("motto"), |name| words.of(name).to_owned());
            menu.spawn((
                words.floating(subtitle, LARGE + 1.0, PAPER),
                Node { margin: UiRect::bottom(px(22)), ..default() },
            ));

            if session.saved.is_some() {
                let key = if matches!(session.trouble, Some(Trouble::SetAside(_))) {
                    "continue-previous"
                } else {
                    "continue"
                };
                buttons(
                    menu,
                    words,
                    [(key, Action::Continue), ("new-game", Action::Open(Screen::ConfirmNewGame))],
                );
            } else {
                buttons(menu, words, [("new-game", Action::NewGame)]);
            }
            buttons(
                menu,
                words,
                [
                    ("settings", Action::Open(Screen::Settings)),
                    ("help", Action::Open(Screen::Help)),
                    ("quit", Action::Quit),
                ],
            );

            let trouble = session.trouble.as_ref().map(|trouble| match trouble {
                Trouble::SetAside(path) => words.with(
                    "save-damaged",
                    [("file", path.file_name().unwrap_or_default().to_string_lossy().into())],
                ),
                Trouble::Unusable(StoreError::Newer(_)) => words.get("save-newer"),
                Trouble::Unusable(error) => {
                    words.with("save-unreadable", [("reason", error.to_string().into())])
                }
            });
            for warning in trouble.into_iter().chain(lacks_font.then(|| words.get("no-chinese-font"))) {
                menu.spawn(words.floating(warning, SMALL, EMBER));
            }
        });
    });
}
