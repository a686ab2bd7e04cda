//! Random scenes and random changes to them.

use fastrand::Rng;
use glam::Vec2;

use super::{Bounds, Piece, Stage, beam, character, disjoint_beams, point};

#[test]
fn packed_overhangs_have_no_wrong_pixel_and_few_cuts() {
    let (mut boxes, mut pieces) = (0, 0);
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let origin = [Vec2::ZERO, Vec2::new(-4000.0, 3000.0), Vec2::new(6000.0, 6000.0)][seed as usize % 3];
        let mut stage = Stage::of(disjoint_beams(&mut rng, 12.0, 600).iter().map(|beam| beam.moved(origin)));
        stage.assert_right();
        boxes += stage.boxes.len();
        pieces += stage.order.pieces().len();
    }
    assert!(boxes < pieces && pieces < boxes * 3 / 2, "{pieces} pieces for {boxes} boxes");
}

/// Inserts, removes, teleports or nudges a box, with no care for what it intersects.
fn change(stage: &mut Stage, rng: &mut Rng) {
    let (id, bounds) = stage.boxes[rng.usize(..stage.boxes.len())];
    match rng.u8(..8) {
        0 => drop(stage.insert(beam(rng, 7.0))),
        1 => drop(stage.insert(character(point(rng).truncate() * 7.0))),
        2 | 3 if stage.boxes.len() > 20 => stage.remove(id),
        4 => stage.set(id, beam(rng, 7.0)),
        _ => stage.set(id, bounds.moved((point(rng).truncate() - 0.5) * 0.7)),
    }
}

/// Calls `check` on frame after frame of changing scenes.
fn for_each_frame(mut check: impl FnMut(&mut Stage, &mut Rng)) {
    for seed in 0..8 {
        let mut rng = Rng::with_seed(seed);
        let mut stage = Stage::of(disjoint_beams(&mut rng, 7.0, 100));
        for _ in 0..30 {
            for _ in 0..rng.u8(1..8) {
                change(&mut stage, &mut rng);
            }
            check(&mut stage, &mut rng);
        }
    }
}

#[test]
fn no_sequence_of_changes_leaves_a_wrong_pixel() {
    for_each_frame(|stage, _| stage.assert_right());
}

#[test]
fn the_result_depends_on_the_boxes_alone() {
    fn picture(stage: &mut Stage) -> Vec<(Bounds, f32, f32)> {
        let pieces = stage.order.pieces().to_vec();
        pieces.into_iter().map(|Piece { id, left, right }| (stage.bounds(id), left, right)).collect()
    }
    for_each_frame(|stage, rng| {
        let mut boxes: Vec<Bounds> = stage.boxes.iter().map(|&(_, bounds)| bounds).collect();
        rng.shuffle(&mut boxes);
        assert_eq!(picture(stage), picture(&mut Stage::of(boxes)));
    });
}

#[test]
fn characters_wander_among_overhangs_with_no_wrong_pixel() {
    for seed in 0..4 {
        let mut rng = Rng::with_seed(seed);
        let mut stage = Stage::of(disjoint_beams(&mut rng, 8.0, 60));
        let mut place = || point(&mut rng).truncate() * 10.0;
        let walkers: Vec<_> = (0..12).map(|_| (stage.insert(character(place())), place(), place())).collect();
        for frame in 0..40 {
            for &(id, from, to) in &walkers {
                stage.set(id, character(from.lerp(to, frame as f32 / 40.0)));
            }
            stage.assert_right();
        }
    }
}

#[test]
fn memory_stays_flat_on_a_long_journey() {
    let mut rng = Rng::with_seed(0);
    let mut stage = Stage::default();
    let hero = stage.insert(character(Vec2::ZERO));
    for step in 0..8000 {
        let feet = Vec2::new(step as f32 / 2.0 - 2000.0, 0.0);
        stage.set(hero, character(feet));
        assert!(stage.insert(beam(&mut rng, 8.0).moved(feet)).index() <= 50);
        if stage.boxes.len() > 50 {
            stage.remove(stage.boxes[1].0);
        }
        // Nothing piles up while nobody asks for the order, either.
        if step < 4000 {
            stage.order.pieces();
        }
        let order = &stage.order;
        assert!(order.scene.entries() + order.scan.entries() < 2000);
    }
    stage.assert_right();
}
