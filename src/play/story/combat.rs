//! Blows, defeat and recovery, for the hero and monsters alike.

use bevy::prelude::*;

use super::{Absences, Awake, Deed, Dialogue, Dice, Errand, Errands, Level, Notice, Progress};
use crate::{
    play::{Hero, Route, Stage, Teleport, TravelOrder, Walker},
    world::Place,
};

/// How long a swing takes to show. The blow lands halfway.
pub(crate) const SWING_SECONDS: f32 = 0.45;
const HERO_SECONDS_A_BLOW: f32 = 0.75;
const MONSTER_SECONDS_A_BLOW: f32 = 1.4;
/// A blow still lands on someone who has got this many cells away.
const LUNGE: u32 = 2;
/// Health comes back after this long without a hurt, by a tenth each second.
const CALM_SECONDS: f32 = 5.0;
const HERO_LIES_SECONDS: f32 = 2.0;

#[derive(Component, Debug)]
pub(crate) struct Fighter {
    pub health: u32,
    pub most_health: u32,
    pub(super) damage: u32,
    /// Whether this monster is after the hero.
    pub is_hostile: bool,
    /// The target of the current swing, and the seconds since it began.
    pub swing: Option<(Entity, f32)>,
    /// Seconds since it was last hurt.
    calm: f32,
}

impl Fighter {
    pub(super) fn new(health: u32, damage: u32) -> Self {
        Self { health, most_health: health, damage, is_hostile: false, swing: None, calm: 0.0 }
    }

    pub fn hero(level: Level) -> Self {
        Self::new(level.health(), level.damage())
    }

    /// Begins a swing, unless the last is not over.
    pub(super) fn swing_at(&mut self, target: Entity) {
        self.swing.get_or_insert((target, 0.0));
    }

    pub(super) fn heal(&mut self, amount: u32) {
        self.health = (self.health + amount).min(self.most_health);
    }
}

/// On someone defeated: the seconds since they fell.
#[derive(Component, Debug)]
pub(crate) struct Down(pub f32);

impl Down {
    pub(super) fn long_ago() -> Self {
        Self(f32::INFINITY)
    }
}

#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub on: Entity,
    pub damage: u32,
}

pub(super) fn arm_hero(world: &mut World) {
    for hero in world.query_filtered::<Entity, With<Hero>>().iter(world).collect::<Vec<_>>() {
        world.entity_mut(hero).insert(Fighter::hero(Level(1)));
    }
}

/// A hero who stands idle, or waits for a target to come back, defends himself.
pub(super) fn strike_back(
    stage: Res<Stage>,
    route: Res<Route>,
    dialogue: Res<Dialogue>,
    absences: Res<Absences>,
    hero: Single<(&mut Walker, &mut Fighter), (With<Hero>, Without<Down>)>,
    monsters: Query<(Entity, &Awake, &Walker, &Fighter), (Without<Hero>, Without<Down>)>,
    mut errands: ResMut<Errands>,
) {
    let (mut hero, mut fighter) = hero.into_inner();
    let is_waiting = errands.target().is_some_and(|(scene, resident)| absences.contains(scene, resident));
    if (errands.current().is_some() && !is_waiting) || route.goal().is_some() || dialogue.is_open() {
        return;
    }
    let attackers = monsters
        .iter()
        .filter(|(.., walker, fighter)| fighter.swing.is_some() && walker.cell().steps_to(hero.cell()) <= 1);
    match attackers.min_by_key(|(_, resident, ..)| resident.0) {
        Some((attacker, _, walker, _)) if is_waiting => {
            hero.face(walker.cell());
            fighter.swing_at(attacker);
        }
        Some((_, resident, ..)) => errands.begin(Errand::Approach(stage.scene, resident.0)),
        None => {}
    }
}

