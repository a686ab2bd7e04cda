//! Paths within one scene: the planner against `pathfinding::astar` cell by cell.
//!
//! `FARWALK_MAPS` names a folder of Moving AI `.map` files, each with its `.map.scen`. Without it, the
//! benchmark makes maps of the kinds that are hard for a subgoal graph. `FARWALK_QUERIES` is how many
//! queries to take from each map, evenly spread.
//!
//! Each map is measured painted with patches of ground that cost 1, 1.5 and 3, and then as it is.

mod navigation;

use std::{env, f64::consts::SQRT_2, fs, path::Path, sync::Arc};

use criterion::Criterion;
use farwalk::{
    iso::Cell,
    nav::Planner,
    world::{Flags, GameWorld, Place, Policy},
};
use fastrand::Rng;
use navigation::time;
use pathfinding::prelude::astar;

struct Map {
    name: String,
    /// `#` is wall. `.`, `,` and `~` are floor that costs 1, 1.5 and 3.
    rows: Vec<String>,
    queries: Vec<(Cell, Cell)>,
}

impl Map {
    fn read(file: &Path) -> Self {
        let read = |file: &Path| {
            fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()))
        };
        let row = |line: &str| line.chars().map(|cell| if ".G".contains(cell) { '.' } else { '#' }).collect();
        let query = |line: &str| {
            let mut numbers = line.split_whitespace().skip(4).map_while(|field| field.parse().ok());
            let mut cell = || Some(Cell::new(numbers.next()?, numbers.next()?));
            cell().zip(cell())
        };
        Self {
            name: file.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            rows: read(file).lines().skip(4).map(row).collect(),
            queries: read(&file.with_extension("map.scen")).lines().filter_map(query).collect(),
        }
    }

    fn generate(name: &str, side: i32, is_wall: impl Fn(i32, i32, &mut Rng) -> bool) -> Self {
        let rng = &mut Rng::with_seed(1);
        let mut row = |y| (0..side).map(|x| if is_wall(x, y, rng) { '#' } else { '.' }).collect();
        let rows: Vec<String> = (0..side).map(&mut row).collect();
        let cells = std::iter::repeat_with(|| Cell::new(rng.i32(0..side), rng.i32(0..side)));
        let mut floor = cells.filter(|cell| rows[cell.y as usize].as_bytes()[cell.x as usize] == b'.');
        let queries = (0..1000).filter_map(|_| floor.next().zip(floor.next())).collect();
        Self { name: name.to_owned(), rows, queries }
    }

    /// A copy in which each 8×8 patch of floor has a random cost.
    fn painted(&self) -> Self {
        let rng = &mut Rng::with_seed(1);
        let mut rows = Vec::new();
        for band in self.rows.chunks(8) {
            let patches: Vec<_> =
                (0..band[0].len().div_ceil(8)).map(|_| ['.', ',', '~'][rng.usize(..3)]).collect();
            let paint = |(x, cell): (usize, char)| if cell == '#' { cell } else { patches[x / 8] };
            rows.extend(band.iter().map(|row| row.char_indices().map(paint).collect()));
        }
        Self { name: format!("{}, painted", self.name), rows, queries: self.queries.clone() }
    }

    fn world(&self) -> Arc<GameWorld> {
        let start = self.queries[0].0;
        let world =
            format!(r#"(version: 1, start: (scene: "m", at: ({start})), scenes: [(id: "m", map: "m.ron")])"#);
        let map = format!("(legend: {{',': (cost: 1.5), '~': (cost: 3.0)}}, rows: {:?})", self.rows);
        let files = [("world.ron", world), ("m.ron", map)];
        Arc::new(GameWorld::from_files(files).expect("the map is a world"))
    }
}

fn maps() -> Vec<Map> {
    if let Some(folder) = env::var_os("FARWALK_MAPS") {
        let entries = fs::read_dir(folder).expect("FARWALK_MAPS is a folder").flatten();
        let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "map"));
        files.sort();
        return files.iter().map(|file| Map::read(file)).collect();
    }
    vec![
        Map::generate("meadow", 512, |_, _, rng| rng.f64() < 0.002),
        Map::generate("forest", 512, |_, _, rng| rng.f64() < 0.05),
        Map::generate("rooms", 512, |x, y, rng| (x % 24 == 0 || y % 24 == 0) && rng.f64() < 0.93),
        Map::generate("diagonals", 512, |x, y, _| {
            (x + y) % 64 == 0 && (x - y + 1024 + 3 * (x + y)) % 300 > 12
        }),
        Map::generate("diamond", 512, |x, y, rng| {
            (x - 256).abs() + (y - 256).abs() > 255 || rng.f64() < 0.0005
        }),
    ]
}

/// A* from cell to cell with the octile bound, integer costs and no allocation in its successors.
struct Baseline {
    width: i32,
    /// Twice the cost of each cell, or 0 for a wall. There is a border of wall.
    costs: Vec<u8>,
    is_painted: bool,
}

impl Baseline {
    const STRAIGHT: u32 = 2378;
    const DIAGONAL: u32 = 3363;

    fn new(rows: &[String]) -> Self {
        let border = "#".repeat(rows[0].len());
        let rows_and_border = [&border].into_iter().chain(rows).chain([&border]);
        let cells = rows_and_border.flat_map(|row| format!("#{row}#").into_bytes());
        let costs = cells.map(|cell| match cell {
            b'.' => 2,
            b',' => 3,
            b'~' => 6,
            _ => 0,
        });
        let costs: Vec<_> = costs.collect();
        Self { width: border.len() as i32 + 2, is_painted: costs.iter().any(|&cost| cost > 2), costs }
    }

