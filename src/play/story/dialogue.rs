//! The conversation on screen.
//!
//! A conversation becomes a deed only when its last line has been read. So one that is interrupted,
//! by the player or by quitting, has changed nothing and can be had again.

use std::collections::{BTreeSet, VecDeque};

use bevy::prelude::*;

use super::{StorySet, progress::Deeds};
use crate::{
    play::{CurrentScene, Hero, LoadedWorld, Walker, reset::GameStateApp},
    story::{Deed, StoryState},
    world::{ActorId, Beat, GameWorld, ItemId, Line, Place, QuestId, Script, Speaker, StepId, Then, TopicId},
};

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Dialogue>().add_systems(FixedUpdate, end_met_steps.in_set(StorySet::Quests));
}

#[derive(Resource, Debug, Default)]
pub(crate) struct Dialogue {
    open: Option<Conversation>,
    /// Steps that end only when the player asks, such as one whose conversation was interrupted.
    held: BTreeSet<StepId>,
    /// An area whose conversation was interrupted. Its reward, if it has no replies, is still to be given.
    pub(super) skipped: Option<TopicId>,
    /// Counts small talk, so that each visit gets the next remark.
    remarks_made: usize,
}

#[derive(Debug, Default)]
struct Conversation {
    /// The first is being shown.
    beats: VecDeque<Beat>,
    next: Next,
    /// The step that it can finish.
    step: Option<StepId>,
    /// The line that was shown with the latest replies.
    question: Option<Line>,
    /// The area that opened it, until that area's last reward has been given.
    area: Option<TopicId>,
    halts_hero: bool,
    look: Option<Place>,
}

/// What follows the last beat.
#[derive(Debug, Default)]
enum Next {
    #[default]
    Close,
    FinishStep(StepId),
    Conclude(TopicId),
    Choose(Vec<Choice>),
}

/// One of the things that the player can pick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Choice {
    /// A reply, or an actor's topic in a menu.
    Topic(TopicId),
    /// A step's conversation, in a menu.
    Step(StepId),
    /// Makes a delivery, although another quest needs the item.
    HandOver {
        step: StepId,
        item: ItemId,
        rival: QuestId,
    },
    Leave,
}

impl Dialogue {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn beat(&self) -> Option<&Beat> {
        self.open.as_ref()?.beats.front()
    }

    pub fn line(&self) -> Option<&Line> {
        self.beat()?.line()
    }

    /// What the player can pick now. Choices are shown together with the last line before them.
    pub fn choices(&self) -> &[Choice] {
        match &self.open {
            Some(Conversation { beats, next: Next::Choose(choices), .. })
                if beats.len() <= usize::from(self.line().is_some()) =>
            {
                choices
            }
            _ => &[],
        }
    }

    /// The step that this conversation belongs to.
    pub fn step(&self) -> Option<StepId> {
        self.open.as_ref()?.step
    }

    /// The area whose conversation has begun, and may still give a reward.
    pub fn unfinished_area(&self, world: &GameWorld) -> Option<TopicId> {
        let skipped = self.skipped.filter(|&area| world[area].replies.is_empty());
        self.open.as_ref().and_then(|open| open.area).or(skipped)
    }

    /// Where the camera has been told to look.
    pub fn look(&self) -> Option<Place> {
        self.open.as_ref()?.look
    }

