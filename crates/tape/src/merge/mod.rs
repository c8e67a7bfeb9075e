//! Makes one program out of several readings of it: from two channels, or from several takes.

mod align;
mod fuse;

use std::ops::Range;

use crate::segment::{DELIBERATE_IDLE, Segment, overlap};
use crate::{Program, Recording, report};

/// Readings are of one program if at least this share of their bytes agree.
const LEAST_AGREEMENT: f64 = 0.5;

/// Takes must have this many bytes in common, or half of a shorter program.
const FEWEST_ANCHORS: usize = 12;

/// Takes that are clear and differ more often than once in this many bytes are different programs.
const BYTES_PER_CONFLICT: usize = 25;

/// One program, from every take that has it.
#[derive(Clone, Debug, PartialEq)]
pub struct MergedProgram {
    /// Its bytes, on the clock of its first source. Those that still have damage are the places
    /// that no take settles.
    pub program: Program,
    /// The index of each take that it comes from, and of the program in that take.
    pub sources: Vec<(usize, usize)>,
}

/// Lines up several recordings of one tape by their contents, and weighs each bit by how clearly
/// each heard it. They may differ in speed, in direction and in where they start.
/// The programs of the first take come first, then those that only later ones have.
pub fn merge(takes: &[Recording]) -> Vec<MergedProgram> {
    let mut gathered: Vec<Gathered> = Vec::new();
    for (take, recording) in takes.iter().enumerate() {
        for (index, program) in recording.programs.iter().enumerate() {
            let segment = report::reopen(program);
            let sources = vec![Source {
                id: (take, index),
                time: segment.start..segment.end,
            }];
            gather(&mut gathered, Gathered { segment, sources }, Gathered::with);
        }
    }
    let programs = gathered.into_iter().map(|Gathered { segment, sources }| {
        let mut sources: Vec<_> = sources.into_iter().map(|source| source.id).collect();
        sources.sort_unstable();
        let program = match sources[..] {
            [(take, index)] => takes[take].programs[index].clone(),
            _ => report::conclude(from_zero(segment)),
        };
        MergedProgram { program, sources }
    });
    programs.collect()
}

/// The times at which two takes of a tape have the same bytes, in order. There are none unless
/// they have a program in common, lying the same way.
pub fn same_places(a: &Recording, b: &Recording) -> Vec<(f64, f64)> {
    let (mut places, mut unmatched) = (Vec::new(), &b.programs[..]);
    for ours in &a.programs {
        let reading = report::reopen(ours);
        let in_common = |(index, theirs): (usize, &Program)| {
            let anchors = align::by_content(&reading, &report::reopen(theirs));
            let shorter = ours.bytes.len().min(theirs.bytes.len());
            let agree = anchors.len() as f64 > LEAST_AGREEMENT * shorter as f64;
            (agree && ours.backwards == theirs.backwards).then_some((index, anchors))
        };
        if let Some((index, anchors)) = unmatched.iter().enumerate().find_map(in_common) {
            let theirs = &unmatched[index];
            let times = |(i, j): align::Anchor| {
                (
                    ours.time_on_tape(&ours.bytes[i]),
                    theirs.time_on_tape(&theirs.bytes[j]),
                )
            };
            places.extend(anchors.into_iter().map(times));
            unmatched = &unmatched[index + 1..];
        }
    }
    places.sort_by(|x, y| x.0.total_cmp(&y.0));
    places
}

/// Makes one of the programs that several channels hold at the same time, unless they differ.
pub(crate) fn channels(programs: Vec<Segment>) -> Vec<Segment> {
    let with = |a: &Segment, b: &Segment| {
        if a.backwards != b.backwards || overlap(&a.on_tape(), &b.on_tape()) <= 0.0 {
            return None;
        }
        let fusion = fuse::fuse(a, b, &align::by_time(a, b));
        (fusion.agreement >= LEAST_AGREEMENT && fusion.conflicts == 0).then_some(fusion.segment)
    };
    let mut gathered = Vec::new();
    for program in programs {
        gather(&mut gathered, program, with);
    }
    gathered
}

/// Adds a reading to the first one that it goes with. A long dropout leaves a program in pieces,
/// so the result may in turn go with another.
fn gather<T>(gathered: &mut Vec<T>, new: T, with: impl Fn(&T, &T) -> Option<T>) {
    let mut latest = gathered.len();
    gathered.push(new);
    while let Some((first, second, both)) = (0..gathered.len())
        .filter(|&other| other != latest)
        .map(|other| (other.min(latest), other.max(latest)))
        .find_map(|(a, b)| Some((a, b, with(&gathered[a], &gathered[b])?)))
    {
        gathered[first] = both;
        gathered.remove(second);
        latest = first;
    }
}

/// A program, from the takes so far.
struct Gathered {
    segment: Segment,
    sources: Vec<Source>,
}

#[derive(Clone)]
struct Source {
    /// As in [`MergedProgram::sources`].
    id: (usize, usize),
    /// The part of the gathered program that it covers.
    time: Range<f64>,
}

impl Gathered {
    fn with(&self, other: &Self) -> Option<Self> {
        let is_alone_in_one_take = matches!(
            (&self.sources[..], &other.sources[..]),
            ([a], [b]) if a.id.0 == b.id.0
        );
        if is_alone_in_one_take {
            return None;
        }
        let anchors = align::by_content(&self.segment, &other.segment);
        let shorter = self.segment.bytes.len().min(other.segment.bytes.len());
        if anchors.len() < shorter.div_ceil(2).clamp(1, FEWEST_ANCHORS) {
            return None;
        }
        let clock = align::clock(&self.segment, &other.segment, &anchors);
        let mut sources = self.sources.clone();
        for Source { id, time } in &other.sources {
            let time = clock(time.start)..clock(time.end);
            // A program that was saved twice on one tape is two programs.
            let is_repeat =
                |known: &Source| known.id.0 == id.0 && overlap(&known.time, &time) > 0.0;
            if self.sources.iter().any(is_repeat) {
                return None;
            }
            sources.push(Source { id: *id, time });
        }
        let mut segment = other.segment.clone();
        segment.retime(clock);
        segment.speed = self.segment.speed;
        let fusion = fuse::fuse(&self.segment, &segment, &anchors);
        let is_same = fusion.agreement >= LEAST_AGREEMENT
            && fusion.conflicts <= (shorter / BYTES_PER_CONFLICT).max(1);
        is_same.then_some(Self {
            segment: fusion.segment,
            sources,
        })
    }
}

/// A later take may begin before the clock of the first one does.
fn from_zero(mut segment: Segment) -> Segment {
    let early = segment.on_tape().start.min(0.0);
    if segment.backwards {
        segment.retime(|time| time + early);
    } else if segment.leader() + early > DELIBERATE_IDLE {
        segment.start -= early;
    } else {
        segment.retime(|time| time - early);
    }
    segment
}
