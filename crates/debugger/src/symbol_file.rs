//! The files in which assemblers and linkers list their symbols.

/// A name and its value.
pub(crate) struct Definition<'a> {
    pub name: &'a str,
    pub value: u16,
    /// Whether it is a label and not a constant, if the file says.
    pub is_label: Option<bool>,
}

/// The symbols in pasmo's table, zmac's listing, z88dk's map, or SDCC's `.noi` or `.map`.
pub(crate) fn definitions(text: &str) -> Vec<Definition<'_>> {
    // The rest of a listing is source, in which anything may stand.
    if let Some((source, table)) = text.rsplit_once("Symbol Table:")
        && source.chars().next_back().is_none_or(char::is_control)
    {
        return zmac_table(table);
    }
    let is_sdcc_map = text.contains("Global");
    let cells = text.split(['\n', '\r', '|']);
    cells
        .filter_map(|cell| definition(cell, is_sdcc_map))
        .collect()
}

/// `name EQU 02010H`, `name = $2010 ; addr, local`, `DEF name 0x2010`, or `00002010 name module`.
fn definition(line: &str, is_sdcc_map: bool) -> Option<Definition<'_>> {
    let (line, remark) = line.split_once(';').unwrap_or((line, ""));
    let words: Vec<_> = line.split_whitespace().take(4).collect();
    match words[..] {
        [name, "=", value] => {
            let kind = remark.split(',').next().unwrap_or_default().trim();
            let is_label = matches!(kind, "addr" | "const").then_some(kind == "addr");
            Definition::new(name, value.strip_prefix('$')?, is_label)
        }
        [name, equ, value, ..] if equ.eq_ignore_ascii_case("equ") => {
            let digits = (value.strip_suffix(['H', 'h']))
                .or_else(|| value.strip_prefix('$'))
                .or_else(|| value.strip_prefix("0x"));
            Definition::new(name.trim_end_matches(':'), digits?, None)
        }
        ["DEF", name, value] => Definition::new(name, value.strip_prefix("0x")?, None),
        [value, name] | [value, name, _] if is_sdcc_map && matches!(value.len(), 4 | 6 | 8) => {
            Definition::new(name, value, None)
        }
        _ => None,
    }
}

/// A name, `=` if it is a constant, and its value in hexadecimal. Then come marks and the value in
/// decimal, or in older versions the next name.
fn zmac_table(table: &str) -> Vec<Definition<'_>> {
    let mut found = Vec::new();
    for line in table.split(['\n', '\r']) {
        let mut words = line
            .split_whitespace()
            .flat_map(|word| word.split_inclusive('='));
        while let Some(name) = words.find(|word| is_name(word.trim_end_matches('='))) {
            let next = words.next();
            let value = if next == Some("=") {
                words.next()
            } else {
                next
            };
            let digits = value.unwrap_or_default().trim_end_matches(['+', '\'', '"']);
            let is_label = next != Some("=") && !name.ends_with('=');
            found.extend(Definition::new(
                name.trim_end_matches('='),
                digits,
                Some(is_label),
            ));
        }
    }
    found
}

impl<'a> Definition<'a> {
    fn new(name: &'a str, digits: &str, is_label: Option<bool>) -> Option<Self> {
        let value = u16::from_str_radix(digits, 16).ok()?;
        is_name(name).then_some(Self {
            name,
            value,
            is_label,
        })
    }
}

/// That leaves out pasmo's local labels, which are numbers, and SDCC's records of source lines.
fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| !first.is_ascii_digit()) && word.chars().all(is_name_character)
}

pub(crate) fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_.@?".contains(character)
}
