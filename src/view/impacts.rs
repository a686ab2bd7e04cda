//! Short-lived effects for blows and rewards: slashes, sparks, rings, and drops that fly to the hero.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{
    DespawnOnSceneChange, ImageCache, ViewSet, depth,
    shapes::{Shapes, tinted},
    to_world,
};
use crate::{
    iso::CELL_SIZE,
    play::{
        Blow, BlowKind, Dropped, Exposed, Hero, ObjectUsed, SkillUsed, Stage, StoryEvent, Walker, WorldFlags,
    },
    world::Trick,
};

const GOLD: Color = Color::srgb(1.0, 0.86, 0.42);
const RED: Color = Color::srgb(1.0, 0.4, 0.3);
/// Fractions of a drop's lifetime: it falls until the first, lies on the ground until the second, and then
/// flies to the hero.
const DROP_FALLS: f32 = 0.35;
const DROP_LIES: f32 = 0.75;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (show_blows, show_rings, show_drops, animate).chain().in_set(ViewSet::Animate));
}

#[derive(Component)]
#[require(DespawnOnSceneChange, Transform)]
struct Impact {
    motion: Motion,
    /// Where it starts, as `(u, v, z)`.
    from: Vec3,
    timer: Timer,
}

#[derive(Clone, Copy)]
enum Motion {
    /// Turns through an arc, starting at this angle on screen.
    Slash(f32),
    /// Flies this far, and fades.
    Spark(Vec3),
    /// Is thrown this far.
    Throw(Vec3),
    /// Spreads over the ground.
    Ring,
    /// Falls this far away, lies there, and then flies to the hero.
    Drop(Vec2),
}

fn impact(motion: Motion, from: Vec3, seconds: f32) -> Impact {
    Impact { motion, from, timer: Timer::from_seconds(seconds, TimerMode::Once) }
}

fn show_blows(
    mut commands: Commands,
    mut blows: MessageReader<Blow>,
    ticks: Res<Time<Fixed>>,
    stage: Res<Stage>,
    shapes: Res<Shapes>,
    walkers: Query<(&Walker, Has<Hero>)>,
    mut images: ImageCache,
) {
    for blow in blows.read() {
        let Ok((walker, is_hero)) = walkers.get(blow.on) else { continue };
        let chest = walker.feet(&stage, &ticks) + Vec3::Z * 0.8;
        if let BlowKind::Thrown(icon) = blow.kind {
            let hand = stage[walker.scene()].centre(blow.from) + Vec3::Z;
            commands.spawn((
                impact(Motion::Throw(chest - hand), hand, 0.25),
                tinted(&images.image(stage.art.icons[icon]), Vec2::splat(16.0), Color::WHITE),
            ));
            continue;
        }
        let away = (chest.xy() - blow.from.centre()).normalize_or(Vec2::X);
        let colour = if is_hero { RED } else { Color::WHITE };
        let slash = impact(
            Motion::Slash(to_world(away.extend(0.0)).to_angle()),
            chest - away.extend(0.0) * 0.3,
            0.22,
        );
        commands.spawn((slash, tinted(&shapes.crescent, Vec2::splat(74.0), colour)));
        for turn in [-0.9, -0.4, 0.1, 0.5, 1.0] {
            let flight = Vec2::from_angle(turn).rotate(away).extend(0.9 - turn.abs());
            commands.spawn((
                impact(Motion::Spark(flight), chest, 0.35),
                tinted(&shapes.glow, Vec2::splat(13.0), if is_hero { RED } else { GOLD }),
            ));
        }
    }
}

