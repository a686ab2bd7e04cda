//! The graph of which boxes overlap on screen, and which box of each pair is drawn first.
//!
//! Each box has a *fat AABB* that contains it, as in a physics engine's broad phase. Two boxes share an edge
//! if their fat AABBs overlap on screen. The fat AABB of a box that has never moved is the box itself, so
//! static pairs are compared once. That of a moving box extends ahead of it, so on most frames only its
//! existing edges are rechecked, with no search for new neighbours.

use std::cmp::Ordering;

use super::{
    BoxId, Piece,
    aabb::Aabb,
    cut::{Constraint, PieceGraph},
    scan::SortKey,
    spatial_hash::SpatialHash,
};

/// An edge from a box to a neighbour. The neighbour stores the reverse edge.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Edge {
    other: BoxId,
    /// `Greater` if `other` must be drawn before this box, `Less` if after, and `Equal` if the boxes
    /// themselves do not overlap on screen.
    order: Ordering,
    /// True if the scan order of the two boxes contradicts `order`.
    contradicts_scan: bool,
}

impl Edge {
    fn to(other: BoxId) -> Self {
        Self { other, order: Ordering::Equal, contradicts_scan: false }
    }
}

/// A box's current bounds and sort key.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    aabb: Aabb,
    sort_key: SortKey,
}

impl Node {
    fn edge_to(&self, other: &Self) -> Edge {
        let penetration = self.aabb.penetration(other.aabb);
        let order = if penetration.is_tie() {
            self.aabb.break_tie(other.aabb).unwrap_or(self.sort_key.id().0.cmp(&other.sort_key.id().0))
        } else {
            penetration.order()
        };
        let contradicts_scan =
            order == if self.sort_key < other.sort_key { Ordering::Greater } else { Ordering::Less };
        Edge { other: other.sort_key.id(), order, contradicts_scan }
    }
}

/// All boxes and the edges between them. The per-box vectors are indexed by [`BoxId::index`].
#[derive(Debug, Default)]
pub(super) struct OverlapGraph {
    nodes: Vec<Node>,
    /// `None` for an id that is not in use.
    fat_aabbs: Vec<Option<Aabb>>,
    edges: Vec<Vec<Edge>>,
    needs_fix_up: Vec<bool>,
    free_ids: Vec<BoxId>,
    spatial_hash: SpatialHash,
}

