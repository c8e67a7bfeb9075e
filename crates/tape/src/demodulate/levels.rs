//! Tracks the level, the balance of the tones and the noise, and from them weighs each bit.
//!
//! *Odds* here are the natural logarithm of the likelihood of mark over that of space: near +100
//! for a perfect mark, -100 for a perfect space, and 0 where nothing can be told.

use super::framing::Framing;
use super::tones::{CELLS_PER_BIT, MARK, SPACE, Tones};
use crate::recording::BEST_QUALITY;
use crate::{FRAME_BITS, frame};

/// Balance and noise are measured in blocks of this many bits, and averaged over five blocks.
const BLOCK_BITS: usize = 64;

/// A tone that is present strays by this share from the tracked level, even without noise.
const LEVEL_SPREAD: f32 = 0.15;

/// A tone that is absent shows at this share of its level, from the bits on either side.
const LEAKAGE: f32 = 0.08;

/// A tone counts for no more than this many times its level, so that a click cannot outvote the
/// bits around it.
const LOUDEST: f32 = 1.25;

/// Neither tone is taken to be more than this many times the other.
const WORST_BALANCE: f32 = 8.0;

/// The noise is taken to be at least this share of the usual level.
const NOISE_FLOOR: f32 = 0.002;

/// What the filters are expected to show at one place on the tape, for space and for mark.
#[derive(Clone, Copy)]
pub(super) struct Expectation {
    /// The amplitude of the tone when it is present.
    pub level: [f32; 2],
    /// The standard deviation of each component of the noise in its filter.
    pub noise: [f32; 2],
}

impl Expectation {
    /// The odds of mark, given the amplitudes of the two tones.
    pub fn odds(&self, [space, mark]: [f32; 2]) -> f32 {
        self.witness(MARK)(mark) - self.witness(SPACE)(space)
    }

    /// From one tone's amplitude to the log-likelihood that it is present rather than absent.
    fn witness(&self, tone: usize) -> impl Fn(f32) -> f32 + use<> {
        let scale = 1.0 / self.level[tone];
        let noise = (self.noise[tone] * scale).powi(2);
        let if_absent = 0.5 / (noise + LEAKAGE * LEAKAGE);
        let if_present = 0.5 / (noise + LEVEL_SPREAD * LEVEL_SPREAD);
        let ceiling = LOUDEST + 2.0 * noise.sqrt();
        move |amplitude| {
            let share = (amplitude * scale).min(ceiling);
            if_absent * share * share - if_present * (share - 1.0) * (share - 1.0)
        }
    }
}

/// What is expected all along a carrier.
pub(super) struct Levels {
    /// One for each bit's worth of cells.
    expectations: Vec<Expectation>,
    /// The median level of mark.
    pub usual_level: f32,
}

/// The slowly changing part of an [`Expectation`].
#[derive(Clone, Copy)]
struct Conditions {
    mark_over_space: f32,
    noise: [f32; 2],
}

impl Levels {
    /// A first estimate, made without knowing where the bits lie.
    pub fn blind(tones: &Tones) -> Self {
        let glimpses = || {
            (0..tones.len())
                .step_by(CELLS_PER_BIT - 3)
                .map(|cell| tones.at(cell))
        };
        // Weighting by power favours the windows that lie wholly within a bit.
        let mut powers = [Mean::default(); 2];
        for amplitudes in glimpses() {
            let louder = usize::from(amplitudes[MARK] > amplitudes[SPACE]);
            let power = f64::from(amplitudes[louder]).powi(2);
            powers[louder].add(power, power);
        }
        let balance = powers[MARK].value().zip(powers[SPACE].value());
        let mark_over_space = balance.map_or(1.0, |(mark, space)| (mark / space).sqrt());
        let mark_over_space = mark_over_space.clamp(1.0 / WORST_BALANCE, WORST_BALANCE);

        let absent = |[space, mark]: [f32; 2]| {
            if mark > space * mark_over_space {
                space
            } else {
                mark
            }
        };
        // That is the median of the Rayleigh distribution, in standard deviations.
        let noise = median(&mut Vec::from_iter(glimpses().map(absent))) / 1.177;
        Self::track(tones, |_| Conditions {
            mark_over_space,
            noise: [noise; 2],
        })
    }

