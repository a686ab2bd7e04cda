//! Specific arrangements that other sorting methods get wrong, and degenerate boxes.

use glam::{Vec2, Vec3};

use super::{Bounds, DrawOrder, Fixture, Piece, block, character, oracle, points_along};
use crate::iso::{Cell, Layout, order::aabb::Aabb};

/// The three beams of the smallest cycle.
fn cycle() -> [Bounds; 3] {
    [block([0, 2], [2, 3], [0, 1]), block([1, 3], [1, 2], [0, 2]), block([0, 1], [1, 3], [1, 2])]
}

/// Moves a character along a path and checks every frame. Returns the number of frames that would be wrong
/// without the fix-up.
fn walk_path(fixture: &mut Fixture, path: &[[f32; 2]]) -> usize {
    let hero = fixture.insert(character(path[0]));
    let is_wrong_without_fix_up = |&feet: &Vec2| {
        fixture.set(hero, character(feet));
        fixture.assert_correct();
        fixture.wrong_pixels_without_fix_up() > 0
    };
    points_along(path, 23).filter(is_wrong_without_fix_up).count()
}

#[test]
fn a_character_in_front_of_the_far_end_of_a_wall() {
    let mut fixture = Fixture::new([block([0, 8], [0, 1], [0, 2]), character([0.5, 1.5])]);
    assert!(fixture.wrong_pixels_without_fix_up() > 0);
    fixture.assert_correct();
}

#[test]
fn an_l_of_walls_that_share_a_cell_does_not_recurse_for_ever() {
    let mut fixture = Fixture::new([block([0, 4], [0, 1], [0, 2]), block([0, 1], [0, 4], [0, 2])]);
    assert_eq!(fixture.order.pieces().len(), 2);
    walk_path(&mut fixture, &[[4.5, 1.5], [1.5, 1.5], [1.5, 4.5], [-0.5, 4.5], [-0.5, -0.5], [4.5, -0.5]]);
}

#[test]
fn twenty_parallel_walls_on_one_scan_row_take_twenty_draws() {
    let mut fixture = Fixture::new((0..20).map(|i| block([-i - 21, -i], [i, i + 1], [0, 2])));
    fixture.assert_correct();
    assert_eq!(fixture.order.pieces().len(), 20);
}

#[test]
fn a_fix_up_does_not_cover_correctly_ordered_boxes() {
    let mut fixture = Fixture::new([
        block([2, 6], [0, 1], [0, 1]),
        block([0, 3], [2, 3], [0, 1]),
        block([1, 2], [4, 5], [0, 2]),
    ]);
    fixture.assert_correct();
    assert_eq!(fixture.order.pieces().len(), 3);
}

#[test]
fn a_post_stands_between_a_trunk_and_its_wide_crown() {
    let mut fixture = Fixture::default();
    let crown = fixture.insert(block([0, 3], [0, 3], [2, 3]));
    let post = fixture.insert(block([1, 2], [2, 3], [0, 2]));
    let trunk = fixture.insert(block([1, 2], [1, 2], [0, 2]));
    assert_eq!(fixture.order.pieces(), [trunk, post, crown].map(Piece::whole));
}

#[test]
fn a_cycle_is_cut_until_one_of_its_boxes_is_removed() {
    let mut fixture = Fixture::new(cycle());
    fixture.assert_correct();
    assert!((4..=5).contains(&fixture.order.pieces().len()));
    fixture.remove(fixture.boxes[0].0);
    assert_eq!(fixture.order.pieces().len(), 2);
}

#[test]
fn a_walk_under_a_gate() {
    let gate = [block([0, 1], [0, 1], [0, 2]), block([3, 4], [0, 1], [0, 2]), block([0, 4], [0, 1], [2, 3])];
    let path = [[1.3, -3.0], [1.3, 3.0], [2.7, 3.0], [2.7, -3.0]];
    walk_path(&mut Fixture::new(gate), &path);
}

#[test]
fn a_walk_round_every_side_of_a_house_with_eaves() {
    let house = [block([0, 6], [0, 3], [0, 2]), block([-1, 7], [-1, 4], [2, 4])];
    let path = [[-0.3, -0.3], [6.3, -0.3], [6.3, 3.3], [-0.3, 3.3], [-0.3, -0.3]];
    assert!(walk_path(&mut Fixture::new(house), &path) > 0);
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
    walk_path(&mut Fixture::new(walls), &path);
}

#[test]
fn a_very_long_chain_fits_on_a_small_stack() {
    // Each plank lies on top of the next but is further back, so the scan order is exactly reversed.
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
        // If these counted as intersecting, the cycle would be broken by dropping tie-breaks instead of by a
        // cut.
        let enlarged = cycle()
            .map(|bounds| bounds.moved(Vec2::splat(origin).extend(0.0)))
            .map(|Bounds { min, max }| Bounds::new(min.map(f32::next_down), max.map(f32::next_up)));
        let [a, b, c] = enlarged.map(Aabb::new);
        for (back, front) in [(b, a), (a, c), (c, b)] {
            assert!(back.penetration(front).order().is_lt() && !back.penetration(front).is_tie());
        }
        Fixture::new(enlarged).assert_correct();
    }
}

#[test]
fn flat_boxes_are_ordered_like_any_other() {
    let mut fixture = Fixture::default();
    let awning = fixture.insert(block([-3, 3], [-3, 3], [2, 2]));
    let poster = fixture.insert(block([-4, 1], [1, 1], [0, 2]));
    let hero = fixture.insert(character([0.5, 0.5]));
    let mat = fixture.insert(block([0, 1], [0, 1], [0, 0]));
    let carpet = fixture.insert(block([-1, 9], [-1, 9], [0, 0]));
    assert_eq!(fixture.order.pieces(), [carpet, mat, hero, poster, awning].map(Piece::whole));
}

#[test]
fn extreme_and_nan_boxes_are_drawn_once_and_leave_the_others_correct() {
    let values = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e9, 9e5, 3000.0, 0.0, 1.0, 1e-30];
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut corner = || Vec3::from([(); 3].map(|()| values[rng.usize(..values.len())]));
        let mut fixture = Fixture::new(cycle());
        for _ in 0..40 {
            let id = fixture.insert(Bounds { min: corner(), max: corner() });
            fixture.set(id, Bounds { min: corner(), max: corner() });
        }
        let pieces = fixture.order.pieces().to_vec();
        oracle::assert_drawn_once(&fixture.boxes, &pieces);
        assert!(pieces.len() < 1000 && fixture.order.graph.entry_count() < 50_000);
        for (id, _) in fixture.boxes.split_off(3) {
            fixture.remove(id);
        }
        fixture.assert_correct();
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
    let fixture = Fixture::new([block([-9, 2], [3, 4], [0, 5]), block([-900, 900], [-900, 900], [-1, 0])]);
    for &(id, bounds) in &fixture.boxes {
        let ((first, last), (top_left, bottom_right)) = (fixture.order.zone(id), bounds.screen_corners());
        assert!(first.cmple(top_left).all() && last.cmpge(bottom_right).all());
    }
}
