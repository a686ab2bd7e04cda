//! The Hint button: a nudge, a plainer one, and then a link.
//!
//! The link comes from the prover's winning line, and so do the nudges of a step that has none of its own. The line is
//! looked for on another thread, and again whenever the story changes, so a hint is never out of date.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use super::{
    Dialogue, Difficulty, Errand, Errands, Hero, Intent, OpenedAreas, Progress, Stage, StoryState, Walker,
    WorldFlags, reset::GameStateApp, schedule::StorySet,
};
use crate::{
    prove::{Lead, LeadAct, find_lead},
    story::Moment,
    world::{Flags, GameWorld, Phrase, StepId},
};

/// At least this many nudges come before the link.
const NUDGES: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Hint>().add_systems(FixedUpdate, (ask, search).chain().after(StorySet::Timers));
}

#[derive(Resource, Default)]
pub(crate) struct Hint {
    /// The step that was asked about, and how many nudges the player has had before the one that is shown.
    asked: Option<(StepId, usize)>,
    /// The game that is being searched from, and where the answer will be put.
    search: Option<(StepId, Moment, Arc<OnceLock<Option<Lead>>>)>,
    lead: Option<Lead>,
}

/// What a hint says now.
#[derive(Debug, PartialEq)]
pub(crate) enum Advice<'a> {
    Nudge(&'a Phrase),
    Searching,
    /// Only the lead's scene is told.
    Where(&'a Lead),
    What(&'a Lead),
    /// The plainest nudge stays beside the link.
    Link(&'a Lead, Option<&'a Phrase>),
}

impl Hint {
    /// The step that was asked about, and the advice for it.
    pub fn advice<'a>(&'a self, world: &'a GameWorld, flags: &Flags) -> Option<(StepId, Advice<'a>)> {
        let (step, earlier) = self.asked?;
        let advice = match (flags.select(&world[step].nudges).nth(earlier), &self.lead) {
            (Some(nudge), _) => Advice::Nudge(nudge),
            (None, None) => Advice::Searching,
            (None, Some(lead)) if earlier == 0 => Advice::Where(lead),
            (None, Some(lead)) if earlier < NUDGES => Advice::What(lead),
            (None, Some(lead)) => Advice::Link(lead, flags.select(&world[step].nudges).last()),
        };
        Some((step, advice))
    }

    /// The step that the hint's key asks about: the one that was asked about last, or else the highlighted one, or else
    /// the first.
    pub fn step_for_key(&self, world: &GameWorld, state: &StoryState, errands: &Errands) -> Option<StepId> {
        let first = || state.tracked_steps(world).first().copied();
        self.asked.map(|(step, _)| step).or_else(|| errands.highlighted(world, state)).or_else(first)
    }

    /// What the hint's link does, once it is shown.
    pub fn link(&self, world: &GameWorld, flags: &Flags) -> Option<Intent> {
        let (_, Advice::Link(lead, _)) = self.advice(world, flags)? else { return None };
        Some(match lead.act {
            LeadAct::Step(step) => Intent::Pursue(Errand::Step(step)),
            LeadAct::Meet(actor) => Intent::Pursue(Errand::Meet(actor)),
            LeadAct::Go(ref goal) => Intent::Pursue(Errand::Go(goal.clone())),
            LeadAct::Eat(item) => Intent::Use(item),
            LeadAct::Wait => return None,
        })
    }
}

fn ask(
    mut intents: MessageReader<Intent>,
    stage: Res<Stage>,
    progress: Res<Progress>,
    difficulty: Res<Difficulty>,
    mut hint: ResMut<Hint>,
) {
    for intent in intents.read() {
        let Intent::Hint(step) = *intent else { continue };
        let earlier = match hint.asked {
            // A player who wants only the story gets the link at once.
            _ if *difficulty == Difficulty::Story => usize::MAX,
            Some((same, earlier)) if same == step => earlier.saturating_add(1),
            _ => 0,
        };
        hint.asked = Some((step, earlier));
    }
    if hint.asked.is_some_and(|(step, _)| !progress.is_current(&stage, step)) {
        (hint.asked, hint.lead) = (None, None);
    }
}

fn search(
    stage: Res<Stage>,
    progress: Res<Progress>,
    flags: Res<WorldFlags>,
    dialogue: Res<Dialogue>,
    areas: Res<OpenedAreas>,
    hero: Single<&Walker, With<Hero>>,
    mut hint: ResMut<Hint>,
) {
    let Some((step, _)) = hint.asked else { return };
    let place = hero.place(&stage);
    let opened = areas.finished(&dialogue, &stage);
    let answer = hint.search.as_ref().map(|(.., answer)| answer.get());
    let is_up_to_date = hint.search.as_ref().is_some_and(|(of, from, _)| {
        (*of, &from.story, &from.flags, from.place.scene, &from.opened)
            == (step, &progress.0, &flags.0, place.scene, &opened)
    });
    // If the prover knows no way, the step's own link is the best that there is.
    let own_link = || Lead { scene: place.scene, act: LeadAct::Step(step), reply: None };
    let lead = answer.flatten().filter(|_| is_up_to_date).map(|lead| lead.clone().unwrap_or_else(own_link));
    let is_searching = answer == Some(None);
    hint.reborrow().map_unchanged(|hint| &mut hint.lead).set_if_neq(lead);
    if is_up_to_date || is_searching || hero.is_between_places(&stage, &flags) {
        return;
    }
    let from = Moment { story: progress.0.clone(), flags: flags.0.clone(), place, opened };
    let (world, answer) = (stage.clone(), Arc::<OnceLock<_>>::default());
    hint.search = Some((step, from.clone(), answer.clone()));
    rayon::spawn(move || _ = answer.set(find_lead(world.planner(), &from, step)));
}
