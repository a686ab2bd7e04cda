//! Says what the hero needs in a dead end, and why he cannot have it.

use std::collections::BTreeSet;

use super::{
    Playthrough, Teller,
    aim::{Aim, Standing, lineage},
    play_on::Why,
    replay::Loss,
    variables::Variables,
};
use crate::{story::ReachRules, world::QuestId};

const MOST_LINES: usize = 16;

impl Teller<'_> {
    /// Sentences on what stands between a dead end and `quest` or, with none, the end of the story, and then on the
    /// moves that took away what is needed.
    pub fn reasons(&self, dead_end: &Playthrough, quest: Option<QuestId>) -> Vec<String> {
        let (world, moves) = (self.world(), self.numbered_moves(dead_end));
        let (mut lines, missed) = self.blame(dead_end, quest);
        for loss in missed {
            let Some(&(index, _)) = dead_end.losses.iter().rfind(|&&(_, it)| it == loss) else { continue };
            let what = match loss {
                Loss::Flag(flag, was_set) if world.fact(flag).is_some() => {
                    format!("made `{}` {}", world.flag_name(flag), !was_set)
                }
                Loss::Flag(flag, true) => format!("cleared `{}`", world.flag_name(flag)),
                Loss::Flag(flag, false) => format!("set `{}`", world.flag_name(flag)),
                Loss::Item(item) => format!("took `{}` from him", world[item].id),
                Loss::Quest(quest) => format!("failed `{}`", world[quest].id),
            };
            let number = moves.partition_point(|&(start, _)| start <= index);
            let line = format!("Move {number} {what}");
            lines.extend((number > 0 && !lines.contains(&line)).then_some(line));
        }
        lines
    }

    /// Finishes each step that nothing stops, until it comes to steps that something does.
    fn blame(&self, dead_end: &Playthrough, quest: Option<QuestId>) -> (Vec<String>, Vec<Loss>) {
        let world = self.world();
        let goal = quest.map_or_else(|| Aim::of_world(world), Aim::Keep);
        let wanted: BTreeSet<_> = goal.quests().iter().flat_map(|&quest| lineage(world, quest)).collect();
        let mut why = Why {
            teller: self,
            variables: Variables::new(world),
            reach: ReachRules::new(self.planner),
            state: dead_end.state.clone(),
            flags: dead_end.flags.clone(),
            place: dead_end.place,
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
                return (why.lines, why.missed);
            }
        }
        let line = "No single step is out of reach, but he cannot get through all of them from here";
        (vec![line.to_owned()], Vec::new())
    }
}
