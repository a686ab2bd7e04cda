//! Routes across scenes: the planner against one cell-by-cell search of the whole world.
//!
//! It generates worlds of 200 and 2,000 scenes. `FARWALK_WORLD` names the folder of one more.

mod navigation;

use std::{env, f64::consts::SQRT_2, fmt::Write, sync::Arc, time::Instant};

use criterion::Criterion;
use farwalk::{
    iso::Ground,
    nav::Planner,
    world::{Flags, GameWorld, Place, Policy, SceneId},
};
use fastrand::Rng;
use navigation::time;
use pathfinding::prelude::dijkstra;
use rustc_hash::FxHashMap;

/// The files of a world of 40×40 scenes that tile a torus. Each has a portal on each side, and a
/// ferry with a cost to a scene nearby. One ferry in four is locked.
fn generate(scenes: usize) -> Vec<(String, String)> {
    const SIDE: usize = 40;
    const PORTALS: [(usize, usize); 5] = [(0, 20), (39, 20), (20, 0), (20, 39), (20, 20)];
    const LANDINGS: [(usize, usize); 5] = [(38, 20), (1, 20), (20, 38), (20, 1), (21, 21)];
    let (rng, across) = (&mut Rng::with_seed(1), scenes.isqrt());
    let (mut files, mut list) = (Vec::new(), String::new());
    for scene in 0..scenes {
        let mut rows = vec![vec!['.'; SIDE]; SIDE];
        for _ in 0..40 {
            let (x, y, width, height) =
                (rng.usize(2..34), rng.usize(2..34), rng.usize(1..5), rng.usize(1..5));
            rows[y..y + height].iter_mut().for_each(|row| row[x..x + width].fill('#'));
        }
        let ferry = rng.usize(..3) * across + rng.usize(..3);
        let (mut triggers, mut portals) = (String::new(), String::new());
        for (portal, onward) in [scenes - 1, 1, scenes - across, across, ferry].into_iter().enumerate() {
            let (at, landing, to) = (PORTALS[portal], LANDINGS[portal], (scene + onward) % scenes);
            (rows[at.1][at.0], rows[landing.1][landing.0]) = ('.', '.');
            let terms = match portal {
                4 if scene % 4 == 0 => r#"cost: 25.0, requires: ["ticket"]"#,
                4 => "cost: 25.0",
                _ => "",
            };
            _ = write!(triggers, r#"(id: "t{portal}", at: {at:?}),"#);
            _ = writeln!(portals, r#"(trigger: "t{portal}", to: "s{to}", at: {landing:?}, {terms}),"#);
        }
        // A sealed cell in the corner, for journeys that have no route.
        (rows[0][1], rows[1][0]) = ('#', '#');
        let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
        files.push((format!("s{scene}.ron"), format!("(rows: {rows:#?}, triggers: [{triggers}])")));
        _ = writeln!(list, r#"(id: "s{scene}", map: "s{scene}.ron", portals: [{portals}]),"#);
    }
    let world = format!(r#"(version: 1, start: (scene: "s0", at: (1, 20)), scenes: [{list}])"#);
    files.push(("world.ron".to_owned(), world));
    files
}

/// Every cell that can be walked to from a landing, with the steps from each worked out beforehand.
#[derive(Default)]
struct Baseline {
    cells: Vec<(SceneId, Ground)>,
    numbers: FxHashMap<(SceneId, Ground), u32>,
    /// The index in `steps` of each cell's first step, and then the length of `steps`.
    starts: Vec<usize>,
    /// For each step: the cell that it leads to, whether it takes a portal, and its length.
    steps: Vec<(u32, bool, u64)>,
}

impl Baseline {
    const UNIT: f64 = 1e7;

    fn new(world: &GameWorld) -> Self {
        let mut graph = Self { starts: vec![0], ..Self::default() };
        let key = |place: Place| (place.scene, world[place.scene].ground(place.cell));
        for (_, portal) in world.portals() {
            graph.number(key(portal.to));
        }
        while let Some(&(id, from)) = graph.cells.get(graph.starts.len() - 1) {
            let (scene, asleep) = (&world[id], world[id].portal_at(from));
            let fires = |cell| scene.portal_at(cell).filter(|&portal| Some(portal) != asleep);
            for (u, v) in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)] {
                let (to, is_straight) = (from + Ground::new(u, v), u == 0 || v == 0);
                let is_open = |step| scene.is_floor(from + step) && fires(from + step).is_none();
                let has_room = is_straight || is_open(Ground::new(u, 0)) && is_open(Ground::new(0, v));
                let portal = fires(to).map(|portal| &world[portal]);
                if scene.is_floor(to)
                    && has_room
                    && portal.is_none_or(|portal| portal.is_open(&Flags::default()))
                {
                    let length =
                        if is_straight { 1.0 } else { SQRT_2 } + portal.map_or(0.0, |portal| portal.cost);
                    let next = graph.number(portal.map_or((id, to), |portal| key(portal.to)));
                    graph.steps.push((next, portal.is_some(), (length * Self::UNIT).round() as u64));
                }
            }
            graph.starts.push(graph.steps.len());
        }
        graph
    }

    fn number(&mut self, cell: (SceneId, Ground)) -> u32 {
        *self.numbers.entry(cell).or_insert_with(|| {
            self.cells.push(cell);
            self.cells.len() as u32 - 1
        })
    }

    /// The length of the best route.
    fn search(&self, world: &GameWorld, (from, to): (Place, Place), policy: Policy) -> Option<f64> {
        const PORTAL: u64 = 1 << 48;
        let number =
            |place: Place| self.numbers.get(&(place.scene, world[place.scene].ground(place.cell))).copied();
        let (goal, per_portal) = (number(to), if policy == Policy::Fewest { PORTAL } else { 0 });
        let steps = |&cell: &u32| {
            let steps = &self.steps[self.starts[cell as usize]..self.starts[cell as usize + 1]];
            steps.iter().map(|&(next, fires, length)| (next, length + u64::from(fires) * per_portal))
        };
        dijkstra(&number(from)?, steps, |&cell| Some(cell) == goal)
            .map(|(_, cost)| (cost % PORTAL) as f64 / Self::UNIT)
    }
}

fn prepared(world: impl Into<Arc<GameWorld>>) -> Planner {
    let planner = Planner::new(world);
    planner.prepare();
    planner
}

/// Benchmarks journeys in one world, and gives their rows of the table.
fn compare(criterion: &mut Criterion, name: &str, world: GameWorld) -> Vec<String> {
    let (world, flags, rng) = (Arc::new(world), Flags::default(), &mut Rng::with_seed(1));
    let (planner, baseline) = (prepared(world.clone()), Baseline::new(&world));
    let plan =
        |planner: &Planner, (from, to): (Place, Place), policy| planner.plan(from, to, policy, &flags).ok();
    let length = |journey| plan(&planner, journey, Policy::Shortest).map(|plan| plan.length);

    // The longest of some random journeys. A large world gets fewer, since the baseline takes so long.
    let mut place = || {
        let (scene, ground) = baseline.cells[rng.usize(..baseline.cells.len())];
        Place { scene, cell: world[scene].cell(ground) }
    };
    let count = (2_000_000 / baseline.cells.len()).clamp(1, 20);
    let mut long: Vec<_> = (0..10 * count).map(|_| (place(), place())).collect();
    long.sort_by_cached_key(|&journey| std::cmp::Reverse(length(journey).map(f64::to_bits)));
    long.truncate(count);
    let corners = world.scenes().filter_map(|(_, scene)| world.place(&format!("{}:0,0", scene.id)).ok());
    let goals = corners.chain(std::iter::repeat_with(place).take(1000));
    let is_floor = |place: &Place| world[place.scene].is_floor(world[place.scene].ground(place.cell));
    let journeys = goals.filter(is_floor).map(|to| (long[0].0, to));
    let hopeless: Vec<_> = journeys.filter(|&journey| length(journey).is_none()).take(count).collect();

    let group = &mut criterion.benchmark_group(name);
    let cases = [
        ("fewest", Policy::Fewest, &long),
        ("shortest", Policy::Shortest, &long),
        ("no route", Policy::Fewest, &hopeless),
    ];
    let rows =
        cases.into_iter().filter(|(.., journeys)| !journeys.is_empty()).map(|(case, policy, journeys)| {
            for &journey in journeys {
                let lengths = [
                    baseline.search(&world, journey, policy),
                    plan(&planner, journey, policy).map(|plan| plan.length),
                ];
                let [theirs, ours] = lengths.map(|length| length.unwrap_or(-1.0));
                assert!((theirs - ours).abs() < 1e-3, "{name}: {journey:?}: {lengths:?}");
            }
            let mut time = |kind, answer: &dyn Fn((Place, Place)) -> bool| {
                1e3 * time(group, &format!("{case}, {kind}"), journeys, |&journey| answer(journey))
            };
            let slow = time("baseline", &|journey| baseline.search(&world, journey, policy).is_some());
            let fast = time("prepared", &|journey| plan(&planner, journey, policy).is_some());
            let cold =
                time("unprepared", &|journey| plan(&Planner::new(world.clone()), journey, policy).is_some());
            let (fresh, start) = (prepared(world.clone()), Instant::now());
            plan(&fresh, journeys[0], policy);
            let first = start.elapsed().as_secs_f64() * 1e3;
            format!(
                "| {name} | {case} | {slow:.1} ms | {fast:.3} ms | {:.0}× | {first:.2} ms | {cold:.1} ms |",
                slow / fast
            )
        });
    rows.collect()
}

fn load(files: &[(String, String)]) -> GameWorld {
    GameWorld::from_files(files.iter().map(|(name, text)| (name, text.as_str())))
        .expect("the generated world loads")
}

/// Benchmarks loading a generated world, and gives its row of the table.
fn loading(criterion: &mut Criterion, scenes: usize) -> String {
    let files = generate(scenes);
    let (world, group) = (Arc::new(load(&files)), &mut criterion.benchmark_group(format!("{scenes} scenes")));
    let load = 1e3 * time(group, "load", &[&files], |files| load(files));
    let prepare = 1e3 * time(group, "prepare", &[&world], |&world| prepared(world.clone()));
    let megabytes = navigation::weigh(&scenes.to_string()) / 1e6;
    format!("| {scenes} | {} | {load:.0} ms | {prepare:.0} ms | {megabytes:.1} MB |", world.portals().len())
}

fn main() {
    if let Some(scenes) = navigation::subject_to_weigh() {
        let files = generate(scenes.parse().expect("a number of scenes"));
        return navigation::print_weight(|| prepared(load(&files)));
    }
    let criterion = &mut navigation::criterion();
    let sizes = [200, 2000].map(|scenes| loading(criterion, scenes));
    let mut journeys = compare(criterion, "2000 scenes", load(&generate(2000)));
    if let Some(folder) = env::var_os("FARWALK_WORLD") {
        let world = GameWorld::load(&folder).unwrap_or_else(|error| panic!("{error}"));
        let name = std::path::Path::new(&folder).file_name().unwrap_or_default();
        journeys.extend(compare(criterion, &name.to_string_lossy(), world));
    }
    println!(
        "| World | Journey | Baseline | `plan` | Speed-up | First after `prepare` | With no `prepare` |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|\n{}\n", journeys.join("\n"));
    println!(
        "| Scenes | Portals | Loading | Preparing | Memory |\n|--:|--:|--:|--:|--:|\n{}",
        sizes.join("\n")
    );
}
