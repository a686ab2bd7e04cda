//! What can be done with a key or a button, and which one does it.

use std::collections::BTreeMap;

use bevy::{
    math::CompassOctant,
    prelude::{GamepadButton as Pad, Message, Resource},
};
use serde::{Deserialize, Serialize};

/// A named action. As a message, it has just been pressed, or repeats because it is held.
///
/// Settings files hold the names of those that can be rebound, so rename none.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Control {
    FocusUp,
    FocusDown,
    FocusLeft,
    FocusRight,
    WalkUp,
    WalkDown,
    WalkLeft,
    WalkRight,
    GoOn,
    Back,
    NextNearby,
    UseNearby,
    /// Counts from zero.
    Skill(usize),
    /// Counts from zero.
    Reply(usize),
    Eat,
    Hint,
    Pause,
    Map,
    Journal,
    History,
    Character,
    FoldTracker,
    ScrollUp,
    ScrollDown,
    QuickSave,
    QuickLoad,
    Help,
    FullScreen,
    Inspector,
    DebugView,
    FixUp,
}

impl Control {
    /// The way that it points on the screen, if it walks or moves the focus.
    pub fn direction(self) -> Option<CompassOctant> {
        match self {
            Self::FocusUp | Self::WalkUp => Some(CompassOctant::North),
            Self::FocusDown | Self::WalkDown => Some(CompassOctant::South),
            Self::FocusLeft | Self::WalkLeft => Some(CompassOctant::West),
            Self::FocusRight | Self::WalkRight => Some(CompassOctant::East),
            _ => None,
        }
    }

    pub fn walks(self) -> bool {
        matches!(self, Self::WalkUp | Self::WalkDown | Self::WalkLeft | Self::WalkRight)
    }
}

/// As a resource, it is the one that was used last. The mouse counts as the keyboard.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    Gamepad,
}

/// A key, by its name, or a button of any gamepad.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Trigger {
    Key(String),
    Button(Pad),
}

impl Trigger {
    pub fn key(name: &str) -> Self {
        Self::Key(name.into())
    }

    pub fn device(&self) -> Device {
        if matches!(self, Self::Key(_)) { Device::Keyboard } else { Device::Gamepad }
    }

    /// Buttons have the names that an Xbox pad gives them.
    pub fn name(&self) -> String {
        match self {
            Self::Key(name) => name,
            Self::Button(Pad::South) => "A",
            Self::Button(Pad::East) => "B",
            Self::Button(Pad::West) => "X",
            Self::Button(Pad::North) => "Y",
            Self::Button(Pad::LeftTrigger) => "LB",
            Self::Button(Pad::RightTrigger) => "RB",
            Self::Button(Pad::LeftTrigger2) => "LT",
            Self::Button(Pad::RightTrigger2) => "RT",
            Self::Button(Pad::LeftThumb) => "LS",
            Self::Button(Pad::RightThumb) => "RS",
            Self::Button(Pad::Other(number)) => return format!("#{number}"),
            Self::Button(button) => return format!("{button:?}"),
        }
        .to_owned()
    }
}

/// Each control that the player can rebind, with the key of its label, its usual key and its usual button.
pub(crate) const REBINDABLE: [(Control, &str, Option<&str>, Option<Pad>); 26] = [
    (Control::GoOn, "control-go-on", Some("Space"), Some(Pad::South)),
    (Control::Back, "control-back", None, Some(Pad::East)),
    (Control::UseNearby, "control-use", Some("F"), Some(Pad::West)),
    (Control::NextNearby, "control-next", Some("Tab"), Some(Pad::RightTrigger)),
    (Control::WalkUp, "control-walk-up", Some("W"), None),
    (Control::WalkLeft, "control-walk-left", Some("A"), None),
    (Control::WalkDown, "control-walk-down", Some("S"), None),
    (Control::WalkRight, "control-walk-right", Some("D"), None),
    (Control::Skill(0), "control-skill", Some("Q"), Some(Pad::RightTrigger2)),
    (Control::Skill(1), "control-skill", Some("R"), Some(Pad::LeftTrigger2)),
    (Control::Skill(2), "control-skill", Some("Z"), Some(Pad::LeftTrigger)),
    (Control::Skill(3), "control-skill", Some("X"), Some(Pad::LeftThumb)),
    (Control::Eat, "control-eat", Some("E"), Some(Pad::North)),
    (Control::Hint, "hint", Some("G"), None),
    (Control::Pause, "control-pause", None, Some(Pad::Start)),
    (Control::Map, "world-map", Some("M"), Some(Pad::Select)),
    (Control::Journal, "journal", Some("J"), Some(Pad::RightThumb)),
    (Control::History, "history", Some("H"), None),
    (Control::Character, "character", Some("C"), None),
    (Control::FoldTracker, "control-fold", Some("T"), None),
    (Control::ScrollUp, "control-scroll-up", Some("PageUp"), None),
    (Control::ScrollDown, "control-scroll-down", Some("PageDown"), None),
    (Control::QuickSave, "control-quick-save", Some("F5"), None),
    (Control::QuickLoad, "control-quick-load", Some("F9"), None),
    (Control::Help, "help", Some("F1"), None),
    (Control::FullScreen, "full-screen", Some("F11"), None),
];

