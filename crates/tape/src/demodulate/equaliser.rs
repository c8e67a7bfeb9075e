//! Undoes the slope of a dull head, as the tape itself shows it.
//!
//! A small difference between the tones needs only weighing. A large one lets the edges of the
//! strong tone swamp the weak tone's filter, and must be taken out before the filters.

use std::f32::consts::TAU;

use num_complex::Complex32;

use super::filters::CELLS_PER_BIT;
use super::passage::Passage;
use super::statistics::{larger, median, smaller};
use super::tones::{SPACE, Tones};
use crate::SPACE_HZ;

/// Tones that differ by less than this factor are left as they are.
const TOLERABLE_BALANCE: f32 = 4.0;

/// The most that one tone is lifted against the other: 40 dB.
const MOST_GAIN: f32 = 100.0;

/// The balance is measured in pieces of this many bits, and in this many of the loudest.
const PIECE_BITS: usize = 32;
const PIECES: usize = 7;

/// The filter's taps on either side of its middle.
const REACH: usize = 8;

/// The level of mark over that of space, unless the tones never take turns.
pub(super) fn balance(tones: &Tones) -> Option<f32> {
    let loudest = |bits: &[[f32; 2]]| bits.iter().map(|peak| peak[SPACE]).fold(0.0, larger);
    let pieces = tones.peaks.chunks_exact(PIECE_BITS).map(loudest);
    let mut pieces: Vec<(usize, f32)> = pieces.enumerate().collect();
    pieces.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
    let balances =
        (pieces.into_iter()).filter_map(|(piece, space)| balance_in(tones, piece, space));
    let balance = median(balances.take(PIECES));
    (balance > 0.0).then(|| balance.clamp(1.0 / MOST_GAIN, MOST_GAIN))
}

fn balance_in(tones: &Tones, piece: usize, level_of_space: f32) -> Option<f32> {
    const PIECE_CELLS: usize = PIECE_BITS * CELLS_PER_BIT;
    let mut marks = Vec::new();
    let (mut mark_under_space, mut turns, mut is_mark) = (f32::MAX, 0, false);
    for cell in (piece * PIECE_CELLS..(piece + 1) * PIECE_CELLS).step_by(4) {
        let [space, mark] = tones.at(cell);
        if space < 0.15 * level_of_space {
            marks.push(mark);
            is_mark = true;
        } else if space > 0.7 * level_of_space {
            mark_under_space = smaller(mark_under_space, mark);
            turns += usize::from(std::mem::take(&mut is_mark));
        }
    }
    // In a leader, noise or a ghost comes and goes in the low filter, but the high tone stays.
    // A very weak one seems to stay in the data too, as the low tone leaks into its filter.
    let level_of_mark = median(marks.into_iter());
    let balance = level_of_mark / level_of_space;
    let is_keyed = mark_under_space < 0.5 * level_of_mark || balance < 1.0 / TOLERABLE_BALANCE;
    (turns >= 2 && is_keyed).then_some(balance)
}

/// The passage with its high tone brought to the level of the low one, if that is needed.
pub(super) fn equalise(passage: &Passage, balance: f32) -> Option<Passage<'static>> {
    if (1.0 / TOLERABLE_BALANCE..TOLERABLE_BALANCE).contains(&balance) {
        return None;
    }
    let space = (SPACE_HZ * passage.mean_speed() / passage.rate) as f32;
    let taps = taps(space, 1.0 / balance);
    let mut samples = vec![Complex32::ZERO; passage.samples.len() + 2 * REACH];
    for (delay, tap) in taps.into_iter().enumerate() {
        for (sum, sample) in samples[delay..].iter_mut().zip(passage.samples.iter()) {
            *sum += tap * sample;
        }
    }
    samples.drain(..REACH);
    samples.truncate(passage.samples.len());
    Some(Passage {
        samples: samples.into(),
        speeds: passage.speeds.clone(),
        treble_gain: 1.0 / balance,
        ..*passage
    })
}

/// A filter with no delay whose gain, in dB, slopes smoothly from nothing at the low tone, which
/// has `space` cycles a sample, to `gain` at the high one.
fn taps(space: f32, gain: f32) -> [Complex32; 2 * REACH + 1] {
    const POINTS: usize = 32;
    let slope = |cycles: f32| (TAU * (cycles - 1.5 * space)).sin();
    let response = |cycles: f32| gain.powf(0.5 + 0.5 * slope(cycles) / slope(2.0 * space));
    std::array::from_fn(|tap| {
        let delay = tap as f32 - REACH as f32;
        let points = (0..POINTS).map(|point| point as f32 / POINTS as f32);
        let waves = points.map(|cycles| response(cycles) * Complex32::cis(TAU * cycles * delay));
        waves.sum::<Complex32>() / POINTS as f32
    })
}
