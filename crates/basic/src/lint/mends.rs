//! The single changes that may mend a line: what scanners confuse, and what other BASICs have.

use std::ops::Range;

use super::finding::Change;
use super::line::Trouble;
use crate::words::WORDS;

/// What other BASICs have, and what this one has in its place.
const FOREIGN: [(&str, &str); 19] = [
    ("THEN", ""),
    ("THEN", "GOTO"),
    ("LET", ""),
    ("REM", "."),
    ("END", "STOP"),
    ("CLS", "CLEAR"),
    ("AND", "IF"),
    ("INT", ""),
    ("PEEK", "%"),
    ("INP", "&"),
    ("<>", "#"),
    ("><", "#"),
    ("!=", "#"),
    ("==", "="),
    ("=>", ">="),
    ("=<", "<="),
    (":", ";"),
    ("?", "PRINT "),
    (";", ","),
];

/// Letters and marks that stand in a number for a digit.
const FOR_DIGITS: [(&str, char); 6] = [
    ("OoQ", '0'),
    ("Ili|!", '1'),
    ("Zz", '2'),
    ("Ss", '5'),
    ("G", '6'),
    ("B", '8'),
];

/// Other characters that stand for one that they look like.
const FOR_OTHERS: [(&str, char); 12] = [
    ("0", 'O'),
    ("1l|!", 'I'),
    ("2", 'Z'),
    ("5$", 'S'),
    ("8", 'B'),
    ("<[{C", '('),
    (">]}", ')'),
    ("xX", '*'),
    ("©®", '@'),
    (".", ','),
    (",", ';'),
    ("-~", '='),
];

/// A change, and what it says of the slip.
pub(super) struct Mend {
    pub change: Change,
    pub reason: Reason,
}

pub(super) enum Reason {
    /// These words explain the slip by themselves.
    Lookalike(String),
    /// The same. The change is right even where the statement has another slip further on.
    Foreign(String),
    /// These words only add to the message.
    Missing(String),
}

/// The changes to try on a line, the likeliest first.
pub(super) fn candidates(text: &str, trouble: &Trouble) -> Vec<Mend> {
    let text: Vec<char> = text.chars().collect();
    let mut starts: Vec<usize> = (trouble.suspects.start - 1..trouble.suspects.end - 1).collect();
    // BASIC notices a slip at it or after it.
    let noticed = trouble.columns.start - 1;
    starts.sort_by_key(|&start| (start >= trouble.columns.end, start.abs_diff(noticed)));
    let mut mends = Vec::new();
    for kind in [foreign, number, misspelling, character] {
        mends.extend(starts.iter().flat_map(|&start| kind(&text, start)));
    }
    mends.extend([")", ",", ";"].map(|mark| Mend {
        change: change(noticed..noticed, mark),
        reason: Reason::Missing(format!("add \"{mark}\"")),
    }));
    mends
}

fn change(offsets: Range<usize>, text: &str) -> Change {
    Change {
        columns: offsets.start + 1..offsets.end + 1,
        text: text.to_owned(),
    }
}

/// So many characters from `start`, if there are so many.
fn slice(text: &[char], start: usize, length: usize) -> Option<String> {
    Some(text.get(start..start + length)?.iter().collect())
}

/// A keyword in small letters keeps a listing in the archivists' notation.
fn in_case_of(found: &str, word: &str) -> String {
    let is_keyword = crate::codes::keywords().any(|(_, keyword)| keyword == word.trim_end());
    if is_keyword && !found.contains(char::is_uppercase) && found.contains(char::is_lowercase) {
        word.to_ascii_lowercase()
    } else {
        word.to_owned()
    }
}

