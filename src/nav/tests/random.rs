//! Seeded random worlds, in which every answer must be the oracle's.

use fastrand::Rng;

use super::{
    Sketch,
    oracle::{self, State},
    planner,
};
use crate::{
    iso::Ground,
    nav::{Goal, NoRoute, Plan, Planner},
    world::{Flags, GameWorld, Place, Policy},
};

const FLAGS: [&str; 2] = ["key", "ticket"];

fn random_map(rng: &mut Rng, columns: usize, rows: usize) -> Sketch {
    let density = [0.0, 0.01, 0.05, 0.15, 0.3][rng.usize(..5)];
    let mut walls: Vec<Vec<_>> =
        (0..rows).map(|_| (0..columns).map(|_| rng.f64() < density).collect()).collect();
    for _ in 0..rng.usize(..=(columns + rows) / 10) {
        let (x, y, step) = (rng.usize(..columns), rng.usize(..rows), Ground::STEPS[rng.usize(..8)]);
        for along in 0..rng.i32(1..20) {
            let row = walls.get_mut((y as i32 + along * step.v) as usize);
            if let Some(wall) = row.and_then(|row| row.get_mut((x as i32 + along * step.u) as usize)) {
                *wall = true;
            }
        }
    }
    walls[rng.usize(..rows)][rng.usize(..columns)] = false;
    let rows = walls.iter().map(|row| row.iter().map(|&wall| if wall { '#' } else { '.' }).collect());
    Sketch { staggered: rng.bool(), rows: rows.collect(), portals: Vec::new() }
}

/// A few scenes, with portals that may touch, lie partly on walls, and land on each other.
fn random_world(rng: &mut Rng, side: usize) -> Planner {
    let sizes: Vec<_> = (0..rng.usize(1..=3)).map(|_| (rng.usize(1..=side), rng.usize(1..=side))).collect();
    let mut sketches: Vec<_> = sizes.iter().map(|&(columns, rows)| random_map(rng, columns, rows)).collect();
    for (scene, &(columns, rows)) in sizes.iter().enumerate() {
        let mut taken = Vec::new();
        for _ in 0..rng.usize(..7) {
            let (x, y) = (rng.usize(..columns), rng.usize(..rows));
            let extent = (rng.usize(1..=4.min(columns - x)), rng.usize(1..=3.min(rows - y)));
            let cells: Vec<_> =
                Ground::new(x as i32, y as i32).rectangle(extent.0 as u32, extent.1 as u32).collect();
            if cells.iter().any(|cell| taken.contains(cell)) {
                continue;
            }
            taken.extend(cells);
            let to = rng.usize(..sketches.len());
            let at = rng.choice(sketches[to].floor()).unwrap();
            let cost = [0.0, 0.0, 0.3, 2.0, 11.7][rng.usize(..5)];
            let requires: Vec<_> = FLAGS.into_iter().filter(|_| rng.u8(..5) == 0).collect();
            sketches[scene].portals.push((
                format!("at: ({x}, {y}), size: {extent:?}"),
                format!(r#"to: "s{to}", at: {at:?}, cost: {cost:?}, requires: {requires:?}"#),
            ));
        }
    }
    planner(&sketches)
}

fn places(world: &GameWorld) -> Vec<Place> {
    world.scenes().flat_map(|(scene, map)| map.shape.cells().map(move |cell| Place { scene, cell })).collect()
}

fn is_floor(world: &GameWorld, place: Place) -> bool {
    world[place.scene].is_floor(world[place.scene].ground(place.cell))
}

fn random_start(rng: &mut Rng, world: &GameWorld) -> Place {
    rng.choice(places(world).into_iter().filter(|&place| is_floor(world, place)).collect::<Vec<_>>()).unwrap()
}

fn random_flags(rng: &mut Rng, world: &GameWorld) -> Flags {
    FLAGS.into_iter().filter(|_| rng.bool()).filter_map(|name| world.flag(name)).collect()
}

/// Walks a plan step by step, and gives the states in which it ends.
fn walk(planner: &Planner, from: Place, plan: &Plan, flags: &Flags) -> [State; 2] {
    let world = planner.world();
    let (mut at, mut by, mut length) = (from, None, 0.0);
    for (number, leg) in plan.legs.iter().enumerate() {
        assert_eq!((leg.scene, leg.from), (at.scene, at.cell));
        assert_eq!(leg.portal.is_none(), number == plan.legs.len() - 1);
        let scene = &world[leg.scene];
        let (mut cell, mut fired) = (scene.ground(leg.from), None);
        for next in planner.path(leg).expect("a planned leg has a path") {
            assert_eq!(fired, None, "the walk goes on after a portal fired");
            length += oracle::step_length(scene, leg.portal, cell, next).expect("every step is allowed");
            (cell, fired) = (next, oracle::fired(scene, cell, next));
        }
        assert_eq!((scene.cell(cell), fired), (leg.to, leg.portal));
        if let Some(portal) = fired {
            assert!(world[portal].is_open(flags));
            (at, by, length) = (world[portal].to, fired, length + world[portal].cost);
        }
    }
    assert!((length - plan.length).abs() < 1e-5, "walked {length}, planned {}", plan.length);
    [State::Arrived(at, by), State::Walking(Place { cell: plan.legs[plan.portals()].to, ..at }, None)]
}

/// Holds the plans from one start to each of `goals` against the oracle.
fn check_plans(planner: &Planner, from: Place, goals: &[Goal], policy: Policy, flags: &Flags) {
    let world = planner.world();
    let routes = oracle::routes(world, from, policy, flags);
    let by_locks = std::cell::LazyCell::new(|| {
        oracle::explore(world, from, |portal| Some(u32::from(!world[portal].is_open(flags))))
    });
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
                let fewest_locks =
                    by_locks.iter().find(|best| best.state.meets(goal)).map(|best| best.count as usize);
                let locks = if let NoRoute::Locked(locks) = &reason { Some(locks.len()) } else { None };
                assert_eq!(locks, fewest_locks, "{case}: {reason:?}");
            }
            (plan, _) => panic!("{case}: the oracle disagrees with {plan:?}"),
        }
    }
}

