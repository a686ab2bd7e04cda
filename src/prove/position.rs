//! A moment of a game, the actions that lead from one to the next, and the deeds that each action is.

use super::{
    model::Model,
    zones::{LinkId, ZoneId},
};
use crate::{
    story::{Deed, Moment, StoryEvent, StoryState},
    world::{ActorId, Flags, ItemId, Place, StepId, Then, TopicId},
};

/// A conversation that the hero must go through with now, or walk away from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Prompt {
    /// That of an object from which he has just gathered.
    Object(ActorId),
    Area(TopicId),
}

#[derive(Clone)]
pub(super) struct Position {
    pub story: StoryState,
    pub flags: Flags,
    /// The areas that have opened and that he has not left since, sorted.
    pub opened: Vec<TopicId>,
    pub prompt: Option<Prompt>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Cross(LinkId),
    /// A door has shut on him, and puts him here.
    LeaveDoor(Place),
    /// This monster defeats him.
    Wake(ActorId, Place),
    Finish(StepId),
    Conclude(TopicId, Option<StepId>),
    Gather {
        object: ActorId,
        /// He stays for its conversation.
        stays: bool,
    },
    Defeat(ActorId, Vec<ItemId>),
    Eat(ItemId),
    OpenArea(TopicId),
    /// He walks away from the prompt.
    Dismiss,
}

/// What came of an action.
#[derive(Default)]
pub(super) struct Effects {
    pub events: Vec<StoryEvent>,
    /// The zone that it put the hero in, if it moved him.
    pub zone: Option<ZoneId>,
}

impl Position {
    /// The position from which every search begins.
    pub fn first(model: &Model) -> (Self, Effects) {
        let Moment { story, flags, place, opened } = model.origin.clone();
        let mut position = Self { story, flags, opened: opened.into_iter().collect(), prompt: None };
        let mut effects = Effects::default();
        position.apply(model, &Deed::Wait, &mut effects);
        if effects.zone.is_none() {
            position.arrive(model, model.arrival(place), &mut effects);
        }
        (position, effects)
    }

    pub fn perform(&mut self, model: &Model, action: &Action) -> Effects {
        let (world, mut effects) = (model.world, Effects::default());
        let deed = match *action {
            Action::Cross(link) => {
                let link = &model.zones.links[link];
                self.arrive(model, link.to, &mut effects);
                link.portal().filter(|&portal| world[portal].toll.is_some()).map(Deed::Cross)
            }
            Action::LeaveDoor(place) | Action::Wake(_, place) => {
                self.arrive(model, model.arrival(place), &mut effects);
                None
            }
            Action::Finish(step) => {
                if world[step].has_conversation() || world[step].task.is_visit() {
                    self.prompt = None;
                }
                Some(Deed::FinishStep(step))
            }
            Action::Conclude(topic, step) => {
                self.prompt = self.prompt.filter(|_| world[topic].then == Then::Again);
                Some(Deed::Conclude { topic, step })
            }
            Action::Gather { object, stays } => {
                self.prompt = stays.then_some(Prompt::Object(object));
                Some(Deed::Gather(object))
            }
            Action::Defeat(monster, ref drops) => Some(Deed::Defeat { monster, drops: drops.clone() }),
            Action::Eat(item) => Some(Deed::Eat(item)),
            Action::OpenArea(topic) => {
                self.opened.insert(self.opened.partition_point(|&other| other < topic), topic);
                let has_replies = !world[topic].replies.is_empty();
                self.prompt = has_replies.then_some(Prompt::Area(topic));
                (!has_replies).then_some(Deed::Conclude { topic, step: None })
            }
            Action::Dismiss => {
                self.prompt = None;
                None
            }
        };
        if let Some(deed) = deed {
            self.apply(model, &deed, &mut effects);
        }
        effects
    }

    fn apply(&mut self, model: &Model, deed: &Deed, effects: &mut Effects) {
        for event in self.story.apply(model.world, &mut self.flags, deed) {
            effects.events.push(event);
            if let StoryEvent::HeroMoved(place) = event {
                self.arrive(model, model.arrival(place), effects);
            }
        }
    }

    fn arrive(&mut self, model: &Model, id: ZoneId, effects: &mut Effects) {
        let zone = &model.zones[id];
        self.opened.retain(|area| zone.areas.contains(area));
        self.prompt = None;
        effects.zone = Some(id);
        if model.world[zone.place.scene].haven.is_some() && self.story.haven != Some(zone.place.scene) {
            self.apply(model, &Deed::Enter(zone.place.scene), effects);
        }
    }
}
