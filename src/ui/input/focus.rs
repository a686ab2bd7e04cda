//! Moves the focus among buttons and sliders, and works the one that has it.

use bevy::{
    input_focus::{
        FocusCause, InputFocus, directional_navigation::FocusableArea, navigator::find_best_candidate,
    },
    math::CompassOctant,
    prelude::*,
    ui::UiGlobalTransform,
    ui_widgets::{Activate, ScrollIntoView, SetSliderValue, Slider, SliderValueChange},
};

use super::{
    bindings::{Control, Device},
    walking::Mode,
};
use crate::{
    play::Intent,
    ui::{Action, Menu, buttons::TakesFocus, pointed_route::LeadsTo},
};

pub(super) fn move_focus(
    mut commands: Commands,
    mut controls: MessageReader<Control>,
    mut focus: ResMut<InputFocus>,
    device: Res<Device>,
    mode: Mode,
    widgets: Query<
        (Entity, Option<&Action>, &InheritedVisibility, &ComputedNode, &UiGlobalTransform),
        With<TakesFocus>,
    >,
    (links, sliders): (Query<(), With<LeadsTo>>, Query<(), With<Slider>>),
) {
    // In a conversation only the replies take the focus, so that reading on never presses something else.
    let is_talking = mode.is_playing() && !mode.can_walk();
    let areas: Vec<_> = widgets
        .iter()
        .filter(|(_, _, visibility, node, _)| visibility.get() && !node.is_empty())
        .filter(|(_, action, ..)| !is_talking || matches!(action, Some(Action::Play(Intent::Choose(_)))))
        .map(|(entity, _, _, node, place)| FocusableArea {
            entity,
            position: place.translation,
            size: node.size(),
        })
        .collect();
    let area = |entity| areas.iter().find(|area| area.entity == entity);
    // It goes first to the topmost link, or else to the topmost of all.
    let first =
        areas.iter().min_by_key(|it| (!links.contains(it.entity), it.position.as_ivec2().yx().to_array()));
    // A host app's own widgets are left alone.
    let before = focus.get().filter(|&entity| widgets.contains(entity));
    let mut focused = before.and_then(area);
    // On the world map, letters go to the search field.
    let walking_moves = !mode.can_walk() && (*device == Device::Gamepad || *mode.menu != Menu::WorldMap);

    for &control in controls.read().filter(|control| !control.walks() || walking_moves) {
        match (control.direction(), focused) {
            (None, Some(from)) if control == Control::GoOn => {
                commands.trigger(Activate { entity: from.entity });
            }
            (None, _) => focused = focused.filter(|_| control != Control::Back),
            (Some(way @ (CompassOctant::West | CompassOctant::East)), Some(from))
                if sliders.contains(from.entity) =>
            {
                let change = SliderValueChange::RelativeStep(Dir2::from(way).x);
                commands.trigger(SetSliderValue { entity: from.entity, change });
            }
            (Some(way), Some(from)) => {
                focused = find_best_candidate(from, way, &areas, &default()).and_then(area).or(focused);
            }
            (Some(_), None) => focused = first,
        }
    }
    // The press that reads the story's last line must not also close its ending.
    if *device == Device::Gamepad && !mode.is_playing() && *mode.menu != Menu::Ending {
        focused = focused.or(first);
    }
    match focused.map(|area| area.entity) {
        focused if focused == before => {}
        Some(entity) => {
            focus.set(entity, FocusCause::Navigated);
            commands.trigger(ScrollIntoView { entity });
        }
        None => focus.clear(),
    }
}
