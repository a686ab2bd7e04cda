//! A link of the subgoal graph, and which links are worth trying after it.
//!
//! A shortest path never turns sharply, except round a corner. A link's steps can be made in any
//! order, so if some order makes a sharp turn into the next link, no shortest path uses both links.
//! The search skips such pairs, and so looks only ahead and round the corner that it is passing.

use crate::nav::grid::Direction;

/// A subgoal's number. A scene has fewer than 2²⁴.
pub(super) type Node = u32;

/// Which way a link points, from 0 to 15. Sector 2*d* is exactly direction *d*, and the odd sectors
/// lie between two directions.
pub(super) type Sector = usize;

/// A set of sectors, with a bit for each.
pub(super) type Sectors = u16;

/// What lies around the subgoal at the far end of a link.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// A bit for each direction in which the neighbour is plain floor.
    pub open: u8,
    /// The directions of the subgoal's own links.
    pub links: Sectors,
}

/// A link to a subgoal, packed into 32 bits.
///
/// | Bits | Meaning |
/// |---|---|
/// | 0 to 3 | its sector |
/// | 4 and 5 | whether each of its [`corners`] is blocked |
/// | 6 | whether it is a dead end |
/// | 7 | whether it is the start of a path |
/// | 8 to 31 | the subgoal that it leads to |
#[derive(Clone, Copy)]
pub(super) struct Link(u32);

impl Link {
    const DEAD_END: u32 = 1 << 6;
    const START: u32 = 1 << 7;

    pub fn new(to: Node, sector: Sector) -> Self {
        Self(to << 8 | sector as u32)
    }

    /// The empty link by which a path starts on a subgoal. Any link may follow it.
    pub fn start(node: Node) -> Self {
        Self(node << 8 | Self::START)
    }

    /// Fills in the corner and dead-end bits from what lies at the far end.
    pub fn arriving_in(self, Surroundings { open, links }: Surroundings) -> Self {
        let [anticlockwise, clockwise] = corners(self.sector()).map(|corner| u32::from(!open >> corner & 1));
        let link = Self(self.0 | anticlockwise << 4 | clockwise << 5);
        if link.onward() & links == 0 { Self(link.0 | Self::DEAD_END) } else { link }
    }

    pub fn node(self) -> Node {
        self.0 >> 8
    }

    fn sector(self) -> Sector {
        self.0 as usize % 16
    }

    /// The set of just this link's sector.
    pub fn direction(self) -> Sectors {
        1 << self.sector()
    }

    /// The directions in which a shortest path may go on.
    pub fn onward(self) -> Sectors {
        if self.0 & Self::START == 0 { ONWARD[self.0 as usize % 64] } else { Sectors::MAX }
    }

    /// Whether no other link can follow this one on a shortest path.
    pub fn is_dead_end(self) -> bool {
        self.0 & Self::DEAD_END != 0
    }
}

/// The directions from the end of a link to the cell inside a right-angled turn: first for an
/// anticlockwise turn, then for a clockwise one.
fn corners(sector: Sector) -> [Direction; 2] {
    let straight = (sector + 1) / 4 * 2;
    [(straight + 5) % 8, (straight + 3) % 8]
}

/// [`Link::onward`], by sector and blocked corners. A shortest path turns by 45° at a time, or by 90°
/// between two straight steps if the cell inside the turn is blocked.
const ONWARD: [Sectors; 64] = {
    let mut table = [0; 64];
    let mut index = 0;
    while index < 64 {
        let (sector, anticlockwise, clockwise) = (index % 16, index / 16 % 2, index / 32);
        // How many sectors the path may turn each way.
        let (back, forth) = match sector % 4 {
            0 => (2 + 2 * anticlockwise, 2 + 2 * clockwise),
            1 => (1, 1 + 2 * clockwise),
            2 => (2, 2),
            _ => (1 + 2 * anticlockwise, 1),
        };
        let fan: Sectors = (2 << (back + forth)) - 1;
        table[index] = fan.rotate_left((sector + 16 - back) as u32);
        index += 1;
    }
    table
};
