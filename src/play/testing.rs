//! A headless game for tests to play.

#[path = "../../tests/suite/recipes.rs"]
pub(crate) mod recipes;

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    Advice, Choice, Dialogue, Errand, Errands, Hint, Intent, Notice, Progress, Stage, StoryEvent,
    StoryPlugin, TravelPlugin, WorldFlags,
    headless::{self, Inspect},
};
use crate::{
    save::SavePlugin,
    story::StoryRules,
    world::{GameWorld, QuestId, Then, TopicId},
};

/// Ten minutes of play.
const PATIENCE: u32 = 64 * 600;

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// The files of the world `hamlet`, with each `(old, new)` replaced throughout.
pub(crate) fn hamlet_files(edits: &[(&str, &str)]) -> Vec<(PathBuf, String)> {
    files_of("hamlet", edits)
}

/// One of the worlds in `routes`, with each `(old, new)` replaced throughout.
pub(crate) fn route_world(name: &str, edits: &[(&str, &str)]) -> GameWorld {
    GameWorld::from_files(files_of(&format!("routes/{name}"), edits))
        .unwrap_or_else(|error| panic!("{error}"))
}

fn files_of(folder: &str, edits: &[(&str, &str)]) -> Vec<(PathBuf, String)> {
    let files = std::fs::read_dir(fixture(folder)).unwrap().map(|entry| entry.unwrap());
    edited(
        files.map(|file| (file.file_name().into(), std::fs::read_to_string(file.path()).unwrap())).collect(),
        edits,
    )
}

fn edited(mut files: Vec<(PathBuf, String)>, edits: &[(&str, &str)]) -> Vec<(PathBuf, String)> {
    for (old, new) in edits {
        assert!(files.iter().any(|(_, text)| text.contains(old)), "the world has no {old}");
        for (_, text) in &mut files {
            *text = text.replace(old, new);
        }
    }
    files
}

/// The world of a recipe in `docs/recipes.md`, with each `(old, new)` replaced throughout.
pub(crate) fn recipe(heading: &str, edits: &[(&str, &str)]) -> GameWorld {
    let (_, files) = recipes::all().into_iter().find(|&(name, _)| name == heading).unwrap();
    let files = files.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
    GameWorld::from_files(edited(files, edits)).unwrap_or_else(|error| panic!("{error}"))
}

/// A yard of 12 by 3 cells with Ann at 3,0 and a trigger `line` across column 6, and this story's fields.
pub(crate) fn yard(story: &str, portals: &str) -> GameWorld {
    let world = format!(
        r#"(version: 1, start: (scene: "yard", at: (0, 1)), story: ["story.ron"],
        scenes: [(id: "yard", map: "yard.ron", portals: [{portals}])])"#
    );
    let map = r#"(rows: ["............", "............", "............"], characters: [(id: "ann", at: (3, 0))],
        triggers: [(id: "line", at: (6, 0), size: (1, 3))])"#;
    let story = format!(
        r#"(items: [(id: "coin"), (id: "bun", heals: 30)], characters: [(id: "ann", figure: "herbalist")], {story})"#
    );
    GameWorld::from_files([("world.ron", &*world), ("yard.ron", map), ("story.ron", &story)])
        .unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn hamlet(edits: &[(&str, &str)]) -> GameWorld {
    GameWorld::from_files(hamlet_files(edits)).unwrap_or_else(|error| panic!("{error}"))
}

/// What a player who wants to get on would do in the open conversation.
pub(crate) fn usual_answer(app: &World) -> Intent {
    let (world, flags) = (app.resource::<Stage>(), app.resource::<WorldFlags>());
    let (dialogue, progress) = (app.resource::<Dialogue>(), app.resource::<Progress>());
    if dialogue.choices().is_empty() {
        return Intent::ReadOn;
    }
    let errand = app.resource::<Errands>().current();
    // An actor's own topics are left alone. A step's or an area's must be settled.
    let settles = |end: TopicId| {
        let gives_up = dialogue.step().is_some_and(|step| world[end].reward.fail.contains(&step.quest));
        let must_settle = dialogue.step().is_some() || dialogue.unfinished_area(world).is_some();
        must_settle
            && !gives_up
            && world[end].then == Then::Finish
            && progress.rules(world, flags).can_conclude(end)
    };
    let gets_on = |choice: &Choice| match *choice {
        Choice::Topic(topic) => world.conclusions(&[topic]).into_iter().any(settles),
        Choice::Step(step) => errand.is_none_or(|errand| *errand == Errand::Step(step)),
        Choice::HandOver { .. } | Choice::SetOut | Choice::PayForSafety => true,
        Choice::Leave => false,
    };
    dialogue.choices().iter().position(gets_on).map_or(Intent::Leave, Intent::Choose)
}

pub(crate) struct Game {
    pub app: App,
    /// All that the player has been told.
    pub notices: Vec<Notice>,
    pub events: Vec<StoryEvent>,
}

impl Game {
    pub fn new(world: GameWorld) -> Self {
        Self::with(TravelPlugin::new(world))
    }

