//! From four RetroPads and a keyboard to the player's events.
//!
//! Everything is polled, the keyboard too, since only that is recorded, run ahead and sent to other
//! players. Events are the differences between two polls, and the earlier one is in the state.

use std::ffi::{CStr, c_uint};

use player::{Axis, Button, Event, PadEvent};
use serde::{Deserialize, Serialize};

use crate::abi::{
    DEVICE_ANALOG, DEVICE_ID_ANALOG_X, DEVICE_ID_ANALOG_Y, DEVICE_ID_JOYPAD_A, DEVICE_ID_JOYPAD_B,
    DEVICE_ID_JOYPAD_DOWN, DEVICE_ID_JOYPAD_L, DEVICE_ID_JOYPAD_LEFT, DEVICE_ID_JOYPAD_R,
    DEVICE_ID_JOYPAD_RIGHT, DEVICE_ID_JOYPAD_SELECT, DEVICE_ID_JOYPAD_START, DEVICE_ID_JOYPAD_UP,
    DEVICE_ID_JOYPAD_X, DEVICE_ID_JOYPAD_Y, DEVICE_INDEX_ANALOG_LEFT, DEVICE_INDEX_ANALOG_RIGHT,
    DEVICE_JOYPAD, DEVICE_KEYBOARD, InputDescriptor, K_KP0, K_LSHIFT, K_RSHIFT,
};

const PORTS: usize = 4;

/// Each button, its name in the frontend's menus, and the player's, if it is one of those.
const BUTTONS: [(c_uint, &CStr, Option<Button>); 12] = [
    (DEVICE_ID_JOYPAD_UP, c"Up", Some(Button::DPadUp)),
    (DEVICE_ID_JOYPAD_DOWN, c"Down", Some(Button::DPadDown)),
    (DEVICE_ID_JOYPAD_LEFT, c"Left", Some(Button::DPadLeft)),
    (DEVICE_ID_JOYPAD_RIGHT, c"Right", Some(Button::DPadRight)),
    (DEVICE_ID_JOYPAD_B, c"Trigger", Some(Button::South)),
    (DEVICE_ID_JOYPAD_A, c"Trigger (2)", Some(Button::East)),
    (DEVICE_ID_JOYPAD_Y, c"Trigger (3)", Some(Button::West)),
    (DEVICE_ID_JOYPAD_X, c"Trigger (4)", Some(Button::North)),
    (DEVICE_ID_JOYPAD_SELECT, c"Keypad", Some(Button::Select)),
    (DEVICE_ID_JOYPAD_START, c"GO or =", None),
    (DEVICE_ID_JOYPAD_L, c"Knob left", None),
    (DEVICE_ID_JOYPAD_R, c"Knob right", None),
];

/// Each axis by its stick and its direction, and its name in the frontend's menus.
const AXES: [(c_uint, c_uint, &CStr); 3] = [
    (DEVICE_INDEX_ANALOG_LEFT, DEVICE_ID_ANALOG_X, c"Joystick X"),
    (DEVICE_INDEX_ANALOG_LEFT, DEVICE_ID_ANALOG_Y, c"Joystick Y"),
    (DEVICE_INDEX_ANALOG_RIGHT, DEVICE_ID_ANALOG_X, c"Knob"),
];

/// The keys of a US keyboard, what they give with Shift, and the numeric pad from its 0.
const KEYS: &str = "\r\u{8} abcdefghijklmnopqrstuvwxyz1234567890-=[]\\;',./";
const SHIFTED: &str = "\r\u{8} ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()_+{}|:\"<>?";
const NUMERIC_PAD: &str = "0123456789./*-+\r";

/// What is held at one moment.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Input {
    pads: [Pad; PORTS],
    /// Each key's code, and what it types.
    keys: Vec<(c_uint, char)>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Pad {
    /// A bit for each id.
    buttons: u16,
    axes: [i16; 3],
}

impl Pad {
    fn holds(self, id: c_uint) -> bool {
        self.buttons >> id & 1 == 1
    }

