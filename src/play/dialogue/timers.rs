//! Timers, and with them the day. They stand still during a conversation.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{
    Dialogue,
    areas::{Asides, OpenedAreas, play_forced_moves},
};
use crate::{
    play::{Down, Hero, Stage, Walker, progress::Deeds, reset::GameStateApp, schedule::StorySet},
    world::{Timer, TopicId},
};

pub(super) fn plugin(app: &mut App) {
    // All that is forced happens before a timer runs out, and again after.
    let has_timers = |stage: Res<Stage>| !stage.story.timers.is_empty();
    let systems = (run_timers, play_forced_moves).chain().run_if(has_timers);
    app.init_game_resource::<Timers>().add_systems(FixedUpdate, systems.in_set(StorySet::Timers));
}

/// The seconds for which each running timer has run, by its topic.
#[derive(Resource, Default)]
pub(crate) struct Timers(pub BTreeMap<TopicId, f32>);

impl Timers {
    /// `None` if it is not running.
    pub fn seconds_left(&self, timer: &Timer) -> Option<f32> {
        self.0.get(&timer.topic).map(|seconds| (timer.seconds - seconds).max(0.0))
    }
}

/// Advances the timers. One that is due waits while the hero crosses a portal, a door or the edge of an area.
fn run_timers(
    time: Res<Time>,
    stage: Res<Stage>,
    dialogue: Res<Dialogue>,
    areas: Res<OpenedAreas>,
    hero: Single<(&Walker, Has<Down>), With<Hero>>,
    mut timers: ResMut<Timers>,
    mut asides: ResMut<Asides>,
    mut deeds: Deeds,
) {
    let is_talking = dialogue.is_open() || dialogue.visit.is_some() || !areas.owed.is_empty();
    for timer in &stage.story.timers {
        if stage[timer.topic].condition.is_met(deeds.flags()) {
            *timers.0.entry(timer.topic).or_default() += if is_talking { 0.0 } else { time.delta_secs() };
        } else {
            timers.0.remove(&timer.topic);
        }
    }
    let (hero, is_down) = *hero;
    let due = stage.story.timers.iter().find(|timer| timers.seconds_left(timer) == Some(0.0));
    if let Some(timer) = due.filter(|_| !is_talking && !is_down && deeds.is_settled(hero)) {
        timers.0.remove(&timer.topic);
        asides.play(timer.topic, &mut deeds);
    }
}
