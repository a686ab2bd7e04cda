//! The screens that are a page of text and buttons.

mod character;
mod controls;
mod journal;
mod pages;
mod saves;
mod settings_page;
mod title;

use super::{
    Action, Localization, Menu, Screen, Settings, UiSet,
    fonts::Fonts,
    input::Rebinding,
    refresh::refresh,
    saving::SavePictures,
    screens::screen_or_menu_changed,
    scrolling::List,
    tones::{DIMMING, HEADING, Tone},
    widgets::{BODY, HUGE, LARGE, centred, column, covering, filling, panel, row, rule},
};
use crate::{
    play::{Progress, Seen, Stage, WorldFlags},
    save::{SaveSlot, Session},
    view::{Graphics, ImageCache},
    world::GameWorld,
};
use bevy::prelude::*;
pub(crate) use title::PackedGame;

pub(super) fn plugin(app: &mut App) {
    let changed = screen_or_menu_changed
        .or_eager(resource_changed::<Settings>)
        .or_eager(resource_changed::<Session>)
        .or_eager(resource_changed::<Rebinding>)
        .or_eager(super::language_or_scene_changed);
    app.world_mut().spawn((
        Name::new("Menus"),
        MenuSlot,
        covering(default()),
        Pickable::IGNORE,
        GlobalZIndex(2),
    ));
    let name_window =
        title::name_window.run_if(resource_exists::<PackedGame>.and_then(resource_changed::<Localization>));
    app.add_plugins(settings_page::plugin);
    app.add_systems(
        Update,
        (show_menu.run_if(changed), journal::settle_at_end, name_window).chain().in_set(UiSet::Show),
    );
}

#[derive(Component)]
struct MenuSlot;

fn show_menu(
    mut commands: Commands,
    slot: Single<Entity, With<MenuSlot>>,
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    session: Res<Session>,
    (settings, graphics, rebinding): (Res<Settings>, Res<Graphics>, Res<Rebinding>),
    fonts: Res<Fonts>,
    progress: Res<Progress>,
    (flags, seen): (Res<WorldFlags>, Res<Seen>),
    packed: Option<Res<PackedGame>>,
    mut pictures: SavePictures,
    mut images: ImageCache,
    saving: Option<Res<SaveSlot>>,
) {
    let backdrop = stage.presentation.title_picture.filter(|_| *screen == Screen::Title);
    let backdrop = backdrop
        .map(|picture| super::backdrop::backdrop(images.image(picture), stage.art.images[picture].size));
    let mut show = |slot: &mut ChildSpawnerCommands| match (*screen.get(), *menu.get()) {
        (Screen::Playing, Menu::None) | (_, Menu::WorldMap) => {}
        (Screen::Title, Menu::None) => {
            title::show(slot, &locale, &stage, &session, packed.is_some());
        }
        (Screen::Paused, Menu::None) => pages::pause(slot, &locale, &session, saving.is_some()),
        (_, Menu::ConfirmNewGame) => pages::confirm_new_game(slot, &locale),
        (_, Menu::EarlierSaves) => {
            saves::show(slot, &locale, &stage, &session, *screen == Screen::Title, &mut pictures);
        }
        (_, Menu::ConfirmDelete(index)) => {
            saves::confirm_delete(slot, &locale, &stage, &session, index, &mut pictures);
        }
        (_, Menu::Character) => character::show(slot, &locale, &stage, &progress, &flags, &mut images),
        (_, Menu::History(pages_back)) => journal::show_history(slot, &locale, &stage, &seen, pages_back),
        (_, Menu::Unsaved(to)) => pages::unsaved(slot, &locale, &session, to),
        (_, Menu::Help) => controls::show(slot, &locale, &stage, &settings, &rebinding),
        (_, Menu::Settings) => settings_page::show(slot, &locale, &settings, *graphics, &fonts, &stage),
        (_, Menu::Journal(quest)) => journal::show(slot, &locale, &stage, &progress, &seen, quest),
        (_, Menu::Clues) => journal::show_clues(slot, &locale, &stage, &flags, &mut images),
        (_, Menu::Ending) => {
            let paragraphs = progress.ending.into_iter().flat_map(|quest| flags.select(&stage[quest].ending));
            let answers = [("keep-wandering", Action::Back)].into_iter().chain(credits_button(&stage));
            pages::prose(slot, &locale, "the-end", paragraphs, answers);
        }
        (_, Menu::Credits) => pages::prose(
            slot,
            &locale,
            "credits",
            stage.presentation.credits.iter(),
            [("back", Action::Back)],
        ),
    };
    refresh(&mut commands, *slot, |slot| {
        if let Some(backdrop) = backdrop {
            slot.spawn(backdrop);
        }
        show(slot);
    });
}

/// A page in the middle of a dimmed screen.
fn page(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    heading: &str,
    width: f32,
    fill: impl FnOnce(&mut ChildSpawnerCommands),
) {
    slot.spawn((covering(centred(default())), DIMMING)).with_children(|overlay| {
        let node = Node {
            width: px(width),
            max_width: percent(96),
            max_height: percent(96),
            overflow: Overflow::scroll_y(),
            ..column(10.0)
        };
        overlay.spawn((panel(22.0, node), List, Name::new(heading.to_owned()))).with_children(|page| {
            page.spawn(locale.floating(locale.get(heading), HUGE, HEADING));
            page.spawn(rule());
            fill(page);
        });
    });
}

/// A button for each pair of a message's key and an action.
fn buttons<'a>(
    page: &mut ChildSpawnerCommands,
    locale: &Localization,
    buttons: impl IntoIterator<Item = (&'a str, Action)>,
) {
    for (key, action) in buttons {
        page.spawn((locale.button(locale.get(key), LARGE - 1.0, action), Name::new(key.to_owned())));
    }
}

/// The same side by side.
fn button_row<'a>(
    page: &mut ChildSpawnerCommands,
    locale: &Localization,
    all: impl IntoIterator<Item = (&'a str, Action)>,
) {
    let row = Node {
        display: Display::Grid,
        grid_auto_flow: GridAutoFlow::Column,
        grid_auto_columns: GridTrack::fr(1.0),
        column_gap: px(10),
        flex_shrink: 0.0,
        ..default()
    };
    page.spawn(row).with_children(|row| buttons(row, locale, all));
}

/// An icon, with a name and a text of this size and colour beside it.
fn icon_entry(
    page: &mut ChildSpawnerCommands,
    locale: &Localization,
    icon: Option<Handle<Image>>,
    name: &str,
    (text, size, colour): (String, f32, Tone),
) {
    let mut line = page.spawn(Node { flex_shrink: 0.0, ..row(10.0) });
    if let Some(icon) = icon {
        line.with_child((ImageNode::new(icon), Node { width: px(36), height: px(36), ..default() }));
    }
    line.with_child((
        filling(column(1.0)),
        children![locale.text(name, BODY, HEADING), locale.text(text, size, colour)],
    ));
}

fn credits_button(world: &GameWorld) -> Option<(&'static str, Action)> {
    (!world.presentation.credits.is_empty()).then_some(("credits", Action::Open(Menu::Credits)))
}

/// The button that opens the list of earlier saves, if there are any.
fn earlier_saves_button(session: &Session) -> Option<(&'static str, Action)> {
    (!session.earlier_saves.is_empty()).then_some(("checkpoints", Action::Open(Menu::EarlierSaves)))
}
