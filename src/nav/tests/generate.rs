//! Seeded random worlds.

use fastrand::Rng;

use super::{Sketch, planner};
use crate::{
    iso::Ground,
    nav::Planner,
    world::{Flags, GameWorld, Place},
};

const FLAGS: [&str; 3] = ["key", "ticket", "flood"];

/// What a random world may contain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Features {
    WallsAndPortals,
    /// Also costs, levels, doors, warps and `unless`.
    All,
    /// Also tolls, and conditions on what is carried.
    Tolls,
}

pub fn random_map(rng: &mut Rng, columns: usize, rows: usize) -> Sketch {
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
    Sketch { staggered: rng.bool(), rows: rows.collect(), ..Sketch::default() }
}

/// One of `letters` for each cell, in square patches of a random size.
fn random_patches(rng: &mut Rng, letters: &[u8], columns: usize, rows: usize) -> Vec<String> {
    let side = rng.usize(1..=4);
    let patches: Vec<_> = (0..columns * rows).map(|_| letters[rng.usize(..letters.len())]).collect();
    let row = |y| (0..columns).map(|x| char::from(patches[y / side * columns + x / side])).collect();
    (0..rows).map(row).collect()
}

/// Gives a map costs, levels, both or neither.
pub fn add_terrain(rng: &mut Rng, sketch: &mut Sketch) {
    let (columns, rows) = (sketch.rows[0].len(), sketch.rows.len());
    let letters: [&[u8]; 4] = [b".", b"..=~", b".,~", b".-=,~%"];
    let letters = letters[rng.usize(..4)];
    for (row, costs) in sketch.rows.iter_mut().zip(random_patches(rng, letters, columns, rows)) {
        *row = row
            .chars()
            .zip(costs.chars())
            .map(|(cell, cost)| if cell == '#' { cell } else { cost })
            .collect();
    }
    let letters: [&[u8]; 4] = [b"0", b"01", b"0111112", b"899aab"];
    let letters = letters[rng.usize(..4)];
    sketch.levels = Some(random_patches(rng, letters, columns, rows));
}

/// The fields of a small rectangle, if it misses the `taken` cells. Its own cells are then taken.
fn random_rectangle(rng: &mut Rng, sketch: &Sketch, taken: &mut Vec<Ground>) -> Option<String> {
    let (columns, rows) = (sketch.rows[0].len(), sketch.rows.len());
    let (x, y) = (rng.usize(..columns), rng.usize(..rows));
    let size = (rng.usize(1..=4.min(columns - x)) as u32, rng.usize(1..=3.min(rows - y)) as u32);
    let cells = || Ground::new(x as i32, y as i32).rectangle(size.0, size.1);
    cells().all(|cell| !taken.contains(&cell)).then(|| {
        taken.extend(cells());
        format!("at: ({x}, {y}), size: {size:?}")
    })
}

fn random_condition(rng: &mut Rng, features: Features) -> String {
    if features == Features::Tolls {
        let facts = ["has:coin:1", "has:coin:3", "has:coin:5", "has:pass:2", "key"];
        let [requires, unless] =
            [(); 2].map(|()| Vec::from_iter(rng.choice(facts).filter(|_| rng.u8(..5) == 0)));
        return format!("requires: {requires:?}, unless: {unless:?}");
    }
    let requires: Vec<_> = FLAGS.into_iter().filter(|_| rng.u8(..6) == 0).collect();
    let unless: Vec<_> =
        FLAGS.into_iter().filter(|_| features == Features::All && rng.u8(..9) == 0).collect();
    format!("requires: {requires:?}, unless: {unless:?}")
}

/// The fields of a portal or warp that lands in `sketch`, apart from `to`. The landing is added to `taken`.
fn random_jump(rng: &mut Rng, sketch: &Sketch, taken: &mut Vec<Ground>, features: Features) -> String {
    let at = rng.choice(sketch.floor()).unwrap();
    taken.push(Ground::new(at.0 as i32, at.1 as i32));
    let cost = [0.0, 0.0, 0.3, 2.0, 11.7][rng.usize(..5)];
    format!("at: {at:?}, cost: {cost:?}, {}", random_condition(rng, features))
}

/// A few scenes, with portals that may touch, lie partly on walls, and land on each other.
pub fn random_world(rng: &mut Rng, side: usize, features: Features) -> Planner {
    let most_scenes = if features == Features::Tolls { 6 } else { 3 };
    let sizes: Vec<_> =
        (0..rng.usize(1..=most_scenes)).map(|_| (rng.usize(1..=side), rng.usize(1..=side))).collect();
    let mut sketches: Vec<_> = sizes.iter().map(|&(columns, rows)| random_map(rng, columns, rows)).collect();
    // For each scene, the columns and rows that no door may cover.
    let mut taken = vec![Vec::new(); sketches.len()];
    for scene in 0..sketches.len() {
        let mut triggers = Vec::new();
        for _ in 0..rng.usize(..7) {
            if let Some(trigger) = random_rectangle(rng, &sketches[scene], &mut triggers) {
                let to = rng.usize(..sketches.len());
                let jump = random_jump(rng, &sketches[to], &mut taken[to], features);
                let toll = (features == Features::Tolls && rng.u8(..3) > 0)
                    .then(|| (["coin", "coin", "pass"][rng.usize(..3)], rng.u8(1..=3)));
                sketches[scene].portals.push((trigger, format!(r#"to: "s{to}", toll: {toll:?}, {jump}"#)));
            }
        }
        taken[scene].extend(triggers);
    }
    for (sketch, taken) in
        sketches.iter_mut().zip(&mut taken).filter(|_| features != Features::WallsAndPortals)
    {
        add_terrain(rng, sketch);
        sketch.bars_warps = rng.bool();
        if rng.u8(..3) == 0 {
            sketch.warps.push(random_jump(rng, sketch, taken, features));
        }
        let (x, y) = sketch.floor()[0];
        taken.push(Ground::new(x as i32, y as i32));
        for _ in 0..rng.usize(..=side) {
            let rectangle = random_rectangle(rng, sketch, taken);
            sketch.doors.extend(rectangle.map(|at| format!("{at}, {}", random_condition(rng, features))));
        }
    }
    planner(&sketches)
}

pub fn places(world: &GameWorld) -> Vec<Place> {
    world.scenes().flat_map(|(scene, map)| map.shape.cells().map(move |cell| Place { scene, cell })).collect()
}

/// A place that is walkable under `flags`.
pub fn random_start(rng: &mut Rng, world: &GameWorld, flags: &Flags) -> Place {
    let mut places = places(world);
    places.retain(|&place| world[place.scene].is_walkable(world.ground(place), flags));
    rng.choice(places).unwrap()
}

pub fn random_flags(rng: &mut Rng, world: &GameWorld) -> Flags {
    FLAGS.into_iter().filter(|_| rng.bool()).filter_map(|name| world.flag(name)).collect()
}
