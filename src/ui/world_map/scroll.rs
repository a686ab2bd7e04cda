//! What the world map shows and where, in UI pixels. `painting` draws any part of it.

use std::f32::consts::PI;

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use super::layout;
use crate::{
    nav::Leg,
    play::{Route, Seen},
    world::{Flags, GameWorld, SceneId},
};

/// The smallest and largest sizes of a slot. If the smallest does not fit, the map scrolls.
const SMALLEST_SLOT: Vec2 = Vec2::new(132.0, 100.0);
const LARGEST_SLOT: Vec2 = Vec2::new(260.0, 190.0);
/// How far a scene may lie from the middle of its slot, as a share of the slot, so that no grid shows.
const SCATTER: f32 = 0.11;

#[derive(Component)]
pub(super) struct Scroll {
    slots: Vec<IVec2>,
    /// The scenes that the player knows of, by slot.
    known: FxHashMap<IVec2, SceneId>,
    /// The corner of the slot 0,0.
    origin: Vec2,
    pub slot_size: Vec2,
    pub size: Vec2,
    pub roads: Vec<Road>,
    pub here: SceneId,
    /// If the world has a picture for its map: where that lies, and where each scene is on it.
    picture: Option<(Rect, Vec<Vec2>)>,
}

/// All the portals between two scenes, or one leg of the journey.
pub(super) struct Road {
    pub from: SceneId,
    pub to: SceneId,
    pub kind: RoadKind,
    pub is_one_way: bool,
}

impl Road {
    /// One for each leg that leads to another scene.
    pub fn of_journey(legs: &[Leg]) -> impl Iterator<Item = Self> {
        legs.windows(2).filter(|pair| pair[0].scene != pair[1].scene).map(|pair| Self {
            from: pair[0].scene,
            to: pair[1].scene,
            kind: if pair[0].warp.is_some() { RoadKind::Flight } else { RoadKind::Journey },
            is_one_way: true,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RoadKind {
    Open,
    Shut,
    Journey,
    /// A leg of the journey that takes a warp.
    Flight,
}

impl Scroll {
    /// Lays the map out. `room` is the size of its viewport, and the map is at least that large.
    pub fn new(
        world: &GameWorld,
        flags: &Flags,
        seen: &Seen,
        route: &Route,
        here: SceneId,
        room: Vec2,
    ) -> Self {
        let slots = layout::slots(world);
        let extent = (slots.iter().copied().fold(IVec2::ZERO, IVec2::max) + 1).as_vec2();
        let slot_size = (room / (extent + 0.3)).floor().clamp(SMALLEST_SLOT, LARGEST_SLOT);
        let picture = fit_picture(world, room);
        let (slot_size, size) = match picture {
            Some(_) => (SMALLEST_SLOT, room),
            None => (slot_size, ((extent + 0.3) * slot_size).max(room)),
        };
        let is_known = |scene| scene == here || seen.knows_scene(world, scene);
        let known =
            world.scenes().filter(|&(id, _)| is_known(id)).map(|(id, _)| (slots[id.index()], id)).collect();

        let mut is_open = std::collections::BTreeMap::<(SceneId, SceneId), bool>::new();
        for (_, portal) in world
            .portals()
            .filter(|(_, it)| it.scene != it.to.scene && is_known(it.scene) && is_known(it.to.scene))
        {
            *is_open.entry((portal.scene, portal.to.scene)).or_default() |= portal.is_open(flags);
        }
        let links = is_open.iter().filter_map(|(&(from, to), &onward)| {
            let back = is_open.get(&(to, from)).copied();
            let kind = if onward && back != Some(false) { RoadKind::Open } else { RoadKind::Shut };
            (back.is_none() || from < to).then_some(Road { from, to, kind, is_one_way: back.is_none() })
        });
        let legs: Vec<_> = route.legs().copied().collect();
        Self {
            known,
            origin: (size - extent * slot_size) / 2.0,
            slots,
            slot_size,
            size,
            roads: links.chain(Road::of_journey(&legs)).collect(),
            here,
            picture,
        }
    }

    pub fn picture_area(&self) -> Option<Rect> {
        self.picture.as_ref().map(|&(area, _)| area)
    }

    pub fn scenes(&self) -> impl Iterator<Item = SceneId> {
        self.known.values().copied()
    }

    /// Where a scene is marked. Its name goes underneath.
    pub fn middle(&self, scene: SceneId) -> Vec2 {
        match &self.picture {
            Some((_, points)) => points[scene.index()],
            None => self.middle_of_slot(self.slots[scene.index()]),
        }
    }

    pub fn middle_of_slot(&self, slot: IVec2) -> Vec2 {
        let mut rng = rng_at(slot);
        let scatter = (Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0) * SCATTER;
        self.origin + (slot.as_vec2() + Vec2::new(0.5, 0.45) + scatter) * self.slot_size
    }

    /// The point that is a share of the way along a road, from the scene that comes first in the world.
    pub fn course_of(&self, road: &Road) -> impl Fn(f32) -> Vec2 + use<> {
        // A road winds the same way in both directions.
        let (first, last) = (road.from.min(road.to), road.from.max(road.to));
        let (start, end, mut rng) = (
            self.middle(first),
            self.middle(last),
            rng_at(IVec2::new(first.index() as i32, last.index() as i32)),
        );
        let slots_crossed = ((end - start) / self.slot_size).length();
        // A long road bows, so that it does not run through the places in between.
        let bow = if road.kind == RoadKind::Flight || slots_crossed > 1.7 {
            -0.42 * self.slot_size.y
        } else {
            30.0 * (rng.f32() - 0.5)
        };
        let winding = if road.kind == RoadKind::Flight { 0.0 } else { 5.0 + 5.0 * rng.f32() };
        let aside = (end - start).normalize_or_zero().perp();
        move |t: f32| start.lerp(end, t) + aside * (PI * t).sin() * (bow + winding * (3.0 * PI * t).sin())
    }

    /// Each slot whose land may reach into `area`, with its scene if the player knows of one there.
    pub fn slots_near(&self, area: Rect) -> impl Iterator<Item = (IVec2, Option<SceneId>)> {
        let [min, max] =
            [area.min, area.max].map(|point| ((point - self.origin) / self.slot_size).floor().as_ivec2());
        let slots =
            (min.y - 1..=max.y + 1).flat_map(move |y| (min.x - 1..=max.x + 1).map(move |x| IVec2::new(x, y)));
        slots.map(|slot| (slot, self.known.get(&slot).copied()))
    }
}

/// The largest area of `room` that shows the whole of the world's picture, and each scene's point in it.
fn fit_picture(world: &GameWorld, room: Vec2) -> Option<(Rect, Vec<Vec2>)> {
    let pixels = world.art.images[world.presentation.map_picture?].size.as_vec2();
    let scale = (room / pixels).min_element();
    let area = Rect::from_center_size(room / 2.0, pixels * scale);
    let charts = world.scenes().map(|(_, scene)| scene.chart.unwrap_or_default());
    Some((area, charts.map(|(x, y)| area.min + Vec2::new(x.into(), y.into()) * scale).collect()))
}

/// Random numbers that are the same for a point whichever part of the map is being painted.
pub(super) fn rng_at(point: IVec2) -> fastrand::Rng {
    let seed = u64::from(point.x as u32) << 32 | u64::from(point.y as u32);
    fastrand::Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15))
}
