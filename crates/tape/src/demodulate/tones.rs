//! The matched filters: how strong each tone is in a window one bit long.
//!
//! The filters follow the carrier's speed, and are read off on the tape's own clock, in *cells* of
//! a quarter cycle of the low tone. From here on, speed and wow have vanished.

use std::array::from_fn;
use std::f64::consts::TAU;
use std::ops::Range;

use num_complex::Complex32;

use super::passage::Passage;
use super::spectrum::HOP;
use super::statistics::{larger, median};
use crate::{BAUD, SPACE_HZ};

pub(super) const CELLS_PER_BIT: usize = 16;

/// Cells of silence added at the end, so that a byte which is cut off there can still be framed.
const TAIL_CELLS: usize = 13 * CELLS_PER_BIT;

/// Tables of two are indexed by the bit's value.
pub(super) const SPACE: usize = 0;
pub(super) const MARK: usize = 1;

/// Both tones through one carrier.
pub(super) struct Tones<'a> {
    /// The amplitude of space and of mark in the window that begins at each cell.
    pub amplitudes: [Vec<f32>; 2],
    /// The greatest of those amplitudes in each bit's worth of cells.
    pub peaks: Vec<[f32; 2]>,
    /// As in [`Passage`].
    pub treble_gain: f32,
    pub is_part: bool,
    /// The samples, from the first cell on.
    samples: &'a [Complex32],
    /// The sample at the start of each bit's worth of cells.
    bit_samples: Vec<f32>,
    /// The cell at the start of each frame, and at the end of the last.
    frame_cells: Vec<f64>,
    start: f64,
    frame_seconds: f64,
}

impl<'a> Tones<'a> {
    pub fn filter(passage: &'a Passage) -> Self {
        let fastest = passage.speeds.iter().copied().fold(0.0, larger);
        let most_bits = (passage.end() - passage.start) * BAUD * f64::from(fastest);
        let room = (most_bits as usize + 2) * CELLS_PER_BIT + TAIL_CELLS;
        let mut filters = Filters {
            recent: Default::default(),
            amplitudes: from_fn(|_| Vec::with_capacity(room)),
        };
        let mut frame_cells = vec![0.0];
        let frames = passage.samples.chunks(HOP).zip(&passage.speeds);
        for (index, (samples, &speed)) in frames.enumerate() {
            let cycles_per_sample = f64::from(speed) * SPACE_HZ / passage.rate;
            let cell = frame_cells[index];
            filters.run(samples, cell, cycles_per_sample);
            frame_cells.push(cell + HOP as f64 * cycles_per_sample * CELLS_PER_CYCLE);
        }
        let amplitudes = filters.amplitudes.map(|mut amplitudes| {
            // The first windows began before the first cell.
            amplitudes.drain(..CELLS_PER_BIT.min(amplitudes.len()));
            amplitudes.resize(
                amplitudes.len().next_multiple_of(CELLS_PER_BIT) + TAIL_CELLS,
                0.0,
            );
            amplitudes
        });
        let [spaces, marks] = amplitudes
            .each_ref()
            .map(|all| all.as_chunks::<CELLS_PER_BIT>().0);
        let peak =
            |cells: &[f32; CELLS_PER_BIT]| cells.iter().step_by(2).copied().fold(0.0, larger);
        let peaks: Vec<_> = spaces
            .iter()
            .zip(marks)
            .map(|(spaces, marks)| [peak(spaces), peak(marks)])
            .collect();
        let mut frame = 0;
        let sample_of = |bit: usize| {
            let cell = (bit * CELLS_PER_BIT) as f64;
            while frame + 2 < frame_cells.len() && frame_cells[frame + 1] <= cell {
                frame += 1;
            }
            let [from, to] = [frame_cells[frame], frame_cells[frame + 1]];
            ((frame as f64 + (cell - from) / (to - from)) * HOP as f64) as f32
        };
        Self {
            bit_samples: (0..=peaks.len()).map(sample_of).collect(),
            samples: &passage.samples,
            peaks,
            amplitudes,
            frame_cells,
            start: passage.start,
            treble_gain: passage.treble_gain,
            is_part: passage.is_part,
            frame_seconds: HOP as f64 / passage.rate,
        }
    }

    pub fn len(&self) -> usize {
        self.amplitudes[MARK].len()
    }

