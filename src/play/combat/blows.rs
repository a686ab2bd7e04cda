//! Blows, defeat and recovery, for the hero and monsters alike.

use bevy::prelude::*;

use super::{Arena, Blow, BlowKind, Difficulty, Down, Fighter, Lessons, Victors, fighter::Protected};
use crate::{
    iso::Ground,
    play::{
        Dialogue, Errand, Errands, Hero, Notice, Progress, RespawnTimers, Route, SpawnedActor, Stage, Walker,
        chance::GameRng,
        progress::Deeds,
        reset::{GameStateApp, ResetGame},
        schedule::StorySet,
        travel::HeroTravel,
    },
    story::{Deed, Stats, StoryEvent, StoryState, can_strike},
    world::ItemId,
};

/// How long a swing takes to show. The blow lands halfway.
pub(crate) const SWING_SECONDS: f32 = 0.45;
const HERO_SECONDS_A_BLOW: f32 = 0.75;
const MONSTER_SECONDS_A_BLOW: f32 = 1.4;
/// A blow still lands on someone who has moved this many cells away during the swing.
const BLOW_RANGE: u32 = 2;
/// After this long without being hurt, a fighter who is out of the fight regains a tenth of his health each second.
const RECOVERY_SECONDS: f32 = 5.0;
const HERO_DOWN_SECONDS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    let fight = (
        strike_back,
        land_blows,
        defeat_monsters,
        defeat_hero,
        heal_bosses,
        wake_hero,
        end_protection,
        recover,
    );
    app.init_resource::<Difficulty>()
        .init_game_resource::<Victors>()
        .add_game_message::<Blow>()
        .add_game_message::<Dropped>()
        .add_systems(FixedUpdate, fight.chain().in_set(StorySet::Fight))
        .add_systems(FixedUpdate, update_stats.run_if(resource_changed::<Progress>).after(StorySet::Quests))
        .add_systems(ResetGame, reset_hero);
    reset_hero(app.world_mut());
}

/// A monster has dropped an item. It is already in the bag.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct Dropped {
    pub item: ItemId,
    pub at: Ground,
}

fn reset_hero(app: &mut World) {
    let world = app.resource::<Stage>();
    let stats = StoryState::new(world).stats(world);
    if let Ok(hero) = app.query_filtered::<Entity, With<Hero>>().single(app) {
        app.entity_mut(hero).remove::<Down>().insert((Fighter::hero(stats), Protected::default()));
    }
}

/// A hero who stands idle, or waits for a target to come back, defends himself.
fn strike_back(
    stage: Res<Stage>,
    route: Res<Route>,
    dialogue: Res<Dialogue>,
    respawns: Res<RespawnTimers>,
    hero: Single<(&mut Walker, &mut Fighter), (With<Hero>, Without<Down>, Without<Protected>)>,
    monsters: Query<(Entity, &SpawnedActor, &Walker, &Fighter), (Without<Hero>, Without<Down>)>,
    mut errands: ResMut<Errands>,
) {
    let (mut hero, mut fighter) = hero.into_inner();
    let is_waiting = errands.target().is_some_and(|who| respawns.contains(who));
    if (errands.current().is_some() && !is_waiting)
        || route.goal().is_some()
        || hero.is_walking()
        || dialogue.is_open()
    {
        return;
    }
    let attackers = monsters.iter().filter(|(.., walker, fighter)| {
        fighter.swing.is_some() && can_strike(&stage[hero.scene()], hero.cell(), walker.cell(), 1)
    });
    match attackers.min_by_key(|(_, who, ..)| who.0) {
        Some((attacker, _, walker, _)) if is_waiting => {
            hero.face(walker.cell());
            fighter.swing_at(attacker);
        }
        Some((_, who, ..)) => errands.begin(Errand::Approach(who.0)),
        None => {}
    }
}

fn land_blows(
    stage: Res<Stage>,
    time: Res<Time>,
    difficulty: Res<Difficulty>,
    arena: Arena,
    mut fighters: Query<(&Walker, &mut Fighter, Option<&SpawnedActor>), Without<Down>>,
    mut rng: ResMut<GameRng>,
    mut blows: MessageWriter<Blow>,
) {
    let mut landing = Vec::new();
    for (walker, mut fighter, monster) in &mut fighters {
        let Some((target, before)) = fighter.swing else { continue };
        let now = before + time.delta_secs();
        if (before..now).contains(&(SWING_SECONDS / 2.0)) {
            landing.push((monster.map(|monster| monster.0), walker.cell(), target, fighter.damage));
        }
        let pace = if monster.is_some() { MONSTER_SECONDS_A_BLOW } else { HERO_SECONDS_A_BLOW };
        fighter.swing = (now < pace).then_some((target, now));
    }
    // The random numbers must not depend on the order in which entities happen to be stored.
    landing.sort_unstable_by_key(|&(attacker, ..)| attacker);
    for (attacker, from, target, usual) in landing {
        let Ok((walker, mut fighter, monster)) = fighters.get_mut(target) else { continue };
        let lands_on = |cell| can_strike(&stage[walker.scene()], from, cell, BLOW_RANGE);
        let may_fight = attacker.or(monster.map(|it| it.0)).is_some_and(|who| arena.may_fight(who));
        if may_fight && (lands_on(walker.cell()) || lands_on(walker.next_cell())) {
            let difficulty = if monster.is_some() { Difficulty::Normal } else { *difficulty };
            let damage = fighter.hurt(rng.u32(Stats::blows(usual)), difficulty);
            fighter.is_hostile = monster.is_some();
            blows.write(Blow { on: target, from, damage, kind: BlowKind::Plain });
        }
    }
}

