//! Measures the balance of the tones and the noise, along a carrier.

use super::filters::CELLS_PER_BIT;
use super::framing::{Framing, is_muted};
use super::statistics::{Mean, median};
use super::tones::{MARK, SPACE, Tones};
use crate::recording::BEST_QUALITY;
use crate::{FRAME_BITS, frame};

/// Conditions are measured in blocks of this many cells, and averaged over five blocks.
pub(super) const BLOCK_CELLS: usize = 64 * CELLS_PER_BIT;

/// Neither tone is taken to be more than this many times the other.
const WORST_BALANCE: f32 = 8.0;

/// What changes only slowly along a tape.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    pub mark_over_space: f32,
    /// The standard deviation of each component of the noise in each tone's filter.
    pub noise: [f32; 2],
    /// What distortion of the other tone adds to that, as a share of this tone's level.
    pub distortion: [f32; 2],
}

impl Conditions {
    /// A first estimate for a whole carrier, made without knowing where the bits lie.
    pub fn guess(tones: &Tones) -> Self {
        /// The median of the Rayleigh distribution, in standard deviations.
        const RAYLEIGH_MEDIAN: f32 = 1.177;
        // The stride is out of step with the bits, so that some glimpses fall squarely on them.
        let cells = (0..tones.len()).step_by(CELLS_PER_BIT - 3);
        let glimpses: Vec<[f32; 2]> = cells.map(|cell| tones.at(cell)).collect();
        let level_of = |tone: usize| {
            let alone = glimpses
                .iter()
                .filter(|glimpse| glimpse[tone] > 2.5 * glimpse[1 - tone]);
            let mut levels: Vec<f32> = alone.map(|glimpse| glimpse[tone]).collect();
            // The lower ones are noise beside the carrier, or windows that straddle two bits.
            let upper_quartile = levels.len() * 3 / 4;
            (!levels.is_empty()).then(|| {
                *levels
                    .select_nth_unstable_by(upper_quartile, f32::total_cmp)
                    .1
            })
        };
        let mark_over_space = balance(level_of(MARK), level_of(SPACE));
        let absent = |[space, mark]: [f32; 2]| {
            if mark > space * mark_over_space {
                space
            } else {
                mark / tones.treble_gain
            }
        };
        let noise = median(glimpses.iter().copied().map(absent)) / RAYLEIGH_MEDIAN;
        Self {
            mark_over_space,
            noise: [noise, noise * tones.treble_gain],
            distortion: [0.0; 2],
        }
    }
}

fn balance(mark: Option<f32>, space: Option<f32>) -> f32 {
    let ratio = mark
        .zip(space)
        .map_or(1.0, |(mark, space)| mark / space.max(f32::MIN_POSITIVE));
    ratio.clamp(1.0 / WORST_BALANCE, WORST_BALANCE)
}

/// Measurements of the bits of a first reading, block by block.
pub(super) struct Survey {
    blocks: Vec<Tally>,
    treble_gain: f32,
}

impl Survey {
    pub fn of(tones: &Tones, odds: &[f32], framing: &Framing, guess: Conditions) -> Self {
        let mut blocks = vec![Tally::default(); tones.len().div_ceil(BLOCK_CELLS)];
        // Clicks and bursts are dealt with where they fall, and must not taint the bits around.
        let usual_levels = [SPACE, MARK].map(|tone| {
            let cells = (0..tones.len())
                .step_by(CELLS_PER_BIT)
                .filter(|&cell| (odds[cell] > 0.0) == (tone == MARK));
            median(cells.map(|cell| tones.at(cell)[tone]))
        });
        let steady = |cell: usize, tone: usize| {
            let mut amplitudes = tones.at(cell);
            // Only the low tone has a harmonic in the other's filter.
            let harmonic = if tone == SPACE {
                0.4 * usual_levels[SPACE]
            } else {
                0.0
            };
            amplitudes[tone] = amplitudes[tone].min(3.0 * usual_levels[tone]);
            amplitudes[1 - tone] = amplitudes[1 - tone].min(5.0 * guess.noise[1 - tone] + harmonic);
            amplitudes
        };

        for &start in &framing.starts {
            let tally = &mut blocks[start / BLOCK_CELLS];
            let bits = frame(framing.value(odds, start)).map(usize::from);
            let cells = framing.cells(start);
            let mut levels = [Mean::default(); 2];
            for (cell, tone) in cells.into_iter().zip(bits) {
                levels[tone].add(tones.at(cell)[tone], 1.0);
            }
            tally.log_balance.add(
                balance(levels[MARK].value(), levels[SPACE].value()).ln(),
                1.0,
            );
            // Noise is measured astride two equal bits, where no error of timing can add to it.
            for index in (1..FRAME_BITS).filter(|&index| bits[index] == bits[index - 1]) {
                tally.add_steady(
                    steady(cells[index] - CELLS_PER_BIT / 2, bits[index]),
                    bits[index],
                );
            }
            // Where no two are equal, the bits themselves must do.
            if bits.windows(2).all(|pair| pair[0] != pair[1]) {
                for (cell, tone) in cells.into_iter().zip(bits).take(2) {
                    tally.add_steady(steady(cell, tone), tone);
                }
            }
        }
        for pause in framing.pauses(tones.len()) {
            for cell in pause.step_by(CELLS_PER_BIT) {
                if odds[cell] > 0.0 && !is_muted(odds[cell]) {
                    blocks[cell / BLOCK_CELLS].add_steady(steady(cell, MARK), MARK);
                }
            }
        }
        Self {
            blocks,
            treble_gain: tones.treble_gain,
        }
    }