    pub fn with(travel: TravelPlugin) -> Self {
        let mut app = headless::app(travel);
        app.add_plugins((StoryPlugin, SavePlugin::default()));
        let mut game = Self { app, notices: Vec::new(), events: Vec::new() };
        game.ticks(2);
        game
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn world(&self) -> Stage {
        self.get::<Stage>().clone()
    }

    pub fn place(&mut self) -> String {
        self.world().place_name(self.app.world_mut().hero_place())
    }

    pub fn quest(&self, name: &str) -> QuestId {
        self.world().quest(name).unwrap()
    }

    pub fn carried(&self, name: &str) -> u32 {
        self.get::<Progress>().carried(self.world().item(name).unwrap())
    }

    pub fn send(&mut self, intent: Intent) {
        self.app.world_mut().write_message(intent);
        self.ticks(1);
    }

    pub fn ticks(&mut self, count: u32) {
        for _ in 0..count {
            self.app.update();
            self.notices.extend(self.app.world().just_sent());
            self.events.extend(self.app.world().just_sent::<StoryEvent>());
        }
    }

    pub fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..PATIENCE {
            if is_done(self) {
                return;
            }
            self.ticks(1);
        }
        panic!("still waiting at {}, on {:?}", self.place(), self.get::<Errands>());
    }

    /// Waits until the hero has nothing to do, or is in a conversation.
    pub fn until_idle(&mut self) {
        self.until(|game| {
            let is_done = game.get::<Errands>().current().is_none() || game.get::<Dialogue>().is_open();
            is_done && !game.app.world_mut().hero().is_walking()
        });
    }

    pub fn read_to_the_end(&mut self) {
        while self.get::<Dialogue>().is_open() {
            self.send(usual_answer(self.app.world()));
        }
    }

    pub fn link(&self, quest: QuestId) -> Intent {
        Intent::Pursue(Errand::Step(self.get::<Progress>().current_step(&self.world(), quest).unwrap()))
    }

    /// Clicks a quest's link, and waits until the hero has done what he can or begins to talk.
    pub fn follow(&mut self, quest: &str) {
        self.send(self.link(self.quest(quest)));
        self.until_idle();
    }

    /// Plays the current step of a quest, with its conversation.
    pub fn finish_step(&mut self, quest: &str) {
        self.follow(quest);
        self.set_out();
        self.read_to_the_end();
    }

    /// Gives the first answer to any question before the journey, and waits as [`until_idle`](Self::until_idle) does.
    pub fn set_out(&mut self) {
        if self.get::<Dialogue>().journey_question().is_some() {
            self.send(Intent::Choose(0));
            self.until_idle();
        }
    }

    /// How many steps of a quest are finished.
    pub fn steps_done(&self, quest: &str) -> usize {
        self.get::<Progress>().quest(self.quest(quest)).step
    }

    pub fn meet(&mut self, actor: &str) {
        self.send(Intent::Pursue(Errand::Meet(self.world().actor(actor).unwrap())));
    }

    /// Goes to the nearest such actor, and acts on it.
    pub fn visit(&mut self, actor: &str) {
        self.meet(actor);
        self.until_idle();
    }

    /// Lets a tick pass as a player would who reads on and follows the first quest.
    /// Returns whether any quest is left.
    pub fn play_on(&mut self) -> bool {
        let Some(&step) = self.get::<Progress>().tracked_steps(&self.world()).first() else { return false };
        if self.get::<Dialogue>().is_open() {
            self.send(usual_answer(self.app.world()));
        } else if self.get::<Errands>().current() == Some(&Errand::Step(step)) {
            self.ticks(1);
        } else {
            self.send(self.link(step.quest));
        }
        true
    }

    /// Lets a tick pass as a player would who does only what the hints say.
    pub fn follow_hint(&mut self) {
        let (world, flags) = (self.world(), self.get::<WorldFlags>().0.clone());
        let (hint, dialogue, errands) = (self.get::<Hint>(), self.get::<Dialogue>(), self.get::<Errands>());
        let advice = hint.advice(&world, &flags).map(|(_, advice)| advice);
        let intent = if dialogue.is_open() {
            let reply = if let Some(Advice::Link(lead, _)) = advice { lead.reply } else { None };
            let is_advised = |choice: &Choice| {
                reply.is_some_and(|reply| world.lineage(reply).any(|it| Choice::Topic(it) == *choice))
            };
            match dialogue.choices().iter().position(is_advised) {
                Some(index) => Some(Intent::Choose(index)),
                None if dialogue.journey_question().is_some() => Some(Intent::Choose(0)),
                None if dialogue.choices().is_empty() => Some(Intent::Skip),
                None => Some(Intent::Leave),
            }
        } else if errands.current().is_some() {
            None
        } else if let Some(Advice::Searching) = advice {
            std::thread::sleep(std::time::Duration::from_millis(5));
            None
        } else {
            hint.link(&world, &flags)
                .or(hint.step_for_key(&world, self.get::<Progress>(), errands).map(Intent::Hint))
        };
        self.app.world_mut().write_message_batch(intent);
        self.ticks(1);
    }

    /// Plays by links and replies alone, which takes the easier difficulty.
    pub fn finish_story(&mut self) {
        self.app.insert_resource(super::Difficulty::Story);
        assert!(
            (0..6 * PATIENCE).any(|_| !self.play_on()),
            "stuck at {} with {:?}",
            self.place(),
            self.get::<Progress>()
        );
        self.app.insert_resource(super::Difficulty::Normal);
    }
}
