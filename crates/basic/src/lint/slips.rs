//! Finds the slips of typing and copying that BASIC would take without a word.

use std::collections::{HashMap, HashSet};

use super::line::{Line, Trouble};
use crate::codes::{DIVIDE, TIMES, TO};
use crate::grammar::{Fact, Kind, Oddity};
use crate::program::{split_number, starts_program, without_lead};

/// What the lines of a listing offer each other.
#[derive(Default)]
pub(super) struct Whole {
    numbers: HashSet<u16>,
    set: HashSet<u8>,
    looped: HashSet<u8>,
    /// Something that cannot be followed may set any variable.
    is_obscure: bool,
    /// Its variables are written in small letters, here and there at least.
    has_small_letters: bool,
}

impl Whole {
    pub fn of(lines: &[Line]) -> Self {
        let mut whole = Self::default();
        for line in lines {
            whole.numbers.extend(line.number);
            whole.is_obscure |= line.refusal.is_some();
            for fact in &line.facts {
                if let Kind::Sets(_) | Kind::For(_) = fact.kind {
                    whole.has_small_letters |= line.written(fact).is_lowercase();
                }
                match fact.kind {
                    Kind::Sets(letter) => whole.set.extend([letter]),
                    Kind::For(letter) => whole.looped.extend([letter]),
                    Kind::ReachesIn => whole.is_obscure = true,
                    _ => {}
                }
            }
        }
        whole
    }

    /// The slips in a line's statements.
    pub fn slips_in(&self, line: &Line) -> Vec<Trouble> {
        let slip = |fact: &Fact| Some(line.trouble(fact, self.slip(line, fact)?));
        let mut slips: Vec<_> = line.sound_facts().filter_map(slip).collect();
        slips.dedup_by_key(|slip| slip.suspects.clone());
        slips
    }

    fn slip(&self, line: &Line, fact: &Fact) -> Option<String> {
        // Unnumbered lines alone work on whatever BASIC holds.
        let is_program = !self.numbers.is_empty();
        let has = |kind: Kind| line.facts.iter().any(|fact| fact.kind == kind);
        let is_looped = |letter| self.looped.contains(&letter) || has(Kind::For(letter));
        let is_set =
            |letter| is_looped(letter) || self.set.contains(&letter) || has(Kind::Sets(letter));
        let (before, codes) = (
            &line.codes[..fact.codes.start],
            &line.codes[fact.codes.clone()],
        );
        let is_stray = || !self.has_small_letters && line.written(fact).is_lowercase();
        Some(match (&fact.kind, codes) {
            (Kind::Jump(number), _) if is_program && !self.numbers.contains(number) => {
                format!("it goes to line {number}, which is missing")
            }
            (&Kind::Next(letter), _) if is_program && !is_looped(letter) => {
                format!("no FOR begins a loop on {}", char::from(letter))
            }
            (&Kind::Reads(letter), _) if is_program && !self.is_obscure && !is_set(letter) => {
                format!("{} is read, and never set", char::from(letter))
            }
            (Kind::Reads(b'L' | b'O'), _) if is_program && is_stray() => {
                format!("a small {} is read as a variable", line.written(fact))
            }
            (Kind::Oddity(Oddity::TooLarge), _) => {
                "BASIC answers HOW? to a number above 32767".to_owned()
            }
            (Kind::Oddity(Oddity::BareIf), _) => "nothing follows this IF".to_owned(),
            (Kind::Oddity(_), [b'.', b'0'..=b'9', ..])
                if before.last().is_some_and(u8::is_ascii_digit) =>
            {
                "numbers are whole, and a full stop begins a remark".to_owned()
            }
            (Kind::Oddity(_), [b'.', ..]) => return None,
            (Kind::Oddity(Oddity::Ignored), _) => "BASIC never reads this far".to_owned(),
            (Kind::Oddity(Oddity::RunOn), [b':', ..]) => {
                "a colon begins a statement for the tape".to_owned()
            }
            _ => return None,
        })
    }
}

/// For each line, what is amiss with its place among the others.
pub(super) fn misplacings(lines: &[Line]) -> Vec<Option<String>> {
    let mut next_numbers = vec![None; lines.len()];
    for index in (1..lines.len()).rev() {
        next_numbers[index - 1] = lines[index].number.or(next_numbers[index]);
    }
    let mut stored = HashMap::new();
    let misplacing = |(index, line): (usize, &Line)| {
        let before = lines[..index].last();
        if let Some(before) = before.filter(|it| continues(line, it, next_numbers[index])) {
            return Some(format!(
                "this looks like the rest of line {}; BASIC takes it as a line by itself",
                before.place
            ));
        } else if starts_program(&line.codes) {
            // What follows is another program.
            stored.clear();
        }
        let earlier = stored.insert(line.number?, line.place)?;
        let is_deleted = split_number(&line.codes).1.is_empty();
        (!is_deleted)
            .then(|| format!("line {earlier} has the same number, and this one replaces it"))
    };
    lines.iter().enumerate().map(misplacing).collect()
}

/// Whether a line is what a magazine's column, or a mail program, broke off the one before.
fn continues(line: &Line, before: &Line, next_number: Option<u16>) -> bool {
    let is_joint = |code: u8| matches!(code, b';' | b'+' | b'-' | b'=' | TIMES | DIVIDE | TO);
    let (Some(first), Some(number)) = (line.code().next(), before.number) else {
        return false;
    };
    if line.number.is_some() {
        return (is_joint(first) || b",)".contains(&first)) && line.number < before.number;
    }
    let indent = |line: &Line| line.codes.len() - without_lead(&line.codes).len();
    let is_torn = before.code().last().is_some_and(is_joint) || is_joint(first);
    // Tapes do end with unnumbered lines, which set variables and start the program.
    let is_last_word = first == b':' || starts_program(&line.codes);
    (first != b':' && next_number > Some(number))
        || (!is_last_word && (is_torn || indent(line) > indent(before)))
}
