//! Chooses the music, and the ambience of whatever is near the hero.

use std::{collections::BTreeMap, time::Duration};

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use super::{AudioSet, Mixer, MixerOrder, TitleShown, Volumes};
use crate::{
    iso::Ground,
    play::{Down, Fighter, Hero, Stage, Walker, WorldFlags, WorldReloaded},
    world::{Chunk, GameWorld, Scene, SoundId},
};

const INTERVAL: Duration = Duration::from_millis(250);
/// Water and props are heard from this many cells away.
const EARSHOT: u32 = 9;
/// Fight music goes on for this many seconds after a fight, so that it lasts from one monster to the next.
const FIGHT_LINGERS: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, choose_loops.run_if(on_real_timer(INTERVAL)).in_set(AudioSet));
}

fn choose_loops(
    time: Res<Time>,
    stage: Res<Stage>,
    reloaded: Res<WorldReloaded>,
    flags: Res<WorldFlags>,
    volumes: Res<Volumes>,
    title: Res<TitleShown>,
    mixer: Res<Mixer>,
    hero: Single<&Walker, With<Hero>>,
    monsters: Query<&Fighter, Without<Down>>,
    mut fight_ends_at: Local<f32>,
    mut playing: Local<BTreeMap<SoundId, f32>>,
) {
    if monsters.iter().any(|monster| monster.is_hostile) {
        *fight_ends_at = time.elapsed_secs() + FIGHT_LINGERS;
    }
    let scene = &stage[hero.scene()];
    let (music, ambience) = stage.scene_sounds(scene, &flags);
    let music = stage.art.sounds.find("fight").filter(|_| time.elapsed_secs() < *fight_ends_at).or(music);
    let music = stage.presentation.title_music.filter(|_| title.0).or(music);
    let is_scene_hidden = title.0 && stage.presentation.title_picture.is_some();
    let ambience =
        ambience.into_iter().map(|sound| (sound, 1.0)).chain(sources_near(&stage, scene, hero.cell()));
    let gains = ambience
        .filter(|_| !is_scene_hidden)
        .map(|(sound, gain)| (sound, gain * volumes.effects))
        .chain(music.map(|music| (music, volumes.music)));

    let mut wanted = BTreeMap::<SoundId, f32>::new();
    for (sound, gain) in gains.filter(|&(_, gain)| gain > 0.0) {
        wanted.entry(sound).and_modify(|loudest| *loudest = loudest.max(gain)).or_insert(gain);
    }
    if reloaded.is_changed() {
        mixer.send(MixerOrder::ForgetFiles);
    }
    if wanted != *playing || reloaded.is_changed() {
        let files = wanted
            .iter()
            .filter_map(|(&sound, &gain)| Some((stage.art.sounds[sound].files.first()?.0.clone(), gain)));
        mixer.send(MixerOrder::Loops(files.collect()));
        *playing = wanted;
    }
}

/// The sound of each cell of water and each prop within earshot, with a gain that falls with its distance.
fn sources_near(world: &GameWorld, scene: &Scene, hero: Ground) -> impl Iterator<Item = (SoundId, f32)> {
    let water = world.art.sounds.find("water");
    let painted = hero.within(EARSHOT).filter_map(move |cell| {
        let brush = scene.brush(cell)?;
        let of_ground =
            water.filter(|_| brush.terrain.is_some_and(|terrain| world.art.terrains[terrain].water));
        Some((brush.prop_at(cell).and_then(|prop| world.art.props[prop].sound).or(of_ground)?, cell))
    });
    let chunks =
        Chunk::containing(hero).0.within(2).filter_map(|chunk| scene.scenery.placed.get(&Chunk(chunk)));
    let placed = chunks
        .flat_map(|placed| &placed.props)
        .filter_map(|&(prop, cell)| Some((world.art.props[prop].sound?, cell)));
    painted
        .chain(placed)
        .map(move |(sound, cell)| (sound, 1.0 - hero.steps_to(cell) as f32 / (EARSHOT + 1) as f32))
}
