//! Buttons and sliders, on Bevy's widgets: how they are pressed, and how they show the pointer and the focus.

use bevy::{
    input_focus::InputFocus,
    picking::hover::Hovered,
    prelude::*,
    text::EditableText,
    ui::{Pressed, UiSystems},
    ui_widgets::{self, Activate, Slider},
};

use super::{
    Action, UiSet,
    refresh::RefreshApp,
    tones::{ACCENT, Fill, HEADING, HOVERED, Tone},
};
use crate::{
    audio::Cue,
    play::{Intent, Stage},
};

pub(super) fn plugin(app: &mut App) {
    app.refreshes::<RestingColour>()
        .add_observer(activate)
        .add_observer(drop_focus_on_press)
        .add_systems(PreUpdate, finish_quick_clicks.in_set(UiSet::Input))
        .add_systems(PostUpdate, (highlight, outline_focus).before(UiSystems::Prepare));
}

/// On what the keyboard and a gamepad can move to.
#[derive(Component, Default)]
pub(crate) struct TakesFocus;

/// On a button with a light ground around it, on which the usual mark of the focus would not show.
#[derive(Component)]
#[require(TakesFocus)]
pub(super) struct OnPaper;

/// A button's colour while the pointer is elsewhere.
#[derive(Component, Clone, PartialEq)]
#[require(Hovered, ui_widgets::Button, TakesFocus)]
pub(super) struct RestingColour(Tone);

pub(super) fn clickable(action: Action, resting: Tone) -> impl Bundle {
    (action, RestingColour(resting), Fill(resting))
}

fn activate(
    activated: On<Activate>,
    buttons: Query<&Action>,
    mut focus: ResMut<InputFocus>,
    mut actions: MessageWriter<Action>,
    mut cues: MessageWriter<Cue>,
) {
    let Ok(action) = buttons.get(activated.entity) else { return };
    // The focus is dropped, so that the next press reads on or resumes, and does not press this button again.
    if matches!(action, Action::Play(intent) if !matches!(intent, Intent::Choose(_) | Intent::Use(_))) {
        focus.clear();
    }
    actions.write(action.clone());
    cues.write_batch((*action != Action::Play(Intent::ReadOn)).then_some(Cue("click")));
}

/// Bevy sends a release to what was under the pointer a frame ago. So on a slow frame, a button misses the end of a
/// click that came right after the pointer did.
fn finish_quick_clicks(
    mut commands: Commands,
    mouse: Res<ButtonInput<MouseButton>>,
    pressed: Query<(Entity, Option<&Hovered>), (With<Pressed>, Or<(With<Action>, With<Slider>)>)>,
) {
    for (entity, hovered) in pressed.iter().filter(|_| mouse.just_released(MouseButton::Left)) {
        commands.entity(entity).remove::<Pressed>();
        if hovered.is_some_and(Hovered::get) {
            commands.trigger(Activate { entity });
        }
    }
}

fn drop_focus_on_press(
    _: On<Pointer<Press>>,
    controls: Query<(), (With<TakesFocus>, Without<EditableText>)>,
    mut focus: ResMut<InputFocus>,
) {
    if focus.get().is_some_and(|entity| controls.contains(entity)) {
        focus.clear();
    }
}

/// What is chosen keeps its colour, so that a click on it shows at once.
fn highlight(mut buttons: Query<(&Hovered, Has<Pressed>, &RestingColour, &mut Fill)>) {
    for (hovered, is_pressed, &RestingColour(resting), mut fill) in &mut buttons {
        fill.set_if_neq(Fill(match hovered.get() {
            true if is_pressed || resting == ACCENT => ACCENT,
            true => HOVERED,
            false => resting,
        }));
    }
}

fn outline_focus(
    mut commands: Commands,
    stage: Res<Stage>,
    focus: Res<InputFocus>,
    controls: Query<(Entity, Has<Outline>, Has<OnPaper>), With<TakesFocus>>,
) {
    for (entity, has_outline, is_on_paper) in controls.iter().filter(|_| focus.is_changed()) {
        if focus.get() == Some(entity) {
            let (width, offset, tone) = if is_on_paper { (3, 1, ACCENT) } else { (2, -2, HEADING) };
            commands.entity(entity).insert(Outline::new(px(width), px(offset), tone.colour(&stage)));
        } else if has_outline {
            commands.entity(entity).remove::<Outline>();
        }
    }
}
