//! Decides which bytes to doubt, and where a byte could have been lost.

use std::ops::Range;

use super::filters::CELLS_PER_BIT;
use super::framing::{Framing, is_muted};
use super::levels::Levels;
use super::statistics::{larger, median, smaller};
use super::tones::{MARK, SPACE, Tones};
use crate::byte::SURE_ODDS;
use crate::{Byte, FRAME_BITS, Parity, frame};

/// Idle with lower odds than this could hide a start bit.
const SURE_IDLE_ODDS: f32 = 2.0;

/// A bit is spoiled if the wrong tone has this share of the right one's strength, beyond noise.
const SPOILING_SHARE: f32 = 0.55;

/// It is spoiled too if the wrong tone has this share of its own usual strength.
const OVERLAID_STRENGTH: f32 = 0.75;

/// A window of this purity holds a real tone, however faint.
const PURE: f32 = 0.7;

/// No other sound has this share of the carrier's usual purity.
const ALL_BUT_PURE: f32 = 0.93;

/// The band holds about this many filters' worth of noise besides those of the two tones.
const OTHER_FILTERS: f32 = 8.0;

/// What the evidence says about one byte.
pub(super) struct Verdict {
    pub start: usize,
    pub byte: Byte,
    /// Whether it is sound and has nothing but the tones in it, at whatever level.
    pub is_pure: bool,
}

/// The evidence about a carrier.
pub(super) struct Evidence<'a> {
    tones: &'a Tones<'a>,
    levels: &'a Levels,
    odds: &'a [f32],
    usual_residue: f32,
    usual_purity: f32,
}

impl<'a> Evidence<'a> {
    pub fn new(tones: &'a Tones, levels: &'a Levels, odds: &'a [f32], framing: &Framing) -> Self {
        let residues = framing.starts.iter().map(|&start| tones.residue(start));
        Self {
            tones,
            levels,
            odds,
            usual_residue: median(residues),
            usual_purity: tones.usual_purity(),
        }
    }

    /// Judges the byte at `start`. `None` means that it is made of nothing but the noise in a gap.
    pub fn judge(
        &self,
        framing: &Framing,
        start: usize,
        parity: Option<Parity>,
    ) -> Option<Verdict> {
        let value = framing.value(self.odds, start);
        let cells = framing.cells(start);
        let tones = frame(value).map(usize::from);
        let bits: [(usize, usize); FRAME_BITS] =
            std::array::from_fn(|bit| (cells[bit], tones[bit]));
        let noise_scale = self.noise_scale(&bits);
        let residues = cells.map(|cell| self.tones.residue(cell));
        let mut certainty =
            std::array::from_fn(|bit| self.certainty(bits[bit], residues[bit], noise_scale));
        if let Some(parity) = parity {
            // A parity bit that is wrong breaks a byte as a stop bit does.
            let tone = usize::from(parity.bit_for(value));
            let cell = framing.ninth_cell(start);
            let odds = self.certainty((cell, tone), self.tones.residue(cell), noise_scale);
            certainty[FRAME_BITS - 1] = smaller(certainty[FRAME_BITS - 1], odds);
        }
        let mut byte = Byte::heard(value, self.tones.time_of(start), certainty);
        let purities =
            (0..FRAME_BITS).map(|bit| self.tones.purity_given(cells[bit], residues[bit]));
        let clarity = purities.sum::<f32>() / FRAME_BITS as f32 / self.usual_purity;
        let is_sound = byte.damage.is_none();
        byte.is_exemplary = is_sound && clarity > 0.8 && self.is_even(&bits);
        let is_pure = is_sound && clarity > ALL_BUT_PURE;
        (is_sound || self.has_substance(&bits)).then_some(Verdict {
            start,
            byte,
            is_pure,
        })
    }

    /// The parts of the pauses in which a start bit cannot be ruled out.
    pub fn dropouts(&self, framing: &Framing) -> Vec<Range<usize>> {
        let is_in_doubt = |&cell: &usize| {
            let is_weak = self.odds[cell] < SURE_IDLE_ODDS;
            // A foreign sound can be a convincing mark, so loud idle is looked at too.
            let is_loud =
                cell % CELLS_PER_BIT == 0 && !is_muted(self.odds[cell]) && self.is_drowned(cell);
            is_loud
                || (is_weak
                    && self.certainty((cell, MARK), self.tones.residue(cell), 1.0) < SURE_IDLE_ODDS)
        };
        let mut dropouts: Vec<Range<usize>> = Vec::new();
        for cell in framing
            .pauses(self.odds.len())
            .flatten()
            .filter(is_in_doubt)
        {
            match dropouts.last_mut() {
                Some(last) if cell - last.end < 4 * CELLS_PER_BIT => last.end = cell + 1,
                _ => dropouts.push(cell..cell + 1),
            }
        }
        dropouts
    }

