//! The screens that are a page of text and buttons.

mod pages;
mod settings_page;
mod title;

use bevy::prelude::*;

use super::{
    Action, Screen, Screens, Session, Settings, UiSet, Words,
    fonts::Fonts,
    theme::{GOLD, HEADING, LARGE, WELL, centred, column, covering, panel, refill, rule},
};
use crate::play::{Stage, story::Progress};

pub(super) fn plugin(app: &mut App) {
    let changed = resource_changed::<Screens>
        .or_eager(resource_changed::<Settings>)
        .or_eager(super::words_or_stage_changed);
    app.world_mut().spawn((MenuSlot, covering(default()), Pickable::IGNORE, GlobalZIndex(2)));
    app.add_systems(Update, show_menu.run_if(changed).in_set(UiSet::Show));
}

#[derive(Component)]
struct MenuSlot;

fn show_menu(
    mut commands: Commands,
    slot: Single<Entity, With<MenuSlot>>,
    screens: Res<Screens>,
    stage: Res<Stage>,
    words: Res<Words>,
    session: Res<Session>,
    settings: Res<Settings>,
    fonts: Res<Fonts>,
    progress: Res<Progress>,
) {
    let world = stage.world();
    refill(&mut commands, *slot, |slot| match screens.top() {
        None | Some(Screen::Chart) => {}
        Some(Screen::Title) => {
            title::show(slot, &words, world, &session, settings.language() != words.language);
        }
        Some(Screen::ConfirmNewGame) => pages::confirm_new_game(slot, &words),
        Some(Screen::Pause) => pages::pause(slot, &words),
        Some(Screen::Help) => pages::help(slot, &words),
        Some(Screen::Settings) => settings_page::show(slot, &words, &settings, &fonts),
        Some(Screen::Ending) => {
            pages::ending(slot, &words, progress.ending.map_or(&[], |quest| &world[quest].ending));
        }
    });
}

/// A page in the middle of a dimmed screen.
fn page(
    slot: &mut ChildSpawnerCommands,
    words: &Words,
    heading: &str,
    width: f32,
    fill: impl FnOnce(&mut ChildSpawnerCommands),
) {
    slot.spawn((covering(centred(default())), BackgroundColor(WELL))).with_children(|veil| {
        let node = Node {
            width: px(width),
            max_width: percent(96),
            max_height: percent(96),
            overflow: Overflow::scroll_y(),
            ..column(10.0)
        };
        veil.spawn(panel(22.0, node)).with_children(|page| {
            page.spawn(words.floating(words.get(heading), HEADING, GOLD));
            page.spawn(rule());
            fill(page);
        });
    });
}

fn buttons<const N: usize>(page: &mut ChildSpawnerCommands, words: &Words, buttons: [(&str, Action); N]) {
    for (key, action) in buttons {
        page.spawn(words.button(words.get(key), LARGE - 1.0, action));
    }
}
