//! `farwalk prove`

use std::io::{self, Write};

use serde_json::{Value, json};

#[cfg(feature = "game")]
use super::overwrite::{Kind, OverwriteGuard};
use super::{CommandResult, Outcome, Output, count, output::Heartbeat, usable_with_report};
use crate::{
    load::Loaded,
    nav::Planner,
    prove::{Budget, Playthrough, Proof, Subject, Teller, Verdict, prove},
    source::printable,
    world::QuestId,
};

const ASSUMED: &str = "Assumed: every fight can be won, a chance drop comes in the end, monsters and \
    objects come back, and whatever repeats by the clock leaves time enough.";

#[derive(clap::Args)]
pub(super) struct Options {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Give up after looking at this many states
    #[arg(long, value_name = "N", default_value_t = Budget::DEFAULT.states)]
    max_states: usize,
    /// Give up when the states take this many megabytes
    #[arg(long, value_name = "MB", default_value_t = Budget::DEFAULT.megabytes)]
    max_memory: usize,
    /// Write the dead end, if there is one, as a saved game
    #[cfg(feature = "game")]
    #[arg(long, value_name = "FILE")]
    save_to: Option<std::path::PathBuf>,
}

pub(super) fn run(loaded: Loaded, options: &Options) -> CommandResult {
    let (world, report) = usable_with_report(loaded)?;
    #[cfg(feature = "game")]
    if let Some(path) = &options.save_to {
        OverwriteGuard::new(&report).permit(path, Kind::Save)?;
    }
    let planner = Planner::new(world);
    let mut heartbeat = Heartbeat::new();
    let budget = Budget { states: options.max_states, megabytes: options.max_memory };
    let proof = prove(&planner, budget, |states| {
        heartbeat.show(format_args!("Still searching, after {states} states..."));
    });

    let teller = Teller { planner: &planner, report: &report };
    let mut out = Output::new();
    if options.json {
        writeln!(out, "{}", escape_controls(&as_json(&teller, &proof).to_string()))?;
    } else {
        write_text(&mut out, &teller, &proof)?;
    }
    #[cfg(feature = "game")]
    if let (Some(path), Verdict::DeadEnd(dead_end)) = (&options.save_to, &proof.verdict) {
        let game = crate::save::Snapshot::of_moment(planner.world(), &dead_end.moment);
        OverwriteGuard::new(&report).write_save(path, &game)?;
    }
    Ok(match proof.verdict {
        Verdict::Unknown(_) => Outcome::UNKNOWN,
        verdict => Outcome::from_success(matches!(verdict, Verdict::Safe)),
    })
}

fn write_text(out: &mut Output, teller: &Teller, Proof { verdict, lists, states }: &Proof) -> io::Result<()> {
    let mut lines = Vec::new();
    match verdict {
        Verdict::Safe => lines.push("Safe: the story can be finished after any order of play.".to_owned()),
        Verdict::DeadEnd(dead_end) => {
            lines.push("Dead end: a player can get stuck.".to_owned());
            lines.extend(story(teller, dead_end, None));
        }
        Verdict::Unknown(reason) => lines.push(format!("Unknown: {}.", reason.explain())),
    }
    for (quest, dead_end) in &lists.lost {
        let subject = teller.subject(Subject::Quest(*quest));
        lines.extend([String::new(), format!("Though it has not failed, {subject} can be lost for good.")]);
        lines.extend(story(teller, dead_end, Some(*quest)));
    }
    let undecided = "The search gave up on these, and a larger --max-states may decide them:";
    for (heading, subjects) in
        [("No order of play reaches:", &lists.unreached), (undecided, &lists.undecided)]
    {
        if !subjects.is_empty() {
            lines.extend([String::new(), heading.to_owned()]);
            lines.extend(subjects.iter().map(|&subject| format!("  {}", teller.subject(subject))));
        }
    }
    lines.extend([String::new(), format!("Looked at {}. {ASSUMED}", count(*states, "state"))]);
    lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
}

/// The moves to a dead end, and what then stands in the way of `quest` or of the story's end.
fn story(teller: &Teller, dead_end: &Playthrough, quest: Option<QuestId>) -> Vec<String> {
    let (moves, fatal) = teller.moves(dead_end);
    let mut lines: Vec<_> = (1..).zip(moves).map(|(number, line)| format!("{number:>4}. {line}.")).collect();
    lines.push(match fatal {
        0 => "There is no way from the very start.".to_owned(),
        _ => format!("After move {fatal} there is no way back."),
    });
    lines.extend(teller.reasons(dead_end, quest).into_iter().map(|line| format!("  {line}.")));
    lines
}

fn as_json(teller: &Teller, Proof { verdict, lists, states }: &Proof) -> Value {
    let world = teller.planner.world();
    let describe = |dead_end: &Playthrough, quest: Option<QuestId>| {
        let quests = world.quests();
        let steps: Value =
            quests.map(|(id, quest)| (&quest.id, dead_end.moment.story.quest(id).step)).collect();
        let ((moves, fatal), place) = (teller.moves(dead_end), dead_end.moment.place);
        json!({
            "scene": world[place.scene].id, "at": [place.cell.x, place.cell.y], "steps": steps,
            "moves": moves, "no_way_back_after": fatal, "why": teller.reasons(dead_end, quest),
        })
    };
    let (name, mut object) = match verdict {
        Verdict::Safe => ("safe", json!({})),
        Verdict::DeadEnd(dead_end) => ("dead end", describe(dead_end, None)),
        Verdict::Unknown(reason) => ("unknown", json!({ "reason": reason.explain() })),
    };
    let lost = lists.lost.iter().map(|(quest, dead_end)| {
        let mut object = describe(dead_end, Some(*quest));
        object["quest"] = json!(world[*quest].id);
        object
    });
    let in_words = |subjects: &[Subject]| subjects.iter().map(|&subject| teller.subject(subject)).collect();
    object["verdict"] = json!(name);
    object["lost"] = lost.collect();
    object["unreached"] = in_words(&lists.unreached);
    object["undecided"] = in_words(&lists.undecided);
    object["states"] = json!(states);
    object["assumed"] = json!(ASSUMED);
    object
}

/// Escapes the control characters from U+007F up. JSON allows them unescaped, but a terminal may obey them.
fn escape_controls(json: &str) -> String {
    let escape =
        |letter: char| if letter.is_control() { format!("\\u{:04x}", letter as u32) } else { letter.into() };
    json.chars().map(escape).collect()
}
