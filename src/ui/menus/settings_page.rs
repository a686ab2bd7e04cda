//! The settings page: a row of choices for each setting.

use bevy::prelude::*;

use super::{buttons, page};
use crate::{
    play::Difficulty,
    ui::{
        Action, Language, Localization, Settings,
        fonts::Fonts,
        languages,
        settings::{SCALES, SPEEDS, VOLUMES},
        tones::{ACCENT, EDGE, FAINT, HEADING, Rim, TEXT, WARNING, WELL},
        widgets::{BODY, SMALL, centred, clickable, edged, row, rule},
    },
    world::GameWorld,
};

pub(super) fn show(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    settings: &Settings,
    fonts: &Fonts,
    world: &GameWorld,
) {
    let has_use = |key| match key {
        "far-journeys" => world.warps().len() > 0,
        "difficulty" => world.has_fights(),
        _ => true,
    };
    let current = Settings { language: Some(Language::from_tag(&locale.tag)), ..settings.clone() };
    let with = |change: &dyn Fn(&mut Settings)| {
        let (mut changed, mut as_shown) = (settings.clone(), current.clone());
        change(&mut changed);
        change(&mut as_shown);
        (as_shown == current, changed)
    };
    let language = |tag: &str| {
        let [own, english] = languages::names(tag);
        let name = if fonts.of(tag).is_some() { own } else { english };
        (name, with(&|it| it.language = Some(Language::from_tag(tag))))
    };
    let rows: [(&str, Vec<_>); 9] = [
        ("language", languages::offered(&world.translations).into_iter().map(language).collect()),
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
        (
            "difficulty",
            [("difficulty-story", Difficulty::Story), ("difficulty-normal", Difficulty::Normal)]
                .map(|(key, level)| (locale.get(key), with(&|it| it.difficulty = level)))
                .into(),
        ),
        (
            "motion",
            [("motion-reduced", true), ("motion-full", false)]
                .map(|(key, on)| (locale.get(key), with(&|it| it.reduce_motion = on)))
                .into(),
        ),
        ("music", VOLUMES.map(|volume| (format!("{volume}%"), with(&|it| it.music_volume = volume))).into()),
        (
            "effects",
            VOLUMES.map(|volume| (format!("{volume}%"), with(&|it| it.effects_volume = volume))).into(),
        ),
    ];

    page(slot, locale, "settings", 580.0, |page| {
        for (key, choices) in rows.into_iter().filter(|&(key, _)| has_use(key)) {
            page.spawn(Node { flex_shrink: 0.0, ..row(6.0) }).with_children(|line| {
                let label = Node { width: px(170), flex_shrink: 0.0, ..default() };
                line.spawn(locale.label(locale.get(key), TEXT, label));
                let wrapping = Node { flex_grow: 1.0, flex_wrap: FlexWrap::Wrap, row_gap: px(6), ..row(6.0) };
                line.spawn(wrapping).with_children(|line| {
                    for (label, (is_chosen, changed)) in choices {
                        let (min_width, padding) = (px(80), UiRect::horizontal(px(8)));
                        line.spawn((
                            Node {
                                flex_grow: 1.0,
                                min_width,
                                padding,
                                height: px(36),
                                ..centred(edged(4.0))
                            },
                            Rim(if is_chosen { HEADING } else { EDGE.with_alpha(0.4) }),
                            clickable(Action::Change(changed), if is_chosen { ACCENT } else { WELL }),
                            children![locale.text(label, BODY, if is_chosen { TEXT } else { FAINT })],
                        ));
                    }
                });
            });
        }
        if let Some(warning) = locale.font_warning() {
            page.spawn(locale.floating(warning, SMALL, WARNING));
        }
        page.spawn(rule());
        buttons(page, locale, [("back", Action::Back)]);
    });
}
