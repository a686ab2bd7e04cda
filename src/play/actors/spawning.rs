//! Characters, monsters and objects as entities.
//!
//! Only those whose home is near the hero are spawned, so a crowded map costs no more than a small
//! one. The rest count as being at home. A character who is a [`Traveller`] is not spawned at home.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;

use super::RespawnTimers;
use crate::{
    iso::Ground,
    play::{
        Down, Fighter, Hero, Stage, Tactics, Traveller, Walker, WorldFlags,
        combat::Chase,
        reset::{DespawnOnReset, GameStateApp, ResetGame},
        schedule::StorySet,
        travel::{StaysInDoors, TravellersById},
    },
    story::FlagRules,
    world::{Chunk, Flags, GameWorld, Placement, Role, SceneId},
};

/// Cells a second.
pub(crate) const STROLL_SPEED: f32 = 1.4;
/// How many chunks to either side of the hero's count as near. It is more than the widest view.
const NEARBY_CHUNKS: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<SpawnedActor>().register_type::<Nearby>().register_type::<Leaving>();
    app.init_game_resource::<SpawnedActors>()
        .init_game_resource::<RespawnTimers>()
        .add_systems(FixedUpdate, respawn.after(StorySet::Spawn).before(StorySet::Stroll))
        .add_systems(
            FixedUpdate,
            (spawn_nearby_actors, mark_nearby_travellers, despawn_leavers).chain().in_set(StorySet::Spawn),
        )
        .add_systems(ResetGame, unmark_travellers);
}

/// On everyone who is near enough to the hero to be drawn, except the hero himself.
#[derive(Component, Reflect, Default)]
#[reflect(Component)]
pub(crate) struct Nearby;

/// On the [`Walker`] of each character, monster and object near the hero: which placement it is.
#[derive(Component, Reflect, Clone, Copy, Debug, Deref)]
#[reflect(Component)]
#[require(Nearby)]
pub struct SpawnedActor(pub Placement);

/// On an actor whose condition no longer holds: the seconds until it has faded away.
#[derive(Component, Reflect)]
#[reflect(Component)]
pub(crate) struct Leaving(f32);

impl Leaving {
    const FADE_SECONDS: f32 = 0.6;
    /// A monster that leaves because it was defeated first has time to fall, or to run away.
    const FALL_SECONDS: f32 = 1.8;

    pub fn opacity(&self) -> f32 {
        (self.0 / Self::FADE_SECONDS).clamp(0.0, 1.0)
    }
}

/// The entity of each actor that has one. The maps are ordered so that every run of a game visits
/// them in the same order.
#[derive(Resource, Debug, Default)]
pub(crate) struct SpawnedActors {
    /// Where the hero was when these were spawned.
    around: Option<(SceneId, Chunk)>,
    pub(crate) residents: BTreeMap<Placement, Entity>,
    pub(crate) travellers: BTreeMap<Placement, Entity>,
    /// The travellers whom a program has spawned, and the story does not move.
    guests: BTreeSet<Placement>,
}

impl SpawnedActors {
    pub fn entity(&self, who: Placement) -> Option<Entity> {
        self.residents.get(&who).or(self.travellers.get(&who)).copied()
    }

    /// Whether `who` is in the world now: on the road, or at a home whose condition holds.
    pub fn is_present(&self, world: &GameWorld, flags: &Flags, who: Placement) -> bool {
        self.is_traveller(who) || (!world[who.actor].walks && flags.is_placed(world, who))
    }

    pub fn is_led_by_program(&self, who: Placement) -> bool {
        self.guests.contains(&who)
    }

    pub fn is_traveller(&self, who: Placement) -> bool {
        self.travellers.contains_key(&who)
    }
}

fn is_near(hero: &Walker, scene: SceneId, cell: Ground) -> bool {
    scene == hero.scene()
        && Chunk::containing(cell).0.steps_to(Chunk::containing(hero.cell()).0) <= NEARBY_CHUNKS
}

