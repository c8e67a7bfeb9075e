//! Bytes to bits, and bits to audio.

use std::f64::consts::TAU;
use std::io::{self, Seek, SeekFrom, Write};
use std::iter::repeat_n;

use crate::programs::may_be_stumbles;
use crate::recording::BEST_QUALITY;
use crate::{BAUD, Byte, FRAME_BITS, Program, Recording, SPACE_HZ, doubts, frame, spans};

// The pace is the one that collectors use to make audio for real consoles with the KCS utility
// (`-L5 -P50`). Bally's cartridge needs the pauses, to draw each character and store each line.
// That `-P50` means 50 ms after every byte is a guess.
const LEADER_BITS: usize = 1500;
const SECOND_STOP_BIT: usize = 1;
const PAUSE_BITS: usize = 15;
const TRAILER_BITS: usize = 300;

/// The silence between two programs, in bits.
const GAP_BITS: usize = 600;

/// Like KCS, we write 8-bit mono at this rate: ample for two tones, and small.
const SAMPLE_RATE: u32 = 22_050;

/// AstroBASIC's edges are 0.4 ms apart, and need finer steps.
const LEVELS_SAMPLE_RATE: u32 = 44_100;

/// The peak of an 8-bit sample, with headroom for a player's resampling.
const PEAK: f64 = 100.0;

/// The 300-baud bits for these bytes, paced so that a real console keeps up: a 5 s leader, two
/// stop bits and a 50 ms pause after each byte, and a 1 s trailer.
pub fn encode(bytes: &[u8]) -> Vec<bool> {
    let mut bits = vec![true; LEADER_BITS];
    for &byte in bytes {
        bits.extend(frame(byte));
        bits.extend(repeat_n(true, SECOND_STOP_BIT + PAUSE_BITS));
    }
    bits.extend(repeat_n(true, TRAILER_BITS));
    bits
}

impl Recording {
    /// The recording that these bits would make at exactly 300 baud, without going through audio.
    /// It has no program if the bits hold no byte.
    pub fn of_bits(bits: &[bool]) -> Self {
        let mut bytes = Vec::new();
        let mut index = 0;
        while let Some(frame) = bits.get(index..index + FRAME_BITS) {
            // A start bit follows a 1, so that a leader of the low tone yields no bytes.
            if frame[0] || (index > 0 && !bits[index - 1]) {
                index += 1;
                continue;
            }
            let value = (0..8).fold(0, |value, bit| value | u8::from(frame[bit + 1]) << bit);
            let mut certainty = [f32::MAX; FRAME_BITS];
            certainty[9] = if frame[9] { f32::MAX } else { f32::MIN };
            bytes.push(Byte::heard(value, index as f64 / BAUD, certainty));
            index += FRAME_BITS;
        }
        let duration = bits.len() as f64 / BAUD;
        let program = (!bytes.is_empty()).then_some(Program {
            start: 0.0,
            end: duration,
            speed: 1.0,
            quality: BEST_QUALITY,
            channel: 0,
            bytes,
            backwards: false,
            parity: None,
            dropouts: Vec::new(),
            breaks: Vec::new(),
        });
        let programs = Vec::from_iter(program);
        Self {
            duration,
            spans: spans::lay_out(&[], &programs, duration),
            programs,
            read_error: None,
        }
    }
}

/// Writes the bits as tones in a WAV file, at exactly 300 baud.
pub fn write_wav(bits: &[bool], writer: impl Write + Seek) -> io::Result<()> {
    write_samples(SAMPLE_RATE, None, tones(bits), writer)
}

/// Writes a fresh recording of the programs, with their own bytes and pauses, at nominal speed.
/// Each gets a full leader and trailer, and silence separates them. Their damage is listed in the
/// file's comment, and comes back when it is decoded.
pub fn write_programs_wav(programs: &[Program], writer: impl Write + Seek) -> io::Result<()> {
    let (mut takes, mut bytes, mut length) = (Vec::new(), Vec::new(), 0);
    for program in programs {
        let gap = if takes.is_empty() { 0 } else { GAP_BITS };
        let (bits, starts) = retake(program);
        let times = starts
            .into_iter()
            .map(|start| (length + gap + start) as f64 / BAUD);
        bytes.extend(times.zip(&program.bytes));
        length += gap + bits.len();
        takes.push((gap, bits));
    }
    let samples =
        (takes.iter()).flat_map(|(gap, bits)| repeat_n(0, samples_in(*gap)).chain(tones(bits)));
    write_samples(
        SAMPLE_RATE,
        doubts::comment(bytes.into_iter()),
        samples,
        writer,
    )
}

/// Writes a square wave as a WAV file. Each entry gives a time in seconds, in rising order, and
/// whether the signal is positive from then on.
pub fn write_levels_wav(levels: &[(f64, bool)], writer: impl Write + Seek) -> io::Result<()> {
    // The last level is held for this long, so that its edge can be seen.
    const TAIL_SECONDS: f64 = 0.1;
    let rate = f64::from(LEVELS_SAMPLE_RATE);
    let end = levels.last().map_or(0.0, |&(time, _)| time + TAIL_SECONDS);
    let mut edges = levels.iter().peekable();
    let mut level = 0.0;
    let samples = (0..(end * rate) as u64).map(|index| {
        // A sample is the mean over its period, which keeps each edge's time between samples.
        let sample_end = (index + 1) as f64;
        let mut mean = level;
        while let Some(&(time, positive)) = edges.next_if(|(time, _)| time * rate < sample_end) {
            let next = if positive { PEAK } else { -PEAK };
            mean += (next - level) * (sample_end - time * rate).min(1.0);
            level = next;
        }
        mean.round() as i8
    });
    write_samples(LEVELS_SAMPLE_RATE, None, samples, writer)
}

