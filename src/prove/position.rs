//! A moment of a game, the actions that lead from one to the next, and the deeds that each action is.

use super::{
    model::Model,
    variables::Variable,
    zones::{LinkId, ZoneId},
};
use crate::{
    story::{Deed, FlagRules, Moment, StoryEvent, StoryState},
    world::{ActorId, Flags, GameWorld, ItemId, Place, PortalId, Reward, StepId, Topic, TopicId},
};

/// A conversation that the hero must go through with now, or walk away from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Prompt {
    /// That of an object from which he has just gathered.
    Object(ActorId),
    Area(TopicId),
    /// This reply and those beside it are offered again, in the conversation of this step if there is one.
    Again(TopicId, Option<StepId>),
}

#[derive(Clone)]
pub(super) struct Position {
    pub story: StoryState,
    pub flags: Flags,
    /// The areas that have opened and that he has not left since, sorted.
    pub opened: Vec<TopicId>,
    pub prompt: Option<Prompt>,
    /// The portal that has fired under him. He lands once all that is due on its cell has happened.
    pub crossing: Option<PortalId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Act {
    Cross(LinkId),
    Land(PortalId),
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
    pub fn at(model: &Model, moment: &Moment) -> (Self, Aftermath) {
        let Moment { story, flags, place, opened } = moment.clone();
        let mut position =
            Self { story, flags, opened: opened.into_iter().collect(), prompt: None, crossing: None };
        let mut aftermath = Aftermath::default();
        position.arrive(model, model.arrival(place), &mut aftermath);
        position.apply(model, &Deed::Wait, &mut aftermath);
        (position, aftermath)
    }

    pub fn perform(&mut self, model: &Model, action: &Act) -> Aftermath {
        let (world, mut aftermath) = (model.world, Aftermath::default());
        let deed = match *action {
            Act::Cross(link) => {
                let link = &model.zones.links[link];
                if let Some(via) = link.via {
                    self.arrive(model, via, &mut aftermath);
                }
                self.crossing = link.portal();
                if link.via.is_none() {
                    self.arrive(model, link.to, &mut aftermath);
                }
                None
            }
            Act::Land(portal) => {
                self.arrive(model, model.arrival(world[portal].to), &mut aftermath);
                None
            }
            Act::LeaveDoor(place) | Act::Wake(_, place) => {
                self.arrive(model, model.arrival(place), &mut aftermath);
                None
            }
            Act::Finish(step) => {
                if self.flags.speaks(&world[step].say, &[]) || world[step].task.demands().visits.is_some() {
                    self.prompt = None;
                }
                Some(Deed::FinishStep(step))
            }
            Act::Conclude(topic, step) => {
                self.apply(model, &Deed::Conclude { topic, step }, &mut aftermath);
                let is_still_open =
                    |_: &TopicId| self.story.rules(world, &self.flags).is_menu_still_open(topic, step);
                self.prompt =
                    model.menus.after(topic).filter(is_still_open).map(|menu| Prompt::Again(menu, step));
                None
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
                let speaks = !is_aside && self.flags.speaks(say, replies);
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
            self.apply(model, &deed, &mut aftermath);
        }
        aftermath
    }

    /// Whether something must end before he can walk.
    pub fn is_busy(&self) -> bool {
        self.prompt.is_some() || self.crossing.is_some()
    }

    /// The area whose lines are on screen, if it has no replies. Its reward is given however they end.
    pub fn speech(&self, world: &GameWorld) -> Option<TopicId> {
        let Some(Prompt::Area(area)) = self.prompt else { return None };
        world[area].replies.is_empty().then_some(area)
    }

    fn apply(&mut self, model: &Model, deed: &Deed, aftermath: &mut Aftermath) {
        let events = self.story.apply(model.world, &mut self.flags, deed);
        let moved_to = events.iter().rev().find_map(StoryEvent::destination);
        aftermath.events.extend(events);
        if let Some(place) = moved_to {
            self.arrive(model, model.arrival(place), aftermath);
        }
    }

    fn arrive(&mut self, model: &Model, id: ZoneId, aftermath: &mut Aftermath) {
        let zone = &model.zones[id];
        self.opened.retain(|area| zone.areas.contains(area));
        self.prompt.take_if(|prompt| matches!(prompt, Prompt::Object(_)));
        let crossed = self.crossing.take();
        aftermath.zone = Some(id);
        if model.world[zone.place.scene].haven.is_some() && self.story.haven != Some(zone.place.scene) {
            self.apply(model, &Deed::Enter(zone.place.scene), aftermath);
        }
        // He pays even if a reward on the portal's cell has put him somewhere else.
        if let Some(portal) = crossed.filter(|&portal| model.world[portal].toll.is_some()) {
            self.apply(model, &Deed::Cross(portal), aftermath);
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

/// Whether `action` gives some of an item or some experience, or changes a flag.
pub(super) fn yields(world: &GameWorld, action: &Act, variable: Variable) -> bool {
    let reward = reward_of(world, action);
    match (variable, action) {
        (Variable::Flag(flag), _) => {
            reward.is_some_and(|it| it.flags.contains(&flag) || it.clear.contains(&flag))
        }
        (Variable::Item(item), &Act::Gather { object, .. }) => world[object].gives() == Some(item),
        (Variable::Item(item), Act::Defeat(_, drops)) if drops.contains(&item) => true,
        (Variable::Item(item), _) => reward.is_some_and(|reward| reward.gives(item)),
        (Variable::Experience, &Act::Defeat(monster, _))
            if world[monster].monster().is_some_and(|it| it.xp > 0) =>
        {
            true
        }
        (Variable::Experience, _) => reward.is_some_and(|reward| reward.xp > 0),
        (Variable::Place | Variable::Quest(_) | Variable::Haven, _) => false,
    }
}
