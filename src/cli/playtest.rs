//! `farwalk playtest`

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use super::{
    CommandResult, Outcome, Output, Refusal, count,
    output::Heartbeat,
    overwrite::{Kind, OverwriteGuard},
    refuse, usable_with_report,
};
use crate::{
    load::Loaded,
    play::{Stage, TravelPlugin},
    playtest::{Effort, Lull, News, Playtest, Setback},
    prove::{Aim, Outlook, Playthrough, Teller},
    save::{self, Snapshot},
    source::{Report, did_you_mean, printable},
    world::{GameWorld, QuestId, StepId},
};

#[derive(clap::Args)]
pub(super) struct Options {
    /// Play only what this saved game has left; the file is never written to
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Stop once step N of this quest, counting from 1, is the one in hand
    #[arg(long, value_name = "QUEST:N")]
    until: Option<String>,
    /// Play to this ending, and to no other
    #[arg(long, value_name = "QUEST", conflicts_with = "until")]
    ending: Option<String>,
    /// Write the game as a save once it has got there
    #[arg(long, value_name = "FILE")]
    save_to: Option<PathBuf>,
}

impl Options {
    fn aim(&self, world: &GameWorld) -> Result<Aim, Refusal> {
        let quest = |name: &str| {
            let hint = did_you_mean(name, world.quests().map(|(_, quest)| quest.id.as_str()));
            let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
            world.quest(name).ok_or_else(|| refuse(format!("there is no quest `{name}`{hint}")))
        };
        if let Some(name) = &self.ending {
            let ending = Some(quest(name)?).filter(|&quest| !world[quest].ending.is_empty());
            return Ok(Aim::Any(vec![ending.ok_or_else(|| refuse(format!("`{name}` has no `ending`")))?]));
        }
        let Some(until) = &self.until else { return Ok(Aim::of_world(world)) };
        let (name, number) =
            until.rsplit_once(':').ok_or_else(|| refuse("write --until QUEST:N, such as supper:2"))?;
        let (quest, number) = (quest(name)?, number.parse::<usize>().ok());
        let steps = world[quest].steps.len();
        let number = number.filter(|number| (1..=steps).contains(number));
        let index = number.ok_or_else(|| refuse(format!("`{name}` has steps from 1 to {steps}")))? - 1;
        Ok(Aim::Hold(StepId { quest, index }))
    }

    fn read_save(&self, world: &GameWorld) -> Result<Option<Snapshot>, Refusal> {
        let Some(path) = &self.save else { return Ok(None) };
        let problem = |reason: &str| refuse(format!("{} {reason}", path.display()));
        let game = save::read::<Snapshot>(path).map_err(refuse)?.ok_or_else(|| problem("does not exist"))?;
        game.require_world(world).map_err(|reason| problem(&reason))?;
        if self.save_to.as_ref().is_some_and(|to| same_file::is_same_file(to, path).unwrap_or(false)) {
            return Err(problem("is the save that is played; choose another name for --save-to"));
        }
        Ok(Some(game))
    }
}

pub(super) fn run(loaded: Loaded, options: &Options) -> CommandResult {
    let (world, report) = usable_with_report(loaded)?;
    let (aim, saved, guard) =
        (options.aim(&world)?, options.read_save(&world)?, OverwriteGuard::new(&report));
    options.save_to.iter().try_for_each(|path| guard.permit(path, Kind::Save))?;
    let travel = TravelPlugin::new(world);
    let (world, mut heartbeat, mut written) = (travel.stage.clone(), Heartbeat::new(), Ok(()));
    let mut on_news = |news| match news {
        News::Finished { quest, number, effort } if written.is_ok() => {
            let line =
                format!("[{number}/{}] {}: {}", world.quests().len(), world[quest].id, describe(effort));
            written = say(&line);
        }
        News::Finished { .. } => {}
        News::Working(time) => {
            heartbeat.show(format_args!("Still playing, after {} of play...", Clock(time)));
        }
    };
    let mut playtest = Playtest::new(travel, &mut on_news);
    if let Some(place) = saved.and_then(|game| playtest.load(game)) {
        let place = world.place_name(place);
        say(&format!("The story cannot be finished from the saved place, so the hero begins at {place}."))?;
    }

    let has_passed = match aim {
        Aim::Hold(step) => play_until(&mut playtest, step)?,
        _ => play_everything(&mut playtest, &aim, &report)?,
    };
    if let Some(path) = options.save_to.as_ref().filter(|_| has_passed) {
        guard.write_save(path, &playtest.save())?;
    }
    drop(playtest);
    written?;
    Ok(Outcome::from_success(has_passed))
}

