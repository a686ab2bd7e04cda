//! A moment of a game, the actions that lead from one to the next, and the deeds that each action is.

use super::{
    model::Model,
    variables::Variable,
    zones::{LinkId, ZoneId},
};
use crate::{
    story::{Deed, Moment, StoryEvent, StoryState},
    world::{ActorId, Flags, GameWorld, ItemId, Place, Reward, Role, StepId, Then, Topic, TopicId},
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
pub(super) enum Act {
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
pub(super) struct Aftermath {
    pub events: Vec<StoryEvent>,
    /// The zone that it put the hero in, if it moved him.
    pub zone: Option<ZoneId>,
}

impl Position {
    /// The position from which every search begins.
    pub fn first(model: &Model) -> (Self, Aftermath) {
        let Moment { story, flags, place, opened } = model.origin.clone();
        let mut position = Self { story, flags, opened: opened.into_iter().collect(), prompt: None };
        let mut effects = Aftermath::default();
        position.apply(model, &Deed::Wait, &mut effects);
        if effects.zone.is_none() {
            position.arrive(model, model.arrival(place), &mut effects);
        }
        (position, effects)
    }

    pub fn perform(&mut self, model: &Model, action: &Act) -> Aftermath {
        let (world, mut effects) = (model.world, Aftermath::default());
        let deed = match *action {
            Act::Cross(link) => {
                let link = &model.zones.links[link];
                self.arrive(model, link.to, &mut effects);
                link.portal().filter(|&portal| world[portal].toll.is_some()).map(Deed::Cross)
            }
            Act::LeaveDoor(place) | Act::Wake(_, place) => {
                self.arrive(model, model.arrival(place), &mut effects);
                None
            }
            Act::Finish(step) => {
                if world[step].has_conversation() || world[step].task.demands().visits.is_some() {
                    self.prompt = None;
                }
                Some(Deed::FinishStep(step))
            }
            Act::Conclude(topic, step) => {
                self.prompt = self.prompt.filter(|_| world[topic].then == Then::Again);
                Some(Deed::Conclude { topic, step })
            }
            Act::Gather { object, stays } => {
                self.prompt = stays.then_some(Prompt::Object(object));
                Some(Deed::Gather(object))
            }
            Act::Defeat(monster, ref drops) => Some(Deed::Defeat { monster, drops: drops.clone() }),
            Act::Eat(item) => Some(Deed::Eat(item)),
            Act::OpenArea(topic) => {
                self.opened.insert(self.opened.partition_point(|&other| other < topic), topic);
                let Topic { is_aside, replies, say, .. } = &world[topic];
                let speaks = !is_aside && (!replies.is_empty() || self.flags.select(say).next().is_some());
                self.prompt = speaks.then_some(Prompt::Area(topic)).or(self.prompt);
                (!speaks).then_some(Deed::Conclude { topic, step: None })
            }
            Act::Dismiss => {
                let speech = self.speech(world);
                self.prompt = None;
                speech.map(|topic| Deed::Conclude { topic, step: None })
            }
        };
        if let Some(deed) = deed {
            self.apply(model, &deed, &mut effects);
        }
        effects
    }

    /// The area whose lines are on screen, if it has no replies. Its reward is given however they end.
    pub fn speech(&self, world: &GameWorld) -> Option<TopicId> {
        let Some(Prompt::Area(area)) = self.prompt else { return None };
        world[area].replies.is_empty().then_some(area)
    }

    fn apply(&mut self, model: &Model, deed: &Deed, effects: &mut Aftermath) {
        for event in self.story.apply(model.world, &mut self.flags, deed) {
            effects.events.push(event);
            if let StoryEvent::HeroMoved(place) = event {
                self.arrive(model, model.arrival(place), effects);
            }
        }
    }

    fn arrive(&mut self, model: &Model, id: ZoneId, effects: &mut Aftermath) {
        let zone = &model.zones[id];
        self.opened.retain(|area| zone.areas.contains(area));
        self.prompt = self.speech(model.world).map(Prompt::Area);
        effects.zone = Some(id);
        if model.world[zone.place.scene].haven.is_some() && self.story.haven != Some(zone.place.scene) {
            self.apply(model, &Deed::Enter(zone.place.scene), effects);
        }
    }
}

pub(super) fn reward_of<'w>(world: &'w GameWorld, action: &Act) -> Option<&'w Reward> {
    match *action {
        Act::Conclude(topic, _) => Some(&world[topic].reward),
        Act::Defeat(monster, _) => Some(&world[monster].monster()?.reward),
        _ => None,
    }
}

/// Whether `action` gives some of an item, or some experience.
pub(super) fn yields(world: &GameWorld, action: &Act, variable: Variable) -> bool {
    let reward = reward_of(world, action);
    match (variable, action) {
        (Variable::Item(item), &Act::Gather { object, .. }) => {
            matches!(world[object].role, Role::Object { gives } if gives == Some(item))
        }
        (Variable::Item(item), Act::Defeat(_, drops)) if drops.contains(&item) => true,
        (Variable::Item(item), _) => reward.is_some_and(|reward| reward.gives(item)),
        (_, &Act::Defeat(monster, _)) if world[monster].monster().is_some_and(|it| it.xp > 0) => true,
        _ => reward.is_some_and(|reward| reward.xp > 0),
    }
}
