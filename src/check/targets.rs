//! Quests' targets, characters and objects that the hero cannot get to.

use super::given_items;
use crate::{
    nav::Reach,
    source::Report,
    story::ReachRules,
    world::{ActorId, GameWorld, Place},
};

pub(super) fn check_targets(world: &GameWorld, reach: &Reach, rules: &ReachRules, report: &mut Report) {
    let story = &world.story;
    let can_meet = |actor| rules.places_by_homes(world, actor).any(|place| reach.place(place));
    let unmet = |actor: ActorId| {
        let name = story.actors.name(actor);
        if world[actor].homes.is_empty() {
            Some((format!("`{name}` is on no map"), None))
        } else {
            let help = match world[actor].monster() {
                Some(_) => "move its spawn to ground that the hero can walk to",
                None => "if it stands behind a counter, give it a `reach` of 2",
            };
            (!can_meet(actor)).then(|| (format!("no route reaches `{name}`"), Some(help.to_owned())))
        }
    };
    let rewarded = given_items(world);
    let unobtainable = |item| {
        let is_obtainable = rewarded.contains(&item) || story.sources(item).any(can_meet);
        (!is_obtainable)
            .then(|| (format!("no route reaches anything that yields `{}`", story.items.name(item)), None))
    };

    for step in story.quests.iter().flat_map(|(_, quest)| &quest.steps) {
        let demands = step.task.demands();
        let unreached = |(scene, at): (_, Option<_>)| {
            let near = |cell| world.places_around(Place { scene, cell }).any(|place| reach.place(place));
            (!at.map_or(reach.scene(scene), near)).then(|| ("no route reaches this place".to_owned(), None))
        };
        let problems = [
            demands.item().and_then(unobtainable),
            demands.visits.or(demands.defeats.map(|(monster, _)| monster)).and_then(unmet),
            demands.reaches.and_then(unreached),
        ];
        for (message, help) in problems.into_iter().flatten() {
            report.warn(step.span, message, help);
        }
    }
}

pub(super) fn check_reach(world: &GameWorld, reach: &Reach, rules: &ReachRules, report: &mut Report) {
    for who in rules.through_walls() {
        if rules.places_by_home(world, who).any(|place| reach.place(place)) {
            let (name, at) = (world.story.actors.name(who.actor), world.place_at(who.scene, who.home));
            let message = format!("`{name}` at {} can be reached only through a wall", world.place_name(at));
            let help = "open a way to it, or put a counter or a fence in place of the wall".to_owned();
            report.warn(world[who.actor].span, message, help);
        }
    }
}
