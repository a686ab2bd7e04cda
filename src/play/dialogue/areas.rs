//! Carries out what the rules force on the hero: areas open, and steps that are met end.
//!
//! An area is ground on which a topic opens by itself. An aside is one that the hero does not stop for.

use std::collections::{BTreeSet, VecDeque};

use bevy::prelude::*;

use super::{Dialogue, visits::open_visit};
use crate::{
    play::{
        Down, Errands, Hero, Route, Stage, Walker, progress::Deeds, reset::GameStateApp, schedule::StorySet,
    },
    story::{Deed, Forced, Said, StoryRules},
    world::{Beat, GameWorld, Line, TopicId},
};

/// An aside's line is shown for this long, plus some time for each letter of its English text.
const LINE_SECONDS: f32 = 2.0;
const LETTER_SECONDS: f32 = 0.04;

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<OpenedAreas>()
        .init_game_resource::<Asides>()
        .add_systems(FixedUpdate, play_forced_moves.after(StorySet::Stroll).before(StorySet::Act))
        .add_systems(FixedUpdate, (play_forced_moves, advance_asides).chain().in_set(StorySet::Quests));
}

#[derive(Resource, Default)]
pub(crate) struct OpenedAreas {
    /// The topics of the areas that have opened since the hero entered them.
    pub opened: BTreeSet<TopicId>,
    /// Those whose conversation begins as soon as no other is open: one that a save broke off, or that he
    /// walked through without stopping.
    pub owed: VecDeque<TopicId>,
}

impl OpenedAreas {
    /// The areas that have opened, and whose conversation is on screen or still to begin.
    pub fn unfinished(&self, dialogue: &Dialogue, world: &GameWorld) -> impl Iterator<Item = TopicId> {
        self.owed.iter().copied().chain(dialogue.unfinished_area(world))
    }

    /// The areas that have opened, and have nothing more to give.
    pub fn finished(&self, dialogue: &Dialogue, world: &GameWorld) -> BTreeSet<TopicId> {
        &self.opened - &self.unfinished(dialogue, world).collect()
    }
}

/// The lines that are shown one by one while the hero walks on.
#[derive(Resource, Default)]
pub(crate) struct Asides {
    /// What is left of each aside. None is empty.
    queue: VecDeque<VecDeque<Line>>,
    /// Whether the first aside has begun to be shown.
    has_begun: bool,
    /// How long its first line has been shown.
    seconds: f32,
}

impl Asides {
    pub fn line(&self) -> Option<&Line> {
        self.queue.front()?.front()
    }

    /// Gives the reward of `topic` at once, and puts its lines in the queue.
    pub(super) fn play(&mut self, topic: TopicId, deeds: &mut Deeds) {
        let world = deeds.world().clone();
        let mut lines: VecDeque<_> =
            deeds.flags().select(&world[topic].say).filter_map(Beat::line).cloned().collect();
        deeds.apply(&Deed::Conclude { topic, step: None });
        lines.extend(deeds.flags().select(&world[topic].afterwards).filter_map(Beat::line).cloned());
        for line in &lines {
            deeds.remember(Said::Line(line));
        }
        self.queue.extend((!lines.is_empty()).then_some(lines));
    }

    /// Shows a line now, in place of the aside that is being shown.
    pub(crate) fn interject(&mut self, line: Line) {
        self.end_first();
        self.queue.push_front([line].into());
    }

    fn end_first(&mut self) {
        self.queue.pop_front();
        (self.has_begun, self.seconds) = (false, 0.0);
    }
}

