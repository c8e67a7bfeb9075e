//! Turns a person's quick taps into what a slow program needs to see.

use std::collections::VecDeque;

use astrocade::Switches;
use machine::{Latch, Machine};
use othello::Move;
use serde::{Deserialize, Serialize};

use crate::grid::{HEADINGS, Heading, Spot};
use crate::steering::{Steering, heading_of, rehearse_pull, settle, switches_of};
use crate::watched::WatchedMachine;
use crate::watcher::{Phase, Watcher};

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
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Taps {
    queue: VecDeque<Switches>,
    /// The move that is being steered to.
    goal: Option<Move>,
    action: Action,
    steering: Steering,
    /// The direction that is held, and for how many frames it has been.
    held: (Switches, u32),
    latch: Latch,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
enum Action {
    #[default]
    None,
    /// A push or a pull, with the frames that remain.
    Hold(Switches, u32),
    /// Waiting for the cursor to come to rest, with the frames so far.
    Aim(u32),
}

impl Taps {
    /// Has the coming calls of [`update`](Self::update) steer to a square, or off the board for a
    /// pass, and pull the trigger. This replaces any taps that wait. It is dropped unless it is
    /// that socket's turn, and a tap cancels it.
    pub fn play(&mut self, choice: Move) {
        self.forget();
        self.goal = Some(choice);
    }

    /// Whether a tap or a move has yet to be taken by the program.
    pub fn is_busy(&self) -> bool {
        self.goal.is_some() || !self.queue.is_empty() || !matches!(self.action, Action::None)
    }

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
            self.forget();
            self.action = Action::None;
            return self.latch.update(pressed, reads) | held;
        }
        self.latch = Latch::default();
        let is_own_turn = watcher.socket() == Some(socket);
        if self.goal.is_some() && !(is_own_turn && pressed.is_empty()) {
            self.forget();
        }
        self.enqueue(pressed, held);
        let can_steer = watcher.is_listening() || watcher.has_lost_cursor();
        match watcher.phase() {
            Phase::Thinking | Phase::HumanTurn(_) if !is_own_turn => self.forget(),
            _ if can_steer && matches!(self.action, Action::None) => {
                self.action = self.begin(socket, machine, watcher);
            }
            _ => {}
        }
        if let Action::Aim(frames) = &mut self.action {
            *frames += 1;
            if watcher.eye.steady_cursor().is_some() || *frames > watcher.eye.patience() {
                let frames = rehearse_pull(&WatchedMachine::new(machine, watcher), socket);
                (self.action, self.goal) = (Action::Hold(Switches::TRIGGER, frames), None);
            }
        }
        let Action::Hold(switches, frames) = self.action else {
            return Switches::empty();
        };
        self.action = match frames {
            1 => Action::None,
            _ => Action::Hold(switches, frames - 1),
        };
        switches
    }

    /// Drops all that has not begun. A push or a pull runs on, as half of one has no sure effect.
    fn forget(&mut self) {
        self.queue.clear();
        self.goal = None;
        if matches!(self.action, Action::Aim(_)) {
            self.action = Action::None;
        }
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

    fn begin(&mut self, socket: usize, machine: &Machine, watcher: &Watcher) -> Action {
        if let Some(goal) = self.goal {
            let action = self.approach(goal, socket, &WatchedMachine::new(machine, watcher));
            self.goal.take_if(|_| action.is_none());
            return action.unwrap_or_default();
        }
        let (direction, frames) = &mut self.held;
        if self.queue.is_empty() && !direction.is_empty() && *frames >= REPEAT_AFTER {
            self.queue.push_back(*direction);
            *frames = REPEAT_AFTER - REPEAT_EVERY;
        }
        match self.queue.pop_front() {
            None => Action::None,
            Some(Switches::TRIGGER) => Action::Aim(0),
            Some(direction) => {
                let copy = WatchedMachine::new(machine, watcher);
                let from = settle(&mut copy.clone());
                let (right, down) = heading_of(direction);
                if let Some(push) = self.push(&copy, socket, from, (right, down)) {
                    return push;
                }
                // Begun between the program's reads of the two axes, no push may give a diagonal.
                if right != 0 && down != 0 {
                    self.queue.push_front(switches_of((0, down)));
                    self.queue.push_front(switches_of((right, 0)));
                }
                Action::None
            }
        }
    }

    /// The next step of a move, unless the cursor cannot be brought any nearer.
    fn approach(&mut self, goal: Move, socket: usize, copy: &WatchedMachine) -> Option<Action> {
        let from = settle(&mut copy.clone());
        let headings = match (from, goal) {
            _ if goal == from.map_or(Move::Pass, Spot::as_move) => return Some(Action::Aim(0)),
            (Some(from), Move::Place(square)) => {
                let (right, down) = from.heading_to(square.into());
                vec![(right, down), (right, 0), (0, down)]
            }
            (Some(from), Move::Pass) => vec![from.nearest_way_out()],
            (None, _) => HEADINGS.to_vec(),
        };
        headings
            .into_iter()
            .find_map(|heading| self.push(copy, socket, from, heading))
    }

    fn push(
        &mut self,
        copy: &WatchedMachine,
        socket: usize,
        from: Option<Spot>,
        heading: Heading,
    ) -> Option<Action> {
        let push = self.steering.rehearse(copy, socket, from, heading)?;
        Some(Action::Hold(push.switches, push.frames))
    }
}
