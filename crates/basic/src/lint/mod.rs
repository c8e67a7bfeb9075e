//! Checks a listing, as a person would want it checked before running it.
//!
//! Errors are found first, each with the change that would mend it. Warnings are then found in
//! the lines as mended, so that one slip makes one finding.

mod finding;
mod line;
mod mends;
mod slips;

use serde::Serialize;

use crate::codes::{RUN, is_assigned};
use crate::error::{Error, ListingError};
use crate::limits::{MOST_REMARKS, TEXT_BYTES};
use crate::notation::Style;
use crate::{listing, program};
pub use finding::{Change, Finding, Severity};
use line::{Line, Trouble};
use mends::{Mend, Reason};
use slips::Whole;

/// What [`lint`] makes of a listing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Lint {
    /// The text that was checked. For tape bytes, it is as [`write_listing`](crate::write_listing)
    /// gives them.
    #[serde(skip)]
    pub text: String,
    /// In the order of the text.
    pub findings: Vec<Finding>,
    /// How many more there are, beyond those that are worth wording.
    pub omitted: usize,
    /// The bytes that the program takes.
    pub used: usize,
    /// The bytes that it leaves, which is `SZ`.
    pub free: usize,
}

impl Lint {
    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        let is_error = |finding: &Finding| finding.severity == Severity::Error;
        self.findings.iter().any(is_error)
    }
}

/// Checks a file: a listing in any notation and encoding, or tape bytes. It fails only for a file
/// that has no lines to check.
pub fn lint(file: &[u8]) -> Result<Lint, ListingError> {
    Ok(lint_text(&listing::listing_text(file)?))
}

/// Checks a text whose lines end with line feeds, as an editor has it.
pub fn lint_text(text: &str) -> Lint {
    let style = Style::of(text.lines());
    let written = lines_to_check(text, style);
    let mut checker = Checker {
        style,
        whole: Whole::of(&written),
        findings: Vec::new(),
        omitted: 0,
    };
    let mended: Vec<Line> = written.iter().map(|line| checker.errors(line)).collect();
    let size = program::size(written.iter().map(|line| &line.codes[..]));
    if let Some(index) = size.first_overflow {
        let message = Error::ProgramTooLong(size.peak).to_string();
        checker.note_of_line(Severity::Error, &written[index], message);
    }
    checker.whole = Whole::of(&mended);
    for ((line, mended), misplacing) in written.iter().zip(&mended).zip(slips::misplacings(&mended))
    {
        if let Some(message) = misplacing {
            checker.note_of_line(Severity::Warning, line, message);
        }
        // A change of another length would put the columns out.
        let is_aligned = line.text.chars().count() == mended.text.chars().count();
        checker.warnings(if is_aligned { mended } else { line });
    }
    let mut findings = checker.findings;
    findings.sort_by_key(|finding| (finding.line, finding.columns.start));
    Lint {
        text: text.to_owned(),
        findings,
        omitted: checker.omitted,
        used: size.used,
        free: TEXT_BYTES.saturating_sub(size.used),
    }
}

/// Leaves out what a started program reads from the tape for itself: replies, and machine code.
fn lines_to_check(text: &str, style: Style) -> Vec<Line> {
    let (mut lines, mut has_started) = (Vec::new(), false);
    for (place, text) in (1..).zip(text.lines()) {
        let line = Line::read(place, text.to_owned(), style);
        let is_data = text.contains('{') || !line.codes.iter().copied().all(is_assigned);
        if has_started && is_data {
            break;
        }
        has_started &= line.number.is_none() || line.code().next().is_none();
        let starts = program::starts_program(&line.codes) && line.errors().is_empty();
        let loads_code = starts && program::has_tape_statement(&line.codes, RUN);
        let is_blank = line.codes.is_empty() && line.refusal.is_none();
        if line.refusal.is_some() || !(has_started || is_blank) {
            lines.push(line);
        }
        has_started |= starts;
        if loads_code {
            break;
        }
    }
    lines
}

struct Checker {
    style: Style,
    whole: Whole,
    findings: Vec<Finding>,
    omitted: usize,
}

