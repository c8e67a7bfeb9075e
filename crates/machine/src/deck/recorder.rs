//! Records what a program saves, from the 300-baud box or from AstroBASIC's jack.

use std::io::Cursor;

use astrocade::{CLOCK_HZ, Console};

use super::Deck;
use super::cue::FRAME_BITS;

const BAUD: usize = 300;
/// The leader, and the longest pause that is kept.
const LEADER_SECONDS: usize = 5;
/// Frames after loading in which the box's output is still a by-product of reading it.
const SETTLING_FRAMES: u32 = 6;

/// A cassette recorder that is always ready, and pauses while there is nothing to record.
#[derive(Default)]
pub struct TapeRecorder {
    saved: Saved,
    /// How many times the box's latest bit has come in a row.
    run: (bool, usize),
    settling: u32,
    quiet_frames: u32,
}

/// What a [`TapeRecorder`] has recorded.
#[derive(Default)]
pub struct Saved {
    bits: Vec<bool>,
    edges: Vec<(u64, bool)>,
}

impl TapeRecorder {
    pub(crate) fn listen(&mut self, console: &mut Console, deck: &Deck) {
        // Reading the box flips its write toggle, so loading puts out nonsense.
        let is_reading = deck.is_playing() && console.listens_to_tape();
        self.settling = if is_reading {
            SETTLING_FRAMES
        } else {
            self.settling.saturating_sub(1)
        };

        let (mut bits, mut edges) = (Vec::new(), Vec::new());
        console.record_tape(true);
        console.take_tape_output(&mut bits);
        console.take_jack_output(&mut edges);
        self.quiet_frames = self.quiet_frames.saturating_add(1);
        if !edges.is_empty() {
            self.quiet_frames = 0;
            self.saved.edges.extend(edges);
        }
        if self.settling == 0 {
            for bit in bits {
                self.record(bit);
            }
        }
    }

    /// A run of the low tone is held back until it proves short enough to be part of a byte: the
    /// box idles on that tone when its toggle was left set.
    fn record(&mut self, bit: bool) {
        let (last, length) = self.run;
        self.run = (bit, if bit == last { length + 1 } else { 1 });
        let bits = &mut self.saved.bits;
        if bit && !last && (1..FRAME_BITS).contains(&length) {
            bits.extend(std::iter::repeat_n(false, length));
            self.quiet_frames = 0;
        }
        if bit && !bits.is_empty() && self.run.1 <= LEADER_SECONDS * BAUD {
            bits.push(true);
        }
    }

    /// Whether what it has so far is [meant as a recording](Saved::is_deliberate).
    pub fn is_deliberate(&self) -> bool {
        self.saved.is_deliberate()
    }

    /// Frames since anything was last recorded.
    pub fn quiet_frames(&self) -> u32 {
        self.quiet_frames
    }

    /// What has been recorded, if anything. The recorder starts afresh.
    pub fn take(&mut self) -> Option<Saved> {
        Some(std::mem::take(&mut self.saved))
            .filter(|it| !it.bits.is_empty() || !it.edges.is_empty())
    }
}

impl Saved {
    /// Whether this is surely meant as a recording. A program that polls joystick 3 flips the
    /// box's toggle too, but not in well-formed bytes.
    pub fn is_deliberate(&self) -> bool {
        const FEWEST_BYTES: usize = 4;
        const FEWEST_EDGES: usize = 1000;
        let (mut bytes, mut rest) = (0, &self.bits[..]);
        while let Some(start) = rest.iter().position(|&bit| !bit) {
            match rest.get(start + FRAME_BITS - 1) {
                Some(true) => (bytes, rest) = (bytes + 1, &rest[start + FRAME_BITS..]),
                Some(false) => return false,
                None => break,
            }
        }
        bytes >= FEWEST_BYTES || self.edges.len() >= FEWEST_EDGES
    }

    /// As a WAV file, with a leader.
    pub fn to_wav(&self) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        let written = if let Some(&(first, _)) = self.edges.first() {
            let seconds = |at: u64| 1.0 + at.saturating_sub(first) as f64 / CLOCK_HZ;
            let level = |&(at, level): &(u64, bool)| (seconds(at), level);
            tape::write_levels_wav(&self.edges.iter().map(level).collect::<Vec<_>>(), &mut file)
        } else {
            let idle = |seconds: usize| vec![true; seconds * BAUD];
            let bits = [&idle(LEADER_SECONDS)[..], &self.bits, &idle(1)].concat();
            tape::write_wav(&bits, &mut file)
        };
        written.expect("memory can be written");
        file.into_inner()
    }
}
