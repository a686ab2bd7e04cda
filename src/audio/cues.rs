//! Turns what happens in the game into sounds.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{AudioSet, Cue, Mixer, MixerOrder, Volumes};
use crate::{
    play::{
        Attacking, Blow, Dialogue, Down, Exposed, Fighter, Hero, QuestNews, SceneChanged, SkillUsed, Stage,
        StagedSound, StoryEvent, Walker, WorldFlags,
    },
    story::Deed,
    world::{Face, Flags, SoundId},
};

/// Cells between two footsteps.
const PACE: f64 = 1.3;
const HEARTBEAT_SECONDS: f32 = 1.1;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (footsteps, fights, story).in_set(AudioSet));
}

#[derive(SystemParam)]
struct Sounds<'w> {
    stage: Res<'w, Stage>,
    volumes: Res<'w, Volumes>,
    mixer: Res<'w, Mixer>,
}

impl Sounds<'_> {
    fn named(&self, id: &str) {
        self.stage.art.sounds.find(id).into_iter().for_each(|sound| self.play(sound));
    }

    /// Plays one of the sound's files, at random. If it has several, the pitch is also varied.
    fn play(&self, sound: SoundId) {
        let (files, gain) = (&self.stage.art.sounds[sound].files, self.volumes.effects);
        let rate = if files.len() > 1 { 0.94 + 0.12 * fastrand::f64() } else { 1.0 };
        if let Some((file, _)) = fastrand::choice(files).filter(|_| gain > 0.0) {
            self.mixer.send(MixerOrder::Play { file: file.clone(), gain, rate });
        }
    }
}

fn footsteps(sounds: Sounds, hero: Single<&Walker, With<Hero>>, mut steps_taken: Local<u64>) {
    let steps = (hero.odometer() / PACE) as u64;
    if std::mem::replace(&mut *steps_taken, steps) >= steps {
        return;
    }
    let (world, scene) = (&sounds.stage, &sounds.stage[hero.scene()]);
    let terrain =
        scene.brush(hero.cell()).and_then(|brush| brush.terrain).map(|terrain| &world.art.terrains[terrain]);
    match terrain.and_then(|terrain| terrain.step) {
        Some(sound) => sounds.play(sound),
        None => sounds.named(match scene.face(hero.cell()) {
            Face::Waterfall => "step_water",
            Face::Piles => "step_wood",
            Face::Plain | Face::Masonry | Face::Arches => "step_stone",
            Face::Rock | Face::Strata => "step_soft",
        }),
    }
}

fn fights(
    sounds: Sounds,
    time: Res<Time>,
    mut blows: MessageReader<Blow>,
    mut skills: MessageReader<SkillUsed>,
    hero: Single<(Entity, &Fighter), With<Hero>>,
    attacks: Query<(), Added<Attacking>>,
    fallen: Query<&Down, Added<Down>>,
    exposed: Query<(), Added<Exposed>>,
    mut swing_age: Local<Option<f32>>,
) {
    let (hero, fighter) = *hero;
    let age = fighter.swing.map(|(_, age)| age);
    let has_swung = age.is_some_and(|age| swing_age.is_none_or(|before| age < before));
    *swing_age = age;
    let has_beaten = time.elapsed_secs() % HEARTBEAT_SECONDS < time.delta_secs();
    let cues = [
        ("swing", has_swung),
        ("skill", skills.read().count() > 0 || !exposed.is_empty()),
        ("warning", !attacks.is_empty()),
        ("defeat", fallen.iter().any(|down| down.0.is_finite())),
        ("heartbeat", fighter.is_low() && has_beaten),
    ];
    cues.into_iter().filter(|&(_, is_due)| is_due).for_each(|(id, _)| sounds.named(id));
    blows.read().for_each(|blow| sounds.named(if blow.on == hero { "hurt" } else { "hit" }));
}

fn story(
    sounds: Sounds,
    dialogue: Res<Dialogue>,
    hero: Single<&Walker, With<Hero>>,
    mut cues: MessageReader<Cue>,
    mut staged: MessageReader<StagedSound>,
    mut changes: MessageReader<SceneChanged>,
    mut events: MessageReader<StoryEvent>,
    mut news: MessageReader<QuestNews>,
    mut deeds: MessageReader<Deed>,
    flags: Res<WorldFlags>,
    (mut was_casting, mut last_line): (Local<bool>, Local<(usize, String)>),
) {
    let is_casting = hero.crossing.as_ref().is_some_and(|crossing| crossing.warp.is_some());
    let line = dialogue.line().map_or("", |line| line.words.english());
    let mut ids: Vec<_> = events
        .read()
        .filter_map(|event| cue_of(&sounds.stage, &flags, *event))
        .chain(cues.read().map(|cue| cue.0))
        .collect();
    ids.extend(changes.read().filter_map(|change| change.portal.map(|_| "portal")));
    ids.extend((!std::mem::replace(&mut *was_casting, is_casting) && is_casting).then_some("warp"));
    ids.extend(news.read().filter(|news| matches!(news, QuestNews::Done(_))).map(|_| "quest"));
    ids.extend(deeds.read().filter(|deed| matches!(deed, Deed::Eat(_))).map(|_| "eat"));
    if (last_line.0, &*last_line.1) != (dialogue.beats_read(), line) {
        *last_line = (dialogue.beats_read(), line.into());
        ids.extend((!line.is_empty()).then_some("page"));
    }
    // One reward may give several items, so each cue is played once. The jingles for a level and a quest
    // would clash, so only the level's is played.
    ids.sort_unstable();
    ids.dedup();
    let has_level = ids.contains(&"level");
    ids.into_iter().filter(|&id| !(has_level && id == "quest")).for_each(|id| sounds.named(id));
    staged.read().for_each(|sound| sounds.play(sound.0));
}

fn cue_of(stage: &Stage, flags: &Flags, event: StoryEvent) -> Option<&'static str> {
    match event {
        StoryEvent::ItemGained(item, _) | StoryEvent::ItemSpent(item, _) if stage[item].is_counter => None,
        StoryEvent::ItemGained(item, _) | StoryEvent::ItemSpent(item, _)
            if stage[item].icon(flags) == stage.art.icons.find("coin") =>
        {
            Some("coin")
        }
        StoryEvent::ItemGained(..) => Some("item"),
        StoryEvent::LevelReached(_) => Some("level"),
        _ => None,
    }
}
