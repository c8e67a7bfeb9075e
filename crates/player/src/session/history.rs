//! The last minute, to go back through.

use std::collections::VecDeque;
use std::rc::Rc;

use machine::{Machine, Snapshot};

use super::scribe::{Place, Scripted};

/// Ticks from one moment to the next.
pub const TICKS_PER_MOMENT: u32 = 6;
/// A minute and a little over.
const MOST_MOMENTS: usize = 620;

pub struct Moment<C: Scripted> {
    /// The machine as it first was, for its ROMs. Rewinding can so go back to an earlier machine.
    pub origin: Rc<Machine>,
    pub snapshot: Snapshot,
    pub companion: C,
    pub name: String,
    pub keys: u64,
    pub inputs: u64,
    pub script: Option<Place<C>>,
}

#[derive(Default)]
pub struct History<C: Scripted>(VecDeque<Moment<C>>);

impl<C: Scripted> History<C> {
    pub fn push(&mut self, moment: Moment<C>) {
        if self.0.len() == MOST_MOMENTS {
            self.0.pop_front();
        }
        self.0.push_back(moment);
    }

    /// Takes out the moment so many back, or the oldest.
    pub fn rewind(&mut self, moments: usize) -> Option<Moment<C>> {
        let kept = (self.0.len() + 1).saturating_sub(moments);
        self.0.truncate(kept.max(1));
        self.0.pop_back()
    }
}
