//! The hero, characters and monsters: their sprites, shadows and animation.

use bevy::prelude::*;

use super::{
    Hovered, ImageCache, IsoBox, Pick, ViewSet, VisualOf, depth, on_ground,
    shapes::{Shapes, tinted},
    shown_if, to_world,
};
use crate::{
    iso::{Bounds, Ground},
    play::{
        Attacking, Blow, Dialogue, Down, Exposed, Fighter, Hero, Leaving, Nearby, SWING_SECONDS,
        SpawnedActor, Stage, Traveller, Walker,
    },
    world::{Clip, Figure, FigureId, Picture, Sight, Speaker},
};

const IDLE_FRAMES_A_SECOND: f32 = 3.5;
const FALL_SECONDS: f32 = 0.5;
/// A defeated monster stays opaque for this long, and then takes as long again to fade out.
const FADE_SECONDS: f32 = 0.9;
/// A figure that is hurt flashes white, and is then red until it has recovered.
const FLASH_SECONDS: f32 = 0.06;
const FLINCH_SECONDS: f32 = 0.22;
/// How far a blow pushes a figure, in pixels.
const RECOIL: f32 = 8.0;
const SHADOW_OPACITY: f32 = 0.42;
const SILHOUETTE_TINT: LinearRgba = LinearRgba::new(2.2, 3.2, 4.2, 0.55);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (show_hero, show_nearby, flinch, animate, cast_shadows, show_silhouettes)
            .chain()
            .in_set(ViewSet::Animate),
    );
}

/// On a walker's sprite, which is a [`VisualOf`] the walker.
#[derive(Component)]
#[require(Sprite, Transform)]
pub(super) struct FigureView {
    figure: FigureId,
    /// Who it is, to a stage direction.
    pub speaker: Speaker,
    /// When it was last hurt, in seconds of game time.
    hurt_at: f32,
    /// The direction on screen in which that blow pushed it.
    recoil: Vec2,
}

/// On a figure's shadow, which is a [`VisualOf`] the [`FigureView`].
#[derive(Component)]
struct Shadow;

/// On a pale copy of a figure's sprite, drawn behind the figure. It shows only where high ground hides the
/// figure.
#[derive(Component)]
#[require(Sprite, Transform, Visibility::Hidden)]
struct HiddenFigure;

fn spawn_figure(
    commands: &mut Commands,
    shapes: &Shapes,
    walker: Entity,
    figure: FigureId,
    speaker: Speaker,
) -> Entity {
    let view = commands
        .spawn((
            Name::new("Figure"),
            FigureView { figure, speaker, hurt_at: f32::NEG_INFINITY, recoil: Vec2::ZERO },
            IsoBox(Bounds::default()),
            VisualOf(walker),
        ))
        .id();
    commands.spawn((
        Name::new("Shadow"),
        Shadow,
        tinted(&shapes.disc, Vec2::new(40.0, 19.0), Color::NONE),
        VisualOf(view),
    ));
    commands.spawn((Name::new("HiddenFigure"), HiddenFigure, VisualOf(view)));
    view
}

/// The hero's sprite is respawned with each scene, since a reloaded world may give him another figure.
fn show_hero(
    mut commands: Commands,
    stage: Res<Stage>,
    shapes: Res<Shapes>,
    hero: Single<Entity, With<Hero>>,
) {
    if let Some(figure) = stage.hero.filter(|_| stage.is_changed()) {
        let view = spawn_figure(&mut commands, &shapes, *hero, figure, Speaker::Hero);
        commands.entity(view).insert(super::DespawnOnSceneChange);
    }
}

fn show_nearby(
    mut commands: Commands,
    stage: Res<Stage>,
    shapes: Res<Shapes>,
    newcomers: Query<(Entity, AnyOf<(&Traveller, &SpawnedActor)>), Added<Nearby>>,
) {
    for (entity, (traveller, actor)) in &newcomers {
        let figure = match traveller {
            Some(traveller) => traveller.figure(&stage),
            None => actor.and_then(|actor| stage[actor.actor].look.figure()),
        };
        if let Some(figure) = figure {
            spawn_figure(
                &mut commands,
                &shapes,
                entity,
                figure,
                actor.map_or(Speaker::Narrator, |who| Speaker::Actor(who.actor)),
            );
        }
    }
}