fn say(line: &str) -> io::Result<()> {
    writeln!(Output::new(), "{}", printable(line))
}

fn play_until(playtest: &mut Playtest, step: StepId) -> io::Result<bool> {
    let (world, result) = (playtest.world(), playtest.play(&Aim::Hold(step)));
    let name = format!("step {} of {}", step.index + 1, world[step.quest].id);
    say(&match &result {
        Ok(()) => {
            let place = world.place_name(playtest.moment().place);
            format!("After {} of play, {name} is in hand, at {place}.", Clock(playtest.tally.time))
        }
        Err(Setback::NoLine) => format!("No order of play comes to rest with {name} in hand."),
        Err(setback) => format!("STUCK on the way to {name}: {}", playtest.explain(step, setback)),
    })?;
    Ok(result.is_ok())
}

/// Returns whether `story` was reached, and no other quest is stuck.
fn play_everything(playtest: &mut Playtest, story: &Aim, report: &Report) -> io::Result<bool> {
    let (world, first) = (&playtest.world(), playtest.moment());
    let setbacks = playtest.play_everything(story);
    let (last, teller) = (Playthrough::at(playtest.moment()), Teller { planner: world.planner(), report });
    let is_told = story.is_reached(world, &last.moment.story);
    let (outlook, mut is_stuck) = (std::cell::LazyCell::new(|| Outlook::new(world.planner(), &first)), false);
    for (quest, _) in world.quests().filter(|&(quest, _)| !last.moment.story.is_done(world, quest)) {
        let name = &world[quest].id;
        match setbacks.iter().find(|(step, _)| step.quest == quest) {
            Some((_, Setback::NoLine)) if is_told && outlook.can_finish(Some(quest)) == Some(true) => {
                say(&format!(
                    "LOST {name}: this order of play left no way to finish it, though another does"
                ))?;
            }
            Some((step, setback)) => {
                is_stuck = true;
                say(&format!(
                    "STUCK {name}, at step {}: {}",
                    step.index + 1,
                    playtest.explain(*step, setback)
                ))?;
                let reasons = matches!(setback, Setback::NoLine).then(|| teller.reasons(&last, Some(quest)));
                reasons.into_iter().flatten().try_for_each(|reason| say(&format!("  {reason}.")))?;
            }
            None => say(&why_not_played(world, &last, quest))?,
        }
    }
    let (done, quests) = (playtest.finished_quests(world).count(), count(world.quests().len(), "quest"));
    let (time, level) = (Clock(playtest.tally.time), last.moment.story.level().0);
    say(&format!("{done} of {quests} finished in {time} of play, at level {level}."))?;
    if let Some(Lull { length, quest, ended_at }) = playtest.tally.longest_lull {
        let quest = quest.map(|quest| format!(" on {},", world[quest].id)).unwrap_or_default();
        say(&format!(
            "The longest lull was {},{quest} up to {}.",
            Clock(length),
            world.place_name(ended_at)
        ))?;
    }
    say("This was one order of play. `farwalk prove` looks at every order.")?;
    Ok(is_told && !is_stuck)
}

fn why_not_played(world: &Stage, last: &Playthrough, quest: QuestId) -> String {
    let waits_for = world[quest].after.iter().filter(|&&earlier| !last.moment.story.is_done(world, earlier));
    let (name, waits_for): (_, Vec<_>) =
        (&world[quest].id, waits_for.map(|&it| world[it].id.as_str()).collect());
    if last.moment.story.failed.contains(&quest) {
        let timer = world.story.timers.iter().find(|timer| world[timer.topic].reward.fail.contains(&quest));
        let cause = timer.map_or("a choice or a rival".to_owned(), |timer| {
            format!("the timer `{}`, or a choice,", timer.id)
        });
        format!("CLOSED {name}: {cause} failed it")
    } else if waits_for.is_empty() {
        format!("NOT BEGUN {name}: this order of play did not lead to it")
    } else {
        format!("NOT BEGUN {name}: it comes after {}", waits_for.join(" and "))
    }
}

fn describe(effort: Effort) -> String {
    let defeats = if effort.defeats > 0 {
        format!(", {}", count(effort.defeats as usize, "defeat"))
    } else {
        String::new()
    };
    let portals = count(effort.portals as usize, "portal");
    format!("walking {}, in all {}, {portals}{defeats}", Clock(effort.walking), Clock(effort.total))
}

/// A time in minutes and seconds.
struct Clock(Duration);

impl std::fmt::Display for Clock {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{:02}", self.0.as_secs() / 60, self.0.as_secs() % 60)
    }
}
