//! Plays a way that a search has found in a real game, with every variable and cell by cell.
//!
//! A dead end or a winning line counts only if this arrives at its end, so no shortcut of the search can invent one.

use super::{
    focus::Focus,
    graph::{Graph, Ways},
    model::Model,
    needs::{Need, Truth},
    options::{Opening, Options},
    position::{Act, Aftermath, Position, Prompt},
    roaming::{Range, Ranges},
    space::{Branches, Explorer, StateId},
    supplies::Supplies,
    variables::Variable,
    view::View,
    zones::{LinkKind, ZoneId},
};
use crate::{
    story::{Deed, FlagRules, Logic, Moment, StoryEvent, StoryRules},
    world::{ActorId, FlagId, ItemId, Place, PortalId, QuestId, StepId, TopicId, WarpId},
};

/// The most actions that a replay may take beyond one for each state.
const SPARE_ACTIONS: usize = 20_000;
/// The most forced actions that are played once the end is reached. They could loop for ever.
const FINAL_ACTIONS: usize = 100;

/// Some moves, and the game that they lead to.
#[derive(Clone, Debug)]
pub(crate) struct Playthrough {
    pub moves: Vec<Move>,
    /// The number of moves up to the point of no return, or to the goal. Later moves are forced.
    pub fatal: usize,
    pub moment: Moment,
    /// Each number of moves after which the player is free to choose.
    #[cfg_attr(not(test), expect(dead_code))]
    pub rests: Vec<usize>,
    /// What the moves took away, in order, each with the position of its move.
    pub(super) losses: Vec<(usize, Loss)>,
}

impl Playthrough {
    /// No moves, and this game.
    pub fn at(moment: Moment) -> Self {
        Self { moves: Vec::new(), fatal: 0, moment, rests: Vec::new(), losses: Vec::new() }
    }
}

/// A change that may stand in the hero's way later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Loss {
    /// A flag or a fact no longer has this value.
    Flag(FlagId, bool),
    Item(ItemId),
    Quest(QuestId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// He steps on each of these cells in turn. If a portal comes next, the last is the cell on which it fires.
    Walk(Vec<Place>),
    /// The areas and steps that are due on its cell come next, before he lands.
    Portal(PortalId),
    Warp(WarpId),
    /// A door that has shut on him puts him here.
    LeaveDoor(Place),
    /// A step with no replies is finished: by a visit to the actor, by reading its lines, or by itself.
    FinishStep(StepId, Option<ActorId>),
    /// He ends a conversation with `topic`. With no `actor`, it is that of `step` or of the area that has just opened,
    /// or it is a timer that runs out.
    Conclude {
        topic: TopicId,
        step: Option<StepId>,
        actor: Option<ActorId>,
    },
    /// The area with this topic opens by itself. If it has no replies, its reward follows its lines.
    Area(TopicId),
    /// He walks away from an area's conversation, from that of the object that he has just gathered from, or from
    /// replies that are offered again.
    WalkOn,
    /// He visits an object that gives. A conversation with it that comes next is part of the same visit.
    Gather(ActorId),
    Defeat {
        monster: ActorId,
        drops: Vec<ItemId>,
    },
    Eat(ItemId),
    /// He lets the monster defeat him, and wakes at `place`.
    Wake {
        monster: ActorId,
        place: Place,
    },
    /// The reward of the move before has put him here.
    Moved(Place),
}

impl Move {
    /// The deed that it is, unless it is only a way of getting somewhere.
    pub fn deed(&self) -> Option<Deed> {
        Some(match *self {
            Self::FinishStep(step, _) => Deed::FinishStep(step),
            Self::Conclude { topic, step, .. } => Deed::Conclude { topic, step },
            Self::Gather(object) => Deed::Gather(object),
            Self::Defeat { monster, ref drops } => Deed::Defeat { monster, drops: drops.clone() },
            Self::Eat(item) => Deed::Eat(item),
            Self::Walk(_)
            | Self::Portal(_)
            | Self::Warp(_)
            | Self::LeaveDoor(_)
            | Self::Area(_)
            | Self::WalkOn
            | Self::Wake { .. }
            | Self::Moved(_) => return None,
        })
    }
}

struct Game<'a> {
    model: &'a Model<'a>,
    everything: Focus,
    position: Position,
    place: Place,
    moves: Vec<Move>,
    rests: Vec<usize>,
    losses: Vec<(usize, Loss)>,
}

