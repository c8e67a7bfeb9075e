//! Finds where the tones are, and follows their speed.
//!
//! This is the Viterbi algorithm over the spectra. There is a state for each speed and one for no
//! tone, and the best path is the one that gathers the most fit for the least change.

use super::spectrum::{SPEEDS, Spectra, speed_of};
use super::statistics::{larger, reduce};

/// A frame that fits better than this counts for the tones, and one that fits worse against.
const BREAK_EVEN_FIT: f32 = 0.25;

/// The fit that a carrier must gather to be worth starting.
const ONSET_COST: f32 = 0.5;

/// The cost of a change of speed by one step, and by two, from one frame to the next.
const DRIFT_COSTS: [f32; 2] = [0.025, 0.09];

/// Carriers this close in time (frames) and in speed (steps) are one, with a dropout in it.
const LONGEST_BRIDGE: usize = 10;
const WIDEST_BRIDGE: usize = 6;

/// The weights with which the speeds of neighbouring frames are averaged.
const SMOOTHING: [f32; 5] = [1.0, 2.0, 3.0, 2.0, 1.0];

/// The state of hearing no tone.
const QUIET: usize = SPEEDS;

/// A run of frames in which the tones seem to be present.
pub(super) struct Carrier {
    pub first_frame: usize,
    /// The speed in each frame, as a multiple of nominal.
    pub speeds: Vec<f32>,
}

pub(super) fn find(spectra: &Spectra) -> Vec<Carrier> {
    let mut path = best_path(spectra);
    bridge_dropouts(&mut path);
    let mut carriers = Vec::new();
    let mut first_frame = 0;
    for run in path.chunk_by(|&a, &b| (a == QUIET) == (b == QUIET)) {
        if run[0] != QUIET {
            let speeds = measure_speeds(spectra, first_frame, run);
            carriers.push(Carrier {
                first_frame,
                speeds,
            });
        }
        first_frame += run.len();
    }
    carriers
}

/// The state in each frame.
fn best_path(spectra: &Spectra) -> Vec<usize> {
    // Only the scores are kept. The few choices that lie on the best path are made again on the
    // way back, which is cheaper than recording them all.
    let mut scores = vec![[f32::NEG_INFINITY; SPEEDS + 1]; spectra.frames().len() + 1];
    scores[0][QUIET] = 0.0;

    for (index, frame) in spectra.frames().iter().enumerate() {
        let before = scores[index];
        let after = &mut scores[index + 1];
        *after = before.map(|score| larger(score, before[QUIET] - ONSET_COST));
        for (distance, cost) in (1..).zip(DRIFT_COSTS) {
            for step in distance..SPEEDS {
                after[step] = larger(after[step], before[step - distance] - cost);
            }
            for step in distance..SPEEDS {
                after[step - distance] = larger(after[step - distance], before[step] - cost);
            }
        }
        for (score, fit) in after.iter_mut().zip(spectra.fits(frame)) {
            *score += fit - BREAK_EVEN_FIT;
        }
        after[QUIET] = larger(before[QUIET], reduce(&before[..SPEEDS], larger));
    }

    let mut state = QUIET;
    let mut path: Vec<_> = scores[1..]
        .iter()
        .rev()
        .map(|scores| {
            state = best_predecessor(scores, state);
            state
        })
        .collect();
    path.reverse();
    path
}

fn best_predecessor(scores: &[f32; SPEEDS + 1], state: usize) -> usize {
    let arriving_from = |from: usize| match from.abs_diff(state) {
        _ if state == QUIET => scores[from],
        _ if from == QUIET => scores[from] - ONSET_COST,
        0 => scores[from],
        distance => scores[from] - DRIFT_COSTS[distance - 1],
    };
    let reach = if state == QUIET {
        SPEEDS
    } else {
        DRIFT_COSTS.len()
    };
    (state.saturating_sub(reach)..SPEEDS.min(state + reach + 1))
        .chain([QUIET])
        .max_by(|&a, &b| arriving_from(a).total_cmp(&arriving_from(b)))
        .unwrap_or(QUIET)
}

fn bridge_dropouts(path: &mut [usize]) {
    let mut last_heard: Option<usize> = None;
    for frame in 0..path.len() {
        if path[frame] == QUIET {
            continue;
        }
        if let Some(last) = last_heard
            && frame - last <= LONGEST_BRIDGE
            && path[frame].abs_diff(path[last]) <= WIDEST_BRIDGE
        {
            let between = path[frame].midpoint(path[last]);
            path[last + 1..frame].fill(between);
        }
        last_heard = Some(frame);
    }
}

fn measure_speeds(spectra: &Spectra, first_frame: usize, steps: &[usize]) -> Vec<f32> {
    // Where the spectra say nothing, the path's own speed prevails.
    const WEIGHT_OF_PATH: f32 = 0.05;
    let frames = spectra.frames()[first_frame..].iter().zip(steps);
    let measures: Vec<_> = frames
        .map(|(frame, &step)| spectra.refine(frame, step))
        .collect();
    let smoothed = |frame: usize| {
        let (mut sum, mut total) = (WEIGHT_OF_PATH * speed_of(steps[frame]), WEIGHT_OF_PATH);
        for (offset, nearness) in SMOOTHING.into_iter().enumerate() {
            let neighbour = (frame + offset).wrapping_sub(SMOOTHING.len() / 2);
            if let Some((speed, weight)) = measures.get(neighbour) {
                sum += nearness * weight * speed;
                total += nearness * weight;
            }
        }
        sum / total
    };
    (0..steps.len()).map(smoothed).collect()
}
