//! Makes programs of the segments of tone.
//!
//! | Stage | Module | Result |
//! |---|---|---|
//! | on each track | [`ghosts`] | the segments that are really on it |
//! | | [`joining`], [`numbering`] | those that belong together, as one |
//! | on each channel | [`choice`], [`direction`] | the direction and the speed that read best |
//! | | [`splices`] | where a piece has been cut out |
//! | across channels | [`merge`] | one reading of what several hold |
//! | for each program | [`cuts`] | whether it has its own ends |
//! | | [`report`] | its damage and its quality |

mod choice;
mod cuts;
mod direction;
mod ghosts;
mod joining;
mod numbering;
mod splices;

use std::ops::Range;

use crate::audio::Part;
use crate::segment::{DELIBERATE_IDLE, Segment, overlap};
use crate::{Program, doubts, merge, report};
pub(crate) use cuts::lost_programs;
pub(crate) use splices::may_be_stumbles;

/// A tone that lasts this many seconds and makes no program may be one at another speed.
const SHORTEST_CLUE: f64 = 0.6;

/// Such a program may have this many seconds of leader or trailer that went unheard.
const LONGEST_UNHEARD: f64 = 20.0;

/// Every reading of a recording that may be a program, in any direction and at any speed.
#[derive(Default)]
pub(crate) struct Candidates {
    /// The times of the recordings that were joined to make this one, and the readings of each.
    /// Each has its own level and direction, so none is held against another.
    recordings: Vec<(Range<f64>, Vec<Segment>)>,
    is_aac: bool,
}

impl Candidates {
    /// For a file of these `parts`, in which the first pass has heard these `tracks`.
    pub fn new(parts: &[Part], tracks: &[Vec<Segment>], is_aac: bool) -> Self {
        // A recorder may begin a new file in the middle of a program.
        let is_among_bytes = |time: f64| {
            tracks.iter().flatten().any(|segment| {
                let next = segment.bytes.partition_point(|byte| byte.time < time);
                let is_near = |index: usize| {
                    (segment.bytes.get(index))
                        .is_some_and(|it| (it.time - time).abs() < DELIBERATE_IDLE)
                };
                is_near(next) && is_near(next.wrapping_sub(1))
            })
        };
        let joins = parts.iter().skip(1).map(|part| part.time.start);
        let joins: Vec<f64> = joins.filter(|&time| !is_among_bytes(time)).collect();
        let starts = [f64::NEG_INFINITY].into_iter().chain(joins.clone());
        let times = starts.zip(joins.into_iter().chain([f64::INFINITY]));
        Self {
            is_aac,
            recordings: times.map(|(start, end)| (start..end, Vec::new())).collect(),
        }
    }

    /// Takes what a demodulator heard that began at `origin` and took `speed` for nominal.
    pub fn add(&mut self, tracks: &[Vec<Segment>], speed: f64, origin: f64) {
        for (time, programs) in &mut self.recordings {
            let [start, end] = [time.start, time.end].map(|time| (time - origin) * speed);
            let share = |segment: &Segment| {
                let time = if segment.backwards {
                    -end..-start
                } else {
                    start..end
                };
                let is_in = overlap(&time, &(segment.start..segment.end)) > 0.0;
                is_in.then(|| segment.clone().within(&time, None))?
            };
            let shares = tracks
                .iter()
                .map(|track| track.iter().filter_map(share).collect());
            let joined = shares.map(ghosts::remove).flat_map(joining::join);
            for mut program in joined.flat_map(joining::part).filter(joining::is_program) {
                let origin = if program.backwards { -origin } else { origin };
                program.retime(|time| origin + time / speed);
                program.speed *= speed;
                splices::find(&mut program, self.is_aac);
                // Lifting what is not dull is only a second throw of the dice.
                if program.is_dull() || !program.is_lifted {
                    programs.push(program);
                }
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
        let good = self.recordings.iter().flat_map(|it| &it.1).filter(is_good);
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

    /// The programs, in order, given what the recording's `parts` say of themselves.
    pub fn conclude(self, parts: &[Part]) -> Vec<Program> {
        let comments = (parts.iter()).filter_map(|it| Some((it.doubts.as_ref()?, it.time.start)));
        let mut programs = Vec::new();
        for (_, readings) in self.recordings {
            let readings = ghosts::remove_other_side(choice::best_ways(readings));
            for mut program in choice::best_channels(merge::channels(readings)) {
                for (comment, origin) in comments.clone() {
                    doubts::explain(&mut program.breaks, comment, origin);
                }
                cuts::mark(&mut program, parts);
                programs.push(report::conclude(program));
            }
        }
        for (comment, origin) in comments {
            doubts::restore(&mut programs, comment, origin);
        }
        programs
    }
}
