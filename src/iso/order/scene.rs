//! The boxes as they stand, and what must be drawn before what.
//!
//! Boxes whose rooms overlap on screen are linked, and each link records which goes first. A still box's
//! room is the box itself, so still pairs are worked out once. A moving box claims the room ahead of it
//! too: on most frames it only rechecks its links, without looking for new ones.

use std::cmp::Ordering;

use super::{
    BoxId, Piece,
    cut::{Constraint, Tangle},
    scan::Turn,
    solid::Solid,
    zones::Zones,
};

/// What a box knows about a neighbour, who holds the mirror image.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Link {
    other: BoxId,
    /// `Greater` if the other must be drawn first, `Less` if after, and `Equal` if they do not overlap.
    order: Ordering,
    /// The scan has the two the wrong way round.
    against_scan: bool,
}

impl Link {
    fn to(other: BoxId) -> Self {
        Self { other, order: Ordering::Equal, against_scan: false }
    }
}

/// A box in its place.
#[derive(Clone, Copy, Debug, Default)]
struct Body {
    solid: Solid,
    turn: Turn,
}

impl Body {
    fn link_to(&self, other: &Self) -> Link {
        let reaches = self.solid.reaches(other.solid);
        let order = if reaches.is_tie() {
            self.solid.break_tie(other.solid).unwrap_or(self.turn.id().0.cmp(&other.turn.id().0))
        } else {
            reaches.order()
        };
        let against_scan = order == if self.turn < other.turn { Ordering::Greater } else { Ordering::Less };
        Link { other: other.turn.id(), order, against_scan }
    }
}

/// Every box, in tables by id.
#[derive(Debug, Default)]
pub(super) struct BoxGraph {
    bodies: Vec<Body>,
    /// Nothing for an id that is not in use.
    rooms: Vec<Option<Solid>>,
    links: Vec<Vec<Link>>,
    needs_fix_up: Vec<bool>,
    free: Vec<BoxId>,
    zones: Zones,
}

impl BoxGraph {
    /// One more than the highest id ever given out.
    pub(super) fn slots(&self) -> usize {
        self.bodies.len()
    }

    pub(super) fn room(&self, id: BoxId) -> Option<Solid> {
        *self.rooms.get(id.index())?
    }

    pub(super) fn turn(&self, id: BoxId) -> Option<Turn> {
        self.room(id).map(|_| self.bodies[id.index()].turn)
    }

    /// Whether the scan reaches a box before something that lies behind it.
    pub(super) fn needs_fix_up(&self, id: BoxId) -> bool {
        self.needs_fix_up[id.index()]
    }

    /// The boxes that must be drawn before this one, in no particular order.
    pub(super) fn behind(&self, id: BoxId) -> impl Iterator<Item = BoxId> {
        self.links[id.index()].iter().filter(|link| link.order.is_gt()).map(|link| link.other)
    }

    pub(super) fn insert(&mut self, solid: Solid) -> BoxId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.bodies.push(Body::default());
            self.rooms.push(None);
            self.links.push(Vec::new());
            self.needs_fix_up.push(false);
            BoxId::from_index(self.slots() - 1)
        });
        self.claim(id, Some(solid));
        self.place(id, solid);
        id
    }

    /// Says whether that changed anything.
    pub(super) fn set(&mut self, id: BoxId, solid: Solid) -> bool {
        let Some(room) = self.room(id) else { return false };
        let former = self.bodies[id.index()].solid;
        if solid == former {
            return false;
        }
        if !room.contains(solid) {
            self.claim(id, Some(solid.with_room_ahead(former)));
        }
        self.place(id, solid);
        true
    }

    /// Says whether the box was there.
    pub(super) fn remove(&mut self, id: BoxId) -> bool {
        let was_there = self.room(id).is_some();
        if was_there {
            self.claim(id, None);
            self.free.push(id);
        }
        was_there
    }

    /// Changes a box's room, and with it who its neighbours are.
    fn claim(&mut self, id: BoxId, room: Option<Solid>) {
        let former = std::mem::replace(&mut self.rooms[id.index()], room);
        let mut links = std::mem::take(&mut self.links[id.index()]);
        if let Some(former) = former {
            self.zones.remove(id, former);
        }
        links.retain(|link| {
            let stays = room.zip(self.room(link.other)).is_some_and(|(mine, theirs)| mine.overlaps(theirs));
            if !stays {
                self.links[link.other.index()].retain(|mirror| mirror.other != id);
                self.review(link.other);
            }
            stays
        });
        if let Some(room) = room {
            for other in self.zones.newly_met(room, former) {
                links.push(Link::to(other));
                self.links[other.index()].push(Link::to(id));
            }
            self.zones.insert(id, room);
        }
        self.links[id.index()] = links;
    }

    /// Puts a box somewhere in its room, and brings its links up to date.
    fn place(&mut self, id: BoxId, solid: Solid) {
        let body = Body { solid, turn: Turn::new(id, solid) };
        self.bodies[id.index()] = body;
        let mut links = std::mem::take(&mut self.links[id.index()]);
        for link in &mut links {
            let now = body.link_to(&self.bodies[link.other.index()]);
            if now != *link {
                *link = now;
                for mirror in self.links[now.other.index()].iter_mut().filter(|mirror| mirror.other == id) {
                    *mirror = Link { other: id, order: now.order.reverse(), ..now };
                }
                self.review(now.other);
            }
        }
        self.links[id.index()] = links;
        self.review(id);
    }

    /// Decides anew whether a box needs a fix-up.
    fn review(&mut self, id: BoxId) {
        let comes_too_late = |link: &Link| link.order.is_gt() & link.against_scan;
        self.needs_fix_up[id.index()] = self.links[id.index()].iter().any(comes_too_late);
    }

    /// Boxes that form cycles, with all that holds between them.
    pub(super) fn tangle(&self, members: impl Iterator<Item = BoxId>) -> Tangle {
        let body = |id: BoxId| &self.bodies[id.index()];
        let mut turns: Vec<Turn> = members.map(|id| body(id).turn).collect();
        turns.sort_unstable();
        let mut constraints = Vec::new();
        for (front, turn) in turns.iter().enumerate() {
            let solid = body(turn.id()).solid;
            constraints.extend(self.behind(turn.id()).map(body).filter_map(|other| {
                let back = turns.binary_search(&other.turn).ok()?;
                let (columns, is_tie) =
                    (solid.shared_columns(other.solid), solid.reaches(other.solid).is_tie());
                Some(Constraint { back, front, columns, is_tie })
            }));
        }
        Tangle::new(turns.into_iter().map(|turn| Piece::whole(turn.id())).collect(), constraints)
    }

    #[cfg(test)]
    pub(super) fn entries(&self) -> usize {
        self.zones.entries() + self.links.iter().map(|links| 1 + links.len()).sum::<usize>()
    }
}
