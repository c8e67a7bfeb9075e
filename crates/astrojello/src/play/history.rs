//! Moments to go back to: the last minute, and each human turn of a game of O-Jello.

use std::collections::VecDeque;

use harness::referee::Watcher;
use harness::{Machine, Snapshot};

/// Ticks from one moment to the next.
pub const TICKS_PER_MOMENT: u32 = 6;
/// A minute and a little over.
const MOST_MOMENTS: usize = 620;

#[derive(Clone)]
pub struct Moment {
    frame: u64,
    snapshot: Snapshot,
    watcher: Watcher,
}

impl Moment {
    fn of(machine: &Machine, watcher: &Watcher) -> Self {
        Self {
            frame: machine.console().frames(),
            snapshot: machine.snapshot(),
            watcher: watcher.clone(),
        }
    }

    pub fn restore(self, machine: &mut Machine, watcher: &mut Watcher) {
        machine.restore(&self.snapshot);
        *watcher = self.watcher;
    }
}

#[derive(Default)]
pub struct History {
    moments: VecDeque<Moment>,
    ticks: u32,
    /// The start of each human turn of this game.
    turns: Vec<Moment>,
}

impl History {
    /// Call at each tick, so that the minute is one of the user's time.
    pub fn tick(&mut self, machine: &Machine, watcher: &Watcher) {
        if self.ticks == 0 {
            if self.moments.len() == MOST_MOMENTS {
                self.moments.pop_front();
            }
            self.moments.push_back(Moment::of(machine, watcher));
        }
        self.ticks = (self.ticks + 1) % TICKS_PER_MOMENT;
    }

    /// Call in each frame of a human's turn.
    pub fn note_turn(&mut self, machine: &Machine, watcher: &Watcher) {
        if self
            .turns
            .last()
            .is_none_or(|turn| turn.watcher.turns_played() != watcher.turns_played())
        {
            self.turns.push(Moment::of(machine, watcher));
        }
    }

    pub fn end_game(&mut self) {
        self.turns.clear();
    }

    /// The moment so many back, or the oldest.
    pub fn rewind(&mut self, moments: usize) -> Option<Moment> {
        self.moments
            .truncate((self.moments.len() + 1).saturating_sub(moments).max(1));
        let moment = if self.moments.len() > 1 {
            self.moments.pop_back()
        } else {
            self.moments.back().cloned()
        }?;
        self.turns.retain(|turn| turn.frame <= moment.frame);
        Some(moment)
    }

    /// The start of the last human turn that has been played.
    pub fn take_back(&mut self, watcher: &Watcher) -> Option<Moment> {
        let played = self
            .turns
            .iter()
            .rposition(|turn| turn.watcher.turns_played() < watcher.turns_played())?;
        self.turns.truncate(played + 1);
        self.turns.last().cloned()
    }
}
