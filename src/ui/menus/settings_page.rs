//! The settings page: a row of choices for each setting.

use bevy::{
    prelude::*,
    ui_widgets::{Slider, SliderRange, SliderStep, SliderThumb, SliderValue, TrackClick, ValueChange},
};

use super::{buttons, page};
use crate::{
    play::Difficulty,
    ui::{
        Action, Language, Localization, Settings, UiSet,
        buttons::{TakesFocus, clickable},
        fonts::Fonts,
        languages,
        refresh::RefreshApp,
        scrolling::scrolling,
        settings::{SCALES, SPEEDS, VOLUMES},
        tones::{ACCENT, EDGE, FAINT, Fill, HEADING, Rim, TEXT, WARNING, WELL},
        widgets::{BODY, SMALL, centred, column, edged, row, rule},
    },
    view::Graphics,
    world::GameWorld,
};

const THUMB: f32 = 18.0;
const STEP: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.refreshes::<Percent>()
        .add_observer(slide)
        .add_systems(Update, follow_sliders.after(super::show_menu).in_set(UiSet::Show));
}

/// A setting that has a slider. It is on the slider, its thumb and its number.
#[derive(Component, Clone, Copy, PartialEq)]
enum Percent {
    InterfaceScale,
    Music,
    Effects,
}

impl Percent {
    fn of(self, settings: &mut Settings) -> &mut u16 {
        match self {
            Self::InterfaceScale => &mut settings.interface_scale,
            Self::Music => &mut settings.music_volume,
            Self::Effects => &mut settings.effects_volume,
        }
    }
}

fn show_slider(page: &mut ChildSpawnerCommands, locale: &Localization, setting: Percent, value: u16) {
    let (key, [least, most]) = match setting {
        Percent::InterfaceScale => ("interface-scale", SCALES),
        Percent::Music => ("music", VOLUMES),
        Percent::Effects => ("effects", VOLUMES),
    };
    let slider = (
        Slider { track_click: TrackClick::Snap, ..default() },
        (
            SliderValue(value.clamp(least, most).into()),
            SliderRange::new(least.into(), most.into()),
            SliderStep(STEP),
        ),
        (setting, TakesFocus),
        Node { flex_grow: 1.0, height: px(30), border_radius: BorderRadius::all(px(4)), ..row(0.0) },
    );
    let track =
        (Node { width: percent(100), height: px(8), ..edged(4.0) }, Fill(WELL), Rim(EDGE), Pickable::IGNORE);
    // The thumb's left edge moves along this.
    let lane = Node { position_type: PositionType::Absolute, left: px(0), right: px(THUMB), ..default() };
    let thumb = (
        Node { width: px(THUMB), height: px(THUMB), flex_shrink: 0.0, ..edged(THUMB) },
        Fill(HEADING),
        Rim(EDGE),
    );
    let number = Node { width: px(56), justify_content: JustifyContent::End, ..default() };
    page.spawn((
        Node { flex_shrink: 0.0, ..row(6.0) },
        children![
            locale.label(locale.get(key), TEXT, Node { width: px(170), flex_shrink: 0.0, ..default() }),
            (slider, children![track, (lane, Pickable::IGNORE, children![(thumb, SliderThumb, setting)])]),
            (number, children![(locale.line("", BODY, TEXT), setting)]),
        ],
    ));
}

/// Each font size needs a glyph atlas that is never freed, so the values go in steps.
fn slide(change: On<ValueChange<f32>>, mut commands: Commands, sliders: Query<(), With<Percent>>) {
    if sliders.contains(change.source) {
        commands.entity(change.source).insert(SliderValue((change.value / STEP).round() * STEP));
    }
}

