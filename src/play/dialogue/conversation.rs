//! The conversation on screen.
//!
//! A conversation becomes a deed only when its last line has been read. So one that is interrupted,
//! by the player or by quitting, has changed nothing and can be had again.

use std::collections::{BTreeSet, VecDeque};

use bevy::prelude::*;

use crate::{
    play::{progress::Deeds, reset::GameStateApp},
    story::{Deed, JourneyQuestion, Said, StoryRules, StoryState},
    world::{
        ActorId, Beat, GameWorld, ItemId, Label, Line, Phrase, QuestId, Script, Sight, Speaker, StepId, Then,
        TopicId,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Dialogue>();
}

/// The conversation on screen. An interface shows it, and answers with [`Intent`](crate::play::Intent)s.
#[derive(Resource, Debug, Default)]
pub struct Dialogue {
    open: Option<Conversation>,
    /// Steps that end only when the player asks, such as one whose conversation was interrupted.
    held: BTreeSet<StepId>,
    /// An area whose conversation was interrupted. Its reward, if it has no replies, is still to be given.
    pub(crate) skipped: Option<TopicId>,
    /// A visit that opens once all that is forced has happened, with the step that the hero came for.
    pub(crate) visit: Option<(ActorId, Option<StepId>)>,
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
    /// The step for which it is recorded in the journal, and how many entries its quest had before.
    journal: Option<(StepId, usize)>,
    /// The line that was shown with the latest replies.
    question: Option<Line>,
    /// The area that opened it, until that area's last reward has been given.
    area: Option<TopicId>,
    /// Why the player is being asked whether to set out.
    about_journey: Option<JourneyQuestion>,
    halts_hero: bool,
    /// The directions so far that change the picture, in order.
    sights: Vec<Sight>,
    beats_read: usize,
}

impl Conversation {
    fn end_beat(&mut self) {
        if let Some(Beat::Show(sight)) = self.beats.pop_front() {
            self.sights.push(sight);
        }
    }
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
    /// Goes on the journey that is being asked about.
    SetOut,
    /// Goes by its safer, dearer way.
    PayForSafety,
    Leave,
}

impl Dialogue {
    /// Whether there is a conversation.
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(crate) fn beat(&self) -> Option<&Beat> {
        self.open.as_ref()?.beats.front()
    }

    /// The line that is being shown. There is none during a stage direction, or for a menu.
    pub fn line(&self) -> Option<&Line> {
        self.beat()?.line()
    }

    /// How often the player has read on in this conversation. It tells two lines with the same words apart.
    pub(crate) fn beats_read(&self) -> usize {
        self.open.as_ref().map_or(0, |open| open.beats_read)
    }

    /// What the player can pick now. Choices are shown together with the last line before them.
    pub(crate) fn choices(&self) -> &[Choice] {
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
    pub(crate) fn step(&self) -> Option<StepId> {
        self.open.as_ref()?.step
    }

    /// The area whose conversation has begun, and may still give a reward.
    pub(crate) fn unfinished_area(&self, world: &GameWorld) -> Option<TopicId> {
        let skipped = self.skipped.filter(|&area| world[area].replies.is_empty());
        self.open.as_ref().and_then(|open| open.area).or(skipped)
    }

    /// The words of each thing that the player can pick now, for [`Intent::Choose`](crate::play::Intent::Choose).
    /// They are `None` where the story file gives none, as for leaving or for a shop's wares.
    pub fn replies<'w>(&self, world: &'w GameWorld) -> impl Iterator<Item = Option<&'w Phrase>> {
        self.choices().iter().map(|&choice| match choice {
            Choice::Topic(topic) if let Label::Text(text) = &world[topic].label => Some(text),
            Choice::Step(step) => Some(&world[step.quest].name),
            _ => None,
        })
    }

    /// What the player is being asked before a journey. The replies are to take the safer way if there is one, to
    /// set out, and to stay.
    pub fn journey_question(&self) -> Option<&JourneyQuestion> {
        self.open.as_ref()?.about_journey.as_ref()
    }

    pub(crate) fn ask_about_journey(&mut self, question: JourneyQuestion) {
        let safer = question.safer.as_ref().map(|_| Choice::PayForSafety);
        let next = Next::Choose(safer.into_iter().chain([Choice::SetOut, Choice::Leave]).collect());
        self.open = Some(Conversation { next, about_journey: Some(question), halts_hero: true, ..default() });
    }

    /// The deed that follows the last line, if no choice comes before it.
    pub(crate) fn deed_ahead(&self) -> Option<Deed> {
        let open = self.open.as_ref()?;
        match open.next {
            Next::FinishStep(step) => Some(Deed::FinishStep(step)),
            Next::Conclude(topic) => Some(Deed::Conclude { topic, step: open.step }),
            Next::Close | Next::Choose(_) => None,
        }
    }

    /// Whether the last line is followed by a choice.
    pub(crate) fn asks(&self) -> bool {
        self.open.as_ref().is_some_and(|open| matches!(open.next, Next::Choose(_)))
    }

    /// The directions so far that change the picture, with the latest first.
    pub(crate) fn sights(&self) -> impl Iterator<Item = Sight> {
        self.open.iter().flat_map(|open| open.sights.iter().rev().copied())
    }

    pub(crate) fn hides_interface(&self) -> bool {
        self.sights().any(|sight| sight == Sight::HideInterface)
    }

    /// Whether going back skips the lines of a staged scene, and does not leave its conversation.
    pub(crate) fn can_be_skipped(&self) -> bool {
        self.hides_interface() && self.choices().is_empty()
    }

    /// The beat that is being shown, and those that follow it before the next deed or choice.
    pub(crate) fn beats(&self) -> impl Iterator<Item = &Beat> {
        self.open.iter().flat_map(|open| &open.beats)
    }

    /// Whether the hero stands still until it is over, even in the middle of a journey.
    pub(crate) fn halts_hero(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.halts_hero)
    }

    pub(crate) fn is_held(&self, step: StepId) -> bool {
        self.held.contains(&step)
    }

    /// The steps for the tracker. They include an offer that the player has left and that no visit can bring back.
    pub(crate) fn listed_steps(&self, world: &GameWorld, state: &StoryState) -> Vec<StepId> {
        let mut steps = state.current_steps(world);
        steps.retain(|&step| {
            state.is_tracked(world, step.quest)
                || (self.is_held(step) && world[step].task.demands().visits.is_none())
        });
        steps
    }

    pub(crate) fn hold(&mut self, step: StepId) {
        self.held.insert(step);
    }

    /// Shows a line with these replies, whatever their conditions.
    #[cfg(test)]
    pub(crate) fn show(&mut self, line: Line, replies: &[TopicId]) {
        let choices = replies.iter().copied().map(Choice::Topic).collect();
        self.open =
            Some(Conversation { beats: [Beat::Line(line)].into(), next: Next::Choose(choices), ..default() });
    }

    /// Lets a held step end.
    pub(crate) fn allow(&mut self, step: StepId) {
        self.held.remove(&step);
    }

    pub(crate) fn halt_hero(&mut self) {
        self.open.iter_mut().for_each(|open| open.halts_hero = true);
    }

    /// Plays the lines with which a new game begins.
    pub(crate) fn play_opening(&mut self, deeds: &mut Deeds) {
        self.open = Some(Conversation { halts_hero: true, ..default() });
        self.play(&deeds.world().clone().story.opening, Next::Close, deeds);
    }

    /// Opens the conversation of a step whose goal is met. It asks first if another quest needs the delivery.
    pub(crate) fn open_step(&mut self, step: StepId, deeds: &mut Deeds) {
        match deeds.state().rival_for_delivery(deeds.world(), step) {
            Some((item, rival)) => self.open_menu(vec![Choice::HandOver { step, item, rival }]),
            None => self.begin_step(step, deeds),
        }
    }

    fn begin_step(&mut self, id: StepId, deeds: &mut Deeds) {
        let world = deeds.world().clone();
        let step = &world[id];
        self.allow(id);
        if deeds.rules().is_silent(id) && self.is_open() {
            // Another conversation is on screen, and is left there.
            return deeds.apply(&Deed::FinishStep(id));
        }
        let next = if step.replies.is_empty() { Next::FinishStep(id) } else { offer(&step.replies, deeds) };
        self.open = Some(Conversation {
            step: Some(id),
            journal: Some((id, deeds.journal().keys(id.quest).len())),
            ..default()
        });
        self.play(&step.say, next, deeds);
    }

    pub(crate) fn open_menu(&mut self, mut choices: Vec<Choice>) {
        choices.push(Choice::Leave);
        self.open = Some(Conversation { next: Next::Choose(choices), halts_hero: true, ..default() });
    }

    /// Opens a topic or, within a conversation, goes on to a reply.
    pub(crate) fn open_topic(&mut self, id: TopicId, deeds: &mut Deeds) {
        let world = deeds.world().clone();
        let topic = &world[id];
        let next = if topic.replies.is_empty() { Next::Conclude(id) } else { offer(&topic.replies, deeds) };
        self.open.get_or_insert_default();
        self.play(&topic.say, next, deeds);
    }

    pub(crate) fn open_area(&mut self, topic: TopicId, deeds: &mut Deeds) {
        self.open = Some(Conversation { area: Some(topic), halts_hero: true, ..default() });
        self.open_topic(topic, deeds);
    }

    pub(crate) fn make_small_talk(&mut self, actor: ActorId, deeds: &mut Deeds) {
        let says: Vec<_> = deeds.flags().select(&deeds.world()[actor].says).collect();
        if !says.is_empty() {
            let line =
                Line { speaker: Speaker::Actor(actor), words: says[self.remarks_made % says.len()].clone() };
            self.remarks_made += 1;
            deeds.remember(Said::Line(&line));
            self.open = Some(Conversation { beats: [Beat::Line(line)].into(), ..default() });
        }
    }

    /// Goes on to the next beat, unless the player has to choose.
    pub(crate) fn read_on(&mut self, deeds: &mut Deeds) {
        if self.choices().is_empty()
            && let Some(open) = &mut self.open
        {
            open.end_beat();
            open.beats_read += 1;
            self.go_on_if_silent(deeds);
        }
    }

    /// Picks one of the [`choices`](Self::choices), if the hero can pay for it.
    pub(crate) fn choose(&mut self, index: usize, deeds: &mut Deeds) {
        let Some(&choice) = self.choices().get(index) else { return };
        match choice {
            Choice::Topic(topic) if deeds.rules().can_afford(topic) => {
                self.record(Said::Reply(topic), deeds);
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
            Choice::SetOut | Choice::PayForSafety | Choice::Leave => self.interrupt(),
        }
    }

    pub(crate) fn interrupt(&mut self) {
        if let Some(open) = self.open.take() {
            self.held.extend(open.step);
            self.skipped = open.area.or(self.skipped);
        }
    }

    /// Shows the beats of `script` whose conditions hold, and then does `next`.
    fn play(&mut self, script: &Script, next: Next, deeds: &mut Deeds) {
        let Some(open) = &mut self.open else { return };
        open.beats = deeds.flags().select(script).cloned().collect();
        // A deed is done where its conversation began, so he walks on only during lines that change nothing.
        open.halts_hero |= match next {
            Next::Choose(_) => true,
            Next::Conclude(topic) => !open.beats.is_empty() && !deeds.world()[topic].is_small_talk(),
            Next::FinishStep(_) => !open.beats.is_empty(),
            Next::Close => false,
        } || open.beats.iter().any(|beat| beat.line().is_none());
        open.next = next;
        self.go_on_if_silent(deeds);
    }

    fn record(&self, said: Said, deeds: &mut Deeds) {
        deeds.remember(said);
        if let Some((step, earlier)) = self.open.as_ref().and_then(|open| open.journal) {
            deeds.record(step, said, earlier);
        }
    }

    /// Records the line that has come up or, if there is no beat left, does what follows the last.
    fn go_on_if_silent(&mut self, deeds: &mut Deeds) {
        // A change to the picture takes no time, so that the box does not blink between two lines.
        while let Some(open) =
            self.open.as_mut().filter(|open| open.beats.len() > 1 && matches!(open.beats[0], Beat::Show(_)))
        {
            open.end_beat();
        }
        // A question that is asked again has been recorded already.
        let question = self.open.as_ref().and_then(|open| open.question.as_ref());
        if let Some(line) = self
            .line()
            .filter(|line| self.choices().is_empty() || question.is_none_or(|it| it.words != line.words))
        {
            self.record(Said::Line(line), deeds);
        }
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
                let (topic, step) = (&world[id], open.step);
                // A jump back has the earlier topic's lines among its `afterwards`.
                let question = open.question.clone().filter(|_| topic.jumps_back_to.is_none());
                if !deeds.rules().can_end_with(id, step) {
                    // Something has changed during its lines, so what would follow the deed is not true.
                    open.area = None;
                    return self.interrupt();
                }
                deeds.apply(&Deed::Conclude { topic: id, step });
                let is_still_open = deeds.rules().is_menu_still_open(id, step);
                let siblings =
                    world.replies_after(id, step).filter(|_| topic.then == Then::Again && is_still_open);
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
    let can_end = shown().any(|reply| world[reply].then != Then::Again && deeds.rules().can_afford(reply));
    Next::Choose(shown().map(Choice::Topic).chain((!can_end).then_some(Choice::Leave)).collect())
}
