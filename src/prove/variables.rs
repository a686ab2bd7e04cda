//! The parts of a game's state, and what can change each of them.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::{
    story::Want,
    world::{
        ActorId, Effect, Fact, FlagId, GameWorld, Id, ItemId, Label, QuestId, Reward, Role, Script, TopicId,
    },
};

/// A part of the state that a search either follows exactly or knows nothing about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Variable {
    /// Where the hero is. Every search follows this.
    Place,
    /// A flag that rewards set and clear.
    Flag(FlagId),
    Quest(QuestId),
    Item(ItemId),
    Experience,
    Haven,
}

impl Variable {
    /// The variable on which a flag or a fact depends.
    pub fn behind(world: &GameWorld, flag: FlagId) -> Self {
        match world.fact(flag) {
            None => Self::Flag(flag),
            Some(Fact::Done(quest) | Fact::Failed(quest) | Fact::Active(quest)) => Self::Quest(quest),
            Some(Fact::Has(item, _)) => Self::Item(item),
            Some(Fact::Level(_)) => Self::Experience,
        }
    }

    pub fn of(want: Want) -> Self {
        match want {
            Want::Flag(flag, _) => Self::Flag(flag),
            Want::Item(item, _) => Self::Item(item),
        }
    }

    pub fn changed_by(reward: &Reward) -> impl Iterator<Item = Self> {
        reward.effects().iter().filter_map(|effect| match *effect {
            Effect::Take(item, _) | Effect::Give(item, _) => Some(Self::Item(item)),
            Effect::Clear(flag) | Effect::Set(flag) => Some(Self::Flag(flag)),
            Effect::Xp(xp) => (xp > 0).then_some(Self::Experience),
            Effect::Fail(quest) => Some(Self::Quest(quest)),
            Effect::MoveTo(_) => Some(Self::Place),
            Effect::Signal(_) => None,
        })
    }
}

/// What a conversation belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Owner {
    Quest(QuestId),
    Actor(ActorId),
    /// The area with this topic.
    Area(TopicId),
    Timer,
}

/// Something that can change a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    /// Finishing or skipping one of its steps.
    Quest(QuestId),
    /// Ending a conversation with it.
    Topic(TopicId),
    /// Gathering or defeating it.
    Actor(ActorId),
}

/// What the steps, replies and conditions of a world ask of one item.
#[derive(Default)]
pub(crate) struct ItemUse {
    /// The quests with a step that asks for it.
    pub quests: BTreeSet<QuestId>,
    /// How many those steps ask for in all.
    pub total: u32,
    /// The most that any one condition or reply asks for.
    pub most: u32,
    pub can_be_sold: bool,
    /// An area or a timer takes it, without the player's say.
    pub can_be_seized: bool,
}

pub(crate) struct Variables {
    causes: FxHashMap<Variable, BTreeSet<Cause>>,
    /// Those of the causes that end a conversation of an actor.
    visits: FxHashMap<Variable, BTreeMap<ActorId, Vec<TopicId>>>,
    /// For each topic with no replies.
    pub owners: FxHashMap<TopicId, Owner>,
    /// For each flag, the variable on which it depends.
    pub behind_flags: Vec<Variable>,
    /// One for each item.
    pub demands: Vec<ItemUse>,
    abrupt_objects: BTreeSet<ActorId>,
}

impl Variables {
    pub fn new(world: &GameWorld) -> Self {
        let mut all = Self {
            causes: FxHashMap::default(),
            visits: FxHashMap::default(),
            owners: FxHashMap::default(),
            behind_flags: world.flags.iter().map(|(flag, _)| Variable::behind(world, flag)).collect(),
            demands: world.story.items.iter().map(|_| ItemUse::default()).collect(),
            abrupt_objects: abrupt_objects(world).collect(),
        };
        for (id, quest) in world.quests() {
            all.add(Cause::Quest(id), quest.rewards().flat_map(Variable::changed_by));
            for step in &quest.steps {
                all.add_conversations(world, Owner::Quest(id), &step.replies);
                let Some(item) = step.task.demands().item() else { continue };
                let demand = &mut all.demands[item.index()];
                demand.quests.insert(id);
                demand.total = demand.total.saturating_add(step.task.demands().count_of(item));
                if step.task.demands().spends.is_some() {
                    all.add(Cause::Quest(id), [Variable::Item(item)]);
                }
            }
        }
        for (id, actor) in world.story.actors.iter() {
            all.add_conversations(world, Owner::Actor(id), &actor.topics);
            match &actor.role {
                Role::Character => {}
                Role::Object { gives } => all.add(Cause::Actor(id), gives.map(Variable::Item)),
                Role::Monster(monster) => {
                    let drops = monster.drops.iter().map(|&(item, _)| Variable::Item(item));
                    let xp = (monster.xp > 0).then_some(Variable::Experience);
                    all.add(Cause::Actor(id), Variable::changed_by(&monster.reward).chain(drops).chain(xp));
                }
            }
        }
        let areas = world.areas().map(|area| (Owner::Area(area.topic), area.topic));
        for (owner, topic) in areas.chain(world.story.timers.iter().map(|timer| (Owner::Timer, timer.topic)))
        {
            all.add_conversations(world, owner, &[topic]);
            for &(item, _) in &world[topic].reward.take {
                all.demands[item.index()].can_be_seized = true;
            }
        }
        for fact in world.story.facts.values() {
            if let Fact::Has(item, count) = *fact {
                all.ask_for(item, count);
            }
        }
        all
    }

