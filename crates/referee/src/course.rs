//! What was done at the controls, frame by frame, so that it can be done again.

use std::fmt::Write;
use std::ops::Range;

use astrocade::{Key, Switches};
use machine::{KEY_FRAMES, Machine};

/// What a [`Tester`](crate::Tester) did to its copy of a machine. The machine itself goes the same
/// way if it is [worked](Course::work) before each frame.
#[derive(Clone, Default)]
pub struct Course {
    /// What was held, and in which frames. No two overlap.
    holds: Vec<(Control, Range<u64>)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Control {
    /// A socket, from 0, and its switches.
    Hand(usize, Switches),
    Key(Key),
}

impl Course {
    pub(crate) fn add(&mut self, control: Control, frames: Range<u64>) {
        self.holds.push((control, frames));
    }

    /// Sets the controls for the frame that the machine has come to, and says whether that
    /// changed them.
    pub fn work(&self, machine: &mut Machine) -> bool {
        self.set_controls(machine, Some(machine.console().frames()))
    }

    /// Lets go of all that it may be holding, and says whether there was any.
    pub fn let_go(&self, machine: &mut Machine) -> bool {
        self.set_controls(machine, None)
    }

    /// The frame from which the controls are left alone, if they were touched at all.
    pub fn end(&self) -> Option<u64> {
        self.holds.last().map(|(_, frames)| frames.end)
    }

    fn set_controls(&self, machine: &mut Machine, frame: Option<u64>) -> bool {
        let controls = machine.console_mut().controls_mut();
        let before = *controls;
        for hand in &mut controls.hands {
            hand.switches = Switches::empty();
        }
        for (control, _) in &self.holds {
            if let Control::Key(key) = *control {
                controls.keypad.release(key);
            }
        }
        let mut holds = self.holds.iter();
        match holds.find(|(_, frames)| frame.is_some_and(|frame| frames.contains(&frame))) {
            Some(&(Control::Hand(socket, switches), _)) => {
                controls.hands[socket].switches = switches;
            }
            Some(&(Control::Key(key), _)) => controls.keypad.press(key),
            None => {}
        }
        *controls != before
    }

    /// The steps of a script that takes this course from power-on to a frame.
    pub(crate) fn script(&self, last_frame: u64) -> String {
        let (mut script, mut now) = (String::new(), 0);
        for (control, frames) in &self.holds {
            if frames.start > now {
                let _ = writeln!(script, "wait {}", frames.start - now);
            }
            let (step, rest) = match *control {
                Control::Hand(socket, switches) => {
                    let names = switches.iter_names().map(|(name, _)| name.to_lowercase());
                    let names: Vec<_> = names.collect();
                    (format!("joy {} {}", socket + 1, names.join("+")), 0)
                }
                Control::Key(key) => (format!("key {}", key.legend()), KEY_FRAMES),
            };
            let _ = writeln!(script, "{step} {}", frames.end - frames.start);
            now = frames.end + u64::from(rest);
        }
        format!("{script}wait {}\n", last_frame - now)
    }
}
