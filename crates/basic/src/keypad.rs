//! BASIC's overlay on the 24-key keypad.

use crate::codes::{ERASE, GO, keyword, to_char};

/// One key of the keypad, by its place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Press {
    /// 0 to 5, from the top.
    pub row: usize,
    /// 0 to 3, from the left.
    pub column: usize,
}

/// The key that freezes a program until another key is pressed.
pub const PAUSE: Press = Press { row: 0, column: 1 };
/// The key that stops a program.
pub const HALT: Press = Press { row: 0, column: 2 };

const SHIFT_ROW: usize = 5;

/// By row and column: the legends for no shift, then green, red, blue and WORDS.
#[rustfmt::skip]
const OVERLAY: [[[&str; 5]; 4]; 6] = [
    [["GO", "", "", "", "GO+10"],    ["PAUSE", "", "/", "\\", ""],   ["HALT", "", "", "", "RUN"],  ["÷", "", "[", "]", "LIST"]],
    [["7", "A", "B", "C", "FOR"],    ["8", "D", "E", "F", "TO"],     ["9", "G", "H", "I", "STEP"], ["×", "J", "K", "L", "NEXT"]],
    [["4", "M", "N", "O", "GOSUB"],  ["5", "P", "Q", "R", "RETURN"], ["6", "S", "T", "U", "RND"],  ["-", "V", "W", "X", "IF"]],
    [["1", "Y", "Z", "!", "CLEAR"],  ["2", "←", "'", "→", "LINE"],   ["3", "↑", ".", "↓", "BOX"],  ["+", "&", "@", "*", "GOTO"]],
    [["SPACE", "$", ",", "?", ""],   ["0", "<", "\"", ">", "INPUT"], ["ERASE", "(", ";", ")", ""], ["=", "#", "%", ":", "PRINT"]],
    [["GREEN", "", "", "", ""],      ["RED", "", "", "", ""],        ["BLUE", "", "", "", ""],     ["WORDS", "", "", "", ""]],
];

/// What is printed on a key: plain, green, red, blue and WORDS. Empty where nothing is.
pub fn legends(key: Press) -> [&'static str; 5] {
    let found = OVERLAY.get(key.row).and_then(|row| row.get(key.column));
    found.copied().unwrap_or_default()
}

/// The keys to tap for a code: its shift if it needs one, then its key.
pub fn presses(code: u8) -> Option<Vec<Press>> {
    let mut buffer = [0; 4];
    let legend = match code {
        GO => "GO",
        ERASE => "ERASE",
        b' ' => "SPACE",
        _ => match keyword(code) {
            Some(word) => word,
            None => to_char(code)?.encode_utf8(&mut buffer),
        },
    };
    let mut keys = (0..SHIFT_ROW).flat_map(|row| (0..4).map(move |column| Press { row, column }));
    keys.find_map(|key| {
        let layer = legends(key).iter().position(|&found| found == legend)?;
        let shift = layer.checked_sub(1).map(|column| Press {
            row: SHIFT_ROW,
            column,
        });
        Some(shift.into_iter().chain([key]).collect())
    })
}