fn show_rings(
    mut commands: Commands,
    mut skills: MessageReader<SkillUsed>,
    mut events: MessageReader<StoryEvent>,
    ticks: Res<Time<Fixed>>,
    stage: Res<Stage>,
    shapes: Res<Shapes>,
    hero: Single<&Walker, With<Hero>>,
    mut used: MessageReader<ObjectUsed>,
    exposed: Query<&Walker, Added<Exposed>>,
) {
    let feet = hero.feet(&stage, &ticks);
    let skills = skills.read().map(|used| &stage.story.skills[used.0]);
    let skills = skills.map(|skill| {
        (feet, skill.radius as f32 + 0.5, if skill.stuns > 0.0 { GOLD } else { Color::WHITE }, 0.0)
    });
    let levels = events
        .read()
        .filter(|event| matches!(event, StoryEvent::LevelReached(_)))
        .map(|_| (feet, 1.2, GOLD, 3.0));
    let flares = used.read().filter(|object| stage.is_for_trick(object.0.actor));
    let flares = flares
        .map(|object| (stage[object.0.scene].centre(object.0.home), Trick::OBJECT_RANGE as f32, GOLD, 0.5));
    let broken_guards = exposed.iter().map(|monster| (monster.feet(&stage, &ticks), 1.5, GOLD, 1.0));
    for (feet, radius, colour, rise) in skills.chain(levels).chain(flares).chain(broken_guards) {
        let seconds = 0.45 + 0.3 * rise;
        commands.spawn((
            impact(Motion::Ring, feet, seconds),
            tinted(&shapes.ring, CELL_SIZE * radius * 1.6, colour),
        ));
        for around in (0..18_u8).map(|index| Vec2::from_angle(TAU * f32::from(index) / 18.0)) {
            let spark = impact(
                Motion::Spark((around * radius).extend(rise)),
                feet + (around * 0.4).extend(0.5),
                seconds,
            );
            commands.spawn((spark, tinted(&shapes.glow, Vec2::splat(18.0), colour)));
        }
    }
}

fn show_drops(
    mut commands: Commands,
    mut drops: MessageReader<Dropped>,
    flags: Res<WorldFlags>,
    stage: Res<Stage>,
    hero: Single<&Walker, With<Hero>>,
    mut images: ImageCache,
) {
    for (index, drop) in drops.read().enumerate() {
        let Some(icon) = stage[drop.item].icon(&flags) else { continue };
        let aside = Vec2::from_angle(0.8 + 2.1 * index as f32) * 0.8;
        let from = stage[hero.scene()].centre(drop.at);
        commands.spawn((
            impact(Motion::Drop(aside), from, 1.3),
            tinted(&images.image(stage.art.icons[icon]), Vec2::splat(28.0), Color::WHITE),
        ));
    }
}

fn animate(
    mut commands: Commands,
    (time, ticks): (Res<Time>, Res<Time<Fixed>>),
    stage: Res<Stage>,
    hero: Single<&Walker, With<Hero>>,
    mut impacts: Query<(Entity, &mut Impact, &mut Sprite, &mut Transform)>,
) {
    for (entity, mut impact, mut sprite, mut transform) in &mut impacts {
        let (from, t) = (impact.from, impact.timer.fraction());
        if impact.timer.is_finished() {
            commands.entity(entity).despawn();
            continue;
        }
        impact.timer.tick(time.delta());
        let eased = 1.0 - (1.0 - t).powi(2);
        let (point, turn, scale, opacity) = match impact.motion {
            Motion::Slash(angle) => (from, angle + 1.3 * (0.5 - eased), 0.8 + 0.4 * eased, 1.0 - t * t),
            Motion::Spark(flight) => (from + flight * eased, 0.0, 1.0, 1.0 - t * t),
            Motion::Throw(flight) => (from + flight * t + Vec3::Z * (PI * t).sin() * 0.4, 0.0, 1.0, 1.0),
            Motion::Ring => (from, 0.0, 0.3 + 0.7 * eased, 1.0 - t * t),
            Motion::Drop(aside) => {
                let (fallen, flown) =
                    ((t / DROP_FALLS).min(1.0), ((t - DROP_LIES) / (1.0 - DROP_LIES)).max(0.0));
                let lying = from + (aside * fallen).extend(0.3 + 1.6 * (PI * fallen).sin());
                (lying.lerp(hero.feet(&stage, &ticks) + Vec3::Z, flown * flown), 0.0, 1.0 - 0.5 * flown, 1.0)
            }
        };
        *transform = Transform {
            translation: to_world(point).extend(depth::GLOW),
            rotation: Quat::from_rotation_z(turn),
            scale: Vec3::splat(scale),
        };
        sprite.color.set_alpha(opacity);
    }
}
