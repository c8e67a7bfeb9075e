//! The 2000-baud tapes of the later AstroBASIC cartridge.
//!
//! That cartridge decodes in software, from the sign of the signal, so all that it needs from us
//! is the zero crossings. The format itself is only recognised, in order to name it, and told from
//! the faster Kansas City formats of other machines.

use std::f32::consts::TAU;
use std::ops::{ControlFlow, Range};

use crate::{BAUD, Cause, Error, Item, Playback, limits};

// A guess at the format, untried on real tapes: each bit is one half-cycle, long (near 0.8 ms) or
// short (near 0.4 ms). The ranges are wide to allow for that.
const SHORT_CELL_SECONDS: Range<f64> = 0.000_17..0.000_65;
const LONG_OVER_SHORT: Range<f64> = 1.45..2.8;

/// Only this much of a recording is searched, since that takes a second pass.
const SEARCH_SECONDS: usize = 20 * 60;

/// Half-cycles that are judged together: about a quarter of a second.
const BATCH: usize = 512;

/// This many batches of data make a recording AstroBASIC's.
const CONVINCING_BATCHES: usize = 3;

/// The signal as a comparator squares it: the time of each zero crossing, and whether the signal
/// is positive from then on.
pub fn crossings(item: &Item) -> Result<Vec<(f64, bool)>, Error> {
    let crossings: Vec<_> = square(item.play(0.0)?)
        .flatten()
        .take(limits::CROSSINGS + 1)
        .collect();
    if crossings.len() > limits::CROSSINGS {
        let message = "too long for an AstroBASIC tape; cut out the program that you want";
        return Err(Cause::BeyondLimit(message.into()).in_file(item.name()));
    }
    Ok(crossings)
}

/// A search for data in half-cycles of two lengths.
pub(crate) struct Search {
    samples: Box<dyn Iterator<Item = Option<(f64, bool)>> + Send>,
    samples_left: usize,
    times: Vec<f64>,
    /// For each batch of data, its bit rate if it is of the Kansas City kind.
    batches_of_data: Vec<Option<f64>>,
}

impl Search {
    pub fn new(playback: Playback) -> Self {
        Self {
            samples_left: SEARCH_SECONDS * playback.rate() as usize,
            samples: Box::new(square(playback)),
            times: Vec::new(),
            batches_of_data: Vec::new(),
        }
    }

    /// Takes so many samples. Once the search is over, gives what it found.
    pub fn advance(&mut self, samples: usize) -> ControlFlow<Option<Cause>> {
        for _ in 0..samples {
            let Some(crossing) = self.samples.next().filter(|_| self.samples_left > 0) else {
                return ControlFlow::Break(None);
            };
            self.samples_left -= 1;
            self.times.extend(crossing.map(|(time, _)| time));
            if self.times.len() > BATCH {
                let cells: Vec<_> = self.times.windows(2).map(|two| two[1] - two[0]).collect();
                self.times.clear();
                let lengths = two_lengths(&cells).filter(|(is_long, _)| is_data(is_long));
                let baud =
                    |(is_long, long): (Vec<bool>, f64)| Some(1.0 / (long * group_of(&is_long)?));
                self.batches_of_data.extend(lengths.map(baud));
                if self.batches_of_data.len() == CONVINCING_BATCHES {
                    return ControlFlow::Break(Some(self.name()));
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn name(&self) -> Cause {
        let bauds: Vec<f64> = self.batches_of_data.iter().flatten().copied().collect();
        if 2 * bauds.len() < CONVINCING_BATCHES {
            return Cause::AstroBasic;
        }
        let baud = BAUD * (bauds[0] / BAUD).log2().round().exp2();
        Cause::OtherFormat(format!("another machine's {baud}-baud tape"))
    }
}

/// Which half-cycles are long, and their usual length, if all are of two lengths.
fn two_lengths(cells: &[f64]) -> Option<(Vec<bool>, f64)> {
    let mut sorted = cells.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let threshold = f64::midpoint(sorted[BATCH / 20], sorted[BATCH - BATCH / 20]);
    let (shorts, longs) = sorted.split_at(sorted.partition_point(|&cell| cell < threshold));
    let (&short, &long) = shorts
        .get(shorts.len() / 2)
        .zip(longs.get(longs.len() / 2))?;
    let fits = |cell: &&f64| (*cell - short).abs().min((*cell - long).abs()) < 0.3 * (long - short);
    let are_two = SHORT_CELL_SECONDS.contains(&short)
        && LONG_OVER_SHORT.contains(&(long / short))
        && cells.iter().filter(fits).count() > BATCH * 9 / 10;
    are_two.then(|| (cells.iter().map(|&cell| cell >= threshold).collect(), long))
}

/// At 300 baud the lengths come in runs of eight or more, and in a held note they repeat.
fn is_data(is_long: &[bool]) -> bool {
    let changes_after = |lag: usize| {
        let pairs = is_long.iter().zip(&is_long[lag..]);
        pairs.filter(|(a, b)| a != b).count()
    };
    let is_brisk = changes_after(1) > BATCH / 6;
    (is_brisk || group_of(is_long).is_some() && changes_after(1) > BATCH / 24)
        && (2..=24).all(|lag| changes_after(lag) > BATCH / 12)
}

/// The long half-cycles in a bit, if they come in whole cycles, as the faster Kansas City formats
/// have them. A filter shifts the edges, so lone half-cycles are the test, and not odd runs.
fn group_of(is_long: &[bool]) -> Option<f64> {
    let runs: Vec<&[bool]> = is_long.chunk_by(|a, b| a == b).collect();
    let share_under = |length: usize| {
        let shorts = runs.iter().filter(|run| !run[0]);
        shorts.clone().filter(|run| run.len() < length).count() as f64 / shorts.count() as f64
    };
    // A bit of the high tone has twice as many.
    [2, 4]
        .into_iter()
        .find(|&group| share_under(3 * group / 2) < 0.05 && share_under(3 * group) > 0.2)
        .map(|group| group as f64)
}

/// An AC-coupled comparator, with hysteresis in proportion to the recent peak level. For each
/// sample it gives the crossing that the sample confirms, if any.
fn square(playback: Playback) -> impl Iterator<Item = Option<(f64, bool)>> {
    const COUPLING_HZ: f32 = 40.0;
    const PEAK_MEMORY_SECONDS: f32 = 0.05;
    const HYSTERESIS: f32 = 0.15;
    const QUIETEST: f32 = 1e-4;

    let rate = playback.rate() as f32;
    let (mut offset, mut peak, mut previous) = (0.0, 0.0_f32, 0.0_f32);
    let mut crossed_at = 0.0;
    let mut level = None;
    playback.enumerate().map(move |(index, sample)| {
        offset += (sample - offset) * (TAU * COUPLING_HZ / rate);
        let sample = sample - offset;
        peak = (peak * (1.0 - 1.0 / (PEAK_MEMORY_SECONDS * rate)))
            .max(sample.abs())
            .max(QUIETEST);
        let positive = sample > 0.0;
        if positive != (previous > 0.0) {
            let overshoot = f64::from(sample / (sample - previous));
            crossed_at = (index as f64 - overshoot).max(0.0) / f64::from(rate);
        }
        previous = sample;
        (level != Some(positive) && sample.abs() > HYSTERESIS * peak).then(|| {
            level = Some(positive);
            (crossed_at, positive)
        })
    })
}
