//! Carries out a conversation's stage directions, and holds the hero still while it lasts.

use bevy::prelude::*;

use super::Dialogue;
use crate::{
    nav::local_path,
    play::{
        Down, Errands, Hero, Leaving, SpawnedActor, Stage, Walker, WorldFlags, progress::Deeds,
        reset::GameStateApp, schedule::StorySet, travel::Waiting,
    },
    world::{Beat, SoundId},
};

/// Cells a second.
const WALK_SPEED: f32 = 3.0;
/// How far from its end a walk may begin, or stray, in cells.
const WALK_RANGE: u32 = 40;

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Staging>()
        .add_game_message::<StagedSound>()
        .add_systems(FixedUpdate, direct.after(StorySet::Spawn).before(StorySet::Stroll))
        .add_systems(FixedUpdate, hold_hero.after(StorySet::Quests).in_set(crate::play::PlaySet::React));
}

/// A conversation asks for this sound.
#[derive(Message, Clone, Copy)]
pub(crate) struct StagedSound(pub SoundId);

/// How far the present stage direction has got.
#[derive(Resource, Default)]
pub(crate) struct Staging {
    /// The seconds for which it has run, once it has begun.
    seconds: Option<f32>,
    walker: Option<Entity>,
    /// The player has asked to go on.
    pub is_cut_short: bool,
    /// The player has asked to go on until there is something to choose.
    pub is_skipping: bool,
    /// Someone has been told to walk in this conversation. Nobody else decides where people go until it is over.
    pub has_moved_someone: bool,
}

fn direct(
    stage: Res<Stage>,
    time: Res<Time>,
    hero: Single<&Walker, With<Hero>>,
    mut actors: Query<(Entity, &SpawnedActor, &mut Walker), (Without<Hero>, Without<Down>, Without<Leaving>)>,
    mut dialogue: ResMut<Dialogue>,
    mut staging: ResMut<Staging>,
    mut sounds: MessageWriter<StagedSound>,
    mut deeds: Deeds,
) {
    loop {
        let seconds = staging.seconds.map_or(0.0, |seconds| seconds + time.delta_secs());
        let is_new = staging.seconds.replace(seconds).is_none();
        let is_skipping = staging.is_skipping && dialogue.is_open() && dialogue.choices().is_empty();
        let is_hurried = staging.is_cut_short || is_skipping;
        let is_over = match dialogue.beat() {
            Some(Beat::Line(_)) if is_skipping => true,
            None | Some(Beat::Line(_)) => {
                *staging = Staging {
                    has_moved_someone: staging.has_moved_someone && dialogue.is_open(),
                    ..default()
                };
                return;
            }
            Some(Beat::Show(_)) => true,
            Some(&Beat::Sound(sound)) => {
                sounds.write_batch((!is_skipping).then_some(StagedSound(sound)));
                true
            }
            Some(&(Beat::Wait(duration) | Beat::Caption(_, duration))) => seconds >= duration || is_hurried,
            Some(&Beat::Walk(actor, place)) => {
                let goal = stage.ground(place);
                let candidates = actors
                    .iter_mut()
                    .filter(|(_, who, walker)| is_new && who.actor == actor && walker.scene() == place.scene);
                if let Some((entity, _, mut walker)) =
                    candidates.min_by_key(|(_, who, walker)| (walker.cell().steps_to(goal), who.0))
                {
                    let is_near = |cell| goal.steps_to(cell) <= WALK_RANGE;
                    let path =
                        local_path(&stage[place.scene], deeds.flags(), walker.next_cell(), &[goal], is_near);
                    walker.speed = WALK_SPEED;
                    walker.follow(path.into_iter().flatten());
                    (staging.walker, staging.has_moved_someone) = (Some(entity), true);
                }
                staging.walker.and_then(|entity| actors.get_mut(entity).ok()).is_none_or(
                    |(.., mut walker)| {
                        if let Some(end) = walker.path().last().filter(|_| is_hurried) {
                            walker.put_at(place.scene, end);
                        }
                        if !walker.is_walking() && walker.cell().steps_to(hero.cell()) <= 2 {
                            walker.face(hero.cell());
                        }
                        !walker.is_walking()
                    },
                )
            }
        };
        if !is_over {
            return;
        }
        *staging = Staging { has_moved_someone: staging.has_moved_someone, is_skipping, ..default() };
        dialogue.read_on(&mut deeds);
        if !is_skipping {
            return;
        }
    }
}

/// Plays the world's opening, if it has one.
pub(crate) fn play_opening(mut dialogue: ResMut<Dialogue>, mut deeds: Deeds) {
    dialogue.play_opening(&mut deeds);
}

/// Stops the hero during a conversation that halts him, and lets his journey go on afterwards. A journey that
/// a program ordered is never stopped. He does not take a way that a deed has shut as he set out.
fn hold_hero(
    mut commands: Commands,
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    dialogue: Res<Dialogue>,
    errands: Res<Errands>,
    hero: Single<(Entity, &mut Walker, Has<Waiting>), With<Hero>>,
) {
    let (entity, mut walker, is_waiting) = hero.into_inner();
    if flags.is_changed() && walker.is_way_shut(&stage, &flags) {
        walker.halt();
    }
    if dialogue.halts_hero() && !errands.is_overruled {
        walker.halt();
        commands.entity(entity).insert_if(Waiting, || !is_waiting);
    } else if is_waiting {
        commands.entity(entity).remove::<Waiting>();
    }
}
