//! A copy of the console, and someone who types at it a slice of time at once.

use std::sync::Arc;

use astrocade::{Console, Controls, Key};
use basic::{ERASE, GO, HALT};
use futures_lite::future::yield_now;
use tape::{Program, Recording};

use crate::operator::typist::{KEY_FRAMES, Typist, keys_for};
use crate::screen::{self, Font};

const HALT_KEY: Key = Key::at(HALT.row as u8, HALT.column as u8);
const SLICE_FRAMES: u64 = 16;
/// More than BASIC's line buffer holds.
const ERASURES: usize = 110;
/// A reply to `INPUT`, which is 1. It is no command, and no program would hold its digits.
const REPLY: (&str, &[u8]) = ("+27183÷27183", b"7183");
/// Frames in which BASIC works through the bytes that it has from a tape.
const BACKLOG_FRAMES: u32 = 180;
/// Frames in which an answer begins, after a leader of up to five seconds.
pub(super) const ANSWER_FRAMES: u32 = 400;
/// Frames with no byte that end an answer.
const QUIET_FRAMES: u32 = 90;
/// Ten minutes: six times what a full memory takes to list.
const LONGEST_ANSWER: u32 = 36_000;

/// A way to get BASIC's attention.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    /// Frames for which HALT is held, which may count only at the end of a statement.
    halt: u32,
    /// Frames for which a key is held, and that pass before the next, in which a note may sound.
    hold: u32,
    pause: u32,
    /// Whether it replies to an `INPUT` that HALT has not ended, and does not trust the screen.
    is_thorough: bool,
}

/// The quickest first. The last waits out the longest notes, of 255 frames.
pub(super) const MANNERS: [Manner; 3] = [
    Manner {
        halt: 40,
        hold: KEY_FRAMES,
        pause: 0,
        is_thorough: false,
    },
    Manner {
        halt: 600,
        hold: 18,
        pause: 20,
        is_thorough: true,
    },
    Manner {
        halt: 14_000,
        hold: 18,
        pause: 260,
        is_thorough: true,
    },
];

#[derive(Clone)]
pub(super) struct Copy {
    pub console: Console,
    font: Arc<Font>,
    manner: Manner,
}

impl Copy {
    pub fn of(console: &Console, font: &Arc<Font>) -> Self {
        let mut console = console.clone();
        console.set_drawing(false);
        console.set_sample_rate(None);
        console.record_tape(false);
        console.plug_tape_box(true);
        *console.controls_mut() = Controls::default();
        Self {
            console,
            font: font.clone(),
            manner: MANNERS[0],
        }
    }

    /// Another copy, which should be at a bare prompt. None if nothing reads the keypad.
    pub async fn at_prompt(&self, manner: Manner) -> Option<Self> {
        let mut copy = Self {
            manner,
            ..self.clone()
        };
        let is_reading = copy.console.listens_to_tape();
        copy.run(if is_reading { BACKLOG_FRAMES } else { 0 } + 2 * manner.hold)
            .await;
        copy.halt().await;
        if manner.is_thorough {
            if copy.console.keypad_reads() == self.console.keypad_reads() {
                return None;
            }
            copy.type_codes(&[ERASE; ERASURES]).await;
            copy.type_text(REPLY.0).await;
            // A program may be back in its `INPUT` at once, so HALT is down before GO is.
            copy.console.controls_mut().keypad.press(HALT_KEY);
            copy.run(2 * manner.hold).await;
            copy.enter("").await;
            copy.halt().await;
        }
        let screen = copy.screen().await;
        let typed = screen.lines().last().and_then(|row| row.strip_prefix('>'));
        // What looks like one character may be the cursor.
        let is_bare = typed.is_some_and(|typed| typed.chars().count() <= 1);
        copy.type_codes(&[ERASE; ERASURES][..if is_bare { 3 } else { ERASURES }])
            .await;
        Some(copy)
    }

    /// Whether the reply that was meant for an `INPUT` has ended a line that was not all erased.
    pub fn has_stored_in(&self, lines: &[u8]) -> bool {
        self.manner.is_thorough && lines.windows(REPLY.1.len()).any(|it| it == REPLY.1)
    }

    /// Twice, as a shift that is pending makes the first another key.
    async fn halt(&mut self) {
        for frames in [self.manner.halt, MANNERS[0].halt] {
            self.console.controls_mut().keypad.press(HALT_KEY);
            self.run(frames).await;
            self.console.controls_mut().keypad.release(HALT_KEY);
            self.run(2 * self.manner.hold + self.manner.pause).await;
        }
    }

    /// Types a line, and returns as its GO comes up, so that none of the answer need be missed.
    pub async fn enter(&mut self, line: &str) {
        self.type_text(line).await;
        self.console.record_tape(false);
        self.console.record_tape(true);
        let key = keys_for(GO)[0];
        self.console.controls_mut().keypad.press(key);
        self.run(self.manner.hold).await;
        self.console.controls_mut().keypad.release(key);
    }

    async fn type_text(&mut self, text: &str) {
        let codes = basic::typed(text).expect("the keypad has these");
        self.type_codes(&codes).await;
    }

    pub async fn type_codes(&mut self, codes: &[u8]) {
        let mut typist = Typist::default();
        for &code in codes {
            typist.queue(keys_for(code), self.manner.hold);
            while typist.is_busy() {
                typist.before_frame(&mut self.console);
                self.run(1).await;
                typist.after_frame(&mut self.console);
            }
            self.run(self.manner.pause).await;
        }
    }

    /// The bytes that a command puts on tape, from the first that follows a broken one.
    pub async fn taped_answer(&mut self, command: &str) -> Option<Vec<u8>> {
        self.enter(command).await;
        let (mut bits, mut patience) = (Vec::new(), ANSWER_FRAMES + self.manner.pause);
        for frame in 0..LONGEST_ANSWER {
            let before = bits.len();
            self.run(1).await;
            self.console.take_tape_output(&mut bits);
            let is_busy = bits[before.saturating_sub(1)..]
                .windows(2)
                .any(|it| it[0] != it[1]);
            if is_busy {
                patience = patience.max(frame + QUIET_FRAMES);
            }
            if frame > patience {
                let Program { bytes, .. } = Recording::of_bits(&bits).programs.pop()?;
                let whole = bytes.rsplit(|byte| byte.damage.is_some()).next()?;
                return Some(whole.iter().map(|byte| byte.value).collect());
            }
        }
        None
    }

    /// The text on the screen, two frames from now.
    pub async fn screen(&mut self) -> String {
        self.console.set_drawing(true);
        self.run(2).await;
        self.console.set_drawing(false);
        screen::read(self.console.picture(), &self.font)
    }

    /// After each slice of frames, [`Inquiry::advance`](super::Inquiry::advance) returns.
    pub async fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            self.console.run_frame();
            if self.console.frames().is_multiple_of(SLICE_FRAMES) {
                yield_now().await;
            }
        }
    }
}
