//! Short messages: a quest done, a level gained, or why the hero cannot go.

use bevy::prelude::*;

use crate::{
    nav::NoRoute,
    play::{Stage, TravelFailed, save::SaveFailed, story::Notice},
    ui::{
        UiSet, Words,
        screens::is_playing,
        theme::{BODY, EMBER, GOLD, LACQUER, PAPER},
    },
    world::GameWorld,
};

const SECONDS: f32 = 4.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (expire.run_if(is_playing), show_toasts).chain().in_set(UiSet::Show));
}

#[derive(Component)]
pub(super) struct ToastSlot;

#[derive(Component)]
struct Toast {
    text: String,
    seconds_left: f32,
}

fn describe(words: &Words, world: &GameWorld, notice: &Notice) -> Option<(String, Color)> {
    let named = |key, name| words.with(key, [("name", words.of(name).into())]);
    Some(match *notice {
        Notice::Gained(..) | Notice::StepDone(_) => return None,
        Notice::Levelled(level) => (words.with("notice-level", [("level", level.0.into())]), GOLD),
        Notice::QuestDone(quest) => (named("notice-quest-done", &world[quest].name), GOLD),
        Notice::CannotGo(ref failure) => (why_not(words, world, failure), EMBER),
        Notice::NowhereToFind => (words.get("notice-nowhere"), EMBER),
        Notice::StillNeeded(item) => (named("notice-still-needed", &world[item].name), PAPER),
        Notice::Unhurt => (words.get("notice-unhurt"), PAPER),
        Notice::Defeated => (words.get("notice-defeated"), EMBER),
    })
}

/// Why there is no route, in the player's words.
fn why_not(words: &Words, world: &GameWorld, failure: &TravelFailed) -> String {
    match failure {
        TravelFailed::NoRoute(NoRoute::Locked(locks)) if !locks.is_empty() => {
            let portal = &world[locks[0].portal];
            let [from, to] = [portal.scene, portal.to.scene].map(|scene| words.of(&world[scene].name).into());
            let shut = words.with("no-route-locked", [("from", from), ("to", to)]);
            portal.locked.as_ref().map_or(shut.clone(), |why| format!("{shut}\n{}", words.of(why)))
        }
        TravelFailed::NoRoute(NoRoute::GoalOnWall(_) | NoRoute::GoalOnPortal(_) | NoRoute::OffMap(_)) => {
            words.get("no-route-wall")
        }
        _ => words.get("no-route-sealed"),
    }
}

fn show_toasts(
    mut commands: Commands,
    mut notices: MessageReader<Notice>,
    mut failures: MessageReader<SaveFailed>,
    slot: Single<Entity, With<ToastSlot>>,
    stage: Res<Stage>,
    words: Res<Words>,
    mut toasts: Query<&mut Toast>,
) {
    let unsaved = failures.read().map(|SaveFailed(error)| {
        let key = if error.is_full_disk() { "save-disk-full" } else { "save-failed" };
        (words.with(key, [("reason", error.to_string().into())]), EMBER)
    });
    for (text, colour) in
        notices.read().filter_map(|notice| describe(&words, stage.world(), notice)).chain(unsaved)
    {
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
            children![words.floating(text.clone(), BODY, colour)],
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
