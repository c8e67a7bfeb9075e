//! Finds out whether BASIC has taken all of a tape, from its screen and by asking a copy of it.
//!
//! Nothing depends on the answer: the load goes on either way. A BASIC whose answers cannot be
//! understood gets the benefit of the doubt.

use std::sync::Arc;

use astrocade::Console;
use basic::Dialect;
use serde::{Deserialize, Serialize};

use super::Inquiry;
use super::trial::Trial;
use crate::deck::Deck;
use crate::notice::Notice;
use crate::screen::{self, Complaint, Font, LeftEdge};

/// Reactions in which BASIC works through what it has buffered, or prints an answer.
const PATIENCE: usize = 4;

/// A load that is being watched.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct LoadCheck {
    bytes: Arc<[u8]>,
    /// The place on the tape at which all lines should be in, and none has been run.
    due: u64,
    /// The first line that BASIC would neither store nor run, in words.
    refusal: Option<String>,
    /// Whether BASIC has said that it has no room.
    was_sorry: bool,
    #[serde(skip)]
    edge: LeftEdge,
}

/// Whether the latest command on the screen is a bare `:INPUT`, after which lines are stored.
pub(super) fn is_input_typed(text: &str) -> bool {
    screen::commands(text).rev().take(2).any(is_input)
}

fn is_input(command: &str) -> bool {
    let squeezed = command.replace(' ', "");
    (squeezed.strip_prefix(":INPUT")).is_some_and(|cursor| cursor.chars().count() <= 1)
}

impl LoadCheck {
    /// For the program that the deck has begun to play.
    pub fn begin(deck: &Deck) -> Option<Self> {
        let (bytes, due) = deck.coming_program()?;
        Some(Self {
            bytes: bytes.into(),
            due,
            refusal: None,
            was_sorry: false,
            edge: LeftEdge::default(),
        })
    }

    /// Call after each frame. Says whether it is time to [conclude](Self::conclude).
    pub fn watch(&mut self, console: &Console, deck: &Deck, font: &Font) -> bool {
        if self.edge.has_changed(console.picture()) {
            self.note_complaints(console, font);
        }
        deck.has_reached(self.due)
    }

    /// What went wrong, if anything did.
    pub fn conclude(mut self, console: &Console, font: &Arc<Font>) -> Option<Notice> {
        let mut trial = Trial::new(console, font);
        for _ in 0..PATIENCE {
            trial.react();
            self.note_complaints(&trial.copy, font);
        }
        let loss = self.loss(trial, font).map(Notice::LoadIncomplete);
        loss.or(self.refusal.map(Notice::LineRefused))
    }

    fn note_complaints(&mut self, console: &Console, font: &Font) {
        let mut complaints = screen::complaints(console.picture(), font);
        // What lies above the `:INPUT` is from before the load.
        complaints.retain(|it| !screen::commands(&it.below).any(is_input));
        self.was_sorry |= complaints.iter().any(|it| it.word == "SORRY");
        let refusal = || complaints.iter().find_map(|it| self.refusal_in(it));
        self.refusal = self.refusal.clone().or_else(refusal);
    }

    fn refusal_in(&self, complaint: &Complaint) -> Option<String> {
        let (word, command) = (complaint.word, complaint.command.as_ref()?);
        let lines = self.bytes.split_inclusive(|&code| code == basic::GO);
        let mut commands = lines.filter(|line| !basic::has_numbered_line(line));
        // What becomes of a numbered line is seen in memory, as a later one may replace it. The
        // prompt of the console that saved the tape is no line at all.
        let is_excused = basic::has_numbered_line(command.as_bytes())
            || command.starts_with('>')
            || commands.any(|line| basic::may_print(line, word));
        (!is_excused).then(|| format!("BASIC said {word} to the line {command}"))
    }

    /// What the program in memory lacks.
    fn loss(&self, mut trial: Trial, font: &Arc<Font>) -> Option<String> {
        let sent = basic::stored_lines(&self.bytes);
        let listing = Inquiry::of_contents(&trial.copy, font, Some(Dialect::Bally));
        // Listing it takes half as long as the load did, so the quick question goes first.
        if sent.is_empty() || trial.free_bytes() == Some(basic::free_bytes(&sent)) {
            return None;
        }
        let Ok(contents) = listing.finish() else {
            return lack(basic::free_bytes(&sent)).filter(|_| self.was_sorry);
        };
        let mut held = basic::stored_lines(&contents.to_tape());
        // Only sizes are compared, as a tape's unnumbered lines may have poked the text.
        let size_held = |number| held.get(number).map_or(0, Vec::len);
        let (number, text) = sent.iter().find(|&(it, text)| size_held(it) < text.len())?;
        let first = match size_held(number) {
            0 => format!("line {number} was not stored"),
            size => format!("line {number} has only {size} of its {} bytes", text.len()),
        };
        held.extend(sent);
        let lack = lack(basic::free_bytes(&held)).filter(|_| self.was_sorry);
        Some(
            lack.map(|lack| format!("{lack}, and {first}"))
                .unwrap_or(first),
        )
    }
}

fn lack(free_bytes: isize) -> Option<String> {
    match free_bytes {
        0.. => None,
        -1 => Some("1 byte of memory is lacking".to_owned()),
        _ => Some(format!("{} bytes of memory are lacking", -free_bytes)),
    }
}

impl Trial<'_> {
    fn free_bytes(&mut self) -> Option<isize> {
        // The first byte of the next line may have come.
        self.type_codes(&[basic::ERASE]);
        self.type_codes(&basic::typed("PRINT SZ\n").ok()?);
        (0..PATIENCE).find_map(|_| {
            let screen = self.screen_after_reaction();
            let (answer, _prompt) = screen.rsplit_once("SZ\n")?.1.split_once('>')?;
            answer.trim().parse().ok()
        })
    }
}
