//! The matched filters: how strong each tone is in a window one bit long.
//!
//! The filters follow the carrier's speed, and are read off on the tape's own clock, in *cells* of
//! a quarter cycle of the low tone. From here on, speed and wow have vanished.

use std::f64::consts::TAU;

use num_complex::{Complex32, Complex64};

use super::baseband::Baseband;
use super::carrier::Carrier;
use super::spectrum::HOP;
use crate::{BAUD, SPACE_HZ};

pub(super) const CELLS_PER_BIT: usize = 16;

/// Frames read before and after the carrier, whose edges are known only to a frame or so.
const EXTRA_FRAMES: usize = 2;

/// Cells of silence added at the end, so that a byte which is cut off there can still be framed.
const TAIL_CELLS: usize = 11 * CELLS_PER_BIT;

/// Tables of two are indexed by the bit's value.
pub(super) const SPACE: usize = 0;
pub(super) const MARK: usize = 1;

/// Both tones through one carrier.
pub(super) struct Tones {
    /// The amplitude of space and of mark in the window that begins at each cell.
    pub amplitudes: [Vec<f32>; 2],
    /// The cell at the start of each frame, and at the end of the last.
    frame_cells: Vec<f64>,
    start: f64,
    frame_seconds: f64,
}

impl Tones {
    pub fn filter(channel: &Baseband, carrier: &Carrier) -> Self {
        let first_frame = carrier.first_frame.saturating_sub(EXTRA_FRAMES);
        let lead = carrier.first_frame - first_frame;
        let frame_count = lead + carrier.speeds.len() + EXTRA_FRAMES;
        let frames = channel
            .samples()
            .chunks(HOP)
            .skip(first_frame)
            .take(frame_count);

        let mut filters = Filters::default();
        let mut frame_cells = vec![0.0];
        for (index, samples) in frames.enumerate() {
            let speed = carrier.speeds[index.saturating_sub(lead).min(carrier.speeds.len() - 1)];
            let cycles_per_sample = f64::from(speed) * SPACE_HZ / channel.rate();
            let cell = frame_cells[index];
            filters.run(samples, cell, cycles_per_sample);
            frame_cells.push(cell + HOP as f64 * cycles_per_sample * CELLS_PER_CYCLE);
        }
        let amplitudes = filters.amplitudes.map(|mut amplitudes| {
            // The first windows began before the first cell.
            amplitudes.drain(..CELLS_PER_BIT.min(amplitudes.len()));
            amplitudes.resize(amplitudes.len() + TAIL_CELLS, 0.0);
            amplitudes
        });
        Self {
            amplitudes,
            frame_cells,
            start: channel.time().start + (first_frame * HOP) as f64 / channel.rate(),
            frame_seconds: HOP as f64 / channel.rate(),
        }
    }

    pub fn len(&self) -> usize {
        self.amplitudes[MARK].len()
    }

    /// The amplitudes of space and mark in the window at a cell.
    pub fn at(&self, cell: usize) -> [f32; 2] {
        [self.amplitudes[SPACE][cell], self.amplitudes[MARK][cell]]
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
#[derive(Default)]
struct Filters {
    integrals: [Complex64; 2],
    /// The integrals at the last bit's worth of cells.
    recent: [[Complex64; 2]; CELLS_PER_BIT],
    amplitudes: [Vec<f32>; 2],
}

impl Filters {
    fn run(&mut self, samples: &[Complex32], first_cell: f64, cycles_per_sample: f64) {
        let turn = Complex64::cis(-TAU * cycles_per_sample);
        let mut oscillator = Complex64::cis(-TAU * (first_cell / CELLS_PER_CYCLE).fract());
        let cells_per_sample = cycles_per_sample * CELLS_PER_CYCLE;
        let mut integrals = [[Complex64::ZERO; 2]; HOP + 2];
        let mut sums = self.integrals;
        integrals[0] = sums;
        for (sample, integral) in samples.iter().zip(&mut integrals[1..]) {
            let space = Complex64::new(sample.re.into(), sample.im.into()) * oscillator;
            sums = [sums[SPACE] + space, sums[MARK] + space * oscillator];
            *integral = sums;
            oscillator *= turn;
        }
        integrals[samples.len() + 1] = sums;
        self.integrals = sums;

        let end_cell = first_cell + samples.len() as f64 * cells_per_sample;
        let cells = self.amplitudes[MARK].len()..end_cell.ceil() as usize;
        let samples_per_cell = 1.0 / cells_per_sample;
        let mut position = ((cells.start as f64 - first_cell) * samples_per_cell).max(0.0);
        for amplitudes in &mut self.amplitudes {
            amplitudes.resize(cells.end.max(cells.start), 0.0);
        }
        for cell in cells.clone() {
            let whole = position as i32;
            let (sample, fraction) = (whole as usize, position - f64::from(whole));
            for tone in [SPACE, MARK] {
                let [before, after] = [integrals[sample][tone], integrals[sample + 1][tone]];
                let now = before + (after - before) * fraction;
                let a_bit_ago =
                    std::mem::replace(&mut self.recent[cell % CELLS_PER_BIT][tone], now);
                self.amplitudes[tone][cell] = (now - a_bit_ago).norm_sqr() as f32;
            }
            position += samples_per_cell;
        }
        let scale = (cells_per_sample / CELLS_PER_BIT as f64) as f32;
        for amplitudes in &mut self.amplitudes {
            for power in &mut amplitudes[cells.start..] {
                *power = power.sqrt() * scale;
            }
        }
    }
}