    /// The number of cells before the silence that is added at the end.
    pub fn heard_cells(&self) -> usize {
        self.len() - TAIL_CELLS
    }

    /// The amplitudes of space and mark in the window at a cell.
    pub fn at(&self, cell: usize) -> [f32; 2] {
        [self.amplitudes[SPACE][cell], self.amplitudes[MARK][cell]]
    }

    /// The power in the window at a cell that neither tone accounts for.
    pub fn residue(&self, cell: usize) -> f32 {
        let (samples, _) = self.window(cell);
        let power =
            samples.iter().map(Complex32::norm_sqr).sum::<f32>() / samples.len().max(1) as f32;
        let [space, mark] = self.at(cell);
        larger(power - space * space - mark * mark, 0.0)
    }

    /// The share of the power in the window at a cell that is in the tones: near 1 for a clean
    /// bit, 0.5 astride two bits, and 0.2 for hiss.
    pub fn purity(&self, cell: usize) -> f32 {
        self.purity_given(cell, self.residue(cell))
    }

    /// The same, where the window's residue is known.
    pub fn purity_given(&self, cell: usize, residue: f32) -> f32 {
        let [space, mark] = self.at(cell);
        let in_tones = space * space + mark * mark;
        in_tones / larger(in_tones + residue, f32::MIN_POSITIVE)
    }

    /// The purity of a typical bit.
    pub fn usual_purity(&self) -> f32 {
        const PLACES: usize = 64;
        let best_near = |cell: usize| {
            (cell..cell + CELLS_PER_BIT)
                .step_by(4)
                .map(|cell| self.purity(cell))
                .fold(0.0, larger)
        };
        let stride = (self.heard_cells() / PLACES).max(CELLS_PER_BIT);
        median((0..self.heard_cells()).step_by(stride).map(best_near))
    }

    /// The windows from the first to the last in which the tones are really there.
    pub fn extent(&self) -> Range<usize> {
        const RUN: usize = 2 * CELLS_PER_BIT;
        let least = 0.6 * self.usual_purity();
        // Noise may look pure for one bit, but not for three.
        let begins_run = |&first: &usize| {
            (first..=first + RUN)
                .step_by(CELLS_PER_BIT)
                .all(|cell| self.purity(cell) > least)
        };
        let mut cells = (0..self.heard_cells()).step_by(2);
        let first = cells.clone().find(begins_run).unwrap_or(0);
        first..cells.rfind(begins_run).map_or(0, |last| last + RUN)
    }

    /// Filters the window at a cell again, behind a limiter, and scales the result to `levels`.
    /// Where the level leaps within a window, the loud part splatters over the quiet one; a
    /// limiter evens them out, at some cost in noise.
    pub fn refilter(&mut self, cell: usize, levels: [f32; 2]) {
        let shares = self.limited(cell);
        for tone in [SPACE, MARK] {
            self.amplitudes[tone][cell] = shares[tone] * levels[tone];
        }
    }

    /// The share of the window at a cell that each tone fills, however loudly.
    pub fn limited(&self, cell: usize) -> [f32; 2] {
        let (samples, samples_per_bit) = self.window(cell);
        let turn = Complex32::cis((-TAU * SPACE_HZ / BAUD) as f32 / samples_per_bit);
        let mut oscillator = Complex32::ONE;
        let mut sums = [Complex32::ZERO; 2];
        for sample in samples {
            let space = sample / larger(sample.norm_sqr(), f32::MIN_POSITIVE).sqrt() * oscillator;
            sums = [sums[SPACE] + space, sums[MARK] + space * oscillator];
            oscillator *= turn;
        }
        sums.map(|sum| sum.norm_sqr().sqrt() / samples_per_bit)
    }

    /// The samples in the window at a cell, and the exact length of a bit there.
    fn window(&self, cell: usize) -> (&'a [Complex32], f32) {
        let [from, to] = [0, 1].map(|next| self.bit_samples[cell / CELLS_PER_BIT + next]);
        let length = to - from;
        let start = from + length * (cell % CELLS_PER_BIT) as f32 / CELLS_PER_BIT as f32;
        let [first, end] = [start, start + length]
            .map(|position| ((position + 0.5) as u32 as usize).min(self.samples.len()));
        (&self.samples[first..end], length)
    }

