//! Turns a person's quick taps into what a slow program needs to see.

use std::collections::VecDeque;

use astrocade::Switches;

use crate::steering::{Steering, heading_of, settle};
use crate::table::{Table, is_pull_over, socket_of};
use crate::watcher::{Phase, Watcher};
use machine::Machine;

/// A direction that is held for this many frames begins to repeat,
const REPEAT_AFTER: u32 = 24;
/// and no oftener than this.
const REPEAT_EVERY: u32 = 9;
/// Enough to cross the board twice; more would be no person's plan.
const MOST_QUEUED: usize = 24;

/// Stands between a person and one hand control.
///
/// In a game of O-Jello, one tap moves the cursor one square or pulls the trigger once, in the order
/// given. Taps during the other side's turn are dropped. Under any other program, a tap is held
/// until the program has had a chance to read it.
#[derive(Clone, Default)]
pub struct Taps {
    queue: VecDeque<Switches>,
    action: Action,
    steering: Steering,
    /// The direction that is held, and for how many frames it has been.
    held: (Switches, u32),
    latch: Latch,
}

#[derive(Clone, Copy, Default)]
enum Action {
    #[default]
    None,
    /// With the frames that remain.
    Push(Switches, u32),
    /// Waiting for the cursor to come to rest, with the frames so far.
    Aim(u32),
    /// With the frames so far.
    Pull(u32),
}

impl Taps {
    /// What the socket, 0 to 3, should show in the coming frame. Call it before every frame, with
    /// what has been `pressed` since the last and what is `held` now.
    pub fn update(
        &mut self,
        pressed: Switches,
        held: Switches,
        socket: usize,
        machine: &Machine,
        watcher: &Watcher,
    ) -> Switches {
        let reads = machine.console().hand_reads(socket);
        if socket > 1 || !watcher.expects_turn() {
            self.queue.clear();
            self.action = Action::None;
            return self.latch.update(pressed, reads) | held;
        }
        self.latch = Latch::default();
        self.enqueue(pressed, held);
        match watcher.phase() {
            Phase::Thinking => self.queue.clear(),
            Phase::HumanTurn(side) if socket_of(side) != socket => self.queue.clear(),
            _ if watcher.is_listening() && matches!(self.action, Action::None) => {
                self.begin(socket, machine, watcher);
            }
            _ => {}
        }
        let switches;
        (switches, self.action) = match self.action {
            Action::Push(switches, 1) => (switches, Action::None),
            Action::Push(switches, frames) => (switches, Action::Push(switches, frames - 1)),
            Action::Aim(frames)
                if watcher.eye.steady_cursor().is_none() && frames < watcher.eye.patience() =>
            {
                (Switches::empty(), Action::Aim(frames + 1))
            }
            Action::Aim(_) => (Switches::TRIGGER, Action::Pull(1)),
            Action::Pull(frames) if !is_pull_over(watcher, frames) => {
                (Switches::TRIGGER, Action::Pull(frames + 1))
            }
            Action::Pull(_) | Action::None => (Switches::empty(), Action::None),
        };
        switches
    }

    fn enqueue(&mut self, pressed: Switches, held: Switches) {
        let direction = held - Switches::TRIGGER;
        let is_same = direction == self.held.0 && (pressed - Switches::TRIGGER).is_empty();
        self.held = (
            direction,
            if is_same {
                self.held.1.saturating_add(1)
            } else {
                0
            },
        );
        for tap in [pressed - Switches::TRIGGER, pressed & Switches::TRIGGER] {
            if !tap.is_empty() && self.queue.len() < MOST_QUEUED {
                self.queue.push_back(tap);
            }
        }
    }

    fn begin(&mut self, socket: usize, machine: &Machine, watcher: &Watcher) {
        let (direction, frames) = &mut self.held;
        if self.queue.is_empty() && !direction.is_empty() && *frames >= REPEAT_AFTER {
            self.queue.push_back(*direction);
            *frames = REPEAT_AFTER - REPEAT_EVERY;
        }
        self.action = match self.queue.pop_front() {
            None => Action::None,
            Some(Switches::TRIGGER) => Action::Aim(0),
            Some(direction) => {
                let table = Table::new(machine, watcher);
                let from = settle(&mut table.clone());
                let push = self
                    .steering
                    .rehearse(&table, socket, from, heading_of(direction));
                push.map_or(Action::None, |push| {
                    Action::Push(push.switches, push.frames)
                })
            }
        };
    }
}

/// Holds a tap until a program that we know nothing of has had a chance to read it.
#[derive(Clone, Default)]
struct Latch {
    switches: Switches,
    reads: u64,
    /// Frames since the tap, since the first read after it, and since any read.
    age: u32,
    since_first_read: Option<u32>,
    quiet: u32,
    /// How many frames running the socket has been read in.
    streak: u32,
}

impl Latch {
    /// A program that reads in so many frames running reads the whole control in each.
    const EVERY_FRAME: u32 = 8;
    /// BASIC reads the two axes and the trigger one by one, with up to this many frames between,
    const GAP: u32 = 3;
    /// and this many in all.
    const BURST: u32 = 10;
    /// A tap that nothing has read for two seconds would come as a surprise.
    const STALE: u32 = 120;

    fn update(&mut self, pressed: Switches, reads: u64) -> Switches {
        let was_read = std::mem::replace(&mut self.reads, reads) != reads;
        self.streak = if was_read {
            self.streak.saturating_add(1)
        } else {
            0
        };
        self.quiet = if was_read {
            0
        } else {
            self.quiet.saturating_add(1)
        };
        self.age = self.age.saturating_add(1);
        self.since_first_read = self
            .since_first_read
            .map(|frames| frames.saturating_add(1))
            .or(was_read.then_some(0));
        let is_taken = |frames| {
            self.streak >= Self::EVERY_FRAME || self.quiet >= Self::GAP || frames >= Self::BURST
        };
        if self.since_first_read.is_some_and(is_taken) || self.age > Self::STALE {
            self.switches = Switches::empty();
        }
        if !pressed.is_empty() {
            for axis in [
                Switches::UP | Switches::DOWN,
                Switches::LEFT | Switches::RIGHT,
            ] {
                if pressed.intersects(axis) {
                    self.switches -= axis;
                }
            }
            self.switches |= pressed;
            (self.age, self.since_first_read) = (0, None);
        }
        self.switches
    }
}