    /// The shoulder buttons stand in for a second stick.
    fn leans(self) -> [(Axis, f32); 3] {
        let [x, y, twist] = self.axes.map(|axis| f32::from(axis) / 32767.0);
        let [left, right] = [DEVICE_ID_JOYPAD_L, DEVICE_ID_JOYPAD_R].map(|id| self.holds(id));
        let twist = twist + f32::from(right) - f32::from(left);
        [
            (Axis::LeftStickX, x),
            (Axis::LeftStickY, -y),
            (Axis::RightStickX, twist),
        ]
        .map(|(axis, lean)| (axis, lean.clamp(-1.0, 1.0)))
    }
}

impl Input {
    /// Asks for each port, device, index and id, in an order that recordings of input rely on.
    pub fn poll(mut state_of: impl FnMut(c_uint, c_uint, c_uint, c_uint) -> i16) -> Self {
        let pads = std::array::from_fn(|port| {
            let mut ask = |device, index, id| state_of(port as c_uint, device, index, id);
            let bits = BUTTONS.map(|(id, ..)| u16::from(ask(DEVICE_JOYPAD, 0, id) != 0) << id);
            Pad {
                buttons: bits.iter().sum(),
                axes: AXES.map(|(index, id, _)| ask(DEVICE_ANALOG, index, id)),
            }
        });
        let mut is_down = |code| state_of(0, DEVICE_KEYBOARD, 0, code) != 0;
        let is_shifted = is_down(K_LSHIFT) | is_down(K_RSHIFT);
        let characters = if is_shifted { SHIFTED } else { KEYS }.chars();
        let keys = (KEYS.chars().map(c_uint::from).zip(characters))
            .chain((K_KP0..).zip(NUMERIC_PAD.chars()))
            .filter(|&(code, _)| is_down(code))
            .collect();
        Self { pads, keys }
    }

    /// What has happened since an earlier poll.
    pub(crate) fn events_since(&self, earlier: &Self) -> Vec<Event> {
        let typed = |character, is_repeat| Event::KeyDown {
            key: None,
            character: Some(character),
            is_repeat,
        };
        let mut events = Vec::new();
        for (port, (now, before)) in self.pads.into_iter().zip(earlier.pads).enumerate() {
            let leans = now.leans().into_iter().zip(before.leans());
            for ((axis, lean), _) in leans.filter(|(now, before)| now != before) {
                events.push(Event::Pad(port, PadEvent::Axis(axis, lean)));
            }
            for (id, _, button) in BUTTONS {
                if let Some(button) = button.filter(|_| now.holds(id) != before.holds(id)) {
                    events.push(Event::Pad(port, PadEvent::Button(button, now.holds(id))));
                }
            }
            if now.holds(DEVICE_ID_JOYPAD_START) {
                events.push(typed('\r', before.holds(DEVICE_ID_JOYPAD_START)));
            }
        }
        // A frontend may let a key stand for a button of the first pad, and still report the key.
        if self.pads[0].buttons == 0 {
            for &(code, character) in &self.keys {
                let is_repeat = earlier.keys.iter().any(|&(held, _)| held == code);
                events.push(typed(character, is_repeat));
            }
        }
        events
    }
}

/// The names of all buttons and axes, and the empty entry that ends the list.
pub fn descriptors() -> Vec<InputDescriptor> {
    let buttons = BUTTONS.map(|(id, name, _)| (DEVICE_JOYPAD, 0, id, name.as_ptr()));
    let axes = AXES.map(|(index, id, name)| (DEVICE_ANALOG, index, id, name.as_ptr()));
    (0..PORTS as c_uint)
        .flat_map(|port| buttons.into_iter().chain(axes).map(move |it| (port, it)))
        .chain([(0, (0, 0, 0, std::ptr::null()))])
        .map(|(port, (device, index, id, description))| InputDescriptor {
            port,
            device,
            index,
            id,
            description,
        })
        .collect()
}
