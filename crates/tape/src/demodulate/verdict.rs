//! Decides which bytes to doubt, and where a byte could have been lost.

use std::ops::Range;

use super::framing::Framing;
use super::levels::{Expectation, Levels};
use super::tones::{CELLS_PER_BIT, MARK, SPACE, Tones};
use crate::{Damage, FRAME_BITS, frame};

/// A bit with lower odds than this is doubtful: about one chance in 3,000 of being wrong.
const SURE_ODDS: f32 = 8.0;

/// Idle with lower odds than this could hide a start bit.
const SURE_IDLE_ODDS: f32 = 2.0;

/// A bit is spoiled, as by a click, if the wrong tone has this share of the right one's strength.
const SPOILING_SHARE: f32 = 0.6;

/// What the evidence says about one byte.
pub(super) struct Verdict {
    pub start: usize,
    pub value: u8,
    pub damage: Option<Damage>,
    /// Whether it opens as a byte of this carrier would: a clear start bit at the usual level.
    pub opens_well: bool,
}

/// The evidence about a carrier.
pub(super) struct Evidence<'a> {
    pub tones: &'a Tones,
    pub levels: &'a Levels,
    pub odds: &'a [f32],
    pub framing: &'a Framing,
}

impl Evidence<'_> {
    pub fn judge(&self, start: usize) -> Verdict {
        let value = self.framing.value(self.odds, start);
        let tones = frame(value).map(usize::from);
        let cells = self.framing.cells(start);
        let noise_scale = self.noise_scale(&cells, &tones);
        let certainties: [f32; FRAME_BITS] =
            std::array::from_fn(|bit| self.certainty(cells[bit], tones[bit], noise_scale));
        let least = certainties.into_iter().fold(f32::INFINITY, f32::min);
        let damage = match least {
            _ if least < -SURE_ODDS => Some(Damage::Broken),
            _ if least < SURE_ODDS => Some(Damage::Doubtful),
            _ => None,
        };
        let expected = self.levels.at(start);
        let start_level =
            self.tones.at(start)[SPACE] / expected.level[SPACE] * expected.level[MARK];
        Verdict {
            start,
            value,
            damage,
            opens_well: certainties[0] >= SURE_ODDS
                && (0.5..2.0).contains(&(start_level / self.levels.usual_level)),
        }
    }

    /// The parts of the pauses in which a start bit cannot be ruled out.
    pub fn dropouts(&self) -> Vec<Range<usize>> {
        let mut dropouts: Vec<Range<usize>> = Vec::new();
        for pause in self.framing.pauses(self.odds.len()) {
            let weak = pause.filter(|&cell| self.odds[cell] < SURE_IDLE_ODDS);
            for cell in weak.filter(|&cell| self.certainty(cell, MARK, 1.0) < SURE_IDLE_ODDS) {
                match dropouts.last_mut() {
                    Some(last) if cell - last.end < 4 * CELLS_PER_BIT => last.end = cell + 1,
                    _ => dropouts.push(cell..cell + 1),
                }
            }
        }
        dropouts
    }

    /// How the noise within a byte compares with that expected, where it plainly differs. It is
    /// more in a burst of interference, and less in a dip if the noise is really distortion.
    fn noise_scale(&self, cells: &[usize; FRAME_BITS], tones: &[usize; FRAME_BITS]) -> f32 {
        let squares = cells.iter().zip(tones).map(|(&cell, &tone)| {
            let expected = self.levels.at(cell);
            let leakage = 0.12 * expected.level[1 - tone];
            ((self.tones.at(cell)[1 - tone] - leakage).max(0.0) / expected.noise[1 - tone]).powi(2)
        });
        let measured = (squares.sum::<f32>() / (2 * FRAME_BITS) as f32).sqrt();
        if measured > 1.3 { measured } else { 1.0 }
    }

    /// The odds that the window at `cell` holds `tone`.
    fn certainty(&self, cell: usize, tone: usize, noise_scale: f32) -> f32 {
        let amplitudes = self.tones.at(cell);
        let mut expected = self.levels.at(cell);
        expected.noise = expected.noise.map(|noise| noise * noise_scale);
        let shares = [SPACE, MARK].map(|tone| amplitudes[tone] / expected.level[tone]);
        let other = 1 - tone;
        let beyond_noise =
            (amplitudes[other] - 2.0 * expected.noise[other]) / expected.level[other];
        if shares[tone] > shares[other] && beyond_noise > SPOILING_SHARE * shares[tone].min(1.5) {
            return 0.0;
        }
        // At the very edge of a dip the tracked level is wrong, but the bit may speak for itself.
        let own_level = Expectation {
            level: expected
                .level
                .map(|level| level * shares[SPACE].max(shares[MARK]).clamp(1e-3, 1.0)),
            ..expected
        };
        let sign = if tone == MARK { 1.0 } else { -1.0 };
        (sign * expected.odds(amplitudes)).max(sign * own_level.odds(amplitudes))
    }
}
