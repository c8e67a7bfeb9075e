//! The keypad and the four hand controls. A closed switch reads as 1, and nothing bounces.

use serde::{Deserialize, Serialize};

/// Everything that a player holds or presses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    /// The keys on the console.
    pub keypad: Keypad,
    /// The hand controls in sockets 1 to 4.
    pub hands: [Hand; 4],
}

/// A hand control: a joystick with a trigger, and a knob on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hand {
    /// The switches that are closed.
    pub switches: Switches,
    /// From 0, fully clockwise, to 255.
    pub knob: u8,
}

impl Default for Hand {
    /// Reads the same as an empty socket.
    fn default() -> Self {
        Self {
            switches: Switches::empty(),
            knob: 0xFF,
        }
    }
}

bitflags::bitflags! {
    /// The switches of a hand control, as its port shows them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(transparent)]
    pub struct Switches: u8 {
        /// The stick is pushed forward.
        const UP = 0x01;
        /// The stick is pulled back.
        const DOWN = 0x02;
        /// The stick is pushed left.
        const LEFT = 0x04;
        /// The stick is pushed right.
        const RIGHT = 0x08;
        /// The trigger is pulled.
        const TRIGGER = 0x10;
    }
}

const LEGENDS: [[&str; Key::COLUMNS]; Key::ROWS] = [
    ["C", "up", "down", "%"],
    ["MR", "MS", "CH", "/"],
    ["7", "8", "9", "x"],
    ["4", "5", "6", "-"],
    ["1", "2", "3", "+"],
    ["CE", "0", ".", "="],
];

/// One of the 24 keys. It is serialised as its legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub struct Key {
    row: u8,
    column: u8,
}

impl Key {
    /// The height of the keypad.
    pub const ROWS: usize = 6;
    /// The width of the keypad.
    pub const COLUMNS: usize = 4;

    /// The key in a row, 0 to 5 from the top, and a column, 0 to 3 from the left. Panics if there
    /// is none.
    pub const fn at(row: u8, column: u8) -> Self {
        assert!(
            (row as usize) < Self::ROWS && (column as usize) < Self::COLUMNS,
            "no such key"
        );
        Self { row, column }
    }

    /// Every key, in reading order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::ROWS as u8)
            .flat_map(|row| (0..Self::COLUMNS as u8).map(move |column| Self { row, column }))
    }

    /// The key with this [`legend`](Self::legend), in either case, or with the sign that is
    /// printed on it.
    pub fn from_legend(legend: &str) -> Option<Self> {
        let legend = match legend {
            "×" | "*" => "x",
            "÷" => "/",
            "−" => "-",
            "↑" => "up",
            "↓" => "down",
            other => other,
        };
        Self::all().find(|key| key.legend().eq_ignore_ascii_case(legend))
    }

    /// Its calculator legend in ASCII: a digit, or one of `. + - x / = % C CE MR MS CH up down`.
    pub fn legend(self) -> &'static str {
        LEGENDS[usize::from(self.row)][usize::from(self.column)]
    }

    /// From 0 at the top.
    pub fn row(self) -> u8 {
        self.row
    }

    /// From 0 at the left.
    pub fn column(self) -> u8 {
        self.column
    }
}

impl From<Key> for &'static str {
    fn from(key: Key) -> Self {
        key.legend()
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(legend: String) -> Result<Self, Self::Error> {
        Self::from_legend(&legend).ok_or_else(|| format!("there is no key \"{legend}\""))
    }
}

/// The keys that are held down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keypad {
    /// From the left, each with bit 0 for its top key.
    columns: [u8; Key::COLUMNS],
}

impl Keypad {
    /// Holds a key down.
    pub fn press(&mut self, key: Key) {
        self.columns[usize::from(key.column)] |= 1 << key.row;
    }

    /// Lets a key go.
    pub fn release(&mut self, key: Key) {
        self.columns[usize::from(key.column)] &= !(1 << key.row);
    }

    /// Lets all keys go.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Whether a key is held down.
    pub fn is_pressed(&self, key: Key) -> bool {
        self.columns[usize::from(key.column)] & 1 << key.row != 0
    }

    /// The ports number the columns from the right.
    pub(crate) fn column_from_right(self, index: usize) -> u8 {
        self.columns[Key::COLUMNS - 1 - index]
    }
}

/// How often the program has looked at each control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ControlReads {
    pub hands: [u64; 4],
    pub keypad: u64,
}
