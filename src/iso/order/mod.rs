//! The order in which to draw boxes, right to the pixel. `docs/draw-order.md` explains the method.
//!
//! Boxes are scanned from back to front ([`scan`]). Where the scan reaches a box too early, a fix-up first
//! emits what lies behind it ([`walk`]), which is known from its neighbours on screen ([`scene`],
//! [`zones`]). Where boxes hide one another in a cycle, their sprites are cut into strips ([`cut`]).

mod cut;
mod scan;
mod scene;
mod solid;
#[cfg(test)]
mod tests;
mod walk;
mod zones;

use self::{scan::Scan, scene::BoxGraph, solid::Solid, walk::DepthFirstSearch};
use super::Bounds;

/// Names a box in a [`DrawOrder`], until it is removed. After that the id may be given to another box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoxId(u32);

impl BoxId {
    /// A number for side tables: less than the most boxes that the order has held at once.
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
    /// The box that it is part of.
    pub id: BoxId,
    /// Where it begins, in pixels at zoom 1. Minus infinity for a box's leftmost piece.
    pub left: f32,
    /// Where it ends, in pixels at zoom 1. Infinity for a box's rightmost piece.
    pub right: f32,
}

impl Piece {
    fn whole(id: BoxId) -> Self {
        Self { id, left: f32::NEG_INFINITY, right: f32::INFINITY }
    }
}

/// Keeps a changing set of boxes in the order to draw them.
///
/// Boxes that do not intersect are drawn as a depth buffer would draw them. Those that do get a steady
/// tie-break. The result depends on the boxes alone, not on the order in which they came.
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
    scene: BoxGraph,
    scan: Scan,
    walk: DepthFirstSearch,
    pieces: Vec<Piece>,
}

impl DrawOrder {
    /// Adds a box. It may be flat. Coordinates are clamped to a million cells, and NaN is read as zero.
    pub fn insert(&mut self, bounds: Bounds) -> BoxId {
        let id = self.scene.insert(Solid::new(bounds));
        self.scan.note_change(id);
        id
    }

    /// Moves or resizes a box. Does nothing if it is already there, or has been removed.
    pub fn set(&mut self, id: BoxId, bounds: Bounds) {
        if self.scene.set(id, Solid::new(bounds)) {
            self.scan.note_change(id);
        }
    }

    /// Takes a box out. Does nothing if it has been removed already.
    pub fn remove(&mut self, id: BoxId) {
        if self.scene.remove(id) {
            self.scan.note_change(id);
        }
    }

    /// What to draw, from back to front. Costs nothing if no box has changed since the last call.
    pub fn pieces(&mut self) -> &[Piece] {
        let Self { scene, scan, walk, pieces } = self;
        let Some(turns) = scan.update(|id| scene.turn(id)) else { return pieces };
        pieces.clear();
        walk.restart(scene.slots());
        for id in turns.iter().map(|turn| turn.id()) {
            if scene.needs_fix_up(id) {
                fix_up(scene, id, walk, pieces);
            } else if walk.pass(id.index()) {
                pieces.push(Piece::whole(id));
            }
        }
        pieces
    }

    /// The plain scan with no fix-up, to show what the fix-up does.
    #[cfg(any(test, feature = "game"))]
    pub(crate) fn scan_only(&self) -> Vec<Piece> {
        let ids = (0..self.scene.slots()).map(BoxId::from_index);
        let mut turns: Vec<_> = ids.filter_map(|id| self.scene.turn(id)).collect();
        turns.sort_unstable();
        turns.into_iter().map(|turn| Piece::whole(turn.id())).collect()
    }

    /// The top left and bottom right of a box's fix-up zone, in pixels with y down.
    #[cfg(any(test, feature = "game"))]
    pub(crate) fn zone(&self, id: BoxId) -> (glam::Vec2, glam::Vec2) {
        self.scene.room(id).map(|room| zones::Zone::under(room).corners()).unwrap_or_default()
    }
}

/// Emits a box after whatever lies behind it, leaving out all that has been emitted.
fn fix_up(scene: &BoxGraph, id: BoxId, walk: &mut DepthFirstSearch, pieces: &mut Vec<Piece>) {
    let list_behind = |walk: &DepthFirstSearch, front, behind: &mut Vec<usize>| {
        let all = scene.behind(BoxId::from_index(front)).map(BoxId::index);
        behind.extend(all.filter(|&back| !walk.is_done(back)));
        behind.sort_unstable_by_key(|&back| scene.turn(BoxId::from_index(back)));
    };
    walk.visit(id.index(), list_behind, |group| match *group {
        [alone] => pieces.push(Piece::whole(BoxId::from_index(alone))),
        _ => scene.tangle(group.iter().copied().map(BoxId::from_index)).unravel(pieces),
    });
}
