//! The title screen, over the world's first scene.

use bevy::prelude::*;

use super::{buttons, checkpoints_button};
use crate::{
    ui::{
        Action, Localization, Menu, Session,
        session::{SaveProblem, Start},
        theme::{EMBER, GOLD, LACQUER, LARGE, PAPER, SMALL, column, covering, row, rule},
    },
    world::GameWorld,
};

pub(super) fn show(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    session: &Session,
    lacks_font: bool,
) {
    let shade = |alpha, at| ColorStop::percent(LACQUER.with_alpha(alpha), at);
    let overlay = LinearGradient::to_right(vec![shade(0.99, 0.0), shade(0.96, 28.0), shade(0.0, 50.0)]);
    slot.spawn((covering(row(0.0)), BackgroundGradient::from(overlay))).with_children(|screen| {
        let node = Node { width: px(320), margin: UiRect::left(px(48)), ..column(10.0) };
        screen.spawn(node).with_children(|menu| {
            menu.spawn(locale.floating(locale.get("game-name"), 60.0, GOLD));
            menu.spawn(rule());
            let subtitle =
                world.name.as_ref().map_or_else(|| locale.get("motto"), |name| locale.of(name).to_owned());
            menu.spawn((
                locale.floating(subtitle, LARGE + 1.0, PAPER),
                Node { margin: UiRect::bottom(px(22)), ..default() },
            ));

            if session.can_continue {
                let key = if matches!(session.problem, Some(SaveProblem::SetAside(_))) {
                    "continue-previous"
                } else {
                    "continue"
                };
                buttons(
                    menu,
                    locale,
                    [(key, Action::Start(Start::Continue)), ("new-game", Action::Open(Menu::ConfirmNewGame))],
                );
            } else {
                buttons(menu, locale, [("new-game", Action::Start(Start::NewGame))]);
            }
            buttons(menu, locale, checkpoints_button(session));
            buttons(
                menu,
                locale,
                [
                    ("settings", Action::Open(Menu::Settings)),
                    ("help", Action::Open(Menu::Help)),
                    ("quit", Action::Quit),
                ],
            );

            let problem = session.problem.as_ref().map(|problem| problem.describe(locale));
            for warning in problem.into_iter().chain(lacks_font.then(|| locale.get("no-chinese-font"))) {
                menu.spawn(locale.floating(warning, SMALL, EMBER));
            }
        });
    });
}
