//! Rewriting expectations to what was found.

use std::collections::HashMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::path::{Path, PathBuf};

use machine::{Cause, Error};

use super::{Case, Outcome, name};
use crate::files;
use crate::opener::one_name;
use crate::script::{self, Failure, Found, Miss, Problem};

/// One expectation that was rewritten.
pub struct Change {
    /// Its line in the script.
    pub line: usize,
    /// What it was and what it is, in words.
    pub account: String,
}

/// A line, the file that it names, and what that is to hold.
type NewPicture<'a> = (usize, &'a Path, &'a [u8]);

/// Rewrites the scripts and pictures of one case after another.
#[derive(Default)]
pub struct Updater {
    /// For each picture's file, the first step that expected it and a hash of what that found.
    claims: HashMap<PathBuf, (String, u64)>,
    hasher: RandomState,
}

impl Updater {
    /// Rewrites what a case found to differ, unless the program proved faulty, and says what that
    /// was. If it cannot, the case fails.
    pub fn update(&mut self, outcome: &mut Outcome) -> Vec<Change> {
        let mut changes = Vec::new();
        if let Some((case, found)) = outcome.to_update.take() {
            let written = (self.claim_pictures(&case, &found))
                .and_then(|pictures| write(&case, &found, &pictures, &mut changes));
            if let Err(failure) = written {
                outcome.failure.get_or_insert(failure);
            }
        }
        changes.sort_by_key(|change| change.line);
        changes
    }

    /// The pictures to write. No file can be made to hold two.
    fn claim_pictures<'a>(
        &mut self,
        case: &Case,
        found: &'a [(usize, Found)],
    ) -> Result<Vec<NewPicture<'a>>, Failure> {
        let (mut pictures, mut claims) = (Vec::new(), HashMap::new());
        for (line, found) in found {
            let Found::Picture(path, png, is_same) = found else {
                continue;
            };
            let (key, hash) = (one_name(path), self.hasher.hash_one(png));
            match self.claims.get(&key).or(claims.get(&key)) {
                Some((_, other)) if *other == hash => {}
                Some((first, _)) => {
                    let why = format!("{first} has another picture for {}", path.display());
                    let miss = Miss::shown_by(why, "Give each its own file.\n".to_owned());
                    return Err(case.script.failure(Some(*line), Problem::Missed(miss)));
                }
                None => {
                    claims.insert(key, (format!("{}, line {line}", name(&case.path)), hash));
                    pictures.extend((!is_same).then_some((*line, &**path, &**png)));
                }
            }
        }
        self.claims.extend(claims);
        Ok(pictures)
    }
}

fn write(
    case: &Case,
    found: &[(usize, Found)],
    pictures: &[NewPicture],
    changes: &mut Vec<Change>,
) -> Result<(), Failure> {
    let unwritten = |line, error: Error| case.script.failure(line, Problem::File(error.into()));
    changes.extend(rewrite_script(case, found).map_err(|error| unwritten(None, error))?);
    for &(line, path, file) in pictures {
        let how = if path.exists() { "rewritten" } else { "made" };
        files::write(path, file).map_err(|error| unwritten(Some(line), error))?;
        // They showed a difference that is gone.
        for leftover in ["actual.png", "difference.png"] {
            let _ = fs::remove_file(path.with_extension(leftover));
        }
        let account = format!("{} was {how}", path.display());
        changes.push(Change { line, account });
    }
    Ok(())
}

/// A stretch of a text, and the ASCII that takes its place.
type Edit = (Range<usize>, String);

