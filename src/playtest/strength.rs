//! What the playtest does when it keeps losing a fight: it gets better gear, or fights weaker things.

use std::collections::VecDeque;

use super::{Playtest, Setback};
use crate::{
    play::{Errand, Intent},
    prove::Aim,
    story::Deed,
};

/// How many defeats of one kind of monster are spent on gaining one level.
const MOST_FIGHTS_A_LEVEL: u32 = 200;

impl Playtest<'_> {
    /// Returns true if he is stronger, and can still reach `aim`.
    pub(super) fn grow_stronger(&mut self, aim: &Aim) -> bool {
        self.get_gear(aim) || self.gain_level(aim)
    }

    /// Gets a piece of gear that is better than what he wears.
    fn get_gear(&mut self, aim: &Aim) -> bool {
        let world = self.world();
        world.story.items.iter().any(|(id, item)| {
            let is_better = item.gear.is_some_and(|gear| self.progress().is_upgrade(&world, gear));
            is_better && self.progress().carried(id) == 0 && self.play_keeping(&Aim::Carry(id), aim).is_ok()
        })
    }

    /// Fights monsters that he can beat, those worth most first, until he is a level higher.
    fn gain_level(&mut self, aim: &Aim) -> bool {
        let (world, level) = (self.world(), self.progress().level());
        let (stats, needed) =
            (self.progress().stats(&world), level.next().xp().saturating_sub(self.progress().xp));
        let monsters = world.story.actors.iter().filter_map(|(id, actor)| Some((id, actor.monster()?)));
        let mut prey: Vec<_> = monsters
            .map(|(id, monster)| (id, monster, monster.xp + monster.reward.xp))
            .filter(|&(_, monster, xp)| {
                needed > 0
                    && xp.saturating_mul(MOST_FIGHTS_A_LEVEL) >= needed
                    && !stats.would_lose_to([monster])
            })
            .collect();
        prey.sort_by_key(|&(.., xp)| std::cmp::Reverse(xp));
        prey.into_iter().any(|(monster, ..)| {
            let train = |test: &mut Self| {
                while test.progress().level() == level {
                    let mut wanted = VecDeque::from([Deed::Defeat { monster, drops: Vec::new() }]);
                    test.carry_out(Some(Intent::Pursue(Errand::Meet(monster))), &mut wanted)?;
                    wanted.is_empty().then_some(()).ok_or(Setback::Astray)?;
                }
                Ok(())
            };
            self.keeping(aim, train).is_ok()
        })
    }
}
