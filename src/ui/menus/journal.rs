//! The journal: what was said, quest by quest.

use bevy::prelude::*;

use super::{buttons, page};
use crate::{
    play::Seen,
    story::{Said, StoryState},
    ui::{
        Action, Localization, Menu,
        tones::{ACCENT, CLEAR, FAINT, HEADING, NOTE, TEXT},
        widgets::{BODY, KeepsScroll, SMALL, clickable, column, rule},
    },
    world::{GameWorld, QuestId, Speaker},
};

pub(super) fn show(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    state: &StoryState,
    Seen { journal, counts_said, .. }: &Seen,
    chosen: Option<QuestId>,
) {
    let lines = |quest| {
        journal.entries(world, quest).into_iter().flatten().map(|said| {
            let then = said.words(world).zip(counts_said.get(&said.key(world)));
            let then = then.map(|(words, counts)| counts.fill_in(locale.as_written(words)));
            match said {
                Said::Line(line) => (line.speaker, then.unwrap_or_else(|| locale.of(&line.words).to_owned())),
                Said::Reply(reply) => (Speaker::Hero, then.unwrap_or_else(|| locale.topic(world, reply))),
            }
        })
    };
    let mut quests: Vec<_> = journal.0.keys().copied().collect();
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
    let background = if is_chosen { ACCENT.with_alpha(0.35) } else { CLEAR };
    (
        node,
        clickable(Action::Open(Menu::Journal(Some(quest))), background),
        children![locale.text(
            locale.of(&world[quest].name).to_owned(),
            BODY,
            if is_over { FAINT } else { HEADING }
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
    let colour = if name.is_some() { TEXT } else { NOTE };
    let mut entry = text.spawn(Node { flex_shrink: 0.0, ..column(1.0) });
    if let Some(name) = name {
        entry.with_child(locale.text(name, SMALL, HEADING));
    }
    entry.with_child(locale.text(words, BODY, colour));
}
