//! The matched filters at work.
//!
//! Each tone is mixed down to zero and integrated. The difference between the integrals at two
//! cells is then the filter's output for the window between them.

use std::array::from_fn;
use std::f64::consts::TAU;

use num_complex::Complex32;
use wide::f32x4;

use super::spectrum::HOP;
use crate::{BAUD, SPACE_HZ};

/// A *cell* is the step by which the filters' windows move.
pub(super) const CELLS_PER_BIT: usize = 16;
pub(super) const CELLS_PER_CYCLE: f64 = CELLS_PER_BIT as f64 * BAUD / SPACE_HZ;

/// The real and imaginary parts for space, then for mark.
type Both = f32x4;

pub(super) struct Filters {
    /// The integrals at the cells whose windows have yet to end, measured from the end of the last run.
    open: Vec<Both>,
    /// The integrals before each sample of a frame, and after its last. With an entry for every
    /// byte, no lookup needs a check.
    integrals: [Both; 257],
    /// Of space and of mark, in the window that begins at each cell.
    pub amplitudes: [Vec<f32>; 2],
}

impl Filters {
    pub fn with_room(cells: usize) -> Self {
        Self {
            open: Vec::new(),
            integrals: [Both::ZERO; _],
            amplitudes: from_fn(|_| Vec::with_capacity(cells)),
        }
    }

    /// Takes the samples of one frame.
    pub fn run(&mut self, samples: &[Complex32], first_cell: f64, cycles_per_sample: f64) {
        self.integrate(
            samples,
            (first_cell / CELLS_PER_CYCLE).fract(),
            cycles_per_sample,
        );
        let cells_per_sample = cycles_per_sample * CELLS_PER_CYCLE;
        let next_cell = self.amplitudes[0].len() + self.open.len();
        let end_cell = (first_cell + samples.len() as f64 * cells_per_sample).ceil() as usize;
        // Places among the samples, with 24 bits after the point.
        let fixed = |cells: f64| (cells / cells_per_sample * f64::from(1 << 24)) as u32;
        let (first, step) = (fixed(next_cell as f64 - first_cell), fixed(1.0));
        let cells = 0..end_cell.saturating_sub(next_cell) as u32;
        self.open.extend(cells.map(|cell| {
            let place = first + cell * step;
            let [before, after] = [0, 1].map(|next| self.integrals[(place >> 24) as usize + next]);
            before + (after - before) * ((place % (1 << 24)) as f32 / (1 << 24) as f32)
        }));
        self.close_windows((cells_per_sample / CELLS_PER_BIT as f64) as f32);
        // Starting each frame from zero keeps the precision of the differences.
        for integral in &mut self.open {
            *integral -= self.integrals[samples.len()];
        }
    }

    /// Works out the amplitudes of the windows that have ended, four at a time.
    fn close_windows(&mut self, scale: f32) {
        let count = self.open.len().saturating_sub(CELLS_PER_BIT);
        let done = self.amplitudes[0].len();
        self.open.extend([Both::ZERO; CELLS_PER_BIT + 3]);
        let [spaces, marks] = self.amplitudes.each_mut().map(|amplitudes| {
            amplitudes.resize(done + count.next_multiple_of(4), 0.0);
            amplitudes[done..].as_chunks_mut::<4>().0
        });
        let groups = self.open.as_chunks::<4>().0;
        let windows = groups.iter().zip(&groups[CELLS_PER_BIT / 4..]);
        for ((starts, ends), (spaces, marks)) in windows.zip(spaces.iter_mut().zip(marks)) {
            let [a, b, c, d] = f32x4::transpose(from_fn(|cell| ends[cell] - starts[cell]));
            *spaces = ((a * a + b * b).sqrt() * scale).to_array();
            *marks = ((c * c + d * d).sqrt() * scale).to_array();
        }
        for amplitudes in &mut self.amplitudes {
            amplitudes.truncate(done + count);
        }
        self.open.truncate(self.open.len() - CELLS_PER_BIT - 3);
        self.open.drain(..count);
    }

    /// `phase` is the low tone's at the first sample, in cycles.
    fn integrate(&mut self, samples: &[Complex32], phase: f64, cycles_per_sample: f64) {
        let turn = Complex32::cis((-TAU * cycles_per_sample) as f32);
        let first = Complex32::cis((-TAU * phase) as f32);
        // Even and odd samples have an oscillator each, so that neither waits for the other.
        let [mut even, mut odd] = [first, first * turn].map(Oscillator::at);
        let two_samples = Oscillator::at(turn * turn).as_turn();
        let mut sum = Both::ZERO;
        let (pairs, last) = samples.as_chunks::<2>();
        for (pair, integrals) in pairs.iter().zip(self.integrals[1..=HOP].as_chunks_mut().0) {
            let [early, late] = [even.mix(pair[0]), odd.mix(pair[1])];
            *integrals = [sum + early, sum + (early + late)];
            sum = integrals[1];
            (even, odd) = (even.turned(two_samples), odd.turned(two_samples));
        }
        if let &[last] = last {
            sum += even.mix(last);
        }
        self.integrals[samples.len()..][..2].fill(sum);
    }
}

/// The phases of both tones, and the same a quarter turn on.
#[derive(Clone, Copy)]
struct Oscillator(Both, Both);

impl Oscillator {
    fn at(space: Complex32) -> Self {
        let mark = space * space;
        Self(
            [space.re, space.im, mark.re, mark.im].into(),
            [-space.im, space.re, -mark.im, mark.re].into(),
        )
    }

    /// The cosines of the two phases, and their sines, each twice over.
    fn as_turn(self) -> [Both; 2] {
        let parts = self.0.to_array();
        [0, 1].map(|part| Both::new(from_fn(|lane| parts[lane & 2 | part])))
    }

    fn turned(self, [cosines, sines]: [Both; 2]) -> Self {
        Self(
            self.0 * cosines + self.1 * sines,
            self.1 * cosines - self.0 * sines,
        )
    }

    fn mix(self, sample: Complex32) -> Both {
        self.0 * sample.re + self.1 * sample.im
    }
}
