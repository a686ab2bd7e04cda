//! Whom the hero would talk to, use or fight, for a player with no pointer.

use bevy::{prelude::*, window::WindowEvent};

use super::{
    bindings::{Control, Device},
    walking::Mode,
};
use crate::{
    play::{Follower, Hero, Leaving, RespawnTimers, SpawnedActor, Walker},
    world::Placement,
};

/// In steps, as the crow flies.
const RANGE: u32 = 6;

#[derive(Resource, Default)]
pub(in crate::ui) struct NearbyTarget {
    pub who: Option<Placement>,
    /// The player has picked `who`, so someone nearer does not take his place until the hero is walked on.
    is_picked: bool,
    /// False while the mouse is doing the pointing.
    pub is_marked: bool,
}

impl NearbyTarget {
    pub fn marked(&self) -> Option<Placement> {
        self.who.filter(|_| self.is_marked)
    }
}

pub(super) fn choose_nearby(
    mut controls: MessageReader<Control>,
    mut window: MessageReader<WindowEvent>,
    device: Res<Device>,
    mode: Mode,
    respawns: Res<RespawnTimers>,
    hero: Single<&Walker, With<Hero>>,
    residents: Query<(&SpawnedActor, &Walker, Has<Follower>), Without<Leaving>>,
    mut nearby: ResMut<NearbyTarget>,
) {
    let is_near =
        |walker: &Walker| walker.scene() == hero.scene() && walker.cell().steps_to(hero.cell()) <= RANGE;
    let mut near: Vec<_> = residents
        .iter()
        .filter(|(who, walker, _)| is_near(walker) && !respawns.contains(who.0) && !mode.dialogue.is_open())
        .map(|(who, walker, follows)| {
            (follows, (walker.cell() - hero.cell()).corner().length_squared() as u32, who.0)
        })
        .collect();
    near.sort();
    let mut picked = near.iter().position(|it| nearby.is_picked && Some(it.2) == nearby.who);

    let has_pointed = window.read().filter(|event| matches!(event, WindowEvent::CursorMoved(_))).count() > 0;
    nearby.is_marked = (nearby.is_marked && !has_pointed) || *device == Device::Gamepad;
    for &control in controls.read().filter(|_| mode.is_playing()) {
        match control {
            Control::NextNearby if nearby.is_marked => picked = Some(picked.unwrap_or(0) + 1),
            Control::NextNearby | Control::UseNearby => nearby.is_marked = true,
            _ if control.walks() => (nearby.is_marked, picked) = (true, None),
            _ => {}
        }
    }
    nearby.is_picked = picked.is_some();
    nearby.who = near.iter().cycle().nth(picked.unwrap_or(0)).map(|it| it.2);
}