    pub fn time_of(&self, cell: usize) -> f64 {
        let cell = cell as f64;
        let inner = &self.frame_cells[1..self.frame_cells.len() - 1];
        let frame = inner.partition_point(|&start| start <= cell);
        let [from, to] = [self.frame_cells[frame], self.frame_cells[frame + 1]];
        self.start + (frame as f64 + (cell - from) / (to - from)) * self.frame_seconds
    }

    /// The cell at a time, if the carrier covers it.
    pub fn cell_at(&self, time: f64) -> Option<usize> {
        let frames = (time >= self.start).then(|| (time - self.start) / self.frame_seconds)?;
        let &[from, to] = self.frame_cells.get(frames as usize..)?.first_chunk()?;
        Some((from + (to - from) * frames.fract()).round() as usize)
    }
}

const CELLS_PER_CYCLE: f64 = CELLS_PER_BIT as f64 * BAUD / SPACE_HZ;

/// Mixes each tone down to zero and integrates it. The difference between the integrals at two
/// cells is then the matched filter's output for the window between them.
struct Filters {
    /// The integrals at the last bit's worth of cells, measured from the end of the last run.
    recent: [Integrals; CELLS_PER_BIT],
    amplitudes: [Vec<f32>; 2],
}

/// The real and imaginary parts for space, then for mark: one vector to the processor.
type Integrals = [f32; 4];

impl Filters {
    /// Takes the samples of one frame.
    fn run(&mut self, samples: &[Complex32], first_cell: f64, cycles_per_sample: f64) {
        let integrals = integrate(
            samples,
            (first_cell / CELLS_PER_CYCLE).fract(),
            cycles_per_sample,
        );
        let cells_per_sample = cycles_per_sample * CELLS_PER_CYCLE;
        let next_cell = self.amplitudes[MARK].len();
        let end_cell = (first_cell + samples.len() as f64 * cells_per_sample).ceil() as usize;
        let step = (1.0 / cells_per_sample) as f32;
        let mut position = ((next_cell as f64 - first_cell) / cells_per_sample).max(0.0) as f32;

        for amplitudes in &mut self.amplitudes {
            amplitudes.resize(end_cell.max(next_cell), 0.0);
        }
        let [spaces, marks] = self.amplitudes.each_mut().map(|all| &mut all[next_cell..]);
        for (cell, (space, mark)) in (next_cell..).zip(spaces.iter_mut().zip(marks.iter_mut())) {
            let whole = position as u8;
            let fraction = position - f32::from(whole);
            let [before, after] = [0, 1].map(|next| integrals[usize::from(whole) + next]);
            let now: Integrals =
                from_fn(|part| before[part] + (after[part] - before[part]) * fraction);
            let a_bit_ago = std::mem::replace(&mut self.recent[cell % CELLS_PER_BIT], now);
            let squares: Integrals = from_fn(|part| (now[part] - a_bit_ago[part]).powi(2));
            (*space, *mark) = (squares[0] + squares[1], squares[2] + squares[3]);
            position += step;
        }
        let scale = (cells_per_sample / CELLS_PER_BIT as f64) as f32;
        for powers in [spaces, marks] {
            for power in powers {
                *power = power.sqrt() * scale;
            }
        }
        // Starting each frame from zero keeps the precision of the differences.
        for recent in &mut self.recent {
            *recent = from_fn(|part| recent[part] - integrals[samples.len()][part]);
        }
    }
}

/// The integrals before each sample, and after the last. `phase` is the low tone's, in cycles.
fn integrate(samples: &[Complex32], phase: f64, cycles_per_sample: f64) -> [Integrals; HOP + 2] {
    let turn = Complex32::cis((-TAU * cycles_per_sample) as f32);
    let mut oscillator = Complex32::cis((-TAU * phase) as f32);
    let mut integrals = [[0.0; 4]; HOP + 2];
    let mut sums = [Complex32::ZERO; 2];
    for (sample, integral) in samples.iter().zip(&mut integrals[1..]) {
        let space = sample * oscillator;
        sums = [sums[SPACE] + space, sums[MARK] + space * oscillator];
        *integral = [sums[SPACE].re, sums[SPACE].im, sums[MARK].re, sums[MARK].im];
        oscillator *= turn;
    }
    integrals[samples.len() + 1] = integrals[samples.len()];
    integrals
}
