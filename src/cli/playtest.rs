//! `farwalk playtest`

use std::{io::Write, path::PathBuf, time::Duration};

use super::{CommandResult, Outcome, Output, count, refuse};
use crate::{
    playtest::{Effort, Lull, Playtest},
    save,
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
        let game = save::read::<save::Snapshot>(path).map_err(refuse)?;
        let game = game.ok_or_else(|| refuse(format!("{} does not exist", path.display())))?;
        game.require_world(world).map_err(|reason| refuse(format!("{} {reason}", path.display())))?;
        if let Some(place) = playtest.load(game) {
            let place = world.place_name(place);
            writeln!(
                out,
                "The story cannot be finished from the saved place, so the hero begins at {place}."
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

    let progress = playtest.progress();
    for &quest in &left {
        let name = quests.name(quest);
        let waits_for = world[quest].after.iter().filter(|earlier| left.contains(earlier));
        let waits_for: Vec<_> = waits_for.map(|&earlier| quests.name(earlier)).collect();
        match stuck.iter().find(|&&(stuck, _)| stuck == quest) {
            Some((_, reason)) => {
                writeln!(out, "STUCK {name}, at step {}: {reason}", progress.quest(quest).step + 1)?;
            }
            None if progress.failed.contains(&quest) => {
                writeln!(out, "CLOSED {name}: a choice or a rival failed it")?;
            }
            None if waits_for.is_empty() => {
                writeln!(out, "NOT BEGUN {name}: this order of play did not lead to it")?;
            }
            None => writeln!(out, "NOT BEGUN {name}: it comes after {}", waits_for.join(" and "))?,
        }
    }
    let total = playtest.efforts.iter().map(|effort| effort.total).sum();
    let (done, level) = (quests.len() - left.len(), progress.level().0);
    writeln!(
        out,
        "{done} of {} finished in {} of play, at level {level}.",
        count(quests.len(), "quest"),
        clock(total)
    )?;
    if let Some(Lull { length, quest, ended_at }) = playtest.longest_lull {
        let (name, place) = (quests.name(quest), world.place_name(ended_at));
        writeln!(out, "The longest lull was {}, on {name}, up to {place}.", clock(length))?;
    }
    writeln!(out, "This was one order of play. `farwalk prove` looks at every order.")?;

    // The playtest passes if no quest is stuck, and either an ending was reached or every main quest is done.
    let has_ended = quests.iter().any(|(id, quest)| !quest.ending.is_empty() && progress.is_done(world, id));
    Ok(Outcome::from_success(stuck.is_empty() && (has_ended || left.iter().all(|&quest| world[quest].side))))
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
