//! Going round the monsters that would beat the hero.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ReachRules;
use crate::{
    iso::Ground,
    nav::{Avoided, Goal, Plan, Planner, Purse, Terms},
    world::{GameWorld, Monster, Place, Placement, SceneId},
};

/// A monster that the hero should keep away from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Threat {
    /// The monster.
    pub who: Placement,
    /// Whether it has just defeated him.
    pub has_won: bool,
}

impl Threat {
    /// How far from its home it may notice the hero.
    pub(crate) fn radius(self, world: &GameWorld) -> u32 {
        world[self.who.actor].roams + Monster::SIGHT
    }
}

/// A route, the cells that it was planned round, and the danger that is still on it.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    pub plan: Plan,
    pub avoided: Arc<Avoided>,
    /// The threat at each dangerous cell of the route, in order.
    pub dangers: Vec<Threat>,
}

impl Course {
    /// The first threat that has just defeated him, or else the first of all.
    pub fn worst_threat(&self) -> Option<Threat> {
        self.dangers.iter().copied().min_by_key(|threat| !threat.has_won)
    }

    /// Less is safer.
    fn risk(&self) -> (bool, usize) {
        (self.dangers.iter().any(|threat| threat.has_won), self.dangers.len())
    }

    /// Whether it meets no threat that `other` does not, and leaves out at least one.
    pub fn escapes_a_threat_of(&self, other: &Self) -> bool {
        self.dangers.iter().all(|threat| other.dangers.contains(threat))
            && other.dangers.iter().any(|threat| !self.dangers.contains(threat))
    }
}

/// Finds safer routes for one journey.
pub(crate) struct Detours<'a> {
    planner: &'a Planner,
    reach: &'a ReachRules,
    from: Place,
    goal: &'a Goal,
    terms: Terms<'a>,
    threats: FxHashMap<SceneId, Vec<Threat>>,
    /// The dangerous cells of each threat that has been looked at.
    cells: FxHashMap<Placement, FxHashSet<Ground>>,
}

impl<'a> Detours<'a> {
    pub fn new(
        planner: &'a Planner,
        reach: &'a ReachRules,
        from: Place,
        goal: &'a Goal,
        terms: Terms<'a>,
        threats: impl IntoIterator<Item = Threat>,
    ) -> Self {
        let mut by_scene = FxHashMap::<_, Vec<_>>::default();
        for threat in threats {
            by_scene.entry(threat.who.scene).or_default().push(threat);
        }
        Self { planner, reach, from, goal, terms, threats: by_scene, cells: FxHashMap::default() }
    }

    /// The safest route that it finds whose tolls `budget` covers, beginning from the usual `plan`. It tries to go round
    /// all the threats of a scene at once and, failing that, round each that it meets there.
    pub fn safest(&mut self, plan: &Plan, budget: &Purse) -> Course {
        let (planner, goal) = (self.planner, self.goal);
        let mut best = self.course(plan.clone(), Arc::default());
        let (mut latest, mut tried) = (best.clone(), Vec::<Threat>::new());
        while let Some(&threat) = latest.dangers.iter().find(|threat| !tried.contains(threat)) {
            let scene = threat.who.scene;
            let all = tried.iter().all(|it| it.who.scene != scene).then(|| self.threats[&scene].clone());
            tried.push(threat);
            // If the goal itself is in danger, he may go as near to each monster as the goal is.
            let end = Some(latest.plan.end()).filter(|end| end.scene == scene);
            let groups: Vec<_> = all.into_iter().chain([vec![threat]]).collect();
            let ends = || [None].into_iter().chain(end.map(Some));
            let mut attempts = groups.iter().flat_map(|group| ends().map(move |end| (group, end)));
            let found = attempts.find_map(|(group, end)| {
                let avoided = latest.avoided.with(scene, self.cells_to_avoid(group, end));
                let plan = planner.find(self.from, goal, Terms { avoided: Some(&avoided), ..self.terms })?;
                budget.covers(&plan.tolls(planner.world())).then_some((plan, avoided))
            });
            if let Some((plan, avoided)) = found {
                latest = self.course(plan, Arc::new(avoided));
                if latest.risk() < best.risk() {
                    best = latest.clone();
                }
            }
        }
        best
    }

    fn course(&mut self, plan: Plan, avoided: Arc<Avoided>) -> Course {
        let (world, mut dangers) = (self.planner.world(), Vec::new());
        for leg in &plan.legs {
            let Some(threats) = self.threats.get(&leg.scene).cloned() else { continue };
            let mut path = self.planner.path_round(leg, &avoided).unwrap_or_default();
            path.insert(0, world.ground(leg.start()));
            for cell in path {
                let near = threats.iter().filter(|it| it.who.home.steps_to(cell) <= it.radius(world));
                dangers.extend(near.filter(|&&threat| self.cells_of(threat).contains(&cell)));
            }
        }
        Course { plan, avoided, dangers }
    }

    fn cells_to_avoid(&mut self, threats: &[Threat], end: Option<Place>) -> Vec<Ground> {
        let (world, mut cells) = (self.planner.world(), Vec::new());
        for &threat in threats {
            let distance = |cell| threat.who.home.steps_to(cell);
            let nearest = end.map_or(u32::MAX, |end| distance(world.ground(end)));
            cells.extend(self.cells_of(threat).iter().filter(|&&cell| distance(cell) < nearest));
        }
        cells
    }

    /// The cells on which a monster may notice the hero and get at him. If he starts on one, only those that are
    /// nearer to it count, so that he can walk away.
    fn cells_of(&mut self, threat: Threat) -> &FxHashSet<Ground> {
        let (world, Placement { scene, home, .. }) = (self.planner.world(), threat.who);
        let (from, reach) = (self.from, self.reach);
        self.cells.entry(threat.who).or_insert_with(|| {
            let mut cells = FxHashSet::clone(&reach.fighting_ground(world, threat.who));
            cells.retain(|&cell| {
                home.steps_to(cell) <= threat.radius(world) && world[scene].portal_at(cell).is_none()
            });
            if from.scene == scene && cells.contains(&world.ground(from)) {
                cells.retain(|&cell| home.steps_to(cell) < home.steps_to(world.ground(from)));
            }
            cells
        })
    }
}
