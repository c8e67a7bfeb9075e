//! Finds where the tone changes off the beat.
//!
//! Within a byte the tone changes only after whole bits. A machine that has one clock, as Bally's
//! has, keeps that beat through its pauses too. So a splice shows here even if it keeps the phase,
//! unless it has taken whole bits.

use std::f32::consts::TAU;

use num_complex::Complex32;

use super::filters::CELLS_PER_BIT;
use super::framing::Framing;
use super::seams::Seam;
use super::statistics::quantile;
use super::verdict::{Evidence, Verdict};
use crate::frame;

/// Over more bits than this, the deck's speed is not known well enough.
const LONGEST_STEP: f32 = 12.0;

/// A change that is off by so many bits is a seam of strength 1 on the steadiest tape.
const LEAST_TOLERANCE: f32 = 0.22;

/// On another it must be off by so many times what 85 in 100 are within: eight standard deviations.
const ROUGHNESS: f32 = 5.5;

/// A change of tone.
struct Edge {
    /// In cells, unless the signal is too poor there to tell.
    place: Option<f32>,
    kind: Kind,
}

/// A deck delays one tone more than the other, so each kind has a habit of its own.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    StartBit,
    /// The start bit after a line's end, where a pause may have any length.
    NewLine,
    ToLow,
    ToHigh,
}

/// How far each change of tone in these bytes is off the beat of the one before.
pub(super) fn slips(framing: &Framing, verdicts: &[Verdict], evidence: &Evidence) -> Vec<Seam> {
    let edges = edges(framing, verdicts, evidence);
    let period = framing.timing().period;
    let mut slips = Vec::with_capacity(edges.len());
    for kind in [Kind::StartBit, Kind::ToLow, Kind::ToHigh] {
        let pairs = edges.windows(2).filter(|two| two[1].kind == kind);
        let places = pairs.filter_map(|two| two[0].place.zip(two[1].place));
        let steps = places.map(|(from, to)| (to, (to - from) / period));
        let steps: Vec<_> = steps.filter(|step| step.1 < LONGEST_STEP).collect();
        let turns = steps.iter().map(|step| Complex32::cis(TAU * step.1));
        let habit = turns.sum::<Complex32>().arg() / TAU;
        let error = |bits: f32| ((bits - habit + 1.5) % 1.0 - 0.5).abs();
        let errors = steps.iter().map(|step| error(step.1));
        let roughness = quantile(errors.collect(), 0.85).unwrap_or(f32::INFINITY);
        let tolerance = LEAST_TOLERANCE.max(ROUGHNESS * roughness);
        slips.extend(steps.iter().map(|&(place, bits)| Seam {
            cell: place as usize,
            strength: error(bits) / tolerance,
        }));
    }
    slips
}

fn edges(framing: &Framing, verdicts: &[Verdict], evidence: &Evidence) -> Vec<Edge> {
    let mut edges = Vec::new();
    let mut start_kind = Kind::NewLine;
    for verdict in verdicts {
        let mut was_high = true;
        let bits = framing
            .cells(verdict.start)
            .into_iter()
            .zip(frame(verdict.byte.value));
        for (cell, is_high) in bits {
            let kind = match (std::mem::replace(&mut was_high, is_high), is_high) {
                (true, false) if cell == verdict.start => start_kind,
                (true, false) => Kind::ToLow,
                (false, true) => Kind::ToHigh,
                _ => continue,
            };
            // The window that should lie astride the change shows how much of it came before.
            let astride = cell.checked_sub(CELLS_PER_BIT / 2);
            let place = astride
                .filter(|_| verdict.byte.damage.is_none())
                .and_then(|cell| {
                    let before = evidence.share_of(cell, usize::from(!is_high))?;
                    Some(cell as f32 + before * CELLS_PER_BIT as f32)
                });
            edges.push(Edge { place, kind });
        }
        start_kind = if verdict.byte.ends_line() {
            Kind::NewLine
        } else {
            Kind::StartBit
        };
    }
    edges
}
