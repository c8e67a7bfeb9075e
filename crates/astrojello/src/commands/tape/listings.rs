//! The listings in a file that holds no recording.

use anyhow::{Context, Result};
use tape::Item;

/// A file that is a BASIC program, and not notes or anything else.
#[derive(Clone)]
pub struct Listing<'a> {
    pub name: &'a str,
    pub file: Vec<u8>,
    pub bytes: Vec<u8>,
}

/// Those that can be read. A lone file that has a line number and cannot be read is an error.
pub fn among(items: &[Item]) -> Result<Vec<Listing<'_>>> {
    match items {
        [item] if !item.is_in_zip() && has_early_line_number(item) => {
            Ok(read(item)?.into_iter().collect())
        }
        _ => Ok(items.iter().filter_map(|item| read(item).ok()?).collect()),
    }
}

fn has_early_line_number(item: &Item) -> bool {
    let is_numbered = |line: &str| basic::has_numbered_line(line.as_bytes());
    // Reading text that cannot be decoded says why.
    basic::decode_text(&item.head(4096)).map_or(true, |head| head.lines().any(is_numbered))
}

fn read(item: &Item) -> Result<Option<Listing<'_>>> {
    if !basic::looks_like_listing(&item.head(basic::LARGEST_LISTING)) {
        return Ok(None);
    }
    let (name, file) = (item.name(), item.read(basic::LARGEST_LISTING)?);
    let bytes = basic::read_listing(&file).with_context(|| name.to_owned())?;
    Ok(basic::has_numbered_line(&bytes).then_some(Listing { name, file, bytes }))
}
