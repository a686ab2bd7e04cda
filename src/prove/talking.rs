//! The hero's options in a conversation.

use super::{needs::Truth, options::Options, position::Act, variables::Owner, zones::ZoneId};
use crate::{
    story::{FlagRules, Logic, StoryRules},
    world::{ActorId, StepId, TopicId},
};

impl Options<'_> {
    /// Adds the steps and the followed topics that a visit to `actor` can finish.
    pub fn talk(&mut self, actor: ActorId, zones: &[ZoneId], is_there: &Truth) {
        let (view, world) = (self.view, self.view.model.world);
        for (step, is_ready) in view.steps_with(actor) {
            self.finish(step, zones, Some(actor), &is_ready.and(is_there.clone()));
        }
        for end in world.conclusions(&world[actor].topics) {
            // Small talk changes nothing, and never keeps a visit from finishing a step.
            if view.focus.topics.contains(&end) && (world[end].is_reply || !world[end].is_small_talk()) {
                self.conclude(end, None, zones, Some(actor), self.opens(actor, end).and(is_there.clone()));
            }
        }
    }

    /// Whether a visit to `actor` opens the conversation that ends with `end`.
    pub fn opens(&self, actor: ActorId, end: TopicId) -> Truth {
        let world = self.view.model.world;
        let root = world.lineage(end).last();
        let found = self.view.greetings(world, actor).find(|&(topic, _)| Some(topic) == root);
        found.map_or(Truth::No, |(_, opens)| opens)
    }

    pub fn finish(&mut self, step: StepId, zones: &[ZoneId], actor: Option<ActorId>, is_ready: &Truth) {
        let world = self.view.model.world;
        if world[step].replies.is_empty() {
            self.add(Act::Finish(step), zones, actor, is_ready.clone());
        }
        for end in world.conclusions(&world[step].replies) {
            self.conclude(end, Some(step), zones, actor, is_ready.clone());
        }
    }

    /// Adds `reply` and those beside it, for a hero who has stayed in their conversation.
    pub fn choose_again(&mut self, reply: TopicId, step: Option<StepId>, zone: ZoneId) {
        let (view, world) = (self.view, self.view.model.world);
        let Some(replies) = world.replies_after(reply, step) else { return };
        let actor = match view.model.variables.owners.get(&reply) {
            Some(&Owner::Actor(actor)) => Some(actor),
            _ => step.and_then(|step| world[step].task.demands().visits),
        };
        let is_ready = step.map_or(Truth::YES, |step| view.can_finish(step));
        for end in world.conclusions(replies) {
            self.conclude(end, step, &[zone], actor, is_ready.clone());
        }
    }

    pub fn conclude(
        &mut self,
        end: TopicId,
        step: Option<StepId>,
        zones: &[ZoneId],
        actor: Option<ActorId>,
        is_open: Truth,
    ) {
        self.add(Act::Conclude(end, step), zones, actor, is_open.and(self.view.can_conclude(end)));
    }
}
