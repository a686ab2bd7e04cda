//! The pause menu, the help, the ending, the credits, the earlier saves, and the questions before leaving a game.

use bevy::prelude::*;

use super::{buttons, earlier_saves_button, page};
use crate::{
    save::{Session, Switch},
    story::HeroLevel,
    ui::{
        Action, Localization, Menu,
        tones::{EDGE, FAINT, HEADING, Rim, TEXT, WARNING, WELL},
        widgets::{BODY, SMALL, clickable, column, edged, row, rule},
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
                    let level =
                        ("level", if world.has_levels() { HeroLevel::at_xp(game.xp).0 } else { 0 }.into());
                    let (label, colour) = if let Some(id) = game.after_quest.as_deref() {
                        let quest = world.quest(id).map_or(id, |quest| locale.of(&world[quest].name));
                        (locale.with("checkpoint", [("quest", quest.into()), level]), TEXT)
                    } else {
                        let place = world
                            .scene(&game.scene)
                            .map_or(&*game.scene, |scene| locale.of(&world[scene].name));
                        (locale.with("put-aside", [("place", place.into()), level]), HEADING)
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
                        Rim(EDGE.with_alpha(0.5)),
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
            page.spawn(locale.floating(locale.save_failure(error), BODY, WARNING));
        }
        page.spawn(locale.floating(locale.get("unsaved-question"), BODY, TEXT));
        let answers = [("unsaved-retry", Action::Switch(to)), ("unsaved-leave", Action::SwitchAnyway(to))];
        buttons(page, locale, answers.into_iter().chain([("back", Action::Back)]));
    });
}

pub(super) fn help(slot: &mut ChildSpawnerCommands, locale: &Localization, world: &GameWorld) {
    page(slot, locale, "help", 760.0, |page| {
        // Each line of the message has the form `control | effect`.
        let controls = locale.with("controls", [("fights", u8::from(world.has_fights()).into())]);
        for (control, effect) in controls.lines().filter_map(|line| line.split_once(" | ")) {
            let control = locale.label(
                control,
                HEADING,
                Node { width: px(250), justify_content: JustifyContent::End, ..default() },
            );
            page.spawn((
                Node { flex_shrink: 0.0, ..row(16.0) },
                children![control, locale.label(effect, TEXT, default())],
            ));
        }
        page.spawn(rule());
        buttons(page, locale, [("back", Action::Back)]);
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
