//! Marks on the ground: the cell under the cursor, the path ahead, its end, and the target.

use bevy::prelude::*;

use super::{
    Hovered, Pick, ViewSet, depth, on_ground,
    shapes::{Shapes, tinted},
    shown_if,
};
use crate::{
    iso::{CELL_SIZE, Ground},
    play::{Dialogue, Errands, Hero, SpawnedActors, Stage, Walker},
    world::Placement,
};

/// The most dots that are shown. A longer path than this runs out of view.
const MOST_DOTS: usize = 80;
const GOLD: Color = Color::srgb(1.0, 0.86, 0.42);
const RED: Color = Color::srgb(1.0, 0.36, 0.28);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hovered>()
        .add_systems(Startup, spawn_marks)
        .add_systems(Update, place_marks.in_set(ViewSet::Animate));
}

#[derive(Component, Clone, Copy)]
enum Mark {
    HoveredCell,
    HoveredResident,
    Target,
    Destination,
    /// A dot of the path. A cell's dot is chosen by its distance from the path's end, modulo [`MOST_DOTS`],
    /// so the dots do not move as the hero walks.
    Dot(usize),
}

fn spawn_marks(mut commands: Commands, shapes: Res<Shapes>) {
    let dots = (0..MOST_DOTS).map(|index| (Mark::Dot(index), &shapes.bead, 0.22));
    let others = [
        (Mark::HoveredCell, &shapes.diamond, 1.1),
        (Mark::HoveredResident, &shapes.ring, 0.95),
        (Mark::Target, &shapes.ring, 0.95),
        (Mark::Destination, &shapes.ring, 0.7),
    ];
    for (mark, shape, size) in dots.chain(others) {
        commands.spawn((Name::new("Mark"), mark, tinted(shape, CELL_SIZE * size, GOLD), Visibility::Hidden));
    }
}

fn place_marks(
    time: Res<Time>,
    ticks: Res<Time<Fixed>>,
    stage: Res<Stage>,
    hovered: Res<Hovered>,
    dialogue: Res<Dialogue>,
    errands: Res<Errands>,
    spawned: Res<SpawnedActors>,
    hero: Single<&Walker, With<Hero>>,
    walkers: Query<&Walker>,
    mut marks: Query<(&Mark, &mut Sprite, &mut Transform, &mut Visibility)>,
) {
    let at_feet = |resident: Placement| {
        let walker =
            walkers.get(spawned.entity(resident)?).ok().filter(|walker| walker.scene() == stage.scene())?;
        Some((
            walker.feet(&stage, &ticks),
            if stage[resident.actor].monster().is_some() { RED } else { GOLD },
        ))
    };
    let scene = &stage[stage.scene()];
    let length = hero.path().count();
    let mut dots: [Option<Ground>; MOST_DOTS] = [None; MOST_DOTS];
    for (index, cell) in hero.path().enumerate().take(MOST_DOTS.min(length.saturating_sub(1))) {
        dots[(length - index) % MOST_DOTS] = Some(cell);
    }

    for (&mark, sprite, mut transform, mut visibility) in &mut marks {
        let shown = match (mark, hovered.0.filter(|_| !dialogue.is_open())) {
            (Mark::HoveredCell, Some(Pick::Ground(cell))) => Some((
                scene.centre(cell),
                if scene.is_floor(cell) { Color::WHITE } else { RED }.with_alpha(0.6),
            )),
            (Mark::HoveredResident, Some(Pick::Actor(resident))) => at_feet(resident),
            (Mark::HoveredCell | Mark::HoveredResident, _) => None,
            (Mark::Target, _) => errands.target().and_then(at_feet),
            (Mark::Destination, _) => hero.path().last().map(|cell| (scene.centre(cell), GOLD)),
            (Mark::Dot(index), _) => dots[index].map(|cell| (scene.centre(cell), GOLD)),
        };
        visibility.set_if_neq(shown_if(shown.is_some()));
        if let Some((point, colour)) = shown {
            let pulse = if matches!(mark, Mark::Destination) {
                1.0 + 0.14 * (time.elapsed_secs() * 7.0).sin()
            } else {
                1.0
            };
            transform.set_if_neq(on_ground(point, depth::MARKS).with_scale(Vec3::splat(pulse)));
            sprite.map_unchanged(|sprite| &mut sprite.color).set_if_neq(colour);
        }
    }
}
