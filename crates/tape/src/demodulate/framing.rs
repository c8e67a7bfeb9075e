//! Finds where the bytes begin.
//!
//! A UART starts at the first edge that it sees, so one glitch costs it several bytes. Here every
//! cell is scored as a possible start, by how much better a byte there explains the tones than
//! idle would, and dynamic programming picks the best set of bytes that do not overlap. So all the
//! edges in a byte set its timing, and the bytes after a dropout frame the ones before them.

use std::ops::Range;

use wide::{CmpGe, CmpGt, f32x4};

use super::filters::CELLS_PER_BIT;
use super::statistics::{median, smaller};
use crate::FRAME_BITS;

/// The odds that a byte must overcome: it is one of 256, and could have begun anywhere.
const BYTE_COST: f32 = 10.0;

/// The further odds against a byte that began before the carrier did. It must be possible, or the
/// bytes after a long dropout would be framed from the middle of one.
const HEADLESS_COST: f32 = 15.0;

/// The odds in favour of a byte that follows the last at the tape's usual distance.
const RHYTHM_BONUS: f32 = 4.0;

/// How far off that rhythm a byte may be, in cells.
const RHYTHM_TOLERANCE: f32 = 3.0;

/// The closest that two bytes can begin, in bits.
const CLOSEST_BYTES: f32 = 9.6;

/// Space that lasts longer than any byte could hold it is a leader of the low tone, in cells.
const SHORTEST_LOW_LEADER: usize = 12 * CELLS_PER_BIT;

/// A window with higher odds than these is not tried as a start bit.
const PLAINLY_MARK: f32 = 25.0;

/// Cells that are tried as starts at one go, which lets the compiler use vector instructions.
const BATCH: usize = 32;

/// Odds that settle a matter.
const CERTAIN: f32 = 1000.0;

/// The clocks of the machine that made a tape.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    /// Cells per bit. It differs from the nominal where the bit clock is not derived from the tones.
    pub period: f32,
    /// The usual number of cells from one byte to the next.
    spacing: f32,
    /// Whether a ninth bit stands before the stop bit.
    has_parity: bool,
}

impl Timing {
    pub fn back_to_back(period: f32) -> Self {
        Self {
            period,
            spacing: FRAME_BITS as f32 * period,
            has_parity: false,
        }
    }

    pub fn with_parity() -> Self {
        let period = CELLS_PER_BIT as f32;
        Self {
            period,
            spacing: (FRAME_BITS + 1) as f32 * period,
            has_parity: true,
        }
    }
}

/// A reading of a carrier as bytes.
pub(super) struct Framing {
    /// The cell at which each byte begins.
    pub starts: Vec<usize>,
    timing: Timing,
    /// Where each bit's window lies, from the start of a byte.
    offsets: [usize; FRAME_BITS],
}

impl Framing {
    /// The likeliest bytes, for a carrier that lies `within` the given cells. One of them begins at
    /// `anchor`, if that is given.
    pub fn find(
        odds: &[f32],
        timing: Timing,
        within: &Range<usize>,
        anchor: Option<usize>,
    ) -> Self {
        let place_of = |bit: usize| bit + usize::from(timing.has_parity && bit == FRAME_BITS - 1);
        let mut framing = Self {
            starts: Vec::new(),
            timing,
            offsets: std::array::from_fn(|bit| {
                (place_of(bit) as f32 * timing.period).round() as usize
            }),
        };
        let mut candidates = framing.candidates(odds);
        candidates.retain(|&(cell, _)| cell < within.end);
        let early = candidates
            .iter_mut()
            .take_while(|(cell, _)| *cell < within.start);
        early.for_each(|(_, gain)| *gain -= HEADLESS_COST);
        if let Some(anchor) = anchor {
            let near = candidates
                .iter_mut()
                .filter(|(cell, _)| cell.abs_diff(anchor) < CELLS_PER_BIT / 2);
            near.for_each(|(_, gain)| *gain += CERTAIN);
        }
        framing.choose(&candidates);
        framing
    }

