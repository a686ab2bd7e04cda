//! What was said: quest by quest in the journal, and all of it in the history.

use bevy::prelude::*;

use super::{button_row, icon_entry, page};
use crate::{
    play::Seen,
    story::{Counts, Said, StoryState},
    ui::{
        Action, Localization, Menu,
        buttons::clickable,
        scrolling::{BAR_ROOM, scrolling},
        tones::{ACCENT, CLEAR, FAINT, HEADING, NOTE, TEXT},
        widgets::{BODY, SMALL, column, filling, rule},
    },
    view::ImageCache,
    world::{Flags, GameWorld, QuestId, Speaker},
};

const PAGE_LINES: usize = 40;

#[derive(Component)]
pub(super) struct OpensAtEnd;

/// Limits the scroll position to the real end of the list, so that the wheel works at once.
pub(super) fn settle_at_end(
    list: Single<(&ComputedNode, &mut ScrollPosition), (With<OpensAtEnd>, Changed<ComputedNode>)>,
) {
    let (node, mut position) = list.into_inner();
    if !node.is_empty() {
        position.y = position.y.min(node.scroll_position.y * node.inverse_scale_factor());
    }
}

pub(super) fn show(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    state: &StoryState,
    Seen { journal, counts_said, .. }: &Seen,
    chosen: Option<QuestId>,
) {
    let lines = |quest| {
        journal
            .entries(world, quest)
            .into_iter()
            .flatten()
            .map(|said| words(locale, world, said, counts_said.get(&said.key(world))))
    };
    let mut quests: Vec<_> = journal.0.keys().copied().collect();
    quests.sort_by_key(|&quest| (state.is_over(world, quest), world[quest].side, std::cmp::Reverse(quest)));
    let chosen = quests.iter().copied().find(|&quest| Some(quest) == chosen).or(quests.first().copied());

    page(slot, locale, "journal", 880.0, |page| {
        if let Some(chosen) = chosen {
            page.spawn(Node { height: px(380), min_height: px(0), column_gap: px(18), ..default() })
                .with_children(|body| {
                    let list = scrolling(Node { width: px(240), flex_shrink: 0.0, ..column(2.0) });
                    body.spawn(list).with_children(|list| {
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
                    body.spawn((scrolling(filling(column(10.0))), Name::new(world[chosen].id.clone())))
                        .with_children(|text| {
                            lines(chosen).for_each(|line| show_line(text, locale, world, line));
                        });
                });
        } else {
            page.spawn(locale.floating(locale.get("journal-empty"), BODY, FAINT));
        }
        page.spawn(rule());
        let clues = (world.story.clues.len() > 0).then_some(("clues", Action::Open(Menu::Clues)));
        button_row(
            page,
            locale,
            clues.into_iter().chain([("history", Action::Open(Menu::History(0))), ("back", Action::Back)]),
        );
    });
}

/// Shows the clues that hold, with the last of the files first.
pub(super) fn show_clues(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    flags: &Flags,
    images: &mut ImageCache,
) {
    let clues: Vec<_> = world.known_clues(flags).map(|clue| &world.story.clues[clue]).collect();
    page(slot, locale, "clues", 760.0, |page| {
        if clues.is_empty() {
            page.spawn(locale.floating(locale.get("clues-empty"), BODY, FAINT));
        }
        page.spawn(scrolling(Node { max_height: px(400), ..column(10.0) })).with_children(|list| {
            for clue in clues.into_iter().rev() {
                let icon = clue.icon.map(|icon| images.image(world.art.icons[icon]));
                icon_entry(
                    list,
                    locale,
                    icon,
                    locale.of(&clue.name),
                    (locale.of(&clue.text).to_owned(), BODY - 1.0, TEXT),
                );
            }
        });
        page.spawn(rule());
        button_row(page, locale, [("journal", Action::Open(Menu::Journal(None))), ("back", Action::Back)]);
    });
}

/// Shows the latest page of all that was said, or the one `pages_back` before it.
pub(super) fn show_history(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    seen: &Seen,
    pages_back: usize,
) {
    let by_key = Said::all(world);
    let known: Vec<_> =
        seen.history.iter().filter_map(|(key, counts)| Some((*by_key.get(key)?, counts))).collect();
    page(slot, locale, "history", 760.0, |page| {
        // The bar has its room from the start, or the lines would wrap again after the end is found.
        let (list, at_end) = (
            Node { height: px(380), padding: UiRect::right(px(BAR_ROOM)), ..column(10.0) },
            ScrollPosition(Vec2::Y * 1e6),
        );
        page.spawn((scrolling(list), at_end, OpensAtEnd, Name::new(pages_back.to_string()))).with_children(
            |list| {
                for &(said, counts) in known.rchunks(PAGE_LINES).nth(pages_back).unwrap_or_default() {
                    show_line(list, locale, world, words(locale, world, said, counts.as_ref()));
                }
            },
        );
        page.spawn(rule());
        let earlier =
            (known.len() > (pages_back + 1) * PAGE_LINES).then(|| ("history-earlier", pages_back + 1));
        let later = pages_back.checked_sub(1).map(|page| ("history-later", page));
        let turns =
            earlier.into_iter().chain(later).map(|(key, page)| (key, Action::Open(Menu::History(page))));
        button_row(page, locale, turns.chain([("back", Action::Back)]));
    });
}

/// `counts` are those of the moment when it was said.
fn words(locale: &Localization, world: &GameWorld, said: Said, counts: Option<&Counts>) -> (Speaker, String) {
    let then = said.words(world).zip(counts).map(|(words, counts)| counts.fill_in(locale.as_written(words)));
    match said {
        Said::Line(line) => (line.speaker, then.unwrap_or_else(|| locale.of(&line.words).to_owned())),
        Said::Remark(actor, words) => {
            (Speaker::Actor(actor), then.unwrap_or_else(|| locale.of(words).to_owned()))
        }
        Said::Reply(reply) => (Speaker::Hero, then.unwrap_or_else(|| locale.topic(world, reply))),
    }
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