    fn cost(&self, x: i32, y: i32) -> u32 {
        self.costs[((y + 1) * self.width + x + 1) as usize].into()
    }

    fn path(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        if self.is_painted { self.search::<true>(from, to) } else { self.search::<false>(from, to) }
    }

    /// On a map that is not painted, this spends no time on costs.
    fn search<const PAINTED: bool>(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let is_floor = |x, y| self.cost(x, y) != 0;
        let steps = |&Cell { x, y }: &Cell| {
            STEPS.into_iter().filter_map(move |(dx, dy)| {
                let is_straight = dx == 0 || dy == 0;
                let is_open =
                    is_floor(x + dx, y + dy) && (is_straight || is_floor(x + dx, y) && is_floor(x, y + dy));
                is_open.then(|| {
                    let distance = if is_straight { Self::STRAIGHT } else { Self::DIAGONAL };
                    let cost = if PAINTED { self.cost(x, y) + self.cost(x + dx, y + dy) } else { 4 };
                    (Cell::new(x + dx, y + dy), distance * cost)
                })
            })
        };
        let octile = |cell: &Cell| {
            let (dx, dy) = (cell.x.abs_diff(to.x), cell.y.abs_diff(to.y));
            4 * (dx.max(dy) * Self::STRAIGHT + dx.min(dy) * (Self::DIAGONAL - Self::STRAIGHT))
        };
        astar(&from, steps, octile, |&cell| cell == to).map(|(path, _)| path)
    }

    fn length(&self, path: &[Cell]) -> f64 {
        let step = |pair: &[Cell]| {
            let (a, b) = (pair[0], pair[1]);
            let distance = if a.x == b.x || a.y == b.y { 1.0 } else { SQRT_2 };
            distance * f64::from(self.cost(a.x, a.y) + self.cost(b.x, b.y)) / 4.0
        };
        path.windows(2).map(step).sum()
    }
}

fn prepared(world: &Arc<GameWorld>) -> Planner {
    let planner = Planner::new(world.clone());
    planner.prepare();
    planner
}

/// Benchmarks one map, and returns its row of the table and its three speed-ups.
fn compare(criterion: &mut Criterion, map: &Map, query_count: usize) -> (String, [f64; 3]) {
    let (world, baseline, flags) = (map.world(), Baseline::new(&map.rows), Flags::default());
    let planner = prepared(&world);
    let place = |cell| Place { cell, ..world.start() };
    let plan = |from, to| planner.plan(place(from), place(to), Policy::Fewest, &flags).ok();

    let count = query_count.min(map.queries.len());
    let queries = (0..count).map(|number| map.queries[(2 * number + 1) * map.queries.len() / (2 * count)]);
    let plans: Vec<_> = queries.filter_map(|(from, to)| plan(from, to)).collect();
    let legs: Vec<_> = plans.iter().map(|plan| plan.legs[0]).collect();
    for (plan, leg) in plans.iter().zip(&legs) {
        let path = baseline.path(leg.from, leg.to).expect("the baseline finds a path too");
        assert!((baseline.length(&path) - plan.length).abs() < 1e-3, "{}: {leg:?}", map.name);
    }

    let group = &mut criterion.benchmark_group(&map.name);
    let slow = time(group, "baseline", &legs, |leg| baseline.path(leg.from, leg.to));
    let fast = [
        // A click plans a route and then asks for the cells of its first leg.
        time(group, "plan and path", &legs, |leg| planner.path(&plan(leg.from, leg.to)?.legs[0])),
        time(group, "plan", &legs, |leg| plan(leg.from, leg.to)),
        time(group, "path", &legs, |leg| planner.path(leg)),
    ];
    let prepare = time(group, "prepare", &[&world], |world| prepared(world));
    let (columns, rows) = (map.rows[0].len(), map.rows.len());
    let bytes = navigation::weigh(&map.name) / (columns * rows) as f64;
    let times = fast.map(|fast| format!("{:.1} µs, {:.1}×", fast * 1e6, slow / fast)).join(" | ");
    let row = format!(
        "| {} | {columns}×{rows} | {:.0} µs | {times} | {:.1} ms | {bytes:.0} |",
        map.name,
        slow * 1e6,
        prepare * 1e3
    );
    (row, fast.map(|fast| slow / fast))
}

fn table(criterion: &mut Criterion, maps: &[Map], query_count: usize) -> String {
    let (rows, speed_ups): (Vec<_>, Vec<_>) =
        maps.iter().map(|map| compare(criterion, map, query_count)).unzip();
    let means = [0, 1, 2].map(|column| {
        let logarithms = speed_ups.iter().map(|speed_ups| speed_ups[column].ln());
        format!("{:.1}×", (logarithms.sum::<f64>() / maps.len() as f64).exp())
    });
    let header =
        "| Map | Size | Baseline | A click | `plan` alone | `path` alone | Preparing | Bytes a cell |";
    let footer = format!("| Geometric mean | | | {} | | |", means.join(" | "));
    format!("{header}\n|---|---|--:|--:|--:|--:|--:|--:|\n{}\n{footer}", rows.join("\n"))
}

fn main() {
    let maps = maps();
    let painted: Vec<_> = maps.iter().map(Map::painted).collect();
    if let Some(name) = navigation::subject_to_weigh() {
        let map = maps.iter().chain(&painted).find(|map| map.name == name).expect("the map is still there");
        let world = map.world();
        return navigation::print_weight(|| prepared(&world));
    }
    let query_count =
        env::var("FARWALK_QUERIES").map_or(100, |count| count.parse().expect("a number of queries"));
    let mut criterion = navigation::criterion();
    let tables = [painted, maps].map(|maps| table(&mut criterion, &maps, query_count));
    println!("{}", tables.join("\n\n"));
}
