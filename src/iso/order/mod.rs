//! The order in which to draw boxes, right to the pixel. `docs/draw-order.md` explains the method.
//!
//! Boxes are scanned from back to front. Where the scan reaches a box too early, a fix-up first emits
//! what lies behind it ([`walk`]), looking only among its neighbours on screen ([`zones`]). Where boxes
//! hide one another in a cycle, their sprites are cut into strips ([`cut`]).

mod cut;
mod scene;
mod solid;
#[cfg(test)]
mod tests;
mod walk;
mod zones;

use self::{scene::Scene, solid::Solid, walk::Walk};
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

/// What a [`DrawOrder`] remembers about an id.
#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    in_use: bool,
    /// It is listed in [`DrawOrder::changed`].
    changed: bool,
    /// The scan may reach it before something that lies behind it.
    suspect: bool,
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
    scene: Scene,
    slots: Vec<Slot>,
    free: Vec<BoxId>,
    /// The boxes inserted, moved or removed since `scan` and `pieces` were made.
    changed: Vec<BoxId>,
    /// The boxes in scan order, each with its depth.
    scan: Vec<(f32, BoxId)>,
    pieces: Vec<Piece>,
    walk: Walk,
}

impl DrawOrder {
    /// Adds a box. It may be flat. Coordinates are clamped to a million cells, and NaN is read as zero.
    pub fn insert(&mut self, bounds: Bounds) -> BoxId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            BoxId::from_index(self.slots.len() - 1)
        });
        let solid = Solid::new(bounds);
        self.slots[id.index()].in_use = true;
        self.scene.zones.insert(id, solid);
        self.place(id, solid);
        id
    }

    /// Moves or resizes a box. Does nothing if it is already there, or has been removed.
    pub fn set(&mut self, id: BoxId, bounds: Bounds) {
        let solid = Solid::new(bounds);
        if self.holds(id) && self.scene.solid(id) != solid {
            self.scene.zones.follow(id, solid);
            self.place(id, solid);
        }
    }

    /// Takes a box out. Does nothing if it has been removed already.
    pub fn remove(&mut self, id: BoxId) {
        if self.holds(id) {
            self.slots[id.index()].in_use = false;
            self.scene.zones.remove(id);
            self.free.push(id);
            self.note_change(id);
        }
    }

    /// What to draw, from back to front. Costs nothing if no box has changed since the last call.
    pub fn pieces(&mut self) -> &[Piece] {
        if !self.changed.is_empty() {
            self.update_scan();
            self.scan_and_fix_up();
        }
        &self.pieces
    }

    /// The plain scan with no fix-up, to show what the fix-up does.
    #[cfg(any(test, feature = "game"))]
    pub(crate) fn scan_only(&self) -> Vec<Piece> {
        let ids = (0..self.slots.len()).map(BoxId::from_index);
        let mut pieces: Vec<Piece> = ids.filter(|&id| self.holds(id)).map(Piece::whole).collect();
        pieces.sort_unstable_by(|a, b| self.scene.scan_cmp(a.id, b.id));
        pieces
    }

    /// The top left and bottom right of a box's fix-up zone, in pixels with y down.
    #[cfg(any(test, feature = "game"))]
    pub(crate) fn zone(&self, id: BoxId) -> (glam::Vec2, glam::Vec2) {
        self.scene.zones.corners(id)
    }

    fn holds(&self, id: BoxId) -> bool {
        self.slots.get(id.index()).is_some_and(|slot| slot.in_use)
    }

    /// Puts a box in the scene, and notes where that makes the scan wrong.
    fn place(&mut self, id: BoxId, solid: Solid) {
        self.scene.place(id, solid);
        self.slots[id.index()].suspect = false;
        for &other in self.scene.zones.neighbours(id) {
            if let Some(early) = self.scene.scanned_too_early(id, other) {
                self.slots[early.index()].suspect = true;
            }
        }
        self.note_change(id);
    }

    fn note_change(&mut self, id: BoxId) {
        if !std::mem::replace(&mut self.slots[id.index()].changed, true) {
            self.changed.push(id);
        }
    }

    fn update_scan(&mut self) {
        self.scan.retain(|(_, id)| !self.slots[id.index()].changed);
        for id in self.changed.drain(..) {
            self.slots[id.index()].changed = false;
            if self.slots[id.index()].in_use {
                self.scan.push((self.scene.depth(id), id));
            }
        }
        // The stable sort finds the run that is still in order, and merges the rest into it.
        self.scan.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| self.scene.scan_cmp(a.1, b.1)));
    }

    fn scan_and_fix_up(&mut self) {
        let Self { scene, slots, scan, pieces, walk, .. } = self;
        pieces.clear();
        walk.restart(slots.len());
        for &(_, id) in &*scan {
            if walk.is_done(id.index()) {
                continue;
            }
            let suspect = &mut slots[id.index()].suspect;
            let misleads = |&other| scene.scanned_too_early(id, other) == Some(id);
            *suspect = *suspect && scene.zones.neighbours(id).iter().any(misleads);
            if *suspect {
                fix_up(scene, id, walk, pieces);
            } else {
                walk.pass(id.index());
                pieces.push(Piece::whole(id));
            }
        }
    }
}

/// Emits whatever lies behind a box and has not been emitted, and then the box.
fn fix_up(scene: &Scene, id: BoxId, walk: &mut Walk, pieces: &mut Vec<Piece>) {
    let list_behind = |walk: &Walk, front, behind: &mut Vec<usize>| {
        let front = BoxId::from_index(front);
        let waiting = scene.zones.neighbours(front).iter().filter(|other| !walk.is_done(other.index()));
        behind
            .extend(waiting.filter(|&&back| scene.precedes(back, front).is_some()).map(|back| back.index()));
        behind.sort_unstable_by(|&a, &b| scene.scan_cmp(BoxId::from_index(a), BoxId::from_index(b)));
    };
    walk.visit(id.index(), list_behind, |group| match *group {
        [alone] => pieces.push(Piece::whole(BoxId::from_index(alone))),
        _ => scene.tangle(group.iter().copied().map(BoxId::from_index)).unravel(pieces),
    });
}
