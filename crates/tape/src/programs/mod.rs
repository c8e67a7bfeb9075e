//! Makes programs of the segments of tone.
//!
//! | Stage | Module | Result |
//! |---|---|---|
//! | on each track | [`ghosts`] | the segments that are really on it |
//! | | [`joining`], [`numbering`] | those that belong together, as one |
//! | on each channel | [`choice`] | the direction and the speed that read best |
//! | across channels | [`merge`] | one reading of what several hold |
//! | for each program | [`report`] | its damage and its quality |

mod choice;
mod ghosts;
mod joining;
mod numbering;

use std::ops::Range;

use crate::segment::{Segment, overlap};
use crate::{Program, merge, report};

/// A tone that lasts this many seconds and makes no program may be one at another speed.
const SHORTEST_CLUE: f64 = 0.6;

/// Such a program may have this many seconds of leader or trailer that went unheard.
const LONGEST_UNHEARD: f64 = 20.0;

/// Every reading of a recording that may be a program, in any direction and at any speed.
#[derive(Default)]
pub(crate) struct Candidates {
    programs: Vec<Segment>,
}

impl Candidates {
    /// Takes what a demodulator heard that began at `origin` and took `speed` for nominal.
    pub fn add(&mut self, tracks: Vec<Vec<Segment>>, speed: f64, origin: f64) {
        let joined = tracks
            .into_iter()
            .map(ghosts::remove)
            .flat_map(joining::join);
        for mut program in joined.flat_map(joining::part).filter(joining::is_program) {
            let origin = if program.backwards { -origin } else { origin };
            program.retime(|time| origin + time / speed);
            program.speed *= speed;
            // Lifting what is not dull is only a second throw of the dice.
            if program.is_dull() || !program.is_lifted {
                self.programs.push(program);
            }
        }
    }

    /// The part of the recording that is worth another hearing, given when there are `tones`.
    pub fn unexplained(&self, tones: &[Range<f64>]) -> Option<Range<f64>> {
        let is_good = |program: &&Segment| {
            let is_flawless =
                program.sound_bytes() == program.bytes.len() && program.dropouts.is_empty();
            program.reads_well() && (is_flawless || !program.is_dull())
        };
        let good = self.programs.iter().filter(is_good);
        let good: Vec<_> = good.map(Segment::on_tape).collect();
        if good.is_empty() {
            return Some(0.0..f64::MAX);
        }
        let is_explained = |tone: &Range<f64>| {
            let length = tone.end - tone.start;
            length < SHORTEST_CLUE
                || (good.iter()).any(|program| overlap(tone, program) > length / 2.0)
        };
        (tones.iter().filter(|tone| !is_explained(tone)))
            .map(|tone| tone.start - LONGEST_UNHEARD..tone.end + LONGEST_UNHEARD)
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    }

    /// The programs, in order.
    pub fn conclude(self) -> Vec<Program> {
        let programs = ghosts::remove_other_side(choice::best_ways(self.programs));
        let programs = choice::best_channels(merge::channels(programs));
        programs.into_iter().map(report::conclude).collect()
    }
}