    /// The conditions in each block.
    pub fn conditions(&self) -> Vec<Conditions> {
        // Where measurements are few, those of the whole carrier count for this many.
        const BYTES_OF_WHOLE: f32 = 4.0;
        const BITS_OF_WHOLE: f32 = 12.0;
        let whole = self.whole();
        let around = |block: usize| {
            let mut tally =
                Tally::sum(&self.blocks[block.saturating_sub(2)..self.blocks.len().min(block + 3)]);
            tally.log_balance.lean_on(whole.log_balance, BYTES_OF_WHOLE);
            for tone in [SPACE, MARK] {
                tally.own_power[tone].lean_on(whole.own_power[tone], BITS_OF_WHOLE);
                tally.stray_power[tone].lean_on(whole.stray_power[tone], BITS_OF_WHOLE);
            }
            tally.conditions(self.treble_gain)
        };
        (0..self.blocks.len()).map(around).collect()
    }

    /// Energy per bit over noise density, in dB.
    pub fn quality(&self) -> f32 {
        let whole = self.whole();
        let noise = whole.conditions(self.treble_gain).noise;
        let ratio_of = |tone: usize| {
            let noise_power = (2.0 * noise[tone].powi(2)).max(f32::MIN_POSITIVE);
            Some(whole.own_power[tone].value()? / noise_power - 1.0)
        };
        let mark = ratio_of(MARK).unwrap_or(0.0);
        let ratio = mark.midpoint(ratio_of(SPACE).unwrap_or(mark));
        (10.0 * ratio.max(1.0).log10()).min(BEST_QUALITY)
    }

    fn whole(&self) -> Tally {
        let mut whole = Tally::sum(&self.blocks);
        // Runs of space are scarce in a short program.
        let under_mark = whole.stray_power[SPACE].times(self.treble_gain.powi(2));
        whole.stray_power[MARK].lean_on(under_mark, 4.0);
        whole
    }
}

/// Measurements of space and of mark in some part of a carrier.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// Taken within bytes, where the two tones can be compared.
    log_balance: Mean,
    /// The power in the tone's filter while the tone lasts.
    own_power: [Mean; 2],
    /// The power in the tone's filter while the other tone lasts.
    stray_power: [Mean; 2],
}

impl Tally {
    fn add_steady(&mut self, amplitudes: [f32; 2], tone: usize) {
        self.own_power[tone].add(amplitudes[tone].powi(2), 1.0);
        self.stray_power[1 - tone].add(amplitudes[1 - tone].powi(2), 1.0);
    }

    fn sum(tallies: &[Self]) -> Self {
        let mut sum = Self::default();
        for tally in tallies {
            sum.log_balance.merge(tally.log_balance);
            for tone in [SPACE, MARK] {
                sum.own_power[tone].merge(tally.own_power[tone]);
                sum.stray_power[tone].merge(tally.stray_power[tone]);
            }
        }
        sum
    }

    fn conditions(&self, treble_gain: f32) -> Conditions {
        // Hiss is about as strong in one filter as in the other. What is far more than that comes
        // from the other tone, and falls with it in a dropout.
        const MOST_UNEVEN_NOISE: f32 = 2.5;
        let stray = self
            .stray_power
            .map(|power| power.value().unwrap_or(0.0) / 2.0);
        let gains = [1.0, treble_gain.powi(2)];
        let most = |tone: usize| {
            let other = stray[1 - tone];
            MOST_UNEVEN_NOISE * other * (gains[tone] / gains[1 - tone]).max(1.0)
        };
        let noise = [SPACE, MARK].map(|tone| stray[tone].min(most(tone)));
        let distortion = [SPACE, MARK].map(|tone| {
            let own = self.own_power[tone]
                .value()
                .unwrap_or(0.0)
                .max(f32::MIN_POSITIVE);
            ((stray[tone] - noise[tone]) / own).min(1.0).sqrt()
        });
        Conditions {
            mark_over_space: self.log_balance.value().map_or(1.0, f32::exp),
            noise: noise.map(f32::sqrt),
            distortion,
        }
    }
}
