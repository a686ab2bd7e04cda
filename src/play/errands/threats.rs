//! Which monsters the hero's journeys keep away from.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    play::{Difficulty, Fighter, Hero, Progress, RespawnTimers, SpawnedActor, Stage, Victors, WorldFlags},
    story::{Objective, Threat},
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
    /// The monsters that have just defeated him, and the fierce ones that would unless they are his `objective`.
    /// One that is already fighting him is left out, so that a step aside is never led round it.
    pub fn on_the_way_to(&self, objective: &Objective) -> Vec<Threat> {
        if *self.difficulty == Difficulty::Story {
            return Vec::new();
        }
        let (world, stats) = (&*self.stage, self.progress.stats(&self.stage));
        let fighting: Vec<_> =
            self.fighters.iter().filter(|(_, it)| it.is_hostile).map(|(who, _)| who.0).collect();
        let mut threats = Vec::new();
        for (id, monster) in world.story.actors.iter().filter_map(|(id, actor)| Some((id, actor.monster()?)))
        {
            let is_target = matches!(objective, Objective::Actors(actors) if actors.contains(&id));
            let is_deadly = monster.fierce && !is_target && stats.would_lose_to(monster);
            if is_deadly || !self.victors.is_empty() {
                let about = world
                    .homes(id, &self.flags)
                    .filter(|who| !self.respawns.contains(*who) && !fighting.contains(who));
                let all = about.map(|who| Threat { who, has_won: self.victors.contains(&who) });
                threats.extend(all.filter(|threat| is_deadly || threat.has_won));
            }
        }
        threats
    }
}
