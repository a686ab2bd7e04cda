//! The list of sounds, and the mix: how loud each one is.

use fastrand::Rng;

use crate::track::Track;
use crate::{Result, ambience, effects, file, footsteps, loudness, music, seam};

type Recipe = fn(&mut Rng) -> Track;
/// Takes a factor for its pitches, which sets the variants apart.
type VariedRecipe = fn(&mut Rng, f32) -> Track;

/// Each sound's name, recipe and loudness in LUFS.
const SINGLE: &[(&str, Recipe, f32)] = &[
    ("music/village", music::village, -26.0),
    ("music/road", music::road, -26.0),
    ("music/town", music::town, -26.0),
    ("music/temple", music::temple, -26.5),
    ("music/cave", music::cave, -27.0),
    ("music/festival", music::festival, -25.0),
    ("music/fight", music::fight, -25.5),
    ("ambience/water", ambience::water, -32.0),
    ("ambience/birds", ambience::birds, -33.0),
    ("ambience/crickets", ambience::crickets, -33.0),
    ("ambience/drips", ambience::drips, -33.0),
    ("ambience/fire", ambience::fire, -32.0),
    ("ambience/wind", ambience::wind, -32.0),
    ("effects/defeat", effects::defeat, -22.0),
    ("effects/warning", effects::warning, -21.0),
    ("effects/skill", effects::skill, -21.0),
    ("effects/portal", effects::portal, -27.0),
    ("effects/warp", effects::warp, -23.0),
    ("effects/click", effects::click, -35.0),
    ("effects/page", effects::page, -44.0),
    ("effects/item", effects::item, -24.0),
    ("effects/coin", effects::coin, -27.0),
    ("effects/eat", effects::eat, -29.0),
    ("effects/quest", effects::quest, -20.0),
    ("effects/level", effects::level, -19.0),
    ("effects/bell", effects::bell, -18.0),
    ("effects/heartbeat", effects::heartbeat, -26.0),
];

/// Each of these is written as `NAME_1`, `NAME_2` and `NAME_3`.
const VARIED: &[(&str, VariedRecipe, f32)] = &[
    ("effects/step_soft", footsteps::soft, -41.0),
    ("effects/step_stone", footsteps::stone, -42.0),
    ("effects/step_wood", footsteps::wood, -41.0),
    ("effects/step_water", footsteps::water, -40.0),
    ("effects/swing", effects::swing, -28.0),
    ("effects/hit", effects::hit, -25.5),
    ("effects/hurt", effects::hurt, -24.0),
];

pub struct Sound {
    /// The file's path in `assets/sound`, without its extension.
    pub name: String,
    pub lufs: f32,
    recipe: Box<dyn Fn(&mut Rng) -> Track>,
}

pub fn all() -> Vec<Sound> {
    let mut sounds = Vec::new();
    for &(name, recipe, lufs) in SINGLE {
        sounds.push(Sound { name: name.into(), lufs, recipe: Box::new(recipe) });
    }
    for &(name, recipe, lufs) in VARIED {
        for (number, pitch) in [(1, 1.0), (2, 0.9), (3, 1.11)] {
            let recipe = Box::new(move |rng: &mut Rng| recipe(rng, pitch));
            sounds.push(Sound { name: format!("{name}_{number}"), lufs, recipe });
        }
    }
    sounds
}

impl Sound {
    pub fn loops(&self) -> bool {
        !self.name.starts_with("effects/")
    }

    /// The loops are most of the bytes, so they get a lower quality, on Vorbis's scale of -0.2 to 1.
    pub fn encode(&self) -> Result<Vec<u8>> {
        if self.loops() { seam::encode(self.render(), 0.06) } else { file::encode(&self.render(), 0.3) }
    }

    /// A loop is judged as a whole, and an effect by its loudest moment.
    pub fn measure(&self, samples: &[f32]) -> f32 {
        if self.loops() { loudness::integrated(samples) } else { loudness::momentary(samples) }
    }

    pub fn render(&self) -> Vec<f32> {
        // Seeding by name keeps each sound the same when others are added.
        let seed = self.name.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(31) ^ u64::from(byte));
        let samples = (self.recipe)(&mut Rng::with_seed(seed)).finish();
        let gain = 10.0_f32.powf((self.lufs - self.measure(&samples)) / 20.0);
        samples.into_iter().map(|sample| sample * gain).collect()
    }
}
