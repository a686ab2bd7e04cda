//! Scenes that other methods get wrong, and boxes that no map should hold.

use glam::{Vec2, Vec3};

use super::{Bounds, DrawOrder, Piece, Stage, along, block, character, oracle};
use crate::iso::{Cell, Layout, order::solid::Solid};

/// The three beams of the smallest cycle.
fn cycle() -> [Bounds; 3] {
    [block([0, 2], [2, 3], [0, 1]), block([1, 3], [1, 2], [0, 2]), block([0, 1], [1, 3], [1, 2])]
}

/// Walks a character along a path, checking every frame. Returns how many the plain scan gets wrong.
fn walk(stage: &mut Stage, path: &[[f32; 2]]) -> usize {
    let hero = stage.insert(character(path[0]));
    let is_wrong_unfixed = |&feet: &Vec2| {
        stage.set(hero, character(feet));
        stage.assert_right();
        stage.wrong_without_fix_up() > 0
    };
    along(path, 23).filter(is_wrong_unfixed).count()
}

#[test]
fn a_man_in_front_of_the_far_end_of_a_wall() {
    let mut stage = Stage::of([block([0, 8], [0, 1], [0, 2]), character([0.5, 1.5])]);
    assert!(stage.wrong_without_fix_up() > 0);
    stage.assert_right();
}

#[test]
fn an_l_of_walls_that_share_a_cell_does_not_recurse_for_ever() {
    let mut stage = Stage::of([block([0, 4], [0, 1], [0, 2]), block([0, 1], [0, 4], [0, 2])]);
    assert_eq!(stage.order.pieces().len(), 2);
    walk(&mut stage, &[[4.5, 1.5], [1.5, 1.5], [1.5, 4.5], [-0.5, 4.5], [-0.5, -0.5], [4.5, -0.5]]);
}

#[test]
fn twenty_parallel_walls_on_one_scan_row_take_twenty_draws() {
    let mut stage = Stage::of((0..20).map(|i| block([-i - 21, -i], [i, i + 1], [0, 2])));
    stage.assert_right();
    assert_eq!(stage.order.pieces().len(), 20);
}

#[test]
fn a_fix_up_does_not_cover_what_was_right() {
    let mut stage = Stage::of([
        block([2, 6], [0, 1], [0, 1]),
        block([0, 3], [2, 3], [0, 1]),
        block([1, 2], [4, 5], [0, 2]),
    ]);
    stage.assert_right();
    assert_eq!(stage.order.pieces().len(), 3);
}

#[test]
fn a_post_stands_between_a_trunk_and_its_wide_crown() {
    let mut stage = Stage::default();
    let crown = stage.insert(block([0, 3], [0, 3], [2, 3]));
    let post = stage.insert(block([1, 2], [2, 3], [0, 2]));
    let trunk = stage.insert(block([1, 2], [1, 2], [0, 2]));
    assert_eq!(stage.order.pieces(), [trunk, post, crown].map(Piece::whole));
}

#[test]
fn a_cycle_is_cut_and_heals_when_it_is_broken() {
    let mut stage = Stage::of(cycle());
    stage.assert_right();
    assert!((4..=5).contains(&stage.order.pieces().len()));
    stage.remove(stage.boxes[0].0);
    assert_eq!(stage.order.pieces().len(), 2);
}

#[test]
fn a_walk_under_a_gate() {
    let gate = [block([0, 1], [0, 1], [0, 2]), block([3, 4], [0, 1], [0, 2]), block([0, 4], [0, 1], [2, 3])];
    let path = [[1.3, -3.0], [1.3, 3.0], [2.7, 3.0], [2.7, -3.0]];
    walk(&mut Stage::of(gate), &path);
}

#[test]
fn a_walk_round_every_side_of_a_house_with_eaves() {
    let house = [block([0, 6], [0, 3], [0, 2]), block([-1, 7], [-1, 4], [2, 4])];
    let path = [[-0.3, -0.3], [6.3, -0.3], [6.3, 3.3], [-0.3, 3.3], [-0.3, -0.3]];
    assert!(walk(&mut Stage::of(house), &path) > 0);
}