impl Checker {
    /// Notes a line's errors, and gives the line with all their changes made.
    fn errors(&mut self, line: &Line) -> Line {
        let first = self.findings.len();
        for trouble in line.errors() {
            self.note(Severity::Error, line, trouble);
        }
        let changes = self.findings[first..].iter().rev();
        let mut changes = changes.filter_map(|it| it.change.as_ref()).peekable();
        if changes.peek().is_none() {
            return line.clone();
        }
        let text = changes.fold(line.text.clone(), |text, change| change.applied_to(&text));
        Line::read(line.place, text, self.style)
    }

    fn warnings(&mut self, line: &Line) {
        for trouble in self.whole.slips_in(line) {
            let is_told = |finding: &Finding| finding.message.starts_with(&trouble.message);
            if !(trouble.is_said_once && self.findings.iter().any(is_told)) {
                self.note(Severity::Warning, line, trouble);
            }
        }
    }

    fn note_of_line(&mut self, severity: Severity, line: &Line, message: String) {
        let indent = line.codes.len() - program::without_lead(&line.codes).len();
        let trouble = Trouble {
            message,
            columns: line.columns_of(&(indent..line.codes.len())),
            suspects: 1..1,
            is_said_once: false,
        };
        self.note(severity, line, trouble);
    }

    fn note(&mut self, severity: Severity, line: &Line, trouble: Trouble) {
        if self.findings.len() == MOST_REMARKS {
            self.omitted += 1;
            return;
        }
        let mend = self.mend(severity, line, &trouble);
        let (message, columns) = match (&mend, severity) {
            (None, _) => (trouble.message, trouble.columns),
            (Some(Mend { change, reason }), _) => match (reason, severity) {
                (Reason::Missing(words), _) => {
                    (format!("{}: {words}", trouble.message), trouble.columns)
                }
                (Reason::Lookalike(words) | Reason::Foreign(words), Severity::Error) => {
                    (words.clone(), change.columns.clone())
                }
                (Reason::Lookalike(words) | Reason::Foreign(words), Severity::Warning) => (
                    format!("{}; {words}", trouble.message),
                    change.columns.clone(),
                ),
            },
        };
        self.findings.push(Finding {
            severity,
            line: line.place,
            number: line.number,
            columns,
            message,
            change: mend.map(|mend| mend.change),
        });
    }

    /// The likeliest of the changes that leave the line with the least wrong with it.
    fn mend(&self, severity: Severity, line: &Line, trouble: &Trouble) -> Option<Mend> {
        /// No line that fits the line buffer is spelled in more characters.
        const LONGEST_LINE: usize = 800;
        if trouble.suspects.is_empty() || line.text.len() > LONGEST_LINE {
            return None;
        }
        let wrongs = |line: &Line| {
            let errors = line
                .refusal
                .as_ref()
                .map_or(line.errors().len(), |_| usize::MAX);
            (errors, self.whole.slips_in(line).len())
        };
        let before = wrongs(line);
        let (mut best, mut foreign) = (None, None);
        for mend in mends::candidates(&line.text, trouble) {
            let changed = Line::read(line.place, mend.change.applied_to(&line.text), self.style);
            let after = wrongs(&changed);
            let (least, columns) = (best.as_ref().map(|&(least, _)| least), &mend.change.columns);
            let is_mended = match severity {
                Severity::Error => {
                    let is_there = |error: &Trouble| error.suspects.contains(&columns.start);
                    after.0 < before.0 && !changed.errors().iter().any(is_there)
                }
                Severity::Warning => after < before && touches(columns, &trouble.columns),
            };
            if is_mended && least.is_none_or(|least| after < least) {
                best = Some((after, mend));
            } else if matches!(mend.reason, Reason::Foreign(_))
                && columns.start == trouble.columns.start
                && severity == Severity::Error
            {
                foreign.get_or_insert(mend);
            }
        }
        best.map(|(_, mend)| mend).or(foreign)
    }
}

fn touches(one: &std::ops::Range<usize>, other: &std::ops::Range<usize>) -> bool {
    one.start <= other.end && other.start <= one.end
}