/// Shows each slider's value, and passes it on. The interface's size waits until the button is let go, since the
/// slider would move under the pointer.
fn follow_sliders(
    mouse: Res<ButtonInput<MouseButton>>,
    settings: Res<Settings>,
    sliders: Query<(&Percent, &SliderValue, &SliderRange)>,
    mut thumbs: Query<(&Percent, &mut Node), With<SliderThumb>>,
    mut numbers: Query<(&Percent, &mut Text)>,
    mut actions: MessageWriter<Action>,
) {
    let mut changed = settings.clone();
    for (&setting, value, range) in &sliders {
        for (_, thumb) in thumbs.iter_mut().filter(|(it, _)| **it == setting) {
            thumb
                .map_unchanged(|thumb| &mut thumb.left)
                .set_if_neq(percent(100.0 * range.thumb_position(value.0)));
        }
        for (_, mut number) in numbers.iter_mut().filter(|(it, _)| **it == setting) {
            number.set_if_neq(Text(format!("{}%", value.0)));
        }
        if setting != Percent::InterfaceScale || !mouse.pressed(MouseButton::Left) {
            *setting.of(&mut changed) = value.0 as u16;
        }
    }
    actions.write_batch((changed != *settings).then_some(Action::Change(changed)));
}

pub(super) fn show(
    slot: &mut ChildSpawnerCommands,
    locale: &Localization,
    settings: &Settings,
    graphics: Graphics,
    fonts: &Fonts,
    world: &GameWorld,
) {
    let has_use = |key| match key {
        "far-journeys" => world.warps().len() > 0,
        "difficulty" => world.has_fights(),
        _ => true,
    };
    let current = Settings {
        language: Some(Language::from_tag(&locale.tag)),
        graphics: settings.graphics.or(Some(graphics)),
        ..settings.clone()
    };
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
    let rows: [(&str, Vec<_>); 7] = [
        ("language", languages::offered(&world.translations).into_iter().map(language).collect()),
        (
            "full-screen",
            [("off", false), ("on", true)]
                .map(|(key, on)| (locale.get(key), with(&|it| it.full_screen = on)))
                .into(),
        ),
        (
            "graphics",
            [("graphics-low", Graphics::Low), ("graphics-full", Graphics::Full)]
                .map(|(key, level)| (locale.get(key), with(&|it| it.graphics = Some(level))))
                .into(),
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
            [
                ("difficulty-story", Difficulty::Story),
                ("difficulty-normal", Difficulty::Normal),
                ("difficulty-hard", Difficulty::Hard),
            ]
            .map(|(key, level)| (locale.get(key), with(&|it| it.difficulty = level)))
            .into(),
        ),
        (
            "motion",
            [("motion-reduced", true), ("motion-full", false)]
                .map(|(key, on)| (locale.get(key), with(&|it| it.reduce_motion = on)))
                .into(),
        ),
    ];

    let fill = |page: &mut ChildSpawnerCommands| {
        for (key, choices) in rows.into_iter().filter(|&(key, _)| has_use(key)) {
            page.spawn(Node { flex_shrink: 0.0, ..row(6.0) }).with_children(|line| {
                let label = Node { width: px(170), flex_shrink: 0.0, ..default() };
                line.spawn(locale.label(locale.get(key), TEXT, label));
                let wrapping = Node { flex_grow: 1.0, flex_wrap: FlexWrap::Wrap, row_gap: px(6), ..row(6.0) };
                line.spawn(wrapping).with_children(|line| {
                    for (index, (label, (is_chosen, changed))) in choices.into_iter().enumerate() {
                        let (min_width, padding) = (px(80), UiRect::horizontal(px(8)));
                        line.spawn((
                            Node {
                                flex_grow: 1.0,
                                min_width,
                                padding,
                                height: px(30),
                                ..centred(edged(4.0))
                            },
                            Rim(if is_chosen { HEADING } else { EDGE.with_alpha(0.4) }),
                            Name::new(format!("{key} {index}")),
                            clickable(Action::Change(changed), if is_chosen { ACCENT } else { WELL }),
                            children![locale.text(label, BODY, if is_chosen { TEXT } else { FAINT })],
                        ));
                    }
                });
            });
        }
        for setting in [Percent::InterfaceScale, Percent::Music, Percent::Effects] {
            show_slider(page, locale, setting, *setting.of(&mut settings.clone()));
        }
        if let Some(warning) = locale.font_warning() {
            page.spawn(locale.floating(warning, SMALL, WARNING));
        }
    };
    page(slot, locale, "settings", 580.0, |page| {
        page.spawn(scrolling(column(6.0))).with_children(fill);
        page.spawn(rule());
        buttons(page, locale, [("back", Action::Back)]);
    });
}
