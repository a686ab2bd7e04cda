//! The map of named actions, in `bevy_enhanced_input`: an action for each [`Control`], with its bindings.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_enhanced_input::prelude::{
    Accumulation, Action, ActionEvents, ActionOf, ActionSettings, Actions, Binding, BindingOf, Clamp,
    CustomInputs, EnhancedInputPlugin, EnhancedInputSystems, InputAction, InputContextAppExt, Press, Pulse,
};

use super::{
    bindings::{Bindings, Control},
    triggers::Triggers,
};
use crate::ui::{Settings, UiSet};

/// A held control repeats after the first of these times, and then at intervals of the second.
const REPEAT_SECONDS: (f32, f32) = (0.4, 0.1);

/// The half of a stick's axis that works each of these controls.
const STICKS: [(Control, GamepadAxis, Clamp); 6] = [
    (Control::WalkUp, GamepadAxis::LeftStickY, Clamp::pos()),
    (Control::WalkDown, GamepadAxis::LeftStickY, Clamp::neg()),
    (Control::WalkLeft, GamepadAxis::LeftStickX, Clamp::neg()),
    (Control::WalkRight, GamepadAxis::LeftStickX, Clamp::pos()),
    (Control::ScrollUp, GamepadAxis::RightStickY, Clamp::pos()),
    (Control::ScrollDown, GamepadAxis::RightStickY, Clamp::neg()),
];

pub(super) fn plugin(app: &mut App) {
    if !app.is_plugin_added::<EnhancedInputPlugin>() {
        app.add_plugins(EnhancedInputPlugin);
    }

    app.add_input_context::<ActionMap>()
        .add_message::<Control>()
        .init_resource::<Pushed>()
        .configure_sets(PreUpdate, UiSet::Input.after(EnhancedInputSystems::Apply))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Name::new("Controls"), ActionMap)))
        .add_systems(Update, bind.run_if(resource_changed::<Settings>).in_set(UiSet::Settings));
}

#[derive(Component)]
struct ActionMap;

#[derive(InputAction)]
#[action_output(f32)]
pub(super) struct Push;

/// On each action.
#[derive(Component)]
pub(super) struct Works(Control);

/// How far each control is pushed, from 0 to 1.
#[derive(Resource, Default)]
pub(super) struct Pushed(BTreeMap<Control, f32>);

impl Pushed {
    pub fn of(&self, control: Control) -> f32 {
        self.0.get(&control).copied().unwrap_or_default()
    }
}

fn bind(
    mut commands: Commands,
    settings: Res<Settings>,
    map: Single<Entity, With<ActionMap>>,
    mut triggers: ResMut<Triggers>,
    mut inputs: ResMut<CustomInputs>,
    mut bound: Local<Option<Bindings>>,
) {
    if bound.replace(settings.bindings.clone()).as_ref() == Some(&settings.bindings) {
        return;
    }
    // A button that is still held must not count as a press of its new action.
    triggers.release_all(&mut inputs);
    commands.entity(*map).despawn_related::<Actions<ActionMap>>();
    let keys = settings.bindings.all().map(|(control, trigger)| {
        (control, Binding::Custom(triggers.input(trigger, &mut inputs)), Clamp::pos())
    });
    let mut actions = BTreeMap::new();
    for (control, binding, half) in
        keys.chain(STICKS.map(|(control, axis, half)| (control, axis.into(), half)))
    {
        let action = *actions.entry(control).or_insert_with(|| spawn_action(&mut commands, *map, control));
        commands.spawn((binding, half, BindingOf(action)));
    }
}

fn spawn_action(commands: &mut Commands, map: Entity, control: Control) -> Entity {
    let settings = ActionSettings { accumulation: Accumulation::MaxAbs, ..default() };
    let mut action =
        commands.spawn((Works(control), Action::<Push>::new(), settings, ActionOf::<ActionMap>::new(map)));
    if control.direction().is_some() || matches!(control, Control::ScrollUp | Control::ScrollDown) {
        action.insert(Pulse::new(REPEAT_SECONDS.1).with_initial_delay(REPEAT_SECONDS.0)).id()
    } else {
        action.insert(Press::default()).id()
    }
}

pub(super) fn send_controls(
    actions: Query<(&Works, &Action<Push>, &ActionEvents)>,
    mut pushed: ResMut<Pushed>,
    mut controls: MessageWriter<Control>,
) {
    let mut fired = Vec::new();
    for (&Works(control), push, events) in &actions {
        pushed.0.insert(control, push.abs());
        fired.extend(events.contains(ActionEvents::FIRE).then_some(control));
    }
    fired.sort();
    controls.write_batch(fired);
}
