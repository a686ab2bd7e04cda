//! The states of one search, and the moves between them.
//!
//! A state is the followed variables and the hero's range. It stands for every game that agrees on those.

use std::{
    collections::{BTreeSet, VecDeque},
    rc::Rc,
};

use rustc_hash::FxHashMap;

use super::{
    aim::{Aim, Standing},
    encoding::{Encoding, Key},
    focus::Focus,
    model::Model,
    options::{Opening, Options},
    position::{Act, Position},
    roaming::{Range, RangeCache, Ranges},
    supplies::{Supplies, Surroundings},
    variables::Variable,
    view::View,
    zones::{LinkId, ZoneId},
};
use crate::story::Moment;

pub(super) type StateId = u32;
type StoryId = u32;

/// The followed variables, apart from where the hero is.
struct Valuation {
    key: Rc<Key>,
    ranges: Rc<Ranges>,
    standing: Standing,
    /// How many steps of the followed main quests are finished.
    progress: usize,
}

/// One thing that may be done in a state.
pub(super) struct Branch {
    pub opening: Opening,
    /// The states that it may lead to. The player cannot choose among them.
    pub outcomes: Vec<StateId>,
    /// The variables that might forbid it. With none, it can be done in every game that the state stands for.
    pub doubts: BTreeSet<Variable>,
    /// The variables whose values it assumes, because the hero can bring them about or has many of an item.
    pub estimates: BTreeSet<Variable>,
}

/// All that may be done in a state.
pub(super) struct Branches {
    pub all: Vec<Branch>,
    pub supplies: Supplies,
    /// Something happens there before the player can act.
    pub is_passing: bool,
    /// A way should wait there for any timer that runs out once.
    pub is_patient: bool,
}

/// The states that have been found. The first is that of the model's origin.
#[derive(Default)]
pub(super) struct Space {
    stories: Vec<Valuation>,
    story_ids: FxHashMap<Rc<Key>, StoryId>,
    /// Each state's story, and the position of its range among the story's.
    states: Vec<(StoryId, u32)>,
    state_ids: FxHashMap<(StoryId, u32), StateId>,
    key_bytes: usize,
    /// The story that was last explored. The next state is often of the same one.
    latest: Option<(StoryId, Rc<Position>)>,
}

/// Adds states to a [`Space`], and lists the branches in each.
pub(super) struct Explorer<'a> {
    pub model: &'a Model<'a>,
    pub focus: &'a Focus,
    pub aim: &'a Aim,
    pub encoding: Encoding<'a>,
    pub cache: &'a mut RangeCache,
    pub space: &'a mut Space,
}

impl Space {
    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn bytes(&self) -> usize {
        self.key_bytes + 96 * self.stories.len() + 48 * self.states.len()
    }

    pub fn standing(&self, state: StateId) -> Standing {
        self.story(state).standing
    }

    /// Makes every state open, and returns those that were not.
    pub fn forget_aim(&mut self) -> VecDeque<StateId> {
        let ended =
            (0..self.len() as StateId).filter(|&state| self.standing(state) != Standing::Open).collect();
        self.stories.iter_mut().for_each(|story| story.standing = Standing::Open);
        ended
    }

    pub fn progress(&self, state: StateId) -> usize {
        self.story(state).progress
    }

    pub fn key(&self, state: StateId) -> &Key {
        &self.story(state).key
    }

    pub fn ranges(&self, state: StateId) -> Rc<Ranges> {
        self.story(state).ranges.clone()
    }

    /// The range of `state`, among its `ranges`.
    pub fn range<'r>(&self, ranges: &'r Ranges, state: StateId) -> &'r Range {
        &ranges.all[self.states[state as usize].1 as usize]
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &Key> {
        self.stories.iter().map(|story| &*story.key)
    }

    /// The state with this key in which the hero can walk to `zone`, if it has been found.
    pub fn find(&self, key: &Key, zone: ZoneId) -> Option<StateId> {
        let story = *self.story_ids.get(key)?;
        self.state_ids.get(&(story, self.stories[story as usize].ranges.of_zone[zone])).copied()
    }

    fn story(&self, state: StateId) -> &Valuation {
        &self.stories[self.states[state as usize].0 as usize]
    }

    fn add_state(&mut self, story: StoryId, zone: ZoneId) -> StateId {
        let state = (story, self.stories[story as usize].ranges.of_zone[zone]);
        *self.state_ids.entry(state).or_insert_with(|| {
            self.states.push(state);
            self.states.len() as StateId - 1
        })
    }
}

