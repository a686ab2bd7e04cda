//! Frames of the whole game, drawn offscreen. `docs/performance.md` says what each part measures.
//!
//! `cargo bench --bench frames -- [WIDTHxHEIGHT] [journey] [scenes] [sizes] [memory]`

mod offscreen;
mod worlds;

use bevy::math::UVec2;
use farwalk::{nav::Goal, view::Graphics, world::GameWorld};
use offscreen::{Offscreen, Times};

const RUNS: usize = 3;
const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);
/// The game shows as much of the world in any window of this shape. A small one keeps a software driver's
/// filling of pixels from drowning out everything else.
const SMALL_SIZE: UVec2 = UVec2::new(320, 180);

fn print_row(what: &str, times: &Times) {
    let (count, median, worst) = (times.0.len(), times.median(), times.worst());
    println!("| {what} | {count} | {median:.1} ms | {:.1} ms | {worst:.1} ms |", times.quantile(0.99));
}

fn print_heading() {
    println!("| | Frames | Median | 99th percentile | Worst |\n|---|--:|--:|--:|--:|");
}

/// From the start of the built-in world to the inn, against empty frames before and after. Each frame's time is the
/// least of several identical runs, which leaves out the pauses that other programs cause.
fn journey(size: UVec2) {
    let mut empty = Offscreen::new(None, size);
    for graphics in [Graphics::Full, Graphics::Low] {
        let runs = [(); RUNS].map(|()| {
            let mut floor = empty.frames(100);
            let mut game = Offscreen::new(Some((GameWorld::built_in(), graphics)), size);
            let (about, standing) =
                (format!("{} at {size}: {}", game.adapter(), game.census()), game.frames(100));
            let journey = game.travel(Goal::Scene(game.world().scene("inn").expect("there is an inn")));
            floor.0.extend(empty.frames(100).0);
            println!(
                "{graphics:?} on {about} (entities | images | memory). One run: {}",
                ratios(&floor, &journey)
            );
            [floor, standing, journey]
        });
        let [floor, standing, journey] =
            [0, 1, 2].map(|part| Times::least(runs.iter().map(|run| &run[part])));

        println!();
        print_heading();
        for (what, times) in [("Empty", &floor), ("Standing", &standing), ("Journey", &journey)] {
            print_row(what, times);
        }
        let slow = journey.0.iter().filter(|&&time| time > 16.7).count();
        println!("\nOn {graphics:?}, {} {slow} frames passed 16.7 ms.\n", ratios(&floor, &journey));
    }
}

fn ratios(empty: &Times, journey: &Times) -> String {
    format!(
        "the journey's median is {:.1}× the empty frame, and its worst is {:.1}× its median.",
        journey.median() / empty.median(),
        journey.worst() / journey.median(),
    )
}

/// Each built-in scene, entered by a teleport, of which the game has no warning.
fn scenes(size: UVec2) {
    let mut game = Offscreen::new(Some((GameWorld::built_in(), Graphics::Full)), size);
    let world = game.world();
    let landing = |scene| world.portals().map(|(_, portal)| portal.to).find(|to| to.scene == scene);
    let places: Vec<_> = world.scenes().filter_map(|(scene, _)| landing(scene)).collect();
    print_heading();
    for place in places {
        let times = game.teleport(place, 40);
        print_row(&game.world().place_name(place), &times);
    }
}

/// A small map and a huge one. They take turns, so that whatever else the machine does falls on both alike.
fn sizes(_: UVec2) {
    const SIDES: [usize; 2] = [64, 1024];
    let mut game = Offscreen::new(Some((worlds::woods(SIDES), Graphics::Full)), SMALL_SIZE);
    let [mut entering, mut walking] = [(); 2].map(|()| SIDES.map(|_| Times::default()));
    for (index, side) in SIDES.into_iter().enumerate().cycle().take(20) {
        let [from, to] = [side / 2 - 4, side / 2 + 4]
            .map(|x| game.world().place(&format!("{side}:{x},{}", side / 2 + 1)).expect("it is on the map"));
        entering[index].0.push(game.teleport(from, 10).worst());
        walking[index].0.extend(game.travel(to.into()).0);
    }
    println!("| | 64×64 | 1024×1024 | Ratio |\n|---|--:|--:|--:|");
    for (what, times) in [("A frame while walking", walking), ("Entering the scene", entering)] {
        let [small, large] = times.map(|times| times.median());
        println!("| {what} | {small:.1} ms | {large:.1} ms | {:.2} |", large / small);
    }
}

/// What is held after visiting each of 2,000 scenes.
fn memory(_: UVec2) {
    let mut game = Offscreen::new(Some((worlds::gallery(2000), Graphics::Full)), SMALL_SIZE);
    println!("| Scenes visited | Entities | Images | Resident memory |\n|--:|--:|--:|--:|");
    for visited in 1..=2000 {
        game.teleport(game.world().place(&format!("s{}:1,1", visited - 1)).expect("it is on the map"), 1);
        if [100, 500, 1000, 2000].contains(&visited) {
            println!("| {visited} | {} |", game.census());
        }
    }
}

fn main() {
    let parts: [(&str, fn(UVec2)); 4] =
        [("journey", journey), ("scenes", scenes), ("sizes", sizes), ("memory", memory)];
    let arguments: Vec<_> = std::env::args().collect();
    let parse_size = |text: &String| {
        let (width, height) = text.split_once('x')?;
        Some(UVec2::new(width.parse().ok()?, height.parse().ok()?))
    };
    let size = arguments.iter().find_map(parse_size).unwrap_or(USUAL_SIZE);
    let is_named = |name: &str| arguments.iter().any(|argument| argument == name);
    let wants_all = !parts.iter().any(|(name, _)| is_named(name));
    for (name, run) in parts.into_iter().filter(|(name, _)| wants_all || is_named(name)) {
        println!("\n## {name}\n");
        run(size);
    }
}
