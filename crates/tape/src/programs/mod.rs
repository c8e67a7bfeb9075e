//! Makes programs of the stretches of tone.

mod joining;
mod numbering;

use crate::stretch::Stretch;
use crate::{Program, merge, report};

pub(crate) fn assemble(stretches: Vec<Stretch>) -> Vec<Program> {
    let mut joined = joining::join(stretches);
    joined.retain(joining::is_program);
    let programs = merge::channels(joined).into_iter();
    programs.map(report::conclude).collect()
}
