//! The pause menu, the help, the ending, and the question before a new game.

use bevy::prelude::*;

use super::{buttons, page};
use crate::{
    ui::{
        Action, Screen, Words,
        theme::{BODY, GOLD, PAPER, row, rule},
    },
    world::Phrase,
};

pub(super) fn pause(slot: &mut ChildSpawnerCommands, words: &Words) {
    page(slot, words, "pause", 320.0, |page| {
        let entries = [
            ("back-to-game", Action::Back),
            ("chart", Action::Open(Screen::Chart)),
            ("settings", Action::Open(Screen::Settings)),
            ("help", Action::Open(Screen::Help)),
            ("to-title", Action::ToTitle),
            ("quit", Action::Quit),
        ];
        buttons(page, words, entries);
    });
}

pub(super) fn help(slot: &mut ChildSpawnerCommands, words: &Words) {
    page(slot, words, "help", 760.0, |page| {
        // Each line of the message is a control, a bar, and what it does.
        for (control, effect) in words.get("controls").lines().filter_map(|line| line.split_once(" | ")) {
            let control = words.label(
                control,
                GOLD,
                Node { width: px(250), justify_content: JustifyContent::End, ..default() },
            );
            page.spawn((
                Node { flex_shrink: 0.0, ..row(16.0) },
                children![control, words.label(effect, PAPER, default())],
            ));
        }
        page.spawn(rule());
        buttons(page, words, [("back", Action::Back)]);
    });
}

pub(super) fn ending(slot: &mut ChildSpawnerCommands, words: &Words, paragraphs: &[Phrase]) {
    page(slot, words, "the-end", 700.0, |page| {
        for paragraph in paragraphs {
            page.spawn((
                words.floating(words.of(paragraph), BODY + 1.0, PAPER),
                Node { margin: UiRect::vertical(px(4)), flex_shrink: 0.0, ..default() },
            ));
        }
        page.spawn(rule());
        buttons(page, words, [("keep-wandering", Action::Back)]);
    });
}

pub(super) fn confirm_new_game(slot: &mut ChildSpawnerCommands, words: &Words) {
    page(slot, words, "new-game", 440.0, |page| {
        page.spawn(words.floating(words.get("new-game-question"), BODY, PAPER));
        buttons(page, words, [("new-game-yes", Action::NewGame), ("back", Action::Back)]);
    });
}
