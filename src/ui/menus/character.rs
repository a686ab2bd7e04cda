//! The hero's numbers, gear and skills.

use bevy::prelude::*;

use super::{buttons, icon_entry, page};
use crate::{
    play::known_skills,
    story::StoryState,
    ui::{
        Action, Localization,
        tones::{FAINT, HEADING, LINK, TEXT},
        widgets::{BODY, SMALL, column, portrait_node, row, rule},
    },
    view::ImageCache,
    world::{Flags, GameWorld, IconId},
};

pub(super) fn show(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    state: &StoryState,
    flags: &Flags,
    images: &mut ImageCache,
) {
    let (level, numbers) = (state.level(), state.stats(world));
    let of_level = [
        ("character-level", level.0.to_string()),
        ("character-xp", format!("{} / {}", state.xp, level.next().xp())),
    ];
    let of_fights = [
        ("character-health", numbers.health),
        ("character-damage", numbers.damage),
        ("character-armour", numbers.armour),
    ];
    let of_fights = of_fights.map(|(key, number)| (key, number.to_string()));
    let lines = of_level
        .into_iter()
        .filter(|_| world.has_levels())
        .chain(of_fights.into_iter().filter(|_| world.has_fights()));

    let gear = state
        .worn
        .values()
        .map(|&item| (world[item].icon(flags), &world[item].name, locale.powers(world, state, item)));
    let chosen = state.bag().filter(|&(item, _)| world[item].level_gain.is_some()).map(|(item, count)| {
        (
            world[item].icon(flags),
            &world[item].name,
            format!("{} x{count}", locale.powers(world, state, item)),
        )
    });
    let skills = known_skills(world, flags).map(|skill| &world.story.skills[skill]).map(|skill| {
        let about = [
            ("damage", skill.damage(numbers.damage).into()),
            ("radius", skill.radius.into()),
            ("cooldown", skill.cooldown.into()),
            ("stuns", skill.stuns.into()),
        ];
        (skill.icon, &skill.name, locale.with("skill-numbers", about))
    });
    let lists: [(_, Vec<(Option<IconId>, _, _)>); 3] = [
        ("character-gear", gear.collect()),
        ("character-gains", chosen.collect()),
        ("character-skills", skills.collect()),
    ];

    page(slot, locale, "character", 560.0, |page| {
        page.spawn(Node { flex_shrink: 0.0, ..row(20.0) }).with_children(|top| {
            if let Some(portrait) = world.hero.and_then(|figure| world.art.figures[figure].portrait) {
                top.spawn(portrait_node(images.image(portrait), 112.0));
            }
            top.spawn(Node { flex_grow: 1.0, ..column(4.0) }).with_children(|table| {
                for (key, value) in lines {
                    let line = Node { justify_content: JustifyContent::SpaceBetween, ..row(8.0) };
                    table.spawn((
                        line,
                        children![
                            locale.line(locale.get(key), BODY, TEXT),
                            locale.line(value, BODY, HEADING)
                        ],
                    ));
                }
            });
        });
        for (heading, entries) in lists.into_iter().filter(|(_, entries)| !entries.is_empty()) {
            page.spawn(rule());
            page.spawn(locale.line(locale.get(heading), SMALL, FAINT));
            for (icon, name, about) in entries {
                icon_entry(
                    page,
                    locale,
                    icon.map(|icon| images.image(world.art.icons[icon])),
                    locale.of(name),
                    (about, SMALL, LINK),
                );
            }
        }
        page.spawn(rule());
        buttons(page, locale, [("back", Action::Back)]);
    });
}
