//! Scenes, landings and havens that cannot be reached, left or rested in.

use crate::{
    nav::{Planner, Reach},
    source::Report,
    world::{GameWorld, Monster, Place},
};

pub(super) fn check_geography(planner: &Planner, reach: &Reach, report: &mut Report) {
    let world = planner.world();
    for (_, scene) in world.scenes().filter(|&(id, _)| !reach.scene(id)) {
        report.warn(scene.span, format!("the scene `{}` cannot be reached from the start", scene.id), None);
    }
    for (id, scene) in world.scenes().filter(|&(id, _)| reach.scene(id)) {
        let is_cut_off = |&haven: &Place| !reach.place(haven) || planner.is_trap(haven);
        if let Some(haven) = scene.haven.map(|cell| Place { scene: id, cell }).filter(is_cut_off) {
            report.warn(
                scene.span,
                format!("the haven {} is cut off from the rest of the world", world.place_name(haven)),
                None,
            );
        }
    }
    let landings = world.portals().map(|(_, portal)| (portal.to, portal.span));
    for (landing, span) in landings.chain(world.warps().map(|(_, warp)| (warp.to, warp.span))) {
        if planner.is_trap(landing) {
            report.warn(span, format!("the landing {} cannot be left", world.place_name(landing)), None);
        }
    }
    for (id, portal) in world.portals() {
        if planner.cuts_corridor(id) {
            let help = "nobody can walk past a portal: leave a way round it".to_owned();
            report.warn(portal.span, format!("the portal `{}` cuts a corridor", portal.trigger), help);
        }
    }
}

/// Warns of each haven that a fierce monster can see from the ground that it roams. The start counts
/// as a haven if its scene has none.
pub(super) fn check_waking_places(world: &GameWorld, report: &mut Report) {
    for (id, scene) in world.scenes() {
        let haven = scene.haven.map(|cell| ("haven", Place { scene: id, cell }));
        let Some((what, place)) = haven.or((world.start().scene == id).then(|| ("start", world.start())))
        else {
            continue;
        };
        let threats = scene.residents.values().flatten().filter(|resident| {
            let actor = &world[resident.actor];
            actor.monster().is_some_and(|monster| monster.fierce)
                && resident.home.steps_to(world.ground(place)) <= actor.roams + Monster::SIGHT
        });
        if let Some(threat) = threats.min() {
            let name = world.story.actors.name(threat.actor);
            let message = format!(
                "the {what} {} is within sight of the fierce monster `{name}`",
                world.place_name(place)
            );
            let cells = world[threat.actor].roams + Monster::SIGHT;
            let help = format!("a defeated hero wakes here; keep the spawn more than {cells} cells away");
            report.warn(scene.span, message, help);
        }
    }
}
