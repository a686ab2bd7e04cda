//! The action that each control stands for, on each screen.

use bevy::{input_focus::InputFocus, prelude::*};

use super::{bindings::Control, nearby::NearbyTarget, walking::Mode};
use crate::{
    play::{Errand, Errands, Hint, Intent, Progress, Route, Stage, WorldFlags},
    save::{Session, Switch},
    ui::{Action, Menu, Screen, Settings, action::SaveRequest, buttons::TakesFocus, inspector::Request},
};

pub(super) fn use_shortcuts(
    mut controls: MessageReader<Control>,
    mode: Mode,
    (focus, widgets): (Res<InputFocus>, Query<(), With<TakesFocus>>),
    session: Res<Session>,
    settings: Res<Settings>,
    stage: Res<Stage>,
    route: Res<Route>,
    errands: Res<Errands>,
    progress: Res<Progress>,
    nearby: Res<NearbyTarget>,
    (hint, flags): (Res<Hint>, Res<WorldFlags>),
    mut actions: MessageWriter<Action>,
) {
    let has_focus = focus.get().is_some_and(|entity| widgets.contains(entity));
    // Fighting back does not count as busy: if that were stopped, the hero would at once begin again.
    let is_on_errand = errands.current().is_some_and(|errand| !matches!(errand, Errand::Approach(_)));
    let is_busy = mode.dialogue.is_open() || is_on_errand || route.goal().is_some();
    let go_on = || match errands.paused() {
        _ if mode.dialogue.is_open() => Some(Intent::ReadOn),
        _ if errands.current().is_some() => None,
        Some(_) => Some(Intent::Resume),
        None => hint.link(&stage, &flags).or_else(|| {
            Errand::for_link(&stage, errands.highlighted(&stage, &progress)?).map(Intent::Pursue)
        }),
    };
    let in_play = |control| {
        Some(match control {
            Control::GoOn => Action::Play(go_on()?),
            Control::Back if has_focus && !mode.dialogue.is_open() => return None,
            Control::Back if mode.dialogue.can_be_skipped() => Action::Play(Intent::Skip),
            Control::Hint => Action::Play(Intent::Hint(hint.step_for_key(&stage, &progress, &errands)?)),
            Control::Back if is_busy => Action::Play(Intent::Stop),
            Control::Back | Control::Pause => Action::Pause,
            Control::UseNearby if mode.dialogue.is_open() => Action::Play(Intent::ReadOn),
            Control::UseNearby => Action::Play(Intent::Pursue(Errand::Approach(nearby.who?))),
            Control::Skill(index) => Action::Play(Intent::Skill(index)),
            Control::Reply(index) => Action::Play(Intent::Choose(index)),
            Control::Eat => Action::Play(Intent::Eat),
            Control::Map => Action::Open(Menu::WorldMap),
            Control::Journal => Action::Open(Menu::Journal(None)),
            Control::History => Action::Open(Menu::History(0)),
            Control::Character if stage.has_hero_numbers() => Action::Open(Menu::Character),
            Control::FoldTracker => Action::FoldTracker,
            Control::ScrollUp => Action::Zoom(1.0),
            Control::ScrollDown => Action::Zoom(-1.0),
            Control::QuickSave => Action::Save(SaveRequest::Quick),
            Control::Inspector => Action::Inspect(Request::OpenOrClose),
            _ => return None,
        })
    };
    actions.write_batch(controls.read().filter_map(|&control| {
        Some(match (control, *mode.menu.get()) {
            // `focus.rs` presses the button.
            (Control::GoOn, _) if has_focus => return None,
            (Control::FullScreen, _) => {
                Action::Change(Settings { full_screen: !settings.full_screen, ..settings.clone() })
            }
            (Control::DebugView, _) => Action::SwitchDebugView,
            (Control::FixUp, _) => Action::SwitchFixUp,
            (Control::QuickLoad, Menu::None) => Action::Save(SaveRequest::QuickLoad),
            (Control::Help, menu) if menu != Menu::Help => Action::Open(Menu::Help),
            _ if mode.is_playing() => in_play(control)?,
            (Control::Back | Control::Pause | Control::Help, _)
            | (Control::Map, Menu::WorldMap)
            | (Control::Journal, Menu::Journal(_) | Menu::Clues)
            | (Control::History, Menu::History(_))
            | (Control::Character, Menu::Character) => Action::Back,
            (Control::ScrollUp, _) => Action::Scroll(1.0),
            (Control::ScrollDown, _) => Action::Scroll(-1.0),
            (Control::GoOn, Menu::None) if *mode.screen == Screen::Title => {
                Action::Switch(if session.can_continue { Switch::Continue } else { Switch::NewGame })
            }
            _ => return None,
        })
    }));
}
