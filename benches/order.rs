//! Times one frame of `DrawOrder` against a plain sort and an all-pairs topological sort.
//!
//! Each frame moves a tenth of the boxes and then orders them all. Only `DrawOrder` gets every pixel right:
//! the plain sort ignores the boxes' sizes, and the all-pairs sort ignores cycles.

use std::{collections::HashSet, hint::black_box, time::Duration};

use criterion::{BenchmarkId, Criterion, SamplingMode};
use farwalk::iso::{Bounds, DrawOrder, Ground};
use fastrand::Rng;
use glam::{Vec2, Vec3};

/// At this density a 1920×1080 screen shows about 600 boxes.
const BOXES_PER_CELL: f32 = 0.3;

/// Four cells a second, at 60 frames a second.
const CELLS_PER_FRAME: f32 = 4.0 / 60.0;

/// A character that walks back and forth along a straight line of open ground.
struct Walker {
    from: Vec2,
    heading: Vec2,
    length: f32,
    walked: f32,
}

impl Walker {
    fn step(&mut self) -> Bounds {
        self.walked += CELLS_PER_FRAME;
        if self.walked > self.length {
            self.from += self.heading * self.length;
            self.heading = -self.heading;
            self.walked -= self.length;
        }
        Bounds::standing(self.from + self.heading * self.walked, 0.6, 1.5)
    }
}

/// Props and walkers, placed at random in a square.
struct Town {
    /// The walkers' boxes come first.
    boxes: Vec<Bounds>,
    walkers: Vec<Walker>,
}

impl Town {
    fn new(count: usize) -> Self {
        let mut rng = Rng::with_seed(1);
        let side = (count as f32 / BOXES_PER_CELL).sqrt() as i32;
        let random_cell = |rng: &mut Rng| Ground::new(rng.i32(0..side), rng.i32(0..side));

        let (mut props, mut occupied) = (Vec::new(), HashSet::new());
        while props.len() < count - count / 10 {
            let at = random_cell(&mut rng);
            let corner = Vec3::new(at.u as f32, at.v as f32, 0.0);
            let parts: Vec<_> = random_prop(&mut rng)
                .iter()
                .map(|part| Bounds::new(part.min + corner, part.max + corner))
                .collect();
            let cells: Vec<_> = parts.iter().flat_map(cells_under).collect();
            if !cells.iter().any(|cell| occupied.contains(cell)) {
                occupied.extend(cells);
                props.extend(parts);
            }
        }

        let mut walkers = Vec::new();
        while walkers.len() < count / 10 {
            let from = random_cell(&mut rng).centre();
            let stretch = Vec2::new(rng.i32(-1..=1) as f32, rng.i32(-1..=1) as f32) * 4.0;
            let swept = |i| Bounds::standing(from + stretch * i as f32 / 8.0, 0.6, 1.5);
            let is_open = (0..=8).all(|i| cells_under(&swept(i)).all(|cell| !occupied.contains(&cell)));
            if is_open && stretch != Vec2::ZERO {
                let (heading, length) = stretch.normalize_and_length();
                walkers.push(Walker { from, heading, length, walked: rng.f32() * length });
            }
        }
        let boxes = walkers.iter_mut().map(Walker::step).chain(props).take(count).collect();
        Self { boxes, walkers }
    }

    /// Moves the walkers, and returns their boxes.
    fn step(&mut self) -> &[Bounds] {
        for (bounds, walker) in self.boxes.iter_mut().zip(&mut self.walkers) {
            *bounds = walker.step();
        }
        &self.boxes[..self.walkers.len()]
    }
}

