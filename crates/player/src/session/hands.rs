//! The console's four hand controls: holds a tap until it is read, and knows which are in use.

use astrocade::Switches;
use machine::{Latch, Machine};
use serde::{Deserialize, Serialize};

use crate::input::{HandInput, SOCKETS};

/// A program that has read a hand control within so many frames is using it.
const IN_USE_FRAMES: u64 = 90;

#[derive(Default, Serialize, Deserialize)]
pub struct Hands {
    latches: [Latch; SOCKETS],
    /// For each, how often it has been read and in which frame last.
    reads: [(u64, Option<u64>); SOCKETS],
}

impl Hands {
    /// Sets one for the coming frame: from the user's input, unless a companion has `steered` it.
    pub fn set(
        &mut self,
        socket: usize,
        input: HandInput,
        steered: Option<Switches>,
        machine: &mut Machine,
    ) {
        let (latch, console) = (&mut self.latches[socket], machine.console_mut());
        let latched = latch.update(input.pressed, console.hand_reads(socket)) | input.held;
        if steered.is_some() {
            *latch = Latch::default();
        }
        let hand = &mut console.controls_mut().hands[socket];
        (hand.switches, hand.knob) = (steered.unwrap_or(latched), input.knob.unwrap_or(hand.knob));
    }

    /// Call after each frame.
    pub fn observe(&mut self, machine: &Machine) {
        let console = machine.console();
        for (socket, reads) in self.reads.iter_mut().enumerate() {
            if reads.0 != console.hand_reads(socket) {
                *reads = (console.hand_reads(socket), Some(console.frames()));
            }
        }
    }

    /// Whether the program has read it lately.
    pub fn is_read(&self, socket: usize, machine: &Machine) -> bool {
        let (now, (_, last)) = (machine.console().frames(), self.reads[socket]);
        last.is_some_and(|frame| now.abs_diff(frame) < IN_USE_FRAMES)
    }

    pub fn let_go(&mut self) {
        self.latches = Default::default();
    }
}
