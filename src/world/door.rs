//! Doors: floor cells that act as walls while a condition on the flags does not hold.

use super::{Condition, Flags, Phrase, PropId};
use crate::{
    iso::{Cell, Ground},
    source::Span,
};

/// Cells of a scene that are walls while a condition is not met.
#[derive(Debug)]
pub(crate) struct Door {
    pub id: String,
    /// The first column and row of its rectangle. Its props stand with their back corner here.
    pub at: Cell,
    /// The floor cells in its rectangle.
    pub cells: Vec<Ground>,
    pub condition: Condition,
    /// Its position among its scene's distinct door conditions. Doors of a group open and shut together.
    pub group: u8,
    /// Whether the door only blocks the solid cells of a prop or object that has a condition. Such a door is
    /// not drawn.
    pub is_blocker: bool,
    pub open_prop: Option<PropId>,
    pub shut_prop: Option<PropId>,
    /// What the player is told while it is shut.
    pub locked: Option<Phrase>,
    pub span: Span,
}

impl Door {
    /// How many groups of doors one scene may have: one for each bit of [`ShutDoors`].
    pub const MAX_GROUPS: usize = u64::BITS as usize;

    pub fn is_open(&self, flags: &Flags) -> bool {
        self.condition.is_met(flags)
    }
}

/// Which of one scene's doors are shut, as a bit for each [group](Door::group).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ShutDoors(u64);

impl ShutDoors {
    pub const NONE: Self = Self(0);

    pub fn contains(self, door: &Door) -> bool {
        self.0 >> door.group & 1 != 0
    }

    /// This set, with `door` and the rest of its group shut.
    pub fn with(self, door: &Door) -> Self {
        Self(self.0 | 1 << door.group)
    }

    /// This set, with `door` and the rest of its group open.
    pub fn without(self, door: &Door) -> Self {
        Self(self.0 & !(1 << door.group))
    }

    /// Every way to open and shut a scene's `doors`, starting with all of them open.
    pub fn combinations(doors: &[Door]) -> impl Iterator<Item = Self> + use<> {
        (0..=doors.iter().fold(Self::NONE, Self::with).0).map(Self)
    }

    /// The sets that differ from this one by one group of a scene's `doors`.
    pub fn one_change_away(self, doors: &[Door]) -> impl Iterator<Item = Self> + use<> {
        let groups = doors.iter().map(|door| door.group + 1).max().unwrap_or(0);
        (0..groups).map(move |group| Self(self.0 ^ 1 << group))
    }
}