/// The boxes of a random prop: a tree, a crate, a wall, a house with eaves or a gate.
fn random_prop(rng: &mut Rng) -> Vec<Bounds> {
    let length = rng.u8(3..=6).into();
    let parts = match rng.u8(..20) {
        0..6 => vec![([0.3, 0.3, 0.0], [0.7, 0.7, 2.0]), ([-0.6, -0.6, 2.0], [1.6, 1.6, 4.0])],
        6..14 => vec![([0.1, 0.1, 0.0], [0.9, 0.9, 0.8])],
        14..17 => vec![([0.0, 0.3, 0.0], [length, 0.7, 1.5])],
        17..19 => vec![([0.0, 0.0, 0.0], [length, 3.0, 2.0]), ([-0.4, -0.4, 2.0], [length + 0.4, 3.4, 3.5])],
        _ => vec![
            ([0.0, 0.0, 0.0], [1.0, 1.0, 2.0]),
            ([3.0, 0.0, 0.0], [4.0, 1.0, 2.0]),
            ([0.0, 0.0, 2.0], [4.0, 1.0, 3.0]),
        ],
    };
    let swap_axes = rng.bool();
    let orient = |[u, v, z]: [f32; 3]| if swap_axes { [v, u, z] } else { [u, v, z] };
    parts.into_iter().map(|(min, max)| Bounds::new(orient(min), orient(max))).collect()
}

/// The cells that a box stands on. Empty for a box above the ground.
fn cells_under(bounds: &Bounds) -> impl Iterator<Item = Ground> + use<> {
    let (min, max) = (bounds.min.floor().as_ivec3(), bounds.max.ceil().as_ivec3());
    let cells = (min.x..max.x).flat_map(move |u| (min.y..max.y).map(move |v| Ground::new(u, v)));
    cells.filter(move |_| min.z == 0)
}

/// The usual approach in games: sorts by the centre of each box's base.
fn plain_sort(boxes: &[Bounds], order: &mut Vec<(f32, u32)>) {
    order.clear();
    order.extend(boxes.iter().map(|bounds| (bounds.min + bounds.max).truncate().element_sum()).zip(0..));
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
}

/// Tests every pair of silhouettes once, then sorts topologically with a depth-first search.
fn all_pairs(boxes: &[Bounds]) -> Vec<usize> {
    let hexagon = |Bounds { min, max }: &Bounds| {
        let next_axis = |corner: &Vec3| Vec3::new(corner.y, corner.z, corner.x);
        ((min - next_axis(max)).to_vec3a(), (max - next_axis(min)).to_vec3a())
    };
    let hexagons: Vec<_> = boxes.iter().map(hexagon).collect();
    let mut behind = vec![Vec::new(); boxes.len()];
    for (a, &(low, high)) in hexagons.iter().enumerate() {
        for (b, &(other_low, other_high)) in hexagons[..a].iter().enumerate() {
            if (low.cmplt(other_high) & other_low.cmplt(high)).all() {
                let (back, front) = if boxes[a].max.cmple(boxes[b].min).any() { (a, b) } else { (b, a) };
                behind[front].push(back);
            }
        }
    }

    let (mut order, mut stack, mut seen) = (Vec::new(), Vec::new(), vec![false; boxes.len()]);
    for root in 0..boxes.len() {
        let mut enter = |node: usize| (!std::mem::replace(&mut seen[node], true)).then_some(node);
        stack.extend(enter(root));
        while let Some(&node) = stack.last() {
            match behind[node].pop() {
                Some(back) => stack.extend(enter(back)),
                None => order.extend(stack.pop()),
            }
        }
    }
    order
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let mut group = criterion.benchmark_group("frame");
    group.sampling_mode(SamplingMode::Flat);
    for count in [500, 5_000, 50_000] {
        let mut town = Town::new(count);

        let mut order = DrawOrder::default();
        let ids: Vec<_> = town.boxes.iter().map(|&bounds| order.insert(bounds)).collect();
        group.bench_function(BenchmarkId::new("draw_order", count), |bencher| {
            bencher.iter(|| {
                for (&id, &bounds) in ids.iter().zip(town.step()) {
                    order.set(id, bounds);
                }
                black_box(order.pieces());
            });
        });

        let mut sorted = Vec::new();
        group.bench_function(BenchmarkId::new("plain_sort", count), |bencher| {
            bencher.iter(|| {
                town.step();
                plain_sort(&town.boxes, black_box(&mut sorted));
            });
        });

        group.bench_function(BenchmarkId::new("all_pairs", count), |bencher| {
            bencher.iter(|| {
                town.step();
                all_pairs(&town.boxes)
            });
        });
    }
    group.finish();
}
