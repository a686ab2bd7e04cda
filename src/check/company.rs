//! Escorts and companions who begin to follow the hero while they cannot walk to him, and so jump to his side.
//!
//! They are found in one quick play of the story, in which the hero does nothing optional until he has to.

use std::collections::BTreeSet;

use crate::{
    nav::{Goal, Planner, Reach},
    source::Report,
    story::{Deed, Known, Objective, ReachRules, StoryEvent, StoryRules, StoryState},
    world::{ActorId, Flags, GameWorld, Place, Role, SceneId, StepId, TopicId},
};

/// The play stops after this many turns, since each takes time in proportion to the size of the world.
const MOST_TURNS: usize = 2000;

pub(super) fn check_jumps(planner: &Planner, rules: &ReachRules, report: &mut Report) {
    let world = planner.world();
    let steps = world.story.quests.iter().flat_map(|(_, quest)| &quest.steps);
    let companions = world.story.actors.iter().filter(|(_, actor)| actor.follows.is_some()).map(|(id, _)| id);
    let all: BTreeSet<_> = steps.filter_map(|step| step.task.demands().escort).chain(companions).collect();
    if all.is_empty() {
        return;
    }
    let (state, flags, tried) = (StoryState::new(world), Flags::default(), BTreeSet::new());
    let mut play = Play { world, planner, rules, state, flags, hero: world.start(), tried };
    let (mut following, mut next) =
        (BTreeSet::new(), Some(Turn { place: world.start(), visits: None, deed: Deed::Wait }));
    for _ in 0..MOST_TURNS {
        let Some(Turn { place, visits, deed }) = next else { return };
        play.act(place, &deed);
        let reach = planner.reachable(play.hero, &play.flags);
        let follows = |&actor: &ActorId| play.known().is_followed_by(actor);
        let now: BTreeSet<_> = all.iter().copied().filter(follows).collect();
        for &actor in now.difference(&following).filter(|&&actor| Some(actor) != visits) {
            play.check_jump(actor, &reach, report);
        }
        (following, next) = (now, play.finish_some_step(&reach).or_else(|| play.try_something(&reach)));
    }
}

struct Play<'a> {
    world: &'a GameWorld,
    planner: &'a Planner,
    rules: &'a ReachRules,
    state: StoryState,
    flags: Flags,
    hero: Place,
    /// The optional things that he has done, none of which he does twice.
    tried: BTreeSet<Extra>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Extra {
    Conclude(TopicId),
    Use(ActorId),
}

/// The hero goes to a place, and does something there.
struct Turn {
    place: Place,
    /// Whom he goes to see.
    visits: Option<ActorId>,
    deed: Deed,
}