pub(crate) fn spawn_nearby_actors(
    mut commands: Commands,
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    respawns: Res<RespawnTimers>,
    travellers: Res<TravellersById>,
    ours: Query<(), With<DespawnOnReset>>,
    hero: Single<&Walker, With<Hero>>,
    mut spawned: ResMut<SpawnedActors>,
) {
    let (scene, centre) = (hero.scene(), Chunk::containing(hero.cell()));
    if spawned.around == Some((scene, centre)) && !travellers.is_changed() && !flags.is_changed() {
        return;
    }
    let spawned = &mut *spawned;
    if spawned.around.replace((scene, centre)).is_none() || travellers.is_changed() {
        let characters = travellers.iter().filter_map(|(id, &entity)| Some((stage.character(id)?, entity)));
        spawned.travellers = characters.collect();
        let guests =
            spawned.travellers.iter().filter(|&(who, &it)| !(ours.contains(it) && stage[who.actor].walks));
        spawned.guests = guests.map(|(&who, _)| who).collect();
    }
    spawned.residents.retain(|who, &mut entity| {
        let stays = is_near(&hero, who.scene, who.home) && !spawned.travellers.contains_key(who);
        let is_present = flags.is_placed(&stage, *who);
        if !stays {
            commands.entity(entity).despawn();
        } else if !is_present {
            let needs_time = stage[who.actor].monster().is_some_and(|it| it.flees || respawns.contains(*who));
            let seconds = if needs_time { Leaving::FALL_SECONDS } else { Leaving::FADE_SECONDS };
            commands.entity(entity).remove::<(Fighter, Chase)>().insert(Leaving(seconds));
        }
        stays && is_present
    });

    let near = centre.0.within(NEARBY_CHUNKS).filter_map(|chunk| stage[scene].residents.get(&Chunk(chunk)));
    let near = near.flatten().map(|resident| Placement { scene, actor: resident.actor, home: resident.home });
    let is_at_home = |who: &Placement| {
        !stage[who.actor].walks && !spawned.travellers.contains_key(who) && flags.is_placed(&stage, *who)
    };
    for who in near.filter(is_at_home) {
        spawned.residents.entry(who).or_insert_with(|| {
            let name = Name::new(stage.actor_name(who.actor).to_owned());
            let walker = Walker::new(scene, who.home, STROLL_SPEED);
            let mut entity = commands.spawn((name, SpawnedActor(who), walker, DespawnOnReset));
            entity.insert_if(StaysInDoors, || matches!(stage[who.actor].role, Role::Object { .. }));
            if let Some(monster) = stage[who.actor].monster() {
                entity.insert((Fighter::new(monster.health, monster.damage), Chase::default()));
                entity.insert_if(Tactics::default(), || !monster.phases.is_empty());
                entity.insert_if(Down::long_ago(), || respawns.contains(who));
            }
            entity.id()
        });
    }
}

/// Spawns the actors near the hero now, and puts the monster `who` on a cell with this much health.
pub(crate) fn spawn_wounded(app: &mut World, who: Placement, cell: Ground, health: u32) -> Option<()> {
    app.run_system_cached(spawn_nearby_actors).ok()?;
    let entity = app.resource::<SpawnedActors>().entity(who)?;
    let (mut walker, mut fighter) = app.query::<(&mut Walker, &mut Fighter)>().get_mut(app, entity).ok()?;
    walker.put_at(who.scene, cell);
    fighter.health = health.clamp(1, fighter.max_health);
    Some(())
}

fn despawn_leavers(
    mut commands: Commands,
    time: Res<Time>,
    hero: Single<&Walker, With<Hero>>,
    mut leavers: Query<(Entity, &Walker, &mut Leaving)>,
) {
    for (entity, walker, mut leaving) in &mut leavers {
        leaving.0 -= time.delta_secs();
        if leaving.0 <= 0.0 || walker.scene() != hero.scene() {
            commands.entity(entity).despawn();
        }
    }
}

fn mark_nearby_travellers(
    mut commands: Commands,
    stage: Res<Stage>,
    hero: Single<&Walker, With<Hero>>,
    travellers: Query<(Entity, &Traveller, &Walker, Has<Nearby>)>,
) {
    for (entity, traveller, walker, was_near) in &travellers {
        match (was_near, is_near(&hero, walker.scene(), walker.cell())) {
            (true, false) => _ = commands.entity(entity).remove::<(Nearby, SpawnedActor)>(),
            (false, true) => match stage.character(traveller.id()) {
                Some(who) => _ = commands.entity(entity).insert(SpawnedActor(who)),
                None => _ = commands.entity(entity).insert(Nearby),
            },
            _ => {}
        }
    }
}

fn unmark_travellers(mut commands: Commands, travellers: Query<Entity, (With<Traveller>, With<Nearby>)>) {
    for entity in &travellers {
        commands.entity(entity).try_remove::<(Nearby, SpawnedActor)>();
    }
}

fn respawn(
    mut commands: Commands,
    time: Res<Time>,
    spawned: Res<SpawnedActors>,
    mut timers: ResMut<RespawnTimers>,
    mut monsters: Query<(&mut Walker, &mut Fighter)>,
) {
    for who in timers.count_down(time.delta()) {
        if let Some(entity) = spawned.entity(who)
            && let Ok((mut walker, mut fighter)) = monsters.get_mut(entity)
        {
            walker.put_at(who.scene, who.home);
            *fighter = Fighter::new(fighter.max_health, fighter.damage);
            commands.entity(entity).remove::<Down>();
        }
    }
}
