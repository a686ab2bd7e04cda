//! Keeps the hero in sight: scenery that hides him fades, and he shows through whatever is left.

use bevy::prelude::*;

use super::{
    DrawnLayers, IsoBox, ViewSet, VisualOf, depth, figures::FigureView, sprite_pixels::SpritePixels, to_world,
};
use crate::{iso::Ground, play::Hero, world::PropId};

const FADED: f32 = 0.38;
const SEEN_THROUGH_OPACITY: f32 = 0.7;
/// The change in opacity per second.
const RATE: f32 = 4.0;
/// A prop stays faded this long after it stops hiding the hero, so that gaps in leaves cause no flicker.
const LINGER_SECONDS: f32 = 0.3;
/// The points of the hero that must be visible, each as pixels to one side and a fraction of his height.
/// His legs are left out, so that a fence or a bush stays solid.
const TEST_POINTS: [(f32, f32); 5] = [(0.0, 0.85), (-7.0, 0.7), (7.0, 0.7), (-6.0, 0.5), (6.0, 0.5)];

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((Name::new("Hero seen through"), SeenThrough::default()));
    app.add_systems(PostUpdate, show_through.before(super::DrawOrderSystems));
    app.add_systems(Update, (find_occluders, fade).chain().in_set(ViewSet::Animate));
}

/// On a copy of the hero's sprite that is drawn over everything while he is covered.
#[derive(Component, Default)]
#[require(Sprite, Transform, Visibility::Hidden)]
pub(crate) struct SeenThrough {
    /// Seconds for which it is still to be shown.
    lingers: f32,
    pub opacity: f32,
}

/// On a part of the scenery.
#[derive(Component)]
pub(super) struct Occluder {
    /// The parts of one prop fade together.
    prop: Option<(PropId, Ground)>,
    full_opacity: f32,
    /// From [`FADED`] to 1.
    visibility: f32,
    /// Seconds for which it is still to be faded.
    lingers: f32,
}

impl Occluder {
    pub fn new(prop: Option<(PropId, Ground)>, full_opacity: f32) -> Self {
        Self { prop, full_opacity, visibility: 1.0, lingers: 0.0 }
    }

    /// Whether a click goes through it.
    pub fn is_faded(&self) -> bool {
        self.lingers > 0.0
    }
}

fn find_occluders(
    drawn: Res<DrawnLayers>,
    pixels: SpritePixels,
    hero: Single<Entity, With<Hero>>,
    figures: Query<(Entity, &VisualOf, &IsoBox), With<FigureView>>,
    mut occluders: Query<(Entity, &mut Occluder)>,
    mut copy: Single<&mut SeenThrough>,
) {
    let Some((view, _, IsoBox(bounds))) = figures.iter().find(|(_, shows, _)| shows.0 == *hero) else {
        return;
    };
    let feet = bounds.min.midpoint(bounds.max);
    let mut hiding = Vec::new();
    for (aside, height) in TEST_POINTS {
        let point = to_world(feet.with_z(bounds.min.z.lerp(bounds.max.z, height))) + Vec2::X * aside;
        let over_point =
            drawn.layers.iter().filter(|layer| layer.strip.contains(&point.x)).map(|layer| layer.entity);
        let in_front = over_point.skip_while(|&entity| entity != view).filter(|&entity| entity != view);
        let opaque: Vec<_> = in_front.filter(|&entity| pixels.is_opaque(entity, point)).collect();
        if !opaque.is_empty() {
            copy.lingers = LINGER_SECONDS;
        }
        hiding.extend(occluders.iter_many(opaque).map(|(entity, occluder)| (entity, occluder.prop)));
    }
    if hiding.is_empty() {
        return;
    }
    for (entity, mut occluder) in &mut occluders {
        if hiding.iter().any(|&(part, prop)| part == entity || (prop.is_some() && prop == occluder.prop)) {
            occluder.lingers = LINGER_SECONDS;
        }
    }
}

fn fade(time: Res<Time<Real>>, mut occluders: Query<(&mut Occluder, &mut Sprite)>) {
    let most = RATE * time.delta_secs();
    for (mut occluder, mut sprite) in
        occluders.iter_mut().filter(|(occluder, _)| occluder.is_faded() || occluder.visibility < 1.0)
    {
        let change = if occluder.is_faded() { -most } else { most };
        occluder.visibility = (occluder.visibility + change).clamp(FADED, 1.0);
        // One slow frame must not use up the whole delay, or the prop would never fade.
        occluder.lingers -= time.delta_secs().min(LINGER_SECONDS / 2.0);
        sprite.color.set_alpha(occluder.full_opacity * occluder.visibility);
    }
}

fn show_through(
    time: Res<Time<Real>>,
    hero: Single<Entity, With<Hero>>,
    figures: Query<(&VisualOf, &Sprite, &Transform), With<FigureView>>,
    copy: Single<(&mut SeenThrough, &mut Sprite, &mut Transform, &mut Visibility), Without<FigureView>>,
) {
    let (mut copy, mut sprite, mut transform, mut visibility) = copy.into_inner();
    let change = RATE * time.delta_secs() * if copy.lingers > 0.0 { 1.0 } else { -1.0 };
    copy.opacity = (copy.opacity + change).clamp(0.0, SEEN_THROUGH_OPACITY);
    copy.lingers -= time.delta_secs().min(LINGER_SECONDS / 2.0);
    let figure = figures.iter().find(|(shows, ..)| shows.0 == *hero).filter(|_| copy.opacity > 0.0);
    visibility.set_if_neq(if figure.is_some() { Visibility::Inherited } else { Visibility::Hidden });
    if let Some((_, figure, place)) = figure {
        *sprite = Sprite { color: figure.color.with_alpha(copy.opacity), ..figure.clone() };
        transform.translation = place.translation.with_z(depth::SEEN_THROUGH);
    }
}