impl Explorer<'_> {
    pub fn add_state_at(&mut self, moment: &Moment) -> StateId {
        let (position, aftermath) = Position::at(self.model, moment);
        let story = self.add_story(&position);
        self.space.add_state(story, aftermath.zone.unwrap_or_default())
    }

    fn add_story(&mut self, position: &Position) -> StoryId {
        let key = self.encoding.key(position);
        if let Some(&known) = self.space.story_ids.get(&key) {
            return known;
        }
        let (key, id) = (Rc::new(key), self.space.stories.len() as StoryId);
        let ranges = self.cache.ranges(&View::new(self.model, self.focus, position));
        self.space.key_bytes += key.bytes();
        self.space.story_ids.insert(key.clone(), id);
        let main_quests = self.focus.quests().filter(|&quest| !self.model.world[quest].side);
        self.space.stories.push(Valuation {
            progress: main_quests.map(|quest| position.story.quest(quest).step).sum(),
            key,
            ranges,
            standing: self.aim.standing(self.model.world, &position.story),
        });
        id
    }

    /// Lists the branches of a state, and adds the states that they lead to. `None` if an act has too many outcomes.
    pub fn choices(&mut self, state: StateId) -> Option<Branches> {
        let (story, _) = self.space.states[state as usize];
        let (key, ranges) = (self.space.story(state).key.clone(), self.space.ranges(state));
        let (position, range) = (self.position(story), self.space.range(&ranges, state));
        let view = View::new(self.model, self.focus, &position);
        let is_passing = view.forced_action(range.zones[0]).is_some() || position.prompt.is_some();
        let mut choices = Branches {
            all: Vec::new(),
            supplies: Supplies::default(),
            is_passing,
            is_patient: self.model.is_patient,
        };
        let mut latest = None;
        for opening in Options::new(&view, range).all() {
            // The same action often comes several times in a row, for different zones.
            let known = latest.take().filter(|(action, _)| *action == opening.action);
            let (ends, split) = match known {
                Some((_, ends)) => ends,
                None => self.perform(story, &position, &opening.action)?,
            };
            for &zone in &opening.zones {
                let ends =
                    ends.iter().map(|&(story, moved)| self.space.add_state(story, moved.unwrap_or(zone)));
                let mut outcomes: Vec<_> = ends.collect();
                outcomes.sort_unstable();
                outcomes.dedup();
                if outcomes == [state] && !matches!(opening.action, Act::Conclude(..)) {
                    continue;
                }
                let mut alike =
                    choices.all.iter_mut().rev().take_while(|other| other.opening.is_like(&opening));
                if let Some(same) = alike.find(|other| other.outcomes == outcomes) {
                    same.opening.zones.push(zone);
                    continue;
                }
                let (mut doubts, mut estimates) = (BTreeSet::new(), split.clone());
                let here = Surroundings { view: &view, encoding: &self.encoding, key: &key, range };
                for &need in &opening.needs {
                    let is_met = choices.supplies.can_meet(&here, need, &opening.needs);
                    if is_met { &mut estimates } else { &mut doubts }.insert(need.variable());
                }
                let opening = Opening {
                    action: opening.action.clone(),
                    zones: vec![zone],
                    needs: opening.needs.clone(),
                    // A side quest may be a race. It is lost only if no speed would finish it.
                    is_unavoidable: opening.is_unavoidable
                        || (opening.is_deadline && !matches!(self.aim, Aim::Keep(_))),
                    ..opening
                };
                choices.all.push(Branch { opening, outcomes, doubts, estimates });
            }
            latest = Some((opening.action, (ends, split)));
        }
        Some(choices)
    }

    fn position(&mut self, story: StoryId) -> Rc<Position> {
        let Space { latest, stories, .. } = &mut *self.space;
        latest.take_if(|(known, _)| *known != story);
        let decode = || (story, Rc::new(self.encoding.position(&stories[story as usize].key)));
        latest.get_or_insert_with(decode).1.clone()
    }

    /// Each way in which an action may end, and the items whose counts make the difference between them.
    fn perform(
        &mut self,
        story: StoryId,
        position: &Position,
        action: &Act,
    ) -> Option<(Vec<End>, BTreeSet<Variable>)> {
        let (model, links) = (self.model, &self.model.zones.links);
        let costs_followed_item = |link: LinkId| {
            let toll = links[link].portal().and_then(|portal| model.world[portal].toll);
            toll.is_some_and(|(item, _)| self.focus.follows(Variable::Item(item)))
        };
        let only_moves = match *action {
            Act::Cross(link) if !costs_followed_item(link) && links[link].via.is_none() => {
                Some(links[link].to)
            }
            Act::Wake(_, place) => Some(model.arrival(place)),
            _ => None,
        };
        if only_moves.is_some() && position.opened.is_empty() && !self.focus.follows(Variable::Haven) {
            return Some((vec![(story, only_moves)], BTreeSet::new()));
        }
        let (outcomes, split) = self.encoding.outcomes(position, action)?;
        let ends = outcomes.iter().map(|outcome| (self.add_story(&outcome.position), outcome.zone)).collect();
        Some((ends, split.into_iter().map(Variable::Item).collect()))
    }
}

/// A story that an action leads to, and the zone to which it moves the hero.
type End = (StoryId, Option<ZoneId>);
