//! The hero's options in a conversation.

use super::{needs::Truth, options::Options, position::Action, variables::Variable, zones::ZoneId};
use crate::world::{ActorId, Label, StepId, Task, TopicId};

impl Options<'_> {
    /// Adds the steps and the followed topics that a visit to `actor` can finish.
    pub fn talk(&mut self, actor: ActorId, zones: &[ZoneId], is_there: &Truth) {
        let (view, world) = (self.view, self.view.model.world);
        for &step in &view.steps {
            let is_ready = match world[step].task {
                Task::Visit(wanted) if wanted == actor => Truth::YES,
                Task::Deliver { item, count, to } if to == actor => view.carries(item, count),
                _ => continue,
            };
            self.finish(step, zones, Some(actor), &is_ready.and(is_there.clone()));
        }
        for end in world.conclusions(&world[actor].topics) {
            if view.focus.topics.contains(&end) {
                self.conclude(end, None, zones, Some(actor), self.opens(actor, end).and(is_there.clone()));
            }
        }
    }

    /// Whether every topic of `actor` that comes before the conversation of `end` is closed.
    pub fn opens(&self, actor: ActorId, end: TopicId) -> Truth {
        let world = self.view.model.world;
        let root = world.lineage(end).last();
        let earlier = world[actor].topics.iter().take_while(|&&topic| Some(topic) != root);
        earlier.map(|&topic| self.view.holds(&world[topic].condition).negated()).fold(Truth::YES, Truth::and)
    }

    pub fn finish(&mut self, step: StepId, zones: &[ZoneId], actor: Option<ActorId>, is_ready: &Truth) {
        let world = self.view.model.world;
        if world[step].replies.is_empty() {
            self.add(Action::Finish(step), zones, actor, is_ready.clone());
        }
        for end in world.conclusions(&world[step].replies) {
            self.conclude(end, Some(step), zones, actor, is_ready.clone());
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
        let (view, world) = (self.view, self.view.model.world);
        let topic = &world[end];
        let mut truth =
            world.lineage(end).map(|it| view.holds(&world[it].condition)).fold(is_open, Truth::and);
        for &(item, _) in topic.reward.take.iter().filter(|_| topic.is_reply) {
            truth = truth.and(view.carries(item, topic.reward.takes(item)));
        }
        if let Label::Sell(item) = topic.label {
            truth = truth.and(if view.focus.follows(Variable::Item(item)) {
                Truth::known(view.position.story.can_spare(world, item))
            } else {
                view.carries(item, view.model.variables.demands[item.index()].total.saturating_add(1))
            });
        }
        self.add(Action::Conclude(end, step), zones, actor, truth);
    }
}
