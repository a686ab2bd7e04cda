//! Sorts boxes into a pixel-exact draw order. `docs/draw-order.md` explains the method.
//!
//! The scan ([`scan`]) sorts the boxes roughly from back to front. Where it puts a box before one that is
//! behind it, the fix-up, a depth-first search ([`scc`]), emits the boxes behind it first. The search follows
//! a graph of the boxes that overlap on screen ([`graph`]), which are found with a [`spatial_hash`]. Where
//! boxes occlude one another in a cycle, their sprites are cut into vertical strips ([`cut`]).

mod aabb;
mod cut;
mod graph;
mod scan;
mod scc;
mod spatial_hash;
#[cfg(test)]
mod tests;

use super::Bounds;
use aabb::Aabb;
use graph::OverlapGraph;
use scan::ScanOrder;
pub(crate) use scc::SccSearch;

/// Identifies a box in a [`DrawOrder`]. Once the box is removed, its id may be reused for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoxId(u32);

impl BoxId {
    /// An index for your own per-box arrays. It is less than the largest number of boxes that the order has
    /// held at one time.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    fn from_index(index: usize) -> Self {
        Self(index as u32)
    }
}

/// A vertical strip of a box's sprite. A box's pieces cover every column of the screen exactly once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// The box that this piece belongs to.
    pub id: BoxId,
    /// The strip's left edge, in pixels at zoom 1. Minus infinity for a box's leftmost piece.
    pub left: f32,
    /// The strip's right edge, in pixels at zoom 1. Infinity for a box's rightmost piece.
    pub right: f32,
}

impl Piece {
    fn whole(id: BoxId) -> Self {
        Self { id, left: f32::NEG_INFINITY, right: f32::INFINITY }
    }
}

/// Keeps a changing set of boxes in the order to draw them.
///
/// Boxes that do not intersect are drawn as a depth buffer would draw them. Boxes that intersect are ordered
/// by a tie-break that does not flicker. The result depends only on the boxes, not on the order of insertion.
///
/// ```
/// use farwalk::iso::{Bounds, DrawOrder};
///
/// let mut order = DrawOrder::default();
/// let wall = order.insert(Bounds::new([0.0, 1.0, 0.0], [8.0, 2.0, 2.0]));
/// let hero = order.insert(Bounds::standing([0.5, 2.5].into(), 0.6, 1.5));
/// assert!(order.pieces().iter().map(|piece| piece.id).eq([wall, hero]));
///
/// order.set(hero, Bounds::standing([7.5, 0.5].into(), 0.6, 1.5));
/// assert!(order.pieces().iter().map(|piece| piece.id).eq([hero, wall]));
/// ```
#[derive(Debug, Default)]
pub struct DrawOrder {
    graph: OverlapGraph,
    scan: ScanOrder,
    search: SccSearch,
    pieces: Vec<Piece>,
}

impl DrawOrder {
    /// Adds a box. It may be flat. Coordinates are clamped to a million cells, and NaN is read as zero.
    pub fn insert(&mut self, bounds: Bounds) -> BoxId {
        let id = self.graph.insert(Aabb::new(bounds));
        self.scan.mark_changed(id);
        id
    }

    /// Moves or resizes a box. Does nothing if its bounds are unchanged or it has been removed.
    pub fn set(&mut self, id: BoxId, bounds: Bounds) {
        if self.graph.set(id, Aabb::new(bounds)) {
            self.scan.mark_changed(id);
        }
    }

    /// Removes a box. Does nothing if it has been removed already.
    pub fn remove(&mut self, id: BoxId) {
        if self.graph.remove(id) {
            self.scan.mark_changed(id);
        }
    }

    /// Returns the pieces to draw, from back to front.
    ///
    /// Does no work if no box has changed since the last call.
    pub fn pieces(&mut self) -> &[Piece] {
        let Self { graph, scan, search, pieces } = self;
        let Some(keys) = scan.update(|id| graph.sort_key(id)) else { return pieces };
        pieces.clear();
        search.reset(graph.slot_count());
        for id in keys.iter().map(|key| key.id()) {
            if graph.needs_fix_up(id) {
                fix_up(graph, id, search, pieces);
            } else if search.mark_done(id.index()) {
                pieces.push(Piece::whole(id));
            }
        }
        pieces
    }

    /// Returns the scan order without the fix-up, so that the two can be compared.
    #[cfg(any(test, feature = "game"))]
    pub(crate) fn scan_only(&self) -> Vec<Piece> {
        let ids = (0..self.graph.slot_count()).map(BoxId::from_index);
        let mut keys: Vec<_> = ids.filter_map(|id| self.graph.sort_key(id)).collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| Piece::whole(key.id())).collect()
    }

    /// The top left and bottom right of a box's fix-up zone, in pixels with y down. The zone is the rectangle
    /// of spatial hash buckets that is searched for the box's neighbours.
    #[cfg(any(test, feature = "game"))]
    pub(crate) fn zone(&self, id: BoxId) -> (glam::Vec2, glam::Vec2) {
        self.graph
            .fat_aabb(id)
            .map(|fat_aabb| spatial_hash::BucketRect::covering(fat_aabb).corners())
            .unwrap_or_default()
    }
}

/// Appends the boxes behind `id` to `pieces`, and then `id` itself. Skips boxes that were already emitted.
fn fix_up(graph: &OverlapGraph, id: BoxId, search: &mut SccSearch, pieces: &mut Vec<Piece>) {
    let list_behind = |search: &SccSearch, front, behind: &mut Vec<usize>| {
        let all = graph.behind(BoxId::from_index(front)).map(BoxId::index);
        behind.extend(all.filter(|&back| !search.is_done(back)));
        behind.sort_unstable_by_key(|&back| graph.sort_key(BoxId::from_index(back)));
    };
    search.visit(id.index(), list_behind, |component| match *component {
        [single] => pieces.push(Piece::whole(BoxId::from_index(single))),
        _ => graph.piece_graph(component.iter().copied().map(BoxId::from_index)).cut_and_sort(pieces),
    });
}
