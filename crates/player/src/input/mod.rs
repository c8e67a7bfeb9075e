//! Keys and pads, what they are bound to, and the console's controls that they work.

mod bindings;
mod command;
mod controllers;
mod event;
mod key;
mod keypad;

pub use bindings::{Action, Control, KeyBindings, PadBindings, Part, bound_to};
pub use command::Command;
pub use controllers::{Controllers, HandInput, Mapping, SOCKETS, direction};
pub use event::{Axis, Button, Device, Event, Motion, PadEvent, Pointer};
pub use key::Key;
pub use keypad::{
    KeypadButton, KeypadLayout, ScreenKeypad, calculator_key, is_shift, key_of, legends_of,
};
