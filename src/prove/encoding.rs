//! The followed variables of a position as a few numbers, and what an action does to them.
//!
//! A count above an item's limit is stored as "many". Spending from many may leave many or any count
//! just below, so such an action has several outcomes, and the player cannot choose among them.

use super::{
    focus::Focus,
    model::Model,
    position::{Act, Position, Prompt},
    variables::Variable,
    zones::ZoneId,
};
use crate::{
    story::{HeroLevel, QuestState, StoryEvent},
    world::{Condition, Fact, Flags, Id, ItemId, PortalId, SceneId, TopicId},
};

/// The count that stands for "many". It is far from both zero and overflow.
const MANY: u32 = u32::MAX / 2;

/// The most cases into which one action's spending is split.
const MOST_CASES: usize = 4096;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    numbers: Box<[u32]>,
    opened: Box<[TopicId]>,
    prompt: Option<Prompt>,
    crossing: Option<PortalId>,
    haven: Option<SceneId>,
}

impl Key {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + 4 * (self.numbers.len() + self.opened.len()) + 32
    }
}

/// A position after an action, and the zone to which the action moved the hero.
pub(super) struct Successor {
    pub position: Position,
    pub zone: Option<ZoneId>,
}

pub(super) struct Encoding<'a> {
    model: &'a Model<'a>,
    focus: &'a Focus,
    /// The experience beyond which no condition changes, or zero if it is not followed.
    most_xp: u32,
}

impl<'a> Encoding<'a> {
    pub fn new(model: &'a Model, focus: &'a Focus) -> Self {
        let facts = model.world.story.facts.values().filter(|_| focus.follows(Variable::Experience));
        let levels = facts.filter_map(|&fact| if let Fact::Level(level) = fact { Some(level) } else { None });
        Self { model, focus, most_xp: levels.max().map_or(0, |level| HeroLevel(level).xp()) }
    }

    pub fn key(&self, Position { story, flags, opened, prompt, crossing }: &Position) -> Key {
        let (world, focus) = (self.model.world, self.focus);
        let mut numbers = vec![story.xp.min(self.most_xp)];
        for quest in focus.quests() {
            let QuestState { step, count } = story.quest(quest);
            let is_failed = story.failed.contains(&quest);
            numbers.push((step as u32) << 1 | u32::from(is_failed));
            if let Some((_, wanted)) =
                world[quest].steps.get(step).and_then(|step| step.task.demands().defeats)
            {
                numbers.push(count.min(wanted));
            }
        }
        numbers.extend(focus.items.iter().map(|(&item, &limit)| match story.carried(item) {
            count if count > limit => MANY,
            count => count,
        }));
        let set = focus.flags.iter().filter(|&&flag| flags.contains(flag));
        numbers.extend(set.map(|flag| flag.index() as u32));
        Key {
            numbers: numbers.into(),
            opened: opened.iter().copied().filter(|area| focus.areas.contains(area)).collect(),
            prompt: *prompt,
            crossing: *crossing,
            haven: story.haven.filter(|_| focus.follows(Variable::Haven)),
        }
    }

    /// A position with this key. The variables that are not followed are as in a new game.
    pub fn position(&self, key: &Key) -> Position {
        let (world, mut story) = (self.model.world, self.model.blank.clone());
        let mut numbers = key.numbers.iter().copied();
        let mut next = || numbers.next().unwrap_or_default();
        (story.xp, story.haven) = (next(), key.haven);
        for quest in self.focus.quests() {
            let number = next();
            let step = (number >> 1) as usize;
            let defeats = world[quest].steps.get(step).and_then(|step| step.task.demands().defeats);
            story.quests[quest.index()] = QuestState { step, count: defeats.map_or(0, |_| next()) };
            story.failed.extend((number & 1 == 1).then_some(quest));
        }
        for &item in self.focus.items.keys() {
            story.set_carried(item, next());
        }
        let mut flags: Flags = numbers.map(|flag| Id::new(flag as usize)).collect();
        story.update_facts(world, &mut flags);
        Position { story, flags, opened: key.opened.to_vec(), prompt: key.prompt, crossing: key.crossing }
    }

    /// Every outcome of an action, and the items of which it spent from "many". `None` if there are too many outcomes.
    pub fn outcomes(&self, before: &Position, action: &Act) -> Option<(Vec<Successor>, Vec<ItemId>)> {
        let many = self.focus.items.iter().filter(|&(&item, _)| before.story.carried(item) == MANY);
        // A case gives each of those items a count, and says whether that is exact or the least that it may be.
        let mut cases = vec![many.map(|(&item, &limit)| (item, limit + 1, false)).collect::<Vec<_>>()];
        let (mut outcomes, mut split) = (Vec::new(), Vec::new());
        while let Some(mut case) = cases.pop() {
            let mut position = before.clone();
            for &(item, count, _) in case.iter().filter(|&&(.., is_exact)| is_exact) {
                position.story.set_carried(item, count);
            }
            self.assume_allowed(&mut position, action);
            let aftermath = position.perform(self.model, action);
            let may_run_low = |&(item, least, is_exact): &(ItemId, u32, bool)| {
                let spent = aftermath.events.iter().map(|event| match *event {
                    StoryEvent::ItemSpent(spent, count) if spent == item => count,
                    _ => 0,
                });
                !is_exact
                    && least.saturating_sub(spent.fold(0, u32::saturating_add)) <= self.focus.items[&item]
            };
            let Some(low) = case.iter().position(may_run_low) else {
                outcomes.push(Successor { position, zone: aftermath.zone });
                continue;
            };
            if outcomes.len() + cases.len() > MOST_CASES {
                return None;
            }
            let (item, least, _) = case[low];
            split.extend((!split.contains(&item)).then_some(item));
            case[low] = (item, least + 1, false);
            cases.push(case.clone());
            case[low] = (item, least, true);
            cases.push(case);
        }
        Some((outcomes, split))
    }

    /// Sets the variables that are not followed so that the rules allow `action`.
    fn assume_allowed(&self, position: &mut Position, action: &Act) {
        let (world, focus) = (self.model.world, self.focus);
        let (topic, step) = match *action {
            Act::Finish(step) => (None, Some(step)),
            Act::Conclude(topic, step) => (Some(topic), step),
            _ => return,
        };
        let prices = topic.iter().flat_map(|&topic| &world[topic].reward.take).map(|&(item, _)| item);
        for item in prices.chain(step.and_then(|step| world[step].task.demands().item())) {
            if !focus.follows(Variable::Item(item)) {
                position.story.set_carried(item, MANY);
            }
        }
        let is_unknown = |flag: &&_| !focus.follows(Variable::behind(world, **flag));
        let conditions =
            || topic.into_iter().flat_map(|topic| world.lineage(topic)).map(|it| &world[it].condition);
        let needed = conditions().flat_map(Condition::needs).flatten();
        needed.filter(is_unknown).for_each(|&flag| position.flags.insert(flag));
        conditions()
            .flat_map(|it| &it.unless)
            .filter(is_unknown)
            .for_each(|&flag| position.flags.remove(flag));
    }
}
