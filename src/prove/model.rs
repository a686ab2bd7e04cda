//! What is worked out once about a world, and shared by every search of it.

use rustc_hash::FxHashMap;

use super::{
    implied::Implied,
    variables::Variables,
    zones::{ZoneId, Zones},
};
use crate::{
    nav::Planner,
    story::{Moment, ReachRules, StoryState},
    world::{ActorId, Condition, GameWorld, Place, Placement},
};

/// A position in [`Model::guards`].
pub(super) type GuardId = usize;

/// Where an actor can be found while he lives at one of his placements.
pub(super) struct Site {
    /// The cells from which the hero can act on him, and their zones.
    pub places: Vec<Place>,
    pub zones: Vec<ZoneId>,
}

pub(super) struct Model<'w> {
    pub world: &'w GameWorld,
    /// The moment from which every search begins.
    pub origin: Moment,
    pub zones: Zones,
    pub implied: Implied,
    pub variables: Variables,
    /// The distinct conditions of links and doors, without the flags that their zones imply.
    pub guards: Vec<Condition>,
    pub link_guards: Vec<GuardId>,
    /// For each zone that is a door's cell.
    pub door_guards: Vec<Option<GuardId>>,
    /// For each placement of each actor.
    pub sites: Vec<Vec<Site>>,
    /// The monsters that can defeat the hero.
    pub dangers: Vec<ActorId>,
    /// Each place where he might wake, with a condition that holds whenever he does.
    pub waking_places: Vec<(Place, Condition)>,
    /// A game to which no deed has been applied.
    pub blank: StoryState,
}

impl<'w> Model<'w> {
    pub fn new(planner: &'w Planner, origin: Moment) -> Self {
        let world = planner.world();
        let zones = Zones::new(world);
        let implied = Implied::new(world, &zones, &origin);
        let (mut guards, mut ids) = (Vec::new(), FxHashMap::default());
        let mut guard = |condition: &Condition, zone| {
            *ids.entry(implied.simplify(condition, zone)).or_insert_with_key(|condition| {
                guards.push(condition.clone());
                guards.len() - 1
            })
        };
        let link_guards = zones.links.iter().map(|link| guard(&link.condition, link.from)).collect();
        let door_guards = zones.all.iter().enumerate().map(|(id, zone)| {
            Some(guard(&world[zone.place.scene].door_at(world.ground(zone.place))?.condition, id))
        });
        let door_guards = door_guards.collect();

        let (actors, reach) = (&world.story.actors, ReachRules::new(planner));
        let dangers = actors.iter().filter(|(_, actor)| actor.monster().is_some_and(|it| it.damage > 0));
        let havens = world.scenes().filter_map(|(scene, map)| Some(Place { scene, cell: map.haven? }));
        let start = world[world.start().scene].haven.is_none().then(|| world.start());
        let waking_places = havens
            .chain(start)
            .filter_map(|place| Some((place, implied.condition(zones.at(world, place)?)?)));
        Self {
            world,
            variables: Variables::new(world),
            guards,
            link_guards,
            door_guards,
            sites: actors.iter().map(|(actor, _)| sites(world, &zones, &reach, actor)).collect(),
            dangers: dangers.map(|(actor, _)| actor).collect(),
            waking_places: waking_places.collect(),
            blank: StoryState::new(world),
            origin,
            zones,
            implied,
        }
    }

    /// The zone of a place at which the hero arrives. Loading has checked that each is floor.
    pub fn arrival(&self, place: Place) -> ZoneId {
        self.zones.at(self.world, place).unwrap_or_default()
    }
}

/// Each home of `actor`, and each stop of his rounds.
fn sites(world: &GameWorld, zones: &Zones, reach: &ReachRules, actor: ActorId) -> Vec<Site> {
    let site = |home: Placement| {
        let stops = world[actor].rounds.iter().map(|&(stop, _)| (stop.scene, world.ground(stop)));
        let stops = [(home.scene, home.home)].into_iter().chain(stops);
        let places: Vec<_> = stops.flat_map(|(scene, at)| reach.places(world, home, scene, at)).collect();
        Site { zones: zones.covering(world, places.iter().copied()), places }
    };
    world.placements(actor).map(site).collect()
}
