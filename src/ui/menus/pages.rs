//! The pause menu, the help, the ending, the earlier saves, and the questions before leaving a game.

use bevy::prelude::*;

use super::{buttons, earlier_saves_button, page};
use crate::{
    save::{Session, Switch},
    story::HeroLevel,
    ui::{
        Action, Localization, Menu,
        theme::{BODY, BRASS, EMBER, FAINT, GOLD, PAPER, SMALL, WELL, clickable, column, edged, row, rule},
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
        buttons(page, locale, menus.into_iter().chain(earlier_saves_button(session)));
        buttons(
            page,
            locale,
            [("to-title", Action::Switch(Switch::Title)), ("quit", Action::Switch(Switch::Quit))],
        );
    });
}

pub(super) fn earlier_saves(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    session: &Session,
) {
    page(slot, locale, "checkpoints", 560.0, |page| {
        page.spawn((
            locale.floating(locale.get("checkpoints-note"), SMALL, FAINT),
            Node { flex_shrink: 0.0, ..default() },
        ));
        page.spawn(Node { overflow: Overflow::scroll_y(), min_height: px(0), ..column(4.0) }).with_children(
            |list| {
                let mut playthrough = None;
                for (index, game) in session.earlier_saves.iter().map(|file| &file.game).enumerate() {
                    let is_another =
                        playthrough.replace(game.playthrough).is_some_and(|last| last != game.playthrough);
                    let level = ("level", HeroLevel::at_xp(game.xp).0.into());
                    let (label, colour) = if let Some(id) = game.after_quest.as_deref() {
                        let quest = world.quest(id).map_or(id, |quest| locale.of(&world[quest].name));
                        (locale.with("checkpoint", [("quest", quest.into()), level]), PAPER)
                    } else {
                        let place = world
                            .scene(&game.scene)
                            .map_or(&*game.scene, |scene| locale.of(&world[scene].name));
                        (locale.with("put-aside", [("place", place.into()), level]), GOLD)
                    };
                    let node = Node {
                        padding: UiRect::axes(px(12), px(6)),
                        margin: UiRect::top(px(if is_another { 14 } else { 0 })),
                        flex_direction: FlexDirection::Column,
                        flex_shrink: 0.0,
                        ..edged(4.0)
                    };
                    list.spawn((
                        node,
                        BorderColor::all(BRASS.with_alpha(0.5)),
                        clickable(Action::Switch(Switch::EarlierSave(index)), WELL),
                        children![locale.text(label, BODY, colour)],
                    ));
                }
            },
        );
        page.spawn(rule());
        buttons(page, locale, [("back", Action::Back)]);
    });
}

pub(super) fn unsaved(slot: &mut ChildSpawnerCommands, locale: &Localization, session: &Session, to: Switch) {
    page(slot, locale, "unsaved", 460.0, |page| {
        if let Some(error) = &session.failure {
            page.spawn(locale.floating(locale.save_failure(error), BODY, EMBER));
        }
        page.spawn(locale.floating(locale.get("unsaved-question"), BODY, PAPER));
        let answers = [("unsaved-retry", Action::Switch(to)), ("unsaved-leave", Action::SwitchAnyway(to))];
        buttons(page, locale, answers.into_iter().chain([("back", Action::Back)]));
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
        buttons(page, locale, [("new-game-yes", Action::Switch(Switch::NewGame)), ("back", Action::Back)]);
    });
}
