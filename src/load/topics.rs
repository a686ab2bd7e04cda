//! Resolves conversations, shops, areas and rewards. Every scene, actor and quest must have its id by now.

use super::{
    fights,
    flag_table::Alternative,
    format::{
        Name, PlaceEntry,
        conversation::{RewardEntry, ShopEntry, TextEntry, TopicEntry},
        story::StoryFile,
    },
    jumps::{Goto, Jumps},
    links::Atlas,
    reader::Reader,
};
use crate::{
    source::At,
    world::{
        Actor, Area, Art, Condition, Effect, FigureId, FlagId, Id, ItemId, Label, Phrase, Reward, Role, Stop,
        Story, Then, Topic, TopicId,
    },
};

/// Fills in the parts of a story that refer to the rest of the world.
pub(super) struct StoryLoader<'a> {
    pub reader: &'a mut Reader,
    pub art: &'a Art,
    pub story: &'a mut Story,
    pub atlas: &'a mut Atlas,
    pub hero: Option<FigureId>,
    pub jumps: Jumps<'a>,
    /// What the conversations that are being read belong to, such as `quest lantern`.
    pub owner: String,
}

impl StoryLoader<'_> {
    /// `text` with its translations. `what` says what it is to its owner.
    pub fn phrase(&mut self, text: &At<Phrase>, what: &str) -> Phrase {
        self.reader.phrase(text, &format!("{}: {what}", self.owner))
    }

    /// Adds a file's areas, and gives its actors their topics, rounds and rewards.
    pub fn load_file(&mut self, file: &StoryFile) {
        let characters =
            file.characters.0.iter().map(|entry| ("character", &entry.id, &entry.topics, &entry.says));
        let objects = file.objects.0.iter().map(|entry| ("object", &entry.id, &entry.topics, &entry.says));
        for (noun, id, entries, says) in characters.chain(objects) {
            self.owner = format!("{noun} {}", id.value);
            let topics = self.actor_topics(entries, says);
            if let Some(actor) = self.story.actors.find(id) {
                self.story.actors.get_mut(actor).topics = topics;
            }
        }
        for entry in &file.characters.0 {
            let rounds = entry.rounds.iter().filter_map(|stop| {
                let place = self.atlas.standing_place(self.reader, &stop.scene, stop.at, "the stop")?;
                let condition = self.reader.condition(&stop.requires, &stop.unless);
                Some(Stop { place, rest: self.reader.seconds_or(stop.rest, Actor::USUAL_REST)?, condition })
            });
            let rounds = rounds.collect();
            if let Some(actor) = self.story.actors.find(&entry.id) {
                self.story.actors.get_mut(actor).rounds = rounds;
            }
        }
        for entry in &file.monsters.0 {
            let (reward, weakness) =
                (self.reward(&entry.reward), fights::weakness(self.reader, self.story, entry));
            if let Some(actor) = self.story.actors.find(&entry.id)
                && let Role::Monster(monster) = &mut self.story.actors.get_mut(actor).role
            {
                (monster.reward, monster.weakness) = (reward, weakness);
            }
        }
        for entry in &file.areas.0 {
            self.add_area(entry);
        }
        "opening".clone_into(&mut self.owner);
        let opening = self.script(&file.opening);
        self.story.opening.extend(opening);
    }

    /// Checks each of the files' `topics` that nothing jumps to, and warns of it. This comes after all conversations.
    pub fn check_unused_topics(&mut self, files: &[StoryFile]) {
        let entries = files.iter().flat_map(|file| &file.topics.0);
        for entry in entries.clone() {
            let has_id = || "an entry of `topics` needs an `id`, by which a `goto` jumps to it".into();
            if self.reader.require(entry.id.is_some(), entry.span, has_id).is_some()
                && !self.jumps.is_used(entry)
            {
                let count = self.story.topics.len();
                self.spoken_topic(entry, false);
                self.story.topics.truncate(count);
            }
        }
        for entry in entries.filter(|entry| entry.id.is_some() && !self.jumps.is_used(entry)) {
            self.reader.report.warn(entry.span, "no `goto` leads to this topic", None);
        }
    }

    fn actor_topics(&mut self, entries: &[At<TopicEntry>], says: &[TextEntry]) -> Vec<TopicId> {
        let topics: Vec<_> = entries.iter().map(|entry| self.spoken_topic(entry, false)).collect();
        let openings = topics.iter().map(|topic| &self.story.topics[topic.index()]).map(|topic| Alternative {
            condition: topic.condition.clone(),
            span: topic.span,
            if_hidden: (
                "this topic can never open, because an earlier one holds whenever it does",
                "a visit opens only the first topic that holds; for a menu, make them the `replies` of one topic",
            ),
        });
        let small_talk = says.first().map(|TextEntry(first)| Alternative {
            condition: Condition::default(),
            span: first.text.span,
            if_hidden: (
                "`says` is never shown, because one of the `topics` always holds",
                "move the text to a topic's `say`, or give the last topic a condition",
            ),
        });
        self.reader.add_alternatives(openings.chain(small_talk));
        topics
    }

    fn add_area(&mut self, entry: &At<TopicEntry>) -> Option<()> {
        self.owner = format!("area in {}", entry.scene.as_ref().map_or("", |scene| scene.as_str()));
        let topic = self.topic(entry, false);
        self.reader.require(
            !entry.aside || self.story.topics[topic.index()].replies.is_empty(),
            entry.span,
            || "an aside cannot have replies, since the hero does not stop for it".into(),
        );
        self.reader.require(entry.scene.is_some(), entry.span, || "an area needs a `scene`".into())?;
        let scene = self.reader.find(&self.atlas.scenes, entry.scene.as_ref()?, "scene")?;
        let cells = match &entry.trigger {
            Some(trigger) => Some(self.atlas.area_cells(self.reader, scene, trigger)?),
            None => None,
        };
        self.atlas.scenes.get_mut(scene).areas.push(Area { scene, cells, topic });
        Some(())
    }

    pub fn replies(&mut self, entries: &[At<TopicEntry>]) -> Vec<TopicId> {
        let reply = |entry: &At<TopicEntry>| {
            self.reader.require(entry.text.is_some(), entry.span, || "a reply needs a `text`".into());
            self.spoken_topic(entry, true)
        };
        entries.iter().map(reply).collect()
    }

    /// A topic that is not an area.
    fn spoken_topic(&mut self, entry: &At<TopicEntry>, is_reply: bool) -> TopicId {
        self.reader.require(
            entry.scene.is_none() && entry.trigger.is_none() && !entry.aside,
            entry.span,
            || "`scene`, `trigger` and `aside` belong only to an entry of `areas`".into(),
        );
        self.topic(entry, is_reply)
    }

    fn topic(&mut self, entry: &At<TopicEntry>, is_reply: bool) -> TopicId {
        let Some(name) = &entry.id else { return self.topic_or_jump(entry, is_reply) };
        // A translator sees its texts once, whoever jumps to it.
        let owner = std::mem::replace(&mut self.owner, format!("topic {}", name.value));
        self.jumps.enter(name);
        let id = self.topic_or_jump(entry, is_reply);
        let say = self.story.topics[id.index()].say.clone();
        self.jumps.leave(self.reader, self.story, id, &say);
        self.owner = owner;
        id
    }

    fn topic_or_jump(&mut self, entry: &At<TopicEntry>, is_reply: bool) -> TopicId {
        let id = match self.jumps.resolve(self.reader, entry) {
            None => self.plain_topic(entry, is_reply),
            Some(Goto::Back(depth)) => {
                let id = self.plain_topic(entry, is_reply);
                self.story.topics[id.index()].then = Then::Again;
                self.jumps.add_jump_back(depth, id);
                id
            }
            Some(Goto::Onward(target)) => {
                let (own, id) = (self.own_fields(entry, is_reply), self.topic(target, is_reply));
                if !own.reward.is_empty() || !own.afterwards.is_empty() {
                    let message = "a jump onward cannot have a `reward` or `afterwards` of its own";
                    let help = "move it to the topic that it jumps to, or to that topic's replies".to_owned();
                    self.reader.report.error_with_help(entry.span, message, help);
                }
                let copy = &mut self.story.topics[id.index()];
                copy.condition = Condition::all([&own.condition, &copy.condition]);
                copy.say.splice(..0, own.say);
                (copy.label, copy.is_aside, copy.span) = (own.label, own.is_aside, own.span);
                id
            }
        };
        for flag in self.reader.flags(entry.once.as_slice()) {
            self.set_at_end(id, flag);
        }
        id
    }

    /// A topic without its replies.
    fn own_fields(&mut self, entry: &At<TopicEntry>, is_reply: bool) -> Topic {
        let label =
            entry.text.as_ref().map_or(Label::None, |text| Label::Text(self.phrase(text, "hero replies")));
        let unless: Vec<_> = entry.unless.iter().chain(&entry.once).cloned().collect();
        Topic {
            condition: self.reader.condition(&entry.requires, &unless),
            say: self.script(&entry.say),
            reward: self.reward(&entry.reward),
            afterwards: self.script(&entry.afterwards),
            is_reply,
            is_aside: entry.aside,
            ..Topic::new(label, entry.then, entry.span)
        }
    }

    fn plain_topic(&mut self, entry: &At<TopicEntry>, is_reply: bool) -> TopicId {
        let mut replies = self.replies(&entry.replies);
        if let Some(shop) = &entry.shop {
            let mut all = self.shop(shop).unwrap_or_default();
            all.append(&mut replies);
            all.push(self.add(Topic::new(Label::Leave, Then::Later, shop.money.span)));
            replies = all;
        }
        let topic = Topic { replies: replies.clone(), ..self.own_fields(entry, is_reply) };
        let has_own_end =
            !topic.reward.is_empty() || !topic.afterwards.is_empty() || topic.then != Then::Finish;
        if has_own_end && !replies.is_empty() {
            let message = "a topic with replies cannot have a `reward`, `afterwards` or `then` of its own";
            self.reader.report.error_with_help(entry.span, message, "move it to the replies".to_owned());
        }
        let id = self.add(topic);
        for reply in replies {
            self.story.topics[reply.index()].parent = Some(id);
        }
        id
    }

    /// Makes `topic` set `flag`. If it has replies, each last reply with `Then::Finish` sets the flag
    /// instead.
    fn set_at_end(&mut self, topic: TopicId, flag: FlagId) {
        let replies = self.story.topics[topic.index()].replies.clone();
        if replies.is_empty() {
            self.story.topics[topic.index()].reward.push(Effect::Set(flag));
        }
        for reply in replies {
            if self.story.topics[reply.index()].then == Then::Finish {
                self.set_at_end(reply, flag);
            }
        }
    }

    pub fn add(&mut self, topic: Topic) -> TopicId {
        self.story.topics.push(topic);
        TopicId::new(self.story.topics.len() - 1)
    }

    /// A reply for each thing that the shop sells or buys.
    fn shop(&mut self, shop: &ShopEntry) -> Option<Vec<TopicId>> {
        let money = self.reader.find(&self.story.items, &shop.money, "item")?;
        let mut replies = Vec::new();
        let wares =
            shop.sells.iter().map(|ware| (ware, true)).chain(shop.buys.iter().map(|ware| (ware, false)));
        for ((name, price), is_sold) in wares {
            let Some(item) = self.reader.find(&self.story.items, name, "item") else { continue };
            let (ware, price) = ((item, 1), (money, u32::from(*price)));
            let mut topic = Topic::new(
                if is_sold { Label::Buy(item) } else { Label::Sell(item) },
                Then::Again,
                name.span,
            );
            if !is_sold {
                topic.condition.requires.push(self.reader.has_item(name, 1));
            } else if self.story.items[item].gear.is_some() {
                topic.condition.unless.push(self.reader.has_item(name, 1));
            }
            let (given, taken) = if is_sold { (ware, price) } else { (price, ware) };
            topic.reward =
                Reward::from_iter([Effect::Take(taken.0, taken.1), Effect::Give(given.0, given.1)]);
            replies.push(self.add(topic));
        }
        Some(replies)
    }

    pub fn reward(&mut self, entry: &RewardEntry) -> Reward {
        let RewardEntry { take, clear, flags, items, xp, fail, move_to, signals } = entry;
        let mut effects = Vec::new();
        effects.extend(self.items(take).into_iter().map(|(item, count)| Effect::Take(item, count)));
        effects.extend(self.reader.flags(clear).into_iter().map(Effect::Clear));
        effects.extend(self.reader.flags(flags).into_iter().map(Effect::Set));
        effects.extend(self.items(items).into_iter().map(|(item, count)| Effect::Give(item, count)));
        effects.extend((*xp > 0).then_some(Effect::Xp((*xp).into())));
        let quests = fail.iter().filter_map(|name| self.reader.find(&self.story.quests, name, "quest"));
        effects.extend(quests.map(Effect::Fail));
        let landing =
            |to: &PlaceEntry| self.atlas.arrival_place(self.reader, &to.scene, to.at, "the landing");
        effects.extend(move_to.as_ref().and_then(landing).map(Effect::MoveTo));
        let signals = signals.iter().filter(|name| self.reader.check_id(name));
        effects.extend(signals.map(|name| Effect::Signal(self.story.signals.insert(name, ()))));
        effects.into_iter().collect()
    }

    fn items(&mut self, entries: &[(Name, u16)]) -> Vec<(ItemId, u32)> {
        let item = |(name, count): &(Name, u16)| {
            Some((self.reader.find(&self.story.items, name, "item")?, u32::from(*count)))
        };
        entries.iter().filter_map(item).collect()
    }
}
