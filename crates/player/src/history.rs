//! Moments to go back to: the last minute, and each human turn of a game of Othello.

use std::collections::VecDeque;
use std::rc::Rc;

use machine::{Machine, Snapshot};

use crate::companion::Companion;

/// Ticks from one moment to the next.
pub const TICKS_PER_MOMENT: u32 = 6;
/// A minute and a little over.
const MOST_MOMENTS: usize = 620;

pub struct Moment {
    /// The machine as it first was, for its ROMs. Rewinding can so go back to an earlier machine.
    pub origin: Rc<Machine>,
    pub snapshot: Snapshot,
    pub companion: Option<Companion>,
    pub is_touched: bool,
    /// The start of the latest human turn before it. These make a chain back to the first.
    pub turn: Option<Rc<Moment>>,
}

#[derive(Default)]
pub struct History {
    moments: VecDeque<Moment>,
    /// The start of the latest human turn.
    pub turn: Option<Rc<Moment>>,
    /// Where each take-back came from, the latest last.
    pub undone: Vec<Moment>,
}

impl History {
    pub fn push(&mut self, moment: Moment) {
        if self.moments.len() == MOST_MOMENTS {
            self.moments.pop_front();
        }
        self.moments.push_back(moment);
    }

    /// Takes out the moment so many back, or the oldest.
    pub fn rewind(&mut self, moments: usize) -> Option<Moment> {
        self.moments
            .truncate((self.moments.len() + 1).saturating_sub(moments).max(1));
        self.moments.pop_back()
    }
}