impl Play<'_> {
    fn known(&self) -> Known<'_> {
        self.state.rules(self.world, &self.flags)
    }

    fn act(&mut self, place: Place, deed: &Deed) {
        self.hero = place;
        for event in self.state.apply(self.world, &mut self.flags, deed) {
            if let StoryEvent::HeroMoved(place) = event {
                self.hero = place;
            }
        }
    }

    /// Warns if `actor`, who has just begun to follow, has to jump.
    fn check_jump(&self, actor: ActorId, reach: &Reach, report: &mut Report) {
        let world = self.world;
        let Some(home) = world.homes(actor, &self.flags).next() else { return };
        let home = world.place_at(home.scene, home.home);
        let mut steps = self.state.current_steps(world).into_iter().map(|step| &world[step]);
        let step = steps.find(|step| step.task.demands().escort == Some(actor));
        let reason = if !reach.place(home) {
            "since no way is open between them"
        } else if step.is_some() && home.scene != self.hero.scene {
            "who can be in another scene when this step begins"
        } else {
            return;
        };
        let name = world.story.actors.name(actor);
        let (span, help) = match step {
            Some(step) => (step.span, format!("a `Talk` step before this one makes him fetch `{name}`")),
            None => {
                (world[actor].span, format!("make `follows` depend on a flag that a talk with `{name}` sets"))
            }
        };
        report.warn(
            span,
            format!("`{name}` will jump from {} to the hero, {reason}", world.place_name(home)),
            help,
        );
    }

    /// A visit to `actor` that ends in `deed`, if the hero can get there.
    fn visit(&self, actor: ActorId, reach: &Reach, deed: Deed) -> Option<Turn> {
        let place = if self.known().is_followed_by(actor) {
            self.hero
        } else {
            self.rules.meeting_places(self.planner, &self.flags, actor).find(|&place| reach.place(place))?
        };
        Some(Turn { place, visits: Some(actor), deed })
    }

    /// A place in `scene` that the hero can get to, and that passes `suits`.
    fn place_in(&self, scene: SceneId, reach: &Reach, suits: impl Fn(Place) -> bool) -> Option<Place> {
        let mut places = self.world[scene].shape.cells().map(|cell| Place { scene, cell });
        reach.scene(scene).then(|| places.find(|&place| suits(place) && reach.place(place))).flatten()
    }

    /// Quests with an escort come first, so that no other opens the way for them by chance.
    fn finish_some_step(&mut self, reach: &Reach) -> Option<Turn> {
        let world = self.world;
        let mut steps = self.state.current_steps(world);
        steps.sort_by_cached_key(|step| {
            world[step.quest].steps.iter().all(|step| step.task.demands().escort.is_none())
        });
        steps.into_iter().find_map(|step| self.finish(step, reach))
    }

    /// The next turn towards finishing `step`. What it asks him to gather or defeat is granted at once.
    fn finish(&mut self, step: StepId, reach: &Reach) -> Option<Turn> {
        let world = self.world;
        let deed = if world[step].replies.is_empty() {
            Deed::FinishStep(step)
        } else {
            let topic = world.finishing_replies(step).find(|&topic| self.known().can_conclude(topic))?;
            Deed::Conclude { topic, step: Some(step) }
        };
        if self.known().is_met(step, self.hero) {
            return Some(Turn { place: self.hero, visits: None, deed });
        }
        let place = match self.known().objective(step) {
            Objective::Actors(actors) => {
                let visit = actors.into_iter().find_map(|actor| self.visit(actor, reach, deed.clone()))?;
                let demands = self.state.task(world, step).demands();
                if let Some((item, count)) = demands.gathers() {
                    self.state.set_carried(item, count);
                    return Some(Turn { deed: Deed::Wait, ..visit });
                }
                let defeat = demands.defeats.map(|(monster, _)| Deed::Defeat { monster, drops: Vec::new() });
                return Some(Turn { deed: defeat.unwrap_or(deed), ..visit });
            }
            Objective::Goal(Goal::AnyOf(places)) => places.into_iter().find(|&place| reach.place(place)),
            Objective::Goal(Goal::Scene(scene)) => self.place_in(scene, reach, |_| true),
            Objective::Goal(_) => None,
        };
        Some(Turn { place: place?, visits: None, deed })
    }

    /// Something that no step asks for, and that may open a way.
    fn try_something(&mut self, reach: &Reach) -> Option<Turn> {
        let world = self.world;
        let is_worth_trying = |&topic: &TopicId| {
            !self.tried.contains(&Extra::Conclude(topic))
                && !world[topic].reward.is_empty()
                && self.known().can_conclude(topic)
        };
        let conclude = |topic| (Extra::Conclude(topic), Deed::Conclude { topic, step: None });
        let visits = world.story.actors.iter().filter_map(|(id, actor)| {
            let offers = world.conclusions(world.open_topic(id, &self.flags).as_slice());
            let (extra, deed) = match (&actor.role, offers.into_iter().find(is_worth_trying)) {
                (_, Some(topic)) => conclude(topic),
                _ if self.tried.contains(&Extra::Use(id)) => return None,
                (Role::Monster(monster), _) => {
                    let drops = monster.possible_drops().map(|(item, _)| item).collect();
                    (Extra::Use(id), Deed::Defeat { monster: id, drops })
                }
                (Role::Object { gives: Some(_) }, _) => (Extra::Use(id), Deed::Gather(id)),
                _ => return None,
            };
            Some((extra, self.visit(id, reach, deed)?))
        });
        let areas = world.areas().filter_map(|area| {
            let (extra, deed) = conclude(world.conclusions(&[area.topic]).into_iter().find(is_worth_trying)?);
            let place =
                self.place_in(area.scene, reach, |place| area.contains(area.scene, world.ground(place)))?;
            Some((extra, Turn { place, visits: None, deed }))
        });
        let (extra, next) = visits.chain(areas).next()?;
        self.tried.insert(extra);
        Some(next)
    }
}
