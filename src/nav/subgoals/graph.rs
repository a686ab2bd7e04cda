//! The subgoal graph: the few cells at which a shortest path may have to turn, and the straight
//! paths between them. The method is Uras, Koenig and Hernández's simple subgoal graph.
//!
//! A subgoal is a plain cell at the outer corner of an obstacle, or next to a portal. Two cells are
//! *linked* if there is no obstacle and no other subgoal in the parallelogram that the shortest
//! open-ground paths between them cover. Any two connected plain cells have a shortest path that is
//! a chain of links.
//!
//! Links are found by following each diagonal from a subgoal as far as the next one, and looking to
//! both sides. A cell lies on at most four such diagonals, so the number of links and the time to
//! build the graph are both linear in the scene's area.

use super::link::{Link, Node, Sector, Sectors, Surroundings};
use crate::{
    iso::Ground,
    nav::{
        grid::{Direction, Grid, diagonals_with_room},
        length::{Distance, between},
    },
};

const NO_NODE: Node = Node::MAX;

#[derive(Clone, Copy)]
struct Tile {
    node: Node,
    /// For each straight direction, how many plain cells follow before an obstacle or a subgoal.
    /// `u8::MAX` means that many or more.
    clearance: [u8; 4],
}

pub(super) struct SubgoalGraph {
    tiles: Vec<Tile>,
    /// The cell of each node. They are numbered row by row, so that neighbours lie together in memory.
    cells: Vec<Ground>,
    surroundings: Vec<Surroundings>,
    /// Where each node's links begin, and where the last node's end.
    link_starts: Vec<u32>,
    links: Vec<Link>,
}

impl SubgoalGraph {
    pub fn new(grid: &Grid) -> Self {
        let mut graph = Self {
            tiles: vec![Tile { node: NO_NODE, clearance: [0; 4] }; grid.len()],
            cells: Vec::new(),
            surroundings: Vec::new(),
            link_starts: Vec::new(),
            links: Vec::new(),
        };
        graph.place_subgoals(grid);
        graph.measure_clearances(grid);
        let (mut link_starts, mut links) = (Vec::with_capacity(graph.len() + 1), Vec::new());
        link_starts.push(0);
        let mut surroundings = Vec::with_capacity(graph.len());
        for &cell in &graph.cells {
            let (index, mut directions) = (grid.index(cell), 0);
            graph.scan(grid, index, |node, sector| {
                links.push(Link::new(node, sector));
                directions |= 1 << sector;
            });
            link_starts.push(links.len() as u32);
            surroundings.push(Surroundings { open: grid.plain_around(index), links: directions });
        }
        for link in &mut links {
            *link = link.arriving_in(surroundings[link.node() as usize]);
        }
        links.shrink_to_fit();
        Self { surroundings, link_starts, links, ..graph }
    }

    fn place_subgoals(&mut self, grid: &Grid) {
        let mut by_portal = vec![false; grid.len()];
        for cell in grid.portal_cells().iter().flat_map(|cell| cell.within(1)) {
            by_portal[grid.index(cell)] = true;
        }
        for (first, row) in grid.rows() {
            for u in (0..row.len()).filter(|&u| row[u]) {
                let index = grid.index(first) + u;
                let open = grid.plain_around(index);
                if by_portal[index] || diagonals_with_room(open) & !open != 0 {
                    self.tiles[index].node = self.cells.len() as Node;
                    self.cells.push(first + Ground::new(u as i32, 0));
                }
            }
        }
        self.cells.shrink_to_fit();
    }

    fn measure_clearances(&mut self, grid: &Grid) {
        fn extend(
            tiles: &mut [Tile],
            grid: &Grid,
            indices: impl Iterator<Item = usize>,
            directions: [Direction; 2],
        ) {
            for index in indices.filter(|&index| grid.is_plain(index)) {
                for direction in directions {
                    let (next, slot) = (grid.ahead(index, direction, 1), direction / 2);
                    let is_clear = grid.is_plain(next) && tiles[next].node == NO_NODE;
                    tiles[index].clearance[slot] =
                        tiles[next].clearance[slot].saturating_add(1) * u8::from(is_clear);
                }
            }
        }
        extend(&mut self.tiles, grid, (0..grid.len()).rev(), [0, 2]);
        extend(&mut self.tiles, grid, 0..grid.len(), [4, 6]);
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    pub fn cell(&self, node: Node) -> Ground {
        self.cells[node as usize]
    }

    pub fn node_at(&self, index: usize) -> Option<Node> {
        Some(self.tiles[index].node).filter(|&node| node != NO_NODE)
    }

    /// The links from `node` in some directions.
    pub fn links(&self, node: Node, directions: Sectors) -> impl Iterator<Item = Link> {
        let (start, end) = (self.link_starts[node as usize], self.link_starts[node as usize + 1]);
        self.links[start as usize..end as usize]
            .iter()
            .copied()
            .filter(move |link| link.direction() & directions != 0)
    }

    pub fn distance(&self, from: Node, link: Link) -> Distance {
        between(self.cell(from), self.cell(link.node()))
    }

    /// Reports the links by which a plain cell joins the graph, and their distances.
    pub fn links_from_cell(&self, grid: &Grid, cell: Ground, mut report: impl FnMut(Link, Distance)) {
        let index = grid.index(cell);
        match self.node_at(index) {
            Some(node) => report(Link::start(node), 0),
            None => self.scan(grid, index, |node, sector| {
                let link = Link::new(node, sector).arriving_in(self.surroundings[node as usize]);
                report(link, between(cell, self.cell(node)));
            }),
        }
    }

    /// Reports every subgoal that is linked to a plain cell, and its direction.
    fn scan(&self, grid: &Grid, from: usize, mut report: impl FnMut(Node, Sector)) {
        let mut report_any_at = |index, sector| {
            if let Some(node) = self.node_at(index) {
                report(node, sector);
            }
        };
        let clearances = [0, 2, 4, 6].map(|direction| self.clearance(grid, from, direction));
        for diagonal in [1, 3, 5, 7] {
            let (before, after) = (diagonal - 1, (diagonal + 1) % 8);
            report_any_at(grid.ahead(from, before, clearances[before / 2] + 1), 2 * before);
            let (mut end, mut steps) = (from, 0);
            while grid.can_step(end, diagonal) {
                end = grid.ahead(end, diagonal, 1);
                if self.node_at(end).is_some() {
                    report_any_at(end, 2 * diagonal);
                    break;
                }
                steps += 1;
            }
            // Look to each side from each cell of the diagonal. A subgoal is linked only if it is
            // nearer to the diagonal than whatever stopped the earlier looks.
            for (side, sector) in [(before, 2 * diagonal - 1), (after, 2 * diagonal + 1)] {
                let mut reach = clearances[side / 2];
                for index in (1..=steps).map(|step| grid.ahead(from, diagonal, step)) {
                    let clearance = self.clearance(grid, index, side);
                    if clearance < reach {
                        reach = clearance;
                        report_any_at(grid.ahead(index, side, clearance + 1), sector);
                    }
                }
            }
        }
    }

    fn clearance(&self, grid: &Grid, index: usize, direction: Direction) -> usize {
        let mut part = self.tiles[index].clearance[direction / 2];
        let mut total = usize::from(part);
        while part == u8::MAX {
            part = self.tiles[grid.ahead(index, direction, total)].clearance[direction / 2];
            total += usize::from(part);
        }
        total
    }
}
