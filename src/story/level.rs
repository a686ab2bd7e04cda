//! The hero's levels.

/// The hero's level, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Level(pub u32);

impl Level {
    const HIGHEST: u32 = 99;

    pub fn at_xp(xp: u32) -> Self {
        (1..=Self::HIGHEST).map(Self).take_while(|level| level.xp() <= xp).last().unwrap_or(Self(1))
    }

    /// The experience at which it begins: 0, 50, 150, 300, ...
    pub fn xp(self) -> u32 {
        25 * self.0 * (self.0 - 1)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn health(self) -> u32 {
        48 + 12 * self.0
    }

    pub fn damage(self) -> u32 {
        6 + 2 * self.0
    }
}
