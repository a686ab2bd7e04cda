//! What the playtest does when no link leads on: it pulls levers, earns money, buys, and fights weaker things.

use super::{Playtest, Setback};
use crate::{
    nav::{NoRoute, Obstacle},
    play::{Errand, TravelFailed},
    story::Want,
    world::{ActorId, Condition, Fact, GameWorld, StepId, TopicId},
};

/// How many setbacks in a row are mended for one purpose.
const MOST_REMEDIES: usize = 100;
/// How long a chain of needs may be, such as pearls for money for a toll.
const DEEPEST_NEED: usize = 5;
/// How many defeats of one kind of monster are spent on gaining one level.
const MOST_FIGHTS_A_LEVEL: u32 = 200;

impl Want {
    fn is_about_the_same(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Item(a, _), Self::Item(b, _)) if a == b)
    }
}

impl Playtest {
    /// Mends one setback after another. Returns true if that finished the step.
    pub(super) fn overcome(&mut self, step: StepId, mut setback: Setback) -> bool {
        self.quest = Some(step.quest);
        let mut tried = Vec::new();
        while tried.len() < MOST_REMEDIES {
            // A lever may be pulled back and forth for ever, so no position is tried twice.
            let position = (self.flags().clone(), self.progress().clone());
            if tried.contains(&position) || !self.remedy(step, &setback) {
                return false;
            }
            tried.push(position);
            match self.attempt(step) {
                Ok(()) => return true,
                Err(next) => setback = next,
            }
        }
        false
    }

    /// Meets the condition of some quest that waits only for that. Returns true if one has begun.
    pub(super) fn begin_a_quest(&mut self) -> bool {
        let world = self.world();
        world.quests().any(|(id, quest)| {
            let progress = self.progress();
            let is_waiting = !progress.is_over(&world, id)
                && progress.current_step(&world, id).is_none()
                && quest.after.iter().all(|&earlier| progress.is_done(&world, earlier));
            self.quest = Some(id);
            is_waiting
                && self.satisfy(&quest.condition, &mut Vec::new())
                && self.attempt(StepId { quest: id, index: 0 }).is_ok()
        })
    }

    /// Returns true if it has changed something that may help.
    fn remedy(&mut self, step: StepId, setback: &Setback) -> bool {
        let (world, pending) = (self.world(), &mut Vec::new());
        match (setback, self.progress().task(&world, step).demands()) {
            (Setback::Defeated, _) => self.buy_gear() || self.gain_level(),
            (Setback::NoRoute(failure), _) if self.open_the_way(failure, pending) => true,
            (Setback::NoProgress, _) => false,
            (_, demands)
                if let Some((item, count)) = demands.gathers()
                    && self.progress().carried(item) < count =>
            {
                self.obtain(Want::Item(item, count), pending)
            }
            (Setback::NoReply, _) => world.finishing_replies(step).any(|end| self.prepare_for(end, pending)),
            (_, demands) => demands.actor().is_some_and(|actor| self.summon(actor, pending)),
        }
    }

    fn open_the_way(&mut self, failure: &TravelFailed, pending: &mut Vec<Want>) -> bool {
        if let TravelFailed::NoRoute(NoRoute::CannotPay { price, .. }) = failure {
            return price.iter().all(|(item, count)| self.obtain(Want::Item(item, count), pending));
        }
        failure.obstacle().is_some_and(|Obstacle { missing, forbidden, .. }| {
            self.satisfy(&Condition { requires: missing.clone(), unless: forbidden.clone() }, pending)
        })
    }

    /// Makes an actor who is away appear.
    fn summon(&mut self, actor: ActorId, pending: &mut Vec<Want>) -> bool {
        let world = self.world();
        let is_away = world.homes(actor, self.flags()).next().is_none();
        is_away
            && world
                .placements(actor)
                .flat_map(|who| world.presence(who))
                .any(|condition| self.satisfy(condition, pending))
    }

    fn satisfy(&mut self, condition: &Condition, pending: &mut Vec<Want>) -> bool {
        let world = self.world();
        let wanted = condition
            .requires
            .iter()
            .map(|&flag| (flag, true))
            .chain(condition.unless.iter().map(|&flag| (flag, false)));
        wanted.into_iter().all(|(flag, is_set)| match world.fact(flag) {
            _ if self.flags().contains(flag) == is_set => true,
            None => self.obtain(Want::Flag(flag, is_set), pending),
            Some(Fact::Has(item, count)) if is_set => self.obtain(Want::Item(item, count), pending),
            Some(Fact::Level(level)) if is_set => {
                while self.progress().level().0 < level && self.gain_level() {}
                self.flags().contains(flag)
            }
            Some(_) => false,
        })
    }

    /// Meets the conditions and the price of a conversation's end.
    fn prepare_for(&mut self, end: TopicId, pending: &mut Vec<Want>) -> bool {
        let world = self.world();
        world.lineage(end).all(|topic| self.satisfy(&world[topic].condition, pending))
            && world[end]
                .reward
                .take
                .iter()
                .all(|&(item, count)| self.obtain(Want::Item(item, count), pending))
    }

