//! Which reply the playtest picks.

use bevy::prelude::*;

use crate::{
    play::{Choice, Dialogue, Errand, Intent, Progress, Stage, WorldFlags},
    story::StoryRules,
    world::{Then, TopicId},
};

/// What a player who wants to get on would do in the open conversation.
#[cfg(test)]
pub(crate) fn usual_answer(app: &World) -> Intent {
    pick(app, app.resource::<crate::play::Errands>().current(), None)
}

/// The same, on `errand`, and heading for the reply `aim` if it is on offer.
pub(super) fn answer(app: &World, errand: &Errand, aim: Option<TopicId>) -> Intent {
    pick(app, Some(errand), aim)
}

fn pick(app: &World, errand: Option<&Errand>, aim: Option<TopicId>) -> Intent {
    let (world, flags) = (app.resource::<Stage>(), app.resource::<WorldFlags>());
    let (dialogue, progress) = (app.resource::<Dialogue>(), app.resource::<Progress>());
    let choices = dialogue.choices();
    if choices.is_empty() {
        return Intent::ReadOn;
    }
    let step = match errand {
        Some(&Errand::Step(step)) => Some(step).filter(|&step| progress.is_current(world, step)),
        _ => None,
    };
    let wanted_item =
        step.and_then(|step| progress.task(world, step).demands().gathers()).map(|(item, _)| item);
    // An actor's own topics are talked through only for an aim. A step's or an area's must be settled.
    let must_settle = |end: TopicId| {
        let root = world.lineage(end).last();
        dialogue.step().is_some()
            || world.scenes().any(|(_, scene)| scene.areas.iter().any(|area| Some(area.topic) == root))
    };
    let worth = |end: TopicId| {
        let reward = &world[end].reward;
        let gives_up = dialogue.step().is_some_and(|step| reward.fail.contains(&step.quest));
        match () {
            () if !progress.rules(world, flags).can_conclude(end) => 0,
            () if aim == Some(end) || wanted_item.is_some_and(|item| reward.gives(item)) => 3,
            () if world[end].then == Then::Finish && !gives_up && must_settle(end) => 1,
            () => 0,
        }
    };
    let worths = choices.iter().map(|choice| match *choice {
        Choice::Topic(topic) => world.conclusions(&[topic]).into_iter().map(worth).max().unwrap_or(0),
        Choice::Step(offered) => 2 * u32::from(step == Some(offered) || errand.is_none()),
        Choice::HandOver { .. } | Choice::SetOut | Choice::PayForSafety => 2,
        Choice::Leave => 0,
    });
    // Of equals, the first.
    let best =
        worths.enumerate().filter(|&(_, worth)| worth > 0).min_by_key(|&(_, worth)| std::cmp::Reverse(worth));
    best.map_or(Intent::Leave, |(index, _)| Intent::Choose(index))
}
