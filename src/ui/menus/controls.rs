//! The page of controls: what is fixed, and then a key and a button to change for each control.

use bevy::prelude::*;

use super::{button_row, page};
use crate::{
    ui::{
        Action, Localization, Settings,
        buttons::clickable,
        input::{Clash, Control, Device, REBINDABLE, Rebinding},
        scrolling::scrolling,
        tones::{ACCENT, EDGE, FAINT, HEADING, Rim, TEXT, Tone, WARNING, WELL},
        widgets::{BODY, SMALL, centred, column, edged, filling, row, rule},
    },
    world::GameWorld,
};

const DEVICES: [(Device, &str, f32); 2] =
    [(Device::Keyboard, "control-key", 88.0), (Device::Gamepad, "control-button", 66.0)];

pub(super) fn show(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    world: &GameWorld,
    settings: &Settings,
    rebinding: &Rebinding,
) {
    let has_use = |control: &Control| match *control {
        Control::Skill(index) => index < world.story.skills.len(),
        Control::Eat => world.has_fights(),
        Control::Character => world.has_hero_numbers(),
        _ => true,
    };
    let controls: Vec<_> = REBINDABLE.iter().map(|usual| usual.0).filter(has_use).collect();
    page(slot, locale, "help", 810.0, |page| {
        page.spawn(scrolling(column(3.0))).with_children(|list| {
            show_fixed(list, locale, world);
            let halves =
                Node { flex_shrink: 0.0, column_gap: px(22), margin: UiRect::top(px(6)), ..default() };
            list.spawn(halves).with_children(|halves| {
                for half in controls.chunks(controls.len().div_ceil(2)) {
                    halves
                        .spawn(filling(column(3.0)))
                        .with_children(|table| show_table(table, locale, settings, rebinding, half));
                }
            });
        });
        page.spawn(rule());
        let (prompt, tone) = prompt(locale, rebinding);
        page.spawn((locale.floating(prompt, SMALL, tone), Node { flex_shrink: 0.0, ..default() }));
        let reset = Action::Change(Settings { bindings: default(), ..settings.clone() });
        button_row(page, locale, [("control-reset", reset), ("back", Action::Back)]);
    });
}

/// Each line of the message has the form `control | effect`.
fn show_fixed(list: &mut ChildSpawnerCommands, locale: &Localization, world: &GameWorld) {
    let lines = locale.with("controls", [("fights", u8::from(world.has_fights()).into())]);
    for (control, effect) in lines.lines().filter_map(|line| line.split_once(" | ")) {
        let name =
            Node { width: px(270), flex_shrink: 0.0, justify_content: JustifyContent::End, ..default() };
        list.spawn((
            Node { flex_shrink: 0.0, ..row(16.0) },
            children![
                (name, children![locale.line(control, SMALL + 0.5, HEADING)]),
                wide_text(locale, effect, TEXT)
            ],
        ));
    }
}

fn wide_text(locale: &Localization, text: impl Into<String>, tone: Tone) -> impl Bundle {
    (locale.text(text.into(), SMALL + 0.5, tone), filling(default()))
}

fn show_table(
    table: &mut ChildSpawnerCommands,
    locale: &Localization,
    settings: &Settings,
    rebinding: &Rebinding,
    controls: &[Control],
) {
    table.spawn(Node { justify_content: JustifyContent::End, ..row(4.0) }).with_children(|line| {
        for (_, heading, width) in DEVICES {
            let heading = locale.line(locale.get(heading), SMALL - 1.0, FAINT);
            line.spawn((Node { width: px(width), ..centred(default()) }, children![heading]));
        }
    });
    for &control in controls {
        let is_rival = matches!(rebinding.clash, Some((_, Clash::With(rival))) if rival == control);
        table.spawn(row(4.0)).with_children(|line| {
            line.spawn(wide_text(locale, label(locale, control), if is_rival { WARNING } else { TEXT }));
            for (device, _, width) in DEVICES {
                let is_waiting = rebinding.waits_for == Some((control, device));
                let (name, tone) = match settings.bindings.shown(control, device) {
                    _ if is_waiting => ("?".into(), TEXT),
                    None => ("-".into(), FAINT),
                    // Only an edited file can give one key to two controls.
                    Some(it)
                        if settings.bindings.chosen(control, device).is_some()
                            && settings.bindings.rival(control, &it).is_some() =>
                    {
                        (locale.trigger(&it), WARNING)
                    }
                    Some(it) => (locale.trigger(&it), HEADING),
                };
                line.spawn((
                    Node { min_width: px(width), height: px(24), flex_shrink: 0.0, ..centred(edged(4.0)) },
                    Rim(EDGE.with_alpha(0.5)),
                    clickable(Action::Rebind(control, device), if is_waiting { ACCENT } else { WELL }),
                    children![locale.line(name, BODY - 2.0, tone)],
                ));
            }
        });
    }
}

fn label(locale: &Localization, control: Control) -> String {
    let number = if let Control::Skill(index) = control { index + 1 } else { 0 };
    let key = REBINDABLE.iter().find(|usual| usual.0 == control).map(|usual| usual.1);
    key.map(|key| locale.with(key, [("number", number.into())])).unwrap_or_default()
}

fn prompt(locale: &Localization, rebinding: &Rebinding) -> (String, Tone) {
    let name = |control| ("name", label(locale, control).into());
    match (&rebinding.clash, rebinding.waits_for) {
        (Some((trigger, Clash::With(rival))), _) => {
            (locale.with("rebind-taken", [("key", locale.trigger(trigger).into()), name(*rival)]), WARNING)
        }
        (Some((trigger, Clash::Reserved)), _) => {
            (locale.with("rebind-reserved", [("key", locale.trigger(trigger).into())]), WARNING)
        }
        (None, Some((control, Device::Keyboard))) => (locale.with("rebind-key", [name(control)]), HEADING),
        (None, Some((control, Device::Gamepad))) => (locale.with("rebind-button", [name(control)]), HEADING),
        (None, None) => (locale.get("rebind-hint"), FAINT),
    }
}
