//! Tracks the level of the tones from bit to bit, and by it weighs each bit.
//!
//! *Odds* here are the natural logarithm of the likelihood of mark over that of space: near +100
//! for a perfect mark, -100 for a perfect space, and 0 where nothing can be told.

use std::ops::Range;

use super::filters::CELLS_PER_BIT;
use super::statistics::{larger, median, median_of_five, smaller};
use super::survey::{BLOCK_CELLS, Conditions};
use super::tones::{MARK, SPACE, Tones};

/// A tone that is present strays by this share from the tracked level, even without noise.
const LEVEL_SPREAD: f32 = 0.15;

/// A tone that is absent shows at this share of its level, from the bits on either side.
const LEAKAGE: f32 = 0.08;

/// A tone counts for no more than this many times its level, so that a click cannot outvote the
/// bits around it.
const LOUDEST: f32 = 1.1;

/// The noise is taken to be at least this share of the usual level.
const NOISE_FLOOR: f32 = 0.002;

/// A steady level is averaged over this many bits on either side.
const STEADY_BITS: usize = 12;

/// What the filters are expected to show at one place on the tape, for space and for mark.
#[derive(Clone, Copy)]
pub(super) struct Expectation {
    /// The amplitude of the tone when it is present.
    pub level: [f32; 2],
    /// As in [`Conditions`].
    pub noise: [f32; 2],
    pub distortion: [f32; 2],
}

impl Expectation {
    /// The odds of mark, given the amplitudes of the two tones.
    pub fn odds(&self, [space, mark]: [f32; 2]) -> f32 {
        self.witness(MARK)(mark) - self.witness(SPACE)(space)
    }

    /// The deviation of what shows in a tone's filter while it is absent, as a share of its level.
    pub fn stray(&self, tone: usize) -> f32 {
        ((self.noise[tone] / self.level[tone]).powi(2) + self.distortion[tone].powi(2)).sqrt()
    }

    /// From one tone's amplitude to the log-likelihood that it is present rather than absent.
    fn witness(&self, tone: usize) -> impl Fn(f32) -> f32 + use<> {
        let scale = 1.0 / self.level[tone];
        let noise = self.noise[tone] * scale;
        let if_absent = 0.5 / (noise * noise + self.distortion[tone].powi(2) + LEAKAGE * LEAKAGE);
        let if_present = 0.5 / (noise * noise + LEVEL_SPREAD * LEVEL_SPREAD);
        let ceiling = LOUDEST + 2.0 * noise;
        move |amplitude| {
            let share = smaller(amplitude * scale, ceiling);
            if_absent * share * share - if_present * (share - 1.0) * (share - 1.0)
        }
    }
}

/// What is expected all along a carrier.
pub(super) struct Levels {
    /// One for each bit's worth of cells.
    expectations: Vec<Expectation>,
    /// The median level of mark.
    usual_level: f32,
}

impl Levels {
    /// Follows the level, closely enough for a dropout of a few bits. The last of the `blocks`
    /// holds to the end.
    pub fn track(tones: &Tones, blocks: &[Conditions]) -> Self {
        let conditions_at =
            |bit: usize| &blocks[(bit * CELLS_PER_BIT / BLOCK_CELLS).min(blocks.len() - 1)];
        // Some window in each bit's worth of cells lies squarely on a bit.
        let peak_at = |bit: usize| {
            let [space, mark] = tones.peaks[bit];
            larger(mark, space * conditions_at(bit).mark_over_space)
        };
        let last = tones.peaks.len() - 1;
        let peaks: Vec<f32> = (0..last + 5)
            .map(|bit| peak_at(bit.saturating_sub(2).min(last)))
            .collect();
        // A median keeps the edges of a dropout sharp.
        let quick: Vec<f32> = peaks.array_windows().copied().map(median_of_five).collect();
        let usual_level = median(
            quick[..tones.heard_cells() / CELLS_PER_BIT]
                .iter()
                .step_by(4)
                .copied(),
        );
        let floor = larger(NOISE_FLOOR * usual_level, 1e-12);

        let mut total = 0.0;
        let running_totals = quick.iter().map(|&level| {
            total += f64::from(level);
            total
        });
        let totals: Vec<f64> = [0.0].into_iter().chain(running_totals).collect();
        let expectations = (0..quick.len()).map(|bit| {
            let conditions = conditions_at(bit);
            let noise = conditions.noise.map(|noise| larger(noise, floor));
            let (from, to) = (
                bit.saturating_sub(STEADY_BITS),
                quick.len().min(bit + STEADY_BITS + 1),
            );
            let steady = (totals[to] - totals[from]) as f32 / (to - from) as f32;
            let is_steady = (quick[bit] - steady).abs() < smaller(1.5 * noise[MARK], 0.4 * steady);
            let peak = if is_steady { steady } else { quick[bit] };
            // Noise lifts the peaks by about half its deviation.
            let mark = larger(peak - 0.5 * smaller(noise[MARK], peak), floor);
            Expectation {
                level: [mark / conditions.mark_over_space, mark],
                noise,
                distortion: conditions.distortion,
            }
        });
        Self {
            expectations: expectations.collect(),
            usual_level: larger(usual_level, floor),
        }
    }

