//! The thread that opens the device, decodes sounds and plays them.

use std::{
    collections::HashMap,
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use kira::{
    AudioManager, AudioManagerSettings, Decibels, Tween,
    clock::{ClockHandle, ClockSpeed, ClockTime},
    sound::{
        static_sound::{StaticSoundData, StaticSoundSettings},
        streaming::{Decoder, StreamingSoundData, StreamingSoundHandle},
    },
};

use super::{MixerOrder, stream::Stream};
use crate::source::{FileRef, SoundError};

#[cfg(target_os = "linux")]
type Backend = super::device::Miniaudio;
#[cfg(not(target_os = "linux"))]
type Backend = kira::DefaultBackend;

const CROSS_FADE: Duration = Duration::from_millis(1200);
/// A device that has played nothing for this long is lost. One is then looked for this often.
const DEVICE_CHECK: Duration = Duration::from_secs(3);
/// A sound of up to this many seconds is decoded once and kept. A longer one is decoded as it plays.
const LONGEST_KEPT: usize = 10;

/// Plays until the game ends. A file that cannot be played is passed over; `farwalk check` reports it.
pub(super) fn run(commands: &Receiver<MixerOrder>) {
    let (mut player, mut loops, mut next_check) = (None::<Player>, Vec::new(), Instant::now());
    loop {
        if Instant::now() >= next_check {
            if !player.as_mut().is_some_and(Player::has_played) {
                // The old device is let go first, in case it cannot be opened twice.
                drop(player.take());
                player = Player::open();
                if let Some(player) = &mut player {
                    player.set_loops(&loops);
                }
            }
            next_check = Instant::now() + DEVICE_CHECK;
        }
        match commands.recv_timeout(next_check.saturating_duration_since(Instant::now())) {
            Ok(command) => {
                if let Some(player) = &mut player {
                    player.obey(&command);
                }
                if let MixerOrder::Loops(wanted) = command {
                    loops = wanted;
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

struct Player {
    manager: AudioManager<Backend>,
    /// It runs only while the device takes sound.
    clock: ClockHandle,
    checked_at: ClockTime,
    /// This and `loops` are keyed by `FileRef::key`.
    decoded: HashMap<String, StaticSoundData>,
    loops: HashMap<String, StreamingSoundHandle<SoundError>>,
}

impl Player {
    fn open() -> Option<Self> {
        let mut manager = AudioManager::new(AudioManagerSettings::default()).ok()?;
        let mut clock = manager.add_clock(ClockSpeed::TicksPerSecond(10.0)).ok()?;
        clock.start();
        Some(Self {
            manager,
            checked_at: clock.time(),
            clock,
            decoded: HashMap::new(),
            loops: HashMap::new(),
        })
    }

    /// Whether the device has taken any sound since the last call.
    fn has_played(&mut self) -> bool {
        std::mem::replace(&mut self.checked_at, self.clock.time()) != self.checked_at
    }

    fn obey(&mut self, command: &MixerOrder) {
        match command {
            MixerOrder::Play { file, gain, rate } => _ = self.play(file, *gain, *rate),
            MixerOrder::Loops(wanted) => self.set_loops(wanted),
            MixerOrder::ForgetFiles => {
                self.decoded.clear();
                self.set_loops(&[]);
            }
        }
    }

    fn play(&mut self, file: &FileRef, gain: f32, rate: f64) -> Option<()> {
        if !self.decoded.contains_key(&file.key()) {
            let mut stream = Stream::open(file, false)?;
            let sample_rate = stream.sample_rate();
            if stream.num_frames() > LONGEST_KEPT * sample_rate as usize {
                let sound = StreamingSoundData::from_decoder(stream);
                return self.manager.play(sound.volume(decibels(gain))).ok().map(drop);
            }
            let (frames, settings) = (stream.read_to_end().into(), StaticSoundSettings::default());
            self.decoded.insert(file.key(), StaticSoundData { sample_rate, frames, settings, slice: None });
        }
        self.manager.play(self.decoded[&file.key()].volume(decibels(gain)).playback_rate(rate)).ok().map(drop)
    }

    fn set_loops(&mut self, wanted: &[(FileRef, f32)]) {
        let fade = Tween { duration: CROSS_FADE, ..Tween::default() };
        let mut old = std::mem::take(&mut self.loops);
        for (file, gain) in wanted {
            let start = || {
                let stream = StreamingSoundData::from_decoder(Stream::open(file, true)?);
                self.manager.play(stream.volume(Decibels::SILENCE)).ok()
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

fn decibels(gain: f32) -> Decibels {
    Decibels(20.0 * gain.max(0.001).log10())
}
