//! Seeded random worlds, in which every answer must match the oracle's.

use std::cell::LazyCell;

use fastrand::Rng;

use super::{
    generate::{Features, add_terrain, places, random_flags, random_map, random_start, random_world},
    oracle::{self, State},
    planner,
};
use crate::{
    iso::Ground,
    nav::{Goal, NoRoute, Plan, Planner, Way, local_path, steps::steps},
    world::{Flags, GameWorld, Place, Policy},
};

/// Runs `check` with a generator for each seed. Odd seeds get every feature.
fn for_seeds(count: u64, check: impl Fn(&mut Rng, Features)) {
    for seed in 0..count {
        println!("seed {seed}");
        check(
            &mut Rng::with_seed(seed),
            if seed % 2 == 0 { Features::WallsAndPortals } else { Features::All },
        );
    }
}

/// Walks a plan step by step, and returns the states in which it ends.
fn walk(planner: &Planner, from: Place, plan: &Plan, flags: &Flags) -> [State; 2] {
    let world = planner.world();
    let is_open = |way| oracle::is_open(world, way, flags);
    let (mut at, mut by, mut length) = (from, None, 0.0);
    for (number, leg) in plan.legs.iter().enumerate() {
        assert_eq!((leg.scene, leg.from), (at.scene, at.cell));
        assert_eq!(leg.portal.is_some() == leg.warp.is_some(), number == plan.legs.len() - 1);
        let scene = &world[leg.scene];
        let (mut cell, mut fired) = (scene.ground(leg.from), None);
        for next in planner.path(leg).expect("a planned leg has a path") {
            assert_eq!(fired, None, "the path goes on after a portal fired");
            let step = oracle::step_length(world, leg.scene, is_open, leg.portal, cell, next)
                .expect("every step is allowed");
            assert!(scene.can_step(cell, next, flags) && (scene.step_length(cell, next) - step).abs() < 1e-9);
            (length, cell, fired) = (length + step, next, oracle::fired(scene, cell, next));
        }
        assert_eq!((scene.cell(cell), fired), (leg.to, leg.portal));
        if let Some(portal) = fired {
            assert!(is_open(Way::Portal(portal)));
            (at, by, length) = (world[portal].to, fired, length + world[portal].cost);
        }
        if let Some(warp) = leg.warp {
            assert!(is_open(Way::Warp(warp)) && scene.allows_warps && leg.from == leg.to);
            (at, by, length) = (world[warp].to, None, length + world[warp].cost);
        }
    }
    assert!((length - plan.length).abs() < 1e-5, "walked {length}, planned {}", plan.length);
    [State::Arrived(at, by), State::Walking(Place { cell: plan.legs[plan.portals()].to, ..at }, None)]
}

/// The portals, doors and warps that a reason names.
fn blamed(reason: &NoRoute) -> Vec<Way> {
    reason.obstacles().iter().map(|obstacle| obstacle.way).collect()
}

/// Checks the plans from one start to each of `goals` against the oracle.
fn check_plans(planner: &Planner, from: Place, goals: &[Goal], policy: Policy, flags: &Flags) {
    let world = planner.world();
    let is_open = |way| oracle::is_open(world, way, flags);
    let routes = oracle::routes(world, from, policy, flags);
    let by_locks = LazyCell::new(|| oracle::explore(world, from, |way| Some(u32::from(!is_open(way)))));
    let has_only_portals = world.warps.is_empty() && world.scenes().all(|(_, scene)| scene.doors.is_empty());
    let mut with_blamed_open = (Vec::new(), Vec::new());
    for goal in goals {
        let case = format!("{from:?} to {goal:?} by {policy:?}");
        let best = routes.iter().find(|best| best.state.meets(goal));
        match (planner.plan(from, goal.clone(), policy, flags), best) {
            (Ok(plan), Some(best)) => {
                assert!((plan.length - best.length).abs() < 1e-5, "{case}: {plan:?}, not {}", best.length);
                assert!(policy == Policy::Shortest || plan.portals() == best.count as usize, "{case}");
                assert!(walk(planner, from, &plan, flags).iter().any(|end| end.meets(goal)), "{case}");
            }
            (Err(reason), None) => {
                let (blamed, case) = (blamed(&reason), format!("{case}: {reason:?}"));
                let fewest_locks = by_locks.iter().find(|best| best.state.meets(goal));
                assert_eq!(blamed.is_empty(), fewest_locks.is_none(), "{case}");
                let Some(fewest_locks) = fewest_locks else { continue };
                assert!(!blamed.iter().copied().any(is_open), "{case}");
                assert!(!has_only_portals || blamed.len() == fewest_locks.count as usize, "{case}");
                if with_blamed_open.0 != blamed {
                    let routes = oracle::explore(world, from, |way| {
                        (is_open(way) || blamed.contains(&way)).then_some(0)
                    });
                    with_blamed_open = (blamed, routes);
                }
                assert!(with_blamed_open.1.iter().any(|best| best.state.meets(goal)), "{case}: not enough");
            }
            (plan, _) => panic!("{case}: the oracle disagrees with {plan:?}"),
        }
    }
}

