//! Cuts a carrier where its level changes by far and for long.
//!
//! A program and the ghost beside it are one carrier. Apart, each is read at its own level, and
//! the ghost can be told later. Parts that prove to be one program join again without loss.

use std::ops::Range;

use super::filters::CELLS_PER_BIT;
use super::statistics::{larger, median};
use super::tones::Tones;

/// Below this share of the carrier's loudest level, it is faint: -14 dB.
const FAINT: f32 = 0.2;

/// The loudest level is the one that this many bits reach, which a click or a burst does not.
const LOUDEST_BITS: usize = 150;

/// A part has at least this many bits.
const SHORTEST_PART: usize = 75;

/// A part of a carrier at one level.
pub(super) struct Part {
    pub time: Range<f64>,
    /// The usual amplitude of the low tone.
    pub level: f32,
}

/// The parts of a carrier whose tones are in this `balance` of mark over space.
pub(super) fn parts(tones: &Tones, balance: f32) -> Vec<Part> {
    let peaks = &tones.peaks[..tones.heard_cells() / CELLS_PER_BIT];
    let levels: Vec<f32> = (peaks.iter())
        .map(|&[space, mark]| larger(space, mark / balance))
        .collect();
    let mut sample: Vec<f32> = levels.iter().step_by(5).copied().collect();
    let rank = (LOUDEST_BITS / 5).min(sample.len() / 2);
    let threshold = match sample.len() {
        0 => return Vec::new(),
        _ => FAINT * *sample.select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1,
    };

    // A run that is too short to be a part goes with the part before it.
    let mut seams = vec![0];
    let (mut bit, mut was_faint) = (0, None);
    for run in levels.chunk_by(|&a, &b| (a < threshold) == (b < threshold)) {
        let is_faint = run[0] < threshold;
        if run.len() >= SHORTEST_PART && was_faint.replace(is_faint) == Some(!is_faint) {
            // The last loud window is mostly faint, and a faint byte may begin in it.
            seams.push(bit - 2 * usize::from(is_faint));
        }
        bit += run.len();
    }
    seams.push(levels.len());
    let part = |bits: &[usize]| Part {
        time: tones.time_of(bits[0] * CELLS_PER_BIT)..tones.time_of(bits[1] * CELLS_PER_BIT),
        level: median(levels[bits[0]..bits[1]].iter().step_by(5).copied()),
    };
    seams.windows(2).map(part).collect()
}
