//! What a host tells the player.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tape::Item;

use super::{Command, Key};

/// Something that the user did, or the host's answer to a request.
pub enum Event {
    /// A key went down, or repeats.
    KeyDown {
        /// Its place, if that is known.
        key: Option<Key>,
        /// What it types: `\r` for Enter, `\u{8}` for Backspace.
        character: Option<char>,
        /// Whether it was down already.
        is_repeat: bool,
    },
    /// A key went down while Ctrl, Alt or Cmd was held, and types nothing. It may be that key itself.
    /// It is not named if the host, or the system, does something for it.
    Shortcut(Option<Key>),
    /// A key was let go.
    KeyUp(Key),
    /// A pad, by any number that stays its own while it is connected.
    Pad(usize, PadEvent),
    /// The mouse or a finger, at a place in the frame's pixels.
    Pointer(Pointer, Motion, (f32, f32)),
    /// The wheel turned by so many rows; downward is positive.
    Wheel(f32),
    /// The mouse's other button.
    RightClick,
    /// Keys and buttons that are down will not be heard to go up.
    FocusLost,
    /// Text from the clipboard.
    Paste(String),
    /// The text that the user was [asked to edit](crate::Request::EditText).
    Text(String),
    /// A command, from a control of the host's own.
    Command(Command),
    /// The window is to be, or has become, full screen or not.
    FullScreen(bool),
    /// A file on the [`Disk`](crate::Disk) was dropped on the window.
    Dropped(PathBuf),
    /// The file that is being worked on has changed, and is to run again.
    Changed(PathBuf),
    /// A file to use, after asking if that would end a game.
    Open(Vec<Item>),
    /// A file to start at once. What was running stays in the library.
    Run(Vec<Item>),
    /// The storage may have been emptied, as when a browser clears a site's data.
    StorageLost,
    /// A line to show.
    Note(String),
    /// A line to show about something that went wrong.
    Warning(String),
}

impl Event {
    /// What the user is holding, if this shows it. A mouse that is only nudged does not count.
    pub(crate) fn device(&self) -> Option<Device> {
        match self {
            Self::KeyDown { .. } | Self::Shortcut(_) => Some(Device::Keyboard),
            Self::Pad(_, PadEvent::Connected(_) | PadEvent::Button(..)) => Some(Device::Pad),
            Self::Pad(_, PadEvent::Axis(_, lean)) if lean.abs() > 0.7 => Some(Device::Pad),
            Self::Pointer(Pointer::Finger(_), ..) => Some(Device::Touch),
            Self::Pointer(_, Motion::Down, _) | Self::Wheel(_) | Self::RightClick => {
                Some(Device::Mouse)
            }
            _ => None,
        }
    }

    /// Whether the user is doing something new, as against letting go or moving the mouse.
    pub(crate) fn is_deliberate(&self) -> bool {
        match self {
            Self::KeyDown { is_repeat, .. } => !is_repeat,
            Self::KeyUp(_)
            | Self::Pad(_, PadEvent::Button(_, false) | PadEvent::Axis(..))
            | Self::Pointer(_, Motion::Move | Motion::Up, _) => false,
            _ => true,
        }
    }
}

/// What is pointing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// The mouse, with its main button.
    Mouse,
    /// A finger, by any number that stays its own while it is down.
    Finger(u64),
}

/// What a pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// It was pressed.
    Down,
    /// It moved, pressed or not.
    Move,
    /// It was let go.
    Up,
}

/// What a gamepad did.
#[derive(Clone, Debug, PartialEq)]
pub enum PadEvent {
    /// It was plugged in, and has this name.
    Connected(String),
    /// It was pulled out.
    Disconnected,
    /// A button went down, or up.
    Button(Button, bool),
    /// An axis moved, from -1 to 1; right and up are positive.
    Axis(Axis, f32),
}

/// A pad's button, by its name in the settings file. The face buttons go by the compass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Button {
    South,
    East,
    North,
    West,
    C,
    Z,
    LeftTrigger,
    LeftTrigger2,
    RightTrigger,
    RightTrigger2,
    Select,
    Start,
    Mode,
    LeftThumb,
    RightThumb,
    DPadUp,
    DPadDown,
    DPadLeft,
    DPadRight,
    /// Settings files may name it, though no host sends it.
    Unknown,
}

/// The axes that mean something here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Axis {
    LeftStickX,
    LeftStickY,
    RightStickX,
    DPadX,
    DPadY,
}

/// A kind of thing that the user holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Device {
    #[default]
    Keyboard,
    Pad,
    Mouse,
    Touch,
}
