//! Presses keys one after another, slowly enough for the program to notice each.

use std::collections::VecDeque;

use astrocade::{Console, Key};
use serde::{Deserialize, Serialize};

/// Frames for which a key is held, and then released. A guess at what any BASIC can follow.
pub const KEY_FRAMES: u32 = 10;
/// A program that does not look at the keypad is waited for this many times as long.
const PATIENCE: u32 = 12;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Typist {
    queue: VecDeque<Stroke>,
    current: Option<(Stroke, Stage)>,
    /// Frames spent in this stage, and those of them in which the program read the keypad.
    frames: u32,
    frames_seen: u32,
    keypad_reads: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Stroke {
    key: Key,
    frames: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Stage {
    Poised,
    Down,
    Up,
}

/// The keys that give one of BASIC's codes: a shift, if it needs one, and then its key.
pub fn keys_for(code: u8) -> Vec<Key> {
    let presses = basic::presses(code).unwrap_or_default();
    presses
        .into_iter()
        .map(|press| Key::at(press.row as u8, press.column as u8))
        .collect()
}

impl Typist {
    pub(crate) fn queue(&mut self, keys: impl IntoIterator<Item = Key>, frames: u32) {
        self.queue
            .extend(keys.into_iter().map(|key| Stroke { key, frames }));
    }

    /// Takes back these keys, if they are the last in the queue and none has been begun.
    pub(crate) fn unqueue(&mut self, keys: &[Key]) -> bool {
        let kept = self.queue.len().saturating_sub(keys.len());
        let are_last = self.queue.range(kept..).map(|stroke| &stroke.key).eq(keys);
        if are_last {
            self.queue.truncate(kept);
        }
        are_last
    }

    /// Forgets the keys that have not been begun.
    pub(crate) fn clear(&mut self) {
        self.queue.clear();
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.current.is_some() || !self.queue.is_empty()
    }

    pub(crate) fn before_frame(&mut self, console: &mut Console) {
        if self.current.is_none() {
            self.current = self.queue.pop_front().map(|stroke| (stroke, Stage::Poised));
        }
        if let Some((stroke, Stage::Down)) = self.current {
            console.controls_mut().keypad.press(stroke.key);
        }
        self.keypad_reads = console.keypad_reads();
    }

    pub(crate) fn after_frame(&mut self, console: &mut Console) {
        let Some((stroke, stage)) = self.current else {
            return;
        };
        self.frames += 1;
        self.frames_seen += u32::from(console.keypad_reads() != self.keypad_reads);
        let (is_over, next) = match stage {
            Stage::Poised => (self.frames_seen > 0, Some(Stage::Down)),
            Stage::Down => (
                self.frames_seen > 0 && self.frames >= stroke.frames,
                Some(Stage::Up),
            ),
            // A BASIC that is busy scrolling has yet to see that the key is up.
            Stage::Up => (self.frames_seen >= stroke.frames, None),
        };
        if is_over || self.frames >= stroke.frames * PATIENCE {
            if stage == Stage::Down {
                console.controls_mut().keypad.release(stroke.key);
            }
            self.current = next.map(|stage| (stroke, stage));
            (self.frames, self.frames_seen) = (0, 0);
        }
    }
}
