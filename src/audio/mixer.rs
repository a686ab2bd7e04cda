//! The thread that opens the device, decodes sounds and plays them.

use std::{collections::HashMap, io::Cursor, sync::mpsc::Receiver, time::Duration};

use kira::{
    AudioManager, AudioManagerSettings, Decibels, Tween,
    sound::{
        FromFileError,
        static_sound::StaticSoundData,
        streaming::{StreamingSoundData, StreamingSoundHandle},
    },
};

use super::Command;
use crate::world::{limits, source::FileRef};

#[cfg(target_os = "linux")]
type Backend = super::device::Miniaudio;
#[cfg(not(target_os = "linux"))]
type Backend = kira::DefaultBackend;

const CROSS_FADE: Duration = Duration::from_millis(1200);
/// A sound up to this long is decoded once and kept. A longer one is decoded as it plays.
const LONGEST_KEPT: Duration = Duration::from_secs(10);

struct Player {
    manager: AudioManager<Backend>,
    /// This and `loops` are keyed by `FileRef::key`.
    decoded: HashMap<String, StaticSoundData>,
    loops: HashMap<String, StreamingSoundHandle<FromFileError>>,
}

/// Plays until the game ends. A file that cannot be played is passed over; `farwalk check` reports it.
pub(super) fn run(commands: &Receiver<Command>) {
    let Ok(manager) = AudioManager::new(AudioManagerSettings::default()) else { return };
    let mut player = Player { manager, decoded: HashMap::new(), loops: HashMap::new() };
    for command in commands {
        match command {
            Command::Play { file, gain, rate } => _ = player.play(&file, gain, rate),
            Command::Loops(wanted) => player.set_loops(&wanted),
            Command::ForgetFiles => {
                player.decoded.clear();
                player.set_loops(&[]);
            }
        }
    }
}

impl Player {
    fn play(&mut self, file: &FileRef, gain: f32, rate: f64) -> Option<()> {
        if !self.decoded.contains_key(&file.key()) {
            let stream = StreamingSoundData::from_cursor(read(file)?).ok()?;
            if stream.duration() > LONGEST_KEPT {
                return self.manager.play(stream.volume(decibels(gain))).ok().map(drop);
            }
            self.decoded.insert(file.key(), StaticSoundData::from_cursor(read(file)?).ok()?);
        }
        self.manager.play(self.decoded[&file.key()].volume(decibels(gain)).playback_rate(rate)).ok().map(drop)
    }

    fn set_loops(&mut self, wanted: &[(FileRef, f32)]) {
        let fade = Tween { duration: CROSS_FADE, ..Tween::default() };
        let mut old = std::mem::take(&mut self.loops);
        for (file, gain) in wanted {
            let start = || {
                let stream = StreamingSoundData::from_cursor(read(file)?).ok()?;
                self.manager.play(stream.loop_region(..).volume(Decibels::SILENCE)).ok()
            };
            if let Some(mut handle) = old.remove(&file.key()).or_else(start) {
                handle.set_volume(decibels(*gain), fade);
                self.loops.insert(file.key(), handle);
            }
        }
        for mut handle in old.into_values() {
            handle.stop(fade);
        }
    }
}

fn read(file: &FileRef) -> Option<Cursor<Vec<u8>>> {
    Some(Cursor::new(file.read(limits::BINARY_BYTES).ok()?.into_owned()))
}

fn decibels(gain: f32) -> Decibels {
    Decibels(20.0 * gain.max(0.001).log10())
}
