//! Areas: ground on which a topic opens by itself. An aside is one that the hero does not stop for.

use std::collections::{BTreeSet, VecDeque};

use bevy::prelude::*;

use super::{Dialogue, Down, Errands, StorySet, dialogue::end_met_steps, progress::Deeds};
use crate::{
    play::{Hero, LoadedWorld, Route, Walker, reset::GameStateApp},
    story::Deed,
    world::{Beat, Line, TopicId},
};

/// An aside's line is shown for this long, plus some time for each letter of its English text.
const LINE_SECONDS: f32 = 2.0;
const LETTER_SECONDS: f32 = 0.04;

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<OpenedAreas>().init_game_resource::<Asides>().add_systems(
        FixedUpdate,
        (open_areas.before(end_met_steps), advance_asides).in_set(StorySet::Quests),
    );
}

#[derive(Resource, Default)]
pub(in crate::play) struct OpenedAreas {
    /// The topics of the areas that have opened since the hero entered them.
    pub opened: BTreeSet<TopicId>,
    /// An area whose conversation was on screen when the game was saved. It begins again on the next tick.
    pub interrupted: Option<TopicId>,
}

/// The lines that are shown one by one while the hero walks on.
#[derive(Resource, Default)]
pub(crate) struct Asides {
    lines: VecDeque<Line>,
    /// How long the first has been shown.
    seconds: f32,
}

impl Asides {
    pub fn line(&self) -> Option<&Line> {
        self.lines.front()
    }

    /// Shows a line now, in place of the one that is being shown.
    pub(super) fn interject(&mut self, line: Line) {
        self.lines.pop_front();
        self.lines.push_front(line);
        self.seconds = 0.0;
    }
}

fn open_areas(
    world: Res<LoadedWorld>,
    route: Res<Route>,
    errands: Res<Errands>,
    hero: Single<&Walker, (With<Hero>, Without<Down>)>,
    mut areas: ResMut<OpenedAreas>,
    mut dialogue: ResMut<Dialogue>,
    mut asides: ResMut<Asides>,
    mut deeds: Deeds,
) {
    let OpenedAreas { opened, interrupted } = &mut *areas;
    if let Some(topic) = interrupted.take() {
        dialogue.open_area(topic, &mut deeds);
    }
    let around_hero =
        || world[hero.scene()].areas.iter().filter(|area| area.contains(hero.scene(), hero.cell()));
    opened.retain(|&topic| around_hero().any(|area| area.topic == topic));
    // A journey that a program ordered does not wait for a player, so every area is an aside to it.
    let is_ordered = errands.is_overruled && route.goal().is_some();
    for area in around_hero() {
        let topic = &world[area.topic];
        if opened.contains(&area.topic) || !topic.condition.is_met(deeds.flags()) {
            continue;
        }
        if area.is_aside || is_ordered {
            opened.insert(area.topic);
            if topic.replies.is_empty() {
                asides.lines.extend(deeds.flags().select(&topic.say).filter_map(Beat::line).cloned());
                deeds.apply(&Deed::Conclude { topic: area.topic, step: None });
                asides.lines.extend(deeds.flags().select(&topic.afterwards).filter_map(Beat::line).cloned());
            }
        } else if !dialogue.is_open() {
            opened.insert(area.topic);
            dialogue.open_area(area.topic, &mut deeds);
        } else if !dialogue.halts_hero() {
            // Another conversation is open. Stop him, so that he is still in the area when that one closes.
            dialogue.halt_hero();
        }
    }
}

fn advance_asides(time: Res<Time>, dialogue: Res<Dialogue>, mut asides: ResMut<Asides>) {
    let Some(line) = asides.line().filter(|_| !dialogue.is_open()) else { return };
    let duration = LINE_SECONDS + LETTER_SECONDS * line.words.english().len() as f32;
    asides.bypass_change_detection().seconds += time.delta_secs();
    if asides.seconds >= duration {
        asides.lines.pop_front();
        asides.seconds = 0.0;
    }
}
