//! The keyboard.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::InputFocus,
    prelude::*,
    text::EditableText,
};

use super::{Action, Menu, Screen, Settings, UiSet, action::SaveRequest, inspector::Request};
use crate::{
    play::{Dialogue, Errand, Errands, Intent, Progress, Route, Stage},
    save::{Session, Switch},
    view::{DebugView, DrawnLayers},
};

pub(super) fn plugin(app: &mut App) {
    let is_plain = |held: Res<ButtonInput<Key>>| !has_modifier(&held);
    app.add_systems(PreUpdate, (press_keys, press_debug_keys.run_if(is_plain)).in_set(UiSet::Input));
}

const LETTERS: [(&str, KeyCode); 10] = [
    ("c", KeyCode::KeyC),
    ("h", KeyCode::KeyH),
    ("m", KeyCode::KeyM),
    ("j", KeyCode::KeyJ),
    ("t", KeyCode::KeyT),
    ("q", KeyCode::KeyQ),
    ("w", KeyCode::KeyW),
    ("e", KeyCode::KeyE),
    ("r", KeyCode::KeyR),
    ("f", KeyCode::KeyF),
];

/// The key that was pressed, as a shortcut. The [`LETTERS`] are the keys that type those letters, wherever
/// the layout puts them. In a layout with other letters, such as Russian, they are where QWERTY has them.
pub(super) fn shortcut(input: &KeyboardInput) -> Option<KeyCode> {
    match &input.logical_key {
        Key::Character(text)
            if let Some(&(_, key)) = LETTERS.iter().find(|(letter, _)| text.eq_ignore_ascii_case(letter)) =>
        {
            Some(key)
        }
        // Digits go by position too, since French keyboards type other signs there.
        _ if digit(input.key_code).is_some() => Some(input.key_code),
        Key::Character(text) if text.is_ascii() => None,
        _ => Some(input.key_code),
    }
}

/// Whether Super, Ctrl or Alt is down. A key that is pressed with one is a shortcut of the system, not of the game.
pub(super) fn has_modifier(keys: &ButtonInput<Key>) -> bool {
    // On a slow frame, the modifier may have been let go already.
    let modifiers = [Key::Super, Key::Meta, Key::Control, Key::Alt];
    keys.any_pressed(modifiers.clone()) || keys.any_just_released(modifiers)
}

/// The position, from zero, of one of the keys 1 to 9.
fn digit(key: KeyCode) -> Option<usize> {
    use KeyCode as K;
    let row =
        [K::Digit1, K::Digit2, K::Digit3, K::Digit4, K::Digit5, K::Digit6, K::Digit7, K::Digit8, K::Digit9];
    let pad = [
        K::Numpad1,
        K::Numpad2,
        K::Numpad3,
        K::Numpad4,
        K::Numpad5,
        K::Numpad6,
        K::Numpad7,
        K::Numpad8,
        K::Numpad9,
    ];
    row.into_iter().zip(pad).position(|(in_row, on_pad)| key == in_row || key == on_pad)
}

