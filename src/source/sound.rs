//! Decodes sound files.

use std::{io::Cursor, sync::Arc};

use symphonia::core::{
    codecs::{
        CodecParameters,
        audio::{AudioDecoder, AudioDecoderOptions},
    },
    formats::{FormatOptions, FormatReader, TrackType, probe::Hint},
    io::{MediaSourceStream, MediaSourceStreamOptions},
    meta::MetadataOptions,
};

use super::FileRef;
use crate::limits;

pub(crate) type SoundError = Box<dyn std::error::Error + Send + Sync>;

/// Decodes a sound file from its beginning. `check` and the game both read with this.
pub(crate) struct SoundReader {
    bytes: Arc<[u8]>,
    packets: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    pub sample_rate: u32,
    /// Its length, as its header gives it.
    pub frames: usize,
}

impl SoundReader {
    pub fn open(file: &FileRef) -> Result<Self, SoundError> {
        Self::from_bytes(file.read(limits::BINARY_BYTES).map_err(|error| format!("it {error}"))?.into())
    }

    fn from_bytes(bytes: Arc<[u8]>) -> Result<Self, SoundError> {
        let stream =
            MediaSourceStream::new(Box::new(Cursor::new(bytes.clone())), MediaSourceStreamOptions::default());
        let packets = symphonia::default::get_probe().probe(
            &Hint::default(),
            stream,
            FormatOptions::default(),
            MetadataOptions::default(),
        )?;
        let track = packets.default_track(TrackType::Audio).ok_or("it has no sound")?;
        let (Some(CodecParameters::Audio(parameters)), Some(frames @ 1..)) =
            (&track.codec_params, track.num_frames)
        else {
            return Err("it is empty or cut short".into());
        };
        if parameters.channels.as_ref().is_some_and(|channels| channels.count() > 2) {
            return Err("it has more than two channels".into());
        }
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(parameters, &AudioDecoderOptions::default())?;
        let sample_rate = parameters.sample_rate.filter(|&rate| rate > 0).ok_or("it has no sample rate")?;
        Ok(Self { bytes, decoder, track: track.id, sample_rate, frames: frames as usize, packets })
    }

    pub fn rewind(&mut self) -> Result<(), SoundError> {
        Self::from_bytes(self.bytes.clone()).map(|fresh| *self = fresh)
    }

    /// The next few frames, each as its left and right sample. `None` at the end.
    pub fn read(&mut self) -> Result<Option<Vec<[f32; 2]>>, SoundError> {
        while let Some(packet) = self.packets.next_packet()? {
            if packet.track_id != self.track {
                continue;
            }
            let (decoded, mut samples) = (self.decoder.decode(&packet)?, Vec::<f32>::new());
            decoded.copy_to_vec_interleaved(&mut samples);
            if !samples.is_empty() {
                let frames = samples.chunks_exact(decoded.num_planes());
                return Ok(Some(frames.map(|frame| [frame[0], frame[frame.len() - 1]]).collect()));
            }
        }
        Ok(None)
    }
}

/// Decodes a whole sound file, and says what is wrong with it.
pub(crate) fn verify_sound(file: &FileRef) -> Result<(), String> {
    let decode = || -> Result<(), SoundError> {
        let mut reader = SoundReader::open(file)?;
        while reader.read()?.is_some() {}
        Ok(())
    };
    decode().map_err(|error| format!("{file} cannot be played as Ogg Vorbis: {error}"))
}
