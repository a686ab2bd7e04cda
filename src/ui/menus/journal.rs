//! The journal: what was said in each finished step, quest by quest. No text is stored: it is rebuilt from
//! the story's state and the replies that were chosen, so it follows the current language.

use bevy::prelude::*;

use super::{buttons, page};
use crate::{
    play::story::Seen,
    story::StoryState,
    ui::{
        Action, Localization, Menu,
        theme::{BODY, FAINT, GOLD, KeepsScroll, PAPER, SKY, SMALL, VERMILION, clickable, column, rule},
    },
    world::{Beat, Flags, GameWorld, QuestId, Script, Speaker, StepId},
};

pub(super) fn show(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    state: &StoryState,
    flags: &Flags,
    seen: &Seen,
    chosen: Option<QuestId>,
) {
    let lines = |quest| {
        state
            .finished_steps(quest)
            .filter(|&step| seen.has_played(world, step))
            .flat_map(|step| transcript(locale, world, flags, seen, step))
    };
    let quests = world.story.quests.iter().map(|(quest, _)| quest);
    let mut quests: Vec<_> = quests.filter(|&quest| lines(quest).next().is_some()).collect();
    quests.sort_by_key(|&quest| (state.is_over(world, quest), world[quest].side, std::cmp::Reverse(quest)));
    let chosen = quests.iter().copied().find(|&quest| Some(quest) == chosen).or(quests.first().copied());

    page(slot, locale, "journal", 880.0, |page| {
        if let Some(chosen) = chosen {
            let scrolling = |gap| Node { overflow: Overflow::scroll_y(), ..column(gap) };
            page.spawn(Node { height: px(380), min_height: px(0), column_gap: px(18), ..default() })
                .with_children(|body| {
                    let list = Node { width: px(240), flex_shrink: 0.0, ..scrolling(2.0) };
                    body.spawn((list, KeepsScroll("quests".into()))).with_children(|list| {
                        for quest in quests {
                            list.spawn(tab(
                                locale,
                                world,
                                quest,
                                state.is_over(world, quest),
                                quest == chosen,
                            ));
                        }
                    });
                    body.spawn(Node { flex_grow: 1.0, flex_basis: px(0), ..scrolling(10.0) }).with_children(
                        |text| lines(chosen).for_each(|line| show_line(text, locale, world, line)),
                    );
                });
        } else {
            page.spawn(locale.floating(locale.get("journal-empty"), BODY, FAINT));
        }
        page.spawn(rule());
        buttons(page, locale, [("back", Action::Back)]);
    });
}

/// The lines of a finished step, with the replies that were chosen in it.
fn transcript(
    locale: &Localization,
    world: &GameWorld,
    flags: &Flags,
    seen: &Seen,
    step: StepId,
) -> Vec<(Speaker, String)> {
    let spoken = |script: &Script| -> Vec<_> {
        flags
            .select(script)
            .filter_map(Beat::line)
            .map(|line| (line.speaker, locale.of(&line.words).to_owned()))
            .collect()
    };
    let (mut lines, mut replies) = (spoken(&world[step].say), &world[step].replies);
    while let Some(&reply) = replies.iter().find(|&&reply| seen.has_chosen(world, step, reply)) {
        lines.push((Speaker::Hero, locale.topic(world, reply)));
        lines.extend([&world[reply].say, &world[reply].afterwards].into_iter().flat_map(spoken));
        replies = &world[reply].replies;
    }
    lines.extend(spoken(&world[step].afterwards));
    lines
}

fn tab(
    locale: &Localization,
    world: &GameWorld,
    quest: QuestId,
    is_over: bool,
    is_chosen: bool,
) -> impl Bundle {
    let node = Node {
        padding: UiRect::axes(px(9), px(5)),
        border_radius: BorderRadius::all(px(4)),
        flex_shrink: 0.0,
        ..column(0.0)
    };
    let background = if is_chosen { VERMILION.with_alpha(0.35) } else { Color::NONE };
    (
        node,
        clickable(Action::Open(Menu::Journal(Some(quest))), background),
        children![locale.text(
            locale.of(&world[quest].name).to_owned(),
            BODY,
            if is_over { FAINT } else { GOLD }
        )],
    )
}

fn show_line(
    text: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    (speaker, words): (Speaker, String),
) {
    let name = locale.speaker(world, speaker);
    let colour = if name.is_some() { PAPER } else { SKY };
    let mut entry = text.spawn(Node { flex_shrink: 0.0, ..column(1.0) });
    if let Some(name) = name {
        entry.with_child(locale.text(name, SMALL, GOLD));
    }
    entry.with_child(locale.text(words, BODY, colour));
}
