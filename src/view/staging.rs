//! What a staged scene adds to the picture: things that people hold, and things that float on the water.

use bevy::prelude::*;

use super::{
    ImageCache, IsoBox, ViewSet, VisualOf, depth,
    figures::FigureView,
    shapes::{Shapes, tinted},
    to_world,
};
use crate::{
    iso::Ground,
    play::{Dialogue, Stage, Walker, WorldFlags},
    world::{Float, ItemId, Sight},
};

/// The sides of the pictures, in pixels.
const HELD_SIDE: f32 = 38.0;
const LEADER_SIDE: f32 = 50.0;
const CROWD_SIDE: f32 = 24.0;
/// How many cells of water there are for each thing in a floating crowd.
const CELLS_EACH: f32 = 2.2;
const HALO: Color = Color::srgba(1.0, 0.62, 0.25, 0.4);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_held.run_if(resource_changed::<Dialogue>), place_held, launch, drift)
            .chain()
            .after(super::figures::animate)
            .in_set(ViewSet::Animate),
    );
}

/// On the picture of an item in the hands of this figure.
#[derive(Component)]
struct Held(ItemId);

/// On each thing that floats.
#[derive(Component)]
#[require(Transform)]
struct Floating {
    /// Points of the ground, as `(u, v)`.
    from: Vec2,
    to: Vec2,
    seconds: f32,
    /// The seconds since it was set afloat. Those in a crowd begin below zero, and so appear one by one.
    age: f32,
    opacity: f32,
}

/// Where the thing is that the camera should follow.
#[derive(Resource, Default)]
pub(super) struct Afloat(pub Option<Vec3>);

#[derive(Component)]
struct Leader;

fn spawn_held(
    mut commands: Commands,
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    dialogue: Res<Dialogue>,
    views: Query<(Entity, &FigureView)>,
    held: Query<(Entity, &Held, &VisualOf)>,
    mut images: ImageCache,
) {
    for (entity, view) in &views {
        let wanted = dialogue
            .sights()
            .find_map(|sight| match sight {
                Sight::Hold(who, item) if who == view.speaker => Some(item),
                _ => None,
            })
            .flatten();
        let old = held.iter().find(|(.., of)| of.0 == entity);
        if old.map(|(_, held, _)| held.0) == wanted {
            continue;
        }
        if let Some((old, ..)) = old {
            commands.entity(old).despawn();
        }
        if let Some((item, icon)) = wanted.and_then(|item| Some((item, stage[item].icon(&flags)?))) {
            commands.spawn((
                Held(item),
                tinted(&images.image(stage.art.icons[icon]), Vec2::splat(HELD_SIDE), Color::WHITE),
                VisualOf(entity),
            ));
        }
    }
}

fn place_held(
    views: Query<(&IsoBox, &VisualOf)>,
    walkers: Query<&Walker>,
    mut held: Query<(&VisualOf, &mut Transform), With<Held>>,
) {
    for (of, mut transform) in &mut held {
        let Ok((IsoBox(bounds), shows)) = views.get(of.0) else { continue };
        let Ok(walker) = walkers.get(shows.0) else { continue };
        let size = bounds.max - bounds.min;
        let ahead = Ground::STEPS[usize::from(walker.facing.0)].corner().normalize() * 0.5 * size.x;
        let hands = bounds.min + size * Vec3::new(0.5, 0.5, 0.45) + ahead.extend(0.0);
        transform.translation = to_world(hands).extend(depth::GLOW + 1.0);
    }
}

fn launch(
    mut commands: Commands,
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    dialogue: Res<Dialogue>,
    shapes: Res<Shapes>,
    old: Query<Entity, With<Floating>>,
    mut images: ImageCache,
    mut shown: Local<Option<Float>>,
) {
    let float =
        dialogue.sights().find_map(|sight| if let Sight::Float(float) = sight { Some(float) } else { None });
    let float = float.filter(|float| float.from.scene == stage.scene());
    if std::mem::replace(&mut *shown, float) == float {
        return;
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let Some(Float { item, from, to, seconds, among }) = float else { return };
    let (from, to) = (stage.ground(from).centre(), to.centre());
    let mut spawn = |icon, side: f32, floating| {
        let halo = (
            tinted(&shapes.glow, Vec2::new(2.6, 1.8) * side, Color::NONE),
            Transform::from_xyz(0.0, -0.1 * side, -0.5),
        );
        commands
            .spawn((
                floating,
                tinted(&images.image(stage.art.icons[icon]), Vec2::splat(side), Color::NONE),
                children![halo],
            ))
            .id()
    };
    let mut rng = fastrand::Rng::with_seed(1);
    for (icon, count) in among.into_iter().flat_map(|among| std::iter::repeat_n(among, among.1.into())) {
        let radius = (f32::from(count) * CELLS_EACH / std::f32::consts::PI).sqrt();
        let aside = Vec2::from_angle(rng.f32() * std::f32::consts::TAU) * radius * rng.f32().sqrt();
        let (start, pace) = (from.lerp(to, rng.f32()) + aside, 0.2 + 0.2 * rng.f32());
        let floating = Floating {
            from: start,
            to: start + (to - from) * pace,
            seconds,
            age: -1.0 - 0.4 * seconds * rng.f32(),
            opacity: 0.0,
        };
        spawn(icon, CROWD_SIDE, floating);
    }
    if let Some(leader) = stage[item]
        .icon(&flags)
        .map(|icon| spawn(icon, LEADER_SIDE, Floating { from, to, seconds, age: 0.0, opacity: 1.0 }))
    {
        commands.entity(leader).insert(Leader);
    }
}

/// The leader stops at its end. The others drift on, and are seen only while they are over water.
fn drift(
    time: Res<Time>,
    stage: Res<Stage>,
    mut things: Query<(&mut Floating, &mut Sprite, &mut Transform, &Children, Has<Leader>)>,
    mut halos: Query<&mut Sprite, Without<Floating>>,
    mut afloat: ResMut<Afloat>,
) {
    let scene = &stage[stage.scene()];
    afloat.0 = None;
    for (mut thing, mut sprite, mut transform, halo, is_leader) in &mut things {
        thing.age += time.delta_secs();
        let gone = thing.age / thing.seconds.max(0.1);
        let point = thing.from.lerp(thing.to, if is_leader { gone.min(1.0) } else { gone });
        let is_seen = is_leader
            || (thing.age > 0.0
                && Ground::containing(point).within(1).all(|cell| stage.is_water(scene, cell)));
        thing.opacity =
            (thing.opacity + time.delta_secs() * if is_seen { 1.0 } else { -1.0 }).clamp(0.0, 1.0);
        let bob = 0.04 * (2.0 * thing.age + thing.from.x).sin();
        let at = point.extend(scene.centre(Ground::containing(thing.from)).z + 0.3 + bob);
        transform.translation = to_world(at).extend(depth::GLOW + 1.0 + f32::from(is_leader));
        sprite.color = Color::WHITE.with_alpha(thing.opacity);
        if let Some(mut halo) = halos.iter_many_mut(halo).fetch_next() {
            halo.color = HALO.with_alpha(HALO.alpha() * thing.opacity);
        }
        afloat.0 = is_leader.then_some(at).or(afloat.0);
    }
}
