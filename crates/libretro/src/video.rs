//! From the console's picture and the on-screen keypad to a frame of XRGB8888.

use std::sync::LazyLock;

use astrocade::Picture;
use player::Lockstep;

/// The frame is doubled while the keypad is open, for its legends to be read.
pub const MOST_WIDTH: usize = 2 * Picture::WIDTH;
pub const MOST_HEIGHT: usize = 2 * Picture::HEIGHT;

/// The keypad lies at the lower right, clear of a question at the top of the screen.
const KEYPAD_WIDTH: usize = 224;
const KEYPAD_HEIGHT: usize = 384;
const KEYPAD_MARGIN: usize = 8;
/// In 256ths. What is behind it shows a little.
const KEYPAD_OPACITY: u32 = 232;

static PALETTE: LazyLock<[u32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|colour| {
        let [red, green, blue] = astrocade::rgb(colour as u8);
        u32::from_be_bytes([0, red, green, blue])
    })
});

/// Fills `pixels`, and gives the frame's width. They never move, since a frontend keeps a pointer
/// to the last frame.
pub fn draw(lockstep: &mut Lockstep, pixels: &mut Vec<u32>) -> usize {
    pixels.clear();
    pixels.reserve(MOST_WIDTH * MOST_HEIGHT);
    let (palette, dots) = (&*PALETTE, lockstep.machine().picture().full());
    let colour = |&dot: &u8| palette[usize::from(dot)];
    if !lockstep.shows_keypad() {
        pixels.extend(dots.iter().map(colour));
        return Picture::WIDTH;
    }
    for line in dots.chunks(Picture::WIDTH) {
        pixels.extend(line.iter().flat_map(|dot| [colour(dot); 2]));
        pixels.extend_from_within(pixels.len() - MOST_WIDTH..);
    }
    let keypad = lockstep.keypad(KEYPAD_WIDTH as u32, KEYPAD_HEIGHT as u32);
    let rows = pixels.rchunks_mut(MOST_WIDTH).skip(KEYPAD_MARGIN);
    for (row, above) in rows.zip(keypad.as_chunks().0.rchunks(KEYPAD_WIDTH)) {
        let left = MOST_WIDTH - KEYPAD_MARGIN - KEYPAD_WIDTH;
        for (pixel, &above) in row[left..].iter_mut().zip(above) {
            *pixel = blend(above, *pixel);
        }
    }
    MOST_WIDTH
}

fn blend([red, green, blue, alpha]: [u8; 4], below: u32) -> u32 {
    let through = 256 - u32::from(alpha) * KEYPAD_OPACITY / 255;
    let above = u32::from_be_bytes([0, red, green, blue]);
    let mix = |mask: u32| ((above & mask) * KEYPAD_OPACITY + (below & mask) * through) >> 8 & mask;
    mix(0xFF_00FF) | mix(0xFF00)
}
