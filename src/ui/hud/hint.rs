//! A step's Hint button in the tracker, and what the hint says.

use bevy::{prelude::*, text::Underline};

use crate::{
    play::{Advice, Intent},
    prove::{Lead, LeadAct},
    ui::{
        Action, Localization,
        buttons::clickable,
        input::Control,
        tones::{CLEAR, EDGE, HEADING, LINK, NOTE, Rim, WELL},
        widgets::{SMALL, column, edged},
    },
    world::{GameWorld, Role, StepId},
};

/// What a lead asks for. `task` gives the tracker's own words for a step.
fn describe(
    locale: &Localization,
    world: &GameWorld,
    lead: &Lead,
    task: impl Fn(StepId) -> String,
) -> String {
    let with = |key, name| locale.with(key, [("target", locale.of(name).into())]);
    match lead.act {
        LeadAct::Step(step) => task(step),
        LeadAct::Meet(actor) => {
            let key = match world[actor].role {
                Role::Character => "task-talk",
                Role::Monster(_) => "task-defeat-one",
                Role::Object { .. } => "task-use",
            };
            with(key, &world[actor].name)
        }
        LeadAct::Go(_) => with("task-reach", &world[lead.scene].name),
        LeadAct::Eat(item) => with("hint-eat", &world[item].name),
        LeadAct::Wait => locale.get("hint-wait"),
    }
}

/// The replies to give, in order.
fn replies(locale: &Localization, world: &GameWorld, lead: &Lead) -> Vec<String> {
    let replies =
        lead.reply.into_iter().flat_map(|last| world.lineage(last)).filter(|&it| world[it].is_reply);
    let mut lines: Vec<_> =
        replies.map(|it| locale.with("hint-say", [("reply", locale.topic(world, it).into())])).collect();
    lines.reverse();
    lines
}

/// Shows the `advice` for `step` with its `link`, and the button for as long as there is a plainer hint to be had.
pub(super) fn show(
    list: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    step: StepId,
    advice: Option<&Advice>,
    link: Option<Intent>,
    has_key: bool,
    task: impl Fn(StepId) -> String,
) {
    let node = Node { padding: UiRect::horizontal(px(9)), flex_shrink: 0.0, ..column(3.0) };
    list.spawn(node).with_children(|hint| {
        let lines = match advice {
            None => Vec::new(),
            Some(Advice::Nudge(words)) => vec![locale.of(words).to_owned()],
            Some(Advice::Searching) => vec![locale.get("hint-searching")],
            Some(Advice::Where(lead)) => {
                vec![locale.with("hint-where", [("scene", locale.of(&world[lead.scene].name).into())])]
            }
            Some(Advice::What(lead)) => vec![describe(locale, world, lead, task)],
            Some(Advice::Link(lead, nudge)) => {
                if let Some(nudge) = nudge {
                    hint.spawn(locale.text(locale.of(nudge), SMALL, NOTE));
                }
                let words = (locale.text(describe(locale, world, lead, task), SMALL + 1.0, LINK), Underline);
                let mut row = hint.spawn((column(0.0), children![words]));
                if let Some(intent) = link {
                    row.insert(clickable(Action::Play(intent), CLEAR));
                }
                replies(locale, world, lead)
            }
        };
        for line in lines {
            hint.spawn(locale.text(line, SMALL, NOTE));
        }
        if !matches!(advice, Some(Advice::Link(..))) {
            let label = locale.get(if advice.is_some() { "hint-more" } else { "hint" });
            let key = locale.binding(Control::Hint).filter(|_| has_key);
            let label = key.map_or(label.clone(), |key| format!("{label} ({key})"));
            let node = Node { padding: UiRect::axes(px(8), px(1)), align_self: AlignSelf::End, ..edged(9.0) };
            hint.spawn((
                node,
                Rim(EDGE.with_alpha(0.6)),
                clickable(Action::Play(Intent::Hint(step)), WELL),
                children![locale.line(label, SMALL - 1.0, HEADING)],
            ));
        }
    });
}
