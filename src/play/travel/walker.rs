//! Walking from cell to cell. A step takes time in proportion to its length, costs included.
//!
//! A step that has begun always ends. A new path therefore starts from the cell being stepped to,
//! and nobody changes direction between two cells.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{WorldFlags, crossing::Crossing};
use crate::{
    iso::Ground,
    nav::can_stride,
    play::{PlaySet, Stage},
    world::{Flags, GameWorld, Place, PortalId, Scene, SceneId},
};

/// How far before a stair's riser a foot leaves its tread, in cells.
const STRIDE: f32 = 0.1;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, walk.in_set(PlaySet::Walk));
}

/// One of the eight directions, as an index into [`Ground::STEPS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Facing(pub u8);

impl Facing {
    const TOWARDS_CAMERA: Self = Self(1);

    fn along(direction: Vec2) -> Self {
        Self((direction.to_angle() / std::f32::consts::FRAC_PI_4).round().rem_euclid(8.0) as u8)
    }
}

/// Someone who stands on a cell, or steps to the next.
#[derive(Component, Reflect, Debug)]
#[reflect(Component, from_reflect = false)]
pub struct Walker {
    /// Cells a second on ground of cost 1, the same in all eight directions.
    pub speed: f32,
    scene: SceneId,
    cell: Ground,
    /// The cell that he is stepping to.
    step: Option<Ground>,
    /// How much of that step he has covered, in cells.
    covered: f32,
    path: VecDeque<Ground>,
    /// Where he was a tick ago, for drawing between ticks.
    previous: Vec2,
    /// The distance on the ground of all the steps that he has finished.
    walked: f64,
    /// Their length as a route counts it, costs included.
    pub(crate) route_length: f64,
    /// If false, he takes a warp only where there is no other way.
    pub(crate) prefers_warps: bool,
    #[reflect(ignore)]
    pub(crate) facing: Facing,
    /// The cell he left, on the tick in which a step ends.
    pub(crate) just_left: Option<Ground>,
    /// Whether his step has begun on this tick.
    is_step_new: bool,
    #[reflect(ignore)]
    pub(crate) crossing: Option<Crossing>,
}

impl Walker {
    pub(crate) fn new(scene: SceneId, cell: Ground, speed: f32) -> Self {
        Self {
            speed,
            scene,
            cell,
            step: None,
            covered: 0.0,
            path: VecDeque::new(),
            previous: cell.centre(),
            walked: 0.0,
            route_length: 0.0,
            prefers_warps: false,
            facing: Facing::TOWARDS_CAMERA,
            just_left: None,
            is_step_new: false,
            crossing: None,
        }
    }

    /// The scene that he is in.
    pub fn scene(&self) -> SceneId {
        self.scene
    }

    /// His scene, and the cell on which his last step ended.
    pub fn place(&self, world: &GameWorld) -> Place {
        world.place_at(self.scene, self.cell)
    }

    /// The cell on which his last step ended.
    pub fn cell(&self) -> Ground {
        self.cell
    }

    /// The cells that he has yet to reach, in order.
    pub fn path(&self) -> impl Iterator<Item = Ground> {
        self.step.into_iter().chain(self.path.iter().copied())
    }

    /// Whether he has any step to finish or begin.
    pub fn is_walking(&self) -> bool {
        self.path().next().is_some()
    }

    /// Where he is on the ground, as `(u, v)`, after the latest tick.
    pub fn position(&self) -> Vec2 {
        self.cell.centre().move_towards(self.next_cell().centre(), self.covered)
    }

    /// Where to draw him on this frame, which falls between two ticks.
    pub fn smooth_position(&self, time: &Time<Fixed>) -> Vec2 {
        self.previous.lerp(self.position(), time.overstep_fraction())
    }

    /// As [`smooth_position`](Self::smooth_position), with the height of the ground there: `(u, v, z)`.
    pub fn feet(&self, world: &GameWorld, time: &Time<Fixed>) -> Vec3 {
        let feet = world[self.scene].on_tread(self.smooth_position(time), STRIDE);
        self.crossing.as_ref().map_or(feet, |crossing| crossing.carry(world, self.scene, feet, time))
    }

    /// The cell from which a new path must start.
    pub(crate) fn next_cell(&self) -> Ground {
        self.step.unwrap_or(self.cell)
    }

    /// His place or, while he is going through a portal, its landing.
    pub(crate) fn settled_place(&self, world: &GameWorld) -> Place {
        self.crossing.as_ref().map_or_else(|| self.place(world), |crossing| crossing.to)
    }

    /// The portal that he is going through, or that his current step will fire.
    pub(crate) fn portal_ahead(&self, world: &GameWorld, flags: &Flags) -> Option<PortalId> {
        let crossing = self.crossing.as_ref().and_then(|crossing| crossing.portal);
        crossing.or_else(|| self.portal_fired(world, flags, self.cell, self.step?))
    }

    /// Whether a new path can start from [`next_cell`](Self::next_cell). It cannot while he is about
    /// to land somewhere else, or is in a door that has shut on him.
    pub(crate) fn can_set_out(&self, world: &GameWorld, flags: &Flags) -> bool {
        self.crossing.is_none()
            && self.portal_ahead(world, flags).is_none()
            && world[self.scene].door_at(self.next_cell()).is_none_or(|door| door.is_open(flags))
    }

    /// The portal fired by the step that ended on this tick.
    pub(super) fn portal_just_entered(&self, world: &GameWorld, flags: &Flags) -> Option<PortalId> {
        self.portal_fired(world, flags, self.just_left?, self.cell)
    }

