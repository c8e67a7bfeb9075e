//! Catches whatever a program saves to tape, and says when it has finished.

use machine::{Machine, Saved, TapeRecorder};

/// A recording ends after so many frames without a byte.
const END_FRAMES: u32 = 600;

#[derive(Default)]
pub struct Recording {
    recorder: TapeRecorder,
    is_on: bool,
    /// Frames for which a save that the menu asked for is still run ahead.
    hurry: u32,
    finished: Vec<Saved>,
}

impl Recording {
    /// Call after each frame.
    pub fn listen(&mut self, machine: &mut Machine) {
        machine.record(&mut self.recorder);
        match self.recorder.quiet_frames() {
            0 if !self.is_on => self.is_on = self.recorder.is_deliberate(),
            END_FRAMES if self.is_on || !self.is_hurried() => self.end(),
            _ => {}
        }
        if !self.is_on && !machine.is_typing() {
            self.hurry = self.hurry.saturating_sub(1);
        }
    }

    /// Has the coming recording made without waiting for it.
    pub fn hurry(&mut self) {
        self.hurry = END_FRAMES;
    }

    pub fn is_hurried(&self) -> bool {
        self.hurry > 0
    }

    pub fn is_on(&self) -> bool {
        self.is_on || self.is_hurried()
    }

    pub fn end(&mut self) {
        self.finished
            .extend(self.recorder.take().filter(Saved::is_deliberate));
        (self.is_on, self.hurry) = (false, 0);
    }

    /// The recordings that have ended since the last call.
    pub fn take_finished(&mut self) -> Vec<Saved> {
        std::mem::take(&mut self.finished)
    }
}
