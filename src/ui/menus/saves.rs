//! The list of saved games, and the question before one is deleted.

use bevy::prelude::*;

use super::{button_row, buttons, page};
use crate::{
    save::{SaveFile, SaveKind, Session, Switch},
    story::HeroLevel,
    ui::{
        Action, Localization, Menu,
        action::SaveRequest,
        buttons::clickable,
        saving::SavePictures,
        scrolling::scrolling,
        tones::{EDGE, FAINT, HEADING, LINK, NOTE, Rim, TEXT, WARNING, WELL},
        widgets::{BODY, SMALL, column, edged, filling, row, rule},
    },
    world::GameWorld,
};

pub(super) fn show(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    session: &Session,
    is_title: bool,
    pictures: &mut SavePictures,
) {
    page(slot, locale, "checkpoints", 680.0, |page| {
        if !is_title {
            page.spawn((
                locale.floating(locale.get("checkpoints-note"), SMALL, FAINT),
                Node { flex_shrink: 0.0, ..default() },
            ));
        }
        page.spawn(scrolling(column(4.0))).with_children(|list| {
            let latest = session.latest.iter().map(|file| (None, file));
            let mut playthrough = None;
            for (index, file) in latest.chain((0..).map(Some).zip(&session.earlier_saves)) {
                let is_another = playthrough
                    .replace(file.game.playthrough)
                    .is_some_and(|last| last != file.game.playthrough);
                let line = Node {
                    margin: UiRect::top(px(if is_another { 14 } else { 0 })),
                    flex_shrink: 0.0,
                    ..row(6.0)
                };
                list.spawn(line).with_children(|line| {
                    let load = Action::Switch(index.map_or(Switch::Continue, Switch::EarlierSave));
                    let Node { border, border_radius, .. } = edged(4.0);
                    let node = Node {
                        border,
                        border_radius,
                        padding: UiRect::all(px(4)),
                        flex_grow: 1.0,
                        flex_basis: px(0),
                        ..row(12.0)
                    };
                    line.spawn((node, Rim(EDGE.with_alpha(0.5)), clickable(load, WELL)))
                        .with_children(|card| describe(card, locale, world, file, pictures));
                    if let Some(index) = index.filter(|_| session.can_delete(file)) {
                        line.spawn(locale.button(
                            locale.get("save-delete"),
                            SMALL,
                            Action::Open(Menu::ConfirmDelete(index)),
                        ));
                    }
                });
            }
        });
        page.spawn(rule());
        buttons(page, locale, [("back", Action::Back)]);
    });
}

pub(super) fn confirm_delete(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    session: &Session,
    index: usize,
    pictures: &mut SavePictures,
) {
    page(slot, locale, "save-delete", 560.0, |page| {
        if let Some(file) = session.earlier_saves.get(index) {
            page.spawn(row(12.0)).with_children(|card| describe(card, locale, world, file, pictures));
        }
        page.spawn(locale.floating(locale.get("save-delete-question"), BODY, WARNING));
        button_row(
            page,
            locale,
            [
                ("save-keep", Action::Open(Menu::EarlierSaves)),
                ("save-delete-yes", Action::Save(SaveRequest::Delete(index))),
            ],
        );
    });
}

/// A save's picture, and beside it its kind, place, quest and time played.
fn describe(
    card: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    file: &SaveFile,
    pictures: &mut SavePictures,
) {
    let game = &file.game;
    let quest_name = |id| world.quest(id).map_or(id, |quest| locale.of(&world[quest].name));
    let place = world.scene(&game.scene).map_or(&*game.scene, |scene| locale.of(&world[scene].name));
    let level = if world.has_levels() { HeroLevel::at_xp(game.xp).0 } else { 0 };
    let (key, tone) = match file.kind() {
        SaveKind::Latest => ("save-latest", LINK),
        SaveKind::Manual => ("save-manual", HEADING),
        SaveKind::Quick => ("save-quick", HEADING),
        SaveKind::Checkpoint => ("checkpoint", TEXT),
        SaveKind::PutAside => ("put-aside", NOTE),
    };
    let after = quest_name(game.after_quest.as_deref().unwrap_or_default());
    let heading =
        locale.with(key, [("place", place.into()), ("quest", after.into()), ("level", level.into())]);
    let seconds = game.seconds_played;
    let time =
        (seconds > 0).then(|| format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60));
    let details = (file.kind() == SaveKind::Checkpoint).then(|| place.to_owned()).into_iter();
    let details = details.chain(game.main_quest(world).map(|quest| locale.of(&world[quest].name).to_owned()));
    let details = details.chain(time.map(|time| locale.with("save-time", [("time", time.into())])));

    let picture = Node { width: px(128), height: px(72), flex_shrink: 0.0, ..default() };
    card.spawn((picture, ImageNode::new(pictures.of(file)).with_mode(NodeImageMode::Stretch)));
    card.spawn((
        filling(column(3.0)),
        children![
            locale.text(heading, BODY, tone),
            locale.text(details.collect::<Vec<_>>().join("   "), SMALL, FAINT)
        ],
    ));
}
