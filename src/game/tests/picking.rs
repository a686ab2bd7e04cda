//! Everything in the built-in world that the hero can talk to or use can be clicked.

use super::*;
use crate::{
    nav::local_path,
    play::{Intent, Teleport, WorldFlags, monkey::Watchdog},
    view::{Pick, Picker},
    world::{Condition, Flags, Placement},
};

/// How many cells away the hero stands.
const DISTANCE: u32 = 3;
/// The pixels between two points that are tried.
const SPACING: i32 = 4;
/// How many of those points must pick it. This is about the area of a circle 14 pixels wide, or of a hen.
const LEAST_HITS: usize = 10;

/// The built-in world with everyone at home, nothing that opens by itself, and facts that can be set as flags.
fn still_world() -> GameWorld {
    let mut world = GameWorld::built_in();
    world.story.facts.clear();
    for id in world.scenes().map(|(id, _)| id).collect::<Vec<_>>() {
        world.scenes.get_mut(id).areas.clear();
    }
    for id in world.story.actors.iter().map(|(id, _)| id).collect::<Vec<_>>() {
        let actor = world.story.actors.get_mut(id);
        (actor.walks, actor.follows, actor.roams) = (false, None, 0);
    }
    world
}

/// Puts the hero a few steps from `who`, and clicks the middle of what can be seen of it.
fn click_from_nearby(game: &mut TestGame, stage: &Stage, who: Placement) -> Result<(), String> {
    let conditions = stage.presence(who).first().into_iter();
    let flags: Flags = conditions.flat_map(|Condition { requires, .. }| requires).copied().collect();
    let beside: Vec<_> = stage.reach().places_by_home(stage, who).map(|place| stage.ground(place)).collect();
    let scene = &stage[who.scene];
    let is_near = |cell| who.home.steps_to(cell) <= DISTANCE + 2;
    let stands = who.home.within(DISTANCE).filter(|&cell| {
        scene.is_walkable(cell, &flags)
            && scene.portal_at(cell).is_none()
            && local_path(scene, &flags, cell, &beside, is_near).is_some()
    });
    let stand = stands.max_by_key(|&cell| who.home.steps_to(cell)).ok_or("there is nowhere to stand")?;

    Watchdog::excuse_a_teleport(game.app.world_mut());
    game.app.insert_resource(WorldFlags(flags));
    game.app.world_mut().write_message(Intent::Stop);
    game.app.world_mut().write_message(Teleport(stage.place_at(who.scene, stand)));
    game.frames(8);

    let feet = game.on_screen(scene.centre(who.home));
    let offsets = (-32..8).flat_map(|y| (-16..16).map(move |x| IVec2::new(x, y) * SPACING));
    let points: Vec<_> = offsets.map(|offset| feet + offset.as_vec2()).collect();
    let keep_hits = |In((who, mut points)): In<(Placement, Vec<Vec2>)>, picker: Picker| {
        points.retain(|&point| picker.pick(point) == Pick::Actor(who));
        points
    };
    let hits = game.app.world_mut().run_system_cached_with(keep_hits, (who, points)).unwrap();
    if hits.len() < LEAST_HITS {
        return Err(format!("only {} points pick it", hits.len()));
    }
    let middle = hits.iter().sum::<Vec2>() / hits.len() as f32;
    game.set_ticks_a_frame(0);
    game.click(hits.into_iter().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle))).unwrap());
    game.set_ticks_a_frame(4);
    let target = game.get::<Errands>().target();
    if target == Some(who) { Ok(()) } else { Err(format!("the click sent him to {target:?}")) }
}

#[test]
fn every_character_and_object_of_the_built_in_world_takes_a_click() {
    let (mut game, _folder) = new_game(still_world());
    game.app.world_mut().resource_mut::<Settings>().difficulty = crate::play::Difficulty::Story;
    let world = game.get::<Stage>().clone();
    let actors = world.story.actors.iter().filter(|(_, actor)| actor.monster().is_none());
    let mut placements: Vec<_> = actors.flat_map(|(actor, _)| world.placements(actor)).collect();
    placements.sort_unstable();
    assert!(placements.len() > 100);
    let failures = placements.into_iter().filter_map(|who| {
        let reason = click_from_nearby(&mut game, &world, who).err()?;
        let place = world.place_name(world.place_at(who.scene, who.home));
        Some(format!("{} at {place}: {reason}", world.actor_name(who.actor)))
    });
    assert_eq!(failures.collect::<Vec<_>>(), [""; 0]);
}
