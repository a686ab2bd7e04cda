//! The hero's level, health and stats, the timers, the warning that the game is kept aside, and the buttons that open menus.

use bevy::prelude::*;

use crate::{
    play::{Fighter, Hero, Progress, Stage, Timers},
    save::Session,
    ui::{
        Action, Localization, Menu, UiSet,
        input::Control,
        refresh::refresh,
        route_words::clock,
        tones::{FAINT, HEADING, HEALTH, TEXT, WARNING},
        widgets::{BODY, SMALL, column, gauge, panel, portrait_node, row},
    },
    view::ImageCache,
    world::Timer,
};

pub(super) fn plugin(app: &mut App) {
    let panels = (
        show_hero,
        show_timers,
        show_unsaved.run_if(resource_changed::<Session>.or_eager(resource_changed::<Localization>)),
        show_buttons.run_if(resource_changed::<Localization>),
    );
    app.add_systems(Update, panels.in_set(UiSet::Show));
}

#[derive(Component)]
pub(super) struct HeroSlot;

#[derive(Component)]
pub(super) struct TimerSlot;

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
    refresh(&mut commands, *slot, |slot| {
        let (has_fights, has_levels) = (stage.has_fights(), stage.has_levels());
        if !has_fights && !has_levels {
            return;
        }
        let mut frame = slot.spawn(panel(7.0, row(9.0)));
        if let Some(portrait) = portrait {
            frame.with_child(portrait_node(image_cache.image(portrait), 64.0));
        }
        frame.with_children(|frame| {
            frame.spawn(column(4.0)).with_children(|lines| {
                let level = has_levels.then(|| locale.with("level", [("level", level.0.into())]));
                let health = has_fights.then(|| format!("{}/{}", hero.health, stats.health));
                lines.spawn((
                    Node { justify_content: JustifyContent::SpaceBetween, ..row(8.0) },
                    children![
                        locale.text(level.unwrap_or_default(), BODY, HEADING),
                        locale.text(health.unwrap_or_default(), SMALL, TEXT)
                    ],
                ));
                if has_fights {
                    lines.spawn(gauge(
                        Vec2::new(150.0, 12.0),
                        hero.health as f32 / hero.max_health as f32,
                        HEALTH,
                    ));
                }
                if has_levels {
                    lines.spawn(gauge(Vec2::new(150.0, 6.0), earned, HEADING));
                }
                if has_fights {
                    lines.spawn(locale.line(numbers, SMALL - 2.0, FAINT));
                }
            });
        });
    });
}

/// Shows the time that each running timer has left, if it has a name.
fn show_timers(
    mut commands: Commands,
    slot: Single<Entity, With<TimerSlot>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    timers: Res<Timers>,
    mut shown: Local<Vec<[String; 2]>>,
) {
    let line = |timer: &Timer| {
        Some([locale.of(timer.name.as_ref()?).to_owned(), clock(timers.seconds_left(timer)?)])
    };
    let lines: Vec<_> = stage.story.timers.iter().filter_map(line).collect();
    if *shown == lines && !locale.is_changed() {
        return;
    }
    refresh(&mut commands, *slot, |slot| {
        for [name, time] in &lines {
            let texts =
                children![locale.line(name.clone(), BODY, TEXT), locale.line(time.clone(), BODY, HEADING)];
            slot.spawn((panel(7.0, row(12.0)), texts));
        }
    });
    *shown = lines;
}

/// Shows a warning for as long as the game cannot be saved as the latest one.
fn show_unsaved(
    mut commands: Commands,
    slot: Single<Entity, With<UnsavedSlot>>,
    locale: Res<Localization>,
    session: Res<Session>,
) {
    refresh(&mut commands, *slot, |slot| {
        if let Some(problem) = &session.problem {
            let node = Node { width: px(super::SIDE_WIDTH), ..column(0.0) };
            slot.spawn((
                panel(8.0, node),
                children![locale.text(locale.save_problem(problem), SMALL, WARNING)],
            ));
        }
    });
}

fn show_buttons(
    mut commands: Commands,
    left: Single<Entity, With<JournalSlot>>,
    right: Single<Entity, With<ButtonSlot>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
) {
    let button = |key, control, action| locale.button(locale.hint(key, control), SMALL, action);
    refresh(&mut commands, *left, |slot| {
        slot.spawn(button("button-journal", Control::Journal, Action::Open(Menu::Journal(None))));
        if stage.has_hero_numbers() {
            slot.spawn(button("button-character", Control::Character, Action::Open(Menu::Character)));
        }
    });
    refresh(&mut commands, *right, |slot| {
        slot.spawn(button("button-map", Control::Map, Action::Open(Menu::WorldMap)));
        slot.spawn(button("button-menu", Control::Pause, Action::Pause));
    });
}
