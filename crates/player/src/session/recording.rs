//! Catches whatever a program saves to tape, and says when it has finished.

use machine::{Machine, Saved, TapeRecorder};

/// A recording ends after so many frames without a byte.
const END_FRAMES: u32 = 600;

#[derive(Default)]
pub struct Recording {
    recorder: TapeRecorder,
    is_on: bool,
    finished: Vec<Saved>,
}

impl Recording {
    /// Call after each frame.
    pub fn listen(&mut self, machine: &mut Machine) {
        machine.record(&mut self.recorder);
        match self.recorder.quiet_frames() {
            _ if self.recorder.is_full() => self.end(),
            0 if !self.is_on => self.is_on = self.recorder.is_deliberate(),
            END_FRAMES => self.end(),
            _ => {}
        }
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn end(&mut self) {
        self.finished
            .extend(self.recorder.take().filter(Saved::is_deliberate));
        self.is_on = false;
    }

    /// The recordings that have ended since the last call.
    pub fn take_finished(&mut self) -> Vec<Saved> {
        std::mem::take(&mut self.finished)
    }
}
