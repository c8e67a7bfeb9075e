//! Records what a program saves, from the 300-baud box or from AstroBASIC's jack.

use std::collections::VecDeque;
use std::io::Cursor;
use std::iter::repeat_n;

use astrocade::{CLOCK_HZ, Console, OutputBit};
use basic::{ERASE, GO};

use super::cue::FRAME_BITS;
use super::place::place;

const BAUD: usize = 300;
/// The leader, and the longest pause that is kept.
const LEADER_SECONDS: usize = 5;
/// The tape holds an hour from the box, and from the jack some fifty of AstroBASIC's saves.
const MOST_BITS: usize = 3600 * BAUD;
const MOST_EDGES: usize = 2_000_000;
/// So many of the nine bits after a start bit are timed, even if an interrupt gets in the way.
const FEWEST_TIMED: usize = 7;

/// A cassette recorder that is always ready, and pauses while there is nothing to record.
///
/// Every read of socket 3 moves the box's output, so loading, or reading that stick, puts out
/// nonsense. Only bytes whose bits were [timed](OutputBit::is_timed) are recorded.
#[derive(Default)]
pub struct TapeRecorder {
    saved: Saved,
    /// The box's latest bits, which may yet prove to be a byte, and the idle ones before them.
    frame: VecDeque<OutputBit>,
    idle_bits: usize,
    follows_low_tone: bool,
    /// Whether ERASE has been pressed in this line. If not, its code is data.
    is_editing: bool,
    quiet_frames: u32,
}

/// What a [`TapeRecorder`] has recorded.
#[derive(Default)]
pub struct Saved {
    /// Each with the idle bits before it.
    bytes: Vec<(usize, u8)>,
    bits: usize,
    /// Each with its place on the tape, and the console's time of the last.
    edges: Vec<(u64, bool)>,
    last_edge: u64,
}

impl TapeRecorder {
    pub(crate) fn listen(&mut self, console: &mut Console) {
        let is_pressed = |code| {
            let keys = basic::presses(code).into_iter().flatten();
            keys.map(|key| astrocade::Key::at(key.row as u8, key.column as u8))
                .all(|key| console.controls().keypad.is_pressed(key))
        };
        self.is_editing = (self.is_editing || is_pressed(ERASE)) && !is_pressed(GO);

        let (mut bits, mut edges) = (Vec::new(), Vec::new());
        console.record_tape(true);
        console.take_timed_tape_output(&mut bits);
        console.take_jack_output(&mut edges);
        self.quiet_frames = self.quiet_frames.saturating_add(1);
        if self.is_full() {
            return;
        }
        for (time, level) in edges {
            self.saved.add_edge(time, level);
            self.quiet_frames = 0;
        }
        for bit in bits {
            self.frame.push_back(bit);
            if self.frame.len() == FRAME_BITS {
                self.pass_bit();
            }
        }
    }

    /// Takes the byte that begins with the oldest bit, or else that bit alone.
    fn pass_bit(&mut self) {
        let frame = self.frame.make_contiguous();
        let data = frame[1..=8].iter().rev();
        let value = data.fold(0, |value, bit| value << 1 | u8::from(bit.level));
        let timed = frame[1..].iter().filter(|bit| bit.is_timed).count();
        let is_byte = !frame[0].level && frame[1].is_timed && frame[9].level;
        // A leader that ends the low tone, on which the box was left, looks like one of these.
        let is_leader = self.follows_low_tone && value >= 0xFE;
        if is_byte && timed >= FEWEST_TIMED && !is_leader {
            self.record(value);
            self.frame.clear();
            (self.idle_bits, self.follows_low_tone) = (0, false);
        } else {
            self.follows_low_tone = !frame[0].level;
            self.idle_bits = (self.idle_bits + 1).min(LEADER_SECONDS * BAUD);
            self.frame.pop_front();
        }
    }

    fn record(&mut self, value: u8) {
        let saved = &mut self.saved;
        self.quiet_frames = 0;
        self.is_editing &= value != GO;
        if value == ERASE && self.is_editing {
            saved.bytes.pop_if(|last| last.1 != GO);
        } else {
            let pause = if saved.bytes.is_empty() {
                0
            } else {
                self.idle_bits
            };
            saved.bytes.push((pause, value));
            saved.bits += pause + FRAME_BITS;
        }
    }

    /// Whether what it has so far is [meant as a recording](Saved::is_deliberate).
    pub fn is_deliberate(&self) -> bool {
        self.saved.is_deliberate()
    }

    /// Whether the tape has run out, after an hour. No more is recorded until it is taken.
    pub fn is_full(&self) -> bool {
        self.saved.bits >= MOST_BITS || self.saved.edges.len() >= MOST_EDGES
    }

    /// Frames since anything was last recorded.
    pub fn quiet_frames(&self) -> u32 {
        self.quiet_frames
    }

    /// What has been recorded, if anything. The recorder starts afresh.
    pub fn take(&mut self) -> Option<Saved> {
        Some(std::mem::take(&mut self.saved))
            .filter(|it| !it.bytes.is_empty() || !it.edges.is_empty())
    }
}

impl Saved {
    fn add_edge(&mut self, time: u64, level: bool) {
        let pause = time.saturating_sub(self.last_edge);
        let pause = pause.min(place(LEADER_SECONDS as f64));
        let at = self.edges.last().map_or(0, |last| last.0 + pause);
        self.edges.push((at, level));
        self.bits += (pause as f64 / CLOCK_HZ * BAUD as f64) as usize;
        self.last_edge = time;
    }

    /// Whether it is long enough to be meant as a recording.
    pub fn is_deliberate(&self) -> bool {
        const FEWEST_BYTES: usize = 4;
        self.bytes.len() >= FEWEST_BYTES || self.is_from_jack()
    }

    pub(crate) fn is_from_jack(&self) -> bool {
        const FEWEST_EDGES: usize = 1000;
        self.edges.len() >= FEWEST_EDGES
    }

    /// As a WAV file, with a leader.
    pub fn to_wav(&self) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        let written = if self.is_from_jack() || self.bytes.is_empty() {
            let level = |&(at, level): &(u64, bool)| (1.0 + at as f64 / CLOCK_HZ, level);
            tape::write_levels_wav(&self.edges.iter().map(level).collect::<Vec<_>>(), &mut file)
        } else {
            let mut bits = vec![true; LEADER_SECONDS * BAUD];
            for &(pause, value) in &self.bytes {
                let data = (0..8).map(|bit| value >> bit & 1 == 1);
                bits.extend(
                    repeat_n(true, pause)
                        .chain([false])
                        .chain(data)
                        .chain([true]),
                );
            }
            bits.extend([true; BAUD]);
            tape::write_wav(&bits, &mut file)
        };
        written.expect("memory can be written");
        file.into_inner()
    }
}