/// The program's bits between a standard leader and trailer, and where each byte begins among them.
fn retake(program: &Program) -> (Vec<bool>, Vec<usize>) {
    let (mut bits, mut starts) = (vec![true; LEADER_BITS], Vec::new());
    for (byte, length) in program.bytes.iter().zip(pace(program)) {
        starts.push(bits.len());
        bits.extend(frame(byte.value));
        bits.extend(repeat_n(true, length.saturating_sub(FRAME_BITS)));
    }
    bits.extend(repeat_n(true, TRAILER_BITS));
    (bits, starts)
}

/// The whole bits from each of its bytes to the next. No stumble may come of the rounding, since
/// that would read as a splice.
fn pace(program: &Program) -> Vec<usize> {
    let pairs = program.bytes.windows(2);
    let spacing = |two: &[Byte]| (two[1].time - two[0].time) * BAUD * program.speed;
    let mut lengths: Vec<f64> = pairs.map(spacing).collect();
    let mut usual = 0.0;
    for ends_line in [true, false] {
        let all = lengths.iter_mut().zip(&program.bytes);
        let own = all.filter(|(_, byte)| byte.ends_line() == ends_line);
        let mut own: Vec<&mut f64> = own.map(|(length, _)| length).collect();
        own.sort_by(|a, b| a.total_cmp(b));
        usual = own.get(own.len() / 2).map_or(0.0, |it| **it);
        // Neither the deck's wow counts, nor bytes from one take, squeezed in where another was
        // spliced.
        let is_odd = |length: f64| {
            (length - usual).abs() >= 0.05 * usual
                && length.round() as usize != usual.round() as usize
                && length >= 0.9 * FRAME_BITS as f64
        };
        let odd = own.iter().filter(|it| is_odd(***it) && ***it < 2.0 * usual);
        let is_steady = may_be_stumbles(odd.count(), own.len());
        for length in own {
            if !is_odd(*length) || is_steady && *length < 2.0 * usual {
                *length = usual;
            }
        }
    }
    lengths.push(usual);
    lengths
        .iter()
        .map(|length| length.round() as usize)
        .collect()
}

fn samples_in(bits: usize) -> usize {
    (bits as f64 * f64::from(SAMPLE_RATE) / BAUD) as usize
}

/// Both tones have whole cycles in a bit, so they can share one clock and still join smoothly.
fn tones(bits: &[bool]) -> impl Iterator<Item = i8> {
    // Two bits are a whole number of samples, after which the wave repeats.
    let period = samples_in(2);
    let wave = |hz: f64| -> Vec<i8> {
        let step = TAU * hz / f64::from(SAMPLE_RATE);
        let sample = |index: usize| (PEAK * (step * index as f64).sin()).round() as i8;
        (0..period).map(sample).collect()
    };
    let waves = [wave(SPACE_HZ), wave(2.0 * SPACE_HZ)];
    (0..samples_in(bits.len()))
        .map(move |index| waves[usize::from(bits[index * 2 / period])][index % period])
}

fn write_samples(
    sample_rate: u32,
    comment: Option<String>,
    samples: impl Iterator<Item = i8>,
    mut writer: impl Write + Seek,
) -> io::Result<()> {
    /// Where hound puts the chunk of samples, and the length of a chunk's header.
    const SAMPLES_AT: u64 = 36;
    const HEADER: u64 = 8;
    // Hound writes no tags, so it is made to leave room for them. They go before the samples, where
    // they outlast a file that is cut short.
    let tags = comment.map_or_else(Vec::new, |text| {
        let text = text.clone() + &"\0\0"[text.len() % 2..];
        let comment = [&chunk_header("ICMT", text.len() as u64), text.as_bytes()].concat();
        [
            &chunk_header("LIST", 4 + comment.len() as u64),
            &b"INFO"[..],
            &comment,
        ]
        .concat()
    });
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate,
        bits_per_sample: 8,
        sample_format: hound::SampleFormat::Int,
    };
    let write = || {
        let mut wav = hound::WavWriter::new(&mut writer, spec)?;
        for sample in repeat_n(0, tags.len()).chain(samples) {
            wav.write_sample(sample)?;
        }
        // A chunk of odd length needs a padding byte, which hound leaves out.
        if wav.len() % 2 == 1 {
            wav.write_sample(0_i8)?;
        }
        wav.finalize()
    };
    write().map_err(|error| match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(other),
    })?;
    if !tags.is_empty() {
        let length = writer.seek(SeekFrom::End(0))? - SAMPLES_AT - HEADER - tags.len() as u64;
        writer.seek(SeekFrom::Start(SAMPLES_AT))?;
        writer.write_all(&[tags, chunk_header("data", length)].concat())?;
    }
    Ok(())
}

fn chunk_header(name: &str, length: u64) -> Vec<u8> {
    [name.as_bytes(), &(length as u32).to_le_bytes()].concat()
}
