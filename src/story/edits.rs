//! Finds a saved quest's step again, after a designer has edited the quest.
//!
//! Steps have no ids. A save holds a [`StepKey`] for every step of each quest under way, and loading
//! lines that list up with the quest's present steps, as a diff lines up two files.

use serde::{Deserialize, Serialize};

use super::QuestState;
use crate::{
    source::checksum,
    world::{GameWorld, QuestId, Step},
};

/// Lining up two lists takes a table with an entry for each pair of steps. A quest that would need
/// more entries than this is treated as if its save had no keys.
const MOST_PAIRS: usize = 4_000_000;

/// The score for a pair with the same goal and lines. It outweighs any number of weaker pairs.
const UNCHANGED: u32 = 1 << 14;

/// What a step is recognised by. Checksums are CRCs, which stay the same from release to release.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StepKey {
    /// The goal without its count, such as `Deliver letter guard`.
    goal: String,
    /// A checksum of its lines, or zero if it has none.
    say: u32,
    /// A checksum of its reward.
    reward: u32,
}

impl StepKey {
    pub fn of_quest(world: &GameWorld, quest: QuestId) -> Vec<Self> {
        world[quest].steps.iter().map(|step| Self::new(world, step)).collect()
    }

    /// The keys for a save that holds none, from the quest's `old_steps`.
    pub fn of_old_steps(world: &GameWorld, quest: QuestId) -> Vec<Self> {
        world[quest].old_steps.iter().map(|goal| Self { goal: goal.clone(), say: 0, reward: 0 }).collect()
    }

    #[cfg(test)]
    pub fn goal(&self) -> &str {
        &self.goal
    }

    fn new(world: &GameWorld, step: &Step) -> Self {
        let goal = step.task.key(|it| world.actor_name(it), |it| &world[it].id, |it| &world[it].id);
        let items = step.reward.items.iter().map(|&(item, _)| world[item].id.as_str());
        let flags = step.reward.flags.iter().map(|&flag| world.flag_name(flag));
        Self {
            goal,
            say: checksum(
                step.say.iter().filter_map(|beat| beat.value.line()).map(|line| line.words.english()),
            ),
            reward: checksum(items.chain(flags).chain([step.reward.xp.to_string().as_str()])),
        }
    }

    /// How sure it is that the two keys are of one step. Zero means that they are not.
    fn likeness(&self, other: &Self) -> u32 {
        let (same_say, same_reward) = (self.say == other.say, self.reward == other.reward);
        if self.goal == other.goal {
            4 + UNCHANGED * u32::from(same_say) + u32::from(same_reward)
        } else if same_say && self.say != 0 {
            2 + u32::from(same_reward)
        } else {
            0
        }
    }
}

/// Where a quest that was `saved` with the steps `old` stands among the steps `new`.
///
/// It stays on the same step if that still exists. Otherwise it goes on after the last finished step
/// that does. It is never past the last step, since finishing that step gives the quest's reward.
pub(crate) fn find_step_again(saved: QuestState, old: &[StepKey], new: &[StepKey]) -> QuestState {
    let last = new.len() - 1;
    let Some(matches) = line_up(old, new).filter(|matches| saved.step < matches.len()) else {
        return QuestState { step: saved.step.min(last), ..saved };
    };
    if let Some(step) = matches[saved.step] {
        let is_same_goal = old[saved.step].goal == new[step].goal;
        return QuestState { step, count: if is_same_goal { saved.count } else { 0 } };
    }
    let finished = matches[..saved.step].iter().rev().find_map(|&step| step);
    QuestState { step: finished.map_or(0, |step| step + 1).min(last), count: 0 }
}

/// Whether `old[step]` is known to be none of the steps `new`.
pub(crate) fn is_step_gone(step: usize, old: &[StepKey], new: &[StepKey]) -> bool {
    line_up(old, new).is_some_and(|matches| matches.get(step) == Some(&None))
}

/// For each old step, the new step that it has become. Pairs keep their order, and have the
/// greatest total likeness. It is `None` if the lists are equal or too long.
fn line_up(old: &[StepKey], new: &[StepKey]) -> Option<Vec<Option<usize>>> {
    if old == new || old.len() * new.len() > MOST_PAIRS {
        return None;
    }
    // `best[i][j]` is the greatest total for `old[i..]` and `new[j..]`.
    let mut best = vec![vec![0; new.len() + 1]; old.len() + 1];
    for i in (0..old.len()).rev() {
        for j in (0..new.len()).rev() {
            let paired = old[i].likeness(&new[j]) + best[i + 1][j + 1];
            best[i][j] = paired.max(best[i + 1][j]).max(best[i][j + 1]);
        }
    }
    let (mut matches, mut i, mut j) = (vec![None; old.len()], 0, 0);
    while i < old.len() && j < new.len() {
        let likeness = old[i].likeness(&new[j]);
        if likeness > 0 && best[i][j] == likeness + best[i + 1][j + 1] {
            matches[i] = Some(j);
            (i, j) = (i + 1, j + 1);
        } else if best[i][j] == best[i + 1][j] {
            i += 1;
        } else {
            j += 1;
        }
    }
    Some(matches)
}
