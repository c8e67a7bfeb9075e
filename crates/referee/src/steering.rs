//! Moves the cursor exactly one square, or pulls the trigger exactly once, however the program's loop is written.
//!
//! A program reads the stick some unknown time before the cursor shows the result, so letting go
//! on sight can be too late. Instead a push is rehearsed on a copy of the machine, and made longer
//! or shorter until the cursor is seen to come to rest on the right square.

use astrocade::Switches;
use othello::Side;
use serde::{Deserialize, Serialize};

use crate::fault::{Fault, FaultKind};
use crate::grid::{Heading, Spot};
use crate::watched::WatchedMachine;
use crate::watcher::socket_of;

pub(crate) fn heading_of(switches: Switches) -> Heading {
    let axis = |less, more| i32::from(switches.contains(more)) - i32::from(switches.contains(less));
    (
        axis(Switches::LEFT, Switches::RIGHT),
        axis(Switches::UP, Switches::DOWN),
    )
}

pub(crate) fn switches_of((right, down): Heading) -> Switches {
    let mut switches = Switches::empty();
    switches.set(Switches::LEFT, right < 0);
    switches.set(Switches::RIGHT, right > 0);
    switches.set(Switches::UP, down < 0);
    switches.set(Switches::DOWN, down > 0);
    switches
}

/// A push of the stick that has been seen to work.
pub(crate) struct Push {
    pub switches: Switches,
    pub frames: u32,
    /// The machine after it, with the cursor at rest.
    pub watched: WatchedMachine,
}

/// Remembers the length of the last good push, which nearly always suits the next.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Steering {
    /// In frames during which the program read the stick.
    length: u32,
    /// Whether a step ends as soon as the cursor shows on its square, without waiting to see it rest.
    #[serde(skip)]
    pub is_hasty: bool,
    /// The fewest frames for which the program has left the sockets alone after such a step.
    #[serde(skip)]
    lull: Option<u32>,
}

/// Runs until the cursor is at rest, and says where, unless it is out of sight.
pub(crate) fn settle(watched: &mut WatchedMachine) -> Option<Spot> {
    settle_or_reach(watched, None)
}

/// The same, but it is enough that the cursor shows at `goal`.
fn settle_or_reach(watched: &mut WatchedMachine, goal: Option<Spot>) -> Option<Spot> {
    let place = |watched: &WatchedMachine| {
        let blink = watched.watcher.eye.blink.as_ref()?;
        (blink.is_steady || Some(blink.spot) == goal).then_some(blink.spot)
    };
    for _ in 0..watched.watcher.eye.patience() {
        if place(watched).is_some() {
            break;
        }
        watched.step();
    }
    place(watched)
}

/// Finds the frames of the shortest pull that the program takes, which it cannot take twice.
pub(crate) fn rehearse_pull(watched: &WatchedMachine, socket: usize) -> u32 {
    let (reads, patience) = (
        watched.watcher.eye.total_reads(),
        watched.watcher.eye.patience(),
    );
    let (mut pulled, mut frames) = (watched.clone(), 0);
    let mut one_loop = None;
    while pulled.watcher.eye.loops_since(reads) < 2 && frames < patience {
        frames += pulled.hold(socket, Switches::TRIGGER, |watcher, more| {
            watcher.eye.read[socket].is_some() || frames + more >= patience
        });
        if leaves_loop(pulled.clone()) {
            return frames;
        }
        if pulled.watcher.eye.loops_since(reads) > 0 {
            one_loop.get_or_insert(frames);
        }
    }
    // A refusal need not show, as when `OOPS` is standing already.
    one_loop.unwrap_or(frames)
}

/// Whether a program that is left alone gives an answer, or stops reading the sockets.
fn leaves_loop(mut watched: WatchedMachine) -> bool {
    let reads = watched.watcher.eye.total_reads();
    while watched.watcher.eye.loops_since(reads) < 2 {
        let eye = &watched.watcher.eye;
        let has_stopped_reading = eye.frame - eye.last_read > u64::from(eye.patience());
        if has_stopped_reading || watched.watcher.has_seen_answer() {
            return true;
        }
        watched.step();
    }
    false
}

