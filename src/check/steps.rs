//! Steps that are always skipped, because their condition cannot hold when their turn comes.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    source::Report,
    story::{Deed, StoryState},
    world::{Condition, Fact, FlagId, Flags, GameWorld, Id, ItemId, QuestId, Reward, StepId, TopicId},
};

pub(super) fn check_skipped_steps(world: &GameWorld, report: &mut Report) {
    let (mut new_game, mut first_flags) = (StoryState::new(world), Flags::default());
    new_game.apply(world, &mut first_flags, &Deed::Wait);
    let causes = Causes::new(world);
    let cleared: Flags = world.rewards().flat_map(|reward| reward.clear.iter().copied()).collect();
    let lasts = |flag| match world.fact(flag) {
        None => !cleared.contains(flag),
        Some(fact) => matches!(fact, Fact::Done(_) | Fact::Failed(_)),
    };

    for (quest, entry) in world.story.conditional_quests() {
        for (index, step) in
            entry.steps.iter().enumerate().filter(|(_, step)| !step.condition.is_always_met())
        {
            let turn = Milestone::Turn(StepId { quest, index });
            let before = causes.reached_without(|cause| cause.needs.contains(&turn));
            let is_too_late =
                |&&flag: &&FlagId| Milestone::of(world, flag).is_some_and(|it| !before.contains(&it));
            let is_always_before = |&&flag: &&FlagId| {
                Milestone::of(world, flag).filter(|_| lasts(flag)).is_some_and(|milestone| {
                    !causes.reached_without(|cause| cause.gives.contains(&milestone)).contains(&turn)
                })
            };
            let reason = if !before.contains(&turn) {
                continue;
            } else if let Some(&flag) = step.condition.requires.iter().find(is_too_late) {
                format!("`{}` cannot be true yet when its turn comes", world.flag_name(flag))
            } else if let Some(&flag) = step.condition.unless.iter().find(is_always_before) {
                format!("`{}` is always true by the time its turn comes", world.flag_name(flag))
            } else if index < new_game.quest(quest).step {
                "its turn comes as the game begins, when its condition does not hold".to_owned()
            } else {
                continue;
            };
            let help = "`requires` or `unless` on a step does not wait; to wait, begin a new quest here, and give it the condition";
            report.warn(step.span, format!("this step is always skipped: {reason}"), help.to_owned());
        }
    }
}

/// Something that has happened at least once in a game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Milestone {
    Start,
    Set(FlagId),
    Gained(ItemId),
    /// A step has become the current one. An index past the last step stands for the quest's end.
    Turn(StepId),
    Done(QuestId),
    Failed(QuestId),
}

impl Milestone {
    /// What must have happened for `flag` to be true. `None` if that is not tracked.
    fn of(world: &GameWorld, flag: FlagId) -> Option<Self> {
        Some(match world.fact(flag) {
            None => Self::Set(flag),
            Some(Fact::Has(item, _)) => Self::Gained(item),
            Some(Fact::Active(quest)) => Self::Turn(StepId { quest, index: 0 }),
            Some(Fact::Done(quest)) => Self::Done(quest),
            Some(Fact::Failed(quest)) => Self::Failed(quest),
            Some(Fact::Level(_)) => return None,
        })
    }
}

/// Something that can happen once all of `needs` have, and that brings about all of `gives`.
struct Implication {
    needs: Vec<Milestone>,
    gives: Vec<Milestone>,
}

/// What leads to what in a story. It leaves out `unless`, counts and routes, so it allows all that the game does.
struct Causes {
    all: Vec<Implication>,
    /// The positions of the causes that need each milestone.
    needing: FxHashMap<Milestone, Vec<usize>>,
}

impl Causes {
    fn new(world: &GameWorld) -> Self {
        let mut causes = Self { all: Vec::new(), needing: FxHashMap::default() };
        let mut add = |after: &[Milestone], condition: &Condition, reward: &Reward, also: &[Milestone]| {
            let required = condition.requires.iter().filter_map(|&flag| Milestone::of(world, flag));
            let needs: Vec<_> = required.chain(after.iter().copied()).chain([Milestone::Start]).collect();
            let flags = reward.flags.iter().copied().map(Milestone::Set);
            let items = reward.items.iter().map(|&(item, _)| Milestone::Gained(item));
            let failures = reward.fail.iter().copied().map(Milestone::Failed);
            for &need in &needs {
                causes.needing.entry(need).or_default().push(causes.all.len());
            }
            causes.all.push(Implication {
                needs,
                gives: flags.chain(items).chain(failures).chain(also.iter().copied()).collect(),
            });
        };
        let (always, nothing) = (&Condition::default(), &Reward::default());

        let mut turn_of_reply = FxHashMap::default();
        for (quest, entry) in world.story.quests.iter() {
            let turn = |index| Milestone::Turn(StepId { quest, index });
            let earlier: Vec<_> = entry.after.iter().copied().map(Milestone::Done).collect();
            add(&earlier, &entry.condition, nothing, &[turn(0)]);
            for (index, step) in entry.steps.iter().enumerate() {
                add(&[turn(index)], &step.condition, &step.reward, &[turn(index + 1)]);
                if !step.condition.is_always_met() {
                    add(&[turn(index)], always, nothing, &[turn(index + 1)]);
                }
                turn_of_reply.extend(step.replies.iter().map(|&reply| (reply, turn(index))));
            }
            add(&[turn(entry.steps.len())], always, &entry.reward, &[Milestone::Done(quest)]);
        }
        for (index, topic) in
            world.story.topics.iter().enumerate().filter(|(_, topic)| !topic.reward.is_empty())
        {
            let lineage = || world.lineage(TopicId::new(index));
            let turn = lineage().find_map(|topic| turn_of_reply.get(&topic).copied());
            add(
                turn.as_slice(),
                &Condition::all(lineage().map(|topic| &world[topic].condition)),
                &topic.reward,
                &[],
            );
        }
        for monster in world.story.actors.iter().filter_map(|(_, actor)| actor.monster()) {
            add(&[], always, &monster.reward, &[]);
        }
        for (item, _) in
            world.story.items.iter().filter(|&(item, _)| world.story.sources(item).next().is_some())
        {
            add(&[], always, nothing, &[Milestone::Gained(item)]);
        }
        causes
    }

    /// All that can happen in a game in which the causes that pass `is_barred` never do.
    fn reached_without(&self, is_barred: impl Fn(&Implication) -> bool) -> FxHashSet<Milestone> {
        let mut unmet: Vec<_> = self.all.iter().map(|cause| cause.needs.len()).collect();
        let (mut reached, mut pending) = (FxHashSet::default(), vec![Milestone::Start]);
        while let Some(milestone) = pending.pop() {
            if reached.insert(milestone) {
                for &index in self.needing.get(&milestone).into_iter().flatten() {
                    unmet[index] -= 1;
                    if unmet[index] == 0 && !is_barred(&self.all[index]) {
                        pending.extend(&self.all[index].gives);
                    }
                }
            }
        }
        reached
    }
}