    /// The timing that this reading shows.
    pub fn timing(&self) -> Timing {
        Timing {
            spacing: median(
                self.starts
                    .windows(2)
                    .map(|pair| (pair[1] - pair[0]) as f32),
            ),
            ..self.timing
        }
    }

    /// The window of each bit of the byte that begins at `start`.
    pub fn cells(&self, start: usize) -> [usize; FRAME_BITS] {
        self.offsets.map(|offset| start + offset)
    }

    /// The window after the data bits of the byte that begins at `start`.
    pub fn ninth_cell(&self, start: usize) -> usize {
        start + (9.0 * self.timing.period).round() as usize
    }

    pub fn value(&self, odds: &[f32], start: usize) -> u8 {
        let data = &self.cells(start)[1..=8];
        data.iter()
            .rev()
            .fold(0, |value, &cell| value << 1 | u8::from(odds[cell] > 0.0))
    }

    /// The windows that lie wholly in idle: before each byte, and after the last up to `end`.
    pub fn pauses(&self, end: usize) -> impl Iterator<Item = Range<usize>> {
        const SLACK: usize = 4;
        let after = self
            .starts
            .iter()
            .map(|start| start + self.offsets[FRAME_BITS - 1] + SLACK);
        let before = self
            .starts
            .iter()
            .map(|start| start.saturating_sub(CELLS_PER_BIT + SLACK));
        let limits = [0].into_iter().chain(after).zip(before.chain([end]));
        limits.map(|(from, to)| from..to.max(from))
    }

    /// The cells at which a byte would gain more than at the cells next to them, with that gain.
    fn candidates(&self, odds: &[f32]) -> Vec<(usize, f32)> {
        let count = odds
            .len()
            .saturating_sub(self.offsets[FRAME_BITS - 1] + BATCH);
        let mut candidates = Vec::new();
        // Each batch overlaps its neighbours by a cell, so that a peak can be told at its ends.
        for first in (0..count).step_by(BATCH - 2) {
            // Most of a tape is leader, pauses or ones, where no start bit can be.
            if odds[first..first + BATCH]
                .iter()
                .step_by(4)
                .all(|&odds| odds > PLAINLY_MARK)
            {
                continue;
            }
            let gains = self.gains(&odds[first..]);
            if first == 0 && gains[0] > gains[1] {
                candidates.push((0, self.worth(odds, 0, gains[0])));
            }
            let mut peaks = peaks_of(&gains);
            while peaks != 0 {
                let cell = peaks.trailing_zeros() as usize;
                if odds[first + cell] < PLAINLY_MARK {
                    candidates.push((first + cell, self.worth(odds, first + cell, gains[cell])));
                }
                peaks &= peaks - 1;
            }
        }
        candidates
    }

    /// How much better than idle a byte would explain the tones, at each of the first cells.
    fn gains(&self, odds: &[f32]) -> [f32; BATCH] {
        // Idle is all mark, so a byte gains just what its spaces do.
        let mut gains = [-BYTE_COST; BATCH];
        for (gain, start_bit) in gains.iter_mut().zip(&odds[..BATCH]) {
            *gain -= start_bit;
        }
        let parity = self.timing.has_parity.then(|| self.ninth_cell(0));
        for &offset in self.offsets[1..=8].iter().chain(&parity) {
            for (gain, &odds) in gains.iter_mut().zip(&odds[offset..offset + BATCH]) {
                *gain -= smaller(odds, 0.0);
            }
        }
        gains
    }

    /// What a byte counts for against its rivals, given its gain.
    fn worth(&self, odds: &[f32], start: usize, gain: f32) -> f32 {
        // A run of equal bytes can be framed in several ways. Clear bits must all count alike, or
        // a trifling difference in each byte would add up to outweigh the run's first start bit.
        const CLEAR_ODDS: f32 = 80.0;
        const TIE_BREAK: f32 = 0.01;
        // A broken stop bit explains a space, though less well than a proper byte would.
        const BROKEN_SHARE: f32 = 0.3;
        let [bits @ .., stop_bit] = self.cells(start).map(|cell| odds[cell]);
        let excess: f32 = bits
            .map(|odds| smaller(odds + CLEAR_ODDS, 0.0))
            .iter()
            .sum();
        gain + (1.0 - TIE_BREAK) * excess - BROKEN_SHARE * stop_bit.clamp(-CLEAR_ODDS, 0.0)
    }

