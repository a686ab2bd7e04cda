//! Things that move by themselves: swaying props, smoke, petals, birds, fish, cloud and the like.
//!
//! A particle keeps no state. Its place follows from its seed and the time.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{
    DespawnOnSceneChange, ViewSet, Viewport, depth,
    shapes::{Shapes, tinted},
    shown_if, to_world,
};
use crate::{
    play::Stage,
    world::{LEVEL_HEIGHT, VisualEffect},
};

/// How far a prop leans, in radians. It is small, so that the prop stays within its boxes.
const SWAY: f32 = 0.014;
/// A scene's particles repeat over a rectangle this much larger than the view, so none is seen to wrap round.
const MARGIN: f32 = 260.0;
/// Mist lies this many levels above a scene's lowest ground.
const MIST_LEVELS: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    let spawn = spawn_scene_particles.run_if(resource_changed::<Stage>);
    app.init_resource::<ReducedMotion>()
        .add_systems(Update, (spawn, sway, move_particles).chain().in_set(ViewSet::Animate));
}

/// If true, nothing sways and there are no particles.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct ReducedMotion(pub bool);

/// On a part of a prop, which turns about the prop's `foot`. `rest` is where the part's centre is while it is
/// upright. Both are in Bevy's world coordinates.
#[derive(Component)]
pub(super) struct Sways {
    pub foot: Vec2,
    pub rest: Vec2,
}

#[derive(Component)]
#[require(Transform)]
pub(super) struct Particle {
    effect: VisualEffect,
    /// Three random numbers from 0 to 1.
    seed: Vec3,
    /// The point `(u, v, z)` of a prop that it comes from, and the height of the ground there.
    /// Without one it is anywhere in view.
    source: Option<(Vec3, f32)>,
    depth: f32,
}

/// The particles of an effect, from a prop's `source` or across a scene. `ground` is the height of the ground
/// under the prop, or of the scene's lowest ground.
pub(super) fn particles(
    shapes: &Shapes,
    effect: VisualEffect,
    source: Option<Vec3>,
    ground: f32,
) -> impl Iterator<Item = (Particle, Sprite)> {
    let (shape, size, colour, [from_prop, in_scene]) = match effect {
        VisualEffect::Sway | VisualEffect::Drain => (&shapes.glow, Vec2::ZERO, Color::NONE, [0, 0]),
        VisualEffect::Smoke => (&shapes.glow, Vec2::splat(34.0), Color::srgb(0.88, 0.88, 0.9), [7, 0]),
        VisualEffect::Petals => (&shapes.disc, Vec2::new(7.0, 4.5), Color::srgb(1.0, 0.8, 0.86), [3, 50]),
        VisualEffect::Leaves => (&shapes.tile, Vec2::new(9.0, 5.0), Color::srgb(0.9, 0.5, 0.16), [2, 36]),
        VisualEffect::Fireflies => (&shapes.glow, Vec2::splat(13.0), Color::srgb(0.9, 1.0, 0.5), [3, 60]),
        VisualEffect::Birds => (&shapes.bird, Vec2::new(24.0, 20.0), Color::srgb(0.13, 0.15, 0.2), [0, 5]),
        VisualEffect::Mist => (&shapes.haze, Vec2::new(450.0, 164.0), Color::srgb(0.92, 0.96, 1.0), [0, 36]),
        VisualEffect::Clouds => (&shapes.cloud, Vec2::new(460.0, 170.0), Color::WHITE, [0, 30]),
        VisualEffect::Sunbeams => {
            (&shapes.haze, Vec2::new(110.0, 860.0), Color::srgb(1.0, 0.98, 0.72), [0, 14])
        }
        VisualEffect::Geese => (&shapes.bird, Vec2::new(44.0, 34.0), Color::srgb(0.98, 0.96, 0.92), [0, 9]),
        VisualEffect::Fish => (&shapes.fish, Vec2::new(34.0, 16.0), Color::srgb(1.0, 0.56, 0.24), [0, 44]),
        VisualEffect::Bubbles => (&shapes.ring, Vec2::splat(10.0), Color::srgb(0.8, 0.96, 1.0), [0, 80]),
    };
    let depth = match effect {
        VisualEffect::Fireflies | VisualEffect::Fish | VisualEffect::Bubbles | VisualEffect::Sunbeams => {
            depth::GLOW
        }
        VisualEffect::Mist => depth::over_ground(ground + MIST_LEVELS * LEVEL_HEIGHT, depth::MARKS),
        _ => depth::SKY,
    };
    let mut rng = fastrand::Rng::with_seed(
        source.map_or(effect as u64, |at| at.dot(Vec3::new(7919.0, 104_729.0, 31.0)).to_bits().into()),
    );
    let count = if source.is_some() { from_prop } else { in_scene };
    (0..count).map(move |index| {
        let seed = Vec3::new(rng.f32(), rng.f32(), (index as f32 + rng.f32()) / count as f32);
        (
            Particle { effect, seed, source: source.map(|at| (at, ground)), depth },
            tinted(shape, size, colour.with_alpha(0.0)),
        )
    })
}

