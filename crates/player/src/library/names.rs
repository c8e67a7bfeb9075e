//! What things are called, on the screen and in a folder.

use std::io;
use std::path::Path;

use machine::Machine;

use crate::host::{Folder, Host};

/// A file's name without its folders, and without anything that is not text.
pub fn short_name(name: &str) -> String {
    let name = name
        .rsplit(['/', '\\'])
        .find(|part| !part.is_empty())
        .unwrap_or(name);
    basic::printable(name)
}

pub fn name_of(path: &Path) -> String {
    short_name(&path.to_string_lossy())
}

/// The tape's name, or else the cartridge's own.
pub fn title_of(machine: &Machine) -> String {
    let firmware = machine.firmware();
    match machine.deck().tape() {
        Some(tape) => short_name(tape.name()),
        None if machine.dialect().is_some() => "BASIC".to_owned(),
        None if firmware.cartridge.is_none() => "Built-in games".to_owned(),
        None => firmware
            .cartridge_name()
            .unwrap_or_else(|| "Cartridge".to_owned()),
    }
}

/// A title without what it has in brackets.
pub fn brief(title: &str) -> &str {
    title.split(" (").next().unwrap_or(title)
}

/// A title as the start of a file's name.
pub fn stem_for(title: &str) -> String {
    let title = title.split(['.', '(']).next().unwrap_or_default();
    let words: Vec<&str> = title
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(6)
        .collect();
    if words.is_empty() {
        "astrojello".to_owned()
    } else {
        words.join("-").to_lowercase().chars().take(50).collect()
    }
}

/// Writes under a name that nothing has yet, `STEM-001.EXTENSION` and so on, and says where.
pub fn write_numbered(
    host: &mut dyn Host,
    folder: Folder,
    (stem, extension): (&str, &str),
    bytes: &[u8],
) -> io::Result<String> {
    let number_of = |name: &str| {
        let name = name.to_lowercase();
        let rest = name.strip_prefix(stem)?.strip_prefix('-')?;
        rest.split('.').next()?.parse::<u32>().ok()
    };
    let taken = host.list(folder);
    let last = taken.iter().filter_map(|file| number_of(&file.name)).max();
    let number = u64::from(last.unwrap_or(0)) + 1;
    host.write(folder, &format!("{stem}-{number:03}.{extension}"), bytes)
}
