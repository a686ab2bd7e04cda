//! `farwalk playtest`

use std::{
    io::{self, Write},
    time::Duration,
};

use super::{CommandResult, Outcome, count};
use crate::{
    play::playtest::{Effort, Playtest},
    world::GameWorld,
};

pub(super) fn run(world: GameWorld) -> CommandResult {
    let mut playtest = Playtest::new(world);
    let stage = playtest.stage();
    let world = stage.world();
    let quests = &world.story.quests;
    let mut out = io::stdout().lock();

    let mut left: Vec<_> = quests.iter().map(|(quest, _)| quest).collect();
    let stuck = loop {
        let result = playtest.play_a_step();
        let finished: Vec<_> =
            left.extract_if(.., |quest| playtest.progress().is_done(world, *quest)).collect();
        for (number, quest) in (quests.len() - left.len() - finished.len() + 1..).zip(finished) {
            let effort = describe(playtest.efforts[quest.index()]);
            writeln!(out, "[{number}/{}] {}: {effort}", quests.len(), quests.name(quest))?;
        }
        if let Err(stuck) = result {
            break stuck;
        }
    };

    for &quest in &left {
        let name = quests.name(quest);
        if let Some((_, reason)) = stuck.iter().find(|&&(stuck, _)| stuck == quest) {
            writeln!(out, "STUCK {name}, at step {}: {reason}", playtest.progress().quest(quest).step + 1)?;
        } else {
            let waits_for = world[quest].after.iter().filter(|earlier| left.contains(earlier));
            let waits_for: Vec<_> = waits_for.map(|&earlier| quests.name(earlier)).collect();
            writeln!(out, "NOT BEGUN {name}: it comes after {}", waits_for.join(" and "))?;
        }
    }
    let total = playtest.efforts.iter().map(|effort| effort.total).sum();
    let (done, level) = (quests.len() - left.len(), playtest.progress().level().0);
    writeln!(
        out,
        "{done} of {} finished in {} of play, at level {level}.",
        count(quests.len(), "quest"),
        clock(total)
    )?;
    Ok(Outcome::from_success(left.is_empty()))
}

fn describe(effort: Effort) -> String {
    let defeats = if effort.defeats > 0 {
        format!(", {}", count(effort.defeats as usize, "defeat"))
    } else {
        String::new()
    };
    let portals = count(effort.portals as usize, "portal");
    format!("walking {}, in all {}, {portals}{defeats}", clock(effort.walking), clock(effort.total))
}

fn clock(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}
