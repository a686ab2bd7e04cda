//! Feeds a sound file to kira as it is decoded.
//!
//! kira's own decoder seeks in order to start and to loop. That fails on a file which was cut from a longer one,
//! and leaves a seam in a loop. This one only reads from the beginning.

use kira::{Frame, sound::streaming::Decoder};

use crate::source::{FileRef, SoundError, SoundReader};

/// How many frames of silence are given at a time, to a file that ends before its header says.
const PADDING: usize = 1024;

pub(super) struct Stream {
    reader: SoundReader,
    /// It never ends, but begins again.
    is_loop: bool,
}

impl Stream {
    pub fn open(file: &FileRef, is_loop: bool) -> Option<Self> {
        Some(Self { reader: SoundReader::open(file).ok()?, is_loop })
    }

    /// All that is left of the file.
    pub fn read_to_end(&mut self) -> Vec<Frame> {
        std::iter::from_fn(|| self.read()).flatten().collect()
    }

    /// The next frames. A damaged file ends where the damage begins.
    fn read(&mut self) -> Option<Vec<Frame>> {
        let frames = self.reader.read().ok()??;
        Some(frames.into_iter().map(|[left, right]| Frame::new(left, right)).collect())
    }
}

impl Decoder for Stream {
    type Error = SoundError;

    fn sample_rate(&self) -> u32 {
        self.reader.sample_rate
    }

    fn num_frames(&self) -> usize {
        if self.is_loop { usize::MAX / 2 } else { self.reader.frames }
    }

    fn decode(&mut self) -> Result<Vec<Frame>, SoundError> {
        let mut frames = self.read();
        if frames.is_none() && self.is_loop {
            self.reader.rewind()?;
            frames = self.read();
        }
        Ok(frames.unwrap_or_else(|| vec![Frame::ZERO; PADDING]))
    }

    fn seek(&mut self, _: usize) -> Result<usize, SoundError> {
        self.reader.rewind().map(|()| 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{play::testing::fixture, world::Art};

    /// What kira takes from a loop, for `passes` times the file's `length`.
    fn played(file: &FileRef, length: usize, passes: usize) -> Vec<Frame> {
        let mut stream = Stream::open(file, true).unwrap();
        assert_eq!(stream.seek(0).unwrap(), 0);
        std::iter::repeat_with(|| stream.decode().unwrap()).flatten().take(length * passes).collect()
    }

    #[test]
    fn each_pass_of_a_loop_is_the_whole_file_to_the_sample() {
        let art = Art::built_in();
        let files = art.sounds.iter().flat_map(|(_, sound)| &sound.files).map(|(file, _)| file);
        let loops: Vec<_> = files
            .filter(|file| ["/music/", "/ambience/"].iter().any(|it| file.to_string().contains(it)))
            .collect();
        assert_eq!(loops.len(), 13);
        let has_seam = |file: &&FileRef| {
            let length = SoundReader::open(file).unwrap().frames;
            let frames = played(file, length, 2);
            frames[..length] != frames[length..]
        };
        assert_eq!(loops.into_iter().filter(has_seam).map(FileRef::to_string).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn a_file_that_was_cut_from_a_longer_one_is_heard_on_every_pass() {
        let file = FileRef::on_disk(fixture("trimmed.ogg"));
        for tenth in played(&file, SoundReader::open(&file).unwrap().frames, 3).chunks_exact(4410) {
            assert!(tenth.iter().any(|frame| frame.left.abs() > 0.01));
        }
    }
}
