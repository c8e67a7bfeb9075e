//! Turns the browser's events into the player's.

use player::{Axis, Button, Event, Key, Motion, PadEvent, Pointer};
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};
use wasm_bindgen::prelude::*;

use crate::Page;
use crate::browser::{Reader, Source};

#[wasm_bindgen]
impl Page {
    /// A `keydown`, by its `code`, with what it types.
    pub fn key_down(&mut self, code: &str, typed: &str, is_repeat: bool) {
        self.player.handle(Event::KeyDown {
            key: Key::named(code),
            character: typed.chars().next(),
            is_repeat,
        });
    }

    /// A `keydown` with Ctrl, Alt or Cmd. Its `code` is left empty if the browser gets it.
    pub fn shortcut(&mut self, code: &str) {
        self.player.handle(Event::Shortcut(Key::named(code)));
    }

    /// A `keyup`, by its `code`.
    pub fn key_up(&mut self, code: &str) {
        if let Some(key) = Key::named(code) {
            self.player.handle(Event::KeyUp(key));
        }
    }

    /// A finger, or else the mouse, went down, went up, or with neither only moved.
    pub fn point(&mut self, finger: Option<u32>, is_down: Option<bool>, x: f32, y: f32) {
        let pointer = finger.map_or(Pointer::Mouse, |id| Pointer::Finger(id.into()));
        let motion = match is_down {
            Some(true) => Motion::Down,
            Some(false) => Motion::Up,
            None => Motion::Move,
        };
        self.player.handle(Event::Pointer(pointer, motion, (x, y)));
    }

    /// The wheel turned by so many rows.
    pub fn wheel(&mut self, rows: f32) {
        self.player.handle(Event::Wheel(rows));
    }

    /// The mouse's other button.
    pub fn right_click(&mut self) {
        self.player.handle(Event::RightClick);
    }

    /// What is held will not be heard to be let go.
    pub fn lose_focus(&mut self) {
        self.player.handle(Event::FocusLost);
    }

    /// Text from the clipboard.
    pub fn paste(&mut self, text: String) {
        self.player.handle(Event::Paste(text));
    }

    /// The text that the user was asked to edit.
    pub fn text(&mut self, text: String) {
        self.player.handle(Event::Text(text));
    }

    /// A pad has come, or with no name has gone.
    pub fn pad(&mut self, pad: usize, name: Option<String>) {
        let event = name.map_or(PadEvent::Disconnected, PadEvent::Connected);
        self.player.handle(Event::Pad(pad, event));
    }

    /// An axis or a button has moved. It goes by its name in the settings file.
    pub fn pad_part(&mut self, pad: usize, part: &str, value: f32) -> Result<(), JsError> {
        let event = match part {
            "LeftStickX" => PadEvent::Axis(Axis::LeftStickX, value),
            "LeftStickY" => PadEvent::Axis(Axis::LeftStickY, value),
            "RightStickX" => PadEvent::Axis(Axis::RightStickX, value),
            _ => {
                let button = Button::deserialize(StrDeserializer::<Error>::new(part))?;
                PadEvent::Button(button, value > 0.0)
            }
        };
        self.player.handle(Event::Pad(pad, event));
        Ok(())
    }

    /// Opens a file. One from a link starts without a question.
    pub fn open(&mut self, source: Source, is_linked: bool) {
        let event = match tape::open_reader(source.name(), Reader::from(source), None) {
            Ok(items) if is_linked => Event::Run(items),
            Ok(items) => Event::Open(items),
            Err(error) => Event::Warning(error.to_string()),
        };
        self.player.handle(event);
    }

    /// Shows a line.
    pub fn note(&mut self, line: String) {
        self.player.handle(Event::Note(line));
    }

    /// Shows a line about something that went wrong.
    pub fn warn(&mut self, line: String) {
        self.player.handle(Event::Warning(line));
    }
}
