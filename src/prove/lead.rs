//! The next thing that a player should do, read from a winning line. The Hint button shows it.

use super::{Aim, Guide, Move, Outlook};
use crate::{
    nav::{Goal, Planner},
    story::{Moment, Objective},
    world::{ActorId, GameWorld, ItemId, SceneId, StepId, TopicId},
};

/// A line is followed through at most this many areas that do not bear on it.
const MOST_STRETCHES: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lead {
    pub scene: SceneId,
    pub act: LeadAct,
    /// The last reply to give there.
    pub reply: Option<TopicId>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LeadAct {
    Step(StepId),
    Meet(ActorId),
    Go(Goal),
    Eat(ItemId),
    /// A timer must run out.
    Wait,
}

/// What to do next for `step`, without spoiling the story. `None` if no way is known.
pub(crate) fn find_lead(planner: &Planner, moment: &Moment, step: StepId) -> Option<Lead> {
    let guide_to = |aim| Guide::new(planner, moment, &aim, &[], false, &mut |_| {}).ok().flatten();
    let (world, mut guide) = (planner.world(), guide_to(Aim::Pass(step))?);
    // The shortest way past the step may lead into a dead end. The way to the story's end never does.
    if Outlook::new(planner, guide.end()).can_finish(None) == Some(false) {
        guide = guide_to(Aim::of_world(world)).unwrap_or(guide);
    }
    let mut now = moment.clone();
    for _ in 0..MOST_STRETCHES {
        let stretch = guide.next_stretch(&now)?;
        let (mut scene, mut first_hop) = (now.place.scene, None);
        for (index, made) in stretch.moves.iter().enumerate() {
            scene = landing(world, made).unwrap_or(scene);
            let act = match *made {
                Move::Walk(ref cells) => {
                    first_hop = first_hop.or(cells.last().copied());
                    continue;
                }
                Move::FinishStep(step, _) | Move::Conclude { step: Some(step), .. } => LeadAct::Step(step),
                Move::Conclude { actor: Some(actor), .. } => LeadAct::Meet(actor),
                Move::Conclude { topic, .. } if world.timer(topic).is_some() => LeadAct::Wait,
                Move::Gather(actor) | Move::Defeat { monster: actor, .. } => hunt(world, moment, step, actor),
                Move::Eat(item) => LeadAct::Eat(item),
                // An area that is open already has to be left first.
                Move::Area(topic) if guide.follows(topic) => {
                    LeadAct::Go(match first_hop.filter(|_| moment.opened.contains(&topic)) {
                        Some(hop) => world[hop.scene]
                            .portal_at(world.ground(hop))
                            .map_or(Goal::Place(hop), Goal::Portal),
                        None => world.goal_in(
                            world.scenes().flat_map(|(_, it)| &it.areas).find(|area| area.topic == topic)?,
                        ),
                    })
                }
                _ => continue,
            };
            let reply = match stretch.moves[index..].iter().find(|it| it.deed().is_some()) {
                Some(&Move::Conclude { topic, .. }) if world[topic].is_reply => Some(topic),
                _ => None,
            };
            return Some(Lead { scene, act, reply });
        }
        now = stretch.moment;
    }
    None
}

fn landing(world: &GameWorld, made: &Move) -> Option<SceneId> {
    match *made {
        Move::Portal(portal) => Some(world[portal].to.scene),
        Move::Warp(warp) => Some(world[warp].to.scene),
        Move::Moved(place) => Some(place.scene),
        _ => None,
    }
}

/// The step's own link, if it leads to `actor`, since that goes on until the count is met.
fn hunt(world: &GameWorld, moment: &Moment, step: StepId, actor: ActorId) -> LeadAct {
    match moment.story.rules(world, &moment.flags).objective(step) {
        Objective::Actors(actors) if actors == [actor] => LeadAct::Step(step),
        _ => LeadAct::Meet(actor),
    }
}
