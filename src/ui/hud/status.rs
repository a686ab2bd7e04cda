//! The hero's level, health and stats, the warning that the game is kept aside, and the buttons that open menus.

use bevy::prelude::*;

use crate::{
    play::{Fighter, Hero, Progress, Stage},
    save::Session,
    ui::{
        Action, Localization, Menu, UiSet,
        theme::{
            BODY, EMBER, FAINT, GOLD, PAPER, SMALL, VERMILION, column, gauge, panel, portrait_node,
            replace_children, row,
        },
    },
    view::ImageCache,
};

pub(super) fn plugin(app: &mut App) {
    let panels = (
        show_hero,
        show_unsaved.run_if(resource_changed::<Session>.or_eager(resource_changed::<Localization>)),
        show_buttons.run_if(resource_changed::<Localization>),
    );
    app.add_systems(Update, panels.in_set(UiSet::Show));
}

#[derive(Component)]
pub(super) struct HeroSlot;

#[derive(Component)]
pub(super) struct ButtonSlot;

#[derive(Component)]
pub(super) struct JournalSlot;

#[derive(Component)]
pub(super) struct UnsavedSlot;

fn show_hero(
    mut commands: Commands,
    slot: Single<Entity, With<HeroSlot>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    progress: Res<Progress>,
    hero: Single<&Fighter, With<Hero>>,
    mut image_cache: ImageCache,
    mut shown: Local<u32>,
) {
    let has_changed = locale.is_changed() || stage.is_changed() || progress.is_changed();
    if std::mem::replace(&mut *shown, hero.health) == hero.health && !has_changed {
        return;
    }
    let (level, stats) = (progress.level(), progress.stats(&stage));
    let numbers =
        locale.with("hero-numbers", [("damage", stats.damage.into()), ("armour", stats.armour.into())]);
    let earned = (progress.xp - level.xp()) as f32 / (level.next().xp() - level.xp()) as f32;
    let portrait = stage.hero.and_then(|figure| stage.art.figures[figure].portrait);
    replace_children(&mut commands, *slot, |slot| {
        let mut frame = slot.spawn(panel(7.0, row(9.0)));
        if let Some(portrait) = portrait {
            frame.with_child(portrait_node(image_cache.image(portrait), 64.0));
        }
        frame.with_child((
            column(4.0),
            children![
                (
                    Node { justify_content: JustifyContent::SpaceBetween, ..row(8.0) },
                    children![
                        locale.text(locale.with("level", [("level", level.0.into())]), BODY, GOLD),
                        locale.text(format!("{}/{}", hero.health, stats.health), SMALL, PAPER),
                    ],
                ),
                gauge(Vec2::new(150.0, 12.0), hero.health as f32 / hero.max_health as f32, VERMILION),
                gauge(Vec2::new(150.0, 6.0), earned, GOLD),
                locale.line(numbers, SMALL - 2.0, FAINT),
            ],
        ));
    });
}

/// Shows a warning for as long as the game cannot be saved as the latest one.
fn show_unsaved(
    mut commands: Commands,
    slot: Single<Entity, With<UnsavedSlot>>,
    locale: Res<Localization>,
    session: Res<Session>,
) {
    replace_children(&mut commands, *slot, |slot| {
        if let Some(problem) = &session.problem {
            let node = Node { width: px(super::SIDE_WIDTH), ..column(0.0) };
            slot.spawn((
                panel(8.0, node),
                children![locale.text(locale.save_problem(problem), SMALL, EMBER)],
            ));
        }
    });
}

fn show_buttons(
    mut commands: Commands,
    left: Single<Entity, With<JournalSlot>>,
    right: Single<Entity, With<ButtonSlot>>,
    locale: Res<Localization>,
) {
    let button = |key, action| locale.button(locale.get(key), SMALL, action);
    replace_children(&mut commands, *left, |slot| {
        slot.spawn(button("button-journal", Action::Open(Menu::Journal(None))));
    });
    replace_children(&mut commands, *right, |slot| {
        slot.spawn(button("button-map", Action::Open(Menu::WorldMap)));
        slot.spawn(button("button-menu", Action::Pause));
    });
}
