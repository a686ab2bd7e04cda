//! Shows where to do a monster's trick, while its lesson is shown.

use bevy::prelude::*;

use super::{
    ViewSet, depth, on_ground,
    shapes::{Shapes, tinted},
    shown_if,
};
use crate::{
    iso::CELL_SIZE,
    play::{Fighter, GuardBreak, GuardBreaks, Hero, Lessons, Stage},
};

const MOST_MARKS: usize = 3;
const GREEN: Color = Color::srgb(0.4, 1.0, 0.5);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_marks).add_systems(Update, place_marks.in_set(ViewSet::Animate));
}

#[derive(Component)]
struct LessonMark(usize);

fn spawn_marks(mut commands: Commands, shapes: Res<Shapes>) {
    for index in 0..MOST_MARKS {
        commands.spawn((
            Name::new("Lesson mark"),
            LessonMark(index),
            tinted(&shapes.ring, CELL_SIZE, GREEN),
            Visibility::Hidden,
        ));
    }
}

fn place_marks(
    time: Res<Time>,
    stage: Res<Stage>,
    lessons: Res<Lessons>,
    guard_breaks: GuardBreaks,
    hero: Single<&Fighter, With<Hero>>,
    mut marks: Query<(&LessonMark, &mut Transform, &mut Visibility)>,
) {
    let is_shown = |kind| stage.weakness(kind).is_some_and(|it| lessons.is_shown(it.trick, &hero));
    let (cells, size) = match guard_breaks.nearest().filter(|&(kind, _)| is_shown(kind)) {
        Some((_, GuardBreak::Stand(cells))) => (cells, 0.9),
        Some((_, GuardBreak::Use(object))) => (vec![object.home], 1.7),
        _ => (Vec::new(), 0.0),
    };
    for (mark, mut transform, mut visibility) in &mut marks {
        visibility.set_if_neq(shown_if(mark.0 < cells.len()));
        if let Some(&cell) = cells.get(mark.0) {
            let place = on_ground(stage[stage.scene()].centre(cell), depth::MARKS);
            *transform =
                place.with_scale(Vec3::splat(size * (1.0 + 0.1 * (time.elapsed_secs() * 7.0).sin())));
            // It is drawn over the light, so that it shows in the dark.
            transform.translation.z = depth::GLOW;
        }
    }
}
