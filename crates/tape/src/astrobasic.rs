//! The 2000-baud tapes of the later AstroBASIC cartridge.
//!
//! That cartridge decodes in software, from the sign of the signal, so all that it needs from us
//! is the zero crossings. The format itself is only recognised, in order to name it, and told from
//! the faster Kansas City formats of other machines.

use std::f32::consts::TAU;
use std::ops::{ControlFlow, Range};

use crate::{Cause, Error, Item, Playback, faster_formats, limits};

// A guess at the format, untried on real tapes: each bit is one half-cycle, long (near 0.8 ms) or
// short (near 0.4 ms). The ranges are wide to allow for that.
const SHORT_CELL_SECONDS: Range<f64> = 0.000_17..0.000_65;
const LONG_OVER_SHORT: Range<f64> = 1.45..2.8;

/// Only this much of a recording is searched, since that takes a second pass.
const SEARCH_SECONDS: usize = 20 * 60;

/// It is taken in pieces of this many seconds.
const PIECE_SECONDS: f64 = 0.4;

/// Half-cycles that are judged together: about a quarter of a second.
const BATCH: usize = 512;

/// This many batches of data make a recording AstroBASIC's.
const CONVINCING_BATCHES: usize = 3;

/// The signal as a comparator squares it: the time of each zero crossing, and whether the signal
/// is positive from then on.
pub fn crossings(item: &Item) -> Result<Vec<(f64, bool)>, Error> {
    let playback = item.play(0.0)?;
    let mut comparator = Comparator::new(playback.rate());
    let crossings: Vec<_> = playback
        .filter_map(|sample| comparator.take(sample))
        .take(limits::CROSSINGS + 1)
        .collect();
    if crossings.len() > limits::CROSSINGS {
        let message = "too long for an AstroBASIC tape; cut out the program that you want";
        return Err(Cause::BeyondLimit(message.into()).in_file(item.name()));
    }
    Ok(crossings)
}

/// A search for a format that can be named.
pub(crate) struct Search {
    playback: Playback,
    comparator: Comparator,
    samples_left: usize,
    /// The crossings that have yet to be judged.
    times: Vec<f64>,
    batches_of_data: usize,
    /// The bit rate of each piece that read as another machine's.
    bauds: Vec<f64>,
}

impl Search {
    pub fn new(playback: Playback) -> Self {
        Self {
            samples_left: SEARCH_SECONDS * playback.rate() as usize,
            comparator: Comparator::new(playback.rate()),
            playback,
            times: Vec::new(),
            batches_of_data: 0,
            bauds: Vec::new(),
        }
    }

    /// Takes a piece of the recording. Once the search is over, gives what it found.
    pub fn advance(&mut self) -> ControlFlow<Option<Cause>> {
        let rate = f64::from(self.playback.rate());
        let count = self.samples_left.min((PIECE_SECONDS * rate) as usize);
        let samples: Vec<f32> = self.playback.by_ref().take(count).collect();
        if samples.is_empty() {
            return ControlFlow::Break(self.name());
        }
        self.samples_left -= samples.len();
        let crossings = samples.iter().filter_map(|&it| self.comparator.take(it));
        self.times.extend(crossings.map(|(time, _)| time));
        if let Some(baud) = faster_formats::baud_of(&samples, rate) {
            self.bauds.push(baud);
            self.times.clear();
        }
        while self.times.len() > BATCH {
            let cells: Vec<_> = self.times[..=BATCH]
                .windows(2)
                .map(|two| two[1] - two[0])
                .collect();
            self.times.drain(..BATCH);
            self.batches_of_data += usize::from(two_lengths(&cells).is_some_and(|it| is_data(&it)));
        }
        // Another machine's tape is given time to show itself, as its worse parts look like AstroBASIC's.
        if self.bauds.len() >= CONVINCING_BATCHES || self.batches_of_data >= 10 * CONVINCING_BATCHES
        {
            return ControlFlow::Break(self.name());
        }
        ControlFlow::Continue(())
    }

    fn name(&self) -> Option<Cause> {
        match self.bauds[..] {
            [.., other, baud] if other.to_bits() == baud.to_bits() => Some(Cause::OtherFormat(
                format!("another machine's {baud}-baud tape"),
            )),
            _ => (self.batches_of_data >= CONVINCING_BATCHES).then_some(Cause::AstroBasic),
        }
    }
}

/// Which half-cycles are long, if all are of two lengths.
fn two_lengths(cells: &[f64]) -> Option<Vec<bool>> {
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
    are_two.then(|| cells.iter().map(|&cell| cell >= threshold).collect())
}

/// At 300 baud the lengths come in runs of eight or more, and in a held note they repeat.
fn is_data(is_long: &[bool]) -> bool {
    let changes_after = |lag: usize| {
        let pairs = is_long.iter().zip(&is_long[lag..]);
        pairs.filter(|(a, b)| a != b).count()
    };
    changes_after(1) > BATCH / 6 && (2..=24).all(|lag| changes_after(lag) > BATCH / 12)
}

/// An AC-coupled comparator, with hysteresis in proportion to the recent peak level.
#[derive(Default)]
struct Comparator {
    rate: f32,
    samples: u64,
    offset: f32,
    peak: f32,
    previous: f32,
    crossed_at: f64,
    level: Option<bool>,
}

impl Comparator {
    fn new(rate: u32) -> Self {
        Self {
            rate: rate as f32,
            ..Self::default()
        }
    }

    /// Gives the crossing that the next sample confirms, if any.
    fn take(&mut self, sample: f32) -> Option<(f64, bool)> {
        const COUPLING_HZ: f32 = 40.0;
        const PEAK_MEMORY_SECONDS: f32 = 0.05;
        const HYSTERESIS: f32 = 0.15;
        const QUIETEST: f32 = 1e-4;

        self.offset += (sample - self.offset) * (TAU * COUPLING_HZ / self.rate);
        let sample = sample - self.offset;
        self.peak = (self.peak * (1.0 - 1.0 / (PEAK_MEMORY_SECONDS * self.rate)))
            .max(sample.abs())
            .max(QUIETEST);
        let positive = sample > 0.0;
        if positive != (self.previous > 0.0) {
            let overshoot = f64::from(sample / (sample - self.previous));
            self.crossed_at = (self.samples as f64 - overshoot).max(0.0) / f64::from(self.rate);
        }
        (self.previous, self.samples) = (sample, self.samples + 1);
        (self.level != Some(positive) && sample.abs() > HYSTERESIS * self.peak).then(|| {
            self.level = Some(positive);
            (self.crossed_at, positive)
        })
    }
}
