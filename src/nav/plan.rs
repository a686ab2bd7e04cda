//! What is asked of the planner, and what it answers.

use crate::{
    iso::Cell,
    world::{FlagId, GameWorld, Place, PortalId, SceneId},
};

/// Where a route should end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// On this cell.
    Place(Place),
    /// On whichever of these cells is best by the policy. Walls and cells off the map are skipped.
    AnyOf(Vec<Place>),
    /// Anywhere in this scene: the route ends on arriving.
    Scene(SceneId),
    /// Through this portal: the last leg is empty, at its landing.
    Portal(PortalId),
}

impl From<Place> for Goal {
    fn from(place: Place) -> Self {
        Self::Place(place)
    }
}

/// A route.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The walks to make, in order: one more than there are portals to take.
    pub legs: Vec<Leg>,
    /// The length of the steps, plus the cost of the portals.
    pub length: f64,
}

impl Plan {
    /// How many portals the route takes.
    pub fn portals(&self) -> usize {
        self.legs.iter().filter(|leg| leg.portal.is_some()).count()
    }
}

/// A walk within one scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// The scene that is walked in.
    pub scene: SceneId,
    /// The start of the route, or the landing of the portal before.
    pub from: Cell,
    /// The cell on which the walk ends.
    pub to: Cell,
    /// The portal that fires at `to`. Only the last leg has none.
    pub portal: Option<PortalId>,
}

/// Why there is no route.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoRoute {
    /// The start or the goal is not a cell of its scene.
    OffMap(Place),
    /// The start is a wall.
    StartOnWall(Place),
    /// The goal is a wall.
    GoalOnWall(Place),
    /// The goal is on a portal, which would fire before the hero could stop there.
    GoalOnPortal(PortalId),
    /// There is no way, whatever flags are set.
    Sealed,
    /// Every way is locked. These are the locked portals, in order, on a route that has the fewest.
    /// There is at least one.
    Locked(Vec<Lock>),
}

/// A portal that cannot be taken yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// The portal.
    pub portal: PortalId,
    /// The flags that it requires and that are not set.
    pub missing: Vec<FlagId>,
}

impl NoRoute {
    /// The reason in words, such as "the ferry in harbour needs the flag ticket".
    pub fn explain(&self, world: &GameWorld) -> String {
        let place = |&place: &Place| world.place_name(place);
        let portal = |id: PortalId| format!("the {} in {}", world[id].trigger, world[world[id].scene].id);
        match self {
            Self::OffMap(at) => format!("{} is off the map", place(at)),
            Self::StartOnWall(at) => format!("the start, {}, is a wall", place(at)),
            Self::GoalOnWall(at) => format!("the goal, {}, is a wall", place(at)),
            Self::GoalOnPortal(id) => format!("the goal is on a portal, {}, which would fire", portal(*id)),
            Self::Sealed => "the goal is sealed off: no walk or portal leads there from the start".to_owned(),
            Self::Locked(locks) => {
                let needs = locks.iter().map(|lock| {
                    let flags: Vec<_> = lock.missing.iter().map(|&flag| world.flag_name(flag)).collect();
                    let noun = if flags.len() == 1 { "flag" } else { "flags" };
                    format!("{} needs the {noun} {}", portal(lock.portal), flags.join(" and "))
                });
                needs.collect::<Vec<_>>().join(", and then ")
            }
        }
    }
}