    /// Whether a sound far louder than the carrier has broken in.
    fn is_drowned(&self, cell: usize) -> bool {
        const REACH: usize = 100 * CELLS_PER_BIT;
        let loudness = self.levels.loudness(cell);
        let last = if self.tones.is_part {
            self.tones.heard_cells().saturating_sub(4 * CELLS_PER_BIT)
        } else {
            self.odds.len() - 1
        };
        let around = [cell.saturating_sub(REACH), (cell + REACH).min(last)];
        loudness > 2.0 && (around.iter()).all(|&other| loudness > 2.0 * self.levels.loudness(other))
    }

    /// A tone's amplitude at a cell, as a share of its usual level.
    fn strength(&self, cell: usize, tone: usize) -> f32 {
        self.tones.at(cell)[tone] / self.levels.at(cell).level[tone] * self.levels.loudness(cell)
    }

    /// How much of the window at a cell a tone fills, if the other fills the rest and both are at
    /// their usual level.
    pub fn share_of(&self, cell: usize, tone: usize) -> Option<f32> {
        let strengths = [SPACE, MARK].map(|tone| self.strength(cell, tone));
        let both = strengths[SPACE] + strengths[MARK];
        (0.8..1.25).contains(&both).then(|| strengths[tone] / both)
    }

    /// Whether the spaces are more than noise, or than the click at the edge of a gap.
    fn has_substance(&self, bits: &[(usize, usize)]) -> bool {
        let spaces = bits
            .iter()
            .filter(|(_, tone)| *tone == SPACE)
            .map(|&(cell, _)| cell);
        let is_faint_but_real = |&cell: &usize| {
            self.tones.purity(cell) > PURE
                && self.tones.at(cell)[SPACE] > 4.5 * self.levels.at(cell).noise[SPACE]
        };
        spaces
            .clone()
            .any(|cell| self.strength(cell, SPACE) > 0.3 && !self.is_hollow(cell))
            || spaces.filter(is_faint_but_real).count() > 1
    }

    /// Whether the windows at these cells hold nothing but the carrier's own idle tone.
    pub fn is_plain_idle(&self, cells: Range<usize>) -> bool {
        let cells = cells.step_by(CELLS_PER_BIT);
        let is_plain = |&cell: &usize| {
            (0.6..1.6).contains(&self.levels.loudness(cell))
                && self.tones.purity(cell) > 0.6 * self.usual_purity
        };
        cells.clone().all(|cell| self.odds[cell] > 0.0)
            && cells.clone().filter(is_plain).count() * 10 >= cells.len() * 9
    }

    /// Whether the window at a cell holds nothing but the carrier's own low tone.
    pub fn is_plain_space(&self, cell: usize) -> bool {
        self.odds[cell] < -SURE_ODDS && self.holds_low_tone(cell)
    }

    /// The same, where that was taken for a leader or a trailer.
    pub fn is_muted_space(&self, cell: usize) -> bool {
        is_muted(self.odds[cell]) && self.holds_low_tone(cell)
    }

    /// Whether the window at a cell holds part of a bit of the low tone that the carrier has at
    /// `inside`, with no more of that towards there and silence beyond.
    pub fn has_lone_space(&self, cell: usize, inside: usize) -> bool {
        const LEAST_SHARE: f32 = 0.35;
        let expected = self.levels.at(inside);
        let level = expected.level[SPACE] / smaller(self.levels.loudness(inside), 1.0);
        let least = LEAST_SHARE * level + 3.0 * expected.noise[SPACE];
        let outwards = if cell > inside { 1 } else { -1 };
        let [within, beyond] = [-1.0, 1.5].map(|bits: f32| {
            let cell = cell.checked_add_signed(outwards * (bits * CELLS_PER_BIT as f32) as isize);
            cell.map_or([0.0; 2], |cell| self.tones.at(cell))
        });
        (least..1.2 * level).contains(&self.tones.at(cell)[SPACE])
            && within[SPACE] < least
            && beyond.iter().all(|&amplitude| amplitude < least / 2.0)
    }

    fn holds_low_tone(&self, cell: usize) -> bool {
        (0.7..1.4).contains(&self.strength(cell, SPACE))
            && self.tones.purity(cell) > ALL_BUT_PURE * self.usual_purity
    }

    /// Whether the bits, and the idle before them, are all of about the usual strength.
    fn is_even(&self, bits: &[(usize, usize); FRAME_BITS]) -> bool {
        let start = bits[0].0;
        let Some(before) = start.checked_sub(CELLS_PER_BIT) else {
            return false;
        };
        let level = bits
            .iter()
            .map(|&(cell, tone)| self.strength(cell, tone))
            .sum::<f32>()
            / FRAME_BITS as f32;
        let expected = self.levels.at(start);
        let is_even = |&(cell, tone): &(usize, usize)| {
            let tolerance = 0.3 + 2.5 * smaller(expected.noise[tone] / expected.level[tone], 0.16);
            (self.strength(cell, tone) / level - 1.0).abs() < tolerance
        };
        (0.6..1.6).contains(&level) && bits.iter().chain(&[(before, MARK)]).all(is_even)
    }

