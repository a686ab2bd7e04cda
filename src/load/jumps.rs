//! Resolves `goto`, by which a conversation jumps to a topic that has an `id`.
//!
//! A conversation stays a tree, which is all that the rules and the prover know. A jump back to a topic that led
//! here is a `Then::Again` with that topic's replies. Any other jump gets a copy of its target.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{
    format::{
        conversation::TopicEntry,
        story::{QuestEntry, StoryFile},
    },
    reader::{Declared, Reader},
};
use crate::{
    limits,
    source::{At, Span},
    world::{Script, Story, Then, TopicId},
};

pub(super) struct Jumps<'a> {
    targets: BTreeMap<&'a str, &'a At<TopicEntry>>,
    /// The topics with an id that are being read, each with the jumps back to it.
    open: Vec<(String, Vec<TopicId>)>,
    copied_bytes: usize,
    used: BTreeSet<Span>,
}

pub(super) enum Goto<'a> {
    /// To the open topic at this depth.
    Back(usize),
    Onward(&'a At<TopicEntry>),
}

impl<'a> Jumps<'a> {
    pub fn new(reader: &mut Reader, files: &'a [StoryFile], quests: &'a [QuestEntry]) -> Self {
        let of_files = files.iter().flat_map(|file| {
            let of_characters = file.characters.0.iter().flat_map(|entry| &entry.topics);
            let of_objects = file.objects.0.iter().flat_map(|entry| &entry.topics);
            file.topics.0.iter().chain(of_characters).chain(of_objects).chain(&file.areas.0)
        });
        let of_steps = quests.iter().flat_map(|quest| &quest.steps).flat_map(|step| &step.replies);
        let mut waiting: VecDeque<_> = of_files.chain(of_steps).collect();
        let (mut targets, mut declared) = (BTreeMap::new(), Declared::default());
        while let Some(entry) = waiting.pop_front() {
            waiting.extend(&entry.value.replies);
            if let Some(id) = entry.value.id.as_ref().filter(|id| reader.declare(&mut declared, id, "topic"))
            {
                targets.insert(id.value.as_str(), entry);
            }
        }
        Self { targets, open: Vec::new(), copied_bytes: 0, used: BTreeSet::new() }
    }

    /// Where the `goto` of `entry` leads.
    pub fn resolve(&mut self, reader: &mut Reader, entry: &At<TopicEntry>) -> Option<Goto<'a>> {
        let name = entry.goto.as_ref()?;
        let has_own_end = !entry.replies.is_empty() || entry.shop.is_some() || entry.then != Then::Finish;
        reader.require(!has_own_end, name.span, || {
            "`goto` cannot go with `replies`, `shop` or `then`".into()
        })?;
        if let Some(depth) = self.open.iter().rposition(|(id, _)| *id == name.value) {
            return Some(Goto::Back(depth));
        }
        let Some(&target) = self.targets.get(name.as_str()) else {
            reader.unknown(name, "topic", self.targets.keys().copied());
            return None;
        };
        let was_within = self.copied_bytes <= limits::JUMP_BYTES;
        self.copied_bytes += target.span.range().len();
        reader.require(self.copied_bytes <= limits::JUMP_BYTES || !was_within, name.span, || {
            format!(
                "here the topics that jumps lead to pass {} bytes, counting each way to one",
                limits::JUMP_BYTES
            )
        });
        reader.require(self.open.len() < limits::NESTING, name.span, || {
            format!("this conversation passes through more than {} topics with an id", limits::NESTING)
        })?;
        self.used.insert(target.span);
        (self.copied_bytes <= limits::JUMP_BYTES).then_some(Goto::Onward(target))
    }

    pub fn is_used(&self, target: &At<TopicEntry>) -> bool {
        self.used.contains(&target.span)
    }

    /// Begins the topic with this id.
    pub fn enter(&mut self, id: &str) {
        self.open.push((id.to_owned(), Vec::new()));
    }

    pub fn add_jump_back(&mut self, depth: usize, from: TopicId) {
        self.open[depth].1.push(from);
    }

    /// Ends the topic that was entered last, which has become `topic`. A jump back to it shows `say` again.
    pub fn leave(&mut self, reader: &mut Reader, story: &mut Story, topic: TopicId, say: &Script) {
        let has_replies = !story.topics[topic.index()].replies.is_empty();
        for from in self.open.pop().into_iter().flat_map(|(_, jumps)| jumps) {
            let from = &mut story.topics[from.index()];
            reader.require(has_replies, from.span, || {
                "this `goto` leads round in a circle, with nothing to choose".into()
            });
            if from.parent != Some(topic) {
                from.jumps_back_to = Some(topic);
                from.afterwards.extend_from_slice(say);
            }
        }
    }
}
