//! Names for addresses, from an assembler or a linker.

use std::collections::BTreeMap;

use crate::Error;
use crate::map::{CARTRIDGE, RAM, is_system_rom};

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
    /// Adds the symbols of a file: pasmo's table, or SDCC's `.noi` or `.map`.
    ///
    /// None of these tells a label from a constant. So a name in capitals is taken for a constant if
    /// the file has names in lower case too, as is a value below $2000 in a cartridge's file.
    pub fn add(&mut self, text: &str) -> Result<(), Error> {
        let cells = text.split(['\n', '\r', '|']);
        let found: Vec<_> = cells.filter_map(definition).collect();
        if found.is_empty() {
            return Err(Error::NoSymbols);
        }
        // The linker's own: the start and the length of each area.
        let is_shown = |name: &str| {
            !["s_", "l_"].iter().any(|mark| {
                name.strip_prefix(mark)
                    .is_some_and(|area| !has_lower_case(area))
            }) && !LANDMARKS.contains(&name)
        };
        let shown = || found.iter().filter(|(name, _)| is_shown(name));
        let has_cases = shown().any(|(name, _)| has_lower_case(name));
        let is_label = |name: &str| !has_cases || has_lower_case(name);
        let is_cartridge =
            shown().any(|(name, value)| is_label(name) && (CARTRIDGE..RAM).contains(value));
        for &(name, value) in shown() {
            let is_label = is_label(name);
            let is_constant = is_system_rom(value) && (is_cartridge || !is_label);
            let is_better = self
                .labels
                .get(&value)
                .is_none_or(|known| is_label && !known.1);
            if !is_constant && is_better {
                self.labels.insert(value, (name.to_owned(), is_label));
            }
        }
        self.values
            .extend(found.iter().map(|&(name, value)| (name.to_owned(), value)));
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

/// `name EQU 02010H`, `DEF name 0x2010`, or `00002010 name module`.
fn definition(line: &str) -> Option<(&str, u16)> {
    let words: Vec<_> = line.split_whitespace().take(4).collect();
    let (name, digits) = match words[..] {
        [name, equ, value, ..] if equ.eq_ignore_ascii_case("equ") => {
            let digits = value
                .strip_suffix(['H', 'h'])
                .or_else(|| value.strip_prefix('$'));
            (
                name.trim_end_matches(':'),
                digits.or_else(|| value.strip_prefix("0x"))?,
            )
        }
        ["DEF", name, value] => (name, value.strip_prefix("0x")?),
        [value, name] | [value, name, _] if matches!(value.len(), 4 | 6 | 8) => (name, value),
        _ => return None,
    };
    // That leaves out pasmo's local labels, which are numbers, and SDCC's records of source lines.
    let is_name = name
        .starts_with(|first: char| first.is_ascii_alphabetic() || "_@?".contains(first))
        && name.chars().all(is_name_character);
    Some((name, u16::from_str_radix(digits, 16).ok()?)).filter(|_| is_name)
}

pub(crate) fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_.@?".contains(character)
}
