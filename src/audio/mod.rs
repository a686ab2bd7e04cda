//! Sound. Systems read the rules and decide what should be heard, and a thread of its own plays it.
//!
//! The game never waits for that thread, so a device that is missing, slow or gone cannot hold it up.

mod cues;
#[cfg(target_os = "linux")]
mod device;
mod loops;
mod mixer;
mod stream;

use std::sync::mpsc::{self, Sender};

use bevy::{prelude::*, winit::WinitPlugin};

use crate::source::FileRef;

/// Plays the music, the ambience and the effects. It opens a device only in an app that has a window.
pub struct SoundPlugin;

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Volumes>().init_resource::<TitleShown>().add_message::<Cue>();
        if app.is_plugin_added::<WinitPlugin>() {
            let (sender, receiver) = mpsc::channel();
            // Without the thread, the game is silent.
            _ = std::thread::Builder::new().name("audio".into()).spawn(move || mixer::run(&receiver));
            app.insert_resource(Mixer(sender));
        }
        app.configure_sets(PostUpdate, AudioSet.run_if(resource_exists::<Mixer>))
            .add_plugins((cues::plugin, loops::plugin));
    }
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct AudioSet;

/// Gains from 0 to 1. Ambience counts as an effect.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct Volumes {
    pub music: f32,
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { music: 1.0, effects: 1.0 }
    }
}

/// Whether the interface shows the title screen.
#[derive(Resource, Default)]
pub(crate) struct TitleShown(pub bool);

/// Send this to play the sound with this id once.
#[derive(Message, Clone, Copy)]
pub(crate) struct Cue(pub &'static str);

/// The channel to the audio thread.
#[derive(Resource)]
pub(crate) struct Mixer(pub Sender<MixerOrder>);

impl Mixer {
    fn send(&self, command: MixerOrder) {
        _ = self.0.send(command);
    }
}

#[derive(Debug)]
pub(crate) enum MixerOrder {
    Play {
        file: FileRef,
        gain: f32,
        rate: f64,
    },
    /// Every loop that should be playing, with its gain. The mixer fades from the last such list to this one.
    Loops(Vec<(FileRef, f32)>),
    /// The world has been reloaded, so its files may have changed.
    ForgetFiles,
}
