//! Who runs the machine while a script works it.

use machine::Machine;

/// Runs a machine for a script, and so can listen, trace or stop it.
pub trait Driver {
    /// Runs to the end of the frame, or until the instruction at `goal` is next.
    fn advance(&mut self, machine: &mut Machine, goal: Option<u16>) -> Advance;

    /// Whether the cartridge has crashed. The script expects that, so it is no failure.
    fn excuse_crash(&mut self, _machine: &Machine) -> bool {
        false
    }

    /// Puts another machine in the place of this one, or the same with another cartridge.
    fn replace(&mut self, machine: &mut Machine, other: Machine) {
        *machine = other;
    }

    /// Is told after the script has changed the machine in any other way.
    fn note_change(&mut self, _machine: &Machine) {}

    /// Is told of each step's line, before the step.
    fn note_line(&mut self, _line: usize) {}

    /// Whether frames that have been run on a copy of the machine need not be run again.
    fn may_skip_frames(&self) -> bool {
        false
    }
}

/// How far a [`Driver`] got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advance {
    /// To the end of the frame.
    Frame,
    /// To the goal.
    Goal,
    /// The script is to go no further.
    Ended,
}
