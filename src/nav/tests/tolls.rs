//! Routes with tolls, and round avoided cells, against a search of every cell with every purse.

use fastrand::Rng;
use pathfinding::prelude::dijkstra_reach;

use super::{
    Sketch,
    generate::{Features, places, random_flags, random_start, random_world},
    oracle::{self, Best, State},
    place, planner,
    random::random_goals,
};
use crate::{
    iso::Ground,
    nav::{Avoided, Goal, NoRoute, Plan, Planner, Purse, Terms},
    world::{Fact, Flags, GameWorld, Id, ItemId, Place, Policy},
};

/// How many coins and passes he carries.
type Counts = [u32; 2];

fn purse(counts: Counts) -> Purse {
    (0..).map(ItemId::new).zip(counts).collect()
}

fn flags_with(world: &GameWorld, flags: &Flags, counts: Counts) -> Flags {
    let is_true = |fact: &Fact| matches!(*fact, Fact::Has(item, count) if counts[item.index()] >= count);
    let facts = world.story.facts.iter().filter(|(_, fact)| is_true(fact)).map(|(&flag, _)| flag);
    flags.iter().chain(facts).collect()
}

/// What is left on reaching `state`. A portal is shut to someone who lacks its toll, so nothing goes below zero.
fn after_paying(world: &GameWorld, state: State, mut counts: Counts) -> Counts {
    if let State::Arrived(_, Some(portal)) = state
        && let Some((item, count)) = world[portal].toll
    {
        counts[item.index()] -= count;
    }
    counts
}

struct Case<'a> {
    planner: &'a Planner,
    from: Place,
    flags: &'a Flags,
    counts: Counts,
    policy: Policy,
    walls: &'a [Place],
    avoided: &'a Avoided,
}

impl Case<'_> {
    /// The states that can follow one, each with what is left there and its cost.
    fn moves(&self, (state, counts): (State, Counts)) -> Vec<((State, Counts), u128)> {
        let world = self.planner.world();
        let flags = flags_with(world, self.flags, counts);
        let count =
            |way| oracle::is_open(world, way, &flags).then_some(u32::from(self.policy == Policy::Fewest));
        let is_clear = |&(next, _): &(State, _)| match (state, next) {
            (State::Walking(from, _), State::Walking(to, _)) => {
                let (a, b) = (world.ground(from), world.ground(to));
                let touched = [b, Ground::new(a.u, b.v), Ground::new(b.u, a.v)];
                touched.iter().all(|&cell| !self.walls.contains(&world.place_at(from.scene, cell)))
            }
            (_, State::Arrived(to, _) | State::Walking(to, _)) => !self.walls.contains(&to),
        };
        let moves = oracle::moves(world, state, count).into_iter().filter(is_clear);
        moves.map(|(next, cost)| ((next, after_paying(world, next, counts)), cost)).collect()
    }

    /// Makes every step of a plan by the oracle's rules, and returns what is left at its end.
    fn walk(&self, plan: &Plan) -> Counts {
        let (world, mut counts) = (self.planner.world(), self.counts);
        for leg in &plan.legs {
            let mut states = vec![State::Walking(leg.start(), leg.portal)];
            let path = self.planner.path_round(leg, self.avoided).unwrap();
            states
                .extend(path.iter().map(|&cell| State::Walking(world.place_at(leg.scene, cell), leg.portal)));
            states.truncate(states.len() - usize::from(leg.portal.is_some()));
            states.extend(leg.portal.map(|portal| State::Arrived(world[portal].to, Some(portal))));
            states.extend(leg.warp.map(|warp| State::Arrived(world[warp].to, None)));
            for pair in states.windows(2) {
                let next = self.moves((pair[0], counts)).into_iter().find(|((next, _), _)| *next == pair[1]);
                counts = next.expect("every step is allowed").0.1;
            }
        }
        counts
    }

    /// Checks the plan to each goal, and returns how many of them pay at least two tolls.
    fn check(&self, goals: &[Goal], pays_freely: bool) -> usize {
        let (world, carried) = (self.planner.world(), purse(self.counts));
        let routes: Vec<_> =
            dijkstra_reach(&(State::Arrived(self.from, None), self.counts), |&at| self.moves(at))
                .map(|to| (Best::new(to.node.0, to.total_cost), to.node.1))
                .collect();
        let terms = Terms { pays_freely, avoided: Some(self.avoided), ..Terms::new(self.policy, self.flags) };
        let mut dear_routes = 0;
        for goal in goals {
            let mut affordable = routes.iter().filter(|(best, _)| best.state.meets(goal));
            // The toll of a portal that is the goal itself cannot be avoided.
            let own_toll = if let Goal::Portal(portal) = *goal { world[portal].toll } else { None };
            let is_free = |left| !pays_freely && purse(left) == carried.minus(own_toll);
            let best = affordable.clone().find(|&&(_, left)| is_free(left)).or_else(|| affordable.next());
            match (self.planner.plan_on(self.from, goal.clone(), terms.carrying(&carried)), best) {
                (Ok(plan), Some((best, _))) => {
                    assert!((plan.length - best.length).abs() < 1e-5, "{plan:?}, not {}", best.length);
                    assert!(self.policy == Policy::Shortest || plan.portals() == best.count as usize);
                    assert_eq!(purse(self.walk(&plan)), carried.minus(plan.tolls(world).iter()));
                    dear_routes +=
                        usize::from(plan.legs.iter().filter_map(|leg| leg.toll(world)).count() > 1);
                }
                (Err(NoRoute::CannotPay { price, .. }), None) => assert!(!carried.covers(&price)),
                (Err(_), None) => {}
                (plan, _) => panic!("to {goal:?}: the oracle disagrees with {plan:?}"),
            }
        }
        dear_routes
    }
}