fn flinch(
    time: Res<Time>,
    mut blows: MessageReader<Blow>,
    mut views: Query<(&VisualOf, &IsoBox, &mut FigureView)>,
) {
    for blow in blows.read() {
        for (_, IsoBox(bounds), mut view) in views.iter_mut().filter(|(shows, ..)| shows.0 == blow.on) {
            view.hurt_at = time.elapsed_secs();
            let away = bounds.min.midpoint(bounds.max).xy() - blow.from.centre();
            view.recoil = to_world(away.extend(0.0)).normalize_or_zero();
        }
    }
}

pub(super) fn animate(
    time: Res<Time>,
    ticks: Res<Time<Fixed>>,
    stage: Res<Stage>,
    hovered: Res<Hovered>,
    dialogue: Res<Dialogue>,
    hero: Single<&Walker, With<Hero>>,
    walkers: Query<(
        &Walker,
        Option<&Fighter>,
        Option<&Down>,
        Option<&SpawnedActor>,
        Option<&Leaving>,
        Option<&Attacking>,
        Has<Exposed>,
    )>,
    mut views: Query<(&FigureView, &VisualOf, &mut Sprite, &mut Transform, &mut IsoBox)>,
    mut image_cache: ImageCache,
) {
    let art = &stage.art;
    for (view, shows, mut sprite, mut transform, mut iso_box) in &mut views {
        let Ok((walker, fighter, down, resident, leaving, attacking, is_exposed)) = walkers.get(shows.0)
        else {
            continue;
        };
        let figure = &art.figures[view.figure];
        let feet = walker.feet(&stage, &ticks);
        let ride = hero.crossing.as_ref().zip(resident);
        let feet = ride
            .and_then(|(ride, who)| ride.carry_pilot(&stage, who.actor, hero.scene(), feet, &ticks))
            .unwrap_or(feet);
        let pose = dialogue.sights().find_map(|sight| match sight {
            Sight::Pose(who, pose) if who == view.speaker => Some(pose),
            _ => None,
        });
        let idle = pose.flatten().unwrap_or(figure.idle);
        let scale = resident.map_or(1.0, |who| stage[who.actor].scale);
        // The offset keeps neighbours from playing their idle animations in step.
        let clock = time.elapsed_secs()
            + resident.map_or(0.0, |resident| resident.home.centre().dot(Vec2::new(0.37, 0.61)).abs());
        let picture = figure
            .picture(column(figure, idle, walker, fighter, attacking, down, clock), walker.facing.0.into());
        let picture = Picture { offset: picture.offset * scale, size: picture.size * scale, ..picture };
        let flinch = (1.0 - (time.elapsed_secs() - view.hurt_at) / FLINCH_SECONDS).max(0.0);
        let origin = (to_world(feet) + view.recoil * RECOIL * flinch).extend(transform.translation.z);
        let (mut new_sprite, new_transform) = image_cache.sprite(figure.sheet(), &picture, origin);

        let is_hovered = resident.is_some_and(|resident| hovered.0 == Some(Pick::Actor(**resident)));
        let tint = match time.elapsed_secs() - view.hurt_at {
            ..FLASH_SECONDS => LinearRgba::rgb(6.0, 6.0, 6.0),
            FLASH_SECONDS..FLINCH_SECONDS => LinearRgba::rgb(2.4, 0.6, 0.5),
            _ if is_hovered => LinearRgba::rgb(1.5, 1.45, 1.3),
            _ => LinearRgba::WHITE,
        };
        let fading = down.filter(|_| resident.is_some()).map_or(0.0, |down| down.0 / FADE_SECONDS - 1.0);
        let weakness = resident.and_then(|who| stage.weakness(who.actor)).filter(|_| !is_exposed);
        let opacity = (1.0 - fading.clamp(0.0, 1.0)).min(leaving.map_or(1.0, Leaving::opacity));
        new_sprite.color = tint.with_alpha(opacity * weakness.map_or(1.0, |it| it.opacity)).into();

        if (&sprite.image, sprite.rect, sprite.color, sprite.flip_x)
            != (&new_sprite.image, new_sprite.rect, new_sprite.color, new_sprite.flip_x)
        {
            *sprite = new_sprite;
        }
        transform.set_if_neq(new_transform);
        iso_box.set_if_neq(IsoBox(
            Bounds::standing(Vec2::ZERO, figure.width * scale, figure.height * scale).moved(feet),
        ));
    }
}

