//! Short messages: a quest done, a level gained, or why the hero cannot go.

use bevy::prelude::*;

use super::fight::SKILL_KEYS;
use crate::{
    nav::{NoRoute, Way},
    play::{
        CurrentScene, LoadedWorld, ResetGame, StoryEvent, TravelFailed, WorldFlags,
        save::SaveFailed,
        story::{Notice, Progress, known_skills},
    },
    story::Level,
    ui::{
        Localization, UiSet,
        screens::is_playing,
        theme::{BODY, EMBER, GOLD, LACQUER, PAPER},
    },
    world::{GameWorld, Phrase, PortalId, QuestId, SceneId, SkillId},
};

const SECONDS: f32 = 4.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (expire.run_if(is_playing), show_toasts).chain().in_set(UiSet::Show))
        .add_systems(ResetGame, clear);
}

#[derive(Component)]
pub(super) struct ToastSlot;

#[derive(Component)]
struct Toast {
    text: String,
    seconds_left: f32,
}

fn describe_event(
    locale: &Localization,
    world: &GameWorld,
    progress: &Progress,
    event: StoryEvent,
) -> Option<String> {
    let of_quest =
        |key, quest: QuestId| Some(locale.with(key, [("name", locale.of(&world[quest].name).into())]));
    match event {
        StoryEvent::LevelReached(level) => {
            let [now, before] = [level, level - 1].map(Level);
            let (health, damage) = (now.health() - before.health(), now.damage() - before.damage());
            Some(locale.with(
                "notice-level",
                [("level", level.into()), ("health", health.into()), ("damage", damage.into())],
            ))
        }
        StoryEvent::QuestFinished(quest) => of_quest("notice-quest-done", quest),
        StoryEvent::StepFinished { quest, step: 0 }
            if world[quest].offered && progress.is_tracked(world, quest) =>
        {
            of_quest("notice-quest-new", quest)
        }
        // The player is not told of a quest that he never knew of.
        StoryEvent::QuestFailed(quest) if progress.was_tracked(world, quest) => {
            of_quest("notice-quest-failed", quest)
        }
        _ => None,
    }
}

fn describe_notice(locale: &Localization, world: &GameWorld, notice: &Notice) -> (String, Color) {
    match *notice {
        Notice::CannotGo(ref failure) => (why_not(locale, world, failure), EMBER),
        Notice::NowhereToFind => (locale.get("notice-nowhere"), EMBER),
        Notice::StillNeeded(item) => {
            (locale.with("notice-still-needed", [("name", locale.of(&world[item].name).into())]), PAPER)
        }
        Notice::NoFood => (locale.get("notice-no-food"), PAPER),
        Notice::NoEnemy => (locale.get("notice-no-enemy"), PAPER),
        Notice::Unhurt => (locale.get("notice-unhurt"), PAPER),
        Notice::Defeated => (locale.get("notice-defeated"), EMBER),
        Notice::Rescued => (locale.get("notice-rescued"), PAPER),
    }
}

/// Why there is no route, in the player's words.
fn why_not(locale: &Localization, world: &GameWorld, failure: &TravelFailed) -> String {
    let name = |scene: SceneId| locale.of(&world[scene].name).into();
    let with_reason = |shut: String, why: Option<&Phrase>| match why {
        Some(why) => format!("{shut}\n{}", locale.of(why)),
        None => shut,
    };
    let shut_portal = |id: PortalId| {
        let portal = &world[id];
        let shut =
            locale.with("no-route-locked", [("from", name(portal.scene)), ("to", name(portal.to.scene))]);
        match portal.toll.filter(|_| portal.locked.is_none()) {
            Some(toll) => format!("{shut}\n{}", locale.toll(world, toll)),
            None => with_reason(shut, portal.locked.as_ref()),
        }
    };
    match failure {
        TravelFailed::NoRoute(NoRoute::Locked(locks)) if !locks.is_empty() => shut_portal(locks[0].portal),
        TravelFailed::NoRoute(NoRoute::Blocked(obstacles)) if !obstacles.is_empty() => match obstacles[0].way
        {
            Way::Portal(portal) => shut_portal(portal),
            Way::Door(scene, door) => {
                let door = &world[scene].doors()[door];
                let key = if door.is_obstacle { "no-route-obstacle" } else { "no-route-door" };
                with_reason(locale.with(key, [("scene", name(scene))]), door.locked.as_ref())
            }
            Way::Warp(warp) => locale.with("no-route-warp", [("name", locale.of(&world[warp].name).into())]),
        },
        TravelFailed::NoRoute(NoRoute::GoalOnWall(_) | NoRoute::GoalOnPortal(_) | NoRoute::OffMap(_)) => {
            locale.get("no-route-wall")
        }
        _ => locale.get("no-route-sealed"),
    }
}

fn show_toasts(
    mut commands: Commands,
    mut events: MessageReader<StoryEvent>,
    mut notices: MessageReader<Notice>,
    mut failures: MessageReader<SaveFailed>,
    slot: Single<Entity, With<ToastSlot>>,
    world: Res<LoadedWorld>,
    locale: Res<Localization>,
    progress: Res<Progress>,
    (flags, scene): (Res<WorldFlags>, Res<CurrentScene>),
    mut toasts: Query<&mut Toast>,
    mut known: Local<Vec<SkillId>>,
) {
    // Loading a game also changes `CurrentScene`. The skills that it restores are not announced.
    let known_before = std::mem::replace(&mut *known, known_skills(&world, &flags).collect());
    let learnt = known
        .iter()
        .zip(SKILL_KEYS)
        .filter(|(skill, _)| !known_before.contains(skill) && !scene.is_changed());
    let learnt = learnt.map(|(&skill, key)| {
        (
            locale.with(
                "notice-skill",
                [("name", locale.of(&world.story.skills[skill].name).into()), ("key", key.into())],
            ),
            GOLD,
        )
    });
    let unsaved = failures.read().map(|SaveFailed(error)| (locale.save_failure(error), EMBER));
    let events =
        events.read().filter_map(|&event| Some((describe_event(&locale, &world, &progress, event)?, GOLD)));
    let notices = notices.read().map(|notice| describe_notice(&locale, &world, notice));
    let mut news: Vec<_> = events.chain(learnt).chain(notices).chain(unsaved).collect();
    news.dedup();
    for (text, colour) in news {
        if let Some(mut same) = toasts.iter_mut().find(|toast| toast.text == text) {
            same.seconds_left = SECONDS;
            continue;
        }
        commands.spawn((
            Node {
                padding: UiRect::axes(px(16), px(5)),
                border_radius: BorderRadius::all(px(14)),
                max_width: percent(100),
                ..default()
            },
            (BackgroundColor(LACQUER.with_alpha(0.95)), Pickable::IGNORE, ChildOf(*slot)),
            children![locale.floating(text.clone(), BODY, colour)],
            Toast { text, seconds_left: SECONDS },
        ));
    }
}

fn expire(mut commands: Commands, time: Res<Time>, mut toasts: Query<(Entity, &mut Toast)>) {
    for (entity, mut toast) in &mut toasts {
        toast.seconds_left -= time.delta_secs();
        if toast.seconds_left <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}

fn clear(mut commands: Commands, slot: Single<Entity, With<ToastSlot>>) {
    commands.entity(*slot).despawn_related::<Children>();
}