pub(super) fn random_goals(rng: &mut Rng, world: &GameWorld) -> Vec<Goal> {
    let places = places(world);
    let mut some_places = |count| (0..count).map(|_| places[rng.usize(..places.len())]).collect::<Vec<_>>();
    let mut goals: Vec<_> = some_places(12).into_iter().map(Goal::Place).collect();
    goals.extend([0, 2, 5, 30].map(|count| Goal::AnyOf(some_places(count))));
    goals.extend(world.scenes().map(|(scene, _)| Goal::Scene(scene)));
    goals.extend(world.portals().flat_map(|(id, portal)| [Goal::Portal(id), Goal::Place(portal.to)]));
    goals
}

fn check_random_world(rng: &mut Rng, side: usize, features: Features) {
    let planner = random_world(rng, side, features);
    if rng.bool() {
        planner.prepare();
    }
    let world = planner.world();
    for policy in [Policy::Fewest, Policy::Shortest].repeat(2) {
        let (goals, flags) = (random_goals(rng, world), random_flags(rng, world));
        check_plans(&planner, random_start(rng, world, &flags), &goals, policy, &flags);
    }
}

#[test]
fn plans_in_cramped_worlds_are_the_best_and_can_be_walked() {
    for_seeds(400, |rng, features| check_random_world(rng, 8, features));
}

#[test]
fn plans_in_roomy_worlds_are_the_best_and_can_be_walked() {
    for_seeds(24, |rng, features| check_random_world(rng, 32, features));
}

