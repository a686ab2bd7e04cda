//! The variables that one search follows.
//!
//! Following a variable also follows whatever changes it automatically. So the followed variables always
//! change exactly as they do in the game, whatever the others hold.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::{
    model::Model,
    variables::{Cause, Owner, Variable, may_be_silent},
};
use crate::world::{ActorId, Condition, FlagId, ItemId, QuestId, Script, Topic, TopicId};

/// How often an item's limit may be doubled.
const DOUBLINGS: u32 = 4;

#[derive(Clone, Default)]
pub(super) struct Focus {
    variables: FxHashSet<Variable>,
    /// The followed quests. Each is paired with whether it is a side quest, which sorts them as the tracker does.
    quests: BTreeSet<(bool, QuestId)>,
    pub flags: BTreeSet<FlagId>,
    /// The followed items and their caps. A higher count becomes "many".
    pub items: BTreeMap<ItemId, u32>,
    /// The ends of conversations that change a followed variable, or that are asked about.
    pub topics: BTreeSet<TopicId>,
    /// The actors that have such conversations, and the objects that give and that a followed quest visits.
    pub speakers: BTreeSet<ActorId>,
    /// The areas that have such conversations.
    pub areas: BTreeSet<TopicId>,
    /// The objects and monsters that change a followed variable when they are gathered or defeated.
    pub quarry: BTreeSet<ActorId>,
    /// The objects for which [`add_abrupt_visit`](Self::add_abrupt_visit) has been done.
    abrupt_objects: BTreeSet<ActorId>,
    /// The variables that have been added, and whose causes have not.
    waiting: Vec<Variable>,
}

impl Focus {
    /// The least that a search for `quests` must follow.
    pub fn new(model: &Model, quests: &[QuestId]) -> Self {
        let mut focus = Self::default();
        // Nothing is certain for a hero who stands in a door that may be shut.
        for &guard in model.door_guards.iter().flatten() {
            let flags = model.guards[guard].flags().filter(|&flag| model.world.fact(flag).is_none());
            focus.waiting.extend(flags.map(Variable::Flag));
        }
        for end in model.world.conclusions(&model.portal_areas) {
            focus.add_topic(model, end);
        }
        focus.follow(model, quests.iter().copied().map(Variable::Quest).chain([Variable::Place]));
        focus
    }

    /// Follows all that decides what happens to the hero by itself.
    pub fn everything(model: &Model) -> Self {
        let (world, mut focus) = (model.world, Self::default());
        focus.areas = world.areas().map(|area| area.topic).collect();
        let flags = world.flags.iter().map(|(flag, _)| Variable::behind(world, flag));
        let quests = world.quests().map(|(quest, _)| Variable::Quest(quest));
        let items = world.story.items.iter().map(|(item, _)| Variable::Item(item));
        focus.follow(model, flags.chain(quests).chain(items).chain([Variable::Haven, Variable::Place]));
        focus
    }

    pub fn follows(&self, variable: Variable) -> bool {
        self.variables.contains(&variable)
    }

    /// How many variables it follows.
    pub fn size(&self) -> usize {
        self.variables.len()
    }

    pub fn quests(&self) -> impl Iterator<Item = QuestId> {
        self.quests.iter().map(|&(_, quest)| quest)
    }

    pub fn follow(&mut self, model: &Model, variables: impl IntoIterator<Item = Variable>) {
        self.waiting.extend(variables);
        while let Some(variable) = self.waiting.pop() {
            if !self.variables.insert(variable) {
                continue;
            }
            match variable {
                Variable::Flag(flag) => _ = self.flags.insert(flag),
                Variable::Quest(quest) => self.add_quest(model, quest),
                Variable::Item(item) => self.add_item(model, item),
                Variable::Place | Variable::Experience | Variable::Haven => {}
            }
            for cause in model.variables.causes(variable) {
                match cause {
                    Cause::Quest(quest) => self.waiting.push(Variable::Quest(quest)),
                    Cause::Topic(topic) => self.add_topic(model, topic),
                    Cause::Actor(actor) => {
                        self.quarry.insert(actor);
                        self.add_abrupt_visit(model, actor);
                    }
                }
            }
            if let Variable::Quest(quest) = variable {
                self.add_milestones(model, quest);
            }
        }
    }

    /// Makes the search try to end a conversation with `topic`, even if that changes nothing.
    pub fn watch(&mut self, model: &Model, topic: TopicId) {
        self.add_topic(model, topic);
        self.follow(model, []);
    }

    /// Whether [`sharpen`](Self::sharpen) would change anything.
    pub fn can_sharpen(&self, model: &Model, variable: Variable) -> bool {
        match variable {
            Variable::Item(item) => self.items.get(&item).is_none_or(|&limit| {
                limit < first_limit(model, item).saturating_mul(1 << DOUBLINGS).min(u32::MAX / 8)
            }),
            _ => !self.follows(variable),
        }
    }

