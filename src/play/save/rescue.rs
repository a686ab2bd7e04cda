//! Decides whether a loaded hero is cut off from his main quests, and where to put him if so.

use crate::{
    nav::Goal,
    play::LoadedWorld,
    story::{Deed, Objective, StoryEvent, StoryState},
    world::{Flags, Place},
};

/// The hero's haven or the start, if a route leads from there to a main quest and none does from `place`.
pub(super) fn rescue_place(
    world: &LoadedWorld,
    state: &StoryState,
    flags: &Flags,
    place: Place,
) -> Option<Place> {
    let mut steps = state.current_steps(world);
    steps.retain(|step| !world[step.quest].side);
    // Tolls count as affordable: a hero who is only short of money needs no rescue.
    let tolls = world
        .portals()
        .filter(|(_, portal)| portal.toll.is_some())
        .filter_map(|(_, portal)| portal.requires.last());
    let with_tolls: Flags = flags.iter().chain(tolls.copied()).collect();
    let can_go_on = |from: Place| {
        steps.iter().any(|&step| {
            let goal = match state.objective(world, flags, step) {
                Objective::Goal(goal) => goal,
                Objective::Actors(actors) => Goal::AnyOf(
                    actors
                        .into_iter()
                        .flat_map(|actor| world.homes(actor, flags))
                        .flat_map(|who| world.reach().places_by_home(world, who))
                        .collect(),
                ),
            };
            state.is_met(world, step, from)
                || world.planner().plan(from, goal, world.policy, &with_tolls).is_ok()
        })
    };
    if can_go_on(place) || can_open_a_way(world, state, flags, place) {
        return None;
    }
    [state.waking_place(world), world.start()].into_iter().find(|&from| can_go_on(from))
}

/// Whether the hero can pull a lever, win a key, or do anything else that opens or shuts a way or moves him.
fn can_open_a_way(world: &LoadedWorld, state: &StoryState, flags: &Flags, place: Place) -> bool {
    deeds_in_reach(world, state, flags, place).iter().any(|deed| {
        let (mut state, mut after) = (state.clone(), flags.clone());
        // Like a toll, the price of a reply counts as affordable.
        if let Deed::Conclude { topic, .. } = *deed {
            for &(item, count) in &world[topic].reward.take {
                state.set_carried(item, state.carried(item).saturating_add(count));
            }
        }
        let events = state.apply(world, &mut after, deed);
        events.iter().any(|event| matches!(event, StoryEvent::HeroMoved(_)))
            || !world.same_ways_open(flags, &after)
    })
}

/// What can be done with the actors and in the areas that a route from `place` leads to.
fn deeds_in_reach(world: &LoadedWorld, state: &StoryState, flags: &Flags, place: Place) -> Vec<Deed> {
    let reach = world.planner().reachable(place, flags);
    let mut deeds = Vec::new();
    for (actor, _) in world.story.actors.iter() {
        let mut places = world.homes(actor, flags).flat_map(|who| world.reach().places_by_home(world, who));
        if !places.any(|place| reach.place(place)) {
            continue;
        }
        deeds.push(match world[actor].monster() {
            Some(monster) => Deed::Defeat {
                monster: actor,
                drops: monster.possible_drops().map(|(item, _)| item).collect(),
            },
            None => Deed::Gather(actor),
        });
        deeds.extend(world.offers(actor, flags).map(|topic| Deed::Conclude { topic, step: None }));
        for step in state.waiting_for(world, actor) {
            let replies = world.conclusions(&world[step].replies).into_iter();
            deeds.extend(replies.map(|topic| Deed::Conclude { topic, step: Some(step) }));
            deeds.push(Deed::FinishStep(step));
        }
    }
    for area in world.scenes().flat_map(|(_, scene)| &scene.areas) {
        let is_reached = match &area.cells {
            Some(cells) => cells.iter().any(|&cell| reach.place(world.place_at(area.scene, cell))),
            None => reach.scene(area.scene),
        };
        if is_reached {
            let ends = world.conclusions(&[area.topic]).into_iter();
            deeds.extend(ends.map(|topic| Deed::Conclude { topic, step: None }));
        }
    }
    deeds
}
