//! Passes keys and gamepad buttons on to the action map, and notes which device is in use.
//!
//! The action map could read Bevy's input itself. But it would know keys only by their place on the keyboard, and it
//! would miss a tap that begins and ends within one slow frame.

use std::collections::VecDeque;

use bevy::{
    input::{
        InputSystems,
        gamepad::{GamepadButtonStateChangedEvent, GamepadEvent},
        keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    },
    input_focus::{InputFocus, InputFocusSystems},
    prelude::*,
    text::EditableText,
    ui_widgets::{Button, Slider},
    window::WindowEvent,
};
use bevy_enhanced_input::prelude::{CustomInput, CustomInputs, EnhancedInputSystems};
use rustc_hash::FxHashMap;

use super::{
    bindings::{Device, Trigger},
    rebinding::Rebinding,
};

/// A stick that is pushed less than this is at rest.
pub(super) const DEAD_ZONE: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    let systems = (note_device, (read_keys, read_buttons, pass_on).chain());
    app.init_resource::<Device>().init_resource::<Triggers>().add_systems(
        PreUpdate,
        systems.after(InputSystems).before(InputFocusSystems::Dispatch).before(EnhancedInputSystems::Prepare),
    );
}

#[derive(Resource, Default)]
pub(super) struct Triggers {
    /// The action map's input for each trigger that is, or has been, bound.
    inputs: FxHashMap<Trigger, CustomInput>,
    /// The presses and releases that the action map has yet to see.
    waiting: VecDeque<(Trigger, bool)>,
}

impl Triggers {
    pub fn input(&mut self, trigger: Trigger, inputs: &mut CustomInputs) -> CustomInput {
        *self.inputs.entry(trigger).or_insert_with(|| inputs.register_input())
    }

    pub fn release_all(&mut self, inputs: &mut CustomInputs) {
        self.waiting.clear();
        for &input in self.inputs.values() {
            inputs.insert(input, false.into());
        }
    }

    /// A press goes to the page of controls instead, while that waits for one.
    fn press(&mut self, trigger: Trigger, rebinding: &mut ResMut<Rebinding>) {
        if rebinding.waits_for.is_some() {
            rebinding.pressed.push(trigger);
        } else {
            self.waiting.push_back((trigger, true));
        }
    }
}

/// A key is named for what it types, wherever the layout puts it. In a layout with other letters, such as Russian, it is
/// named for its place on a US keyboard. So is a digit, since French keyboards type other signs there.
pub(in crate::ui) fn key_of(input: &KeyboardInput) -> Trigger {
    let place = format!("{:?}", input.key_code);
    let short = ["Key", "Digit", "Numpad"].iter().find_map(|prefix| place.strip_prefix(prefix));
    Trigger::Key(match (&input.logical_key, short.unwrap_or(&place)) {
        (_, digit) if digit.parse::<u8>().is_ok() => digit.into(),
        (Key::Character(text), _) if text.bytes().all(|byte| byte.is_ascii_graphic()) => text.to_uppercase(),
        (_, "Escape") => "Esc".into(),
        (_, name) => name.into(),
    })
}

/// Whether Super, Ctrl or Alt is down. A key that is pressed with one is a shortcut of the system, not of the game.
pub(in crate::ui) fn has_modifier(keys: &ButtonInput<Key>) -> bool {
    // On a slow frame, the modifier may have been let go already.
    let modifiers = [Key::Super, Key::Meta, Key::Control, Key::Alt];
    keys.any_pressed(modifiers.clone()) || keys.any_just_released(modifiers)
}

fn note_device(
    mut keys: MessageReader<KeyboardInput>,
    mut window: MessageReader<WindowEvent>,
    mut gamepads: MessageReader<GamepadEvent>,
    mut device: ResMut<Device>,
) {
    let is_mouse = |event: &&WindowEvent| {
        matches!(event, WindowEvent::MouseButtonInput(_) | WindowEvent::CursorMoved(_))
    };
    if window.read().filter(is_mouse).count() + keys.read().count() > 0 {
        device.set_if_neq(Device::Keyboard);
    }
    let is_use = |event: &&GamepadEvent| match event {
        GamepadEvent::Button(change) => change.state.is_pressed(),
        GamepadEvent::Axis(change) => change.value.abs() > DEAD_ZONE,
        GamepadEvent::Connection(change) => change.connected(),
    };
    if gamepads.read().filter(is_use).count() > 0 {
        device.set_if_neq(Device::Gamepad);
    }
}

fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    modifiers: Res<ButtonInput<Key>>,
    focus: Res<InputFocus>,
    widgets: Query<(Has<Button>, Has<Slider>, Has<EditableText>)>,
    mut rebinding: ResMut<Rebinding>,
    mut triggers: ResMut<Triggers>,
    mut held: Local<FxHashMap<KeyCode, Trigger>>,
) {
    let (is_button, is_slider, is_field) =
        focus.get().and_then(|it| widgets.get(it).ok()).unwrap_or_default();
    // Bevy gives these keys to the widget that has the focus.
    let is_for_widget = |key| match key {
        KeyCode::Enter | KeyCode::Space if is_button => true,
        KeyCode::ArrowLeft | KeyCode::ArrowRight if is_slider => true,
        KeyCode::Escape | KeyCode::ArrowUp | KeyCode::ArrowDown => false,
        _ => is_field,
    };
    for key in keys.read().filter(|key| !key.repeat) {
        triggers.waiting.extend(held.remove(&key.key_code).map(|trigger| (trigger, false)));
        let is_ours = rebinding.waits_for.is_some() || !is_for_widget(key.key_code);
        if key.state.is_pressed() && is_ours && !has_modifier(&modifiers) {
            held.insert(key.key_code, key_of(key));
            triggers.press(key_of(key), &mut rebinding);
        }
    }
    if focus_lost.read().count() > 0 {
        triggers.waiting.extend(held.drain().map(|(_, trigger)| (trigger, false)));
    }
}

fn read_buttons(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut unplugged: RemovedComponents<Gamepad>,
    mut rebinding: ResMut<Rebinding>,
    mut triggers: ResMut<Triggers>,
    mut inputs: ResMut<CustomInputs>,
) {
    for change in buttons.read() {
        if change.state.is_pressed() {
            triggers.press(Trigger::Button(change.button), &mut rebinding);
        } else {
            triggers.waiting.push_back((Trigger::Button(change.button), false));
        }
    }
    if unplugged.read().count() > 0 {
        triggers.release_all(&mut inputs);
    }
}

/// Each trigger changes at most once in a frame. Whatever comes after a second change waits for the next frame.
fn pass_on(mut triggers: ResMut<Triggers>, mut inputs: ResMut<CustomInputs>) {
    let mut changed = Vec::new();
    while let Some((trigger, is_down)) = triggers.waiting.pop_front_if(|next| !changed.contains(&next.0)) {
        if let Some(&input) = triggers.inputs.get(&trigger) {
            inputs.insert(input, is_down.into());
            changed.push(trigger);
        }
    }
}
