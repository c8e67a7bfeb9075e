//! The cassette deck: moves a tape past the console in emulated time.

mod cue;
mod findings;
mod mixer;
mod packing;
mod place;
mod recorder;
mod reel;
mod section;
mod speech;
mod tape;

use astrocade::{CLOCK_HZ, Console, FRAME_HZ};
use serde::{Deserialize, Serialize};

pub(crate) use self::tape::Source;
pub use self::tape::Tape;
use cue::Cue;
pub use mixer::Mixer;
pub use place::counter;
pub use recorder::{Saved, TapeRecorder};
pub(crate) use reel::Origin;
use reel::Signal;
pub use section::{Section, SectionKind};
pub use speech::SpeechPacking;

/// The console is handed its input this far ahead: a little more than the longest frame.
const LOOK_AHEAD: u64 = (1.05 * CLOCK_HZ / FRAME_HZ) as u64;
/// The longest that BASIC is taken to lag behind the tape.
const MOST_BACKLOG: u64 = (5.0 * CLOCK_HZ) as u64;

/// The deck beside a [`Machine`](crate::Machine), whose methods work its keys.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Deck {
    tape: Option<Tape>,
    /// Z80 clocks from the start of the tape.
    position: u64,
    /// The first event that the console has not been handed.
    next_event: usize,
    playing: bool,
    /// Whether the console has listened since play was pressed. Only then does the deck stop by
    /// itself after a program.
    heard: bool,
    /// Clocks for which BASIC may still be working through what it has read.
    backlog: u64,
}

impl Deck {
    /// The tape that is in it.
    pub fn tape(&self) -> Option<&Tape> {
        self.tape.as_ref()
    }

    /// Whether the tape is moving.
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// Seconds from the start of the tape.
    pub fn seconds(&self) -> f64 {
        place::seconds(self.position)
    }

    /// How much of a program has gone by, from 0 to 1, while the console is reading one.
    pub fn progress(&self) -> Option<f32> {
        let &Cue { start, stop, .. } = self
            .program_ahead()
            .filter(|_| self.playing && self.heard)?;
        Some(self.position.saturating_sub(start) as f32 / (stop.saturating_sub(start) + 1) as f32)
    }

    /// The bytes of the program that is next, and the place by which BASIC has been given all of
    /// them but for the line that starts it.
    pub(crate) fn coming_program(&self) -> Option<(Vec<u8>, u64)> {
        let reel = self.tape.as_ref()?.reel.clone();
        let program = reel.cues.iter().position(|cue| cue.stop > self.position)?;
        let tape = Tape { reel, program };
        Some((
            tape.bytes()?,
            tape.cue().starting_line.unwrap_or(tape.cue().stop),
        ))
    }

    pub(crate) fn has_reached(&self, place: u64) -> bool {
        self.position >= place
    }

    pub(crate) fn has_just_loaded(&self) -> bool {
        self.backlog > 0
    }

    /// Whether the tape has left the place that it was wound to when it was put in.
    pub(crate) fn has_moved(&self) -> bool {
        self.tape
            .as_ref()
            .is_some_and(|tape| ![tape.cue().start, tape.introduction()].contains(&self.position))
    }

    /// Seconds of tape that pass in a second: those of the next program, or else of the last.
    fn pace(&self) -> f64 {
        let last = || self.tape.as_ref()?.reel.cues.last();
        self.program_ahead()
            .or_else(last)
            .map_or(1.0, |cue| cue.pace)
    }

    /// The place that the head reaches in so many clocks.
    fn place_after(&self, clocks: u64) -> u64 {
        self.position
            .saturating_add((clocks as f64 * self.pace()) as u64)
    }

    fn program_ahead(&self) -> Option<&Cue> {
        let cues = &self.tape.as_ref()?.reel.cues;
        cues.iter().find(|cue| cue.stop > self.position)
    }

    /// Changes the tape, and winds it to its program.
    pub(crate) fn insert(&mut self, tape: Tape) {
        let start = tape.cue().start;
        self.tape = Some(tape);
        self.wind_to(start);
    }

    /// Winds to so many seconds from the start. A tape that was playing plays on.
    pub(crate) fn seek(&mut self, seconds: f64) {
        let was_playing = self.playing;
        self.wind_to(place::place(seconds));
        self.playing = was_playing;
    }

    /// Goes on as if the console had not listened to it.
    pub(crate) fn forget_listener(&mut self) {
        (self.heard, self.backlog) = (false, 0);
    }

    /// As [`Deck::seek`], but only within what lies between the coming program and the one before,
    /// and not at all once the program has begun. False if that is in the way.
    pub(crate) fn seek_before_program(&mut self, seconds: f64) -> bool {
        let Some(tape) = &self.tape else { return false };
        let cues = &tape.reel.cues;
        let passed = cues.partition_point(|cue| cue.stop <= self.position);
        let Some(coming) = cues.get(passed).filter(|cue| self.position <= cue.start) else {
            return false;
        };
        let earliest = cues[..passed].last().map_or(0, |cue| cue.stop);
        let sought = place::place(seconds);
        self.position = sought.max(earliest).min(coming.start);
        self.next_event = tape.reel.events_before(self.position);
        self.position == sought
    }

    pub(crate) fn wind_to(&mut self, position: u64) {
        if let Some(Tape { reel, .. }) = &self.tape {
            self.position = position.min(reel.length);
            self.next_event = reel.events_before(self.position);
        }
        self.stop();
    }

    pub(crate) fn play(&mut self) {
        self.playing = self.tape.is_some();
    }

    pub(crate) fn stop(&mut self) {
        (self.playing, self.heard) = (false, false);
    }

    /// Where the tape will stop by itself.
    fn end(&self, tape: &Tape) -> u64 {
        self.program_ahead()
            .filter(|_| self.heard)
            .map_or(tape.reel.length, |cue| cue.stop)
    }

    /// Hands the console what passes the head in the coming frame.
    pub(crate) fn before_frame(&mut self, console: &mut Console) {
        let Some(tape) = self.tape.as_ref().filter(|_| self.playing) else {
            return;
        };
        // Nothing shows whether a program is listening at the jack.
        self.heard |= console.listens_to_tape() || tape.reel.signal == Signal::Levels;
        let horizon = self.end(tape).min(self.place_after(LOOK_AHEAD));
        let (now, pace) = (console.cycles(), self.pace());
        while let Some(&(place, level)) = tape.reel.events.get(self.next_event)
            && place < horizon
        {
            let at = now + (place.saturating_sub(self.position) as f64 / pace) as u64;
            match tape.reel.signal {
                Signal::Bits => console.feed_tape_bit(at, level),
                Signal::Levels => console.feed_jack_level(at, level),
            }
            self.next_event += 1;
        }
    }

    pub(crate) fn after_frame(&mut self, clocks: u64) {
        self.backlog = if self.heard {
            MOST_BACKLOG
        } else {
            self.backlog.saturating_sub(clocks)
        };
        let Some(tape) = self.tape.as_ref().filter(|_| self.playing) else {
            return;
        };
        let end = self.end(tape);
        self.position = end.min(self.place_after(clocks));
        if self.position == end {
            self.stop();
        }
    }
}
