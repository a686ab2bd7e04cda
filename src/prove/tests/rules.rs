//! The moves of a game, cell by cell and with the story's own queries.

use std::collections::BTreeSet;

use crate::{
    iso::Ground,
    nav::{Planner, open_steps},
    prove::Move,
    story::{Deed, FlagRules, ReachRules, StoryEvent, StoryRules, StoryState, sites},
    world::{ActorId, Flags, GameWorld, Place, PortalId, Role, ShutDoors, StepId, Then, TopicId},
};

#[derive(Clone, Debug)]
pub struct Game {
    pub story: StoryState,
    pub flags: Flags,
    pub place: Place,
    pub opened: BTreeSet<TopicId>,
    pub area_prompt: Option<TopicId>,
    pub object_prompt: Option<ActorId>,
    /// The replies that are offered again, with their step and their speaker.
    pub menu: Option<(Vec<TopicId>, Option<StepId>, Option<ActorId>)>,
    pub crossing: Option<PortalId>,
}

impl Game {
    pub fn is_at_rest(&self) -> bool {
        self.area_prompt.is_none() && self.object_prompt.is_none() && self.menu.is_none()
    }
}

pub struct Rules<'a> {
    planner: &'a Planner,
    world: &'a GameWorld,
    reach: ReachRules,
}

type Moves = Vec<(Move, Game)>;

impl<'a> Rules<'a> {
    pub fn new(planner: &'a Planner) -> Self {
        Self { planner, world: planner.world(), reach: ReachRules::new(planner) }
    }

    pub fn new_game(&self) -> Game {
        let (story, flags, place) = (StoryState::new(self.world), Flags::default(), self.world.start());
        let game = Game {
            story,
            flags,
            place,
            opened: BTreeSet::new(),
            area_prompt: None,
            object_prompt: None,
            menu: None,
            crossing: None,
        };
        self.after(self.put(game, place), &Deed::Wait)
    }

    fn after(&self, mut game: Game, deed: &Deed) -> Game {
        let events = game.story.apply(self.world, &mut game.flags, deed);
        events
            .iter()
            .rev()
            .find_map(StoryEvent::destination)
            .into_iter()
            .fold(game, |game, to| self.put(game, to))
    }

    fn put(&self, mut game: Game, place: Place) -> Game {
        game.opened.retain(|&topic| self.areas_at(place).any(|area| area == topic));
        let crossed = game.crossing.take();
        let game = self.after(Game { place, object_prompt: None, ..game }, &Deed::Enter(place.scene));
        crossed.into_iter().fold(game, |game, portal| self.after(game, &Deed::Cross(portal)))
    }

    fn areas_at(&self, place: Place) -> impl Iterator<Item = TopicId> {
        let areas = self.world[place.scene].areas.iter();
        areas.filter(move |area| area.contains(place.scene, self.world.ground(place))).map(|area| area.topic)
    }

    fn next_by_itself(&self, game: &Game) -> Option<(Option<Move>, Game)> {
        let world = self.world;
        let is_armed =
            |area: &TopicId| !game.opened.contains(area) && world[*area].condition.is_met(&game.flags);
        let armed: Vec<_> = self.areas_at(game.place).filter(is_armed).collect();
        let aside = armed.iter().find(|&&area| world[area].is_aside);
        if let Some(&topic) = aside.or(armed.first().filter(|_| game.is_at_rest())) {
            let mut next = game.clone();
            next.opened.insert(topic);
            if aside.is_some() || !game.flags.speaks(&world[topic].say, &world[topic].replies) {
                return Some((
                    Some(Move::Area(topic)),
                    self.after(next, &Deed::Conclude { topic, step: None }),
                ));
            }
            return Some((Some(Move::Area(topic)), Game { area_prompt: Some(topic), ..next }));
        }
        let rules = game.story.rules(world, &game.flags);
        let mut steps = game.story.current_steps(world).into_iter().filter(|_| armed.is_empty());
        let step = steps.find(|&it| rules.is_silent(it) && rules.is_met(it, game.place));
        if let Some(step) = step.filter(|&it| game.is_at_rest() || world[it].afterwards.is_empty()) {
            return Some((
                Some(Move::FinishStep(step, None)),
                self.after(game.clone(), &Deed::FinishStep(step)),
            ));
        }
        if let Some(portal) = game.crossing {
            return Some((None, self.put(game.clone(), world[portal].to)));
        }
        let topic = game.area_prompt.filter(|&area| world[area].replies.is_empty())?;
        Some((
            None,
            self.after(Game { area_prompt: None, ..game.clone() }, &Deed::Conclude { topic, step: None }),
        ))
    }