pub(super) fn press_keys(
    mut keys: MessageReader<KeyboardInput>,
    held: Res<ButtonInput<Key>>,
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
    (focus, fields, buttons): (Res<InputFocus>, Query<(), With<EditableText>>, Query<(), With<Action>>),
    mut was_on_button: Local<bool>,
    session: Res<Session>,
    settings: Res<Settings>,
    stage: Res<Stage>,
    route: Res<Route>,
    errands: Res<Errands>,
    dialogue: Res<Dialogue>,
    progress: Res<Progress>,
    mut actions: MessageWriter<Action>,
) {
    use KeyCode::{
        Enter, Escape, F1, F2, F5, F9, F11, KeyC, KeyE, KeyF, KeyH, KeyJ, KeyM, KeyQ, KeyR, KeyT, KeyW,
        NumpadEnter, Space,
    };
    let is_typing = focus.get().is_some_and(|entity| fields.contains(entity));
    // A button with the focus has taken Space or Enter already, and may have given the focus up for that.
    let button_has_focus = focus.get().is_some_and(|entity| buttons.contains(entity));
    let is_on_button = std::mem::replace(&mut *was_on_button, button_has_focus) || button_has_focus;
    // Fighting back does not count as busy: if Esc stopped it, the hero would at once begin again.
    let is_on_errand = errands.current().is_some_and(|errand| !matches!(errand, Errand::Approach(_)));
    let is_busy = dialogue.is_open() || is_on_errand || route.goal().is_some();
    let go_on = || match errands.paused() {
        _ if dialogue.is_open() => Some(Intent::ReadOn),
        _ if errands.current().is_some() => None,
        Some(_) => Some(Intent::Resume),
        None => errands.highlighted(&stage, &progress).map(|step| Intent::Pursue(Errand::Step(step))),
    };
    let pressed = keys.read().filter(|key| key.state.is_pressed() && !key.repeat && !has_modifier(&held));
    actions.write_batch(pressed.filter_map(shortcut).filter_map(|key| {
        Some(match (key, *screen.get(), *menu.get()) {
            (Space | Enter | NumpadEnter, ..) if is_on_button => return None,
            (F11, ..) => Action::Change(Settings { full_screen: !settings.full_screen, ..settings.clone() }),
            (Escape, Screen::Playing, Menu::None) if is_busy => Action::Play(Intent::Stop),
            (Escape, Screen::Playing, Menu::None) => Action::Pause,
            (Escape, ..)
            | (F1, _, Menu::Help)
            | (KeyJ, _, Menu::Journal(_))
            | (KeyH, _, Menu::History(_))
            | (KeyC, _, Menu::Character) => Action::Back,
            (KeyM, _, Menu::WorldMap) if !is_typing => Action::Back,
            (F1, ..) => Action::Open(Menu::Help),
            (KeyM, Screen::Playing, Menu::None) => Action::Open(Menu::WorldMap),
            (F2, Screen::Playing, Menu::None) => Action::Inspect(Request::OpenOrClose),
            (F5, Screen::Playing, Menu::None) => Action::Save(SaveRequest::Quick),
            (F9, _, Menu::None) => Action::Save(SaveRequest::QuickLoad),
            (KeyH, Screen::Playing, Menu::None) => Action::Open(Menu::History(0)),
            (KeyC, Screen::Playing, Menu::None) if stage.has_fights() || stage.has_levels() => {
                Action::Open(Menu::Character)
            }
            (KeyT, Screen::Playing, Menu::None) => Action::FoldTracker,
            (KeyQ, Screen::Playing, Menu::None) => Action::Play(Intent::Skill(0)),
            (KeyW, Screen::Playing, Menu::None) => Action::Play(Intent::Skill(1)),
            (KeyR, Screen::Playing, Menu::None) => Action::Play(Intent::Skill(2)),
            (KeyF, Screen::Playing, Menu::None) => Action::Play(Intent::Skill(3)),
            (KeyE, Screen::Playing, Menu::None) => Action::Play(Intent::Eat),
            (KeyJ, Screen::Playing, Menu::None) => Action::Open(Menu::Journal(None)),
            (Space | Enter | NumpadEnter, Screen::Playing, Menu::None) => Action::Play(go_on()?),
            (Enter | NumpadEnter, Screen::Title, Menu::None) => {
                Action::Switch(if session.can_continue { Switch::Continue } else { Switch::NewGame })
            }
            (_, Screen::Playing, Menu::None) => Action::Play(Intent::Choose(digit(key)?)),
            _ => return None,
        })
    }));
}

fn press_debug_keys(
    keys: Res<ButtonInput<KeyCode>>,
    mut debug: ResMut<DebugView>,
    mut drawn: ResMut<DrawnLayers>,
) {
    if keys.just_pressed(KeyCode::F3) {
        debug.0 = !debug.0;
    }
    if keys.just_pressed(KeyCode::F4) {
        drawn.toggle_fix_up();
    }
}