    /// Follows a variable or, for an item that is followed already, counts further.
    pub fn sharpen(&mut self, model: &Model, variable: Variable) {
        match variable {
            Variable::Item(item) if self.follows(variable) => {
                self.items.entry(item).and_modify(|limit| *limit *= 2);
            }
            _ => self.follow(model, [variable]),
        }
    }

    fn add_quest(&mut self, model: &Model, id: QuestId) {
        let quest = &model.world[id];
        self.quests.insert((quest.side, id));
        self.waiting.extend(quest.after.iter().copied().map(Variable::Quest));
        self.add_condition(model, &quest.condition);
        self.add_menus(model, Owner::Quest(id));
        for step in &quest.steps {
            self.add_condition(model, &step.condition);
            self.add_silence(model, &step.say);
            if let Some((monster, _)) = step.task.demands().defeats {
                self.quarry.insert(monster);
            }
            // What an object gives may make a step current that the same visit then finishes.
            let gives = |&actor: &ActorId| model.world[actor].gives().is_some();
            if let Some(object) = step.task.demands().actor().filter(gives) {
                self.add_speaker(model, object);
            }
            // An item that only quests give will have to be followed in the end.
            let items = step.task.demands().item().map(Variable::Item).into_iter();
            let is_quest = |cause| matches!(cause, Cause::Quest(_));
            self.waiting.extend(items.filter(|&item| model.variables.causes(item).all(is_quest)));
        }
    }

    /// Follows the flags that only followed quests change. They settle many conditions, and add few states.
    fn add_milestones(&mut self, model: &Model, quest: QuestId) {
        let is_followed =
            |cause| matches!(cause, Cause::Quest(quest) if self.follows(Variable::Quest(quest)));
        let flags =
            model.world[quest].rewards().flat_map(|reward| &reward.flags).copied().map(Variable::Flag);
        let milestones: Vec<_> =
            flags.filter(|&flag| model.variables.causes(flag).all(is_followed)).collect();
        self.waiting.extend(milestones);
    }

    fn add_item(&mut self, model: &Model, item: ItemId) {
        self.items.insert(item, first_limit(model, item));
        // Whether it can be spared depends on the steps to come.
        let demand = &model.variables.demands[item.index()];
        if (demand.can_be_sold || model.world[item].heals > 0) && !model.world.is_renewable(item) {
            self.waiting.extend(demand.quests.iter().copied().map(Variable::Quest));
        }
    }

    fn add_topic(&mut self, model: &Model, topic: TopicId) {
        self.topics.insert(topic);
        let Some(&owner) = model.variables.owners.get(&topic) else { return };
        self.add_menus(model, owner);
        match owner {
            Owner::Quest(quest) => self.waiting.push(Variable::Quest(quest)),
            Owner::Actor(actor) => self.add_speaker(model, actor),
            Owner::Timer => self.add_condition(model, &model.world[topic].condition),
            Owner::Area(area) => {
                self.areas.insert(area);
                let Topic { condition, say, .. } = &model.world[area];
                self.add_condition(model, condition);
                // Whether it has any line decides whether a step can finish before its reward.
                self.add_silence(model, say);
            }
        }
    }

    fn add_speaker(&mut self, model: &Model, actor: ActorId) {
        self.speakers.insert(actor);
        self.add_abrupt_visit(model, actor);
    }

    /// Follows whether there is any line in `say`.
    fn add_silence(&mut self, model: &Model, say: &Script) {
        for beat in say.iter().filter(|_| may_be_silent(say)) {
            self.add_condition(model, &beat.condition);
        }
    }

    /// Follows all that decides whether the hero can walk away from `object` once he has gathered from it.
    fn add_abrupt_visit(&mut self, model: &Model, object: ActorId) {
        let world = model.world;
        if !model.variables.is_abrupt(object) || !self.abrupt_objects.insert(object) {
            return;
        }
        for &topic in &world[object].topics {
            self.add_condition(model, &world[topic].condition);
            self.add_silence(model, &world[topic].say);
            self.topics.extend(world.conclusions(&[topic]));
        }
        for (id, quest) in world.quests() {
            for demands in
                quest.steps.iter().map(|step| step.task.demands()).filter(|it| it.visits == Some(object))
            {
                self.waiting
                    .extend(demands.item().map(Variable::Item).into_iter().chain([Variable::Quest(id)]));
            }
        }
    }

    /// Follows whether the hero stays in a conversation of `owner` after a reply.
    fn add_menus(&mut self, model: &Model, owner: Owner) {
        for &reply in model.menus.of(owner) {
            self.topics.insert(reply);
            for earlier in model.world.lineage(reply).skip(1) {
                self.add_condition(model, &model.world[earlier].condition);
            }
        }
    }

    fn add_condition(&mut self, model: &Model, condition: &Condition) {
        self.waiting.extend(condition.flags().map(|flag| Variable::behind(model.world, flag)));
    }
}

/// The most of `item` that anything asks for.
fn first_limit(model: &Model, item: ItemId) -> u32 {
    let demand = &model.variables.demands[item.index()];
    demand.total.max(demand.most).clamp(1, u32::MAX / 8)
}