    pub fn causes(&self, variable: Variable) -> impl Iterator<Item = Cause> {
        self.causes.get(&variable).into_iter().flatten().copied()
    }

    /// All that can serve `want`. A quest comes with the position of the reward that does, among its rewards.
    pub fn sources(&self, world: &GameWorld, want: Want) -> Vec<(Cause, usize)> {
        let serving = |cause| -> Vec<usize> {
            let serves = match cause {
                Cause::Quest(quest) => {
                    let rewards = world[quest].rewards().enumerate();
                    return rewards.filter(|(_, it)| want.is_served_by(it)).map(|(index, _)| index).collect();
                }
                Cause::Topic(topic) => want.is_served_by(&world[topic].reward),
                Cause::Actor(actor) => {
                    matches!(want, Want::Item(item, _) if world.story.sources(item).any(|it| it == actor))
                        || world[actor].monster().is_some_and(|monster| want.is_served_by(&monster.reward))
                }
            };
            serves.then_some(0).into_iter().collect()
        };
        let causes = self.causes(Variable::of(want));
        causes.flat_map(|cause| serving(cause).into_iter().map(move |index| (cause, index))).collect()
    }

    /// The objects and monsters whose gathering or defeat changes `variable`.
    pub fn quarry_that_changes(&self, variable: Variable) -> impl Iterator<Item = ActorId> {
        let causes =
            self.causes.get(&variable).into_iter().flat_map(|it| it.range(Cause::Actor(Id::new(0))..));
        causes.filter_map(|cause| if let Cause::Actor(actor) = *cause { Some(actor) } else { None })
    }

    /// The ends of conversations that change `variable`, by the actor whose conversations they are.
    pub fn visits_that_change(&self, variable: Variable) -> impl Iterator<Item = (&ActorId, &Vec<TopicId>)> {
        self.visits.get(&variable).into_iter().flatten()
    }

    /// Whether `actor` gives an item, and a visit to it may then finish a step or a topic with no line to walk away from.
    pub fn is_abrupt(&self, actor: ActorId) -> bool {
        self.abrupt_objects.contains(&actor)
    }

    /// The quest that must be under way for `cause` to happen.
    pub fn quest_of(&self, cause: Cause) -> Option<QuestId> {
        match cause {
            Cause::Quest(quest) => Some(quest),
            Cause::Topic(topic) => match self.owners.get(&topic)? {
                Owner::Quest(quest) => Some(*quest),
                _ => None,
            },
            Cause::Actor(_) => None,
        }
    }

    fn add(&mut self, cause: Cause, variables: impl IntoIterator<Item = Variable>) {
        for variable in variables {
            self.causes.entry(variable).or_default().insert(cause);
        }
    }

    fn add_conversations(&mut self, world: &GameWorld, owner: Owner, topics: &[TopicId]) {
        for end in world.conclusions(topics) {
            let reward = &world[end].reward;
            self.owners.insert(end, owner);
            self.add(Cause::Topic(end), Variable::changed_by(reward));
            if let Owner::Actor(actor) = owner {
                for variable in Variable::changed_by(reward) {
                    self.visits.entry(variable).or_default().entry(actor).or_default().push(end);
                }
            }
            for &(item, _) in &reward.take {
                self.ask_for(item, reward.takes(item));
            }
            if let Label::Sell(item) = world[end].label {
                self.demands[item.index()].can_be_sold = true;
            }
        }
    }

    fn ask_for(&mut self, item: ItemId, count: u32) {
        let demand = &mut self.demands[item.index()];
        demand.most = demand.most.max(count);
    }
}

/// Whether it depends on the flags if there is any line in `say`.
pub(super) fn may_be_silent(say: &Script) -> bool {
    say.iter().all(|beat| !beat.condition.is_always_met())
}

fn abrupt_objects(world: &GameWorld) -> impl Iterator<Item = ActorId> {
    let steps = world.quests().flat_map(|(_, quest)| &quest.steps);
    let steps = steps.filter(|step| step.replies.is_empty() && may_be_silent(&step.say));
    let is_abrupt = |&topic: &TopicId| !world[topic].reward.is_empty() && may_be_silent(&world[topic].say);
    let speakers = world.story.actors.iter().filter(move |(_, actor)| actor.topics.iter().any(is_abrupt));
    let actors = steps.filter_map(|step| step.task.demands().visits).chain(speakers.map(|(id, _)| id));
    actors.filter(|&actor| world[actor].gives().is_some())
}
