//! What was said in the conversations of each quest.
//!
//! A line is kept as a checksum of its English text, so that it can be shown in any language.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::StoryState;
use crate::{
    source::checksum,
    world::{
        ActorId, Beat, Flags, GameWorld, Id, Label, Line, Phrase, QuestId, Script, Speaker, Then, Topic,
        TopicId,
    },
};

#[derive(Clone, Copy)]
pub(crate) enum Said<'w> {
    Line(&'w Line),
    /// One of an actor's `says`.
    Remark(ActorId, &'w Phrase),
    Reply(TopicId),
}

impl<'w> Said<'w> {
    /// All that can be said in a world, by key.
    pub fn all(world: &'w GameWorld) -> FxHashMap<u32, Self> {
        let of_steps =
            world.quests().flat_map(|(_, quest)| &quest.steps).flat_map(|step| [&step.say, &step.afterwards]);
        let of_topics = world.story.topics.iter().flat_map(|topic| [&topic.say, &topic.afterwards]);
        let lines = of_steps
            .chain(of_topics)
            .chain([&world.story.opening])
            .flatten()
            .filter_map(|beat| beat.value.line())
            .map(Self::Line);
        let actors = world.story.actors.iter();
        let remarks =
            actors.flat_map(|(id, actor)| actor.says.iter().map(move |it| Self::Remark(id, &it.value)));
        let replies = (0..world.story.topics.len()).map(|index| Self::Reply(TopicId::new(index)));
        lines.chain(remarks).chain(replies).map(|said| (said.key(world), said)).collect()
    }

    /// Its words, unless the interface makes them up.
    pub fn words(self, world: &'w GameWorld) -> Option<&'w Phrase> {
        match self {
            Self::Line(line) => Some(&line.words),
            Self::Remark(_, words) => Some(words),
            Self::Reply(reply) => {
                if let Label::Text(text) = &world[reply].label {
                    Some(text)
                } else {
                    None
                }
            }
        }
    }

    pub fn key(self, world: &GameWorld) -> u32 {
        checksum(match self {
            Self::Line(Line { speaker, words }) => match *speaker {
                Speaker::Hero => ["hero", words.english()],
                Speaker::Narrator => ["", words.english()],
                Speaker::Actor(actor) => [world.actor_name(actor), words.english()],
            },
            Self::Remark(actor, words) => [world.actor_name(actor), words.english()],
            Self::Reply(reply) => match &world[reply].label {
                Label::Text(text) => ["(reply)", text.english()],
                Label::Buy(item) => ["(buy)", &world[*item].id],
                Label::Sell(item) => ["(sell)", &world[*item].id],
                Label::Accept => ["(accept)", ""],
                Label::Decline => ["(decline)", ""],
                Label::Leave | Label::None => ["(leave)", ""],
            },
        })
    }
}

/// For each quest, the keys of what was said, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Journal(pub BTreeMap<QuestId, Vec<u32>>);

impl Journal {
    pub fn keys(&self, quest: QuestId) -> &[u32] {
        self.0.get(&quest).map_or(&[], Vec::as_slice)
    }

    /// What was said in `quest`. It is `None` if the world no longer has all of that.
    pub fn entries<'w>(&self, world: &'w GameWorld, quest: QuestId) -> Option<Vec<Said<'w>>> {
        let steps = &world[quest].steps;
        let replies = pathfinding::prelude::dfs_reach(None, |parent: &Option<TopicId>| {
            let replies = parent.map_or_else(
                || steps.iter().flat_map(|it| it.replies.clone()).collect(),
                |it| world[it].replies.clone(),
            );
            replies.into_iter().map(Some)
        });
        let replies: Vec<_> = replies.flatten().collect();
        let scripts = steps.iter().flat_map(|step| [&step.say, &step.afterwards]);
        let scripts =
            scripts.chain(replies.iter().flat_map(|&reply| [&world[reply].say, &world[reply].afterwards]));
        let lines = scripts.flatten().filter_map(|beat| beat.value.line()).map(Said::Line);
        let all = lines.chain(replies.iter().copied().map(Said::Reply));
        let by_key: FxHashMap<_, _> = all.map(|said| (said.key(world), said)).collect();
        self.keys(quest).iter().map(|key| by_key.get(key).copied()).collect()
    }

    /// Replaces the record of `quest` by a guess from its finished steps, for a save that has no record or one
    /// whose lines have been reworded. `heard` is what a save of version 2 kept.
    pub fn guess(
        &mut self,
        world: &GameWorld,
        state: &StoryState,
        flags: &Flags,
        quest: QuestId,
        heard: &[u32],
    ) {
        let was_heard = |say: &Script, label: &Label| {
            let label = if let Label::Text(text) = label { text.english() } else { "" };
            let first = say.iter().find_map(|beat| beat.value.line()).map_or("", |line| line.words.english());
            heard.contains(&checksum([world[quest].id.as_str(), label, first]))
        };
        let lines =
            |script| flags.select(script).filter_map(Beat::line).map(|line| Said::Line(line).key(world));
        let was_said = |key: u32| self.keys(quest).contains(&key);
        let was_chosen = |&&reply: &&TopicId| {
            let Topic { say, label, then, .. } = &world[reply];
            *then == Then::Finish && (was_heard(say, label) || was_said(Said::Reply(reply).key(world)))
        };
        let mut keys = Vec::new();
        for step in state.finished_steps(quest).map(|step| &world[step]) {
            // A step with a condition may have been skipped.
            if !(step.condition.is_always_met()
                || was_heard(&step.say, &Label::None)
                || lines(&step.say).any(was_said))
            {
                continue;
            }
            keys.extend(lines(&step.say));
            let mut replies = &step.replies;
            while let Some(&reply) = replies.iter().find(was_chosen) {
                keys.push(Said::Reply(reply).key(world));
                keys.extend(lines(&world[reply].say).chain(lines(&world[reply].afterwards)));
                replies = &world[reply].replies;
            }
            keys.extend(lines(&step.afterwards));
        }
        self.0.insert(quest, keys);
        self.0.retain(|_, keys| !keys.is_empty());
    }
}