    fn portal_fired(&self, world: &GameWorld, flags: &Flags, from: Ground, to: Ground) -> Option<PortalId> {
        world[self.scene].portal_entered_from(from)(to).filter(|&portal| world[portal].is_open(flags))
    }

    /// Cells walked in all, the part of the current step included.
    pub(crate) fn odometer(&self) -> f64 {
        self.walked + f64::from(self.covered)
    }

    /// Sets the cells to step on after [`next_cell`](Self::next_cell).
    pub(crate) fn follow(&mut self, path: impl IntoIterator<Item = Ground>) {
        self.path.clear();
        self.path.extend(path);
    }

    /// Makes his next step one of the eight [`Ground::STEPS`], in place of any path, if nothing is in the way.
    /// Call it on each tick to drive him from a controller of your own. Portals and areas work as usual, but a
    /// journey that is under way would be planned again, so stop that first.
    pub fn step_towards(&mut self, direction: Ground, world: &GameWorld, flags: &Flags) -> bool {
        let (from, to) = (self.next_cell(), self.next_cell() + direction);
        let is_free = from.steps_to(to) == 1
            && self.can_set_out(world, flags)
            && can_stride(&world[self.scene], flags, from, to);
        if is_free {
            self.follow([to]);
        }
        is_free
    }

    /// Stops at the end of the current step.
    pub fn stop(&mut self) {
        self.path.clear();
    }

    /// Breaks off a warp that he is casting.
    pub(crate) fn cancel_warp(&mut self) {
        self.crossing.take_if(|crossing| crossing.warp.is_some());
    }

    /// As [`stop`](Self::stop), but a step that has only begun on this tick is taken back, and so is a warp.
    pub(crate) fn halt(&mut self) {
        self.stop();
        self.cancel_warp();
        if self.is_step_new {
            (self.step, self.covered) = (None, 0.0);
        }
    }

    /// Whether the door or portal that he is stepping into, or the warp that he is casting, has shut.
    pub(crate) fn is_way_shut(&self, world: &GameWorld, flags: &Flags) -> bool {
        let scene = &world[self.scene];
        let is_shut = |to| {
            let portal = scene.portal_entered_from(self.cell)(to);
            !scene.can_step(self.cell, to, flags) || portal.is_some_and(|it| !world[it].is_open(flags))
        };
        let warp = self.crossing.as_ref().and_then(|crossing| crossing.warp);
        (scene.is_walkable(self.cell, flags) && self.step.is_some_and(is_shut))
            || warp.is_some_and(|warp| !world[warp].is_open(flags))
    }

    /// Whether he is crossing, is in a shut door, or is stepping between two cells that differ to the story.
    pub(crate) fn is_between_places(&self, stage: &Stage, flags: &Flags) -> bool {
        self.crossing.is_some()
            || !stage[self.scene].is_walkable(self.cell, flags)
            || !stage.reach().marks.are_alike(stage, self.scene, self.cell, self.next_cell())
    }

    pub(crate) fn face(&mut self, cell: Ground) {
        if cell != self.cell {
            self.facing = Facing::along((cell - self.cell).corner());
        }
    }

    pub(crate) fn put_at(&mut self, scene: SceneId, cell: Ground) {
        *self = Self {
            walked: self.walked,
            route_length: self.route_length,
            prefers_warps: self.prefers_warps,
            facing: self.facing,
            ..Self::new(scene, cell, self.speed)
        };
    }

    /// Walks as far as `length` of a route takes him. At most one step ends in a tick, so that the
    /// rules see every cell.
    fn advance(&mut self, scene: &Scene, flags: &Flags, length: f32) {
        self.previous = self.position();
        (self.just_left, self.is_step_new) = (None, false);
        if self.step.is_none() {
            self.begin_step(scene, flags);
        }
        let Some(step) = self.step else { return };
        let (distance, cost) = self.measure(scene, step);
        self.covered += (length / cost).clamp(0.0, 1.0);
        if self.covered >= distance as f32 {
            self.walked += distance;
            self.route_length += scene.step_length(self.cell, step);
            self.just_left = Some(std::mem::replace(&mut self.cell, step));
            self.begin_step(scene, flags);
            // What is left over goes into the next step, or the pace would stutter at each cell.
            let left_over = (self.covered - distance as f32) * cost;
            self.covered = self.step.map_or(0.0, |next| (left_over / self.measure(scene, next).1).min(1.0));
        }
    }

    /// The distance on the ground of the step to `to`, and its mean cost.
    fn measure(&self, scene: &Scene, to: Ground) -> (f64, f32) {
        let distance = (to - self.cell).corner().as_dvec2().length();
        (distance, (scene.step_length(self.cell, to) / distance) as f32)
    }

    fn begin_step(&mut self, scene: &Scene, flags: &Flags) {
        // A door may have shut since the path was planned. Someone who is in it may still walk out.
        let is_blocked =
            |&to: &Ground| scene.is_walkable(self.cell, flags) && !scene.can_step(self.cell, to, flags);
        if !scene.doors().is_empty() && self.path.front().is_some_and(is_blocked) {
            self.path.clear();
        }
        (self.step, self.is_step_new) = (self.path.pop_front(), true);
        self.face(self.next_cell());
    }
}

pub(super) fn walk(
    time: Res<Time>,
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    mut walkers: Query<&mut Walker>,
) {
    for mut walker in &mut walkers {
        // Leave those at rest untouched, so that change detection can skip them.
        if walker.is_walking() || walker.just_left.is_some() {
            let (scene, length) = (&stage[walker.scene], walker.speed * time.delta_secs());
            walker.advance(scene, &flags, length);
        }
    }
}
