//! Finds where the phase of the tones jumps.
//!
//! A machine's oscillator runs on through bytes and pauses alike, and a deck's speed changes
//! smoothly. So each bit's phase follows from that of an earlier bit of the same tone, unless a
//! piece of the recording is missing between the two. How closely it follows is found from the
//! recording, since not every machine is so steady.

use std::f64::consts::TAU;
use std::ops::Range;

use super::filters::CELLS_PER_BIT;
use super::framing::Framing;
use super::seams::Seam;
use super::statistics::{median, quantile};
use super::tones::{MARK, Phase, Tones};
use super::verdict::Verdict;
use crate::frame;

/// So many bits of idle on either side of a byte are looked at. Further off, nothing can be lost.
const IDLE_REACH: usize = 120;

/// Bits that are further apart than this are not compared.
const LONGEST_STEP: f64 = 11.5;

/// No step is predicted more closely than this, in radians.
const LEAST_DEVIATION: f64 = 0.02;

/// Nor more closely than this, unless nearly all are far closer.
const WORN_DEVIATION: f32 = 0.07;

/// A step that is off by this many standard deviations is a jump of strength 1.
const DEVIATIONS: f32 = 6.0;

/// The pitch is taken from so many pairs of bits on either side: few for a deck that flutters, or
/// many for one that hisses.
const REACHES: [usize; 2] = [3, 16];

/// Each is tried on so many steps.
const STEPS_IN_A_TRIAL: usize = 400;

/// Steps are sorted by tone, and by the number of bits of the other tone between, up to this many.
const MOST_BETWEEN: usize = 3;
const KINDS: usize = 2 * (MOST_BETWEEN + 1);

/// What one bit shows.
struct Sample {
    cell: usize,
    tone: usize,
    /// The number of bytes that have begun.
    byte: usize,
    phase: Phase,
}

/// How far the phase is off between two bits of one tone.
struct Step {
    cell: usize,
    /// Steps of one kind are about equally hard to predict.
    kind: usize,
    /// In radians.
    error: f32,
    /// The standard deviation of that, as the noise in its bits implies it.
    deviation: f32,
    /// How much error a change in the deck's acceleration makes, which the pitch cannot follow.
    leverage: f32,
}

impl Step {
    /// Whether the tone changes within it.
    fn has_edges(&self) -> bool {
        self.kind >= 2
    }
}

/// How far the phase jumps at each bit in and around these bytes. `slip` is how far
/// it moves, in radians, if a change of tone is put off to the next sample of the file.
pub(super) fn jumps(
    tones: &Tones,
    framing: &Framing,
    verdicts: &[Verdict],
    extent: &Range<usize>,
    slip: f32,
) -> impl Iterator<Item = Seam> {
    let samples = samples(tones, framing, verdicts, extent);
    let pitch = Pitch::of(&samples);
    let steps_by = |reach, stride| allow_for_wear(steps(&samples, &pitch, reach, stride), slip);
    let stride = samples.len().div_ceil(STEPS_IN_A_TRIAL).max(1);
    let [near, far] =
        REACHES.map(|reach| median(steps_by(reach, stride).iter().map(|it| it.deviation)));
    let steps = steps_by(REACHES[usize::from(far < near)], 1);
    let tolerances = tolerances(&steps);
    steps.into_iter().map(move |step| Seam {
        cell: step.cell,
        strength: step.error / step.deviation / tolerances[step.kind],
    })
}

