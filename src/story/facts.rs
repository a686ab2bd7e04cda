//! Keeps the flags that stand for facts, such as `done:crossing`, in step with the story's state.

use super::{HeroLevel, StoryState};
use crate::{
    limits,
    world::{Fact, Flags, GameWorld},
};

impl StoryState {
    /// Sets or clears every fact, and works out which quests their conditions keep from beginning.
    pub(crate) fn update_facts(&mut self, world: &GameWorld, flags: &mut Flags) {
        // A quest's condition may test whether another is active, which may in turn depend on a condition.
        // So the conditions are tested once, and meanwhile no quest that waits for one is active.
        let unbegun = world
            .story
            .conditional_quests()
            .filter(|&(id, quest)| !quest.condition.is_always_met() && self.quest(id).step == 0);
        self.barred = unbegun.map(|(id, _)| id).collect();
        self.write_facts(world, flags);
        let before = self.barred.len();
        self.barred.retain(|&quest| !world[quest].condition.is_met(flags));
        if self.barred.len() != before {
            self.write_facts(world, flags);
        }
    }

    /// Changes the state so that `fact` is true, with no reward given. That a quest is active cannot be arranged.
    pub(crate) fn assume(&mut self, world: &GameWorld, fact: Fact) {
        match fact {
            Fact::Done(quest) => self.quests[quest.index()].step = world[quest].steps.len(),
            Fact::Failed(quest) => _ = self.failed.insert(quest),
            Fact::Active(_) => {}
            Fact::Has(item, count) => self.set_carried(item, count.max(self.carried(item))),
            Fact::Level(level) => self.xp = self.xp.max(HeroLevel(level.clamp(1, limits::HERO_LEVEL)).xp()),
        }
    }

    fn write_facts(&self, world: &GameWorld, flags: &mut Flags) {
        for (&flag, &fact) in &world.story.facts {
            let is_true = match fact {
                Fact::Done(quest) => self.is_done(world, quest),
                Fact::Failed(quest) => self.failed.contains(&quest),
                Fact::Active(quest) => self.is_tracked(world, quest),
                Fact::Has(item, count) => self.carried(item) >= count,
                Fact::Level(level) => self.level().0 >= level,
            };
            if is_true {
                flags.insert(flag);
            } else {
                flags.remove(flag);
            }
        }
    }
}
