//! A link of the subgoal graph, and which links are worth trying after it.
//!
//! A link can be walked with its diagonal steps first or last. If any order of two links in a row
//! turns more sharply than a shortest walk can, no shortest walk has both. A search that leaves out
//! such pairs looks only ahead, and round the corner that it is passing.

use super::grid::Heading;

/// A subgoal's number. A scene has fewer than 2²⁴.
pub(super) type Node = u32;

/// One of sixteen directions: twice a heading, or the odd number between for a mixture of two headings.
pub(super) type Sector = usize;

/// A set of sectors, with a bit for each.
pub(super) type Sectors = u16;

/// What a link finds at its far end.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// A bit for each heading in which the neighbour is plain floor.
    pub open: u8,
    /// The directions of the subgoal's own links.
    pub links: Sectors,
}

/// From the low bits up: the sector (4), whether each corner is blocked (2), a dead end (1), the start
/// of a walk (1), and the node.
#[derive(Clone, Copy)]
pub(super) struct Link(u32);

impl Link {
    const DEAD_END: u32 = 1 << 6;
    const START: u32 = 1 << 7;

    pub fn new(to: Node, sector: Sector) -> Self {
        Self(to << 8 | sector as u32)
    }

    /// The link of no length by which a walk begins on a subgoal. It may go on in any direction.
    pub fn start(node: Node) -> Self {
        Self(node << 8 | Self::START)
    }

    /// Adds what lies at the far end.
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

    /// The directions in which a shortest walk may go on.
    pub fn onward(self) -> Sectors {
        if self.0 & Self::START == 0 { ONWARD[self.0 as usize % 64] } else { Sectors::MAX }
    }

    /// Whether no shortest walk goes on by another link.
    pub fn is_dead_end(self) -> bool {
        self.0 & Self::DEAD_END != 0
    }
}

/// The cells inside a right-angled turn at the end of a link, anticlockwise and clockwise.
fn corners(sector: Sector) -> [Heading; 2] {
    let straight = (sector + 1) / 4 * 2;
    [(straight + 5) % 8, (straight + 3) % 8]
}

/// [`Link::onward`], by sector and blocked corners. A shortest walk turns by 45° at a time, or by 90°
/// between two straight steps if the cell inside the turn is blocked.
const ONWARD: [Sectors; 64] = {
    let mut table = [0; 64];
    let mut index = 0;
    while index < 64 {
        let (sector, anticlockwise, clockwise) = (index % 16, index / 16 % 2, index / 32);
        // How many sectors the walk may turn each way.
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
