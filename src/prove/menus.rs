//! The conversations in which it matters that the hero stays, after a reply that offers the same replies again.
//!
//! Mostly he could as well leave and come back, and the search takes it that he does. But a reply may change
//! which conversation a visit opens, or set off something that waits until he has left.

use rustc_hash::{FxHashMap, FxHashSet};

use super::variables::{Owner, Variable, Variables};
use crate::world::{ActorId, Condition, GameWorld, Then, TopicId};

#[derive(Default)]
pub(super) struct Menus {
    /// For each reply after which he stays, the first such reply of its menu.
    firsts: FxHashMap<TopicId, TopicId>,
    of_owner: FxHashMap<Owner, Vec<TopicId>>,
}

impl Menus {
    pub fn new(world: &GameWorld, variables: &Variables) -> Self {
        let (mut menus, triggers) = (Self::default(), triggers(world));
        let steps = || world.quests().flat_map(|(_, quest)| &quest.steps);
        let (mut all, mut owners) = (Vec::new(), FxHashSet::default());
        let of_topics = world.story.topics.iter().map(|topic| &topic.replies);
        for replies in of_topics.chain(steps().map(|step| &step.replies)) {
            let is_again =
                |&reply: &TopicId| world[reply].then == Then::Again && world[reply].replies.is_empty();
            let again: Vec<_> = replies.iter().copied().filter(is_again).collect();
            let Some(&owner) = again.first().and_then(|first| variables.owners.get(first)) else { continue };
            let mut changed = again.iter().flat_map(|&reply| Variable::changed_by(&world[reply].reward));
            let matters = |variable| {
                triggers.contains(&variable)
                    || match owner {
                        Owner::Actor(actor) => decides_visit(world, actor, variable),
                        Owner::Quest(quest) => world[quest].steps.iter().any(|step| {
                            let demands = step.task.demands();
                            demands.item().map(Variable::Item) == Some(variable)
                                || demands.visits.is_some_and(|actor| decides_visit(world, actor, variable))
                        }),
                        Owner::Area(_) | Owner::Timer => true,
                    }
            };
            // An area does not open again while he is in it.
            if matches!(owner, Owner::Area(_)) || changed.any(matters) {
                owners.insert(owner);
            }
            all.push((owner, again));
        }
        // From one menu he may come to another of the same conversation, and a jump may take him back.
        for (owner, again) in all.into_iter().filter(|(owner, _)| owners.contains(owner)) {
            let mut first_of_menu = FxHashMap::default();
            for &reply in &again {
                menus.firsts.insert(reply, *first_of_menu.entry(world[reply].menu()).or_insert(reply));
            }
            menus.of_owner.entry(owner).or_default().extend(again);
        }
        menus
    }

    /// The menu in which he stays after `reply`, by its first such reply.
    pub fn after(&self, reply: TopicId) -> Option<TopicId> {
        self.firsts.get(&reply).copied()
    }

    /// The replies after which he stays in a conversation of `owner`.
    pub fn of(&self, owner: Owner) -> &[TopicId] {
        self.of_owner.get(&owner).map_or(&[], Vec::as_slice)
    }
}

/// The variables by whose change something may happen by itself.
fn triggers(world: &GameWorld) -> FxHashSet<Variable> {
    let steps = || world.quests().flat_map(|(_, quest)| &quest.steps);
    let of_scenes = world.scenes().flat_map(|(_, scene)| {
        let areas = scene.areas.iter().map(|area| &world[area.topic].condition);
        areas.chain(scene.doors().iter().map(|door| &door.condition))
    });
    let conditions = of_scenes
        .chain(world.quests().map(|(_, quest)| &quest.condition))
        .chain(steps().map(|step| &step.condition));
    (conditions.flat_map(Condition::flags).map(|flag| Variable::behind(world, flag)))
        .chain(steps().filter_map(|step| Some(Variable::Item(step.task.demands().gathers()?.0))))
        .chain(world.quests().map(|(quest, _)| Variable::Quest(quest)))
        .chain([Variable::Place])
        .collect()
}

/// Whether a change of `variable` may keep a second visit to `actor` from being like the first.
fn decides_visit(world: &GameWorld, id: ActorId, variable: Variable) -> bool {
    let actor = &world[id];
    let conditions = (actor.topics.iter().map(|&topic| &world[topic].condition))
        .chain(world.placements(id).flat_map(|who| world.presence(who)))
        .chain(&actor.follows);
    actor.gives().is_some()
        || !actor.rounds.is_empty()
        || conditions.flat_map(Condition::flags).any(|flag| Variable::behind(world, flag) == variable)
}
