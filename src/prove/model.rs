//! What is worked out once about a world, and shared by every search of it.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    implied::Implied,
    menus::Menus,
    variables::{Owner, Variables},
    zones::{ZoneId, Zones},
};
use crate::{
    nav::Planner,
    story::{Moment, ReachRules, StoryState},
    world::{ActorId, Condition, GameWorld, Monster, Place, Placement, TopicId},
};

/// A position in [`Model::guards`].
pub(super) type GuardId = usize;

/// An actor's home, or a stop of his rounds.
pub(super) struct Site {
    /// The zone in which he stands, unless he is on a wall.
    pub zone: Option<ZoneId>,
    /// The cells from which the hero can act on him, and their zones.
    pub places: Vec<Place>,
    pub zones: Vec<ZoneId>,
    /// For a monster, the other zones in which the hero may find himself fighting it.
    pub strays: Vec<ZoneId>,
}

/// Which moves a search looks at.
#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    /// All that can happen. That includes mishaps: a defeat, or a fight with a monster that has left its home.
    Everything,
    /// Only what a player can count on, if he does not fight these monsters. If he `is_patient`, he would rather
    /// wait for a timer than race it.
    Reliable { shunned: &'a [ActorId], is_patient: bool },
}

pub(super) struct Model<'w> {
    pub world: &'w GameWorld,
    /// The moment from which every search begins.
    pub origin: Moment,
    pub zones: Zones,
    pub implied: Implied,
    pub variables: Variables,
    pub menus: Menus,
    /// The distinct conditions of links and doors, without the flags that their zones imply.
    pub guards: Vec<Condition>,
    pub link_guards: Vec<GuardId>,
    /// For each zone that is a door's cell.
    pub door_guards: Vec<Option<GuardId>>,
    /// For each placement of each actor: his home, and then his stops.
    pub sites: Vec<Vec<Vec<Site>>>,
    /// For each zone, the actors who live or may stray there.
    residents: Vec<BTreeSet<ActorId>>,
    followers: BTreeSet<ActorId>,
    /// The areas that can open on a portal's cell. A step that waits for their conversation misses its chance, since
    /// he has crossed by then.
    pub portal_areas: Vec<TopicId>,
    /// The monsters that can defeat the hero.
    pub dangers: BTreeSet<ActorId>,
    pub shunned: Vec<ActorId>,
    pub is_patient: bool,
    /// Each place where he might wake, with a condition that holds whenever he does.
    pub waking_places: Vec<(Place, Condition)>,
    /// A game to which no deed has been applied.
    pub blank: StoryState,
}

impl<'w> Model<'w> {
    pub fn new(planner: &'w Planner, origin: Moment, scope: Scope) -> Self {
        let world = planner.world();
        let (has_mishaps, shunned) = match scope {
            Scope::Everything => (true, Vec::new()),
            Scope::Reliable { shunned, .. } => (false, shunned.to_vec()),
        };
        let (actors, reach, variables) =
            (&world.story.actors, ReachRules::new(planner), Variables::new(world));
        let zones = Zones::new(world, &reach.marks);
        let menus = Menus::new(world, &variables);
        let sites: Vec<_> =
            actors.iter().map(|(actor, _)| sites(world, &zones, &reach, actor, has_mishaps)).collect();
        // A conversation that stays open may go on wherever its replies have put him.
        let zones_of = |owner| match owner {
            Owner::Actor(actor) if !world[actor].walks && menus.of(owner).is_empty() => {
                Some(sites[actor.index()].iter().flatten().flat_map(|site| site.zones.clone()).collect())
            }
            _ => None,
        };
        let of_topics = variables.owners.iter().map(|(&end, &owner)| (&world[end].reward, zones_of(owner)));
        let of_monsters = actors.iter().filter_map(|(_, actor)| Some(&actor.monster()?.reward));
        let others = world.quests().flat_map(|(_, quest)| quest.rewards()).chain(of_monsters);
        let implied = Implied::new(world, &zones, &origin, of_topics.chain(others.map(|it| (it, None))));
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

        let mut residents = vec![BTreeSet::new(); zones.all.len()];
        for (actor, _) in actors.iter() {
            let haunts =
                sites[actor.index()].iter().flatten().flat_map(|it| it.zones.iter().chain(&it.strays));
            haunts.for_each(|&zone| _ = residents[zone].insert(actor));
        }
        let can_follow =
            |&actor: &ActorId| world[actor].follows.is_some() || world.story.escorts(actor).next().is_some();
        let followers = actors.iter().map(|(actor, _)| actor).filter(can_follow).collect();

        let dangers =
            actors.iter().filter(|(_, actor)| has_mishaps && actor.monster().is_some_and(Monster::can_hurt));
        let havens = world.scenes().filter_map(|(scene, map)| Some(Place { scene, cell: map.haven? }));
        let start = world[world.start().scene].haven.is_none().then(|| world.start());
        let waking_places = havens
            .chain(start)
            .filter_map(|place| Some((place, implied.condition(zones.at(world, place)?)?)));
        let on_portals: FxHashSet<_> =
            zones.links.iter().filter_map(|link| link.via).flat_map(|via| &zones[via].areas).collect();
        let areas = world.areas().filter(|area| area.cells.is_some());
        let portal_areas =
            areas.map(|area| area.topic).filter(|it| !world[*it].is_aside && on_portals.contains(it));
        Self {
            world,
            shunned,
            is_patient: matches!(scope, Scope::Reliable { is_patient: true, .. }),
            menus,
            variables,
            portal_areas: portal_areas.collect(),
            guards,
            link_guards,
            door_guards,
            sites,
            residents,
            followers,
            dangers: dangers.map(|(actor, _)| actor).collect(),
            waking_places: waking_places.collect(),
            blank: StoryState::new(world),
            origin,
            zones,
            implied,
        }
    }

    /// Everyone whom the hero may ever meet in one of `zones`.
    pub fn actors_in(&self, zones: &[ZoneId]) -> BTreeSet<ActorId> {
        zones.iter().flat_map(|&zone| &self.residents[zone]).chain(&self.followers).copied().collect()
    }

    /// The zone of a place at which the hero arrives. Loading has checked that each is floor.
    pub fn arrival(&self, place: Place) -> ZoneId {
        self.zones.at(self.world, place).unwrap_or_default()
    }
}

/// For each placement of `actor`, his home and then each stop of his rounds.
fn sites(
    world: &GameWorld,
    zones: &Zones,
    reach: &ReachRules,
    actor: ActorId,
    has_mishaps: bool,
) -> Vec<Vec<Site>> {
    let of_placement = |who: Placement| {
        let site = |at: Place| {
            let places: Vec<_> = reach.places(world, who, at.scene, world.ground(at)).collect();
            let own = zones.covering(world, places.iter().copied());
            let ground =
                (has_mishaps && world[actor].monster().is_some()).then(|| reach.fighting_ground(world, who));
            let cells = ground.iter().flat_map(|ground| ground.iter());
            let mut strays = zones.covering(world, cells.map(|&cell| world.place_at(at.scene, cell)));
            strays.retain(|zone| !own.contains(zone));
            Site { zone: zones.at(world, at), zones: own, strays, places }
        };
        let stops = world[actor].rounds.iter().map(|stop| stop.place);
        [world.place_at(who.scene, who.home)].into_iter().chain(stops).map(site).collect()
    };
    world.placements(actor).map(of_placement).collect()
}