    /// A better estimate, from the bits of a first reading.
    pub fn learned(tones: &Tones, survey: &Survey) -> Self {
        let whole = Tally::sum(&survey.blocks).conditions(None);
        let blocks = Vec::from_iter((0..survey.blocks.len()).map(|block| {
            let nearby = block.saturating_sub(2)..survey.blocks.len().min(block + 3);
            Tally::sum(&survey.blocks[nearby]).conditions(Some(whole))
        }));
        Self::track(tones, |bit| blocks[bit / BLOCK_BITS])
    }

    /// Follows the level, closely enough for a dropout of a few bits.
    fn track(tones: &Tones, conditions_at: impl Fn(usize) -> Conditions) -> Self {
        const STEADY_BITS: usize = 12;
        let [spaces, marks] = tones
            .amplitudes
            .each_ref()
            .map(|all| all.chunks(CELLS_PER_BIT));
        // Some window in each bit's worth of cells lies squarely on a bit.
        let peaks = Vec::from_iter(spaces.zip(marks).enumerate().map(|(bit, (spaces, marks))| {
            let peak = |cells: &[f32]| {
                cells
                    .iter()
                    .step_by(2)
                    .fold(0.0, |a, &b| if b > a { b } else { a })
            };
            peak(marks).max(peak(spaces) * conditions_at(bit).mark_over_space)
        }));
        let around =
            |bit: usize, reach: usize| bit.saturating_sub(reach)..peaks.len().min(bit + reach + 1);
        // A median keeps the edges of a dropout sharp.
        let quick = Vec::from_iter((0..peaks.len()).map(|bit| {
            median_of_five(std::array::from_fn(|offset| {
                peaks[(bit + offset).saturating_sub(2).min(peaks.len() - 1)]
            }))
        }));
        let usual_level = median(&mut Vec::from_iter(quick.iter().step_by(4).copied()));
        let floor = (NOISE_FLOOR * usual_level).max(1e-12);

        let expectations = (0..peaks.len()).map(|bit| {
            let conditions = conditions_at(bit);
            let noise = conditions.noise.map(|noise| noise.max(floor));
            let nearby = &quick[around(bit, STEADY_BITS)];
            let steady = nearby.iter().sum::<f32>() / nearby.len() as f32;
            let is_steady = (quick[bit] - steady).abs() < (1.5 * noise[MARK]).min(0.4 * steady);
            // Noise lifts the peaks by about half its deviation.
            let peak = if is_steady { steady } else { quick[bit] };
            let mark = (peak - 0.5 * noise[MARK]).max(0.5 * peak).max(floor);
            Expectation {
                level: [mark / conditions.mark_over_space, mark],
                noise,
            }
        });
        Self {
            expectations: expectations.collect(),
            usual_level,
        }
    }

    pub fn at(&self, cell: usize) -> Expectation {
        self.expectations[cell / CELLS_PER_BIT]
    }

    /// Fills `odds` with the odds of mark in the window at each cell.
    pub fn weigh(&self, tones: &Tones, odds: &mut Vec<f32>) {
        odds.clear();
        let [spaces, marks] = tones
            .amplitudes
            .each_ref()
            .map(|all| all.chunks(CELLS_PER_BIT));
        for ((spaces, marks), expected) in spaces.zip(marks).zip(&self.expectations) {
            let (for_space, for_mark) = (expected.witness(SPACE), expected.witness(MARK));
            let windows = spaces.iter().zip(marks);
            odds.extend(windows.map(|(&space, &mark)| for_mark(mark) - for_space(space)));
        }
    }
}

/// Measurements of the bits of a reading, block by block.
pub(super) struct Survey {
    blocks: Vec<Tally>,
}

impl Survey {
    pub fn of(tones: &Tones, odds: &[f32], framing: &Framing) -> Self {
        const BLOCK_CELLS: usize = BLOCK_BITS * CELLS_PER_BIT;
        let mut blocks = vec![Tally::default(); tones.len().div_ceil(BLOCK_CELLS)];
        for &start in &framing.starts {
            let tally = &mut blocks[start / BLOCK_CELLS];
            let bits = frame(framing.value(odds, start));
            let cells = framing.cells(start);
            let mut levels = [Mean::default(); 2];
            for index in 0..FRAME_BITS {
                let tone = usize::from(bits[index]);
                levels[tone].add(tones.at(cells[index])[tone].into(), 1.0);
            }
            for tone in [SPACE, MARK] {
                tally.levels[tone].add(levels[tone].value().unwrap_or(0.0).into(), 1.0);
            }
            // Noise is measured astride two equal bits, where no error of timing can add to it.
            for index in (1..FRAME_BITS).filter(|&index| bits[index] == bits[index - 1]) {
                tally.add_steady(
                    tones.at(cells[index] - CELLS_PER_BIT / 2),
                    bits[index].into(),
                );
            }
        }
        for pause in framing.pauses(tones.len()) {
            for cell in pause
                .step_by(CELLS_PER_BIT)
                .filter(|&cell| odds[cell] > 0.0)
            {
                blocks[cell / BLOCK_CELLS].add_steady(tones.at(cell), MARK);
            }
        }
        Self { blocks }
    }

