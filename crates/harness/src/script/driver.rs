//! Who runs the machine while a script works it.

use astrocade::Console;
use machine::Machine;

/// Runs a machine for a script, and so can listen, trace or stop it.
pub trait Driver {
    /// Runs to the end of the frame, or until the instruction at `goal` is next.
    fn advance(&mut self, machine: &mut Machine, goal: Option<u16>) -> Advance;

    /// Is told after the script has changed the machine in any other way.
    fn note_change(&mut self, _machine: &Machine) {}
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

/// A function that runs whole frames. A goal is looked for on a copy.
pub(super) struct Frames<'a>(pub &'a mut dyn FnMut(&mut Machine) -> bool);

impl Driver for Frames<'_> {
    fn advance(&mut self, machine: &mut Machine, goal: Option<u16>) -> Advance {
        if let Some(goal) = goal {
            let is_there = |console: &Console| console.is_about_to_run(goal);
            let mut copy = machine.clone();
            copy.step_with(|console| console.run_frame_while(&mut |console, _| !is_there(console)));
            if is_there(copy.console()) {
                *machine = copy;
                return Advance::Goal;
            }
        }
        if self.0(machine) {
            Advance::Frame
        } else {
            Advance::Ended
        }
    }
}