impl OverlapGraph {
    /// One more than the highest id ever given out.
    pub(super) fn slot_count(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn fat_aabb(&self, id: BoxId) -> Option<Aabb> {
        *self.fat_aabbs.get(id.index())?
    }

    pub(super) fn sort_key(&self, id: BoxId) -> Option<SortKey> {
        self.fat_aabb(id).map(|_| self.nodes[id.index()].sort_key)
    }

    /// Whether the scan order puts this box before a box that is behind it.
    pub(super) fn needs_fix_up(&self, id: BoxId) -> bool {
        self.needs_fix_up[id.index()]
    }

    /// The boxes that must be drawn before this one, in no particular order.
    pub(super) fn behind(&self, id: BoxId) -> impl Iterator<Item = BoxId> {
        self.edges[id.index()].iter().filter(|edge| edge.order.is_gt()).map(|edge| edge.other)
    }

    pub(super) fn insert(&mut self, aabb: Aabb) -> BoxId {
        let id = self.free_ids.pop().unwrap_or_else(|| {
            self.nodes.push(Node::default());
            self.fat_aabbs.push(None);
            self.edges.push(Vec::new());
            self.needs_fix_up.push(false);
            BoxId::from_index(self.slot_count() - 1)
        });
        self.set_fat_aabb(id, Some(aabb));
        self.set_aabb(id, aabb);
        id
    }

    /// Moves or resizes a box. Returns false if its bounds are unchanged or it has been removed.
    pub(super) fn set(&mut self, id: BoxId, aabb: Aabb) -> bool {
        let Some(fat_aabb) = self.fat_aabb(id) else { return false };
        let previous = self.nodes[id.index()].aabb;
        if aabb == previous {
            return false;
        }
        if !fat_aabb.contains(aabb) {
            self.set_fat_aabb(id, Some(aabb.fattened(previous)));
        }
        self.set_aabb(id, aabb);
        true
    }

    /// Removes a box. Returns false if it had been removed already.
    pub(super) fn remove(&mut self, id: BoxId) -> bool {
        let existed = self.fat_aabb(id).is_some();
        if existed {
            self.set_fat_aabb(id, None);
            self.free_ids.push(id);
        }
        existed
    }

    /// Replaces a box's fat AABB, and adds and removes edges to match. `None` removes all its edges.
    fn set_fat_aabb(&mut self, id: BoxId, fat_aabb: Option<Aabb>) {
        let previous = std::mem::replace(&mut self.fat_aabbs[id.index()], fat_aabb);
        let mut edges = std::mem::take(&mut self.edges[id.index()]);
        if let Some(previous) = previous {
            self.spatial_hash.remove(id, previous);
        }
        edges.retain(|edge| {
            let stays =
                fat_aabb.zip(self.fat_aabb(edge.other)).is_some_and(|(mine, theirs)| mine.overlaps(theirs));
            if !stays {
                self.edges[edge.other.index()].retain(|edge| edge.other != id);
                self.update_needs_fix_up(edge.other);
            }
            stays
        });
        if let Some(fat_aabb) = fat_aabb {
            for other in self.spatial_hash.new_overlaps(fat_aabb, previous) {
                edges.push(Edge::to(other));
                self.edges[other.index()].push(Edge::to(id));
            }
            self.spatial_hash.insert(id, fat_aabb);
        }
        self.edges[id.index()] = edges;
    }

    /// Sets a box's bounds, which must lie within its fat AABB, and recomputes the order on its edges.
    fn set_aabb(&mut self, id: BoxId, aabb: Aabb) {
        let node = Node { aabb, sort_key: SortKey::new(id, aabb) };
        self.nodes[id.index()] = node;
        let mut edges = std::mem::take(&mut self.edges[id.index()]);
        for edge in &mut edges {
            let updated = node.edge_to(&self.nodes[edge.other.index()]);
            if updated != *edge {
                *edge = updated;
                for reverse in self.edges[updated.other.index()].iter_mut().filter(|edge| edge.other == id) {
                    *reverse = Edge { other: id, order: updated.order.reverse(), ..updated };
                }
                self.update_needs_fix_up(updated.other);
            }
        }
        self.edges[id.index()] = edges;
        self.update_needs_fix_up(id);
    }

    /// Recomputes whether a box needs a fix-up.
    fn update_needs_fix_up(&mut self, id: BoxId) {
        let is_misordered = |edge: &Edge| edge.order.is_gt() & edge.contradicts_scan;
        self.needs_fix_up[id.index()] = self.edges[id.index()].iter().any(is_misordered);
    }

    /// Builds the input for cutting: one whole piece for each of `members`, which form cycles, and the
    /// constraints between them.
    pub(super) fn piece_graph(&self, members: impl Iterator<Item = BoxId>) -> PieceGraph {
        let node = |id: BoxId| &self.nodes[id.index()];
        let mut keys: Vec<SortKey> = members.map(|id| node(id).sort_key).collect();
        keys.sort_unstable();
        let mut constraints = Vec::new();
        for (front, sort_key) in keys.iter().enumerate() {
            let aabb = node(sort_key.id()).aabb;
            constraints.extend(self.behind(sort_key.id()).map(node).filter_map(|other| {
                let back = keys.binary_search(&other.sort_key).ok()?;
                let (x_range, is_tie) =
                    (aabb.overlap_x_range(other.aabb), aabb.penetration(other.aabb).is_tie());
                Some(Constraint { back, front, x_range, is_tie })
            }));
        }
        PieceGraph::new(keys.into_iter().map(|key| Piece::whole(key.id())).collect(), constraints)
    }

    #[cfg(test)]
    pub(super) fn entry_count(&self) -> usize {
        self.spatial_hash.entry_count() + self.edges.iter().map(|edges| 1 + edges.len()).sum::<usize>()
    }
}
