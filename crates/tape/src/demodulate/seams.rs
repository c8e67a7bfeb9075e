//! Gathers the signs that a piece has been cut out, and keeps the strongest of each place.

use super::filters::CELLS_PER_BIT;
use super::tones::Tones;
use crate::segment::Break;
use crate::{Damage, FRAME_BITS};

/// Signs that are weaker than 1 are kept too, down to this, to show what is usual on the tape.
const WEAKEST: f32 = 0.5;

const BYTE_CELLS: usize = FRAME_BITS * CELLS_PER_BIT;

/// A jump of [phase](super::phase), or a change of tone that is off the [beat](super::beat).
pub(super) struct Seam {
    pub cell: usize,
    /// As that of a [`Break`].
    pub strength: f32,
}

pub(super) fn breaks(seams: impl Iterator<Item = Seam>, tones: &Tones) -> Vec<Break> {
    let mut seams: Vec<Seam> = seams.filter(|seam| seam.strength >= WEAKEST).collect();
    seams.sort_by_key(|seam| seam.cell);
    // A jump also misleads the pitch on either side of it, though less.
    let is_strongest = |&(index, seam): &(usize, &Seam)| {
        let distance = |other: &Seam| other.cell.abs_diff(seam.cell);
        let is_near = |other: &&Seam| distance(other) < 5 * BYTE_CELLS;
        let before = seams[..index].iter().rev().take_while(is_near);
        let mut others = before.chain(seams[index + 1..].iter().take_while(is_near));
        others.all(|other| {
            let margin = if distance(other) < BYTE_CELLS {
                1.0
            } else {
                2.0
            };
            other.strength < margin * seam.strength
        })
    };
    let strongest = seams.iter().enumerate().filter(is_strongest);
    let to_break = |(_, seam): (usize, &Seam)| Break {
        time: tones.time_of(seam.cell),
        damage: Damage::Splice,
        strength: seam.strength,
    };
    strongest.map(to_break).collect()
}
