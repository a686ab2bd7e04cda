//! Intersecting boxes: the tie-break does not flicker, and constraints between disjoint boxes override it.

use fastrand::Rng;
use glam::{Vec2, Vec3};

use super::{Bounds, BoxId, Fixture, block, character, oracle, points_along, random_beam};
use crate::iso::Ground;

#[test]
fn two_characters_through_one_another_change_order_exactly_once() {
    for middle in [Vec2::new(0.3, 0.7), Vec2::new(-3000.1, 4000.7)] {
        for heading in Ground::STEPS.map(Ground::corner) {
            let mut fixture = Fixture::default();
            let [a, b] = [(); 2].map(|()| fixture.insert(character(middle)));
            let mut orders: Vec<bool> = (-100..=100)
                .map(|step| {
                    fixture.set(a, character(middle + heading * step as f32 * 0.0029));
                    fixture.set(b, character(middle - heading * step as f32 * 0.0023));
                    fixture.is_before(a, b, 0.0)
                })
                .collect();
            orders.dedup();
            assert_eq!(orders.len(), 2, "heading {heading} through {middle}");
        }
    }
}

#[test]
fn two_characters_abreast_never_change_order() {
    let mut fixture = Fixture::default();
    let [a, b] = [(); 2].map(|()| fixture.insert(character(Vec2::ZERO)));
    for feet in points_along(&[[0.1, 0.2], [3000.0, 1700.0]], 2000) {
        fixture.set(a, character(feet));
        fixture.set(b, character(feet + Vec2::new(0.1, -0.1)));
        assert!(fixture.is_before(a, b, 0.0));
    }
}

#[test]
fn a_character_who_brushes_a_long_wall_stays_on_his_side() {
    let mut fixture = Fixture::default();
    let wall = fixture.insert(block([0, 12], [0, 1], [0, 2]));
    let hero = fixture.insert(character(Vec2::ZERO));
    for (v, is_behind) in [(-0.2, true), (1.2, false)] {
        for feet in points_along(&[[0.0, v], [12.0, v]], 50) {
            fixture.set(hero, character(feet));
            assert_eq!(fixture.is_before(hero, wall, 0.0), is_behind, "at {feet}");
        }
    }
}

#[test]
fn a_box_that_lies_between_overrides_a_tie_break() {
    // Two walls cross. Whichever the tie-break draws first, a character in one of the side corners requires
    // the opposite order.
    let mut fixture = Fixture::new([block([-4, 5], [0, 1], [0, 2]), block([0, 1], [-4, 5], [0, 2])]);
    assert_eq!(fixture.order.pieces().len(), 2);
    fixture.insert(character([-1.5, 1.5]));
    fixture.insert(character([1.5, -1.5]));
    fixture.assert_correct();
}

#[test]
fn a_post_through_a_slab_has_wrong_pixels_only_in_its_cycle() {
    let (post, slab) = (block([0, 1], [0, 1], [0, 7]), block([-3, 4], [-3, 4], [3, 4]));
    let (on_top, underneath) = (block([-1, 0], [-1, 0], [4, 5]), block([1, 2], [1, 2], [2, 3]));
    let mut fixture = Fixture::new([post, slab, on_top, character([2.5, -1.5]), character([-1.5, 2.5])]);
    fixture.assert_correct();
    // This adds a box under the slab and in front of the post. With `on_top`, which is on the slab and behind
    // the post, it forms a cycle that no cut can break.
    let last = fixture.insert(underneath);
    let mut pieces = fixture.order.pieces().to_vec();
    oracle::assert_drawn_once(&fixture.boxes, &pieces);
    assert!(oracle::wrong_pixels(&fixture.boxes, &pieces) > 0 && pieces.len() < 20);
    pieces.retain(|piece| piece.id != last && fixture.bounds(piece.id) != on_top);
    assert_eq!(oracle::wrong_pixels(&fixture.boxes, &pieces), 0);
}

