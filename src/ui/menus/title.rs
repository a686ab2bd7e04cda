//! The title screen, over the world's first scene.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::{buttons, earlier_saves_button};
use crate::{
    play::Stage,
    save::{SaveProblem, Session, Switch},
    source::printable,
    ui::{
        Action, Localization, Menu,
        theme::{EMBER, GOLD, LACQUER, LARGE, PAPER, SMALL, column, covering, row, rule},
    },
    world::GameWorld,
};

/// Present in a game made by `farwalk pack`. Its title screen and window show the world's name.
#[derive(Resource)]
pub(crate) struct PackedGame;

pub(super) fn name_window(
    stage: Res<Stage>,
    locale: Res<Localization>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    if let Some(name) = &stage.name {
        window.title = printable(locale.of(name));
    }
}

pub(super) fn show(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    session: &Session,
    is_packed: bool,
) {
    let shade = |alpha, at| ColorStop::percent(LACQUER.with_alpha(alpha), at);
    let overlay = LinearGradient::to_right(vec![shade(0.99, 0.0), shade(0.96, 28.0), shade(0.0, 50.0)]);
    slot.spawn((covering(row(0.0)), BackgroundGradient::from(overlay))).with_children(|screen| {
        let node = Node { width: px(320), margin: UiRect::left(px(48)), ..column(10.0) };
        screen.spawn(node).with_children(|menu| {
            let name = world.name.as_ref().map(|name| locale.of(name).to_owned());
            let motto = locale.get_own("motto");
            let title = locale.get_own("game-name").or(name.clone().filter(|_| is_packed || motto.is_some()));
            let subtitle = motto.or(name.filter(|name| Some(name) != title.as_ref()));
            let (heading, size, subtitle) = match title {
                Some(title) => (title, 42.0, subtitle.unwrap_or_default()),
                None => (locale.get("game-name"), 60.0, subtitle.unwrap_or_else(|| locale.get("motto"))),
            };
            menu.spawn(locale.floating(heading, size, GOLD));
            menu.spawn(rule());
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
                    [
                        (key, Action::Switch(Switch::Continue)),
                        ("new-game", Action::Open(Menu::ConfirmNewGame)),
                    ],
                );
            } else {
                buttons(menu, locale, [("new-game", Action::Switch(Switch::NewGame))]);
            }
            buttons(menu, locale, earlier_saves_button(session));
            buttons(
                menu,
                locale,
                [
                    ("settings", Action::Open(Menu::Settings)),
                    ("help", Action::Open(Menu::Help)),
                    ("quit", Action::Switch(Switch::Quit)),
                ],
            );

            let problem = session.problem.as_ref().map(|problem| locale.save_problem(problem));
            for warning in problem.into_iter().chain(locale.font_warning()) {
                menu.spawn(locale.floating(warning, SMALL, EMBER));
            }
        });
    });
}