    fn choose(&mut self, candidates: &[(usize, f32)]) {
        /// The best reading that ends with a given byte.
        #[derive(Clone, Copy, Default)]
        struct Reading {
            score: f64,
            last: Option<usize>,
        }
        let Timing {
            period,
            spacing,
            has_parity,
        } = self.timing;
        let closest = ((CLOSEST_BYTES + f32::from(has_parity)) * period) as usize;
        let mut readings: Vec<Reading> = Vec::with_capacity(candidates.len());
        let mut predecessors = Vec::with_capacity(candidates.len());
        // The best of the readings that end early enough, and how many of those there are.
        let (mut best_clear, mut clear) = (Reading::default(), 0);
        let mut best = Reading::default();
        for (index, &(cell, gain)) in candidates.iter().enumerate() {
            while candidates[clear].0 + closest <= cell {
                if readings[clear].score > best_clear.score {
                    best_clear = readings[clear];
                }
                clear += 1;
            }
            let mut before = best_clear;
            for earlier in (0..clear).rev() {
                let lateness = (cell - candidates[earlier].0) as f32 - spacing;
                if lateness > RHYTHM_TOLERANCE {
                    break;
                }
                let score = readings[earlier].score + f64::from(RHYTHM_BONUS);
                if lateness >= -RHYTHM_TOLERANCE && score > before.score {
                    before = Reading {
                        score,
                        last: Some(earlier),
                    };
                }
            }
            let reading = Reading {
                score: before.score + f64::from(gain),
                last: Some(index),
            };
            if reading.score > best.score {
                best = reading;
            }
            readings.push(reading);
            predecessors.push(before.last);
        }
        let chosen = std::iter::successors(best.last, |&index| predecessors[index]);
        self.starts = chosen.map(|index| candidates[index].0).collect();
        self.starts.reverse();
    }
}

/// A bit for each gain, but the first and the last, that is a peak and not hopeless.
fn peaks_of(gains: &[f32; BATCH]) -> u32 {
    let four = |first: usize| f32x4::new(std::array::from_fn(|n| gains[first + n]));
    (0..BATCH - 2).step_by(4).fold(0, |peaks, before| {
        let before = before.min(BATCH - 6);
        let (gains, least) = (
            four(before + 1),
            four(before).fast_max(f32x4::splat(-RHYTHM_BONUS)),
        );
        let is_peak = gains.cmp_gt(least) & gains.cmp_ge(four(before + 2));
        peaks | (is_peak.move_mask() as u32) << (before + 1)
    })
}

/// Whether these are the odds that [`mute_low_leaders`] leaves behind.
pub(super) fn is_muted(odds: f32) -> bool {
    odds >= CERTAIN
}

/// Makes leaders of the low tone count as idle, and says where they were.
///
/// Bally's box sends such a leader if its toggle was left the wrong way. The first start bit then
/// merges with it, so the leader's last bits stay free to be part of a byte, at no gain.
pub(super) fn mute_low_leaders(odds: &mut [f32]) -> Vec<Range<usize>> {
    const FREE_CELLS: usize = 9 * CELLS_PER_BIT;
    let mut leaders = Vec::new();
    let mut probe = 0;
    while probe < odds.len() {
        if odds[probe] < 0.0 {
            let is_mark = |odds: &f32| *odds >= 0.0;
            let start = odds[..probe]
                .iter()
                .rposition(is_mark)
                .map_or(0, |cell| cell + 1);
            probe = odds[probe..]
                .iter()
                .position(is_mark)
                .map_or(odds.len(), |run| probe + run);
            if probe - start >= SHORTEST_LOW_LEADER {
                odds[start..probe - FREE_CELLS].fill(CERTAIN);
                odds[probe - FREE_CELLS..probe].fill(-f32::MIN_POSITIVE);
                leaders.push(start..probe);
            }
        }
        probe += SHORTEST_LOW_LEADER / 2;
    }
    leaders
}