#[test]
fn every_route_is_the_best_that_can_be_paid_for() {
    let mut dear_routes = 0;
    for seed in 0..400 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let planner =
            &random_world(rng, 7, if seed % 8 == 1 { Features::WallsAndPortals } else { Features::Tolls });
        let (world, counts) = (planner.world(), [rng.u32(..9), rng.u32(..5)]);
        let flags = &random_flags(rng, world);
        let from = random_start(rng, world, &flags_with(world, flags, counts));
        let is_plain =
            |place: &Place| *place != from && world[place.scene].portal_at(world.ground(*place)).is_none();
        let walls: Vec<_> = places(world)
            .into_iter()
            .filter(is_plain)
            .filter(|_| seed % 4 == 1 && rng.u8(..8) == 0)
            .collect();
        let avoided =
            &walls.chunk_by(|a, b| a.scene == b.scene).fold(Avoided::default(), |avoided, walls| {
                avoided.with(walls[0].scene, walls.iter().map(|&place| world.ground(place)))
            });
        let goals = random_goals(rng, world);
        for policy in [Policy::Fewest, Policy::Shortest] {
            let case = Case { planner, from, flags, counts, policy, walls: &walls, avoided };
            dear_routes += case.check(&goals, false) + case.check(&goals, true);
        }
    }
    assert!(dear_routes > 200, "only {dear_routes} routes paid twice");
}

/// A corridor with a toll of one coin at its left end, which leads back to the start, and a gate at its right end.
fn turnstile(gate: &str) -> Planner {
    let corridor = Sketch::new(&["....."])
        .portal("at: (0, 0)", r#"to: "s0", at: (2, 0), toll: ("coin", 1)"#)
        .portal("at: (4, 0)", &format!(r#"to: "s1", at: (0, 0), {gate}"#));
    planner(&[corridor, Sketch::new(&["."])])
}

fn cross(planner: &Planner, coins: u32) -> Result<Plan, NoRoute> {
    let (from, to) = (place(planner, "s0:2,0"), place(planner, "s1:0,0"));
    planner.plan_on(from, to, Terms::new(Policy::Fewest, &Flags::default()).carrying(&purse([coins, 0])))
}

#[test]
fn a_gate_that_bars_the_rich_is_passed_by_spending_and_a_search_without_end_is_refused() {
    let planner = turnstile(r#"unless: ["has:coin:3"]"#);
    assert_eq!(cross(&planner, 9).unwrap().tolls(planner.world()), purse([7, 0]));
    assert_eq!(cross(&planner, u32::MAX), Err(NoRoute::TooManyWaysToPay));
}

#[test]
fn a_full_purse_does_not_lengthen_the_search_for_a_way_that_is_shut() {
    assert!(matches!(cross(&turnstile(r#"requires: ["key"]"#), u32::MAX), Err(NoRoute::Blocked(_))));
}

#[test]
fn a_gate_that_looks_at_what_a_toll_has_left_is_named() {
    let room = |fields: &str| Sketch::new(&["..."]).portal("at: (2, 0)", fields);
    let rooms = [
        room(r#"to: "s1", at: (0, 0), toll: ("coin", 2)"#),
        room(r#"to: "s2", at: (0, 0), requires: ["has:coin:3"]"#),
    ];
    let planner = planner(&[&rooms[..], &[Sketch::new(&["."])]].concat());
    let reason = |coins| {
        let (flags, purse) = (Flags::default(), purse([coins, 0]));
        let terms = Terms::new(Policy::Fewest, &flags).carrying(&purse);
        planner
            .plan_on(place(&planner, "s0:0,0"), place(&planner, "s2:0,0"), terms)
            .err()
            .map(|why| why.explain(planner.world()))
    };
    assert_eq!([reason(4), reason(5)], [Some("the t0 in s1 needs the flag has:coin:3".into()), None]);
}
