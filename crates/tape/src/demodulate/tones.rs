//! How strong each tone is in a window one bit long.
//!
//! The matched filters follow the carrier's speed, and are read off on the tape's own clock, in
//! *cells* of a quarter cycle of the low tone. From here on, speed and wow have vanished.

use std::f64::consts::TAU;
use std::ops::Range;

use num_complex::Complex32;
use wide::f32x4;

use super::filters::{CELLS_PER_BIT, CELLS_PER_CYCLE, Filters};
use super::passage::Passage;
use super::spectrum::HOP;
use super::statistics::{larger, median};
use crate::{BAUD, SPACE_HZ};

/// Cells of silence added at the end, so that a byte which is cut off there can still be framed.
const TAIL_CELLS: usize = 13 * CELLS_PER_BIT;

/// Tables of two are indexed by the bit's value.
pub(super) const SPACE: usize = 0;
pub(super) const MARK: usize = 1;

/// One tone in the middle of one bit.
pub(super) struct Phase {
    /// The middle, in samples.
    pub place: f64,
    /// The tone's phase there in radians, and how much noise may have moved it.
    pub angle: f64,
    pub variance: f64,
    /// That of the low tone as it was tracked, in radians per sample.
    pub frequency: f64,
}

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
        let mut filters = Filters::with_room(room);
        let mut frame_cells = vec![0.0];
        let frames = passage.samples.chunks(HOP).zip(&passage.speeds);
        for (index, (samples, &speed)) in frames.enumerate() {
            let cycles_per_sample = f64::from(speed) * SPACE_HZ / passage.rate;
            let cell = frame_cells[index];
            filters.run(samples, cell, cycles_per_sample);
            frame_cells.push(cell + HOP as f64 * cycles_per_sample * CELLS_PER_CYCLE);
        }
        let amplitudes = filters.amplitudes.map(|mut amplitudes| {
            amplitudes.resize(
                amplitudes.len().next_multiple_of(CELLS_PER_BIT) + TAIL_CELLS,
                0.0,
            );
            amplitudes
        });
        let [spaces, marks] = amplitudes
            .each_ref()
            .map(|all| all.as_chunks::<CELLS_PER_BIT>().0);
        let peak = |cells: &[f32; CELLS_PER_BIT]| {
            let fours = cells.as_chunks().0.iter().copied().map(f32x4::new);
            let [first, _, third, _] = fours.fold(f32x4::ZERO, f32x4::fast_max).to_array();
            larger(first, third)
        };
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

    /// The phase of a tone in the window at a cell, unless that is mostly something else.
    pub fn phase(&self, cell: usize, tone: usize) -> Option<Phase> {
        // The edges of a bit ring with its neighbours.
        const EDGE: f32 = 0.125;
        let (start, length) = self.place_of(cell);
        let [first, end] = [EDGE, 1.0 - EDGE].map(|share| (start + share * length + 0.5) as usize);
        let samples = self.samples.get(first..end)?;
        let frequency = (TAU * SPACE_HZ / BAUD) as f32 / length;
        let step = frequency * (1 + tone) as f32;
        let turn = Complex32::cis(step);
        let (sum, power) = samples
            .iter()
            .fold((Complex32::ZERO, 0.0), |(sum, power), sample| {
                (sum * turn + sample, power + sample.norm_sqr())
            });
        let count = samples.len() as f32;
        let in_tone = sum.norm_sqr() / count;
        (in_tone > 0.7 * power).then(|| Phase {
            place: (first + end - 1) as f64 / 2.0,
            angle: f64::from(sum.arg() - step * (count - 1.0) / 2.0),
            variance: f64::from(larger(power - in_tone, 0.0) / (2.0 * (count - 1.0) * in_tone)),
            frequency: frequency.into(),
        })
    }

    /// Where the window at a cell begins, and its length, in samples.
    fn place_of(&self, cell: usize) -> (f32, f32) {
        let [from, to] = [0, 1].map(|next| self.bit_samples[cell / CELLS_PER_BIT + next]);
        let length = to - from;
        (
            from + length * (cell % CELLS_PER_BIT) as f32 / CELLS_PER_BIT as f32,
            length,
        )
    }

    /// The samples in the window at a cell, and the exact length of a bit there.
    fn window(&self, cell: usize) -> (&'a [Complex32], f32) {
        let (start, length) = self.place_of(cell);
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