/// The column of the figure's sheet to show.
fn column(
    figure: &Figure,
    idle: Clip,
    walker: &Walker,
    fighter: Option<&Fighter>,
    attacking: Option<&Attacking>,
    down: Option<&Down>,
    clock: f32,
) -> u32 {
    let once = |clip: Clip, fraction: f32| {
        clip.first + ((fraction * clip.frames as f32) as u32).min(clip.frames - 1)
    };
    let swing = fighter.and_then(|fighter| fighter.swing).map(|(_, age)| age / SWING_SECONDS);
    // An attack holds the first frame of the swing until it is about to land.
    let swing =
        attacking.map(|it| ((it.seconds - it.attack.warning) / SWING_SECONDS + 0.5).max(0.0)).or(swing);
    match (down, swing) {
        // The walk cycle follows distance, not time, so that feet do not slide at any speed.
        _ if walker.is_walking() => {
            once(figure.walk, (walker.odometer() / f64::from(figure.stride)).fract() as f32)
        }
        (Some(down), _) => once(figure.defeat, down.0 / FALL_SECONDS),
        (_, Some(swing @ ..1.0)) => once(figure.attack, swing),
        _ => once(idle, (clock * IDLE_FRAMES_A_SECOND / idle.frames as f32).fract()),
    }
}

fn cast_shadows(
    views: Query<(&IsoBox, &Sprite), (With<FigureView>, Or<(Changed<IsoBox>, Changed<Sprite>)>)>,
    mut shadows: Query<(&VisualOf, &mut Sprite, &mut Transform), (With<Shadow>, Without<FigureView>)>,
) {
    for (shows, mut sprite, mut transform) in &mut shadows {
        if let Ok((IsoBox(bounds), figure)) = views.get(shows.0) {
            let feet = bounds.min.midpoint(bounds.max).with_z(bounds.min.z);
            *transform =
                on_ground(feet, depth::SHADOWS.end).with_scale(Vec3::splat(bounds.max.x - bounds.min.x));
            sprite.color = Color::srgba(0.05, 0.07, 0.12, SHADOW_OPACITY * figure.color.alpha());
        }
    }
}

fn show_silhouettes(
    stage: Res<Stage>,
    views: Query<(&IsoBox, &Sprite, &Transform), With<FigureView>>,
    mut silhouettes: Query<
        (&VisualOf, &mut Sprite, &mut Transform, &mut Visibility),
        (With<HiddenFigure>, Without<FigureView>),
    >,
) {
    for (shows, mut sprite, mut transform, mut visibility) in &mut silhouettes {
        let Ok((IsoBox(bounds), figure, place)) = views.get(shows.0) else { continue };
        let cell = Ground::containing(bounds.min.midpoint(bounds.max).xy());
        let is_needed = stage[stage.scene()].is_behind_higher_ground(cell);
        visibility.set_if_neq(shown_if(is_needed));
        if is_needed {
            let color = SILHOUETTE_TINT.with_alpha(SILHOUETTE_TINT.alpha * figure.color.alpha()).into();
            *sprite = Sprite { color, ..figure.clone() };
            transform.translation = place.translation.with_z(depth::SILHOUETTES);
        }
    }
}
