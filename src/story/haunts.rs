//! Where the hero can meet those who move about.
//!
//! A character does business only near one of his sites, and a monster fights only on its own ground. So a
//! deed is done where the prover expects it, wherever strolls, journeys and chases have taken them.

use std::sync::{Arc, PoisonError};

use pathfinding::prelude::bfs_reach;
use rustc_hash::FxHashSet;

use super::{HeroLevel, ReachRules, Stats, can_strike};
use crate::{
    iso::Ground,
    nav::{Planner, local_path},
    world::{ActorId, Flags, GameWorld, Monster, Place, Placement, Policy, ShutDoors},
};

/// How far from a site a character may do business, in cells.
const SITE_RANGE: u32 = 64;

/// The home of `who`, and then each stop of his rounds whose condition holds and to which he has a route.
pub(crate) fn sites(planner: &Planner, flags: &Flags, who: Placement) -> Vec<Place> {
    let world = planner.world();
    let home = if world[who.actor].walks { world.homes(who.actor, flags).next() } else { Some(who) };
    let mut sites = Vec::from_iter(home.map(|home| world.place_at(home.scene, home.home)));
    let stops = world[who.actor].rounds.iter().filter(|stop| stop.condition.is_met(flags));
    for stop in stops.map(|stop| stop.place) {
        let has_route = sites.last().is_some_and(|&at| planner.plan(at, stop, Policy::Fewest, flags).is_ok());
        sites.extend(has_route.then_some(stop));
    }
    sites
}

impl ReachRules {
    /// Every place from which the hero can act on some `actor` who is at one of his sites.
    pub fn meeting_places(
        &self,
        planner: &Planner,
        flags: &Flags,
        actor: ActorId,
    ) -> impl Iterator<Item = Place> {
        let world = planner.world();
        world.homes(actor, flags).flat_map(move |who| {
            let sites = sites(planner, flags, who).into_iter();
            sites.flat_map(move |site| self.places(world, who, site.scene, world.ground(site)))
        })
    }

    /// Whether the hero could walk from `place` up to a site of `who` without passing a door, a portal or the edge
    /// of an area or of a step's target.
    pub fn is_near_site(&self, planner: &Planner, flags: &Flags, who: Placement, place: Place) -> bool {
        let (world, scene) = (planner.world(), place.scene);
        let here = world.ground(place);
        let is_alike =
            |cell| here.steps_to(cell) <= SITE_RANGE && self.marks.are_alike(world, scene, here, cell);
        let sites = sites(planner, flags, who).into_iter().filter(|site| site.scene == scene);
        let ends = sites.flat_map(|site| self.places(world, who, scene, world.ground(site)));
        let ends: Vec<_> = ends.map(|end| world.ground(end)).filter(|&end| is_alike(end)).collect();
        local_path(&world[scene], flags, here, &ends, is_alike).is_some()
    }

    /// The cells from which the hero can fight the monster `who`. They are those beside its home, and those beside
    /// any cell to which it can come without passing a door.
    pub fn fighting_ground(&self, world: &GameWorld, who: Placement) -> Arc<FxHashSet<Ground>> {
        let (actor, scene) = (&world[who.actor], &world[who.scene]);
        let find = || {
            let weakest_blow = *Stats::blows(HeroLevel(1).stats(world).damage).start();
            let gives_chase = actor.monster().is_some_and(|it| it.fierce || it.health > weakest_blow);
            let range = actor.roams + if gives_chase { Monster::LEASH } else { 0 };
            let steps = |&from: &Ground| {
                from.within(1).filter(move |&to| {
                    who.home.steps_to(to) <= range
                        && (scene.door_at(to).is_none() && scene.portal_at(to).is_none())
                        && scene.can_step_with(from, to, ShutDoors::NONE)
                })
            };
            let beside = |at: Ground| {
                at.within(1).filter(move |&cell| scene.is_floor(cell) && can_strike(scene, cell, at, 1))
            };
            let cells = bfs_reach(who.home, steps).flat_map(beside);
            let by_home = self.places_by_home(world, who).map(|place| world.ground(place));
            Arc::new(cells.filter(|&cell| scene.door_at(cell).is_none()).chain(by_home).collect())
        };
        let mut known = self.fighting_grounds.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(who).or_insert_with(find).clone()
    }
}