fn spawn_scene_particles(mut commands: Commands, stage: Res<Stage>, shapes: Res<Shapes>) {
    let scene = &stage[stage.scene()];
    for &effect in &scene.effects {
        let lowest = f32::from(scene.levels.iter().copied().min().unwrap_or(0)) * LEVEL_HEIGHT;
        for particle in particles(&shapes, effect, None, lowest) {
            commands.spawn((particle, DespawnOnSceneChange));
        }
    }
}

fn sway(time: Res<Time>, reduced: Res<ReducedMotion>, mut parts: Query<(&Sways, &mut Transform)>) {
    if reduced.0 && !reduced.is_changed() {
        return;
    }
    for (&Sways { foot, rest }, mut transform) in &mut parts {
        // The gusts pass across the scene, so neighbours move almost together.
        let phase = time.elapsed_secs_wrapped() * 1.4 - foot.x * 0.006 + foot.y * 0.011;
        let angle = if reduced.0 { 0.0 } else { SWAY * (phase.sin() + 0.35 * (2.3 * phase).sin()) };
        transform.translation =
            (foot + Vec2::from_angle(angle).rotate(rest - foot)).extend(transform.translation.z);
        transform.rotation = Quat::from_rotation_z(angle);
    }
}

fn move_particles(
    time: Res<Time>,
    reduced: Res<ReducedMotion>,
    viewport: Res<Viewport>,
    mut particles: Query<(&Particle, &mut Sprite, &mut Transform, &mut Visibility)>,
) {
    let (now, area) = (time.elapsed_secs(), viewport.world.inflate(MARGIN));
    for (&Particle { effect, seed, source, depth }, mut sprite, mut transform, mut visibility) in
        &mut particles
    {
        visibility.set_if_neq(shown_if(!reduced.0));
        let life = (now / if effect == VisualEffect::Smoke { 4.0 } else { 6.0 } + seed.z).fract();
        let (swell, wave) = ((PI * life).sin(), |rate: f32| (now * rate + TAU * seed.x).sin());
        // How far it has drifted from its place in a scene, in pixels, and how it looks.
        let (drift, scale, turn, opacity) = match effect {
            VisualEffect::Sway | VisualEffect::Drain => continue,
            VisualEffect::Smoke => {
                (Vec2::ZERO, Vec2::splat(0.5 + 1.6 * life), 0.0, 0.5 * swell * (1.0 - life))
            }
            VisualEffect::Petals | VisualEffect::Leaves => (
                Vec2::new(22.0 * now + 12.0 * wave(1.7), -(26.0 + 14.0 * seed.y) * now),
                Vec2::new(1.0, wave(3.1)),
                wave(1.3),
                (4.0 * swell).min(0.95),
            ),
            VisualEffect::Fireflies => {
                (Vec2::new(wave(0.5), wave(0.31 + 0.3 * seed.y)) * 34.0, Vec2::ONE, 0.0, swell * swell)
            }
            VisualEffect::Birds => (
                Vec2::new(95.0, 24.0) * now + Vec2::Y * 4.0 * wave(2.0),
                Vec2::new(1.0, 0.25 + 0.75 * wave(9.0)),
                0.2,
                0.85,
            ),
            VisualEffect::Mist => {
                (Vec2::X * (6.0 + 8.0 * seed.y) * now, Vec2::splat(0.7 + 0.6 * seed.z), 0.0, 0.36)
            }
            // A cloud that passes over the hero thins out.
            VisualEffect::Clouds => {
                let from_middle =
                    transform.translation.xy().distance(area.center()) / viewport.world.half_size().length();
                (
                    Vec2::X * (12.0 + 10.0 * seed.y) * now,
                    Vec2::splat(0.7 + 0.7 * seed.z),
                    0.0,
                    (2.4 * from_middle - 1.1).clamp(0.0, 0.85),
                )
            }
            VisualEffect::Sunbeams => {
                (Vec2::X * 14.0 * wave(0.2), Vec2::new(0.5 + seed.z, 1.0), 0.5, 0.2 + 0.07 * wave(0.6))
            }
            VisualEffect::Geese => {
                (Vec2::new(70.0, 12.0) * now, Vec2::new(1.0, 0.35 + 0.65 * wave(5.0)), 0.15, 1.0)
            }
            VisualEffect::Fish => {
                let way = if seed.z < 0.5 { 1.0 } else { -1.0 };
                let size = Vec2::new(way * (1.0 + 0.07 * wave(7.0)), 1.0) * (0.5 + 0.8 * seed.y);
                (
                    Vec2::new(way * (24.0 + 30.0 * seed.y) * now, 14.0 * wave(0.8)),
                    size,
                    0.12 * wave(0.8),
                    0.85,
                )
            }
            VisualEffect::Bubbles => (
                Vec2::new(5.0 * wave(2.2), (30.0 + 30.0 * seed.y) * now),
                Vec2::splat(0.5 + seed.y),
                0.0,
                0.6 * swell,
            ),
        };
        let point = match source {
            Some((at, _)) if effect == VisualEffect::Smoke => {
                to_world(at + Vec3::Z * 2.6 * life) + Vec2::X * life * (20.0 * life + 5.0 * wave(1.1))
            }
            Some((at, _)) if effect == VisualEffect::Fireflies => to_world(at) + drift,
            Some((at, ground)) => {
                let start = at + (seed.xy() * 2.4 - 1.2).extend(0.0);
                to_world(start.with_z(at.z.lerp(ground, life))) + Vec2::X * (40.0 * life + 9.0 * wave(1.7))
            }
            // Birds keep together in a flock, which comes round only now and then.
            None if effect == VisualEffect::Birds => {
                wrap(seed.xy() * Vec2::new(150.0, 90.0) + drift, area.center(), Vec2::new(3400.0, 1100.0))
            }
            // Geese fly in a V.
            None if effect == VisualEffect::Geese => {
                let rank = (seed.z * 9.0).floor() - 4.0;
                wrap(
                    Vec2::new(-38.0 * rank.abs(), 22.0 * rank) + drift,
                    area.center(),
                    Vec2::new(1900.0, 760.0),
                )
            }
            None => wrap(seed.xy() * 4000.0 + drift, area.center(), (area.size() / 400.0).ceil() * 400.0),
        };
        *transform = Transform {
            translation: point.extend(depth),
            rotation: Quat::from_rotation_z(turn),
            scale: scale.extend(1.0),
        };
        sprite.color.set_alpha(opacity);
    }
}

/// The copy of `point`, in a pattern that repeats every `size`, that is nearest to `centre`.
fn wrap(point: Vec2, centre: Vec2, size: Vec2) -> Vec2 {
    centre + (point - centre + size / 2.0).rem_euclid(size) - size / 2.0
}