    /// Energy per bit over noise density, in dB.
    pub fn quality(&self) -> f32 {
        let whole = Tally::sum(&self.blocks);
        let conditions = whole.conditions(None);
        let ratio_of = |tone: usize| {
            let power = whole.steady_power[tone].value()?;
            Some(power / (2.0 * conditions.noise[tone].powi(2)).max(f32::MIN_POSITIVE) - 1.0)
        };
        let mark = ratio_of(MARK).unwrap_or(0.0);
        let ratio = mark.midpoint(ratio_of(SPACE).unwrap_or(mark));
        (10.0 * ratio.max(1.0).log10()).min(BEST_QUALITY)
    }
}

/// Measurements of space and of mark in some part of a carrier.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// The amplitude within bytes, where the two tones can be compared.
    levels: [Mean; 2],
    /// The power in the tone's filter while the tone lasts.
    steady_power: [Mean; 2],
    /// The power in the tone's filter while the other tone lasts.
    noise_power: [Mean; 2],
}

impl Tally {
    fn add_steady(&mut self, amplitudes: [f32; 2], tone: usize) {
        self.steady_power[tone].add(f64::from(amplitudes[tone]).powi(2), 1.0);
        self.noise_power[1 - tone].add(f64::from(amplitudes[1 - tone]).powi(2), 1.0);
    }

    fn sum(tallies: &[Self]) -> Self {
        let mut sum = Self::default();
        for tally in tallies {
            for tone in [SPACE, MARK] {
                sum.levels[tone].merge(tally.levels[tone]);
                sum.steady_power[tone].merge(tally.steady_power[tone]);
                sum.noise_power[tone].merge(tally.noise_power[tone]);
            }
        }
        sum
    }

    /// The conditions here, leaning on those of the `whole` carrier where measurements are few.
    fn conditions(mut self, whole: Option<Conditions>) -> Conditions {
        const WEIGHT_IN_BYTES: f64 = 4.0;
        const WEIGHT_IN_BITS: f64 = 12.0;
        let ratio = self.levels[MARK].value().zip(self.levels[SPACE].value());
        let ratio = ratio.map_or(1.0, |(mark, space)| mark / space.max(f32::MIN_POSITIVE));
        let mut balance = Mean::default();
        balance.add(
            ratio.clamp(1.0 / WORST_BALANCE, WORST_BALANCE).into(),
            self.levels[MARK].weight,
        );
        if let Some(whole) = whole {
            balance.add(whole.mark_over_space.into(), WEIGHT_IN_BYTES);
            for tone in [SPACE, MARK] {
                self.noise_power[tone]
                    .add(2.0 * f64::from(whole.noise[tone]).powi(2), WEIGHT_IN_BITS);
            }
        } else if let Some(under_mark) = self.noise_power[SPACE].value() {
            // Runs of space are scarce in a short program.
            self.noise_power[MARK].add(under_mark.into(), WEIGHT_IN_BITS);
        }
        Conditions {
            mark_over_space: balance.value().unwrap_or(1.0),
            noise: self
                .noise_power
                .map(|power| (power.value().unwrap_or(0.0) / 2.0).sqrt()),
        }
    }
}

/// A weighted mean in the making.
#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    weight: f64,
}

impl Mean {
    fn add(&mut self, value: f64, weight: f64) {
        self.sum += value * weight;
        self.weight += weight;
    }

    fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.weight += other.weight;
    }

    fn value(self) -> Option<f32> {
        (self.weight > 0.0).then(|| (self.sum / self.weight) as f32)
    }
}

fn median(values: &mut [f32]) -> f32 {
    *values
        .select_nth_unstable_by(values.len() / 2, f32::total_cmp)
        .1
}

fn median_of_five([a, b, c, d, middle]: [f32; 5]) -> f32 {
    // Of four values, neither the least nor the greatest can be the median of five.
    let (one, other) = (a.min(b).max(c.min(d)), a.max(b).min(c.max(d)));
    middle.max(one.min(other)).min(one.max(other))
}