    /// How far a need is met, or `None` if it is wholly.
    fn score(&self, need: Want) -> Option<u32> {
        match need {
            Want::Flag(flag, is_set) => (self.flags().contains(flag) != is_set).then_some(0),
            Want::Item(item, count) => Some(self.progress().carried(item)).filter(|&carried| carried < count),
        }
    }

    /// Tries everything that could meet `need`. `pending` holds the needs that this one is for.
    fn obtain(&mut self, need: Want, pending: &mut Vec<Want>) -> bool {
        if self.score(need).is_none() {
            return true;
        }
        if pending.len() >= DEEPEST_NEED || pending.iter().any(|other| other.is_about_the_same(need)) {
            return false;
        }
        pending.push(need);
        for (errand, end) in providers(&self.world(), need) {
            // One sale may not bring in enough, so repeat the errand for as long as it helps.
            let mut before = None;
            while self.score(need).is_some()
                && std::mem::replace(&mut before, self.score(need)) != self.score(need)
            {
                if end.is_none_or(|end| self.prepare_for(end, pending)) {
                    let is_done = |test: &Self| {
                        test.score(need).filter(|&score| end.is_none() || Some(score) == before)
                    };
                    self.go(&errand, end, is_done, pending);
                }
            }
        }
        pending.pop();
        self.score(need).is_none()
    }

    /// As [`pursue`](Self::pursue), but it opens the ways and summons the target if it has to.
    fn go(
        &mut self,
        errand: &Errand,
        aim: Option<TopicId>,
        score: impl Fn(&Self) -> Option<u32>,
        pending: &mut Vec<Want>,
    ) {
        for _ in 0..DEEPEST_NEED {
            let is_mended = match (self.pursue(errand, aim, &score), errand) {
                (Err(Setback::NoRoute(failure)), _) => self.open_the_way(&failure, pending),
                (Err(Setback::NoTarget), &Errand::Meet(actor)) => self.summon(actor, pending),
                _ => false,
            };
            if !is_mended {
                return;
            }
        }
    }

    /// Gets a piece of gear that is better than what he wears.
    fn buy_gear(&mut self) -> bool {
        let world = self.world();
        world.story.items.iter().any(|(id, item)| {
            let worn = |slot| self.progress().worn.get(&slot).and_then(|&worn| world[worn].gear);
            let is_better =
                item.gear.is_some_and(|gear| worn(gear.slot).is_none_or(|worn| worn.worth() < gear.worth()));
            is_better && self.progress().carried(id) == 0 && self.obtain(Want::Item(id, 1), &mut Vec::new())
        })
    }

    /// Fights monsters that he can beat, those worth most first, until he is a level higher.
    fn gain_level(&mut self) -> bool {
        let (world, level) = (self.world(), self.progress().level());
        let (stats, needed) =
            (self.progress().stats(&world), level.next().xp() - self.progress().xp.min(level.next().xp()));
        let monsters = world.story.actors.iter().filter_map(|(id, actor)| Some((id, actor.monster()?)));
        let mut prey: Vec<_> = monsters
            .map(|(id, monster)| (id, monster, monster.xp + monster.reward.xp))
            .filter(|&(_, monster, xp)| {
                needed > 0 && xp * MOST_FIGHTS_A_LEVEL >= needed && !stats.would_lose_to([monster])
            })
            .collect();
        prey.sort_by_key(|&(.., xp)| std::cmp::Reverse(xp));
        let score = |test: &Self| (test.progress().level() == level).then(|| test.progress().xp);
        prey.into_iter().any(|(monster, ..)| self.pursue(&Errand::Meet(monster), None, score).is_ok())
    }
}

/// Each errand that could help with `need`, with the end that its conversation must have.
fn providers(world: &GameWorld, need: Want) -> Vec<(Errand, Option<TopicId>)> {
    let helpful = |topics: &[TopicId]| {
        world.conclusions(topics).into_iter().filter(move |&end| need.is_served_by(&world[end].reward))
    };
    let mut providers = Vec::new();
    if let Want::Item(item, _) = need {
        providers.extend(world.story.sources(item).map(|source| (Errand::Meet(source), None)));
    }
    for (id, actor) in world.story.actors.iter() {
        providers.extend(helpful(&actor.topics).map(|end| (Errand::Meet(id), Some(end))));
        if matches!(need, Want::Flag(..))
            && actor.monster().is_some_and(|monster| need.is_served_by(&monster.reward))
        {
            providers.push((Errand::Meet(id), None));
        }
    }
    for area in world.scenes().flat_map(|(_, scene)| &scene.areas) {
        providers.extend(helpful(&[area.topic]).map(|end| (Errand::Go(world.goal_in(area)), Some(end))));
    }
    providers
}