    /// Whether the hero stands still until it is over, even in the middle of a journey.
    pub fn halts_hero(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.halts_hero)
    }

    pub fn is_held(&self, step: StepId) -> bool {
        self.held.contains(&step)
    }

    /// The steps for the tracker. They include an offer that the player has left and that no visit can bring back.
    pub fn listed_steps(&self, world: &GameWorld, state: &StoryState) -> Vec<StepId> {
        let mut steps = state.current_steps(world);
        steps.retain(|&step| {
            state.is_tracked(world, step.quest) || (self.is_held(step) && !world[step].task.is_visit())
        });
        steps
    }

    pub fn hold(&mut self, step: StepId) {
        self.held.insert(step);
    }

    /// Shows a line with these replies, whatever their conditions.
    #[cfg(test)]
    pub fn show(&mut self, line: Line, replies: &[TopicId]) {
        let choices = replies.iter().copied().map(Choice::Topic).collect();
        self.open =
            Some(Conversation { beats: [Beat::Line(line)].into(), next: Next::Choose(choices), ..default() });
    }

    /// Lets a held step end.
    pub(super) fn allow(&mut self, step: StepId) {
        self.held.remove(&step);
    }

    pub(super) fn halt_hero(&mut self) {
        self.open.iter_mut().for_each(|open| open.halts_hero = true);
    }

    pub(super) fn look_at(&mut self, place: Place) {
        self.open.iter_mut().for_each(|open| open.look = Some(place));
    }

    /// Opens the conversation of a step whose goal is met. It asks first if another quest needs the delivery.
    pub(super) fn open_step(&mut self, step: StepId, deeds: &mut Deeds) {
        match deeds.state().rival_for_delivery(deeds.world(), step) {
            Some((item, rival)) => self.open_menu(vec![Choice::HandOver { step, item, rival }]),
            None => self.begin_step(step, deeds),
        }
    }

    fn begin_step(&mut self, id: StepId, deeds: &mut Deeds) {
        let world = deeds.world().clone();
        let step = &world[id];
        self.allow(id);
        if !step.has_conversation() && self.is_open() {
            // Another conversation is on screen, and is left there.
            return deeds.apply(&Deed::FinishStep(id));
        }
        let next = if step.replies.is_empty() { Next::FinishStep(id) } else { offer(&step.replies, deeds) };
        self.open = Some(Conversation { step: Some(id), ..default() });
        self.play(&step.say, next, deeds);
    }

    pub(super) fn open_menu(&mut self, mut choices: Vec<Choice>) {
        choices.push(Choice::Leave);
        self.open = Some(Conversation { next: Next::Choose(choices), ..default() });
    }

    /// Opens a topic or, within a conversation, goes on to a reply.
    pub(super) fn open_topic(&mut self, id: TopicId, deeds: &mut Deeds) {
        let world = deeds.world().clone();
        let topic = &world[id];
        let next = if topic.replies.is_empty() { Next::Conclude(id) } else { offer(&topic.replies, deeds) };
        self.open.get_or_insert_default();
        self.play(&topic.say, next, deeds);
    }

    pub(super) fn open_area(&mut self, topic: TopicId, deeds: &mut Deeds) {
        self.open = Some(Conversation { area: Some(topic), halts_hero: true, ..default() });
        self.open_topic(topic, deeds);
    }

    pub(super) fn make_small_talk(&mut self, actor: ActorId, deeds: &Deeds) {
        let says: Vec<_> = deeds.flags().select(&deeds.world()[actor].says).collect();
        if !says.is_empty() {
            let line =
                Line { speaker: Speaker::Actor(actor), words: says[self.remarks_made % says.len()].clone() };
            self.remarks_made += 1;
            self.open = Some(Conversation { beats: [Beat::Line(line)].into(), ..default() });
        }
    }

    /// Goes on to the next beat, unless the player has to choose.
    pub(super) fn read_on(&mut self, deeds: &mut Deeds) {
        if self.choices().is_empty()
            && let Some(open) = &mut self.open
        {
            open.beats.pop_front();
            self.go_on_if_silent(deeds);
        }
    }

    /// Picks one of the [`choices`](Self::choices), if the hero can pay for it.
    pub(super) fn choose(&mut self, index: usize, deeds: &mut Deeds) {
        let Some(&choice) = self.choices().get(index) else { return };
        match choice {
            Choice::Topic(topic) if deeds.state().can_afford(deeds.world(), topic) => {
                let question = self.line().cloned();
                self.open.iter_mut().for_each(|open| open.question.clone_from(&question));
                self.open_topic(topic, deeds);
            }
            Choice::Topic(_) => {}
            Choice::Step(step) => {
                self.open = None;
                self.open_step(step, deeds);
            }
            Choice::HandOver { step, .. } => {
                self.open = None;
                self.begin_step(step, deeds);
            }
            Choice::Leave => self.interrupt(),
        }
    }

    pub(super) fn interrupt(&mut self) {
        if let Some(open) = self.open.take() {
            self.held.extend(open.step);
            self.skipped = open.area.or(self.skipped);
        }
    }

    /// Shows the beats of `script` whose conditions hold, and then does `next`.
    fn play(&mut self, script: &Script, next: Next, deeds: &mut Deeds) {
        let Some(open) = &mut self.open else { return };
        open.beats = deeds.flags().select(script).cloned().collect();
        open.halts_hero |=
            matches!(next, Next::Choose(_)) || open.beats.iter().any(|beat| beat.line().is_none());
        open.next = next;
        self.go_on_if_silent(deeds);
    }

    fn go_on_if_silent(&mut self, deeds: &mut Deeds) {
        let Some(open) = self.open.as_mut().filter(|open| open.beats.is_empty()) else { return };
        let world = deeds.world().clone();
        match open.next {
            Next::Choose(_) => {}
            Next::Close => self.interrupt(),
            Next::FinishStep(step) => {
                deeds.apply(&Deed::FinishStep(step));
                self.show_afterwards(&Script::new(), Next::Close, deeds);
            }
            Next::Conclude(id) => {
                let (topic, step, question) = (&world[id], open.step, open.question.clone());
                deeds.apply(&Deed::Conclude { topic: id, step });
                let is_still_open = step.is_none_or(|step| deeds.state().is_current(&world, step))
                    && topic.parent.is_none_or(|parent| world.is_on_offer(parent, deeds.flags()));
                let siblings = topic
                    .parent
                    .map(|parent| &world[parent].replies)
                    .or(step.map(|step| &world[step].replies));
                let siblings = siblings.filter(|_| topic.then == Then::Again && is_still_open);
                open.area.take_if(|_| siblings.is_none());
                match siblings {
                    Some(siblings) => {
                        self.show_afterwards(&topic.afterwards, offer(siblings, deeds), deeds);
                        self.open
                            .iter_mut()
                            .for_each(|open| open.beats.extend(question.clone().map(Beat::Line)));
                    }
                    None => self.show_afterwards(&topic.afterwards, Next::Close, deeds),
                }
            }
        }
    }

    /// Plays what follows a deed: a reply's `script`, and then that of the step if the deed finished it.
    fn show_afterwards(&mut self, script: &Script, next: Next, deeds: &mut Deeds) {
        let is_finished = |step: &mut StepId| deeds.state().quest(step.quest).step > step.index;
        let finished = self.open.as_mut().and_then(|open| open.step.take_if(is_finished));
        let of_step = finished.into_iter().flat_map(|step| &deeds.world()[step].afterwards);
        self.play(&script.iter().chain(of_step).cloned().collect(), next, deeds);
    }
}

/// The replies whose conditions hold, with a way to leave if none of them ends the conversation.
fn offer(replies: &[TopicId], deeds: &Deeds) -> Next {
    let world = deeds.world();
    let shown = || replies.iter().copied().filter(|&reply| world[reply].condition.is_met(deeds.flags()));
    let can_end =
        shown().any(|reply| world[reply].then != Then::Again && deeds.state().can_afford(world, reply));
    Next::Choose(shown().map(Choice::Topic).chain((!can_end).then_some(Choice::Leave)).collect())
}

/// Ends the steps that need nobody to be visited: a count, or being somewhere.
pub(super) fn end_met_steps(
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
        let is_silent = !world[step].has_conversation() && world[step].afterwards.is_empty();
        !dialogue.is_held(step)
            && (is_silent || !dialogue.is_open())
            && deeds.state().is_met(&world, step, place)
    }) {
        dialogue.open_step(step, &mut deeds);
    }
}
