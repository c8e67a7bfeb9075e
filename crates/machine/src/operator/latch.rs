//! Keeps a quick tap from being missed by a slow program.

use astrocade::Switches;
use serde::{Deserialize, Serialize};

/// Holds a tap of one hand control until the program has had a chance to read it, whatever the
/// program is. One that reads in every frame gets no lag.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Latch {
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

    /// The taps that the socket should show in the coming frame, besides what is still held. Call
    /// it before every frame, with what has been `pressed` since the last and the socket's
    /// [count of reads](astrocade::Console::hand_reads).
    pub fn update(&mut self, pressed: Switches, reads: u64) -> Switches {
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
