//! What things are called, on the screen and in a folder.

use std::path::Path;

use basic::Dialect;
use machine::Machine;
use machine::roms::Role;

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

/// The tape's name, or else the cartridge's.
pub fn title_of(machine: &Machine) -> String {
    let tape = machine.deck().tape();
    tape.map_or_else(
        || title_of_cartridge(machine, "Cartridge"),
        |tape| short_name(tape.name()),
    )
}

/// What a cartridge calls itself in the console's menu, or else its file's name.
pub fn title_of_cartridge(machine: &Machine, file: &str) -> String {
    let firmware = machine.firmware();
    match firmware.cartridge_name() {
        _ if machine.dialect().is_some() => "BASIC".to_owned(),
        _ if firmware.cartridge.is_none() => "Built-in games".to_owned(),
        name => name.unwrap_or_else(|| short_name(file)),
    }
}

/// What the user gains by one of Bally's ROMs.
pub fn gain_of(role: Role) -> &'static str {
    match role {
        Role::System => {
            "Gunfight, Checkmate, Calculator and Scribbling, and cartridges that need them"
        }
        Role::Basic(Dialect::Bally) => "the original BASIC, for listings and 300-baud tapes",
        Role::Basic(Dialect::Astro) => "2000-baud tapes",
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
