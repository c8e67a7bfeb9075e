//! What lies where on a tape, for drawing it.

use serde::{Deserialize, Serialize};
use tape::{BAUD, Program, Recording, SpanKind};

use super::cue::FRAME_BITS;

/// A part of a tape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    /// What is there.
    pub kind: SectionKind,
    /// Where it begins, in seconds.
    pub start: f64,
    /// Where it ends.
    pub end: f64,
}

/// What a [`Section`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SectionKind {
    /// A voice, or any other sound that is no program.
    Speech,
    /// A program, with its leader and trailer.
    Program,
    /// Bytes that cannot be trusted. This lies within a program.
    Damage,
}

impl Section {
    pub(super) fn new(kind: SectionKind, start: f64, end: f64) -> Self {
        Self { kind, start, end }
    }
}

/// A recording's speech with these of its programs, in order of their starts.
pub(super) fn lay_out(recording: &Recording, programs: &[&Program]) -> Vec<Section> {
    let speech = (recording.spans.iter()).filter(|span| span.kind == SpanKind::Speech);
    let mut sections: Vec<Section> = speech
        .map(|span| Section::new(SectionKind::Speech, span.start, span.end))
        .collect();
    for program in programs {
        sections.push(Section::new(
            SectionKind::Program,
            program.start,
            program.end,
        ));
        let length = FRAME_BITS as f64 / (BAUD * program.speed);
        let runs = (program.bytes).split(|byte| byte.damage.is_none());
        sections.extend(runs.filter_map(|run| {
            let (start, end) = (run.first()?.time, run.last()?.time + length);
            Some(Section::new(SectionKind::Damage, start, end))
        }));
    }
    sections.sort_by(|a, b| a.start.total_cmp(&b.start));
    sections
}