    /// How many times the expected noise there is within a byte, where that plainly differs from 1.
    /// It is more in a burst, and less in a dip if the noise was really the signal's distortion.
    fn noise_scale(&self, bits: &[(usize, usize)]) -> f32 {
        let (mut in_all, mut beyond_leakage, mut worst) = (0.0, 0.0, 0.0);
        for &(cell, tone) in bits {
            let (expected, other) = (self.levels.at(cell), 1 - tone);
            let stray = self.tones.at(cell)[other] / expected.noise[other];
            let leakage = (0.15 + 2.0 * expected.distortion[other]) * expected.level[other]
                / expected.noise[other];
            let excess = larger(stray - leakage, 0.0).powi(2);
            in_all += stray * stray;
            beyond_leakage += excess;
            worst = larger(worst, excess);
        }
        // One spoiled bit says nothing about the others.
        let [at_least, at_most] =
            [beyond_leakage - worst, in_all].map(|sum: f32| (sum / (2 * FRAME_BITS) as f32).sqrt());
        if at_least > 1.3 {
            at_least
        } else {
            (2.0 * at_most).clamp(0.3, 1.0)
        }
    }

    /// The noise in each filter that a click at this cell implies, judged by the rest of the band.
    fn click_noise(&self, cell: usize, residue: f32) -> f32 {
        let excess = residue - 3.0 * self.usual_residue;
        // The edge of a dip spreads power over the band too, but harmlessly.
        let beside = [
            cell.saturating_sub(2 * CELLS_PER_BIT),
            (cell + 2 * CELLS_PER_BIT).min(self.odds.len() - 1),
        ];
        if excess <= 0.0 || beside.iter().any(|&cell| self.levels.loudness(cell) < 0.5) {
            return 0.0;
        }
        (excess / (2.0 * OTHER_FILTERS)).sqrt()
    }

    /// Whether a window is far weaker than expected, and no tone fills it. In a hole too short to
    /// track, the edges of the bits on either side are all that there is to hear.
    fn is_hollow(&self, cell: usize) -> bool {
        const FILLED: f32 = 0.65;
        let (amplitudes, level) = (self.tones.at(cell), self.levels.at(cell).level);
        [SPACE, MARK]
            .iter()
            .all(|&tone| amplitudes[tone] < 0.5 * level[tone])
            && self.tones.limited(cell).iter().all(|&share| share < FILLED)
    }

    /// The odds that the window at `cell` holds `tone`.
    fn certainty(&self, (cell, tone): (usize, usize), residue: f32, noise_scale: f32) -> f32 {
        let amplitudes = self.tones.at(cell);
        let mut expected = self.levels.at(cell);
        let shares = [SPACE, MARK].map(|tone| amplitudes[tone] / expected.level[tone]);
        let other = 1 - tone;
        let is_spoiled = shares[other] - 2.5 * expected.stray(other)
            > SPOILING_SHARE * smaller(shares[tone], 1.0);
        // A note can outweigh the idle tone, which then runs on beneath it at its usual strength.
        let is_overlaid = (shares[other] - 2.5 * expected.stray(other))
            * smaller(self.levels.loudness(cell), 2.0)
            > OVERLAID_STRENGTH;
        // Or it can cancel most of the one tone, and fill the other to beyond its usual strength.
        let is_swamped = shares[tone] - 2.5 * expected.stray(tone) > 1.25
            && shares[other] > SPOILING_SHARE / 2.0
            && self.tones.purity_given(cell, residue) < 0.6 * self.usual_purity;
        if ((is_spoiled || is_overlaid || is_swamped) && shares[tone] > shares[other])
            || self.is_drowned(cell)
            || self.is_hollow(cell)
        {
            return 0.0;
        }
        let click = self.click_noise(cell, residue);
        expected.noise = expected
            .noise
            .map(|noise| larger(noise * noise_scale, click));
        let sign = if tone == MARK { 1.0 } else { -1.0 };
        let odds = sign * expected.odds(amplitudes);
        if odds >= SURE_ODDS || self.tones.purity_given(cell, residue) < PURE {
            return odds;
        }
        // In a dip too short to track, the level is wrong, but the bit may speak for itself.
        let own_share = larger(shares[SPACE], shares[MARK]).clamp(1e-3, 1.0);
        expected.level = expected.level.map(|level| level * own_share);
        larger(odds, sign * expected.odds(amplitudes))
    }
}
