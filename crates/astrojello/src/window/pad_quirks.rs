//! The pads whose stick or hat SDL's list turns about, which gilrs reads and then ignores.

use gilrs::Button::{DPadDown as Down, DPadLeft as Left, DPadRight as Right, DPadUp as Up};
use gilrs::{Axis, Button};

use Quirk::{Hat, StickX, StickY};

#[derive(Clone, Copy, Default)]
pub enum Quirk {
    #[default]
    None,
    /// This axis of the left stick is reversed.
    StickX,
    StickY,
    /// What is meant when the hat reports up, down, left and right.
    Hat([Button; 4]),
}

/// By system and SDL's identifier, from the list in gilrs 0.11.2.
#[rustfmt::skip]
const QUIRKS: [(&str, u128, Quirk); 26] = [
    ("windows", 0x03000000_8f0e0000_13300000_00000000, Hat([Right, Up, Down, Left])),
    ("windows", 0x03000000_7e050000_69200000_00000000, StickY),
    ("windows", 0x03000000_7e050000_73200000_00000000, StickY),
    ("windows", 0x03000000_25090000_05000000_00000000, Hat([Up, Left, Down, Right])),
    ("macos", 0x03000000_8a350000_01020000_00010000, StickY),
    ("macos", 0x03000000_8a350000_02020000_00010000, StickY),
    ("macos", 0x03000000_8a350000_03020000_00010000, StickY),
    ("macos", 0x03000000_6d040000_19c20000_00020000, StickY),
    ("macos", 0x03000000_6d040000_18c20000_00010000, StickY),
    ("macos", 0x03000000_8f0e0000_13300000_11010000, Hat([Right, Up, Down, Left])),
    ("macos", 0x03000000_7e050000_69200000_01010000, StickY),
    ("macos", 0x03000000_7e050000_73200000_01010000, StickY),
    ("macos", 0x03000000_11010000_20140000_00000000, StickY),
    ("macos", 0x03000000_11010000_20140000_01000000, StickY),
    ("macos", 0x03000000_38100000_20140000_01000000, StickY),
    ("macos", 0x05000000_48494420_44657669_63650000, StickY),
    ("macos", 0x05000000_4e696d62_75732b00_00000000, StickY),
    ("macos", 0x03000000_11010000_17140000_00000000, StickY),
    ("macos", 0x03000000_11010000_17140000_20010000, StickY),
    ("macos", 0x03000000_5e040000_8e020000_10010000, StickY),
    ("linux", 0x03000000_8f0e0000_13300000_10010000, Hat([Right, Up, Down, Left])),
    ("linux", 0x03000000_5e040000_8e020000_01000000, Hat([Down, Up, Right, Left])),
    ("linux", 0x03000000_7e050000_69200000_11010000, StickY),
    ("linux", 0x05000000_7e050000_06200000_01800000, StickY),
    ("linux", 0x05000000_7e050000_07200000_01800000, StickX),
    ("linux", 0x03000000_7e050000_73200000_11010000, StickY),
];

impl Quirk {
    pub fn of(uuid: [u8; 16]) -> Self {
        let pad = (std::env::consts::OS, u128::from_be_bytes(uuid));
        let entry = QUIRKS.iter().find(|(system, id, _)| (*system, *id) == pad);
        entry.map_or(Self::None, |entry| entry.2)
    }

    pub fn value(self, axis: Axis, value: f32) -> f32 {
        match (self, axis) {
            (StickX, Axis::LeftStickX) | (StickY, Axis::LeftStickY) => -value,
            _ => value,
        }
    }

    /// The D-pad's up, down, left and right.
    pub fn hat(self) -> [Button; 4] {
        match self {
            Hat(ways) => ways,
            _ => [Up, Down, Left, Right],
        }
    }
}
