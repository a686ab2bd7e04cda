//! The lines waiting to be read. A step counts as done before its lines are shown, so closing a
//! dialogue early, or quitting during one, loses no progress.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::world::Line;

#[derive(Resource, Debug, Default)]
pub(crate) struct Dialogue {
    pub(super) lines: VecDeque<Line>,
    /// Counts small talk, so that each visit gets the next remark.
    pub(super) remarks_made: usize,
}

impl Dialogue {
    pub fn line(&self) -> Option<&Line> {
        self.lines.front()
    }

    pub fn is_open(&self) -> bool {
        !self.lines.is_empty()
    }
}