#[test]
fn a_walk_across_a_staggered_map() {
    let ground = |x, y| Layout::Staggered.ground(Cell::new(x, y));
    let walls = [(1, 0, 3, 1), (8, 0, 1, 3), (2, 4, 1, 1), (3, 4, 3, 1), (9, 4, 1, 2), (11, 1, 1, 1)].map(
        |(x, y, along_u, along_v)| {
            let back = ground(x, y);
            block([back.u, back.u + along_u], [back.v, back.v + along_v], [0, 2])
        },
    );
    let path: Vec<_> = (0..12).step_by(2).map(|x| ground(x, 3).centre().to_array()).collect();
    walk(&mut Stage::of(walls), &path);
}

#[test]
fn a_very_long_chain_fits_on_a_small_stack() {
    // Each plank lies on the next, and is longer at the back, so the scan meets them all in reverse.
    let plank = |i: i32| {
        let (u, z) = (i as f32 / 4.0, i as f32 / -64.0);
        Bounds::new([u, 0.0, z], [u + 0.5, 0.25, z + 1.0 / 64.0])
    };
    let mut order = DrawOrder::default();
    let mut ids: Vec<_> = (0..30_000).map(|i| Piece::whole(order.insert(plank(i)))).collect();
    assert!(order.scan_only() == ids);
    ids.reverse();
    let small_stack = std::thread::Builder::new().stack_size(64 * 1024);
    assert!(small_stack.spawn(move || order.pieces() == ids).unwrap().join().unwrap());
}

#[test]
fn boxes_that_touch_up_to_rounding_are_disjoint() {
    for origin in [0.0, -7.7, 5000.3] {
        // Were they to count as intersecting, the cycle would be settled by giving up tie-breaks.
        let swollen = cycle()
            .map(|bounds| bounds.moved(Vec2::splat(origin)))
            .map(|Bounds { min, max }| Bounds::new(min.map(f32::next_down), max.map(f32::next_up)));
        let [a, b, c] = swollen.map(Solid::new);
        for (back, front) in [(b, a), (a, c), (c, b)] {
            assert!(back.reaches(front).order().is_lt() && !back.reaches(front).is_tie());
        }
        Stage::of(swollen).assert_right();
    }
}

#[test]
fn flat_boxes_are_ordered_like_any_other() {
    let mut stage = Stage::default();
    let awning = stage.insert(block([-3, 3], [-3, 3], [2, 2]));
    let poster = stage.insert(block([-4, 1], [1, 1], [0, 2]));
    let hero = stage.insert(character([0.5, 0.5]));
    let mat = stage.insert(block([0, 1], [0, 1], [0, 0]));
    let carpet = stage.insert(block([-1, 9], [-1, 9], [0, 0]));
    assert_eq!(stage.order.pieces(), [carpet, mat, hero, poster, awning].map(Piece::whole));
}

#[test]
fn absurd_boxes_are_drawn_once_and_do_no_harm() {
    let values = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e9, 9e5, 3000.0, 0.0, 1.0, 1e-30];
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut corner = || Vec3::from([(); 3].map(|()| values[rng.usize(..values.len())]));
        let mut stage = Stage::of(cycle());
        for _ in 0..40 {
            let id = stage.insert(Bounds { min: corner(), max: corner() });
            stage.set(id, Bounds { min: corner(), max: corner() });
        }
        let pieces = stage.order.pieces().to_vec();
        oracle::assert_drawn_once(&stage.boxes, &pieces);
        assert!(pieces.len() < 1000 && stage.order.scene.entries() < 50_000);
        for (id, _) in stage.boxes.split_off(3) {
            stage.remove(id);
        }
        stage.assert_right();
    }
}

#[test]
fn a_removed_box_stays_removed() {
    let mut order = DrawOrder::default();
    let id = order.insert(character([0.0, 0.0]));
    order.remove(id);
    order.remove(id);
    order.set(id, character([1.0, 0.0]));
    assert_eq!(order.pieces(), []);
    assert_ne!(order.insert(character([0.0, 0.0])), order.insert(character([1.0, 0.0])));
}

#[test]
fn a_zone_covers_its_box() {
    let stage = Stage::of([block([-9, 2], [3, 4], [0, 5]), block([-900, 900], [-900, 900], [-1, 0])]);
    for &(id, bounds) in &stage.boxes {
        let ((first, last), (top_left, bottom_right)) = (stage.order.zone(id), bounds.screen_corners());
        assert!(first.cmple(top_left).all() && last.cmpge(bottom_right).all());
    }
}