/// Widens the deviations by as much flutter and roughness as the errors show.
fn allow_for_wear(mut steps: Vec<Step>, slip: f32) -> Vec<Step> {
    let excess = |step: &Step| (step.error - step.deviation).max(0.0) / step.leverage;
    let flutter = quantile(steps.iter().map(excess).collect(), 0.75).unwrap_or(0.0);
    // A codec or a worn tape has rare errors far above its usual ones. Only a perfect signal has none.
    let least_deviation = |has_edges: bool| {
        let alike = steps.iter().filter(|step| !has_edges || step.has_edges());
        let usual = quantile(alike.map(|step| step.error).collect(), 0.85).unwrap_or(0.0);
        let slip = if has_edges { slip / DEVIATIONS } else { 0.0 };
        let least = (3.0 * usual).min(WORN_DEVIATION.max(2.0 * slip));
        // Even there, one change of tone may be rounded to the wrong sample.
        least.max(WORN_DEVIATION.min(1.3 * slip))
    };
    let leasts = [false, true].map(least_deviation);
    for step in &mut steps {
        let least = leasts[usize::from(step.has_edges())];
        step.deviation = step.deviation.hypot(flutter * step.leverage).max(least);
    }
    steps
}

/// For each kind of step, the error that makes a jump of strength 1, in standard deviations.
fn tolerances(steps: &[Step]) -> [f32; KINDS] {
    let mut tolerances = [DEVIATIONS; KINDS];
    for kind in 0..KINDS {
        let own = steps.iter().filter(|it| it.kind == kind);
        let usual = quantile(own.map(|it| it.error / it.deviation).collect(), 0.85);
        // More bits between make it no easier.
        let least = kind
            .checked_sub(2)
            .map_or(DEVIATIONS, |easier| tolerances[easier]);
        tolerances[kind] =
            usual.map_or(f32::INFINITY, |usual| least.max(DEVIATIONS * usual / 1.44));
    }
    tolerances
}

/// The phase of every bit that is in or near a byte, and clear enough to have one.
fn samples(
    tones: &Tones,
    framing: &Framing,
    verdicts: &[Verdict],
    extent: &Range<usize>,
) -> Vec<Sample> {
    const REACH: usize = IDLE_REACH * CELLS_PER_BIT;
    let mut samples = Vec::with_capacity(extent.len() / CELLS_PER_BIT);
    let mut add = |cell: usize, tone: usize, byte: usize| {
        let phase = extent
            .contains(&cell)
            .then(|| tones.phase(cell, tone))
            .flatten();
        samples.extend(phase.map(|phase| Sample {
            cell,
            tone,
            byte,
            phase,
        }));
    };
    let mut idle = 0;
    for (index, verdict) in verdicts.iter().enumerate() {
        idle = idle.max(verdict.start.saturating_sub(REACH));
        for cell in (idle..verdict.start.saturating_sub(CELLS_PER_BIT - 2)).step_by(CELLS_PER_BIT) {
            add(cell, MARK, index);
        }
        for (cell, level) in framing
            .cells(verdict.start)
            .into_iter()
            .zip(frame(verdict.byte.value))
        {
            add(cell, usize::from(level), index + 1);
            idle = cell + CELLS_PER_BIT;
        }
        let next = verdicts
            .get(index + 1)
            .map_or(extent.end, |next| next.start);
        let end = next.saturating_sub(CELLS_PER_BIT - 2).min(idle + REACH);
        while idle < end {
            add(idle, MARK, index + 1);
            idle += CELLS_PER_BIT;
        }
    }
    samples
}

/// The frequency of the low tone, as neighbouring bits of one tone show it.
struct Pitch {
    /// For each sample, the number of such pairs that end at it or before it.
    pairs_up_to: Vec<usize>,
    /// Sums over the pairs so far: of their weights, and of their weighted places and frequencies.
    sums: Vec<[f64; 3]>,
}

