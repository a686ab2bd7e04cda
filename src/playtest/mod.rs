//! Plays a world's quests to their end in the game's own systems, along the prover's winning lines.
//!
//! | Files | Job |
//! |---|---|
//! | `mod.rs` | which quest to play next |
//! | `following.rs` | keeping to a line, and finding another when the game has left it |
//! | `acting.rs`, `reflexes.rs` | a line's moves as a player's intents |
//! | `strength.rs` | gear and levels, after a fight has been lost |
//! | `tally.rs`, `explain.rs` | what each quest took, and why one cannot go on |

mod acting;
mod explain;
mod following;
mod reflexes;
mod strength;
mod tally;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
#[cfg(test)]
pub(crate) use reflexes::{Reflex, reflex};
use tally::Tally;
pub(crate) use tally::{Effort, Lull};

use crate::{
    play::{
        Notice, OpenedAreas, Progress, Stage, StoryPlugin, TravelPlugin, WorldFlags,
        headless::{self, Inspect},
    },
    prove::{Aim, GaveUp, Move, Outlook},
    save::Snapshot,
    story::{Moment, Stats},
    world::{GameWorld, Place, QuestId, StepId},
};

/// What is told while the play goes on.
pub(crate) enum News {
    /// `number` counts the finished quests, with this one.
    Finished { quest: QuestId, number: usize, effort: Effort },
    /// It is playing or searching, after this much game time.
    Working(std::time::Duration),
}

/// Why an aim was given up.
#[derive(Clone, Debug)]
pub(crate) enum Setback {
    /// No order of play reaches it.
    NoLine,
    GaveUp(GaveUp),
    Defeated,
    /// The game does not do what the line expects, however often it is tried.
    Astray,
}

pub(crate) struct Playtest<'a> {
    app: App,
    on_news: &'a mut dyn FnMut(News),
    pub tally: Tally,
    /// The finished quests that have been told of, or that were finished before this play.
    told: Vec<QuestId>,
    /// The aims that no order of play reaches any more.
    hopeless: Vec<Aim>,
    /// The moves on which he was defeated again and again, with his numbers then.
    lost_with: Vec<(Option<Move>, Stats)>,
    /// A timer may have been too quick for him, so he now waits for them where he can.
    is_patient: bool,
}

impl<'a> Playtest<'a> {
    pub fn new(travel: TravelPlugin, on_news: &'a mut dyn FnMut(News)) -> Self {
        let tally = Tally::new(&travel.stage);
        let mut app = headless::app(travel);
        app.add_plugins(StoryPlugin);
        // The first update runs no tick.
        (0..2).for_each(|_| app.update());
        Self {
            app,
            on_news,
            tally,
            told: Vec::new(),
            hopeless: Vec::new(),
            lost_with: Vec::new(),
            is_patient: false,
        }
    }

    /// Loads a save as Continue would. Returns where the hero was put, if he had to be rescued.
    pub fn load(&mut self, save: Snapshot) -> Option<Place> {
        let (world, app) = (self.world(), self.app.world_mut());
        save.restore(app);
        self.tally.entered_at = app.hero_place();
        let was_rescued = app.just_sent::<Notice>().contains(&Notice::Rescued);
        self.told = self.finished_quests(&world).collect();
        self.app.update();
        was_rescued.then_some(self.tally.entered_at)
    }

    pub fn save(&mut self) -> Snapshot {
        Snapshot::take(self.app.world_mut())
    }

    pub fn world(&self) -> Stage {
        self.get::<Stage>().clone()
    }

    pub fn progress(&self) -> &Progress {
        self.get()
    }

    /// The game as the prover sees it. An area whose conversation is on screen has yet to open.
    pub fn moment(&mut self) -> Moment {
        let place = self.app.world_mut().hero_place();
        let opened = self.get::<OpenedAreas>().finished(self.get(), self.get::<Stage>());
        Moment { story: self.progress().0.clone(), flags: self.get::<WorldFlags>().0.clone(), place, opened }
    }

    pub fn finished_quests(&self, world: &GameWorld) -> impl Iterator<Item = QuestId> {
        world.quests().map(|(quest, _)| quest).filter(|&quest| self.progress().is_done(world, quest))
    }

    fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    /// Plays `story`, and then every other quest as far as it goes. Returns the tracked steps that are left.
    pub fn play_everything(&mut self, story: &Aim) -> Vec<(StepId, Setback)> {
        let world = self.world();
        let favourite = self.first_ending(story);
        self.play_what_would_be_lost(favourite.as_ref().unwrap_or(story));
        let _ = favourite.map(|ending| self.play(&ending));
        loop {
            let (before, mut setbacks) = (self.progress().quests.clone(), Vec::new());
            let _ = self.play(story);
            let mut quests: Vec<_> = world.quests().map(|(quest, _)| quest).collect();
            quests.sort_by_key(|&quest| world[quest].side);
            for quest in quests {
                let is_next = !self.progress().is_over(&world, quest)
                    && world[quest].after.iter().all(|&earlier| self.progress().is_done(&world, earlier));
                if !is_next || self.play(&Aim::Any(vec![quest])).is_ok() {
                    continue;
                }
                // It cannot be finished. Go as far as the step that is to blame.
                while let Some(step) = self.progress().current_step(&world, quest) {
                    if let Err(setback) = self.play(&Aim::Pass(step)) {
                        setbacks.extend(self.progress().is_tracked(&world, quest).then_some((step, setback)));
                        break;
                    }
                }
            }
            if self.progress().quests == before {
                return setbacks;
            }
        }
    }

    /// If `story` is any of several endings, and none is reached, the first that can be.
    fn first_ending(&mut self, story: &Aim) -> Option<Aim> {
        let world = self.world();
        let Aim::Any(endings) = story else { return None };
        if endings.len() < 2 || story.is_reached(&world, self.progress()) {
            return None;
        }
        let outlook = Outlook::new(world.planner(), &self.moment());
        let first = endings.iter().find(|&&ending| outlook.can_finish(Some(ending)) == Some(true))?;
        Some(Aim::Any(vec![*first]))
    }

    /// Plays the quests that the line to `story` would leave with no way on, unless that is by failing them.
    fn play_what_would_be_lost(&mut self, story: &Aim) {
        let world = self.world();
        let Ok(guide) = self.find_guide(&world, story, &[]) else { return };
        let (end, outlook) = (guide.end(), Outlook::new(world.planner(), guide.end()));
        for (quest, _) in world.quests().filter(|&(quest, _)| !end.story.is_over(&world, quest)) {
            let aim = Aim::Any(vec![quest]);
            if outlook.can_reach(Aim::Keep(quest)) == Some(false)
                && let Ok(detour) = self.find_guide(&world, &aim, &[])
                && Outlook::new(world.planner(), detour.end()).can_reach(story.clone()) == Some(true)
            {
                let _ = self.play_keeping(&aim, story);
            }
        }
    }
}
