//! The time to load a world and prepare its routes, at one size and at ten times that size.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use farwalk::{nav::Planner, world::GameWorld};

type Files = Vec<(&'static str, String)>;

/// `item` of each number below `count`, with commas between them.
fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

/// A world of one open scene, with more fields in its map, its portals and its story.
fn world(side: usize, map: &str, portals: &str, story: &str) -> Files {
    let rows = list(side, |_| format!("\"{}\"", ".".repeat(side)));
    let world = format!(
        r#"(version: 1, start: (scene: "a", at: (0, 0)), story: ["story.ron"],
            scenes: [(id: "a", map: "a.ron", portals: [{portals}])])"#
    );
    vec![
        ("world.ron", world),
        ("a.ron", format!("(rows: [{rows}], {map})")),
        ("story.ron", format!("({story})")),
    ]
}

fn misspelt_items(count: usize) -> Files {
    let items = list(count, |number| format!(r#"(id: "item_{number}")"#));
    let steps = list(count, |number| format!(r#"(goal: Gather("itme_{number}", 1))"#));
    world(2, "", "", &format!(r#"items: [{items}], quests: [(id: "q", steps: [{steps}])]"#))
}

fn portals(count: usize) -> Files {
    let side = 2 * count.isqrt() + 4;
    let cell = |number| (1 + number % (side / 2) * 2, 1 + number / (side / 2) * 2);
    let triggers = list(count, |number| format!(r#"(id: "t{number}", at: {:?})"#, cell(number)));
    let landing = |number| (cell(number).0 - 1, cell(number).1 - 1);
    let portals =
        list(count, |number| format!(r#"(trigger: "t{number}", to: "a", at: {:?})"#, landing(number)));
    world(side, &format!("triggers: [{triggers}]"), &portals, "")
}

fn trigger(cells: usize) -> Files {
    let side = cells.isqrt();
    let map = format!(r#"triggers: [(id: "t", at: (1, 1), size: ({side}, {side}))]"#);
    world(side + 1, &map, r#"(trigger: "t", to: "a", at: (0, 0))"#, "")
}

fn block(cells: usize) -> Files {
    let side = cells.isqrt();
    let map = format!("blocks: [(at: (1, 1), size: ({side}, {side}), height: (0, 2), colour: (9, 9, 9))]");
    world(side + 1, &map, "", "")
}

fn tiled_map(cells: usize) -> Files {
    let side = cells.isqrt();
    let tiles = list(side * side, |_| "1".into());
    let map = format!(
        r#"<map orientation="isometric" width="{side}" height="{side}" tilewidth="64" tileheight="32">
        <tileset firstgid="1"><tile id="0"/></tileset><layer><data encoding="csv">{tiles}</data></layer></map>"#
    );
    let world = r#"(version: 1, start: (scene: "a", at: (0, 0)), scenes: [(id: "a", map: "a.tmx")])"#;
    vec![("world.ron", world.into()), ("a.tmx", map)]
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("loading");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_secs(1));
    let cases: [(&str, usize, fn(usize) -> Files); 5] = [
        ("misspelt items", 400, misspelt_items),
        ("portals", 600, portals),
        ("cells of a trigger", 800_000, trigger),
        ("cells of a block", 800_000, block),
        ("cells of a Tiled map", 100_000, tiled_map),
    ];
    for (name, usual, make) in cases {
        for size in [usual, 10 * usual] {
            let files = make(size);
            let load = || GameWorld::from_files(files.clone()).map(|world| Planner::new(world).prepare());
            assert_eq!(load().is_err(), name.starts_with("misspelt"));
            group.bench_function(BenchmarkId::new(name, size), |bencher| bencher.iter(load));
        }
    }
    group.finish();
    criterion.final_summary();
}