fn rewrite_script(case: &Case, found: &[(usize, Found)]) -> Result<Vec<Change>, Error> {
    let text = case.script.text();
    let lines: Vec<_> = script::lines(text).collect();
    let (mut all_edits, mut changes) = (Vec::new(), Vec::new());
    for &(line, ref found) in found {
        let old = lines[line - 1].split('#').next().unwrap_or_default().trim();
        let edits = edits(old, found);
        if !edits.is_empty() {
            let account = format!("{old} became {}", edited(old, &edits));
            changes.push(Change { line, account });
        }
        let start = offset(text, old);
        let moved = |(range, new): Edit| (start + range.start..start + range.end, new);
        all_edits.extend(edits.into_iter().map(moved));
    }
    if !all_edits.is_empty() {
        let unusable = |why: Cause| Error::unusable(case.path.display(), why);
        let file = fs::read(&case.path).map_err(|error| unusable(error.into()))?;
        let file = edited_file(&file, text, &all_edits).ok_or_else(|| {
            let why = "not updated: it has changed since it was read, or is in an encoding that \
                         cannot be kept; save it as UTF-8";
            unusable(Cause::Malformed(why.into()))
        })?;
        files::write(&case.path, &file)?;
    }
    Ok(changes)
}

/// Where a part of a text begins in it.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// What makes a step, without its comment, expect what was found.
fn edits(step: &str, found: &Found) -> Vec<Edit> {
    let words = step.split(|it: char| it.is_whitespace() || it == ',');
    let operands = words.filter(|word| !word.is_empty()).skip(1);
    let edit = |(old, new): (&str, String)| {
        let start = offset(step, old);
        (old != new).then(|| (start..start + old.len(), new))
    };
    let replacements: Vec<_> = match found {
        Found::Picture(..) => Vec::new(),
        Found::Reply(reply) => operands.zip([reply.to_string()]).collect(),
        Found::Score(scores) => operands.zip(scores.map(|it| it.to_string())).collect(),
        Found::Bytes(bytes) => (operands.skip(1).zip(bytes))
            .filter_map(|(old, &byte)| Some((old, in_notation_of(old, byte?))))
            .collect(),
        Found::Board(board) => {
            let squares = operands.flat_map(|row| row.matches(['W', 'B', 'w', 'b', '.']));
            let pairs = squares.zip(board.to_string().into_bytes());
            let differing =
                pairs.filter(|(old, new)| !old.as_bytes().eq_ignore_ascii_case(&[*new]));
            differing
                .map(|(old, new)| (old, char::from(new).into()))
                .collect()
        }
    };
    replacements.into_iter().filter_map(edit).collect()
}

fn in_notation_of(old: &str, byte: u8) -> String {
    if old.bytes().all(|it| it.is_ascii_digit()) {
        byte.to_string()
    } else if old.starts_with("0x") {
        format!("0x{byte:02X}")
    } else {
        format!("${byte:02X}")
    }
}

/// The edits are in order.
fn edited(text: &str, edits: &[Edit]) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for (range, new) in edits {
        result.extend([&text[done..range.start], new]);
        done = range.end;
    }
    result + &text[done..]
}

/// The file that holds `text`, edited, with every other byte as it was.
fn edited_file(file: &[u8], text: &str, edits: &[Edit]) -> Option<Vec<u8>> {
    type Encoder = fn(&str) -> Vec<u8>;
    let utf8: Encoder = |text| text.into();
    let little: Encoder = |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Encoder = |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    // Right for ASCII, and of the right length for the rest, which is copied.
    let code_page: Encoder = |text| text.chars().map(|it| it as u8).collect();
    let holds = |file: &[u8], text: &str| basic::decode_text(file).is_ok_and(|it| it == text);
    let wanted = edited(text, edits);
    let mut attempts = [utf8, little, big, code_page].into_iter().map(|encode| {
        let mark = encode("\u{FEFF}");
        let (mut result, mut rest, mut done) = (Vec::new(), file, 0);
        let mut lead = if file.starts_with(&mark) {
            mark.len()
        } else {
            0
        };
        for (range, new) in edits {
            let kept = std::mem::take(&mut lead) + encode(&text[done..range.start]).len();
            result.extend(rest.split_off(..kept)?.iter().chain(&encode(new)));
            rest.split_off(..encode(&text[range.clone()]).len())?;
            done = range.end;
        }
        Some([&result, rest].concat()).filter(|result| holds(result, &wanted))
    });
    holds(file, text).then(|| attempts.find_map(|result| result))?
}
