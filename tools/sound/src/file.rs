//! Encodes, decodes and writes mono Ogg Vorbis files.

use std::io::Cursor;
use std::num::{NonZeroU8, NonZeroU32};
use std::path::{Path, PathBuf};

use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisDecoder, VorbisEncoderBuilder};

use crate::Result;
use crate::signal::RATE;

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/sound")
}

pub fn path(name: &str) -> PathBuf {
    folder().join(format!("{name}.ogg"))
}

pub fn encode(samples: &[f32], target_quality: f32) -> Result<Vec<u8>> {
    const SAMPLE_RATE: NonZeroU32 = NonZeroU32::new(RATE as u32).unwrap();
    // The stream's serial number is usually random. A fixed one gives the same bytes on every run.
    let mut encoder = VorbisEncoderBuilder::new_with_serial(SAMPLE_RATE, NonZeroU8::MIN, Vec::new(), 1)
        .bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr { target_quality })
        .build()?;
    for block in samples.chunks(1024) {
        // At these qualities the encoder loses about 0.6 dB.
        let block: Vec<_> = block.iter().map(|sample| sample * 1.07).collect();
        encoder.encode_audio_block([block])?;
    }
    Ok(encoder.finish()?)
}

pub fn decode(bytes: &[u8]) -> Result<Vec<f32>> {
    let mut decoder = VorbisDecoder::<Cursor<&[u8]>>::new(Cursor::new(bytes))?;
    if (decoder.channels().get(), decoder.sampling_frequency().get()) != (1, RATE as u32) {
        return Err(format!("not mono at {RATE} Hz").into());
    }
    let mut samples = Vec::new();
    while let Some(block) = decoder.decode_audio_block()? {
        samples.extend(block.samples()[0]);
    }
    Ok(samples)
}

pub fn save(name: &str, bytes: &[u8]) -> Result<()> {
    let path = path(name);
    (path.parent().map_or(Ok(()), std::fs::create_dir_all))
        .and_then(|()| std::fs::write(&path, bytes))
        .map_err(|error| format!("{}: {error}", path.display()).into())
}
