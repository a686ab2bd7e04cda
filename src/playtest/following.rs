//! Keeps a playtest to a winning line.
//!
//! Each stretch is first played as a player would, by one click. If the game then is not where the line expects,
//! the next try goes cell by cell. If no line is left, the game goes back to where the stretch began.

use super::{News, Playtest, Setback, Tally, acting::Pace};
use crate::{
    play::Stage,
    prove::{Aim, Guide, Move, Outlook, Playthrough},
    save::Snapshot,
    story::Deed,
    world::ActorId,
};

/// A fight is given up after this many defeats.
const MOST_DEFEATS: u32 = 5;
/// A stretch is given up after it has gone astray this often. One that waits for a chance drop gets far more tries.
const MOST_MISSES: u32 = 12;
const MISSES_OF_CHANCE: u32 = 200;
/// After this many, he stops racing timers.
const MOST_RACES: u32 = 3;
/// An aim is given up after the game has gone back this often.
const MOST_RETURNS: u32 = 200;

/// A game to go back to.
struct Checkpoint(Snapshot, Tally);

impl Playtest<'_> {
    /// Plays until `aim` is reached.
    pub fn play(&mut self, aim: &Aim) -> Result<(), Setback> {
        let result = self.follow(aim, true);
        self.tell_of_finished_quests();
        result
    }

    /// Plays until `aim` is reached, unless that leaves no way to `kept`.
    pub(super) fn play_keeping(&mut self, aim: &Aim, kept: &Aim) -> Result<(), Setback> {
        self.keeping(kept, |test| test.follow(aim, false))
    }

    /// Does `work`, and takes it back if it leaves no way to `kept`.
    pub(super) fn keeping(
        &mut self,
        kept: &Aim,
        work: impl FnOnce(&mut Self) -> Result<(), Setback>,
    ) -> Result<(), Setback> {
        let (before, hopeless, world) = (self.checkpoint(), self.hopeless.len(), self.world());
        let result = work(self);
        if Outlook::new(world.planner(), &self.moment()).can_reach(kept.clone()) == Some(false) {
            self.go_back(before);
            self.hopeless.truncate(hopeless);
            return Err(Setback::NoLine);
        }
        result
    }

    pub(super) fn find_guide<'w>(
        &mut self,
        world: &'w Stage,
        aim: &Aim,
        shunned: &[ActorId],
    ) -> Result<Guide<'w>, Setback> {
        self.wait_for_rest();
        let (moment, time) = (self.moment(), self.tally.time);
        let on_progress = &mut |_| (self.on_news)(News::Working(time));
        Guide::new(world.planner(), &moment, aim, shunned, self.is_patient, on_progress)
            .map_err(Setback::GaveUp)?
            .ok_or(Setback::NoLine)
    }

    /// `is_final` is false if the play may yet be taken back. Then nothing is told, and no fight is trained for.
    fn follow(&mut self, aim: &Aim, is_final: bool) -> Result<(), Setback> {
        let world = self.world();
        self.wait_for_rest();
        if aim.is_reached(&world, self.progress()) {
            return Ok(());
        } else if self.hopeless.contains(aim) {
            return Err(Setback::NoLine);
        }
        let mut guide = self.find_guide(&world, aim, &[]).inspect_err(|setback| {
            self.hopeless.extend(matches!(setback, Setback::NoLine).then(|| aim.clone()));
        })?;
        let (mut shunned, mut misses, mut defeats) = (Vec::new(), Vec::<(Option<Move>, u32)>::new(), 0);
        let (mut checkpoint, mut has_gone_back, mut returns) = (None, false, 0);
        while !aim.is_reached(&world, self.progress()) {
            let moment = self.moment();
            let stretch = guide.next_stretch(&moment).ok_or(()).or_else(|()| {
                guide = self.find_guide(&world, aim, &shunned)?;
                guide.next_stretch(&moment).ok_or(Setback::Astray)
            });
            let stretch = match (stretch, checkpoint.take()) {
                (Ok(stretch), _) => stretch,
                (Err(setback), None) => return Err(setback),
                (Err(_), Some(_)) if returns >= MOST_RETURNS => return Err(Setback::Astray),
                (Err(_), Some(checkpoint)) => {
                    returns += 1;
                    self.go_back(checkpoint);
                    has_gone_back = true;
                    continue;
                }
            };
            if is_final {
                self.tell_of_finished_quests();
            }
            let purpose = stretch.moves.iter().find(|made| made.deed().is_some()).cloned();
            let attempt = (purpose.clone(), self.progress().stats(&world));
            let tries = misses.iter().find(|(it, _)| *it == purpose).map_or(0, |&(_, count)| count);
            let tries = tries / if waits_for_chance(&world, &stretch) { MISSES_OF_CHANCE } else { 1 };
            if self.lost_with.contains(&attempt) {
                return Err(Setback::Defeated);
            } else if tries >= MOST_MISSES {
                return Err(Setback::Astray);
            } else if tries >= MOST_RACES && !self.is_patient && !world.story.timers.is_empty() {
                self.is_patient = true;
                guide = self.find_guide(&world, aim, &shunned)?;
                continue;
            }

            checkpoint = Some(self.checkpoint());
            let is_careful = std::mem::take(&mut has_gone_back) || tries > 0;
            match self.act_out(&stretch.moves, if is_careful { Pace::CellByCell } else { Pace::OneClick }) {
                Err(Setback::Defeated) => defeats += 1,
                Err(setback) => return Err(setback),
                Ok(is_done) if is_done && guide.are_alike(&stretch.moment, &self.moment()) => {
                    if stretch.moves.iter().any(|made| matches!(made, Move::FinishStep(..))) {
                        (misses, defeats) = (Vec::new(), 0);
                    }
                }
                Ok(_) => match misses.iter_mut().find(|(it, _)| *it == purpose) {
                    Some((_, count)) => *count += 1,
                    None => misses.push((purpose.clone(), 1)),
                },
            }
            if defeats < MOST_DEFEATS {
                continue;
            }
            defeats = 0;
            if let Some(Deed::Defeat { monster, .. }) = purpose.and_then(|it| it.deed())
                && let Ok(other) = self.find_guide(&world, aim, &[&shunned[..], &[monster]].concat())
            {
                shunned.push(monster);
                guide = other;
            } else if !(is_final && self.grow_stronger(aim)) {
                self.lost_with.extend(is_final.then_some(attempt));
                return Err(Setback::Defeated);
            }
        }
        Ok(())
    }

    fn checkpoint(&mut self) -> Checkpoint {
        Checkpoint(self.save(), self.tally.clone())
    }

    fn go_back(&mut self, Checkpoint(game, tally): Checkpoint) {
        game.restore(self.app.world_mut());
        self.app.update();
        self.tally = tally;
    }

    fn tell_of_finished_quests(&mut self) {
        let new: Vec<_> = self.finished_quests(&self.world()).filter(|it| !self.told.contains(it)).collect();
        for quest in new {
            self.told.push(quest);
            (self.on_news)(News::Finished {
                quest,
                number: self.told.len(),
                effort: self.tally.efforts[quest.index()],
            });
        }
    }
}

fn waits_for_chance(world: &Stage, stretch: &Playthrough) -> bool {
    stretch.moves.iter().any(|made| {
        matches!(*made, Move::Defeat { monster, .. }
            if world[monster].monster().is_some_and(|it| it.possible_drops().any(|(_, chance)| chance < 1.0)))
    })
}
