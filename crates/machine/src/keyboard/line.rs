//! A line that is being typed at BASIC's prompt.
//!
//! A keyword is one key on the console, and BASIC does not know it spelled out. Letters that may
//! yet become one are held back, as erasing them afterwards would show on a tape being saved.

use serde::{Deserialize, Serialize};

use super::verbatim;
use crate::machine::Machine;

/// Besides the keywords, the spellings whose start means something else.
const PHRASES: [&str; 8] = [
    "GO TO", "GO SUB", "STOP", "IFOR", "*PRINT", "* PRINT", "*(", "* (",
];
/// BASIC's line buffer holds no more codes.
const LONGEST_LINE: usize = 104;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Line {
    text: String,
    /// What BASIC has been given for it.
    given: Vec<u8>,
}

impl Line {
    /// A line that BASIC has been given already.
    pub(super) fn begun_with(text: String) -> Self {
        let given = codes(&text);
        Self { text, given }
    }

    /// The end of the text, which BASIC has yet to be given.
    pub(super) fn held(&self) -> &str {
        let is_given =
            |&end: &usize| self.text.is_char_boundary(end) && self.is_given(&self.text[..end]);
        &self.text[(0..=self.text.len()).rfind(is_given).unwrap_or(0)..]
    }

    fn is_given(&self, text: &str) -> bool {
        self.given.starts_with(&codes(text))
    }

    pub(super) fn push(&mut self, character: char, machine: &mut Machine) {
        if self.given.len() >= LONGEST_LINE {
            return;
        }
        let before = self.text.clone();
        self.text.push(character);
        let all = codes(&self.text);
        // A slip in the middle of a keyword can be mended before BASIC sees it.
        let may_be_slip = character.is_ascii_alphabetic()
            && all.last().copied().and_then(basic::keyword).is_none()
            && settled(&before) < codes(&before).len();
        let count = settled(if may_be_slip { &before } else { &self.text });
        self.give(count, machine);
    }

    /// Takes back a letter that is held, or else one code, which may be a whole keyword.
    pub(super) fn erase(&mut self, machine: &mut Machine) {
        if !self.held().is_empty() {
            self.text.pop();
        } else if let Some(code) = self.given.pop() {
            machine.queue_erase(code);
            self.text.truncate(self.text.len() - self.held().len());
        } else {
            machine.queue_codes(&[basic::ERASE]);
        }
    }

    /// Changes the whole text. What is new in it is held, so it is quick to change again.
    pub(super) fn replace(&mut self, text: &str, machine: &mut Machine) {
        text.clone_into(&mut self.text);
        self.give(0, machine);
    }

    /// Gives BASIC the rest and GO, and returns the text.
    pub(super) fn enter(mut self, machine: &mut Machine) -> String {
        self.give(usize::MAX, machine);
        machine.queue_codes(&[basic::GO]);
        self.text
    }

    /// Sees that BASIC has the first `count` codes, and none that the text has lost by editing.
    fn give(&mut self, count: usize, machine: &mut Machine) {
        let all = codes(&self.text);
        let kept = shared_length(&all, &self.given);
        for code in self.given.drain(kept..).rev() {
            machine.queue_erase(code);
        }
        let new = &all[kept..count.clamp(kept, all.len())];
        machine.queue_codes(new);
        self.given.extend(new);
    }
}

pub(super) fn codes(text: &str) -> Vec<u8> {
    basic::typed(&verbatim::in_braces(text)).unwrap_or_default()
}

fn shared_length(one: &[u8], other: &[u8]) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}

/// How many of a text's codes stay as they are, however it goes on.
fn settled(text: &str) -> usize {
    let now = codes(text);
    (0..=u8::MAX)
        .filter_map(basic::keyword)
        .chain(PHRASES)
        .flat_map(|word| (1..word.len()).map(|cut| word.split_at(cut)))
        .filter(|(start, _)| text.ends_with(start))
        .map(|(_, rest)| shared_length(&now, &codes(&[text, rest].concat())))
        .fold(now.len(), usize::min)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_settled_never_changes() {
        let pieces: Vec<&str> = (0..=u8::MAX)
            .filter_map(basic::keyword)
            .chain(PHRASES)
            .chain(["I", "S", "P", "O", "=1", ";", "\"", "."])
            .collect();
        for (first, second) in pieces
            .iter()
            .flat_map(|a| pieces.iter().map(move |b| (a, b)))
        {
            for start in ["", "A", "FOR A="] {
                let text = [start, first, second].concat();
                for end in 0..text.len() {
                    let part = &text[..end];
                    let given = &codes(part)[..settled(part)];
                    assert!(codes(&text).starts_with(given), "{part} of {text}");
                }
            }
        }
    }
}
