//! Characters, monsters and objects as entities.
//!
//! Only those whose home is near the hero are awake, so a crowded map costs no more than a small
//! one. The rest are data in the scene, and count as being at home.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;

use super::{Dialogue, Dice, Down, Errands, Fighter};
use crate::{
    iso::Ground,
    play::{Hero, Stage, Walker},
    world::{Chunk, Resident, Scene, SceneId},
};

/// Chunks either side of the hero's in which residents are awake: past the widest view.
const AWAKE_CHUNKS: u32 = 5;
/// Cells a second.
pub(super) const STROLL_SPEED: f32 = 1.4;
/// The mean rest between strolls.
const REST_SECONDS: f32 = 3.5;
/// Someone whom the hero is coming for waits once he is this near, in cells.
const GREETING_DISTANCE: u32 = 4;
/// A quest's target that the hero is waiting for is back within this long.
const LONGEST_WAIT: Duration = Duration::from_secs(15);

/// The resident that an entity is.
#[derive(Component, Clone, Copy, Debug, Deref)]
pub(crate) struct Awake(pub Resident);

/// Who is awake. The maps are ordered so that entities come and go in the same order every time.
#[derive(Resource, Debug, Default)]
pub(crate) struct Neighbourhood {
    around: Option<(SceneId, Chunk)>,
    entities: BTreeMap<Resident, Entity>,
}

impl Neighbourhood {
    pub fn entity(&self, scene: SceneId, resident: Resident) -> Option<Entity> {
        self.around.filter(|&(here, _)| here == scene).and(self.entities.get(&resident).copied())
    }

    /// Puts everyone to sleep, for when the world or the game is replaced.
    pub fn empty(world: &mut World) {
        for entity in std::mem::take(&mut *world.resource_mut::<Self>()).entities.into_values() {
            world.despawn(entity);
        }
    }
}

/// Who has been defeated or gathered, and how long until they are back.
#[derive(Resource, Debug, Default)]
pub(crate) struct Absences(BTreeMap<(SceneId, Resident), Duration>);

impl Absences {
    pub fn contains(&self, scene: SceneId, resident: Resident) -> bool {
        self.0.contains_key(&(scene, resident))
    }

    /// Each one who is away, with the whole seconds left.
    pub fn iter(&self) -> impl Iterator<Item = (SceneId, Resident, u32)> {
        self.0.iter().map(|(&(scene, resident), left)| (scene, resident, left.as_secs() as u32))
    }

    /// Cuts an absence down to a wait that a player will sit through.
    pub(super) fn hasten(&mut self, scene: SceneId, resident: Resident) {
        self.0.entry((scene, resident)).and_modify(|left| *left = LONGEST_WAIT.min(*left));
    }

    pub fn begin(&mut self, scene: SceneId, resident: Resident, seconds: u32) {
        // At least as long as a fall takes to show.
        self.0.insert((scene, resident), Duration::from_secs(seconds.max(2).into()));
    }
}

pub(super) fn wake_those_near(
    mut commands: Commands,
    stage: Res<Stage>,
    absences: Res<Absences>,
    hero: Single<&Walker, With<Hero>>,
    mut neighbourhood: ResMut<Neighbourhood>,
) {
    let centre = Chunk::containing(hero.cell());
    if neighbourhood.around == Some((stage.scene, centre)) {
        return;
    }
    let same_scene =
        neighbourhood.around.replace((stage.scene, centre)).is_some_and(|(scene, _)| scene == stage.scene);
    neighbourhood.entities.retain(|resident, &mut entity| {
        let stays = same_scene && Chunk::containing(resident.home).0.steps_to(centre.0) <= AWAKE_CHUNKS;
        if !stays {
            commands.entity(entity).despawn();
        }
        stays
    });
    for &resident in
        centre.0.within(AWAKE_CHUNKS).filter_map(|chunk| stage.here().residents.get(&Chunk(chunk))).flatten()
    {
        neighbourhood.entities.entry(resident).or_insert_with(|| {
            let mut entity = commands.spawn((Awake(resident), Walker::new(resident.home, STROLL_SPEED)));
            if let Some(monster) = stage.world()[resident.actor].monster() {
                entity.insert(Fighter::new(monster.health, monster.damage));
                entity.insert_if(Down::long_ago(), || absences.contains(stage.scene, resident));
            }
            entity.id()
        });
    }
}

pub(super) fn bring_back(
    mut commands: Commands,
    time: Res<Time>,
    neighbourhood: Res<Neighbourhood>,
    mut absences: ResMut<Absences>,
    mut monsters: Query<(&mut Walker, &mut Fighter)>,
) {
    absences.0.retain(|&(scene, resident), left| {
        *left = left.saturating_sub(time.delta());
        if left.is_zero()
            && let Some(entity) = neighbourhood.entity(scene, resident)
            && let Ok((mut walker, mut fighter)) = monsters.get_mut(entity)
        {
            walker.put_at(resident.home);
            *fighter = Fighter::new(fighter.most_health, fighter.damage);
            commands.entity(entity).remove::<Down>();
        }
        !left.is_zero()
    });
}

pub(super) fn stroll(
    stage: Res<Stage>,
    time: Res<Time>,
    errands: Res<Errands>,
    dialogue: Res<Dialogue>,
    neighbourhood: Res<Neighbourhood>,
    hero: Single<&Walker, With<Hero>>,
    mut residents: Query<(&mut Walker, Option<&Fighter>), (Without<Hero>, Without<Down>)>,
    mut dice: ResMut<Dice>,
) {
    for (&resident, &entity) in &neighbourhood.entities {
        let roams = stage.world()[resident.actor].roams;
        let Ok((mut walker, fighter)) = residents.get_mut(entity) else { continue };
        if fighter.is_some_and(|fighter| fighter.is_hostile) {
            continue;
        }
        let is_wanted = dialogue.is_open() || errands.target() == Some((stage.scene, resident));
        if is_wanted && walker.cell().steps_to(hero.cell()) <= GREETING_DISTANCE {
            walker.bypass_change_detection().stop();
        } else if !walker.is_walking()
            && (roams > 0 || walker.cell() != resident.home)
            && dice.f32() < time.delta_secs() / REST_SECONDS
        {
            let mut offset = || dice.i32(-(roams as i32)..=roams as i32);
            let goal = resident.home + Ground::new(offset(), offset());
            let steps =
                std::iter::successors(Some(walker.cell()), |&cell| step_towards(stage.here(), cell, goal));
            let path: Vec<_> = steps.skip(1).collect();
            walker.speed = STROLL_SPEED;
            walker.follow(path);
        }
    }
}

/// The step that gets nearest to `goal`, if any gets nearer. Residents keep off portals.
pub(super) fn step_towards(scene: &Scene, from: Ground, goal: Ground) -> Option<Ground> {
    let distance = |cell: Ground| (goal.u - cell.u).pow(2) + (goal.v - cell.v).pow(2);
    let is_clear = |to: Ground| {
        [to, Ground::new(to.u, from.v), Ground::new(from.u, to.v)].iter().all(|&cell| scene.is_free(cell))
    };
    let steps = Ground::STEPS.iter().map(|&step| from + step);
    steps.filter(|&to| distance(to) < distance(from) && is_clear(to)).min_by_key(|&to| distance(to))
}
