//! Marks the cells that an attack is about to strike, and shows its bolt in flight.

use bevy::prelude::*;

use super::{
    ImageCache, ViewSet, VisualOf, depth, on_ground,
    shapes::{Shapes, tinted},
    to_world,
};
use crate::{
    iso::CELL_SIZE,
    play::{Attacking, SpawnedActor, Stage, Stunned, Walker},
    world::AttackShape,
};

const DANGER: Color = Color::srgb(1.0, 0.16, 0.08);
const IMPACT: Color = Color::srgb(1.0, 0.93, 0.7);
const BOLT: Color = Color::srgb(0.6, 0.95, 1.0);
/// A bolt is in the air for this last fraction of its attack's warning time.
const FLIGHT: f32 = 0.35;
const STARS: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn_marks, animate_marks, circle_stars).chain().in_set(ViewSet::Animate));
}

/// A [`VisualOf`] the monster, at a point of the ground.
#[derive(Component)]
struct AttackMark(Kind, Vec3);

#[derive(Clone, Copy)]
enum Kind {
    Outline,
    /// It grows to fill the cell as the attack comes.
    Filling,
    Bolt(Color),
}

/// One of the stars round the head of a stunned monster, with its angle.
#[derive(Component)]
struct Star(f32);

fn spawn_marks(
    mut commands: Commands,
    stage: Res<Stage>,
    shapes: Res<Shapes>,
    mut images: ImageCache,
    attacks: Query<(Entity, &Attacking), Added<Attacking>>,
    stunned: Query<Entity, Added<Stunned>>,
) {
    let scene = &stage[stage.scene()];
    for (monster, attacking) in &attacks {
        let mut spawn = |kind, cell, shape: &Handle<Image>, size| {
            commands.spawn((
                AttackMark(kind, scene.centre(cell)),
                tinted(shape, size, Color::NONE),
                VisualOf(monster),
            ));
        };
        for &cell in &attacking.cells {
            spawn(Kind::Outline, cell, &shapes.diamond, CELL_SIZE * 1.08);
            spawn(Kind::Filling, cell, &shapes.tile, CELL_SIZE);
        }
        if let Some(icon) = attacking.attack.missile {
            spawn(
                Kind::Bolt(Color::WHITE),
                attacking.aim,
                &images.image(stage.art.icons[icon]),
                Vec2::splat(54.0),
            );
        } else if matches!(attacking.attack.shape, AttackShape::Bolt(_)) {
            spawn(Kind::Bolt(BOLT), attacking.aim, &shapes.glow, Vec2::splat(54.0));
        }
    }
    for (monster, index) in stunned.iter().flat_map(|monster| (0..STARS).map(move |index| (monster, index))) {
        let angle = std::f32::consts::TAU * f32::from(index) / f32::from(STARS);
        commands.spawn((Star(angle), tinted(&shapes.glow, Vec2::splat(16.0), IMPACT), VisualOf(monster)));
    }
}

fn animate_marks(
    mut commands: Commands,
    ticks: Res<Time<Fixed>>,
    stage: Res<Stage>,
    monsters: Query<(&Attacking, &Walker)>,
    mut marks: Query<(Entity, &AttackMark, &VisualOf, &mut Sprite, &mut Transform)>,
) {
    for (entity, &AttackMark(kind, point), shows, mut sprite, mut transform) in &mut marks {
        let Ok((attacking, walker)) = monsters.get(shows.0) else {
            commands.entity(entity).despawn();
            continue;
        };
        let coming = (attacking.seconds / attacking.attack.warning.max(0.01)).min(1.0);
        let fading = (1.0 - (attacking.seconds - attacking.attack.warning) / Attacking::RECOVERY_SECONDS)
            .clamp(0.0, 1.0);
        let glowing = |point| Transform::from_translation(to_world(point).extend(depth::GLOW));
        (sprite.color, *transform) = match kind {
            Kind::Outline | Kind::Filling if attacking.has_landed() => {
                (IMPACT.with_alpha(fading), on_ground(point, depth::MARKS))
            }
            Kind::Outline => (DANGER, on_ground(point, depth::MARKS)),
            Kind::Filling => (
                DANGER.with_alpha(0.7),
                on_ground(point, depth::MARKS).with_scale(Vec3::splat(0.25 + 0.75 * coming)),
            ),
            Kind::Bolt(colour) => {
                let flown = ((coming - 1.0) / FLIGHT + 1.0).max(0.0);
                let at = (walker.feet(&stage, &ticks) + Vec3::Z * 2.2).lerp(point, flown)
                    + Vec3::Z * 4.0 * flown * (1.0 - flown);
                (
                    colour.with_alpha(fading),
                    glowing(at).with_scale(Vec3::splat(0.3 + 0.7 * coming + 0.8 * (1.0 - fading))),
                )
            }
        };
    }
}

fn circle_stars(
    mut commands: Commands,
    (time, ticks): (Res<Time>, Res<Time<Fixed>>),
    stage: Res<Stage>,
    monsters: Query<(&Walker, &SpawnedActor), With<Stunned>>,
    mut stars: Query<(Entity, &Star, &VisualOf, &mut Transform)>,
) {
    for (entity, star, shows, mut transform) in &mut stars {
        let Ok((walker, who)) = monsters.get(shows.0) else {
            commands.entity(entity).despawn();
            continue;
        };
        let around = Vec2::from_angle(star.0 + 5.0 * time.elapsed_secs()) * 0.35;
        transform.translation =
            to_world(walker.feet(&stage, &ticks) + around.extend(stage.head_height(who.actor).max(1.7)))
                .extend(depth::GLOW);
    }
}