/// It runs before the hero acts on a tick, and again afterwards.
pub(super) fn play_forced_moves(
    time: Res<Time>,
    stage: Res<Stage>,
    route: Res<Route>,
    mut errands: ResMut<Errands>,
    hero: Single<(&Walker, Has<Down>), With<Hero>>,
    mut areas: ResMut<OpenedAreas>,
    mut dialogue: ResMut<Dialogue>,
    mut asides: ResMut<Asides>,
    mut deeds: Deeds,
) {
    let (hero, is_down) = *hero;
    if !(deeds.is_changed() || dialogue.is_changed() || stage.is_changed() || hero.just_left.is_some()) {
        return;
    }
    if let Some(topic) = dialogue.bypass_change_detection().skipped.take() {
        deeds.apply(&Deed::Conclude { topic, step: None });
    }
    // He has paid any toll and left this place. What follows from that happens where he lands.
    if hero.crossing.as_ref().is_some_and(|it| it.portal.is_some() && !it.has_just_begun(&time)) {
        return;
    }
    let (OpenedAreas { opened, owed }, place) = (&mut *areas, hero.place(&stage));
    opened.retain(|&topic| stage.areas_at(place).any(|area| area == topic));
    // A journey that a program ordered does not wait for a player.
    let is_ordered = errands.is_overruled && route.goal().is_some();
    loop {
        // A reward that moves him, or a door that shuts on him, does so before anything else happens.
        if deeds.is_moving_hero() || !stage[place.scene].is_walkable(hero.cell(), deeds.flags()) {
            dialogue.bypass_change_detection().visit = None;
            return;
        }
        if let Some(area) = owed.pop_front_if(|_| !dialogue.is_open()) {
            dialogue.open_area(area, &mut deeds);
            continue;
        }
        let (rules, is_talking) = (deeds.rules(), dialogue.is_open() || dialogue.visit.is_some());
        // A held step may finish once conditions hide all its lines. One that never had lines stays held.
        let may_finish = |step| !dialogue.is_held(step) || !stage[step].say.is_empty();
        match rules.next_forced(place, is_talking, |area| !is_down && !opened.contains(&area), may_finish) {
            None | Some(Forced::AwaitArea(_) | Forced::AwaitStep) if dialogue.visit.is_some() => {
                let Some((actor, came_for)) = dialogue.visit.take() else { return };
                open_visit(&stage, actor, came_for, &mut dialogue, &mut deeds);
                // If the errand went on after a choice, it would open a conversation that the player has just left.
                if dialogue.asks() {
                    errands.end();
                }
            }
            // He is stopped, so that he is still in the same place when the other conversation closes.
            Some(Forced::AwaitArea(_) | Forced::AwaitStep) if !is_ordered && !dialogue.halts_hero() => {
                return dialogue.halt_hero();
            }
            Some(Forced::AwaitArea(_)) if !is_ordered => return,
            Some(Forced::AwaitStep) => return,
            Some(Forced::OpenArea(area) | Forced::AwaitArea(area)) => {
                opened.insert(area);
                let topic = &stage[area];
                if topic.is_aside || (is_ordered && topic.replies.is_empty()) {
                    asides.play(area, &mut deeds);
                } else {
                    owed.push_back(area);
                }
            }
            Some(Forced::FinishStep(step)) => dialogue.open_step(step, &mut deeds),
            // The conversation of a step that is met opens by itself, but the player may leave it.
            None => {
                let is_free = !is_talking && hero.portal_ahead(&stage, deeds.flags()).is_none();
                let met = rules
                    .steps()
                    .find(|&step| is_free && !dialogue.is_held(step) && rules.is_met(step, place));
                let Some(step) = met else { return };
                dialogue.open_step(step, &mut deeds);
            }
        }
    }
}

/// A conversation ends the aside that it breaks into, whose other lines would make no sense afterwards.
fn advance_asides(time: Res<Time>, dialogue: Res<Dialogue>, mut asides: ResMut<Asides>) {
    if dialogue.is_open() && asides.has_begun {
        asides.end_first();
    }
    let Some(line) = asides.line().filter(|_| !dialogue.is_open()) else { return };
    let duration = LINE_SECONDS + LETTER_SECONDS * line.words.english().len() as f32;
    let Asides { has_begun, seconds, .. } = asides.bypass_change_detection();
    (*has_begun, *seconds) = (true, *seconds + time.delta_secs());
    if asides.seconds >= duration {
        asides.seconds = 0.0;
        asides.queue[0].pop_front();
        if asides.queue[0].is_empty() {
            asides.end_first();
        }
    }
}