/// The bindings that cannot be changed, so that the menus can always be worked.
fn fixed() -> impl Iterator<Item = (Control, Trigger)> {
    let keys = [
        (Control::FocusUp, "ArrowUp"),
        (Control::FocusDown, "ArrowDown"),
        (Control::FocusLeft, "ArrowLeft"),
        (Control::FocusRight, "ArrowRight"),
        (Control::GoOn, "Enter"),
        (Control::Back, "Esc"),
        (Control::Inspector, "F2"),
        (Control::DebugView, "F3"),
        (Control::FixUp, "F4"),
    ];
    let buttons = [
        (Control::FocusUp, Pad::DPadUp),
        (Control::FocusDown, Pad::DPadDown),
        (Control::FocusLeft, Pad::DPadLeft),
        (Control::FocusRight, Pad::DPadRight),
    ];
    let digits = (0..9).map(|index| (Control::Reply(index), Trigger::Key((index + 1).to_string())));
    let keys = keys.map(|(control, name)| (control, Trigger::key(name)));
    keys.into_iter().chain(digits).chain(buttons.map(|(control, button)| (control, Trigger::Button(button))))
}

/// The player's changes to the usual bindings. `None` is a control that has been left without one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Bindings(BTreeMap<(Control, Device), Option<Trigger>>);

impl Bindings {
    /// The binding that the player has chosen, or else the usual one.
    pub fn chosen(&self, control: Control, device: Device) -> Option<Trigger> {
        let &(_, _, key, button) = REBINDABLE.iter().find(|usual| usual.0 == control)?;
        self.0.get(&(control, device)).cloned().unwrap_or_else(|| match device {
            Device::Keyboard => key.map(Trigger::key),
            Device::Gamepad => button.map(Trigger::Button),
        })
    }

    /// Every binding. The chosen ones come before the fixed ones.
    pub fn all(&self) -> impl Iterator<Item = (Control, Trigger)> {
        let of_control = |control| {
            let triggers = [Device::Keyboard, Device::Gamepad].map(|device| self.chosen(control, device));
            triggers.into_iter().flatten().map(move |trigger| (control, trigger))
        };
        REBINDABLE.into_iter().map(|usual| usual.0).flat_map(of_control).chain(fixed())
    }

    /// The binding to name in a hint.
    pub fn shown(&self, control: Control, device: Device) -> Option<Trigger> {
        let own = self.all().find(|(it, trigger)| *it == control && trigger.device() == device);
        // Pause may have no binding of its own. Back also pauses, so its binding is shown then.
        own.map(|(_, trigger)| trigger)
            .or_else(|| (control == Control::Pause).then(|| self.shown(Control::Back, device))?)
    }

    /// The control other than `control` that `trigger` works.
    pub fn rival(&self, control: Control, trigger: &Trigger) -> Option<Control> {
        self.all().find(|(other, it)| *other != control && it == trigger).map(|(other, _)| other)
    }

    /// Binds `trigger` to `control`. A control that had it takes the old binding of this one. Returns `None` if the
    /// trigger is fixed, or if a gamepad would be left with no way to work the menus.
    pub fn with(&self, control: Control, trigger: &Trigger) -> Option<Self> {
        let (mut new, device) = (self.clone(), trigger.device());
        if let Some(rival) = self.rival(control, trigger) {
            new.0.insert((rival, device), self.chosen(control, device));
        }
        new.0.insert((control, device), Some(trigger.clone()));
        let works_menus = [Control::GoOn, Control::Back].iter().all(|&it| new.shown(it, device).is_some());
        (works_menus && fixed().all(|(_, it)| it != *trigger)).then_some(new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_run_of_changes_gives_a_trigger_two_controls_or_locks_a_device_out() {
        let mut triggers: Vec<_> = Bindings::default().all().map(|(_, trigger)| trigger).collect();
        triggers.extend([Trigger::key("K"), Trigger::Button(Pad::Mode)]);
        let (mut bindings, mut rng) = (Bindings::default(), fastrand::Rng::with_seed(5));
        for _ in 0..500 {
            let all: Vec<_> = bindings.all().collect();
            assert!(all.iter().all(|a| all.iter().all(|b| a == b || a.1 != b.1)), "{bindings:?}");
            for control in [Control::GoOn, Control::Back, Control::FocusDown] {
                assert!(all.iter().any(|it| it.0 == control && it.1.device() == Device::Gamepad));
            }
            let (control, trigger) = (rng.choice(REBINDABLE).unwrap().0, rng.choice(&triggers).unwrap());
            if let Some(new) = bindings.with(control, trigger) {
                assert_eq!(new.shown(control, trigger.device()).as_ref(), Some(trigger));
                bindings = ron::from_str(&ron::to_string(&new).unwrap()).unwrap();
            }
        }
        assert_ne!(bindings, Bindings::default());
    }
}
