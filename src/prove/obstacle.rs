//! Says what the hero needs in a dead end, and why he cannot have it.

use std::collections::BTreeSet;

use super::{
    Playthrough, Teller,
    aim::{Aim, Standing, prerequisites},
    play_on::Why,
    replay::Loss,
    variables::{Variable, Variables},
};
use crate::{story::ReachRules, world::QuestId};

const MOST_LINES: usize = 16;

impl Teller<'_> {
    /// Sentences on what stands between a dead end and `quest` or, with none, the end of the story, and then on the
    /// moves that took away what is needed.
    pub fn reasons(&self, dead_end: &Playthrough, quest: Option<QuestId>) -> Vec<String> {
        let (world, moves) = (self.world(), self.numbered_moves(dead_end));
        // A journey may lead into a trap that he could go round, so it is blamed only if nothing else is.
        let Some(Why { mut lines, missed, passed, .. }) =
            [false, true].into_iter().find_map(|travels| self.blame(dead_end, quest, travels))
        else {
            return vec![
                "No single step is out of reach, but he cannot get through all of them from here".to_owned(),
            ];
        };
        for loss in missed {
            let (what, variable) = match loss {
                Loss::Flag(flag, was_set) => {
                    let name = world.flag_name(flag);
                    let what = match (world.fact(flag), was_set) {
                        (Some(_), _) => format!("made `{name}` {}", !was_set),
                        (None, true) => format!("cleared `{name}`"),
                        (None, false) => format!("set `{name}`"),
                    };
                    (what, Variable::behind(world, flag))
                }
                Loss::Item(item) => (format!("took `{}` from him", world[item].id), Variable::Item(item)),
                Loss::Quest(quest) => (format!("failed `{}`", world[quest].id), Variable::Quest(quest)),
            };
            let area = passed
                .iter()
                .rfind(|&&area| Variable::changed_by(&world[area].reward).any(|it| it == variable));
            let by_area =
                area.map(|&area| self.cite(&format!("On his way there, an area {what}"), world[area].span));
            let made = dead_end.losses.iter().rfind(|&&(_, it)| it == loss);
            let number = made.map_or(0, |&(index, _)| moves.partition_point(|&(start, _)| start <= index));
            let line = by_area.or((number > 0).then(|| format!("Move {number} {what}")));
            lines.extend(line.filter(|line| !lines.contains(line)));
        }
        lines
    }

    /// Finishes each step that nothing stops, until it comes to steps that something does. `None` if there are none.
    fn blame(&self, dead_end: &Playthrough, quest: Option<QuestId>, travels: bool) -> Option<Why<'_>> {
        let world = self.world();
        let goal = quest.map_or_else(|| Aim::of_world(world), Aim::Keep);
        let wanted: BTreeSet<_> =
            goal.quests().iter().flat_map(|&quest| prerequisites(world, quest)).collect();
        let mut why = Why {
            teller: self,
            variables: Variables::new(world),
            reach: ReachRules::new(self.planner),
            state: dead_end.moment.story.clone(),
            flags: dead_end.moment.flags.clone(),
            place: dead_end.moment.place,
            travels,
            passed: Vec::new(),
            lines: Vec::new(),
            missed: Vec::new(),
            pending: Vec::new(),
            deeds: 0,
        };
        while goal.standing(world, &why.state) != Standing::Won {
            let is_done = |&quest: &QuestId| why.state.is_done(world, quest);
            let next =
                wanted.iter().filter(|quest| !is_done(quest) && world[**quest].after.iter().all(is_done));
            let next: Vec<_> = next.copied().collect();
            (why.lines, why.missed, why.deeds) = (Vec::new(), Vec::new(), 0);
            if !next.into_iter().any(|quest| why.advance_to(quest, why.state.quest(quest).step + 1)) {
                let mut told = BTreeSet::new();
                why.lines.retain(|line| told.insert(line.clone()));
                why.lines.truncate(MOST_LINES);
                return Some(why);
            }
        }
        None
    }
}
