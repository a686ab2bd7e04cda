//! Actors stroll round their homes. They, and travellers, stop when the hero comes to meet them, unless he has
//! called them to a site.

use bevy::prelude::*;

use super::{HURRY, SpawnedActors, spawning::STROLL_SPEED};
use crate::{
    iso::Ground,
    nav::local_path,
    play::{
        Dialogue, Down, Errands, Fighter, Hero, Stage, Walker, WorldFlags, chance::GameRng,
        dialogue::Staging, schedule::StorySet, travel::Waiting,
    },
    world::{Monster, Placement},
};

/// The mean rest between strolls.
const REST_SECONDS: f32 = 3.5;
/// Someone whom the hero is coming to meet stops once he is this near, in cells.
const GREETING_DISTANCE: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    let is_free = |staging: Res<Staging>| !staging.has_moved_someone;
    app.add_systems(FixedUpdate, (stroll.run_if(is_free), hold_travellers).chain().in_set(StorySet::Stroll));
}

/// Whether an actor should stand still, because the hero is close and is coming for it or talking.
fn waits_for_hero(
    who: Placement,
    walker: &Walker,
    hero: &Walker,
    errands: &Errands,
    dialogue: &Dialogue,
) -> bool {
    (dialogue.is_open() || (errands.target() == Some(who) && errands.site_for(who.actor).is_none()))
        && walker.scene() == hero.scene()
        && walker.cell().steps_to(hero.cell()) <= GREETING_DISTANCE
}

fn stroll(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    time: Res<Time>,
    errands: Res<Errands>,
    dialogue: Res<Dialogue>,
    spawned: Res<SpawnedActors>,
    hero: Single<&Walker, With<Hero>>,
    mut actors: Query<(&mut Walker, Option<&Fighter>), (Without<Hero>, Without<Down>)>,
    mut rng: ResMut<GameRng>,
) {
    for (&who, &entity) in &spawned.residents {
        let roams = stage[who.actor].roams;
        let Ok((mut walker, fighter)) = actors.get_mut(entity) else { continue };
        if fighter.is_some_and(|fighter| fighter.is_hostile) {
            continue;
        }
        if waits_for_hero(who, &walker, &hero, &errands, &dialogue) {
            walker.bypass_change_detection().stop();
        } else if errands.target() == Some(who) && errands.site_for(who.actor).is_some() {
            if walker.path().last().unwrap_or(walker.cell()) != who.home {
                let range = who.home.steps_to(walker.cell()) + Monster::LEASH;
                let is_in_range = |cell| who.home.steps_to(cell) <= range;
                walker.speed = HURRY * stage.hero_numbers.speed;
                match local_path(&stage[who.scene], &flags, walker.next_cell(), &[who.home], is_in_range) {
                    Some(path) => walker.follow(path),
                    None => walker.put_at(who.scene, who.home),
                }
            }
        } else if !walker.is_walking()
            && (roams > 0 || walker.cell() != who.home)
            && rng.f32() < time.delta_secs() / REST_SECONDS
        {
            let mut offset = || rng.i32(-(roams as i32)..=roams as i32);
            let goal = who.home + Ground::new(offset(), offset());
            // A monster that has given up a chase may need its whole leash to get back.
            let range = if who.home.steps_to(walker.cell()) > roams { roams + Monster::LEASH } else { roams };
            let is_in_range = |cell| who.home.steps_to(cell) <= range;
            let path = local_path(&stage[who.scene], &flags, walker.cell(), &[goal], is_in_range);
            walker.speed = STROLL_SPEED;
            walker.follow(path.into_iter().flatten());
        }
    }
}

fn hold_travellers(
    mut commands: Commands,
    errands: Res<Errands>,
    dialogue: Res<Dialogue>,
    staging: Res<Staging>,
    spawned: Res<SpawnedActors>,
    hero: Single<&Walker, With<Hero>>,
    mut travellers: Query<(&mut Walker, Has<Waiting>), Without<Hero>>,
) {
    for (&who, &entity) in &spawned.travellers {
        let Ok((mut walker, is_waiting)) = travellers.get_mut(entity) else { continue };
        if staging.has_moved_someone && walker.scene() == hero.scene() {
            commands.entity(entity).insert_if(Waiting, || !is_waiting);
        } else if waits_for_hero(who, &walker, &hero, &errands, &dialogue) {
            walker.stop();
            commands.entity(entity).insert_if(Waiting, || !is_waiting);
        } else if is_waiting {
            commands.entity(entity).remove::<Waiting>();
        }
    }
}
