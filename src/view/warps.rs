//! The rings and sparks around the hero while he casts a warp, and where he lands.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{
    DespawnOnSceneChange, ViewSet, depth, on_ground,
    shapes::{Shapes, tinted},
    to_world,
};
use crate::{
    iso::CELL_SIZE,
    play::{Hero, SceneChanged, Stage, WARP_SECONDS, Walker},
};

const COLOUR: Color = Color::srgb(1.0, 0.88, 0.45);
const RINGS: u8 = 3;
const SPARKS: u8 = 28;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (start_effects, animate).chain().in_set(ViewSet::Animate));
}

#[derive(Component)]
#[require(DespawnOnSceneChange, Transform)]
struct WarpParticle {
    feet: Vec3,
    is_ring: bool,
    /// Its position among the rings or the sparks, from 0 to 1.
    phase: f32,
    /// The effect gathers inwards when the hero leaves, and plays backwards when he lands.
    is_landing: bool,
    timer: Timer,
}

fn start_effects(
    mut commands: Commands,
    stage: Res<Stage>,
    shapes: Res<Shapes>,
    hero: Single<&Walker, With<Hero>>,
    mut changes: MessageReader<SceneChanged>,
    mut was_casting: Local<bool>,
) {
    let is_casting = hero.crossing.as_ref().is_some_and(|crossing| crossing.warp.is_some());
    let has_begun = !std::mem::replace(&mut *was_casting, is_casting) && is_casting;
    let is_landing = changes.read().last().is_some_and(|change| change.warp.is_some());
    if !(has_begun || is_landing) {
        return;
    }
    let feet = stage[stage.scene()].centre(hero.cell());
    for (is_ring, count, shape, size) in
        [(true, RINGS, &shapes.ring, CELL_SIZE), (false, SPARKS, &shapes.glow, Vec2::new(11.0, 20.0))]
    {
        for phase in (0..count).map(|index| f32::from(index) / f32::from(count)) {
            let timer = Timer::from_seconds(WARP_SECONDS, TimerMode::Once);
            let particle = WarpParticle { feet, is_ring, phase, is_landing, timer };
            commands.spawn((Name::new("Warp particle"), particle, tinted(shape, size, Color::NONE)));
        }
    }
}

fn animate(
    mut commands: Commands,
    time: Res<Time>,
    hero: Single<&Walker, With<Hero>>,
    mut particles: Query<(Entity, &mut WarpParticle, &mut Sprite, &mut Transform)>,
) {
    for (entity, mut particle, mut sprite, mut transform) in &mut particles {
        let is_cancelled = !particle.is_landing && hero.crossing.is_none();
        if particle.timer.tick(time.delta()).is_finished() || is_cancelled {
            commands.entity(entity).despawn();
            continue;
        }
        let WarpParticle { feet, is_ring, phase, is_landing, ref timer } = *particle;
        let progress = if is_landing { timer.fraction_remaining() } else { timer.fraction() };
        let cycle = (1.5 * progress + phase).fract();
        *transform = if is_ring {
            on_ground(feet, depth::MARKS).with_scale(Vec3::splat(2.6 - 2.0 * cycle))
        } else {
            let around = Vec2::from_angle(TAU * (3.0 * phase + 1.2 * progress)) * (1.1 - 0.65 * progress);
            Transform::from_translation(to_world(feet + around.extend(2.8 * cycle)).extend(depth::GLOW))
        };
        sprite.color = COLOUR.with_alpha((PI * cycle).sin() * (3.0 * progress).min(1.0));
    }
}
