//! Resolves timers and the day. Each becomes a topic that happens by itself.

use super::{
    format::{Name, story::StoryFile, world::DayEntry},
    reader::Declared,
    topics::StoryLoader,
};
use crate::{
    limits,
    source::At,
    world::{Condition, Conditional, Effect, Label, Mood, Phrase, Then, Timer, Topic},
};

/// The flag that is set while it is night.
const NIGHT: &str = "night";

impl StoryLoader<'_> {
    pub fn load_timers(&mut self, files: &[StoryFile], day: Option<&At<DayEntry>>) {
        let mut declared = Declared::default();
        if let Some(day) = day {
            let night = Name { value: NIGHT.into(), span: day.span };
            self.reader.declare(&mut declared, &night, "timer");
            self.add_day(day, night);
        }
        for entry in files.iter().flat_map(|file| &file.timers.0) {
            self.reader.declare(&mut declared, &entry.id, "timer");
            self.owner = format!("timer {}", entry.id.value);
            let (flag, reward) = (self.reader.flag_or_fact(&entry.id), self.reward(&entry.reward));
            let is_deadline = !reward.flags.contains(&flag);
            let topic = Topic {
                condition: self.reader.condition(std::slice::from_ref(&entry.id), &[]),
                say: self.script(&entry.say),
                reward: [Effect::Clear(flag)].iter().chain(reward.effects()).copied().collect(),
                ..Topic::new(Label::None, Then::Finish, entry.id.span)
            };
            self.reader.require(
                topic.say.iter().all(|beat| beat.value.line().is_some()),
                entry.id.span,
                || "the hero does not stop for a timer, so its `say` can have only speech".into(),
            );
            let name = entry.name.as_ref().map(|name| self.phrase(name, "name"));
            self.add_timer(&entry.id, name, entry.seconds, topic, is_deadline);
        }
    }

    /// Adds one timer that sets the flag `night` and one that clears it, and darkens the scenes that are outdoors.
    fn add_day(&mut self, day: &At<DayEntry>, night: Name) {
        let flag = self.reader.flag_or_fact(&night);
        let night = [night];
        let (by_day, by_night) = (self.reader.condition(&[], &night), self.reader.condition(&night, &[]));
        let scenes: Vec<_> = self.atlas.scenes.iter().map(|(id, _)| id).collect();
        for scene in scenes {
            let scene = self.atlas.scenes.get_mut(scene);
            if matches!(scene.mood, Mood::Day | Mood::Dusk | Mood::Gloom) {
                scene.moods.push(Conditional { condition: by_night.clone(), value: Mood::Night });
            }
        }
        let turn = |condition: Condition, effect| Topic {
            condition,
            reward: [effect].into_iter().collect(),
            ..Topic::new(Label::None, Then::Finish, day.span)
        };
        let mut name = |text| self.reader.phrase(text, "world: time of day");
        let (day_name, night_name) = day.names.as_ref().map(|(day, night)| (name(day), name(night))).unzip();
        self.add_timer("(day)", day_name, day.daylight, turn(by_day, Effect::Set(flag)), false);
        self.add_timer(NIGHT, night_name, day.night, turn(by_night, Effect::Clear(flag)), false);
    }

    fn add_timer(
        &mut self,
        id: &str,
        name: Option<Phrase>,
        seconds: At<f32>,
        topic: Topic,
        is_deadline: bool,
    ) {
        let range = limits::TIMER_SECONDS;
        self.reader.require(range.contains(&*seconds), seconds.span, || {
            format!("this time must be from {} to {} seconds", range.start(), range.end())
        });
        let topic = self.add(Topic { is_reply: false, is_aside: true, ..topic });
        self.story.timers.push(Timer { id: id.into(), name, seconds: *seconds, topic, is_deadline });
    }
}
