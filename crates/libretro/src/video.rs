//! From the console's picture and the on-screen keypad to a frame of XRGB8888.

use std::sync::LazyLock;

use astrocade::Picture;
use player::Lockstep;

/// The frame is doubled while the keypad is open, for its legends to be read.
pub const MOST_WIDTH: usize = 2 * Picture::WIDTH;
pub const MOST_HEIGHT: usize = 2 * Picture::HEIGHT;

/// The picture then lies left of it, at three pixels to the console's one and with no side borders.
const PICTURE_WIDTH: usize = Picture::AREA_WIDTH * 3 / 2;
const PICTURE_HEIGHT: usize = Picture::HEIGHT * 3 / 2;
const KEYPAD_WIDTH: usize = MOST_WIDTH - PICTURE_WIDTH;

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
    pixels.resize(MOST_WIDTH * MOST_HEIGHT, 0);
    let top = (MOST_HEIGHT - PICTURE_HEIGHT) / 2;
    let rows = pixels.chunks_mut(MOST_WIDTH).skip(top).take(PICTURE_HEIGHT);
    for (y, row) in rows.enumerate() {
        let line = &dots[y * 2 / 3 * Picture::WIDTH + Picture::AREA_LEFT..];
        for (x, pixel) in row[..PICTURE_WIDTH].iter_mut().enumerate() {
            *pixel = colour(&line[x * 2 / 3]);
        }
    }
    let keypad = lockstep.keypad(KEYPAD_WIDTH as u32, MOST_HEIGHT as u32);
    let keypad = keypad.as_chunks().0.chunks(KEYPAD_WIDTH);
    for (row, keys) in pixels.chunks_mut(MOST_WIDTH).zip(keypad) {
        for (pixel, &[red, green, blue, _]) in row[PICTURE_WIDTH..].iter_mut().zip(keys) {
            *pixel = u32::from_be_bytes([0, red, green, blue]);
        }
    }
    MOST_WIDTH
}
