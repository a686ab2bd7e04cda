//! How the side of raised ground looks.

use serde::Deserialize;

/// How the sides of raised ground are drawn. `relief.wgsl` has the same numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub(crate) enum Face {
    /// The terrain's own colour, shaded as a block is.
    #[default]
    Plain,
    /// Grey rock, with the terrain hanging over its edge.
    Rock,
    /// Rock in the terrain's own colour.
    Strata,
    Masonry,
    /// Masonry with an arch wherever it stands in water.
    Arches,
    /// A deck on wooden piles.
    Piles,
    Waterfall,
}

impl Face {
    /// Natural ground has ragged cliffs and smooth slopes. Built ground has straight walls and stairs.
    pub fn is_natural(self) -> bool {
        matches!(self, Self::Rock | Self::Strata | Self::Waterfall)
    }
}
