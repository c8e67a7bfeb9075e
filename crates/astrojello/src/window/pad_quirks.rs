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
    ("windows", 0x0300_0000_8f0e_0000_1330_0000_0000_0000, Hat([Right, Up, Down, Left])),
    ("windows", 0x0300_0000_7e05_0000_6920_0000_0000_0000, StickY),
    ("windows", 0x0300_0000_7e05_0000_7320_0000_0000_0000, StickY),
    ("windows", 0x0300_0000_2509_0000_0500_0000_0000_0000, Hat([Up, Left, Down, Right])),
    ("macos", 0x0300_0000_8a35_0000_0102_0000_0001_0000, StickY),
    ("macos", 0x0300_0000_8a35_0000_0202_0000_0001_0000, StickY),
    ("macos", 0x0300_0000_8a35_0000_0302_0000_0001_0000, StickY),
    ("macos", 0x0300_0000_6d04_0000_19c2_0000_0002_0000, StickY),
    ("macos", 0x0300_0000_6d04_0000_18c2_0000_0001_0000, StickY),
    ("macos", 0x0300_0000_8f0e_0000_1330_0000_1101_0000, Hat([Right, Up, Down, Left])),
    ("macos", 0x0300_0000_7e05_0000_6920_0000_0101_0000, StickY),
    ("macos", 0x0300_0000_7e05_0000_7320_0000_0101_0000, StickY),
    ("macos", 0x0300_0000_1101_0000_2014_0000_0000_0000, StickY),
    ("macos", 0x0300_0000_1101_0000_2014_0000_0100_0000, StickY),
    ("macos", 0x0300_0000_3810_0000_2014_0000_0100_0000, StickY),
    ("macos", 0x0500_0000_4849_4420_4465_7669_6365_0000, StickY),
    ("macos", 0x0500_0000_4e69_6d62_7573_2b00_0000_0000, StickY),
    ("macos", 0x0300_0000_1101_0000_1714_0000_0000_0000, StickY),
    ("macos", 0x0300_0000_1101_0000_1714_0000_2001_0000, StickY),
    ("macos", 0x0300_0000_5e04_0000_8e02_0000_1001_0000, StickY),
    ("linux", 0x0300_0000_8f0e_0000_1330_0000_1001_0000, Hat([Right, Up, Down, Left])),
    ("linux", 0x0300_0000_5e04_0000_8e02_0000_0100_0000, Hat([Down, Up, Right, Left])),
    ("linux", 0x0300_0000_7e05_0000_6920_0000_1101_0000, StickY),
    ("linux", 0x0500_0000_7e05_0000_0620_0000_0180_0000, StickY),
    ("linux", 0x0500_0000_7e05_0000_0720_0000_0180_0000, StickX),
    ("linux", 0x0300_0000_7e05_0000_7320_0000_1101_0000, StickY),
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
