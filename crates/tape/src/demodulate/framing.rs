//! Finds where the bytes begin.
//!
//! A UART starts at the first edge that it sees, so one glitch costs it several bytes. Here every
//! cell is scored as a possible start, by how much better a byte there explains the tones than
//! idle would, and dynamic programming picks the best set of bytes that do not overlap. So all the
//! edges in a byte set its timing, and the bytes after a dropout frame the ones before them.

use std::ops::Range;

use super::tones::CELLS_PER_BIT;
use crate::FRAME_BITS;

/// The odds that a byte must overcome: it is one of 256, and could have begun anywhere.
const BYTE_COST: f32 = 10.0;

/// The odds in favour of a byte that follows the last after exactly one or two stop bits.
const RHYTHM_BONUS: f32 = 4.0;

/// How far off that rhythm a byte may be, in cells.
const RHYTHM_TOLERANCE: f32 = 3.0;

/// The closest that two bytes can begin, in bits.
const CLOSEST_BYTES: f32 = 9.6;

/// Space that lasts longer than any byte could hold it is a leader of the low tone, in cells.
const SHORTEST_LOW_LEADER: usize = 12 * CELLS_PER_BIT;

/// Odds that settle a matter.
const CERTAIN: f32 = 1000.0;

/// A reading of a carrier as bytes.
pub(super) struct Framing {
    /// The cell at which each byte begins.
    pub starts: Vec<usize>,
    /// Cells per bit. It differs from the nominal where a machine's bit clock is not derived from
    /// its tones.
    pub period: f32,
    /// Where each bit's window lies, from the start of a byte.
    offsets: [usize; FRAME_BITS],
    score: f32,
}

impl Framing {
    /// The likeliest bytes. One of them begins at `anchor`, if that is given.
    pub fn find(odds: &[f32], period: f32, anchor: Option<usize>) -> Self {
        let mut framing = Self {
            starts: Vec::new(),
            period,
            offsets: std::array::from_fn(|bit| (bit as f32 * period).round() as usize),
            score: 0.0,
        };
        let mut candidates = framing.candidates(odds);
        if let Some(anchor) = anchor {
            let near = candidates
                .iter_mut()
                .filter(|(cell, _)| cell.abs_diff(anchor) < CELLS_PER_BIT / 2);
            near.for_each(|(_, gain)| *gain += CERTAIN);
        }
        framing.choose(&candidates);
        framing
    }

    /// The cells per bit that explain the first few seconds of data best.
    pub fn best_period(odds: &[f32]) -> f32 {
        const SAMPLE_CELLS: usize = 800 * CELLS_PER_BIT;
        // Another period must be better by this share, lest noise choose it.
        const MARGIN: f32 = 1.01;
        let nominal = CELLS_PER_BIT as f32;
        let spaces_in = |part: &&[f32]| {
            part.iter()
                .step_by(CELLS_PER_BIT)
                .filter(|&&odds| odds < -BYTE_COST)
                .count()
        };
        let sample = odds
            .chunks(SAMPLE_CELLS)
            .max_by_key(spaces_in)
            .unwrap_or(odds);
        let score_of = |period: f32| (period, Self::find(sample, period, None).score);

        let as_recorded = score_of(nominal);
        let mut best = as_recorded;
        for steps in [
            &[-0.08, -0.04, 0.04, 0.08][..],
            &[-0.02, 0.02],
            &[-0.01, 0.01],
        ] {
            let centre = best.0;
            for step in steps {
                let trial = score_of(centre + step * nominal);
                if trial.1 > best.1 {
                    best = trial;
                }
            }
        }
        if best.1 > as_recorded.1 * MARGIN {
            best.0
        } else {
            nominal
        }
    }

    /// The window of each bit of the byte that begins at `start`.
    pub fn cells(&self, start: usize) -> [usize; FRAME_BITS] {
        self.offsets.map(|offset| start + offset)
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
        const BATCH: usize = 1024;
        let count = odds.len().saturating_sub(self.offsets[FRAME_BITS - 1]);
        let mut candidates = Vec::new();
        let mut gains = [0.0; BATCH + 2];
        for first in (0..count).step_by(BATCH) {
            let gains = &mut gains[..(count - first).min(BATCH + 2)];
            // Idle is all mark, so a byte gains just what its spaces do.
            for (gain, start_bit) in gains.iter_mut().zip(&odds[first..]) {
                *gain = -start_bit - BYTE_COST;
            }
            for offset in &self.offsets[1..=8] {
                for (gain, &odds) in gains.iter_mut().zip(&odds[first + offset..]) {
                    *gain -= if odds < 0.0 { odds } else { 0.0 };
                }
            }
            if first == 0 && gains.first() > gains.get(1) {
                candidates.push((0, gains[0]));
            }
            for (index, near) in gains.windows(3).enumerate() {
                if (near[1] > -RHYTHM_BONUS) & (near[1] >= near[0]) & (near[1] > near[2]) {
                    candidates.push((first + index + 1, near[1]));
                }
            }
        }
        candidates
    }

    fn choose(&mut self, candidates: &[(usize, f32)]) {
        /// The best reading that ends with a given byte.
        #[derive(Clone, Copy, Default)]
        struct Reading {
            score: f64,
            last: Option<usize>,
        }
        let closest = (CLOSEST_BYTES * self.period) as usize;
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
                let extra = (cell - candidates[earlier].0) as f32 - FRAME_BITS as f32 * self.period;
                if extra > self.period + RHYTHM_TOLERANCE {
                    break;
                }
                let score = readings[earlier].score + f64::from(RHYTHM_BONUS);
                if extra.abs().min((extra - self.period).abs()) <= RHYTHM_TOLERANCE
                    && score > before.score
                {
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
        self.score = best.score as f32;
    }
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