    /// Lands, and reads an area's lines to their end, if nothing comes before that. No move stands for either.
    fn read_on(&self, game: Game) -> Game {
        let is_in_door =
            !self.world[game.place.scene].is_walkable(self.world.ground(game.place), &game.flags);
        match self.next_by_itself(&game) {
            Some((None, next)) if !is_in_door => self.read_on(next),
            _ => game,
        }
    }

    /// The one move that must happen next, if there is one.
    pub fn forced(&self, game: &Game) -> Option<(Move, Game)> {
        let (made, next) = self.next_by_itself(game)?;
        Some((made?, self.read_on(next)))
    }

    pub fn moves(&self, game: &Game) -> Moves {
        let world = self.world;
        if !world[game.place.scene].is_walkable(world.ground(game.place), &game.flags) {
            return self.leave_door(game);
        }
        if let Some(forced) = self.forced(game) {
            return vec![forced];
        }
        let mut moves = Moves::new();
        if !game.is_at_rest() {
            if !game.object_prompt.is_some_and(|it| game.story.rules(world, &game.flags).is_visit_abrupt(it))
            {
                let left = Game { area_prompt: None, object_prompt: None, menu: None, ..game.clone() };
                moves.push((Move::WalkOn, left));
            }
            if let Some((replies, step, actor)) = &game.menu {
                let rules = game.story.rules(world, &game.flags);
                if step.is_none_or(|step| rules.is_current(step) && rules.has_enough_for(step)) {
                    self.conclude(game, replies, *step, *actor, &mut moves);
                }
            }
            self.conclude(game, game.area_prompt.as_slice(), None, None, &mut moves);
            game.object_prompt.into_iter().for_each(|object| self.talk(game, object, &mut moves));
            return moves;
        }
        self.travel(game, &mut moves);
        for step in game.story.current_steps(world) {
            if game.story.rules(world, &game.flags).is_met(step, game.place) {
                self.finish(game, step, None, &mut moves);
            }
        }
        for (actor, _) in world
            .story
            .actors
            .iter()
            .filter(|&(actor, _)| self.is_in_reach(game, actor) || self.is_on_ground_of(game, actor))
        {
            self.visit(game, actor, &mut moves);
        }
        for (item, _) in
            world.story.items.iter().filter(|(id, item)| item.heals > 0 && game.story.can_spare(world, *id))
        {
            moves.push((Move::Eat(item), self.after(game.clone(), &Deed::Eat(item))));
        }
        let timers: Vec<_> = world.story.timers.iter().map(|timer| timer.topic).collect();
        self.conclude(game, &timers, None, None, &mut moves);
        moves
    }

    fn leave_door(&self, game: &Game) -> Moves {
        let (scene, map) = (game.place.scene, &self.world[game.place.scene]);
        let mut cells = BTreeSet::from([self.world.ground(game.place)]);
        for _ in 0..map.floor.len() {
            let around = |&from: &Ground| {
                from.within(1).filter(move |&to| map.can_step_with(from, to, ShutDoors::NONE))
            };
            cells = cells.iter().flat_map(around).collect();
            let open = cells.iter().filter(|&&cell| map.is_walkable(cell, &game.flags));
            let open = open.map(|&cell| self.world.place_at(scene, cell));
            let moves: Moves = open
                .map(|place| (Move::LeaveDoor(place), self.read_on(self.put(game.clone(), place))))
                .collect();
            if !moves.is_empty() {
                return moves;
            }
        }
        Moves::new()
    }

    fn travel(&self, game: &Game, moves: &mut Moves) {
        let (world, from) = (self.world, self.world.ground(game.place));
        let scene = &world[game.place.scene];
        for (to, fires) in open_steps(scene, from).filter(|&(to, _)| scene.can_step(from, to, &game.flags)) {
            let place = world.place_at(game.place.scene, to);
            match fires {
                None => moves.push((Move::Walk(vec![place]), self.put(game.clone(), place))),
                Some(portal) if world[portal].is_open(&game.flags) => {
                    let crossing = Game { crossing: Some(portal), ..self.put(game.clone(), place) };
                    moves.push((Move::Portal(portal), self.read_on(crossing)));
                }
                Some(_) => {}
            }
        }
        for (id, warp) in world.warps().filter(|(_, warp)| scene.allows_warps && warp.is_open(&game.flags)) {
            moves.push((Move::Warp(id), self.put(game.clone(), warp.to)));
        }
    }

