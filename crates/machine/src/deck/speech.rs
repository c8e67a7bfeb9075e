//! The spoken parts of a recording, packed small enough to keep.
//!
//! *Packed speech* is, with numbers little-endian:
//!
//! | bytes | content |
//! |---|---|
//! | 16 | `astrojello voice` |
//! | 4 | format version, 1 |
//! | 4 | CRC-32 of the rest |
//! | rest | blocks of 1028 bytes, in order of place |
//!
//! A block has its number in 4 bytes, the coder's prediction in 2 and its step in 2, and then 2040
//! samples of IMA ADPCM, low half of a byte first. Block N begins N blocks from the tape's start,
//! at 11,025 samples a second. Where there is no speech, there is no block.

use std::collections::VecDeque;
use std::f64::consts::PI;
use std::sync::Arc;

use audio_codec_algorithms::{AdpcmImaState, decode_adpcm_ima, encode_adpcm_ima};
use tape::{Item, Playback};

use super::{Section, SectionKind, Tape};
use crate::error::Error;

const HEADER: &[u8; 20] = b"astrojello voice\x01\0\0\0";
const RATE: f64 = 11_025.0;
const BLOCK_HEAD: usize = 8;
const BLOCK_SAMPLES: usize = 2040;
const BLOCK_BYTES: usize = BLOCK_HEAD + BLOCK_SAMPLES / 2;
const BLOCK_SECONDS: f64 = BLOCK_SAMPLES as f64 / RATE;
/// A voice begins and ends more softly than it is told from silence.
const BREATH_SECONDS: f64 = 0.5;
/// The first hour of speech is kept, which takes 20 MB.
const MOST_BLOCKS: usize = (3600.0 / BLOCK_SECONDS) as usize;

type Block = [u8; BLOCK_BYTES];

/// Speech.
impl Tape {
    pub(super) const SPEECH_RATE: f64 = RATE;

    /// The work of packing its speech, if it has any, and its recording is at hand.
    pub fn pack_speech(&self) -> Option<SpeechPacking> {
        let numbers = spoken_blocks(self.sections(), self.seconds());
        Some(SpeechPacking {
            tape: self.clone(),
            recording: self.reel.sound().filter(|_| !numbers.is_empty())?.clone(),
            numbers,
            source: None,
            coder: AdpcmImaState::new(),
            blocks: Vec::new(),
        })
    }

    /// Its packed speech, once that has been [packed](Self::pack_speech) or attached.
    pub fn speech(&self) -> Option<Arc<[u8]>> {
        self.reel.speech.get().cloned()
    }

    /// Gives it, and all its clones, packed speech to play when the recording is not at hand. It
    /// keeps any that it has. False if the bytes are damaged, or no packed speech.
    pub fn attach_speech(&self, speech: impl Into<Arc<[u8]>>) -> bool {
        let speech = speech.into();
        let is_whole = speech.strip_prefix(HEADER).and_then(|rest| {
            let (crc, blocks) = rest.split_first_chunk()?;
            Some(u32::from_le_bytes(*crc) == crc32fast::hash(blocks))
        }) == Some(true);
        if is_whole {
            self.reel.speech.get_or_init(|| speech);
        }
        is_whole
    }

    /// Each sample of its packed speech from so many seconds on, where it has one.
    pub(super) fn speech_from(
        &self,
        seconds: f64,
    ) -> impl Iterator<Item = Option<f32>> + Send + use<> {
        let (speech, first) = (self.speech().unwrap_or_default(), (seconds * RATE) as usize);
        let samples = (first / BLOCK_SAMPLES..).flat_map(move |number| {
            let blocks = speech.get(HEADER.len() + 4..).unwrap_or_default();
            let (blocks, _) = blocks.as_chunks::<BLOCK_BYTES>();
            match blocks.binary_search_by_key(&number, number_of) {
                Ok(index) => decode(&blocks[index]).map(Some).collect(),
                Err(_) => vec![None; BLOCK_SAMPLES],
            }
        });
        samples.skip(first % BLOCK_SAMPLES)
    }
}

/// The work of packing a tape's speech. It can be advanced between frames or sent to a thread.
pub struct SpeechPacking {
    tape: Tape,
    recording: Item,
    /// The blocks that are left to do.
    numbers: VecDeque<usize>,
    /// The sound that follows the latest block, and the number of the block that it is.
    source: Option<(Resampler, usize)>,
    coder: AdpcmImaState,
    blocks: Vec<u8>,
}

