//! The data chip's "magic" path, which every write below $4000 takes on its way to screen RAM.
//!
//! | Port $0C, bit | 6    | 5   | 4  | 3      | 2      | 1-0              |
//! |---------------|------|-----|----|--------|--------|------------------|
//! |               | flop | XOR | OR | expand | rotate | shift, in pixels |
//!
//! A byte is expanded, then shifted or rotated, then flopped, then combined with the byte in RAM.

use serde::{Deserialize, Serialize};

const SHIFT: u8 = 0x03;
const ROTATE: u8 = 0x04;
const EXPAND: u8 = 0x08;
const OR: u8 = 0x10;
const XOR: u8 = 0x20;
const FLOP: u8 = 0x40;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Magic {
    mode: u8,
    /// Port $19: the pixel value for a 0 bit in bits 1-0, and for a 1 bit in bits 3-2.
    pub expand_colours: u8,
    expands_low_nibble: bool,
    /// The last byte to enter the shifter, whose end spills into the next.
    shifter: u8,
    rotator_rows: [u8; 4],
    rotator_writes: u8,
    /// Port $08: the pixels that collided in the latest OR or XOR write in bits 7-4, and in any
    /// since the port was read in bits 3-0. The leftmost pixel has the lowest bit.
    intercepts: u8,
}

impl Magic {
    pub fn set_mode(&mut self, mode: u8) {
        self.mode = mode;
        self.expands_low_nibble = false;
        self.shifter = 0;
        self.rotator_writes = 0;
    }

    pub fn read_intercepts(&mut self) -> u8 {
        let intercepts = self.intercepts;
        self.intercepts &= 0xF0;
        intercepts
    }

    /// What RAM holds after `data` is written over `old`.
    #[inline(always)]
    pub fn write(&mut self, data: u8, old: u8) -> u8 {
        let data = if self.mode & (EXPAND | ROTATE | FLOP) == 0 {
            self.shift(data)
        } else if let Some(data) = self.reshape(data) {
            data
        } else {
            return old;
        };
        if self.mode & (OR | XOR) == 0 {
            return data;
        }
        self.intercepts = self.intercepts & 0x0F | collisions(data, old);
        // The manual forbids both at once. Letting OR win is a guess.
        if self.mode & OR != 0 {
            old | data
        } else {
            old ^ data
        }
    }

    /// All the steps before combining. The rotator gives nothing while it is being filled.
    #[inline(always)]
    fn reshape(&mut self, mut data: u8) -> Option<u8> {
        if self.mode & EXPAND != 0 {
            data = self.expand(data);
        }
        data = if self.mode & ROTATE == 0 {
            self.shift(data)
        } else {
            self.rotate(data)?
        };
        Some(if self.mode & FLOP == 0 {
            data
        } else {
            flop(data)
        })
    }

    fn expand(&mut self, data: u8) -> u8 {
        let bits = if self.expands_low_nibble {
            data & 0x0F
        } else {
            data >> 4
        };
        self.expands_low_nibble ^= true;
        let pairs = (bits | bits << 2) & 0x33;
        let ones = (pairs | pairs << 1) & 0x55;
        ones * (self.expand_colours >> 2 & 3) + (ones ^ 0x55) * (self.expand_colours & 3)
    }

    fn shift(&mut self, data: u8) -> u8 {
        let both = u32::from(self.shifter) << 8 | u32::from(data);
        self.shifter = data;
        (both >> (2 * (self.mode & SHIFT))) as u8
    }

    /// Four writes hand over the rows of a block of pixels, and the next four take its columns.
    fn rotate(&mut self, data: u8) -> Option<u8> {
        let write = self.rotator_writes % 8;
        self.rotator_writes = (write + 1) % 8;
        if write < 4 {
            self.rotator_rows[usize::from(write)] = data;
            return None;
        }
        let pixel = |row: &u8| row >> (2 * (7 - write)) & 3;
        Some(
            self.rotator_rows
                .iter()
                .rev()
                .fold(0, |column, row| column << 2 | pixel(row)),
        )
    }
}

/// The four pixels in the opposite order.
fn flop(pixels: u8) -> u8 {
    ((pixels & 0x33) << 2 | (pixels & 0xCC) >> 2).rotate_left(4)
}

/// For each byte, a bit for each of its pixels that is not 0, from bit 0 for the leftmost, and
/// the same again from bit 4.
const LIT_PIXELS: &[u8; 256] = &{
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        let lit = (byte | byte >> 1) as u8;
        table[byte] = (lit >> 6 & 1 | lit >> 3 & 2 | lit & 4 | lit << 3 & 8) * 0x11;
        byte += 1;
    }
    table
};

/// The pixels that are lit in both bytes.
fn collisions(first: u8, second: u8) -> u8 {
    LIT_PIXELS[usize::from(first)] & LIT_PIXELS[usize::from(second)]
}