impl Pitch {
    fn of(samples: &[Sample]) -> Self {
        let (mut pairs_up_to, mut sums) = (vec![0], vec![[0.0; 3]]);
        pairs_up_to.reserve(samples.len());
        sums.reserve(samples.len());
        for (a, b) in samples.iter().zip(samples.iter().skip(1)) {
            if a.tone == b.tone && b.cell - a.cell < 3 * CELLS_PER_BIT / 2 {
                let length = (b.phase.place - a.phase.place) * (1 + a.tone) as f64;
                let tracked = a.phase.frequency;
                let frequency =
                    tracked + turn(b.phase.angle - a.phase.angle - tracked * length) / length;
                let weight = length * length
                    / (a.phase.variance + b.phase.variance + LEAST_DEVIATION.powi(2));
                let place = f64::midpoint(a.phase.place, b.phase.place);
                let [weights, places, frequencies] = sums[sums.len() - 1];
                sums.push([
                    weights + weight,
                    places + weight * place,
                    frequencies + weight * frequency,
                ]);
            }
            pairs_up_to.push(sums.len() - 1);
        }
        Self { pairs_up_to, sums }
    }

    /// The frequency at a place between two samples, from the pairs outside them. With it come its
    /// variance, and the product of the distances to those pairs.
    fn between(&self, samples: [usize; 2], place: f64, reach: usize) -> Option<(f64, f64, f64)> {
        let mean = |first: usize, end: usize| {
            let [weight, places, frequencies] =
                std::array::from_fn(|sum| self.sums[end][sum] - self.sums[first][sum]);
            (first < end).then(|| (places / weight, frequencies / weight, 1.0 / weight))
        };
        let [left, right] = samples.map(|sample| self.pairs_up_to[sample]);
        let before = mean(left.saturating_sub(reach), left)?;
        let after = mean(right, (right + reach).min(self.sums.len() - 1))?;
        let share = (place - before.0) / (after.0 - before.0);
        Some((
            before.1 + share * (after.1 - before.1),
            (1.0 - share).powi(2) * before.2 + share.powi(2) * after.2,
            (place - before.0) * (after.0 - place),
        ))
    }
}

/// A step to each bit, or to one in every `stride`, from the last of its tone that is not next to
/// it. So wherever a jump is, some step has all of it.
fn steps(samples: &[Sample], pitch: &Pitch, reach: usize, stride: usize) -> Vec<Step> {
    let step_to = |(last, to): (usize, &Sample)| {
        let bits_from = |from: &Sample| (to.cell - from.cell) as f64 / CELLS_PER_BIT as f64;
        let earlier = samples[..last].iter().enumerate().rev();
        let (first, from) = earlier
            .take_while(|(_, from)| bits_from(from) < LONGEST_STEP)
            .find(|(_, from)| from.tone == to.tone && bits_from(from) > 1.5)?;
        // A pause that is no whole number of bits moves the low tone's phase, though not the high one's.
        if to.tone != MARK && from.byte != to.byte {
            return None;
        }
        let middle = f64::midpoint(from.phase.place, to.phase.place);
        let (frequency, uncertainty, remoteness) = pitch.between([first, last], middle, reach)?;
        let length = (to.phase.place - from.phase.place) * (1 + to.tone) as f64;
        let error = turn(to.phase.angle - from.phase.angle - frequency * length);
        let variance = from.phase.variance + to.phase.variance + uncertainty * length * length;
        let own = samples[first + 1..last]
            .iter()
            .filter(|it| it.tone == to.tone)
            .count();
        let between = ((bits_from(from) + 0.5) as usize - 1).saturating_sub(own);
        Some(Step {
            cell: usize::midpoint(from.cell, to.cell) + CELLS_PER_BIT / 2,
            kind: 2 * between.min(MOST_BETWEEN) + to.tone,
            error: error.abs() as f32,
            deviation: (variance + LEAST_DEVIATION.powi(2)).sqrt() as f32,
            leverage: (remoteness * length) as f32,
        })
    };
    let mut steps = Vec::with_capacity(samples.len() / stride + 1);
    steps.extend(
        samples
            .iter()
            .enumerate()
            .step_by(stride)
            .filter_map(step_to),
    );
    steps
}

/// An angle, brought to within half a turn of zero.
fn turn(angle: f64) -> f64 {
    // `round` would be a call into the C library.
    angle - TAU * f64::from((angle / TAU + 0.5_f64.copysign(angle)) as i32)
}
