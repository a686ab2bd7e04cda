//! `farwalk playtest`

use std::{io::Write, path::PathBuf, time::Duration};

use super::{CommandResult, Outcome, Output, count, refuse};
use crate::{
    play::{
        playtest::{Effort, Playtest},
        save,
    },
    world::GameWorld,
};

#[derive(clap::Args)]
pub(super) struct Options {
    /// Play only what this saved game has left; the file is never written to
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub(super) fn run(world: GameWorld, options: &Options) -> CommandResult {
    let mut playtest = Playtest::new(world);
    let world = &playtest.world();
    let quests = &world.story.quests;
    let mut out = Output::new();

    if let Some(path) = &options.save {
        let game = save::read(path).map_err(refuse)?;
        let game = game.ok_or_else(|| refuse(format!("{} does not exist", path.display())))?;
        if let Some(place) = playtest.load(game) {
            let place = world.place_name(place);
            writeln!(
                out,
                "No route leads from the saved place to a main quest, so the hero begins at {place}."
            )?;
        }
    }

    let ids = quests.iter().map(|(quest, _)| quest);
    let mut left: Vec<_> = ids.filter(|&quest| !playtest.progress().is_done(world, quest)).collect();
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
