//! Notices that a BASIC program has stopped with `WHAT?`, `HOW?` or `SORRY`.
//!
//! A program may print those words itself, so what the screen shows is held against the program:
//! the message is BASIC's if the program has no way to print it, or if it is followed by one of
//! the program's own lines with a `?` put in.

use std::fmt;

use super::Machine;
use crate::deck::Tape;
use crate::screen::{self, Complaint, LeftEdge};

/// Frames between two looks at the screen. Typing the next command takes longer.
const GLANCE_FRAMES: u64 = 16;
/// Frames that BASIC is given to finish a message that it has begun.
const MESSAGE_FRAMES: u32 = 900;
/// A command that gives the text another brightness than its background.
const CONTRAST: &str = "FC=BC+4";

/// The error with which BASIC has stopped a program.
#[derive(Clone, Debug)]
pub struct BasicError {
    word: &'static str,
    /// The faulty line as BASIC showed it, with its number first.
    line: Option<String>,
    screen: String,
}

impl BasicError {
    /// Whether whoever looked for this phrase on the screen was looking for this error.
    pub fn is_meant_by(&self, phrase: &str) -> bool {
        let phrase = phrase.trim().to_uppercase();
        let is_of_line = |line: &String| phrase.contains('?') && screen::holds(line, &phrase);
        let names_word = phrase
            .split_whitespace()
            .any(|word| word == self.word || phrase == self.word.trim_end_matches('?'));
        (names_word && screen::holds(&self.screen, &phrase)) || self.line.iter().any(is_of_line)
    }
}

impl fmt::Display for BasicError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the program stopped with {}", self.word)?;
        match self.line.as_ref().and_then(|line| line.split_once(' ')) {
            Some((number, text)) => write!(formatter, " in line {number}: {text}"),
            None => Ok(()),
        }
    }
}

/// Watches a running machine for a [`BasicError`].
#[derive(Clone, Default)]
pub struct ErrorWatch {
    /// The word and the line of the complaint that is on the screen, and has been examined.
    examined: Option<(&'static str, Option<String>)>,
    edge: LeftEdge,
}

impl ErrorWatch {
    /// To be called after every frame. It reports an error once.
    pub fn observe(&mut self, machine: &Machine) -> Option<BasicError> {
        let is_due = machine.console().frames().is_multiple_of(GLANCE_FRAMES);
        is_due.then(|| self.look(machine))?
    }

    /// To be called when the run is over, for an error that has yet to show in full.
    pub fn conclude(&mut self, machine: &Machine) -> Option<BasicError> {
        machine.dialect()?;
        let mut copy = machine.clone();
        let picture = machine.picture();
        let is_blank = (0..80).all(|y| (0..30).all(|x| picture.pixel(x, y) == picture.pixel(0, 0)));
        if is_blank && !machine.is_loading() {
            // The program may have hidden the text, by giving it the colour of its background.
            copy.queue_codes(&basic::typed(&format!("{CONTRAST}\n")).ok()?);
            while copy.is_typing() {
                copy.step();
            }
            copy.run_frames(30);
            return self
                .look(&copy)
                .filter(|_| copy.shows(&format!(">{CONTRAST}")));
        }
        for _ in 0..MESSAGE_FRAMES / 30 {
            let error = self.look(&copy);
            let is_settled = copy
                .text()
                .lines()
                .last()
                .is_some_and(|row| row.contains('>'));
            if error.is_some() || is_settled || !copy.may_show_error() {
                return error;
            }
            copy.run_frames(30);
        }
        None
    }

    fn look(&mut self, machine: &Machine) -> Option<BasicError> {
        let is_watched = machine.dialect().is_some() && !machine.is_loading();
        if !is_watched {
            self.edge = LeftEdge::default();
        } else if !self.edge.has_changed(machine.picture()) {
            return None;
        }
        let found = is_watched.then(|| screen::complaints(machine.picture(), machine.font()));
        let Some(complaint) = found.and_then(|mut all| all.pop()) else {
            self.examined = None;
            return None;
        };
        let Complaint { word, line, .. } = complaint.clone();
        let seen = (word, line.clone());
        let is_new = self.examined.replace(seen.clone()) != Some(seen);
        (is_new && is_basics(&complaint, machine)).then(|| BasicError {
            word,
            line,
            screen: machine.text(),
        })
    }
}

/// Whether it is BASIC that complains, and of the program.
fn is_basics(complaint: &Complaint, machine: &Machine) -> bool {
    let word = complaint.word;
    let runs_program = |command: &String| {
        let starts = ["RUN", "GOTO", "GOSUB"]
            .iter()
            .any(|it| command.contains(it));
        starts && !command.contains(word) && !basic::has_numbered_line(command.as_bytes())
    };
    if complaint.line.is_none() && !complaint.command.iter().all(runs_program) {
        return false;
    }
    let listed = machine.list_program().finish().map(|it| it.to_tape());
    let on_tape = || machine.deck().tape().and_then(Tape::bytes);
    let Some(program) = listed.ok().or_else(on_tape) else {
        return complaint.line.is_some();
    };
    let is_ambiguous = basic::may_print(&program, word);
    let Some((number, shown)) = complaint.line.as_ref().and_then(|it| it.split_once(' ')) else {
        return !is_ambiguous && complaint.line.is_none();
    };
    let lines = basic::stored_lines(&program);
    let stored = number.parse().ok().and_then(|number| lines.get(&number));
    stored.is_some_and(|text| !is_ambiguous || is_marked(shown, &basic::shown(text)))
}

/// Whether `shown` is `text` with a `?` put in. What was on the screen before may follow it.
fn is_marked(shown: &str, text: &str) -> bool {
    // A font may have one glyph for 0 and O.
    let plain = |text: &str| text.replace([' ', '?'], "").replace('O', "0");
    let marks = |text: &str| text.matches('?').count();
    plain(shown).starts_with(&plain(text)) && marks(shown) > marks(text)
}
