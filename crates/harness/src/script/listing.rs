//! Holding what BASIC has stored against a listing.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use machine::{Cause, Error};
use similar::TextDiff;

use super::failure::{Miss, Stop};
use super::runner::Runner;
use crate::files;

/// The text of each line, by its number.
type Lines = BTreeMap<u16, Vec<u8>>;

impl Runner<'_, '_> {
    pub fn expect_listing(&mut self, path: &Path) -> Result<(), Stop> {
        let expected = read(path)?;
        self.await_load()?;
        let now = self.machine.console().cycles();
        let contents = match &self.context.untouched {
            Some(start) if start.loaded().console().cycles() == now => start.contents(),
            _ => self.machine.list_program().finish().map_err(Arc::new),
        };
        let contents = contents.map_err(|error| self.miss(error.to_string()))?;
        let found = basic::stored_lines(&contents.lines);
        if found == expected {
            return Ok(());
        }
        let name = path.display().to_string();
        let [expected_text, found_text] = [&expected, &found].map(text);
        let diff = TextDiff::from_lines(&expected_text, &found_text);
        let mut diff = diff.unified_diff();
        let diff = diff.context_radius(1).header(&name, "BASIC's memory");
        let cause = format!(
            "BASIC does not hold {name}: {}",
            differences(&expected, &found)
        );
        Err(Miss::shown_by(cause, format!("As a diff:\n{diff}")).into_fault())?
    }
}

fn read(path: &Path) -> Result<Lines, Error> {
    let unusable = |cause: Cause| Error::unusable(path.display(), cause);
    let items = files::open(path)?;
    let Some(item) = items
        .first()
        .filter(|it| items.len() == 1 && !it.is_audio())
    else {
        return Err(unusable(Cause::Malformed("this is not a listing".into())));
    };
    let bytes = basic::read_listing(&item.read(basic::LARGEST_LISTING)?);
    let lines = basic::stored_lines(&bytes.map_err(|cause| unusable(cause.into()))?);
    if lines.is_empty() {
        return Err(unusable(Cause::Lacks("numbered line")));
    }
    Ok(lines)
}

fn text(lines: &Lines) -> String {
    let line = |(number, text): (&u16, &Vec<u8>)| {
        [format!("{number} ").as_bytes(), text, &[basic::GO]].concat()
    };
    let lines = lines.iter().map(line);
    lines.map(|line| basic::write_listing(&line)).collect()
}

/// Names the first line that differs, and counts the others.
fn differences(expected: &Lines, found: &Lines) -> String {
    let all = expected.keys().chain(found.keys());
    let mut numbers: Vec<_> = all.filter(|it| expected.get(it) != found.get(it)).collect();
    numbers.sort_unstable();
    numbers.dedup();
    let first = numbers[0];
    let how = match (expected.get(first), found.get(first)) {
        (_, None) => "is missing",
        (None, _) => "is not in the listing",
        _ => "differs",
    };
    match numbers.len() - 1 {
        0 => format!("line {first} {how}"),
        1 => format!("line {first} {how}, and 1 more is wrong"),
        more => format!("line {first} {how}, and {more} more are wrong"),
    }
}
