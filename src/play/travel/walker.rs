//! Walking from cell to cell at an even speed.
//!
//! A step that has begun always ends. A new path therefore starts from the cell being stepped to,
//! and nobody jumps or turns in mid-air.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{iso::Ground, play::PlaySet};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, walk.in_set(PlaySet::Walk));
}

/// One of the eight directions, as an index into [`Ground::STEPS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Facing(pub u8);

impl Facing {
    const THE_PLAYER: Self = Self(1);

    fn along(direction: Vec2) -> Self {
        Self((direction.to_angle() / std::f32::consts::FRAC_PI_4).round().rem_euclid(8.0) as u8)
    }
}

/// Someone who stands on a cell, or steps to the next.
#[derive(Component, Debug)]
pub struct Walker {
    /// Cells a second along the ground, the same in all eight directions.
    pub speed: f32,
    cell: Ground,
    step: Option<Ground>,
    /// Cells covered of `step`.
    covered: f32,
    path: VecDeque<Ground>,
    /// Where he was a tick ago, for drawing between ticks.
    previous: Vec2,
    /// The length of all the steps he has finished.
    walked: f64,
    pub(crate) facing: Facing,
    /// The cell he left, on the tick in which a step ends.
    pub(crate) just_left: Option<Ground>,
}

impl Walker {
    pub(crate) fn new(cell: Ground, speed: f32) -> Self {
        Self {
            speed,
            cell,
            step: None,
            covered: 0.0,
            path: VecDeque::new(),
            previous: cell.centre(),
            walked: 0.0,
            facing: Facing::THE_PLAYER,
            just_left: None,
        }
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

    /// The cell from which a new path must start.
    pub(crate) fn next_cell(&self) -> Ground {
        self.step.unwrap_or(self.cell)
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

    /// Stops at the end of the current step.
    pub(crate) fn stop(&mut self) {
        self.path.clear();
    }

    pub(crate) fn face(&mut self, cell: Ground) {
        if cell != self.cell {
            self.facing = Facing::along((cell - self.cell).corner());
        }
    }

    pub(crate) fn put_at(&mut self, cell: Ground) {
        *self = Self { walked: self.walked, facing: self.facing, ..Self::new(cell, self.speed) };
    }

    /// At most one step ends in a tick, so that the rules see every cell.
    fn advance(&mut self, distance: f32) {
        self.previous = self.position();
        self.just_left = None;
        if self.step.is_none() {
            self.begin_step();
        }
        let Some(step) = self.step else { return };
        let length = (step - self.cell).corner().as_dvec2().length();
        self.covered += distance.clamp(0.0, 1.0);
        if self.covered >= length as f32 {
            self.just_left = Some(std::mem::replace(&mut self.cell, step));
            self.walked += length;
            self.begin_step();
            // What is left over goes into the next step, or the pace would stutter at each cell.
            self.covered = if self.step.is_some() { self.covered - length as f32 } else { 0.0 };
        }
    }

    fn begin_step(&mut self) {
        self.step = self.path.pop_front();
        self.face(self.next_cell());
    }
}

fn walk(time: Res<Time>, mut walkers: Query<&mut Walker>) {
    for mut walker in &mut walkers {
        // Leave those at rest untouched, so that change detection can skip them.
        if walker.is_walking() || walker.just_left.is_some() {
            let distance = walker.speed * time.delta_secs();
            walker.advance(distance);
        }
    }
}