fn check_random_world(seed: u64, side: usize) {
    println!("seed {seed}");
    let rng = &mut Rng::with_seed(seed);
    let planner = random_world(rng, side);
    if rng.bool() {
        planner.prepare();
    }
    let (world, places) = (planner.world(), places(planner.world()));
    for policy in [Policy::Fewest, Policy::Shortest].repeat(3) {
        let mut some_places =
            |count| (0..count).map(|_| places[rng.usize(..places.len())]).collect::<Vec<_>>();
        let mut goals: Vec<_> = some_places(12).into_iter().map(Goal::Place).collect();
        goals.extend([0, 2, 5, 30].map(|count| Goal::AnyOf(some_places(count))));
        goals.extend(world.scenes().map(|(scene, _)| Goal::Scene(scene)));
        goals.extend(world.portals().flat_map(|(id, portal)| [Goal::Portal(id), Goal::Place(portal.to)]));
        check_plans(&planner, random_start(rng, world), &goals, policy, &random_flags(rng, world));
    }
}

#[test]
fn plans_in_cramped_worlds_are_the_best_and_can_be_walked() {
    (0..200).for_each(|seed| check_random_world(seed, 8));
}

#[test]
fn plans_in_roomy_worlds_are_the_best_and_can_be_walked() {
    (0..20).for_each(|seed| check_random_world(seed, 36));
}

#[test]
fn walks_on_large_grids_are_the_shortest() {
    for seed in 0..36 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        // The long ones have more open ground in a line than a byte can count.
        let (columns, rows) = [(64, 64), (600, 5), (5, 600)][seed as usize % 3];
        let planner = planner(&[random_map(rng, columns, rows)]);
        let goals: Vec<_> = rng.choose_multiple(places(planner.world()).into_iter().map(Goal::Place), 80);
        check_plans(&planner, random_start(rng, planner.world()), &goals, Policy::Fewest, &Flags::default());
    }
}

#[test]
fn what_is_reachable_is_what_some_route_reaches() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let planner = random_world(rng, 9);
        let world = planner.world();
        let (from, flags) = (random_start(rng, world), random_flags(rng, world));
        let (reach, routes) =
            (planner.reachable(from, &flags), oracle::routes(world, from, Policy::Fewest, &flags));
        let agrees =
            |found, goal| assert_eq!(found, routes.iter().any(|best| best.state.meets(&goal)), "seed {seed}");
        world.scenes().for_each(|(scene, _)| agrees(reach.scene(scene), Goal::Scene(scene)));

        for place in places(world) {
            agrees(reach.place(place), Goal::Place(place));
        }
    }
}

#[test]
fn no_reachable_cell_is_nearer_than_the_nearest() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let planner = random_world(rng, 9);
        let from = random_start(rng, planner.world());
        let scene = &planner.world()[from.scene];
        let ends =
            oracle::explore(planner.world(), from, |_| None).into_iter().map(|best| match best.state {
                State::Arrived(at, _) | State::Walking(at, _) => at.cell,
            });
        let ends: Vec<_> = ends.collect();
        for _ in 0..10 {
            let target = Ground::new(rng.i32(-6..16), rng.i32(-9..14));
            let apart =
                |&cell| (scene.ground(cell).u - target.u).pow(2) + (scene.ground(cell).v - target.v).pow(2);
            let nearest = planner.nearest_reachable(from, target);
            assert!(ends.contains(&nearest), "seed {seed}");
            assert_eq!(Some(apart(&nearest)), ends.iter().map(apart).min(), "seed {seed}");
        }
    }
}
