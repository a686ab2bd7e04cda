//! Conversations.
//!
//! A step that has lines is finished only when the last of them has been read. So a conversation
//! that is interrupted, by the player or by quitting, has changed nothing and can be had again.

use std::collections::{BTreeSet, VecDeque};

use bevy::prelude::*;

use super::{StorySet, progress::Deeds};
use crate::{
    play::{CurrentScene, Hero, LoadedWorld, Walker, reset::GameStateApp},
    story::Deed,
    world::{ActorId, GameWorld, Line, Speaker, StepId},
};

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Dialogue>().add_systems(FixedUpdate, end_met_steps.in_set(StorySet::Quests));
}

/// The conversation that is on screen.
#[derive(Resource, Debug, Default)]
pub(crate) struct Dialogue {
    lines: VecDeque<Line>,
    /// The step that the last line finishes. Small talk has none.
    step: Option<StepId>,
    /// Steps that end only when the player asks, such as one whose conversation was interrupted.
    held: BTreeSet<StepId>,
    /// Counts small talk, so that each visit gets the next remark.
    remarks_made: usize,
}

impl Dialogue {
    pub fn line(&self) -> Option<&Line> {
        self.lines.front()
    }

    pub fn is_open(&self) -> bool {
        !self.lines.is_empty()
    }

    /// The step that this conversation belongs to.
    pub fn step(&self) -> Option<StepId> {
        self.step
    }

    pub fn is_held(&self, step: StepId) -> bool {
        self.held.contains(&step)
    }

    /// Opens the conversation of a step whose goal is met. A step with no lines is finished at once.
    pub(super) fn end_step(&mut self, world: &GameWorld, step: StepId, deeds: &mut Deeds) {
        if world[step].say.is_empty() {
            deeds.apply(&Deed::FinishStep(step));
        } else {
            self.lines = world[step].say.iter().cloned().collect();
            self.step = Some(step);
            self.held.remove(&step);
        }
    }

    pub(super) fn make_small_talk(&mut self, world: &GameWorld, actor: ActorId) {
        let says = &world[actor].says;
        if !says.is_empty() {
            let words = says[self.remarks_made % says.len()].clone();
            self.remarks_made += 1;
            self.lines.push_back(Line { speaker: Speaker::Actor(actor), words });
        }
    }

    pub(super) fn read_on(&mut self, deeds: &mut Deeds) {
        self.lines.pop_front();
        if let Some(step) = self.step.take_if(|_| self.lines.is_empty()) {
            deeds.apply(&Deed::FinishStep(step));
        }
    }

    pub(super) fn interrupt(&mut self) {
        self.lines.clear();
        self.held.extend(self.step.take());
    }

    pub fn hold(&mut self, step: StepId) {
        self.held.insert(step);
    }

    /// Lets a held step end.
    pub(super) fn allow(&mut self, step: StepId) {
        self.held.remove(&step);
    }
}

/// Ends the steps that need nobody to be visited: a count, or being somewhere.
fn end_met_steps(
    world: Res<LoadedWorld>,
    scene: Res<CurrentScene>,
    hero: Single<&Walker, With<Hero>>,
    mut dialogue: ResMut<Dialogue>,
    mut deeds: Deeds,
) {
    if !(deeds.is_changed() || dialogue.is_changed() || scene.is_changed() || hero.just_left.is_some()) {
        return;
    }
    let place = hero.place(&world);
    // Finishing one step may begin another that is met already.
    while let Some(step) = deeds.state().current_steps(&world).into_iter().find(|&step| {
        let can_end = !dialogue.is_held(step) && (world[step].say.is_empty() || !dialogue.is_open());
        can_end && deeds.state().is_met(&world, step, place)
    }) {
        dialogue.end_step(&world, step, &mut deeds);
    }
}
