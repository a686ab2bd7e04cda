//! A world's sounds, and the built-in visual effects that it can ask for by name.

use std::io::Cursor;

use serde::Deserialize;
use symphonia::core::{
    codecs::{CodecParameters, audio::AudioDecoderOptions},
    formats::{FormatOptions, TrackType, probe::Hint},
    io::{MediaSourceStream, MediaSourceStreamOptions},
    meta::MetadataOptions,
};

use super::{
    limits,
    source::{FileRef, Span},
};

/// One or more Ogg Vorbis files, of which one is picked each time. They are decoded when first played.
#[derive(Debug)]
pub(crate) struct Sound {
    /// Each file, with the line that names it.
    pub files: Vec<(FileRef, Span)>,
}

/// An animated visual effect, on a prop or across a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Effect {
    Sway,
    Smoke,
    Petals,
    Leaves,
    Fireflies,
    Birds,
    Mist,
}

/// Decodes a whole sound file, and says what is wrong with it.
pub(crate) fn verify_sound(file: &FileRef) -> Result<(), String> {
    let bytes = file.read(limits::BINARY_BYTES).map_err(|error| format!("{file} {error}"))?.into_owned();
    let decode = || -> Result<(), Box<dyn std::error::Error>> {
        let stream =
            MediaSourceStream::new(Box::new(Cursor::new(bytes)), MediaSourceStreamOptions::default());
        let mut reader = symphonia::default::get_probe().probe(
            &Hint::default(),
            stream,
            FormatOptions::default(),
            MetadataOptions::default(),
        )?;
        let track = reader.default_track(TrackType::Audio).ok_or("it has no sound")?;
        let (Some(CodecParameters::Audio(parameters)), Some(1..)) = (&track.codec_params, track.num_frames)
        else {
            return Err("it is empty or cut short".into());
        };
        if parameters.channels.as_ref().is_some_and(|channels| channels.count() > 2) {
            return Err("it has more than two channels".into());
        }
        let (id, mut decoder) = (
            track.id,
            symphonia::default::get_codecs()
                .make_audio_decoder(parameters, &AudioDecoderOptions::default())?,
        );
        while let Some(packet) = reader.next_packet()? {
            if packet.track_id == id {
                decoder.decode(&packet)?;
            }
        }
        Ok(())
    };
    decode().map_err(|error| format!("{file} cannot be played as Ogg Vorbis: {error}"))
}