#[test]
fn a_pile_of_intersecting_boxes_is_cut_into_few_pieces() {
    let mut rng = Rng::with_seed(0);
    let mut fixture = Fixture::new((0..300).map(|_| random_beam(&mut rng, 4.0)));
    let pieces = fixture.order.pieces().to_vec();
    oracle::assert_drawn_once(&fixture.boxes, &pieces);
    assert!(pieces.len() < 300 * 10, "{} pieces", pieces.len());
    // Some columns of the pile have no correct order.
    let (wrong, unfixed) =
        (oracle::wrong_pixels(&fixture.boxes, &pieces), fixture.wrong_pixels_without_fix_up());
    assert!(wrong < unfixed / 2, "{wrong} wrong, against {unfixed}");
}

/// A house in a forest so dense that the crowns intersect each other and its roof.
fn forest(rng: &mut Rng, side: u32) -> Vec<Bounds> {
    let walls = block([4, 8], [4, 7], [0, 2]);
    let mut boxes = vec![walls, Bounds::new([3.6, 3.6, 2.0], [8.4, 7.4, 3.5])];
    for cell in Ground::default().rectangle(side, side) {
        let (width, bottom, top) = [(2.0, 1.6, 4.5), (2.6, 2.0, 4.0), (3.0, 2.2, 5.0)][rng.usize(..3)];
        let trunk = Bounds::standing(cell.centre(), 0.4, bottom);
        let crown = Bounds::standing(cell.centre(), width, top);
        if rng.f32() < 0.45 && !trunk.intersects(walls) {
            boxes.extend([trunk, Bounds { min: crown.min + Vec3::Z * bottom, ..crown }]);
        }
    }
    boxes
}

/// For each intersecting pair, which box is drawn first, sampled in three columns through the intersection.
fn tie_results(fixture: &mut Fixture, boxes: &[(BoxId, Bounds)]) -> Vec<bool> {
    let mut tie_results = Vec::new();
    for (i, &(a, first)) in boxes.iter().enumerate() {
        for &(b, second) in boxes[..i].iter().filter(|(_, second)| first.intersects(*second)) {
            let (left, right) =
                Bounds::new(first.min.max(second.min), first.max.min(second.max)).screen_corners();
            tie_results.extend([0.1, 0.5, 0.9].map(|part| fixture.is_before(a, b, left.lerp(right, part).x)));
        }
    }
    tie_results
}

#[test]
fn a_forest_keeps_its_order_while_a_character_walks_through() {
    for seed in 0..4 {
        let mut fixture = Fixture::new(forest(&mut Rng::with_seed(seed), 12));
        let trees = fixture.boxes.clone();
        let before = tie_results(&mut fixture, &trees);
        let hero = fixture.insert(character(Vec2::ZERO));
        for feet in
            points_along(&[[0.0, 3.0], [9.0, 3.0], [9.0, 8.0], [3.0, 8.0], [3.0, 0.0], [12.0, 11.0]], 15)
        {
            fixture.set(hero, character(feet));
            assert!(tie_results(&mut fixture, &trees) == before, "seed {seed}, at {feet}");
        }
        fixture.assert_correct();
        assert!(fixture.order.pieces().len() < trees.len() * 11 / 10);
    }
}

#[test]
fn a_forest_keeps_its_order_when_distant_trees_are_removed() {
    for seed in 0..4 {
        let mut fixture = Fixture::new(forest(&mut Rng::with_seed(seed), 20));
        let is_near_view_centre = |bounds: Bounds, reach: f32| {
            let (top_left, bottom_right) = bounds.screen_corners();
            let middle = Vec2::new(0.0, 200.0);
            top_left.cmplt(middle + reach).all() && bottom_right.cmpgt(middle - reach).all()
        };
        let mut in_view = fixture.boxes.clone();
        in_view.retain(|&(_, bounds)| is_near_view_centre(bounds, 40.0));
        let before = tie_results(&mut fixture, &in_view);
        for (id, bounds) in fixture.boxes.clone() {
            if !is_near_view_centre(bounds, 200.0) {
                fixture.remove(id);
            }
        }
        assert!(!before.is_empty() && tie_results(&mut fixture, &in_view) == before, "seed {seed}");
    }
}
