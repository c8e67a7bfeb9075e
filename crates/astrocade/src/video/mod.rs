//! The data chip's picture.
//!
//! | Port    | Holds                                                                  |
//! |---------|------------------------------------------------------------------------|
//! | $00-$03 | the colours of pixel values 0 to 3, right of the boundary              |
//! | $04-$07 | the same, left of it                                                   |
//! | $08     | bit 0: high resolution                                                 |
//! | $09     | bits 5-0: the boundary, in bytes; bits 7-6: the background's value     |
//! | $0A     | how many lines show RAM                                                |
//!
//! Screen RAM is 102 rows of 40 bytes, with four pixels in a byte, the leftmost at the top. Each
//! row is fetched and shown on two lines.

mod line;
mod palette;
mod picture;
mod screen;

use serde::{Deserialize, Serialize};

pub use palette::rgb;
pub use picture::Picture;
pub use screen::Raster;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct VideoRegisters {
    pub colours: [u8; 8],
    pub high_resolution: bool,
    pub boundary_and_background: u8,
    pub vertical_blank: u8,
}

impl VideoRegisters {
    /// Writes port $08, $09 or $0A.
    pub fn write(&mut self, port: u8, value: u8) {
        match port {
            0x08 => self.high_resolution = value & 1 != 0,
            0x09 => self.boundary_and_background = value,
            _ => self.vertical_blank = value,
        }
    }

    /// How many lines of the picture area show RAM. In low resolution only whole rows do. That the
    /// border never does is a guess.
    fn lines_shown(&self) -> usize {
        let half_row = u8::from(!self.high_resolution);
        usize::from(self.vertical_blank & !half_row).min(Picture::AREA_HEIGHT)
    }
}
