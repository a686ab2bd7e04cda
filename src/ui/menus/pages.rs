//! The pause menu, the ending, the credits, and the questions before leaving a game.

use bevy::prelude::*;

use super::{buttons, earlier_saves_button, page};
use crate::{
    save::{Session, Switch},
    ui::{
        Action, Localization, Menu,
        action::SaveRequest,
        tones::{TEXT, WARNING},
        widgets::{BODY, rule},
    },
    world::Phrase,
};

pub(super) fn pause(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    session: &Session,
    can_save: bool,
) {
    page(slot, locale, "pause", 320.0, |page| {
        buttons(page, locale, [("back-to-game", Action::Back)]);
        buttons(page, locale, can_save.then_some(("save-game", Action::Save(SaveRequest::New))));
        buttons(page, locale, earlier_saves_button(session));
        let menus = [
            ("world-map", Action::Open(Menu::WorldMap)),
            ("settings", Action::Open(Menu::Settings)),
            ("help", Action::Open(Menu::Help)),
        ];
        buttons(page, locale, menus);
        buttons(
            page,
            locale,
            [("to-title", Action::Switch(Switch::Title)), ("quit", Action::Switch(Switch::Quit))],
        );
    });
}

pub(super) fn unsaved(slot: &mut ChildSpawnerCommands, locale: &Localization, session: &Session, to: Switch) {
    page(slot, locale, "unsaved", 460.0, |page| {
        if let Some(error) = &session.failure {
            page.spawn(locale.floating(locale.save_failure(error), BODY, WARNING));
        }
        page.spawn(locale.floating(locale.get("unsaved-question"), BODY, TEXT));
        let answers = [("unsaved-retry", Action::Switch(to)), ("unsaved-leave", Action::SwitchAnyway(to))];
        buttons(page, locale, answers.into_iter().chain([("back", Action::Back)]));
    });
}

/// A page of the world's own paragraphs, and then these buttons.
pub(super) fn prose<'a>(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    heading: &str,
    paragraphs: impl Iterator<Item = &'a Phrase>,
    answers: impl IntoIterator<Item = (&'a str, Action)>,
) {
    page(slot, locale, heading, 700.0, |page| {
        for paragraph in paragraphs {
            page.spawn((
                locale.floating(locale.of(paragraph), BODY + 1.0, TEXT),
                Node { margin: UiRect::vertical(px(4)), flex_shrink: 0.0, ..default() },
            ));
        }
        page.spawn(rule());
        buttons(page, locale, answers);
    });
}

pub(super) fn confirm_new_game(slot: &mut ChildSpawnerCommands, locale: &Localization) {
    page(slot, locale, "new-game", 440.0, |page| {
        page.spawn(locale.floating(locale.get("new-game-question"), BODY, TEXT));
        buttons(page, locale, [("new-game-yes", Action::Switch(Switch::NewGame)), ("back", Action::Back)]);
    });
}
