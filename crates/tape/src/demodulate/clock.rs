//! Finds how another machine's bytes differ from Bally's: by its bit clock, or by a parity bit.

use std::ops::Range;

use super::filters::CELLS_PER_BIT;
use super::framing::{Framing, Timing, is_muted};
use super::statistics::{larger, smaller};
use crate::byte::SURE_ODDS;
use crate::{FRAME_BITS, Parity};

/// The cells per bit that make the clearest bits of the densest part of the data.
pub(super) fn best_period(odds: &[f32]) -> f32 {
    const SAMPLE_CELLS: usize = 500 * CELLS_PER_BIT;
    let nominal = CELLS_PER_BIT as f32;
    let spaces_in = |part: &[f32]| {
        part.iter()
            .step_by(CELLS_PER_BIT)
            .filter(|&&odds| odds < -SURE_ODDS)
            .count()
    };
    let parts = odds.chunks(SAMPLE_CELLS).map(spaces_in).enumerate();
    let (densest, spaces) = parts.max_by_key(|&(_, spaces)| spaces).unwrap_or_default();
    // Where there are pauses, it takes more of the tape to hold as many bytes.
    let extra = if spaces < SAMPLE_CELLS / CELLS_PER_BIT / 3 {
        SAMPLE_CELLS
    } else {
        0
    };
    let sample = &odds[(densest * SAMPLE_CELLS).saturating_sub(extra)
        ..odds.len().min((densest + 1) * SAMPLE_CELLS + extra)];
    let read_at = |period: f32| {
        Framing::find(
            sample,
            Timing::back_to_back(period),
            &(0..sample.len()),
            None,
        )
    };

    let as_recorded = read_at(nominal);
    let clarity = clarity_of(&as_recorded, sample);
    // Another period must win by more than noise could make it, which is much in a few bytes.
    let margin = clarity.abs() * (0.005 + 0.6 / as_recorded.starts.len().max(1) as f32);
    let try_at = |share: f32| (share, clarity_of(&read_at(nominal * (1.0 + share)), sample));
    let [shorter, longer] = [-0.035, 0.035].map(try_at);
    // Nearly always the nominal period stands on a peak that falls away evenly.
    let falls = [clarity - shorter.1, clarity - longer.1];
    if smaller(falls[0], falls[1]) > larger(0.4 * larger(falls[0], falls[1]), 1.0) {
        return nominal;
    }
    let better = |a: (f32, f32), b: (f32, f32)| if b.1 > a.1 { b } else { a };
    let mut best = [shorter, longer, try_at(-0.07), try_at(0.07)]
        .into_iter()
        .fold((0.0, clarity), better);
    for step in [0.017, 0.008] {
        best = [best.0 - step, best.0 + step]
            .map(try_at)
            .into_iter()
            .fold(best, better);
    }
    if best.1 - clarity > margin {
        nominal * (1.0 + best.0)
    } else {
        nominal
    }
}

/// The mean odds of the bits as they are read, less those of any space that is left unread.
fn clarity_of(framing: &Framing, odds: &[f32]) -> f32 {
    let heard = |cell: usize| {
        if is_muted(odds[cell]) {
            0.0
        } else {
            odds[cell]
        }
    };
    let in_byte = |&start: &usize| {
        let [start_bit, data @ .., stop_bit] = framing.cells(start).map(heard);
        stop_bit - start_bit + data.map(f32::abs).iter().sum::<f32>()
    };
    // The sample may begin and end in mid-byte, so its outer pauses prove nothing.
    let pauses = framing.pauses(0).skip(1).flat_map(|pause| pause.step_by(4));
    let unread: f32 = pauses.map(|cell| smaller(odds[cell], 0.0) / 2.0).sum();
    (framing.starts.iter().map(in_byte).sum::<f32>() + unread)
        / (framing.starts.len().max(1) * FRAME_BITS) as f32
}

/// A reading with a parity bit, if the `plain` one has spaces for stop bits and this explains them.
pub(super) fn with_parity(
    odds: &[f32],
    plain: &Framing,
    within: &Range<usize>,
    anchor: Option<usize>,
) -> Option<(Framing, Parity)> {
    const FEWEST_BYTES: usize = 6;
    let stop_bit = |framing: &Framing, start: usize| odds[framing.cells(start)[FRAME_BITS - 1]];
    let mut broken = (plain.starts.iter()).filter(|&&start| stop_bit(plain, start) < -SURE_ODDS);
    broken.nth(plain.starts.len() / 50)?;

    let rough = Framing::find(odds, Timing::with_parity(), within, anchor);
    let framing = Framing::find(odds, rough.timing(), within, anchor);
    let ninth_bit = |start: usize| odds[framing.ninth_cell(start)] > 0.0;
    let holds = |parity: &Parity| {
        let right = framing.starts.iter().filter(|&&start| {
            parity.bit_for(framing.value(odds, start)) == ninth_bit(start)
                && stop_bit(&framing, start) > 0.0
        });
        // A ninth bit that is always 1 is a second stop bit.
        let zeros = right.clone().filter(|&&start| !ninth_bit(start));
        zeros.count() >= 2 && right.count() >= FEWEST_BYTES.max(framing.starts.len() * 7 / 8)
    };
    let parity = [Parity::Even, Parity::Odd].into_iter().find(holds)?;
    Some((framing, parity))
}
