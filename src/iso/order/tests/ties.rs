//! Boxes that intersect: the tie-break holds steady, and yields to real constraints.

use fastrand::Rng;
use glam::{Vec2, Vec3};

use super::{Bounds, BoxId, Stage, along, beam, block, character, oracle};
use crate::iso::Ground;

#[test]
fn two_characters_through_one_another_change_order_exactly_once() {
    for middle in [Vec2::new(0.3, 0.7), Vec2::new(-3000.1, 4000.7)] {
        for heading in Ground::STEPS.map(Ground::corner) {
            let mut stage = Stage::default();
            let [a, b] = [(); 2].map(|()| stage.insert(character(middle)));
            let mut orders: Vec<bool> = (-100..=100)
                .map(|step| {
                    stage.set(a, character(middle + heading * step as f32 * 0.0029));
                    stage.set(b, character(middle - heading * step as f32 * 0.0023));
                    stage.is_before(a, b, 0.0)
                })
                .collect();
            orders.dedup();
            assert_eq!(orders.len(), 2, "heading {heading} through {middle}");
        }
    }
}

#[test]
fn two_characters_abreast_never_change_order() {
    let mut stage = Stage::default();
    let [a, b] = [(); 2].map(|()| stage.insert(character(Vec2::ZERO)));
    for feet in along(&[[0.1, 0.2], [3000.0, 1700.0]], 2000) {
        stage.set(a, character(feet));
        stage.set(b, character(feet + Vec2::new(0.1, -0.1)));
        assert!(stage.is_before(a, b, 0.0));
    }
}

#[test]
fn a_character_who_brushes_a_long_wall_stays_on_his_side() {
    let mut stage = Stage::default();
    let wall = stage.insert(block([0, 12], [0, 1], [0, 2]));
    let hero = stage.insert(character(Vec2::ZERO));
    for (v, is_behind) in [(-0.2, true), (1.2, false)] {
        for feet in along(&[[0.0, v], [12.0, v]], 50) {
            stage.set(hero, character(feet));
            assert_eq!(stage.is_before(hero, wall, 0.0), is_behind, "at {feet}");
        }
    }
}

#[test]
fn a_tie_break_yields_to_a_box_that_lies_between() {
    // Two walls cross. Whichever wins the tie, a character in one of the side corners says otherwise.
    let mut stage = Stage::of([block([-4, 5], [0, 1], [0, 2]), block([0, 1], [-4, 5], [0, 2])]);
    assert_eq!(stage.order.pieces().len(), 2);
    stage.insert(character([-1.5, 1.5]));
    stage.insert(character([1.5, -1.5]));
    stage.assert_right();
}

#[test]
fn a_post_through_a_slab_spoils_nothing_outside_its_cycle() {
    let (post, slab) = (block([0, 1], [0, 1], [0, 7]), block([-3, 4], [-3, 4], [3, 4]));
    let (on_top, underneath) = (block([-1, 0], [-1, 0], [4, 5]), block([1, 2], [1, 2], [2, 3]));
    let mut stage = Stage::of([post, slab, on_top, character([2.5, -1.5]), character([-1.5, 2.5])]);
    stage.assert_right();
    // The slab is now under a box behind the post, and over one in front of it.
    let last = stage.insert(underneath);
    let mut pieces = stage.order.pieces().to_vec();
    oracle::assert_drawn_once(&stage.boxes, &pieces);
    assert!(oracle::wrong_pixels(&stage.boxes, &pieces) > 0 && pieces.len() < 20);
    pieces.retain(|piece| piece.id != last && stage.bounds(piece.id) != on_top);
    assert_eq!(oracle::wrong_pixels(&stage.boxes, &pieces), 0);
}

#[test]
fn a_heap_of_boxes_through_one_another_is_not_shredded() {
    let mut rng = Rng::with_seed(0);
    let mut stage = Stage::of((0..300).map(|_| beam(&mut rng, 4.0)));
    let pieces = stage.order.pieces().to_vec();
    oracle::assert_drawn_once(&stage.boxes, &pieces);
    assert!(pieces.len() < 300 * 10, "{} pieces", pieces.len());
    // Some of its columns have no right order.
    let (wrong, unfixed) = (oracle::wrong_pixels(&stage.boxes, &pieces), stage.wrong_without_fix_up());
    assert!(wrong < unfixed / 2, "{wrong} wrong, against {unfixed}");
}

/// A house in a wood so dense that crowns run into each other and into its roof.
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

/// Who wins each intersecting pair, in three columns through their intersection.
fn winners(stage: &mut Stage, boxes: &[(BoxId, Bounds)]) -> Vec<bool> {
    let mut winners = Vec::new();
    for (i, &(a, first)) in boxes.iter().enumerate() {
        for &(b, second) in boxes[..i].iter().filter(|(_, second)| first.intersects(*second)) {
            let (left, right) =
                Bounds::new(first.min.max(second.min), first.max.min(second.max)).screen_corners();
            winners.extend([0.1, 0.5, 0.9].map(|part| stage.is_before(a, b, left.lerp(right, part).x)));
        }
    }
    winners
}

#[test]
fn a_forest_holds_still_while_a_character_walks_through() {
    for seed in 0..4 {
        let mut stage = Stage::of(forest(&mut Rng::with_seed(seed), 12));
        let trees = stage.boxes.clone();
        let before = winners(&mut stage, &trees);
        let hero = stage.insert(character(Vec2::ZERO));
        for feet in along(&[[0.0, 3.0], [9.0, 3.0], [9.0, 8.0], [3.0, 8.0], [3.0, 0.0], [12.0, 11.0]], 15) {
            stage.set(hero, character(feet));
            assert!(winners(&mut stage, &trees) == before, "seed {seed}, at {feet}");
        }
        stage.assert_right();
        assert!(stage.order.pieces().len() < trees.len() * 11 / 10);
    }
}

#[test]
fn a_forest_holds_still_while_its_edges_scroll_away() {
    for seed in 0..4 {
        let mut stage = Stage::of(forest(&mut Rng::with_seed(seed), 20));
        let shows_within = |bounds: Bounds, reach: f32| {
            let (top_left, bottom_right) = bounds.screen_corners();
            let middle = Vec2::new(0.0, 200.0);
            top_left.cmplt(middle + reach).all() && bottom_right.cmpgt(middle - reach).all()
        };
        let mut in_view = stage.boxes.clone();
        in_view.retain(|&(_, bounds)| shows_within(bounds, 40.0));
        let before = winners(&mut stage, &in_view);
        for (id, bounds) in stage.boxes.clone() {
            if !shows_within(bounds, 200.0) {
                stage.remove(id);
            }
        }
        assert!(!before.is_empty() && winners(&mut stage, &in_view) == before, "seed {seed}");
    }
}
