//! Random scenes and random changes to them.

use fastrand::Rng;
use glam::Vec2;

use super::{Bounds, Fixture, Piece, character, disjoint_beams, random_beam, random_point};

#[test]
fn packed_overhangs_have_no_wrong_pixel_and_few_cuts() {
    let (mut boxes, mut pieces) = (0, 0);
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let origin = [Vec2::ZERO, Vec2::new(-4000.0, 3000.0), Vec2::new(6000.0, 6000.0)][seed as usize % 3];
        let mut fixture = Fixture::new(
            disjoint_beams(&mut rng, 12.0, 600).iter().map(|bounds| bounds.moved(origin.extend(0.0))),
        );
        fixture.assert_correct();
        boxes += fixture.boxes.len();
        pieces += fixture.order.pieces().len();
    }
    assert!(boxes < pieces && pieces < boxes * 3 / 2, "{pieces} pieces for {boxes} boxes");
}

/// Inserts, removes, teleports or slightly moves a random box. The result may intersect other boxes.
fn random_change(fixture: &mut Fixture, rng: &mut Rng) {
    let (id, bounds) = fixture.boxes[rng.usize(..fixture.boxes.len())];
    match rng.u8(..8) {
        0 => drop(fixture.insert(random_beam(rng, 7.0))),
        1 => drop(fixture.insert(character(random_point(rng).truncate() * 7.0))),
        2 | 3 if fixture.boxes.len() > 20 => fixture.remove(id),
        4 => fixture.set(id, random_beam(rng, 7.0)),
        _ => fixture.set(id, bounds.moved(((random_point(rng) - 0.5) * 0.7).with_z(0.0))),
    }
}

/// Builds several random scenes, and calls `check` after each frame of random changes.
fn for_each_frame(mut check: impl FnMut(&mut Fixture, &mut Rng)) {
    for seed in 0..8 {
        let mut rng = Rng::with_seed(seed);
        let mut fixture = Fixture::new(disjoint_beams(&mut rng, 7.0, 100));
        for _ in 0..30 {
            for _ in 0..rng.u8(1..8) {
                random_change(&mut fixture, &mut rng);
            }
            check(&mut fixture, &mut rng);
        }
    }
}

#[test]
fn no_sequence_of_changes_leaves_a_wrong_pixel() {
    for_each_frame(|fixture, _| fixture.assert_correct());
}

#[test]
fn the_result_depends_on_the_boxes_alone() {
    fn drawn_pieces(fixture: &mut Fixture) -> Vec<(Bounds, f32, f32)> {
        let pieces = fixture.order.pieces().to_vec();
        pieces.into_iter().map(|Piece { id, left, right }| (fixture.bounds(id), left, right)).collect()
    }
    for_each_frame(|fixture, rng| {
        let mut boxes: Vec<Bounds> = fixture.boxes.iter().map(|&(_, bounds)| bounds).collect();
        rng.shuffle(&mut boxes);
        assert_eq!(drawn_pieces(fixture), drawn_pieces(&mut Fixture::new(boxes)));
    });
}

#[test]
fn characters_wander_among_overhangs_with_no_wrong_pixel() {
    for seed in 0..4 {
        let mut rng = Rng::with_seed(seed);
        let mut fixture = Fixture::new(disjoint_beams(&mut rng, 8.0, 60));
        let mut random_position = || random_point(&mut rng).truncate() * 10.0;
        let walkers: Vec<_> = (0..12)
            .map(|_| (fixture.insert(character(random_position())), random_position(), random_position()))
            .collect();
        for frame in 0..40 {
            for &(id, from, to) in &walkers {
                fixture.set(id, character(from.lerp(to, frame as f32 / 40.0)));
            }
            fixture.assert_correct();
        }
    }
}

#[test]
fn memory_stays_bounded_while_boxes_are_added_and_removed() {
    let mut rng = Rng::with_seed(0);
    let mut fixture = Fixture::default();
    let hero = fixture.insert(character(Vec2::ZERO));
    for step in 0..8000 {
        let feet = Vec2::new(step as f32 / 2.0 - 2000.0, 0.0);
        fixture.set(hero, character(feet));
        assert!(fixture.insert(random_beam(&mut rng, 8.0).moved(feet.extend(0.0))).index() <= 50);
        if fixture.boxes.len() > 50 {
            fixture.remove(fixture.boxes[1].0);
        }
        // The second half checks that memory also stays bounded when `pieces` is not called.
        if step < 4000 {
            fixture.order.pieces();
        }
        let order = &fixture.order;
        assert!(order.graph.entry_count() + order.scan.entry_count() < 2000);
    }
    fixture.assert_correct();
}
