//! The settings page: a row of choices for each setting.

use bevy::prelude::*;

use super::{buttons, page};
use crate::ui::{
    Action, Language, Localization, Settings,
    fonts::Fonts,
    settings::{SCALES, SPEEDS},
    theme::{
        BODY, BRASS, EMBER, FAINT, GOLD, PAPER, SMALL, VERMILION, WELL, centred, clickable, edged, row, rule,
    },
};

pub(super) fn show(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    settings: &Settings,
    fonts: &Fonts,
    has_warps: bool,
) {
    let current = Settings { language: Some(locale.language), ..settings.clone() };
    let with = |change: &dyn Fn(&mut Settings)| {
        let (mut changed, mut as_shown) = (settings.clone(), current.clone());
        change(&mut changed);
        change(&mut as_shown);
        (as_shown == current, changed)
    };
    let chinese = if fonts.chinese.is_some() { "简体中文" } else { "Chinese" };
    let languages = [("English", Language::English), (chinese, Language::Chinese)];
    let rows: [(&str, Vec<_>); 5] = [
        (
            "language",
            languages
                .map(|(name, language)| (name.to_owned(), with(&|it| it.language = Some(language))))
                .into(),
        ),
        (
            "full-screen",
            [("off", false), ("on", true)]
                .map(|(key, on)| (locale.get(key), with(&|it| it.full_screen = on)))
                .into(),
        ),
        (
            "interface-scale",
            SCALES.map(|scale| (format!("{scale}%"), with(&|it| it.interface_scale = scale))).into(),
        ),
        (
            "walking-speed",
            SPEEDS.map(|speed| (format!("{speed}%"), with(&|it| it.walking_speed = speed))).into(),
        ),
        (
            "far-journeys",
            [("journeys-walk", false), ("journeys-warp", true)]
                .map(|(key, on)| (locale.get(key), with(&|it| it.use_warps = on)))
                .into(),
        ),
    ];

    page(slot, locale, "settings", 580.0, |page| {
        for (key, choices) in rows.into_iter().filter(|&(key, _)| has_warps || key != "far-journeys") {
            page.spawn(row(6.0)).with_children(|line| {
                line.spawn(locale.label(locale.get(key), PAPER, Node { width: px(170), ..default() }));
                for (label, (is_chosen, changed)) in choices {
                    line.spawn((
                        Node { flex_grow: 1.0, flex_basis: px(0), height: px(36), ..centred(edged(4.0)) },
                        BorderColor::all(if is_chosen { GOLD } else { BRASS.with_alpha(0.4) }),
                        clickable(Action::Change(changed), if is_chosen { VERMILION } else { WELL }),
                        children![locale.text(label, BODY, if is_chosen { PAPER } else { FAINT })],
                    ));
                }
            });
        }
        if settings.language() != locale.language {
            page.spawn(locale.floating(locale.get("no-chinese-font"), SMALL, EMBER));
        }
        page.spawn(rule());
        buttons(page, locale, [("back", Action::Back)]);
    });
}
