//! Which monsters the hero's journeys keep away from.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    play::{Difficulty, Fighter, Hero, Progress, RespawnTimers, SpawnedActor, Stage, Victors, WorldFlags},
    story::{Objective, Threat},
    world::{GameWorld, Monster, Placement},
};

#[derive(SystemParam)]
pub(super) struct Threats<'w, 's> {
    stage: Res<'w, Stage>,
    flags: Res<'w, WorldFlags>,
    progress: Res<'w, Progress>,
    difficulty: Res<'w, Difficulty>,
    respawns: Res<'w, RespawnTimers>,
    victors: Res<'w, Victors>,
    fighters: Query<'w, 's, (&'static SpawnedActor, &'static Fighter), Without<Hero>>,
}

impl Threats<'_, '_> {
    /// The monsters that have just defeated him, and the fierce ones that would, alone or with those near
    /// them, unless they are his `objective`.
    /// One that is already fighting him is left out, so that a step aside is never led round it.
    pub fn on_the_way_to(&self, objective: &Objective) -> Vec<Threat> {
        if *self.difficulty == Difficulty::Story {
            return Vec::new();
        }
        let (world, stats) = (&*self.stage, self.progress.stats(&self.stage));
        let fighting: Vec<_> =
            self.fighters.iter().filter(|(_, it)| it.is_hostile).map(|(who, _)| who.0).collect();
        let is_dangerous = |who: &Placement| {
            !self.respawns.contains(*who) && (self.victors.contains(who) || fierce(world, *who).is_some())
        };
        let monsters = world.story.actors.iter().filter(|(_, actor)| actor.monster().is_some());
        let mut all: Vec<_> =
            monsters.flat_map(|(id, _)| world.homes(id, &self.flags)).filter(is_dangerous).collect();
        all.sort_unstable();

        let mut threats = Vec::new();
        for in_scene in all.chunk_by(|a, b| a.scene == b.scene) {
            for &who in in_scene.iter().filter(|who| !fighting.contains(who)) {
                let threat = Threat { who, has_won: self.victors.contains(&who) };
                let is_target = matches!(objective, Objective::Actors(actors) if actors.contains(&who.actor));
                let pack =
                    in_scene.iter().filter(|other| other.home.steps_to(who.home) <= threat.radius(world));
                if threat.has_won
                    || (!is_target && stats.would_lose_to(pack.filter_map(|&it| fierce(world, it))))
                {
                    threats.push(threat);
                }
            }
        }
        threats
    }
}

fn fierce(world: &GameWorld, who: Placement) -> Option<&Monster> {
    world[who.actor].monster().filter(|monster| monster.fierce)
}
