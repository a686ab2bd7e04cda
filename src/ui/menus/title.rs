//! The title screen, over the world's picture or else its first scene.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use unicode_width::UnicodeWidthStr;

use super::{buttons, credits_button, earlier_saves_button};
use crate::{
    play::Stage,
    save::{SaveProblem, Session, Switch},
    source::printable,
    ui::{
        Action, Localization, Menu,
        scrolling::scrolling,
        tones::{HEADING, PANEL, Shading, TEXT, WARNING},
        widgets::{HUGE, LARGE, SMALL, column, covering, row, rule},
    },
    world::GameWorld,
};

/// The font size at which a word of one letter would fill the menu's width.
const HEADING_ROOM: f32 = 480.0;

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
    slot.spawn((covering(row(0.0)), Shading(PANEL, [(0.0, 0.99), (28.0, 0.96), (50.0, 0.0)]))).with_children(
        |screen| {
            let node = scrolling(Node {
                width: px(320),
                max_height: percent(100),
                margin: UiRect::left(px(48)),
                // Without it, rounding can clip the last button's rim.
                padding: UiRect::bottom(px(2)),
                ..column(10.0)
            });
            screen.spawn(node).with_children(|menu| {
                let name = world.name.as_ref().map(|name| locale.of(name).to_owned());
                let motto = locale.get_own("motto");
                let is_own_game = is_packed || motto.is_some() || world.presentation.title_picture.is_some();
                let title = locale.get_own("game-name").or(name.clone().filter(|_| is_own_game));
                let subtitle = motto.or(name.filter(|name| Some(name) != title.as_ref()));
                let (heading, size, subtitle) = match title {
                    Some(title) => {
                        let longest = title.split_whitespace().map(UnicodeWidthStr::width).max().unwrap_or(1);
                        (
                            title,
                            (HEADING_ROOM / longest as f32).floor().clamp(HUGE, 42.0),
                            subtitle.unwrap_or_default(),
                        )
                    }
                    None => (locale.get("game-name"), 60.0, subtitle.unwrap_or_else(|| locale.get("motto"))),
                };
                menu.spawn(locale.floating(heading, size, HEADING));
                menu.spawn(rule());
                menu.spawn((
                    locale.floating(subtitle, LARGE + 1.0, TEXT),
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
                    [("settings", Action::Open(Menu::Settings)), ("help", Action::Open(Menu::Help))],
                );
                buttons(
                    menu,
                    locale,
                    credits_button(world).into_iter().chain([("quit", Action::Switch(Switch::Quit))]),
                );

                let problem = session.problem.as_ref().map(|problem| locale.save_problem(problem));
                for warning in problem.into_iter().chain(locale.font_warning()) {
                    menu.spawn(locale.floating(warning, SMALL, WARNING));
                }
            });
        },
    );
}