#[test]
fn plans_on_large_grids_are_the_shortest() {
    for_seeds(48, |rng, features| {
        // The long maps have more open cells in a line than a byte can count.
        let (columns, rows) = [(64, 64), (600, 5), (5, 600)][rng.usize(..3)];
        let mut sketch = random_map(rng, columns, rows);
        if features == Features::All {
            add_terrain(rng, &mut sketch);
        }
        // In a scene this large, the paths from the start to its few portals are found by A*.
        let at = rng.choice(sketch.floor()).unwrap();
        let planner =
            planner(&[sketch.portal("at: (1, 1), size: (3, 3)", &format!(r#"to: "s0", at: {at:?}"#))]);
        let (world, flags) = (planner.world(), Flags::default());
        let goals: Vec<_> = rng.choose_multiple(places(world).into_iter().map(Goal::Place), 60);
        check_plans(&planner, random_start(rng, world, &flags), &goals, Policy::Shortest, &flags);
    });
}

#[test]
fn the_fast_path_finds_the_same_lengths_as_ordinary_astar() {
    for_seeds(60, |rng, _| {
        let fast = random_world(rng, 40, Features::WallsAndPortals);
        let mut ordinary = Planner::new(fast.prepared.world.clone());
        ordinary.prepared.allow_fast_path = false;
        let flags = random_flags(rng, fast.world());
        let from = random_start(rng, fast.world(), &flags);
        for goal in random_goals(rng, fast.world()) {
            let [fast, ordinary] = [&fast, &ordinary].map(|planner| {
                let plan = planner.plan(from, goal.clone(), Policy::Shortest, &flags).ok()?;
                walk(planner, from, &plan, &flags);
                Some((plan.length, plan.portals()))
            });
            assert_eq!(fast, ordinary, "{from:?} to {goal:?}");
        }
    });
}

#[test]
fn the_grid_stores_the_steps_of_every_cell() {
    for_seeds(100, |rng, features| {
        let planner = random_world(rng, 12, features);
        let flags = random_flags(rng, planner.world());
        for (id, scene) in planner.world().scenes() {
            let shut = scene.shut_doors(&flags);
            let grid = &planner.prepared.scene(id, shut).grid;
            for cell in scene.shape.cells().map(|cell| scene.ground(cell)) {
                let stored = grid.steps(grid.index(cell)).map(|(to, length)| (grid.cell(to), length));
                let steps = steps(scene, shut, cell).filter(|step| step.fires.is_none());
                assert!(stored.eq(steps.map(|step| (step.to, step.length))), "{cell:?}");
            }
        }
    });
}

#[test]
fn a_path_is_the_same_whether_or_not_it_was_just_planned() {
    for_seeds(60, |rng, features| {
        let planner = random_world(rng, 24, features);
        let flags = random_flags(rng, planner.world());
        let from = random_start(rng, planner.world(), &flags);
        for goal in random_goals(rng, planner.world()) {
            for leg in planner.plan(from, goal, Policy::Fewest, &flags).into_iter().flat_map(|plan| plan.legs)
            {
                assert_eq!(planner.path(&leg), planner.path(&leg));
            }
        }
    });
}

#[test]
fn a_local_path_is_the_shortest_that_stays_on_allowed_cells() {
    for_seeds(300, |rng, features| {
        let planner = random_world(rng, 12, features);
        let (world, flags) = (planner.world(), random_flags(rng, planner.world()));
        let from = random_start(rng, world, &flags);
        let id = from.scene;
        let (scene, start, leash) = (&world[id], world.ground(from), rng.u32(1..8));
        let goals = rng.choose_multiple(start.within(4), 3);
        let allowed = |cell: Ground| cell.steps_to(start) <= leash;
        let step = |from, to| {
            let length =
                oracle::step_length(world, id, |way| oracle::is_open(world, way, &flags), None, from, to)?;
            (allowed(to) && scene.portal_at(to).is_none()).then_some((length * 1e9) as u64)
        };
        let successors = |&from: &Ground| from.within(1).filter_map(move |to| Some((to, step(from, to)?)));
        let best = pathfinding::prelude::dijkstra(&start, successors, |cell| goals.contains(cell));
        let path = local_path(scene, &flags, start, &goals, allowed);
        assert_eq!(path.is_some(), best.is_some());
        if let Some((path, (_, shortest))) = path.zip(best) {
            assert!(goals.contains(path.last().unwrap_or(&start)));
            let steps = [start].into_iter().chain(path.clone()).zip(path);
            assert!(steps.map(|(from, to)| step(from, to).unwrap()).sum::<u64>().abs_diff(shortest) < 1000);
        }
    });
}

#[test]
fn what_is_reachable_is_what_some_route_reaches() {
    for_seeds(200, |rng, features| {
        let planner = random_world(rng, 9, features);
        let (world, flags) = (planner.world(), random_flags(rng, planner.world()));
        let from = random_start(rng, world, &flags);
        let (reach, routes) =
            (planner.reachable(from, &flags), oracle::routes(world, from, Policy::Fewest, &flags));
        let has_route = |goal| routes.iter().any(|best| best.state.meets(&goal));
        for (scene, _) in world.scenes() {
            assert_eq!(reach.scene(scene), has_route(Goal::Scene(scene)));
        }
        for place in places(world) {
            assert_eq!(reach.place(place), has_route(Goal::Place(place)));
        }
    });
}

#[test]
fn no_reachable_cell_is_nearer_than_the_nearest() {
    for_seeds(200, |rng, features| {
        let planner = random_world(rng, 9, features);
        let (world, flags) = (planner.world(), random_flags(rng, planner.world()));
        let from = random_start(rng, world, &flags);
        let scene = &world[from.scene];
        let only_doors =
            |way| (matches!(way, Way::Door(..)) && oracle::is_open(world, way, &flags)).then_some(0);
        let ends = oracle::explore(world, from, only_doors).into_iter().map(|best| match best.state {
            State::Arrived(at, _) | State::Walking(at, _) => at.cell,
        });
        let ends: Vec<_> = ends.collect();
        for _ in 0..10 {
            let target = Ground::new(rng.i32(-6..16), rng.i32(-9..14));
            let apart =
                |&cell| (scene.ground(cell).u - target.u).pow(2) + (scene.ground(cell).v - target.v).pow(2);
            let nearest = planner.nearest_reachable(from, target, &flags);
            assert!(ends.contains(&nearest));
            assert_eq!(Some(apart(&nearest)), ends.iter().map(apart).min());
        }
    });
}
