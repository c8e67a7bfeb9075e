//! `--audio`: the sound of a run, written as it is made.

use std::fs::File;
use std::io::{self, BufWriter};

pub const SAMPLE_RATE: u32 = 48_000;
/// A WAV file counts its bytes in 32 bits.
const MOST_SAMPLES: u32 = u32::MAX / 2 - SAMPLE_RATE;

/// Takes a frame's sound, and says whether to go on.
pub type Ear<'a> = &'a mut dyn FnMut(&[i16]) -> bool;

/// Writes all that `play` gives to its ear.
pub fn record(file: &mut BufWriter<File>, play: impl FnOnce(Ear)) -> io::Result<()> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::new(file, format).map_err(io::Error::other)?;
    let mut written = Ok(());
    play(&mut |samples| {
        written = if wav.len() < MOST_SAMPLES {
            samples
                .iter()
                .try_for_each(|&sample| wav.write_sample(sample))
                .map_err(io::Error::other)
        } else {
            Err(io::Error::other(
                "a WAV file cannot hold more than 12 hours",
            ))
        };
        written.is_ok()
    });
    written?;
    wav.finalize().map_err(io::Error::other)
}