/// Follows `ways` from a moment until the game is in one of the `ends`, which are sorted, or is at rest after moves
/// that `are_enough`. `None` if it goes astray.
pub(super) fn replay(
    explorer: &mut Explorer,
    graph: &Graph,
    ways: &Ways,
    ends: &[StateId],
    from: &Moment,
    are_enough: impl Fn(&[Move]) -> bool,
) -> Option<Playthrough> {
    let model = explorer.model;
    let (position, aftermath) = Position::at(model, from);
    let everything = Focus::everything(model);
    let mut game = Game {
        model,
        everything,
        position,
        place: from.place,
        moves: Vec::new(),
        rests: Vec::new(),
        losses: Vec::new(),
    };
    game.note_moves(&aftermath);
    let mut latest: Option<(StateId, Branches)> = None;
    for _ in 0..SPARE_ACTIONS + explorer.space.len() {
        // The search knows nothing of a conversation that it does not follow.
        let is_followed = match game.position.prompt {
            Some(Prompt::Area(area)) => explorer.focus.areas.contains(&area),
            Some(Prompt::Again(reply, _)) => explorer.focus.topics.contains(&reply),
            Some(Prompt::Object(_)) | None => true,
        };
        if !is_followed {
            game.act(&game.forced_action().unwrap_or(Act::Dismiss), None);
            continue;
        }
        let state = explorer.space.find(&explorer.encoding.key(&game.position), game.zone());
        if state.is_some_and(|state| ends.binary_search(&state).is_ok()) {
            return Some(game.come_to_rest());
        }
        if let Some(action) = game.forced_action() {
            game.act(&action, None);
            continue;
        }
        if !game.position.is_busy() && game.view().is_open(game.zone()).is_certain() {
            if are_enough(&game.moves) {
                return Some(game.come_to_rest());
            }
            game.rests.push(game.moves.len());
        }
        let state = state?;
        let (edge, _) = ways.next(graph, state).filter(|(edge, _)| graph.is_certain(edge))?;
        let choices = match latest.take() {
            Some((known, choices)) if known == state => choices,
            _ => explorer.choices(state)?,
        };
        let opening =
            game.first_errand(&choices.all.get(edge.number as usize)?.opening, &choices.supplies)?;
        game.advance(opening, &explorer.space.ranges(state))?;
        latest = Some((state, choices));
    }
    None
}

