//! Names for addresses, from an assembler or a linker.

use std::collections::BTreeMap;

use crate::Error;
use crate::map::{CARTRIDGE, RAM, is_system_rom};
use crate::symbol_file::{Definition, definitions};

/// An address further than this past a label is not named after it.
const REACH: u16 = 0x400;
/// Addresses in a cartridge that `system.inc` names, though they label nothing of the program's.
const LANDMARKS: [&str; 3] = ["CARTRIDGE", "RESTART_HOOKS", "SENTRY_HOOK"];

/// Names and their values, from any number of files.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    values: BTreeMap<String, u16>,
    /// The name to show for an address, and whether those after it are counted from it too.
    labels: BTreeMap<u16, (String, bool)>,
}

impl Symbols {
    /// Adds the symbols of a file: pasmo's table, zmac's listing, z88dk's map, or SDCC's `.noi` or
    /// `.map`. It fails if none of them names an address.
    ///
    /// Where a file does not tell a label from a constant, a name in capitals is taken for a constant
    /// if the file has names in lower case too. So is a value below $2000 in a cartridge's file.
    pub fn add(&mut self, text: &str) -> Result<(), Error> {
        let found = definitions(text);
        let shown = || found.iter().filter(|symbol| is_programs_own(symbol));
        let has_cases = shown().any(|symbol| has_lower_case(symbol.name));
        let is_label = |symbol: &Definition| {
            (symbol.is_label).unwrap_or(!has_cases || has_lower_case(symbol.name))
        };
        let is_cartridge =
            shown().any(|symbol| is_label(symbol) && (CARTRIDGE..RAM).contains(&symbol.value));
        let is_address = |symbol: &&Definition| {
            !is_system_rom(symbol.value) || is_label(symbol) && !is_cartridge
        };
        shown().find(is_address).ok_or(Error::NoLabels)?;
        for symbol in shown().filter(is_address) {
            let is_label = is_label(symbol);
            let known = self.labels.get(&symbol.value);
            if known.is_none_or(|known| is_label && !known.1) {
                self.labels
                    .insert(symbol.value, (symbol.name.to_owned(), is_label));
            }
        }
        let values = found
            .iter()
            .map(|symbol| (symbol.name.to_owned(), symbol.value));
        self.values.extend(values);
        Ok(())
    }

    /// The value of a name: as it is written, with C's underscore before it, or in another case.
    pub fn value(&self, name: &str) -> Option<u16> {
        let in_any_case = || {
            self.values
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(name))
        };
        let exact = self
            .values
            .get(name)
            .or_else(|| self.values.get(&format!("_{name}")));
        exact.or_else(|| Some(in_any_case()?.1)).copied()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// The name of this very address.
    pub(crate) fn name(&self, address: u16) -> Option<&str> {
        Some(&self.labels.get(&address)?.0)
    }

    /// `bar`, or `bar+18`.
    pub(crate) fn near(&self, address: u16) -> Option<String> {
        // No label reaches from one ROM into the next, or into RAM.
        let first = address.saturating_sub(REACH).max(address.min(RAM) & 0xE000);
        let mut before = self.labels.range(first..=address).rev();
        let (&start, (name, _)) = before.find(|&(&start, label)| label.1 || start == address)?;
        Some(match address - start {
            0 => name.clone(),
            offset => format!("{name}+{offset}"),
        })
    }

    /// `$2051 (bar+18)`, or `$2051`.
    pub(crate) fn place(&self, address: u16) -> String {
        match self.near(address) {
            Some(label) => format!("${address:04X} ({label})"),
            None => format!("${address:04X}"),
        }
    }
}

fn has_lower_case(name: &str) -> bool {
    name.contains(|letter: char| letter.is_ascii_lowercase())
}

/// Not one of the linkers', for the start and the length of each area, nor a landmark.
fn is_programs_own(symbol: &Definition) -> bool {
    let name = symbol.name;
    let area = name.strip_prefix("s_").or(name.strip_prefix("l_"));
    let is_sdccs = area.is_some_and(|area| !has_lower_case(area));
    let is_z88dks = name.starts_with("__") && symbol.is_label == Some(false);
    // SDCC's are also such as `.__.ABS.`.
    !(is_sdccs || is_z88dks || name.starts_with(".__.") || LANDMARKS.contains(&name))
}
