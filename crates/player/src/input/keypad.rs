//! The on-screen keypad.

use astrocade::{Key, Switches};
use serde::{Deserialize, Serialize};

/// Which legends the keys have, on the screen and for the PC keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum KeypadLayout {
    #[default]
    Basic,
    Calculator,
}

impl KeypadLayout {
    /// Whether its keys can give a character.
    pub fn has(self, character: char) -> bool {
        match self {
            Self::Basic => basic::typed(&character.to_string()).is_ok(),
            Self::Calculator => calculator_key(character).is_some(),
        }
    }
}

/// A place that the selection can be in: the keys' rows, and below them two buttons.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeypadButton {
    Key(Key),
    SwitchLayout,
    Close,
}

const GO: Key = Key::at(0, 0);
const SHIFT_ROW: u8 = 5;
const BUTTON_ROW: u8 = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScreenKeypad {
    pub layout: KeypadLayout,
    row: u8,
    column: u8,
    /// Which of BASIC's five layers the next key will give. The console hears of a shift only with
    /// that key, so nothing that happens in between can put the two out of step.
    pub layer: usize,
    /// It opened by itself, for a question.
    pub is_prompted: bool,
}

impl ScreenKeypad {
    /// A keypad with the 1 selected.
    pub fn new(layout: KeypadLayout, is_prompted: bool) -> Self {
        // BASIC's overlay has the digits a row higher than the calculator does.
        let row = if layout == KeypadLayout::Basic { 3 } else { 4 };
        Self {
            layout,
            row,
            column: 0,
            layer: 0,
            is_prompted,
        }
    }

    pub fn selected(&self) -> KeypadButton {
        match (self.row, self.column) {
            (BUTTON_ROW, 0 | 1) => KeypadButton::SwitchLayout,
            (BUTTON_ROW, _) => KeypadButton::Close,
            (row, column) => KeypadButton::Key(Key::at(row, column)),
        }
    }

    /// What a press would give.
    pub fn label(&self, button: KeypadButton) -> &'static str {
        match (button, self.layout) {
            (KeypadButton::Key(key), KeypadLayout::Basic) if is_shift(key) => legends_of(key)[0],
            (KeypadButton::Key(key), KeypadLayout::Basic) => legends_of(key)[self.layer],
            (KeypadButton::Key(key), KeypadLayout::Calculator) => match key.legend() {
                "up" => "↑",
                "down" => "↓",
                "x" => "×",
                "/" => "÷",
                other => other,
            },
            (KeypadButton::SwitchLayout, KeypadLayout::Basic) => "Calculator",
            (KeypadButton::SwitchLayout, KeypadLayout::Calculator) => "BASIC",
            (KeypadButton::Close, _) => "Close",
        }
    }

    /// What a screen reader calls the selected button.
    pub fn selected_name(&self) -> String {
        match (self.selected(), self.label(self.selected())) {
            (KeypadButton::Key(key), label)
                if self.layout == KeypadLayout::Basic && is_shift(key) =>
            {
                let state = if self.layer == layer_of(key) {
                    "on"
                } else {
                    "off"
                };
                format!("{label} shift, {state}")
            }
            (_, "") => "blank".to_owned(),
            (_, label) => label.to_owned(),
        }
    }

    pub fn select(&mut self, button: KeypadButton) {
        (self.row, self.column) = match button {
            KeypadButton::Key(key) => (key.row(), key.column()),
            KeypadButton::SwitchLayout => (BUTTON_ROW, 0),
            KeypadButton::Close => (BUTTON_ROW, 2),
        };
    }

    pub fn steer(&mut self, direction: Switches) {
        let step = |back: Switches, on: Switches| {
            i8::from(direction.contains(on)) - i8::from(direction.contains(back))
        };
        let stride = if self.row == BUTTON_ROW { 2 } else { 1 };
        self.column = (self.column as i8 + stride * step(Switches::LEFT, Switches::RIGHT))
            .rem_euclid(4) as u8;
        self.row = (self.row as i8 + step(Switches::UP, Switches::DOWN)).rem_euclid(7) as u8;
    }

    /// Goes over to the other layout, and gives it.
    pub fn switch_layout(&mut self) -> KeypadLayout {
        self.layout = match self.layout {
            KeypadLayout::Basic => KeypadLayout::Calculator,
            KeypadLayout::Calculator => KeypadLayout::Basic,
        };
        (self.layer, self.is_prompted) = (0, false);
        self.layout
    }

    /// Takes a press of one of its keys, and gives those that the console is to get. A shift waits
    /// for the next key, and a second press takes it back.
    pub fn press(&mut self, key: Key) -> Vec<Key> {
        if self.layout == KeypadLayout::Calculator {
            return vec![key];
        }
        let layer = std::mem::take(&mut self.layer);
        if is_shift(key) {
            self.layer = layer_of(key) * usize::from(layer != layer_of(key));
            return Vec::new();
        }
        if self.is_prompted && legends_of(key)[layer].parse::<u8>().is_ok() {
            self.select(KeypadButton::Key(GO));
        }
        let shift = (layer.checked_sub(1)).map(|column| Key::at(SHIFT_ROW, column as u8));
        shift.into_iter().chain([key]).collect()
    }
}

/// Whether BASIC takes a key for a shift.
pub fn is_shift(key: Key) -> bool {
    key.row() == SHIFT_ROW
}

fn layer_of(shift: Key) -> usize {
    usize::from(shift.column()) + 1
}

/// What BASIC's overlay prints on a key: plain, green, red, blue and WORDS.
pub fn legends_of(key: Key) -> [&'static str; 5] {
    basic::legends(basic::Press {
        row: key.row().into(),
        column: key.column().into(),
    })
}

/// The console's key under one of BASIC's.
pub fn key_of(press: basic::Press) -> Key {
    Key::at(press.row as u8, press.column as u8)
}

/// The calculator's key that a PC keyboard's character stands for.
pub fn calculator_key(character: char) -> Option<Key> {
    match character {
        '\r' | '\n' => Key::from_legend("="),
        '\u{8}' => Key::from_legend("CE"),
        ',' => Key::from_legend("."),
        _ => Key::from_legend(&character.to_string()),
    }
}