    /// Whether a move from `game` is a defeat, or a fight with a monster that has left its home.
    pub fn is_mishap(&self, game: &Game, made: &Move) -> bool {
        matches!(*made, Move::Wake { .. })
            || matches!(*made, Move::Defeat { monster, .. } if !self.is_in_reach(game, monster))
    }

    fn is_on_ground_of(&self, game: &Game, actor: ActorId) -> bool {
        let (world, cell) = (self.world, self.world.ground(game.place));
        let mut homes = world.homes(actor, &game.flags).filter(|who| who.scene == game.place.scene);
        world[actor].monster().is_some()
            && homes.any(|who| self.reach.fighting_ground(world, who).contains(&cell))
    }

    fn is_in_reach(&self, game: &Game, actor: ActorId) -> bool {
        let world = self.world;
        game.story.rules(world, &game.flags).is_followed_by(actor)
            || world.homes(actor, &game.flags).any(|who| {
                sites(self.planner, &game.flags, who).into_iter().any(|at| {
                    at.scene == game.place.scene
                        && self.reach.allows(world, who, at.scene, world.ground(at), world.ground(game.place))
                })
            })
    }

    fn visit(&self, game: &Game, actor: ActorId, moves: &mut Moves) {
        match &self.world[actor].role {
            Role::Monster(monster) => {
                let mut outcomes = vec![Vec::new()];
                for &(item, chance) in &monster.drops {
                    let without = if chance < 1.0 { outcomes.clone() } else { Vec::new() };
                    for drops in &mut outcomes {
                        drops.push(item);
                    }
                    outcomes.extend(without);
                }
                for drops in outcomes {
                    let next =
                        self.after(game.clone(), &Deed::Defeat { monster: actor, drops: drops.clone() });
                    moves.push((Move::Defeat { monster: actor, drops }, next));
                }
                if monster.damage > 0 {
                    let place = game.story.waking_place(self.world);
                    moves.push((Move::Wake { monster: actor, place }, self.put(game.clone(), place)));
                }
            }
            Role::Object { gives: Some(_) } => {
                let next =
                    self.after(Game { object_prompt: Some(actor), ..game.clone() }, &Deed::Gather(actor));
                moves.push((Move::Gather(actor), next));
            }
            _ => self.talk(game, actor, moves),
        }
    }

    fn talk(&self, game: &Game, actor: ActorId, moves: &mut Moves) {
        for step in game.story.rules(self.world, &game.flags).waiting_for(actor) {
            self.finish(game, step, Some(actor), moves);
        }
        let topic = self.world.open_topic(actor, &game.flags).filter(|&it| !self.world[it].is_small_talk());
        self.conclude(game, topic.as_slice(), None, Some(actor), moves);
    }

    fn finish(&self, game: &Game, step: StepId, actor: Option<ActorId>, moves: &mut Moves) {
        if self.world[step].replies.is_empty() {
            let next = self.after(Game { object_prompt: None, ..game.clone() }, &Deed::FinishStep(step));
            moves.push((Move::FinishStep(step, actor), next));
        }
        self.conclude(game, &self.world[step].replies, Some(step), actor, moves);
    }

    fn conclude(
        &self,
        game: &Game,
        topics: &[TopicId],
        step: Option<StepId>,
        actor: Option<ActorId>,
        moves: &mut Moves,
    ) {
        for topic in self.world.conclusions(topics) {
            if game.story.rules(self.world, &game.flags).can_conclude(topic) {
                let closed = Game { area_prompt: None, object_prompt: None, menu: None, ..game.clone() };
                let (world, mut next) = (self.world, self.after(closed, &Deed::Conclude { topic, step }));
                let parent = world[topic].menu();
                if world[topic].then == Then::Again
                    && step.is_none_or(|step| next.story.is_current(world, step))
                    && parent.is_none_or(|parent| next.flags.is_on_offer(world, parent))
                {
                    let replies = parent.map(|it| &world[it].replies).or(step.map(|it| &world[it].replies));
                    next.menu = replies.map(|replies| (replies.clone(), step, actor));
                }
                moves.push((Move::Conclude { topic, step, actor }, next));
            }
        }
    }
}
