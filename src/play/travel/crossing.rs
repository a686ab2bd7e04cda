//! The time between entering a portal or a warp and landing, and the ride that a portal may show in it.

use bevy::prelude::*;

use crate::world::{ActorId, GameWorld, Place, PortalId, Ride, SceneId, WarpId};

/// How long a portal with no ride takes. The hero's view fades out for this long before any landing.
pub(crate) const PORTAL_SECONDS: f32 = 0.15;
/// How long a warp takes to cast.
pub(crate) const WARP_SECONDS: f32 = 1.0;
/// The part of a ride on a prop that is spent in jumping aboard.
const BOARDING: f32 = 0.2;
/// How far above the prop's base its passengers stand, and how high they jump to get there.
const DECK_HEIGHT: f32 = 0.4;
/// The pilot stands behind the hero and two followers.
const PILOT_SEAT: u8 = 4;

#[derive(Clone, Debug)]
pub(crate) struct Crossing {
    pub to: Place,
    pub portal: Option<PortalId>,
    pub warp: Option<WarpId>,
    pub timer: Timer,
    pub ride: Option<Ride>,
    /// Zero for the hero, and then one for each follower who rides with him.
    seat: u8,
}

impl Crossing {
    pub(super) fn by_portal(world: &GameWorld, portal: PortalId, shows_ride: bool) -> Self {
        let ride = world[portal].ride.filter(|_| shows_ride);
        let timer =
            Timer::from_seconds(ride.map_or(0.0, |ride| ride.seconds).max(PORTAL_SECONDS), TimerMode::Once);
        Self { to: world[portal].to, portal: Some(portal), warp: None, timer, ride, seat: 0 }
    }

    pub(super) fn by_warp(world: &GameWorld, warp: WarpId) -> Self {
        let timer = Timer::from_seconds(WARP_SECONDS, TimerMode::Once);
        Self { to: world[warp].to, portal: None, warp: Some(warp), timer, ride: None, seat: 0 }
    }

    /// The same crossing, for someone who goes along.
    pub(crate) fn shared(&self, seat: u8) -> Self {
        Self { seat, ..self.clone() }
    }

    /// Where the ride has carried `actor`, who set out from the point `start` of `scene`, if he is its pilot.
    pub(crate) fn carry_pilot(
        &self,
        world: &GameWorld,
        actor: ActorId,
        scene: SceneId,
        start: Vec3,
        time: &Time<Fixed>,
    ) -> Option<Vec3> {
        (self.ride?.pilot == Some(actor)).then(|| self.shared(PILOT_SEAT).carry(world, scene, start, time))
    }

    /// Whether this is its first tick.
    pub fn has_just_begun(&self, tick: &Time) -> bool {
        self.timer.elapsed() <= tick.delta()
    }

    /// How far through it this frame is, from 0 to 1.
    fn fraction(&self, time: &Time<Fixed>) -> f32 {
        (self.timer.elapsed() + time.overstep()).div_duration_f32(self.timer.duration()).min(1.0)
    }

    /// How far the ride's prop has moved from where it waits, as `(u, v, z)`.
    pub fn prop_offset(&self, time: &Time<Fixed>) -> Vec3 {
        let Some(Ride { to, prop: Some((_, from)), .. }) = self.ride else { return Vec3::ZERO };
        let under_way = ((self.fraction(time) - BOARDING) / (1.0 - BOARDING)).max(0.0);
        (to - from).corner().extend(0.0) * under_way.powf(1.6)
    }

    /// Where the ride has carried someone who set out from the point `start` of `scene`.
    pub(super) fn carry(&self, world: &GameWorld, scene: SceneId, start: Vec3, time: &Time<Fixed>) -> Vec3 {
        let Some(ride) = self.ride else { return start };
        let jump =
            |end: Vec3, height: f32, t: f32| start.lerp(end, t) + Vec3::Z * height * 4.0 * t * (1.0 - t);
        let Some((prop, cell)) = ride.prop else {
            return jump(world[scene].centre(ride.to), ride.arc, self.fraction(time));
        };
        let boxes = world.art.props[prop].parts.iter().map(|part| part.bounds);
        let size = boxes.fold(Vec2::ONE, |size, bounds| size.max(bounds.max.xy()));
        // They stand in a row along its longer side, from near the front end.
        let along = if size.x >= size.y { Vec2::X } else { Vec2::Y };
        let seat = size / 2.0 + along * (0.3 * size.max_element() - 0.6 * f32::from(self.seat));
        let deck = world[scene].prop_origin(cell) + seat.extend(DECK_HEIGHT);
        jump(deck, DECK_HEIGHT, (self.fraction(time) / BOARDING).min(1.0)) + self.prop_offset(time)
    }
}