/// Holds the stick where no step could be found, so that the machine shows what is wrong.
pub(crate) fn push_in_vain(
    watched: &mut WatchedMachine,
    side: Side,
    from: Spot,
    heading: Heading,
) -> Fault {
    let patience = watched.watcher.eye.patience();
    watched.hold(socket_of(side), switches_of(heading), |_, frames| {
        frames >= patience
    });
    let place = from
        .square()
        .map_or("off the board".to_owned(), |square| square.to_string());
    let detail = format!("{side}'s cursor cannot be moved by one square from {place}");
    watched.trouble(FaultKind::Controls, detail)
}

impl Steering {
    /// Finds the push that takes the cursor one square on from `from`, which is `None` if it is
    /// out of sight. A cursor off the board need not be drawn at all.
    pub fn rehearse(
        &mut self,
        watched: &WatchedMachine,
        socket: usize,
        from: Option<Spot>,
        heading: Heading,
    ) -> Option<Push> {
        let target = from.map(|from| from.moved(heading));
        let heading = from.zip(target).map_or(heading, |(from, to)| {
            (to.column - from.column, to.row - from.row)
        });
        let switches = Some(switches_of(heading)).filter(|switches| !switches.is_empty())?;
        let longest = watched.watcher.eye.patience();
        let (mut too_short, mut too_long) = (0, None);
        let mut length = self.length.max(1);
        let mut unseen = None;
        while length > too_short {
            let (mut trial, mut reads) = (watched.clone(), 0);
            // A loop draws the cursor between any two of its steps. So if that was not seen while
            // the stick was held, no second step is still to come.
            let mut arrival = target.and_then(Spot::square).filter(|_| self.is_hasty);
            let frames = trial.hold(socket, switches, |watcher, frames| {
                arrival.take_if(|&mut square| watcher.eye.changed.contains(square));
                reads += u32::from(watcher.eye.read[socket].is_some());
                reads >= length || frames >= longest
            });
            let landed = settle_or_reach(&mut trial, arrival.map(Spot::from));
            let push = Push {
                switches,
                frames,
                watched: trial,
            };
            let is_short = match (from.zip(target), landed) {
                (Some((_, target)), Some(landed)) if landed == target => {
                    self.length = length;
                    return Some(push);
                }
                (Some((from, target)), Some(landed)) => {
                    [from.column, target.column].contains(&landed.column)
                        && [from.row, target.row].contains(&landed.row)
                }
                (None, None) => true,
                // The shortest push that takes it out of sight, or back, is a single step.
                _ => {
                    unseen = target
                        .is_none_or(|target| target.square().is_none())
                        .then_some(push);
                    false
                }
            };
            if is_short && frames >= longest {
                break;
            }
            if is_short {
                too_short = length;
            } else {
                too_long = Some(length);
            }
            length = too_long.map_or(2 * length, |too_long| too_short.midpoint(too_long));
        }
        unseen
    }

    /// The machine with its cursor one square on, if it can be moved so.
    pub fn step(
        &mut self,
        watched: &WatchedMachine,
        side: Side,
        from: Spot,
        heading: Heading,
    ) -> Option<WatchedMachine> {
        let mut moved = self
            .rehearse(watched, socket_of(side), Some(from), heading)?
            .watched;
        if self.is_hasty {
            self.sit_out_lull(&mut moved);
        }
        Some(moved)
    }

    /// Runs until the program is about to read the sockets. Those frames are the same whatever is
    /// held, so the copies that are made afterwards need not each run them.
    fn sit_out_lull(&mut self, watched: &mut WatchedMachine) {
        let reads = watched.watcher.eye.total_reads();
        for frames in 0..self.lull.unwrap_or(watched.watcher.eye.patience()) {
            watched.step();
            if watched.watcher.eye.total_reads() != reads {
                self.lull = Some(frames);
                break;
            }
        }
    }

    /// Takes the cursor from one spot to another.
    pub fn travel(
        &mut self,
        watched: &mut WatchedMachine,
        side: Side,
        mut from: Spot,
        to: Spot,
    ) -> Result<(), Fault> {
        while from != to {
            let heading = from.straight_heading_to(to);
            let moved = self.step(watched, side, from, heading);
            *watched = moved.ok_or_else(|| push_in_vain(watched, side, from, heading))?;
            from = from.moved(heading);
        }
        Ok(())
    }
}
