//! What a visit to a character or an object opens.

use super::{Choice, Dialogue};
use crate::{
    play::progress::Deeds,
    world::{ActorId, GameWorld, StepId},
};

/// Opens the step that the hero came for, or else the one thing that there is to do, or else a menu.
pub(super) fn open_visit(
    world: &GameWorld,
    actor: ActorId,
    came_for: Option<StepId>,
    dialogue: &mut Dialogue,
    deeds: &mut Deeds,
) {
    let waiting = deeds.rules().waiting_for(actor);
    let came_for = waiting.iter().find(|&&step| came_for == Some(step));
    let topic = world
        .open_topic(actor, deeds.flags())
        .filter(|&topic| waiting.is_empty() || !world[topic].is_small_talk());
    // Steps that are simply finished need no menu, since the next visit reaches the next of them.
    let may_stay = |&step: &StepId| {
        !world[step].replies.is_empty() || deeds.state().rival_for_delivery(world, step).is_some()
    };
    let needs_menu =
        if topic.is_some() { !waiting.is_empty() } else { waiting.len() > 1 && waiting.iter().any(may_stay) };
    match (came_for.or(waiting.first().filter(|_| !needs_menu)), topic) {
        (Some(&step), _) => dialogue.open_step(step, deeds),
        (None, _) if needs_menu => dialogue
            .open_menu(waiting.into_iter().map(Choice::Step).chain(topic.map(Choice::Topic)).collect()),
        (None, Some(topic)) => dialogue.open_topic(topic, deeds),
        (None, None) if world[actor].gives().is_some() => {}
        (None, None) => dialogue.make_small_talk(actor, deeds),
    }
}
