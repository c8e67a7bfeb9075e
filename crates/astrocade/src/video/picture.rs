//! A finished picture.

use std::fmt;

/// What the television shows, as one colour byte for each dot: see [`rgb`](crate::rgb).
///
/// The *area* is the part that can show screen RAM, in which a pixel is two dots wide and two lines
/// high. Around it is the border.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    lines: Box<[[u8; Self::WIDTH]]>,
}

impl Picture {
    /// Dots in a line, with the border.
    pub const WIDTH: usize = 352;
    /// Lines, with the border.
    pub const HEIGHT: usize = 240;
    /// Dots in a line of the area.
    pub const AREA_WIDTH: usize = 320;
    /// Lines in the area.
    pub const AREA_HEIGHT: usize = 204;
    /// Dots of border left of the area.
    pub const AREA_LEFT: usize = 16;
    /// Lines of border above the area.
    pub const AREA_TOP: usize = 22;

    pub(super) fn black() -> Self {
        Self {
            lines: vec![[0; Self::WIDTH]; Self::HEIGHT].into(),
        }
    }

    /// Every dot, line by line from the top left of the border.
    #[inline]
    pub fn full(&self) -> &[u8] {
        self.lines.as_flattened()
    }

    /// The dots of one line of the area. Panics unless `line` is below [`Self::AREA_HEIGHT`].
    #[inline]
    pub fn area_row(&self, line: usize) -> &[u8] {
        let area = &self.lines[Self::AREA_TOP..][..Self::AREA_HEIGHT];
        &area[line][Self::AREA_LEFT..][..Self::AREA_WIDTH]
    }

    /// The colour of a pixel, at its top left dot. Panics unless `x` is below 160 and `y` below 102.
    #[inline]
    pub fn pixel(&self, x: usize, y: usize) -> u8 {
        self.area_row(2 * y)[2 * x]
    }

    /// A line and the one below it, by half its number.
    pub(super) fn pair_mut(&mut self, pair: usize) -> &mut [[u8; Self::WIDTH]; 2] {
        &mut self.lines.as_chunks_mut().0[pair]
    }

    pub(super) fn line_mut(&mut self, line: usize) -> &mut [u8; Self::WIDTH] {
        &mut self.lines[line]
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "Picture(CRC {:08X})",
            crc32fast::hash(self.full())
        )
    }
}
