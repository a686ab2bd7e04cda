//! What is asked of the planner, and what it answers.

use super::purse::Purse;
use crate::{
    iso::Cell,
    world::{Condition, FlagId, GameWorld, ItemId, Place, PortalId, SceneId, ShutDoors, WarpId},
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
    /// By this warp: the last leg is empty, at its landing.
    Warp(WarpId),
}

impl Goal {
    /// Whether taking this portal or warp reaches it.
    pub(crate) fn is_reached_by(&self, portal: Option<PortalId>, warp: Option<WarpId>) -> bool {
        portal.map(Self::Portal).or(warp.map(Self::Warp)).as_ref() == Some(self)
    }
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
    /// The legs in order. There is one more leg than there are portals and warps to take.
    pub legs: Vec<Leg>,
    /// The length of the steps, plus the cost of the portals and warps.
    pub length: f64,
}

impl Plan {
    /// How many portals the route takes. A warp counts as a portal.
    pub fn portals(&self) -> usize {
        self.legs.iter().filter(|leg| leg.portal.is_some() || leg.warp.is_some()).count()
    }

    /// The sum of the tolls on the way.
    pub fn tolls(&self, world: &GameWorld) -> Purse {
        self.legs.iter().filter_map(|leg| leg.toll(world)).collect()
    }

    /// Where the last leg ends.
    pub(crate) fn end(&self) -> Place {
        self.legs[self.legs.len() - 1].end()
    }
}

/// A walk within one scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// The scene that is walked in.
    pub scene: SceneId,
    /// The start of the route, or the landing of the portal or warp before.
    pub from: Cell,
    /// The cell on which the walk ends.
    pub to: Cell,
    /// The portal that fires at `to`. The last leg has none, and nor does one that takes a warp.
    pub portal: Option<PortalId>,
    /// The warp that ends this leg. Such a leg has no steps: `to` is the same as `from`.
    pub warp: Option<WarpId>,
    /// The doors that were shut when it was planned.
    pub(crate) shut_doors: ShutDoors,
}

impl Leg {
    pub(crate) fn start(&self) -> Place {
        Place { scene: self.scene, cell: self.from }
    }

    pub(crate) fn end(&self) -> Place {
        Place { scene: self.scene, cell: self.to }
    }

    pub(crate) fn toll(&self, world: &GameWorld) -> Option<(ItemId, u32)> {
        world[self.portal?].toll
    }
}

/// Why there is no route.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoRoute {
    /// The start or the goal is not a cell of its scene.
    OffMap(Place),
    /// The start is a wall or a shut door.
    StartOnWall(Place),
    /// The goal is a wall.
    GoalOnWall(Place),
    /// The goal is on a portal, which would fire before the hero could stop there.
    GoalOnPortal(PortalId),
    /// There is no way, whatever flags are set.
    Sealed,
    /// Shut portals, doors or warps are in the way. They are listed in order, for the route that has the
    /// fewest of them. There is at least one.
    Blocked(Vec<Obstacle>),
    /// Nothing is in the way but tolls, and they add up to more than he carries.
    #[non_exhaustive]
    CannotPay {
        /// The tolls of the cheapest way.
        price: Purse,
        /// What he carries.
        purse: Purse,
        /// The first portal on that way for which he would be short.
        portal: PortalId,
    },
    /// The search gave up, because the tolls can be combined in too many ways.
    TooManyWaysToPay,
}

/// A portal, door or warp that is shut, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obstacle {
    /// What is shut.
    pub way: Way,
    /// The flags that it requires and that are not set. Where any of several would do, it has them all.
    pub missing: Vec<FlagId>,
    /// Its `unless` flags that are set.
    pub forbidden: Vec<FlagId>,
}

/// Something that flags open and shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Way {
    /// A portal.
    Portal(PortalId),
    /// A door, by its index among its scene's doors.
    Door(SceneId, usize),
    /// A warp.
    Warp(WarpId),
}

impl Way {
    /// Names it by the ids of the world's files, such as "the door gate in yard".
    pub fn name(self, world: &GameWorld) -> String {
        match self {
            Self::Portal(id) => format!("the {} in {}", world[id].trigger, world[world[id].scene].id),
            Self::Door(scene, door) => {
                format!("the door {} in {}", world[scene].doors()[door].id, world[scene].id)
            }
            Self::Warp(id) => format!("the warp {}", world[id].id),
        }
    }

    pub(crate) fn condition(self, world: &GameWorld) -> &Condition {
        match self {
            Self::Portal(portal) => &world[portal].condition,
            Self::Door(scene, door) => &world[scene].doors()[door].condition,
            Self::Warp(warp) => &world[warp].condition,
        }
    }

    /// Says why it is shut, such as "the ferry in harbour needs the flag ticket".
    fn explain(self, world: &GameWorld, missing: &[FlagId], forbidden: &[FlagId]) -> String {
        let unmet =
            self.condition(world).needs().filter(|need| need.iter().all(|flag| missing.contains(flag)));
        let needs = unmet.map(|need| world.need_name(need)).collect();
        let forbidden = forbidden.iter().map(|&flag| world.flag_name(flag).to_owned()).collect();
        let clause = |verb: &str, names: Vec<String>| {
            let noun = if names.len() == 1 { "flag" } else { "flags" };
            (!names.is_empty()).then(|| format!("{verb} the {noun} {}", names.join(" and ")))
        };
        let clauses: Vec<_> =
            [clause("needs", needs), clause("is shut by", forbidden)].into_iter().flatten().collect();
        format!("{} {}", self.name(world), clauses.join(" and "))
    }
}

impl NoRoute {
    /// What is shut, in order. It is empty if that is not the reason.
    pub fn obstacles(&self) -> &[Obstacle] {
        if let Self::Blocked(obstacles) = self { obstacles } else { &[] }
    }

    /// The reason in words, such as "the ferry in harbour needs the flag ticket".
    pub fn explain(&self, world: &GameWorld) -> String {
        let place = |&place: &Place| world.place_name(place);
        let portal = |id| Way::Portal(id).name(world);
        match self {
            Self::OffMap(at) => format!("{} is off the map", place(at)),
            Self::StartOnWall(at) => format!("the start, {}, is a wall", place(at)),
            Self::GoalOnWall(at) => format!("the goal, {}, is a wall", place(at)),
            Self::GoalOnPortal(id) => format!("the goal is on a portal, {}, which would fire", portal(*id)),
            Self::Sealed => "the goal is sealed off: no walk or portal leads there from the start".to_owned(),
            Self::Blocked(obstacles) => {
                let reason = |shut: &Obstacle| shut.way.explain(world, &shut.missing, &shut.forbidden);
                obstacles.iter().map(reason).collect::<Vec<_>>().join(", and then ")
            }
            Self::CannotPay { price, purse, portal: first } => {
                let has: Vec<_> = price.iter().map(|(item, _)| purse.count(item).to_string()).collect();
                let (price, has, first) = (price.describe(world), has.join(" and "), portal(*first));
                format!("the way costs {price} and the hero has {has}, so he could not pay at {first}")
            }
            Self::TooManyWaysToPay => "the tolls can be combined in too many ways to try them all".to_owned(),
        }
    }
}