pub(super) fn land_blows(
    time: Res<Time>,
    mut fighters: Query<(&Walker, &mut Fighter, Option<&Awake>), Without<Down>>,
    mut dice: ResMut<Dice>,
    mut blows: MessageWriter<Blow>,
) {
    let mut landing = Vec::new();
    for (walker, mut fighter, resident) in
        fighters.iter_mut().filter(|(_, fighter, _)| fighter.swing.is_some())
    {
        let Some((target, before)) = fighter.swing else { continue };
        let now = before + time.delta_secs();
        if (before..now).contains(&(SWING_SECONDS / 2.0)) {
            landing.push((resident.map(|resident| resident.0), walker.cell(), target, fighter.damage));
        }
        let pace = if resident.is_some() { MONSTER_SECONDS_A_BLOW } else { HERO_SECONDS_A_BLOW };
        fighter.swing = (now < pace).then_some((target, now));
    }
    // The dice must not depend on the order in which entities happen to be stored.
    landing.sort_unstable_by_key(|&(attacker, ..)| attacker);
    for (_, from, target, usual) in landing {
        let Ok((walker, mut fighter, resident)) = fighters.get_mut(target) else { continue };
        if walker.cell().steps_to(from) <= LUNGE {
            let damage = dice.u32(usual - usual / 4..=usual + usual / 4);
            fighter.health = fighter.health.saturating_sub(damage);
            fighter.is_hostile = resident.is_some();
            fighter.calm = 0.0;
            blows.write(Blow { on: target, damage });
        }
    }
}

pub(super) fn fall(
    mut commands: Commands,
    stage: Res<Stage>,
    mut fighters: Query<
        (Entity, &mut Walker, &mut Fighter, Option<&Awake>),
        (Without<Down>, Changed<Fighter>),
    >,
    mut errands: ResMut<Errands>,
    mut absences: ResMut<Absences>,
    mut deeds: MessageWriter<Deed>,
    mut orders: MessageWriter<TravelOrder>,
    mut notices: MessageWriter<Notice>,
) {
    for (entity, mut walker, mut fighter, resident) in
        fighters.iter_mut().filter(|(_, _, fighter, _)| fighter.health == 0)
    {
        commands.entity(entity).insert(Down(0.0));
        walker.stop();
        (fighter.swing, fighter.is_hostile) = (None, false);
        if let Some(&Awake(resident)) = resident {
            absences.begin(stage.scene, resident, stage.world()[resident.actor].absence);
            deeds.write(Deed::Defeated(resident.actor));
            if errands.target() == Some((stage.scene, resident)) {
                errands.done_with_target();
            }
        } else {
            errands.pause();
            orders.write(TravelOrder::Stop);
            notices.write(Notice::Defeated);
        }
    }
}

/// A defeated hero wakes at his haven, whole, with all that he had.
pub(super) fn rise(
    mut commands: Commands,
    time: Res<Time>,
    stage: Res<Stage>,
    progress: Res<Progress>,
    mut fallen: Query<(Entity, &mut Down, &mut Fighter, Has<Hero>)>,
    mut teleports: MessageWriter<Teleport>,
) {
    for (entity, mut down, mut fighter, is_hero) in &mut fallen {
        down.0 += time.delta_secs();
        if is_hero && down.0 >= HERO_LIES_SECONDS {
            teleports.write(Teleport(progress.waking_place(&stage)));
            *fighter = Fighter::hero(progress.level());
            commands.entity(entity).remove::<Down>();
        }
    }
}

pub(super) fn recover(time: Res<Time>, mut fighters: Query<&mut Fighter, Without<Down>>) {
    for mut fighter in fighters.iter_mut().filter(|fighter| fighter.health < fighter.most_health) {
        fighter.calm += time.delta_secs();
        if fighter.calm >= CALM_SECONDS && !fighter.is_hostile {
            fighter.calm = CALM_SECONDS - 1.0;
            let tenth = fighter.most_health.div_ceil(10);
            fighter.heal(tenth);
        }
    }
}

impl Progress {
    pub fn waking_place(&self, stage: &Stage) -> Place {
        let haven = self.haven.and_then(|scene| Some(Place { scene, cell: stage.world()[scene].haven? }));
        haven.unwrap_or(stage.world().start())
    }
}