    pub fn at(&self, cell: usize) -> Expectation {
        self.expectations[cell / CELLS_PER_BIT]
    }

    /// The level at a cell, as a share of the usual.
    pub fn loudness(&self, cell: usize) -> f32 {
        self.expectations[cell / CELLS_PER_BIT].level[MARK] / self.usual_level
    }

    /// Whether the level at a cell is low, and no more than noise would give.
    fn is_void(&self, cell: usize) -> bool {
        let Expectation { level, noise, .. } = self.at(cell);
        let [space, mark] = [SPACE, MARK].map(|tone| level[tone] / noise[tone]);
        self.loudness(cell) < 0.5 && (smaller(space, mark) < 3.0 || larger(space, mark) < 6.0)
    }

    /// The cells around each sharp edge of a dip in which the tones can still be heard.
    pub fn cliffs(&self) -> impl Iterator<Item = Range<usize>> {
        const SPAN: usize = 3 * CELLS_PER_BIT;
        let ends = (SPAN..self.expectations.len() * CELLS_PER_BIT).step_by(CELLS_PER_BIT);
        ends.map(|end| end - SPAN..end).filter(|cells| {
            let [before, after] = [cells.start, cells.end].map(|cell| self.loudness(cell));
            let (low, high) = (smaller(before, after), larger(before, after));
            let last = (self.expectations.len() - 1) * CELLS_PER_BIT;
            let around = cells.start.saturating_sub(SPAN)..=last.min(cells.end + SPAN);
            low < 0.5
                && high > 3.0 * low
                && !around.step_by(CELLS_PER_BIT).any(|cell| self.is_void(cell))
        })
    }

    /// The runs of cells, `within` some, that are far below the usual level, with their least share of it.
    pub fn dips(&self, within: &Range<usize>) -> Vec<(Range<usize>, f32)> {
        const DEEP: f32 = 0.2;
        let mut dips: Vec<(Range<usize>, f32)> = Vec::new();
        for cell in within.clone().step_by(CELLS_PER_BIT) {
            let (loudness, next) = (self.loudness(cell), cell + CELLS_PER_BIT);
            match dips.last_mut() {
                _ if loudness >= DEEP => {}
                Some((cells, least)) if cells.end == cell => {
                    (cells.end, *least) = (next, smaller(*least, loudness));
                }
                _ => dips.push((cell..next, loudness)),
            }
        }
        dips
    }

    /// Fills `odds` with the odds of mark in the window at each cell.
    pub fn weigh(&self, tones: &Tones, odds: &mut Vec<f32>) {
        odds.clear();
        let [spaces, marks] = tones
            .amplitudes
            .each_ref()
            .map(|all| all.as_chunks::<CELLS_PER_BIT>().0);
        for ((spaces, marks), expected) in spaces.iter().zip(marks).zip(&self.expectations) {
            let (for_space, for_mark) = (expected.witness(SPACE), expected.witness(MARK));
            let windows = spaces.iter().zip(marks);
            odds.extend(windows.map(|(&space, &mark)| for_mark(mark) - for_space(space)));
        }
    }
}