impl SpeechPacking {
    /// Does about a millisecond of the work. The last call gives the packed speech, to the tape
    /// too. Its bytes depend only on the recording's sound.
    pub fn advance(&mut self) -> Option<Result<Arc<[u8]>, Error>> {
        if let Some(number) = self.numbers.pop_front() {
            return self.pack(number).err().map(Err);
        }
        let crc = crc32fast::hash(&self.blocks).to_le_bytes();
        let speech: Arc<[u8]> = [HEADER, &crc[..], &self.blocks].concat().into();
        self.tape.reel.speech.get_or_init(|| speech.clone());
        Some(Ok(speech))
    }

    /// Does all the work that is left.
    pub fn finish(mut self) -> Result<Arc<[u8]>, Error> {
        loop {
            if let Some(outcome) = self.advance() {
                return outcome;
            }
        }
    }

    fn pack(&mut self, number: usize) -> Result<(), Error> {
        let mut sound = match self.source.take() {
            Some((sound, next)) if next == number => sound,
            _ => Resampler::new(self.recording.play(number as f64 * BLOCK_SECONDS)?),
        };
        self.blocks.extend((number as u32).to_le_bytes());
        self.blocks.extend(self.coder.predictor.to_le_bytes());
        self.blocks.extend([self.coder.step_index, 0]);
        let mut code = || encode_adpcm_ima((sound.sample() * 32_767.0) as i16, &mut self.coder);
        self.blocks
            .extend((0..BLOCK_SAMPLES / 2).map(|_| code() | code() << 4));
        self.source = Some((sound, number + 1));
        Ok(())
    }
}

fn spoken_blocks(sections: &[Section], length: f64) -> VecDeque<usize> {
    let mut numbers = VecDeque::new();
    for speech in sections.iter().filter(|it| it.kind == SectionKind::Speech) {
        let block = |seconds: f64| (seconds.min(length) / BLOCK_SECONDS) as usize;
        let unpacked = numbers.back().map_or(0, |last| last + 1);
        let first = block(speech.start - BREATH_SECONDS).max(unpacked);
        let blocks = first..=block(speech.end + BREATH_SECONDS);
        numbers.extend(blocks.take(MOST_BLOCKS - numbers.len()));
    }
    numbers
}

fn number_of(block: &Block) -> usize {
    u32::from_le_bytes([block[0], block[1], block[2], block[3]]) as usize
}

fn decode(block: &Block) -> impl Iterator<Item = f32> {
    let mut coder = AdpcmImaState {
        predictor: i16::from_le_bytes([block[4], block[5]]),
        step_index: block[6],
    };
    let nibbles = block[BLOCK_HEAD..].iter().flat_map(|it| [it & 15, it >> 4]);
    nibbles.map(move |code| f32::from(decode_adpcm_ima(code, &mut coder)) / 32_767.0)
}

/// A recording at [`RATE`], without the pitches that are too high for that.
struct Resampler {
    source: Playback,
    /// The source's samples from one of ours to the next.
    step: f64,
    /// A windowed sinc for each of [`Self::PHASES`] places between two of the source's samples.
    kernels: Vec<Vec<f32>>,
    /// As many of the source's samples as a kernel has, and how far we are past the middle one.
    window: VecDeque<f32>,
    fraction: f64,
}

impl Resampler {
    const PHASES: usize = 64;
    /// So many of the sinc's zeros are kept on each side.
    const ZEROS: f64 = 8.0;
    /// The share of the possible pitches that is let through.
    const BAND: f64 = 0.85;

    fn new(mut source: Playback) -> Self {
        let step = f64::from(source.rate()) / RATE;
        let zero = step.max(1.0) / Self::BAND;
        let half = (Self::ZEROS * zero).ceil() as usize;
        let weight = |distance: f64| {
            let angle = (PI * distance / zero).abs().max(f64::MIN_POSITIVE);
            let hann = 0.5 + 0.5 * (angle / Self::ZEROS).min(PI).cos();
            (angle.sin() / angle * hann / zero) as f32
        };
        let kernel = |phase: usize| {
            let middle = half as f64 + phase as f64 / Self::PHASES as f64;
            (0..=2 * half)
                .map(|at| weight(at as f64 - middle))
                .collect()
        };
        let ahead = (0..=half).map(|_| source.next().unwrap_or(0.0));
        Self {
            window: std::iter::repeat_n(0.0, half).chain(ahead).collect(),
            kernels: (0..Self::PHASES).map(kernel).collect(),
            source,
            step,
            fraction: 0.0,
        }
    }

    fn sample(&mut self) -> f32 {
        let kernel = &self.kernels[(self.fraction * Self::PHASES as f64) as usize];
        let sample = self.window.iter().zip(kernel).map(|(a, b)| a * b).sum();
        self.fraction += self.step;
        while self.fraction >= 1.0 {
            self.window.pop_front();
            self.window.push_back(self.source.next().unwrap_or(0.0));
            self.fraction -= 1.0;
        }
        sample
    }
}