fn foreign(text: &[char], start: usize) -> Vec<Mend> {
    let mend = |&(theirs, ours): &(&str, &str)| {
        let found =
            slice(text, start, theirs.len()).filter(|it| it.eq_ignore_ascii_case(theirs))?;
        let (mut end, mut advice) = (
            start + theirs.len(),
            format!("write \"{}\"", ours.trim_end()),
        );
        if ours.is_empty() {
            let is_spaced = start > 0
                && [start - 1, end]
                    .iter()
                    .all(|&at| text.get(at).is_some_and(|it| it.is_whitespace()));
            end += usize::from(is_spaced);
            "leave it out".clone_into(&mut advice);
        }
        let words = format!("\"{theirs}\" here is from another BASIC: {advice}");
        Some(Mend {
            change: change(start..end, &in_case_of(&found, ours)),
            reason: if theirs == ";" {
                Reason::Lookalike(words)
            } else {
                Reason::Foreign(words)
            },
        })
    };
    FOREIGN.iter().filter_map(mend).collect()
}

fn meant(table: &[(&str, char)], found: char) -> Option<char> {
    let row = table
        .iter()
        .find(|(lookalikes, _)| lookalikes.contains(found));
    row.map(|&(_, meant)| meant)
}

/// A number such as `1OO`, of any length that begins here.
fn number(text: &[char], start: usize) -> Vec<Mend> {
    let digit =
        |&found: &char| meant(&FOR_DIGITS, found).or(found.is_ascii_digit().then_some(found));
    if text[..start].last().is_some_and(char::is_ascii_digit) {
        return Vec::new();
    }
    let digits: String = text[start..].iter().map_while(digit).take(5).collect();
    let mend = |length: usize| {
        let (found, digits) = (slice(text, start, length)?, &digits[..length]);
        let (letter, digit) = found.chars().zip(digits.chars()).find(|(a, b)| a != b)?;
        let is_whole = !text.get(start + length).is_some_and(char::is_ascii_digit);
        let is_plausible =
            found.contains(['O', 'o']) || found.contains(|it: char| it.is_ascii_digit());
        (is_whole && is_plausible && !digits.starts_with('0')).then(|| Mend {
            change: change(start..start + length, digits),
            reason: Reason::Lookalike(format!(
                "{found} looks like {digits}, with {letter} for {digit}"
            )),
        })
    };
    (2..=digits.len()).rev().filter_map(mend).collect()
}

/// A word with one letter wrong, lost or added; in a short word, only a lookalike.
fn misspelling(text: &[char], start: usize) -> Vec<Mend> {
    let mut mends = Vec::new();
    for word in WORDS.iter().map(|word| word.name) {
        for length in [word.len(), word.len() + 1, word.len() - 1] {
            let Some(found) = slice(text, start, length) else {
                continue;
            };
            let letter = |(found, wanted): (char, char)| {
                found.eq_ignore_ascii_case(&wanted) || meant(&FOR_OTHERS, found) == Some(wanted)
            };
            let is_lookalike = length == word.len() && found.chars().zip(word.chars()).all(letter);
            let is_near = || {
                word.len() > 2
                    && length > 2
                    && found.chars().all(char::is_alphanumeric)
                    && strsim::osa_distance(&found.to_ascii_uppercase(), word) == 1
            };
            let has_letter = found.contains(char::is_alphabetic);
            if has_letter && !found.eq_ignore_ascii_case(word) && (is_lookalike || is_near()) {
                mends.push(Mend {
                    change: change(start..start + length, &in_case_of(&found, word)),
                    reason: Reason::Lookalike(format!("{found} looks like {word}")),
                });
            }
        }
    }
    mends
}

fn character(text: &[char], start: usize) -> Vec<Mend> {
    let found = text[start];
    let mend = |meant: char| Mend {
        change: change(start..start + 1, &meant.to_string()),
        reason: Reason::Lookalike(format!("\"{found}\" looks like a slip for \"{meant}\"")),
    };
    let meanings = [meant(&FOR_DIGITS, found), meant(&FOR_OTHERS, found)];
    meanings.into_iter().flatten().map(mend).collect()
}
