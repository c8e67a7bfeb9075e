//! Which lines BASIC will store of some tape bytes.

use std::collections::BTreeMap;

use crate::codes::{ERASE, GO};
use crate::limits::{LINE_OVERHEAD, TEXT_BYTES};
use crate::program::{line_number, split_number, starts_program, without_lead};

/// Each line as it stands when its GO comes, with what was erased gone.
pub(crate) fn entered_lines(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let whole = bytes.split_inclusive(|&code| code == GO);
    whole.filter_map(|line| {
        let mut kept = Vec::new();
        for &code in line.strip_suffix(&[GO])? {
            if code == ERASE {
                kept.pop();
            } else if !kept.is_empty() || !without_lead(&[code]).is_empty() {
                kept.push(code);
            }
        }
        Some(kept)
    })
}

/// The text of each line, by its number, that a BASIC with room for all would hold when it comes
/// to the line that starts the program.
pub fn stored_lines(bytes: &[u8]) -> BTreeMap<u16, Vec<u8>> {
    let mut stored = BTreeMap::new();
    for line in entered_lines(bytes).take_while(|line| !starts_program(line)) {
        if let Some(number) = line_number(&line) {
            stored.insert(number, split_number(&line).1.to_vec());
        }
    }
    stored.retain(|_, text| !text.is_empty());
    stored
}

/// What `SZ` is with these lines in memory; below 0 if they do not fit.
pub fn free_bytes(lines: &BTreeMap<u16, Vec<u8>>) -> isize {
    TEXT_BYTES as isize
        - lines
            .values()
            .map(|text| text.len() + LINE_OVERHEAD)
            .sum::<usize>() as isize
}