impl Game<'_> {
    fn zone(&self) -> ZoneId {
        self.model.arrival(self.place)
    }

    fn view(&self) -> View<'_> {
        View::new(self.model, &self.everything, &self.position)
    }

    /// What happens next by itself. There is nothing while a door pushes the hero, since he may choose the side.
    fn forced_action(&self) -> Option<Act> {
        let view = self.view();
        view.forced_action(self.zone()).filter(|_| view.is_open(self.zone()) != Truth::No)
    }

    /// `opening` if its needs are met, or else the first thing to do for them.
    fn first_errand<'o>(&self, opening: &'o Opening, supplies: &'o Supplies) -> Option<&'o Opening> {
        let Position { story, flags, .. } = &self.position;
        let lacking = opening.needs.iter().filter(|need| match **need {
            Need::AtLeast(Variable::Item(item), count) => story.carried(item) < count,
            Need::AtLeast(_, xp) => story.xp < xp,
            Need::Flag(flag, wanted) => flags.contains(flag) != wanted,
            Need::Luck(_) => true,
        });
        // Flags come last, since earning something may switch them.
        let first = lacking.min_by_key(|need| matches!(need, Need::Flag(..)));
        first.map_or(Some(opening), |&need| self.first_errand(supplies.source(need)?, supplies))
    }

    /// Takes one link towards the place for `opening` or, once he is there, does it.
    fn advance(&mut self, opening: &Opening, ranges: &Ranges) -> Option<()> {
        let (model, zone) = (self.model, self.zone());
        let (action, actor) = match ranges.route(model, zone, &opening.zones)?.first() {
            Some(&link) => (Act::Cross(link), None),
            None => (opening.action.clone(), opening.actor),
        };
        if let Act::Cross(link) = action
            && let LinkKind::Step { from, to, .. } = model.zones.links[link].kind
        {
            self.walk_to(&[from], Some(to))?;
        } else if let Some(actor) = actor.filter(|_| self.position.prompt.is_none()) {
            let view = self.view();
            let homes = view.homes(actor).into_iter().filter(|(_, is_home)| is_home.is_certain());
            let places: Vec<_> = homes.flat_map(|(site, _)| site.places.iter().copied()).collect();
            // A follower, or a monster that has strayed, comes to him.
            let comes = view.is_followed_by(actor).is_certain()
                || (opening.is_mishap && places.iter().all(|&place| model.arrival(place) != zone));
            if !comes {
                self.walk_to(&places, None)?;
            }
        }
        self.act(&action, actor);
        Some(())
    }

    /// Walks within his zone to one of `ends`, and then takes one step on to `last`.
    fn walk_to(&mut self, ends: &[Place], last: Option<Place>) -> Option<()> {
        let mut cells = self.model.zones.walk_within(self.model.world, self.place, ends)?;
        cells.extend(last);
        let Some(&end) = cells.last() else { return Some(()) };
        self.place = end;
        match self.moves.last_mut() {
            Some(Move::Walk(before)) => before.append(&mut cells),
            _ => self.moves.push(Move::Walk(cells)),
        }
        Some(())
    }

    fn act(&mut self, action: &Act, actor: Option<ActorId>) {
        let world = self.model.world;
        let (made, place) = match *action {
            Act::Cross(link) => match self.model.zones.links[link].kind {
                LinkKind::Step { portal, .. } => {
                    let lands = portal.filter(|_| self.model.zones.links[link].via.is_none());
                    (portal.map(Move::Portal), lands.map(|portal| world[portal].to))
                }
                LinkKind::Warp(warp) => (Some(Move::Warp(warp)), Some(world[warp].to)),
            },
            Act::Land(portal) => (None, Some(world[portal].to)),
            Act::LeaveDoor(place) => (Some(Move::LeaveDoor(place)), Some(place)),
            Act::Wake(monster, place) => (Some(Move::Wake { monster, place }), Some(place)),
            Act::Finish(step) => (Some(Move::FinishStep(step, actor)), None),
            Act::Conclude(topic, step) => (Some(Move::Conclude { topic, step, actor }), None),
            Act::Gather { object, .. } => (Some(Move::Gather(object)), None),
            Act::Defeat(monster, ref drops) => (Some(Move::Defeat { monster, drops: drops.clone() }), None),
            Act::Eat(item) => (Some(Move::Eat(item)), None),
            Act::OpenArea(area) => (Some(Move::Area(area)), None),
            Act::Dismiss => (self.position.speech(world).is_none().then_some(Move::WalkOn), None),
        };
        self.moves.extend(made);
        self.place = place.unwrap_or(self.place);
        let before = self.position.flags.clone();
        let aftermath = self.position.perform(self.model, action);
        let after = &self.position.flags;
        let cleared = before.iter().filter(|&flag| !after.contains(flag)).map(|flag| Loss::Flag(flag, true));
        let set = after.iter().filter(|&flag| !before.contains(flag)).map(|flag| Loss::Flag(flag, false));
        let others = aftermath.events.iter().filter_map(|event| match *event {
            StoryEvent::ItemSpent(item, _) => Some(Loss::Item(item)),
            StoryEvent::QuestFailed(quest) => Some(Loss::Quest(quest)),
            _ => None,
        });
        let index = self.moves.len().saturating_sub(1);
        self.losses.extend(cleared.chain(set).chain(others).map(|loss| (index, loss)));
        self.note_moves(&aftermath);
    }

    fn note_moves(&mut self, aftermath: &Aftermath) {
        for event in &aftermath.events {
            if let StoryEvent::HeroMoved(place) = *event {
                self.place = place;
                self.moves.push(Move::Moved(place));
            }
        }
    }

    /// Plays the forced actions that remain, so that the end is a game that could be saved.
    fn come_to_rest(mut self) -> Playthrough {
        let fatal = self.moves.len();
        for _ in 0..FINAL_ACTIONS {
            let (view, zone) = (self.view(), self.zone());
            let action = if view.is_open(zone) == Truth::No {
                view.ways_out_of_door(self.model.world, self.place)
                    .first()
                    .map(|&(place, _)| Act::LeaveDoor(place))
            } else {
                view.forced_action(zone)
            };
            // The first thing that can be done in a conversation is to walk away, wherever that is possible.
            let range = Range::new(self.model, vec![zone]);
            let answer =
                || Options::new(&view, &range).all().into_iter().next().map(|it| (it.action, it.actor));
            let next = action.map(|it| (it, None)).or_else(|| self.position.prompt.and_then(|_| answer()));
            let Some((action, actor)) = next else { break };
            self.act(&action, actor);
        }
        let Position { story, flags, opened, .. } = self.position;
        let moment = Moment { story, flags, place: self.place, opened: opened.into_iter().collect() };
        Playthrough { moves: self.moves, fatal, moment, rests: self.rests, losses: self.losses }
    }
}
