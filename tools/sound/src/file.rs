//! Writes mono Ogg Vorbis files.

use std::num::{NonZeroU8, NonZeroU32};
use std::path::{Path, PathBuf};

use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};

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
        encoder.encode_audio_block([block])?;
    }
    Ok(encoder.finish()?)
}

pub fn save(name: &str, bytes: &[u8]) -> Result<()> {
    let path = path(name);
    (path.parent().map_or(Ok(()), std::fs::create_dir_all))
        .and_then(|()| std::fs::write(&path, bytes))
        .map_err(|error| format!("{}: {error}", path.display()).into())
}