fn defeat_monsters(
    mut commands: Commands,
    stage: Res<Stage>,
    mut monsters: Query<
        (Entity, &SpawnedActor, &mut Walker, &mut Fighter),
        (Without<Down>, Changed<Fighter>),
    >,
    mut errands: ResMut<Errands>,
    mut respawns: ResMut<RespawnTimers>,
    mut rng: ResMut<GameRng>,
    (mut victors, mut lessons, difficulty): (ResMut<Victors>, ResMut<Lessons>, Res<Difficulty>),
    mut dropped: MessageWriter<Dropped>,
    mut deeds: Deeds,
) {
    for (entity, &SpawnedActor(who), mut walker, mut fighter) in &mut monsters {
        let Some(monster) = stage[who.actor].monster().filter(|_| fighter.health == 0) else { continue };
        commands.entity(entity).insert(Down(0.0));
        walker.stop();
        (fighter.swing, fighter.is_hostile) = (None, false);
        victors.remove(&who);
        lessons.0.extend(
            monster.weakness.as_ref().filter(|_| *difficulty != Difficulty::Story).map(|it| it.trick),
        );
        respawns.start(who, stage[who.actor].respawn_seconds);
        let drops = monster.drops.iter().filter(|&&(_, chance)| rng.f32() < chance);
        let drops: Vec<_> = drops.map(|&(item, _)| item).collect();
        dropped.write_batch(drops.iter().map(|&item| Dropped { item, at: walker.cell() }));
        deeds.apply(&Deed::Defeat { monster: who.actor, drops });
        if errands.target() == Some(who) {
            errands.done_with_target();
        }
    }
}

fn defeat_hero(
    mut commands: Commands,
    hero: Single<(Entity, &mut Fighter), (With<Hero>, Without<Down>)>,
    monsters: Query<(&SpawnedActor, &Fighter), Without<Hero>>,
    mut victors: ResMut<Victors>,
    mut travel: HeroTravel,
    mut errands: ResMut<Errands>,
    mut notices: MessageWriter<Notice>,
) {
    let (entity, mut fighter) = hero.into_inner();
    if fighter.health == 0 {
        commands.entity(entity).insert(Down(0.0));
        fighter.swing = None;
        victors.extend(monsters.iter().filter(|(_, it)| it.is_hostile).map(|(who, _)| who.0));
        errands.pause();
        travel.stop();
        notices.write(Notice::Defeated);
    }
}

/// Counts how long each fighter has been down. The hero then wakes at his haven, and loses nothing.
fn wake_hero(
    mut commands: Commands,
    time: Res<Time>,
    stage: Res<Stage>,
    mut fallen: Query<(Entity, &mut Down, Has<Hero>)>,
    mut deeds: Deeds,
) {
    for (entity, mut down, is_hero) in &mut fallen {
        down.0 += time.delta_secs();
        if is_hero && down.0 >= HERO_DOWN_SECONDS {
            deeds.move_hero(deeds.state().waking_place(&stage));
            let fighter = Fighter::hero(deeds.state().stats(&stage));
            commands.entity(entity).remove::<Down>().insert((fighter, Protected::default()));
        }
    }
}

/// Heals every boss when the hero falls, so that he cannot wear one down over several defeats.
fn heal_bosses(
    stage: Res<Stage>,
    _hero_has_fallen: Single<(), (With<Hero>, Added<Down>)>,
    mut monsters: Query<(&SpawnedActor, &mut Fighter), Without<Down>>,
) {
    for (who, mut fighter) in &mut monsters {
        if stage[who.actor].monster().is_some_and(|monster| monster.is_boss) {
            fighter.health = fighter.max_health;
        }
    }
}

fn end_protection(mut commands: Commands, time: Res<Time>, hero: Single<(Entity, &Fighter, &mut Protected)>) {
    let (entity, fighter, mut protected) = hero.into_inner();
    if protected.0.tick(time.delta()).is_finished() || fighter.swing.is_some() {
        commands.entity(entity).remove::<Protected>();
    }
}

fn recover(time: Res<Time>, mut fighters: Query<(&mut Fighter, Has<Hero>), Without<Down>>) {
    let is_hero_hunted = fighters.iter().any(|(fighter, _)| fighter.is_hostile);
    for (mut fighter, is_hero) in fighters.iter_mut().filter(|(it, _)| it.health < it.max_health) {
        fighter.seconds_since_hurt += time.delta_secs();
        let is_fighting = if is_hero { is_hero_hunted } else { fighter.is_hostile };
        if fighter.seconds_since_hurt >= RECOVERY_SECONDS && !is_fighting {
            fighter.seconds_since_hurt = RECOVERY_SECONDS - 1.0;
            let tenth = fighter.max_health.div_ceil(10);
            fighter.heal(tenth);
        }
    }
}

/// Gives the hero the numbers of his level and gear. A new level also heals him.
fn update_stats(
    stage: Res<Stage>,
    progress: Res<Progress>,
    mut events: MessageReader<StoryEvent>,
    mut hero: Single<&mut Fighter, With<Hero>>,
    mut victors: ResMut<Victors>,
) {
    let Stats { health, damage, armour } = progress.stats(&stage);
    let is_new_level = events.read().filter(|event| matches!(event, StoryEvent::LevelReached(_))).count() > 0;
    (hero.max_health, hero.damage, hero.armour) = (health, damage, armour);
    hero.health = if is_new_level { health } else { hero.health.min(health) };
    if is_new_level {
        victors.clear();
    }
}
