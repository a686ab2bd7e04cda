//! A search with no reductions: every cell, flag, quest and count.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::rules::{Game, Rules};
use crate::{
    prove::Move,
    story::StoryState,
    world::{ActorId, FlagId, PortalId, SceneId, TopicId},
};

/// Counts stop here, so that the search ends. The generated worlds ask for far fewer.
const MOST_ITEMS: u32 = 7;
const MOST_XP: u32 = 50;
const MOST_DEFEATS: u32 = 2;

impl Game {
    fn key(&self) -> Vec<u8> {
        let StoryState { quests, failed, bag, xp, haven, .. } = &self.story;
        let lists: [Vec<usize>; 7] = [
            quests.iter().flat_map(|quest| [quest.step, quest.count as usize]).collect(),
            failed.iter().map(|quest| quest.index()).collect(),
            bag.iter().flat_map(|(item, &count)| [item.index(), count as usize]).collect(),
            self.flags.iter().map(FlagId::index).collect(),
            self.opened.iter().map(|area| area.index()).collect(),
            vec![
                *xp as usize,
                self.place.scene.index(),
                self.place.cell.x as usize,
                self.place.cell.y as usize,
            ],
            [
                haven.map(SceneId::index),
                self.area_prompt.map(TopicId::index),
                self.object_prompt.map(ActorId::index),
                self.menu.as_ref().map(|(replies, ..)| replies[0].index()),
                self.crossing.map(PortalId::index),
            ]
            .map(|index| index.map_or(0, |index| index + 1))
            .into(),
        ];
        lists.iter().flat_map(|list| list.iter().map(|&number| number as u8).chain([u8::MAX])).collect()
    }

    fn clamped(mut self) -> Self {
        self.story.bag.values_mut().for_each(|count| *count = MOST_ITEMS.min(*count));
        self.story.quests.iter_mut().for_each(|quest| quest.count = quest.count.min(MOST_DEFEATS));
        self.story.xp = self.story.xp.min(MOST_XP);
        self
    }
}

/// Every game that can come about.
pub struct Oracle {
    pub games: Vec<Game>,
    /// The ends of conversations that some game reaches.
    pub concluded: BTreeSet<TopicId>,
    numbers: FxHashMap<Vec<u8>, usize>,
    /// For each game, those from which a move other than a mishap leads to it.
    earlier: Vec<Vec<usize>>,
}

impl Oracle {
    /// `None` if there are more than `most_games`.
    pub fn new(rules: &Rules, most_games: usize) -> Option<Self> {
        let first = rules.new_game().clamped();
        let numbers = FxHashMap::from_iter([(first.key(), 0)]);
        let mut oracle =
            Self { games: vec![first], concluded: BTreeSet::new(), numbers, earlier: vec![Vec::new()] };
        for from in 0..most_games {
            let Some(game) = oracle.games.get(from) else { return Some(oracle) };
            let game = game.clone();
            for (made, next) in rules.moves(&game) {
                if let Move::Conclude { topic, .. } = made {
                    oracle.concluded.insert(topic);
                }
                let next = next.clamped();
                let to = *oracle.numbers.entry(next.key()).or_insert_with(|| {
                    oracle.games.push(next);
                    oracle.earlier.push(Vec::new());
                    oracle.games.len() - 1
                });
                oracle.earlier[to].extend((!rules.is_mishap(&game, &made)).then_some(from));
            }
        }
        None
    }

    pub fn number(&self, game: &Game) -> Option<usize> {
        self.numbers.get(&game.clone().clamped().key()).copied()
    }

    /// For each game, whether it can lead to one that `is_won` without a mishap.
    pub fn can_win(&self, is_won: impl Fn(&StoryState) -> bool) -> Vec<bool> {
        let mut can_win = vec![false; self.games.len()];
        let mut waiting: Vec<_> =
            (0..self.games.len()).filter(|&game| is_won(&self.games[game].story)).collect();
        while let Some(game) = waiting.pop() {
            if !std::mem::replace(&mut can_win[game], true) {
                waiting.extend(&self.earlier[game]);
            }
        }
        can_win
    }
}
