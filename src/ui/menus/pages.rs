//! The pause menu, the help, the ending, the checkpoints, and the question before a new game.

use bevy::prelude::*;

use super::{buttons, checkpoints_button, page};
use crate::{
    story::Level,
    ui::{
        Action, Localization, Menu, Session,
        session::Start,
        theme::{BODY, FAINT, GOLD, PAPER, SMALL, row, rule},
    },
    world::{GameWorld, Phrase},
};

pub(super) fn pause(slot: &mut ChildSpawnerCommands, locale: &Localization, session: &Session) {
    page(slot, locale, "pause", 320.0, |page| {
        let menus = [
            ("back-to-game", Action::Back),
            ("world-map", Action::Open(Menu::WorldMap)),
            ("settings", Action::Open(Menu::Settings)),
            ("help", Action::Open(Menu::Help)),
        ];
        buttons(page, locale, menus.into_iter().chain(checkpoints_button(session)));
        buttons(page, locale, [("to-title", Action::ToTitle), ("quit", Action::Quit)]);
    });
}

pub(super) fn checkpoints(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    session: &Session,
) {
    page(slot, locale, "checkpoints", 560.0, |page| {
        page.spawn(locale.floating(locale.get("checkpoints-note"), SMALL, FAINT));
        for (index, game) in session.checkpoints.iter().enumerate() {
            let id = game.after_quest.as_deref().unwrap_or_default();
            let quest = world.story.quests.find(id).map_or(id, |quest| locale.of(&world[quest].name));
            let label = locale
                .with("checkpoint", [("quest", quest.into()), ("level", Level::at_xp(game.xp).0.into())]);
            page.spawn(locale.button(label, BODY, Action::Start(Start::Checkpoint(index))));
        }
        page.spawn(rule());
        buttons(page, locale, [("back", Action::Back)]);
    });
}

pub(super) fn help(slot: &mut ChildSpawnerCommands, locale: &Localization) {
    page(slot, locale, "help", 760.0, |page| {
        // Each line of the message has the form `control | effect`.
        for (control, effect) in locale.get("controls").lines().filter_map(|line| line.split_once(" | ")) {
            let control = locale.label(
                control,
                GOLD,
                Node { width: px(250), justify_content: JustifyContent::End, ..default() },
            );
            page.spawn((
                Node { flex_shrink: 0.0, ..row(16.0) },
                children![control, locale.label(effect, PAPER, default())],
            ));
        }
        page.spawn(rule());
        buttons(page, locale, [("back", Action::Back)]);
    });
}

pub(super) fn ending<'a>(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    paragraphs: impl Iterator<Item = &'a Phrase>,
) {
    page(slot, locale, "the-end", 700.0, |page| {
        for paragraph in paragraphs {
            page.spawn((
                locale.floating(locale.of(paragraph), BODY + 1.0, PAPER),
                Node { margin: UiRect::vertical(px(4)), flex_shrink: 0.0, ..default() },
            ));
        }
        page.spawn(rule());
        buttons(page, locale, [("keep-wandering", Action::Back)]);
    });
}

pub(super) fn confirm_new_game(slot: &mut ChildSpawnerCommands, locale: &Localization) {
    page(slot, locale, "new-game", 440.0, |page| {
        page.spawn(locale.floating(locale.get("new-game-question"), BODY, PAPER));
        buttons(page, locale, [("new-game-yes", Action::Start(Start::NewGame)), ("back", Action::Back)]);
    });
}
