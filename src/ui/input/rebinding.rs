//! Takes the next key or button as a control's new binding.

use bevy::prelude::*;

use super::bindings::{Control, Device, Trigger};
use crate::ui::{Action, Menu, Settings, UiSet, settings::change_settings};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rebinding>()
        .add_systems(PreUpdate, rebind.in_set(UiSet::Act))
        .add_systems(OnExit(Menu::Help), |mut rebinding: ResMut<Rebinding>| *rebinding = default());
}

#[derive(Resource, Default)]
pub(in crate::ui) struct Rebinding {
    pub waits_for: Option<(Control, Device)>,
    /// Why the last press was not taken.
    pub clash: Option<(Trigger, Clash)>,
    pub(super) pressed: Vec<Trigger>,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::ui) enum Clash {
    /// This control has the trigger. A second press swaps the two bindings.
    With(Control),
    Reserved,
}

fn rebind(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    settings: Res<Settings>,
    mut rebinding: ResMut<Rebinding>,
) {
    for action in actions.read() {
        let wanted =
            if let Action::Rebind(control, device) = *action { Some((control, device)) } else { None };
        if wanted != rebinding.waits_for {
            (rebinding.waits_for, rebinding.clash) = (wanted, None);
        }
    }
    for trigger in std::mem::take(&mut rebinding.bypass_change_detection().pressed) {
        let Some((control, device)) = rebinding.waits_for else { continue };
        let rival = settings.bindings.rival(control, &trigger);
        let cancels = trigger.device() != device
            || trigger == Trigger::key("Esc")
            || rival.is_some_and(|it| it.direction().is_some() && !it.walks());
        let clash = rival.map(|rival| (trigger.clone(), Clash::With(rival)));
        match settings.bindings.with(control, &trigger) {
            _ if cancels => *rebinding = default(),
            None => rebinding.clash = Some((trigger, Clash::Reserved)),
            Some(_) if clash.is_some() && clash != rebinding.clash => rebinding.clash = clash,
            Some(bindings) => {
                commands.run_system_cached_with(change_settings, Settings { bindings, ..settings.clone() });
                *rebinding = default();
            }
        }
    }
}
