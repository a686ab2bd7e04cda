//! What travellers cost a tick. Each is sent to a random cell of a random scene, and again on arriving.
//!
//! `cargo bench --bench travellers`, or with `--profile dev` to use the build that `cargo run` makes.

use std::time::{Duration, Instant};

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*, time::TimePlugin, time::TimeUpdateStrategy};
use farwalk::{
    play::{Stage, TravelOrder, TravelPlugin, Traveller, TravellerEvent, TravellerOrder},
    world::{GameWorld, Place},
};
use fastrand::Rng;

const COLUMNS: usize = 20;
const SCENES: usize = 200;
const SIDE: usize = 48;
/// Ten minutes of play.
const TICKS: usize = 64 * 600;
const RUNS: usize = 3;

/// A grid of scenes, each with scattered walls and a portal to every neighbour.
fn world(rng: &mut Rng) -> GameWorld {
    let (last, middle) = (SIDE - 1, SIDE / 2);
    let mut files = Vec::new();
    let mut scenes = Vec::new();
    for scene in 0..SCENES {
        let ways = [
            ((0, middle), (last - 1, middle), scene.checked_sub(1).filter(|_| scene % COLUMNS > 0)),
            ((last, middle), (1, middle), Some(scene + 1).filter(|next| next % COLUMNS > 0)),
            ((middle, 0), (middle, last - 1), scene.checked_sub(COLUMNS)),
            ((middle, last), (middle, 1), Some(scene + COLUMNS).filter(|&next| next < SCENES)),
        ];
        let (triggers, portals): (Vec<_>, Vec<_>) = (ways.iter().enumerate())
            .filter_map(|(id, &(at, landing, to))| {
                let portal = format!(r#"(trigger: "{id}", to: "{}", at: {landing:?})"#, to?);
                Some((format!(r#"(id: "{id}", at: {at:?})"#), portal))
            })
            .unzip();
        // Even rows and columns have no walls, so every cell of them can be reached.
        let mut cell = |x: usize, y: usize| if x % 2 == 1 && y % 2 == 1 && rng.bool() { '#' } else { '.' };
        let rows: Vec<String> = (0..SIDE).map(|y| (0..SIDE).map(|x| cell(x, y)).collect()).collect();
        files.push((format!("{scene}.ron"), format!("(rows: {rows:?}, triggers: [{}])", triggers.join(","))));
        scenes.push(format!(r#"(id: "{scene}", map: "{scene}.ron", portals: [{}])"#, portals.join(",")));
    }
    let world = format!(r#"(version: 1, start: (scene: "0", at: (2, 2)), scenes: [{}])"#, scenes.join(","));
    files.push(("world.ron".into(), world));
    GameWorld::from_files(files).expect("the generated world has no errors")
}

fn random_place(app: &App, rng: &mut Rng) -> Place {
    let [x, y] = [(); 2].map(|()| 2 * rng.usize(1..SIDE / 2 - 1));
    let place = format!("{}:{x},{y}", rng.usize(..SCENES));
    app.world().resource::<Stage>().world().place(&place).expect("the place is on its map")
}

/// The time of each tick, how many journeys were ordered, and how many portals were crossed.
fn play(travellers: usize) -> (Vec<Duration>, u32, u32) {
    let mut rng = Rng::with_seed(1);
    let travel = TravelPlugin::new(world(&mut rng));
    travel.planner().prepare();
    let mut app = App::new();
    app.add_plugins((TimePlugin, travel)).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.update();

    let mut idle = Vec::new();
    for id in 0..travellers {
        let traveller = Traveller::new(id.to_string()).starting_at(random_place(&app, &mut rng));
        idle.push(app.world_mut().spawn(traveller).id());
    }
    let (mut times, mut crossings, mut journeys) = (Vec::new(), 0, 0);
    for _ in 0..TICKS {
        for entity in idle.drain(..) {
            let goal = random_place(&app, &mut rng).into();
            app.world_mut().write_message(TravellerOrder(entity, TravelOrder::To(goal)));
            journeys += 1;
        }
        let start = Instant::now();
        app.update();
        times.push(start.elapsed());
        for event in app.world().resource::<Messages<TravellerEvent>>().iter_current_update_messages() {
            match event {
                TravellerEvent::SceneChanged(..) => crossings += 1,
                TravellerEvent::Arrived(entity, _) => idle.push(*entity),
                other => panic!("every place can be reached, but: {other:?}"),
            }
        }
    }

    (times, journeys, crossings)
}

fn measure(travellers: usize) {
    // Every run plays the same ticks. The least time of each leaves out the pauses that other programs cause.
    let (mut times, journeys, crossings) = play(travellers);
    for (again, ..) in (1..RUNS).map(|_| play(travellers)) {
        times.iter_mut().zip(again).for_each(|(time, again)| *time = again.min(*time));
    }
    let (first, mean) = (times[0], times.iter().sum::<Duration>() / TICKS as u32);
    times.sort_unstable();
    println!(
        "{travellers} travellers in {SCENES} scenes, {journeys} journeys, {crossings} portals: a tick takes \
        {mean:.1?} on average ({:.1}% of 1/64 s), {:.1?} at the 99th percentile and {:.1?} at worst; the \
        first, on which all are ordered, takes {first:.1?}",
        mean.as_secs_f64() * 6400.0,
        times[TICKS * 99 / 100],
        times[TICKS - 1],
    );
}

fn main() {
    for travellers in [100, 1000] {
        measure(travellers);
    }
}
