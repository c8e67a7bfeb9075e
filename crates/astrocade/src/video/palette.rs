//! From the console's colour bytes to RGB.

use std::f64::consts::TAU;
use std::sync::LazyLock;

/// The red, green and blue of a colour byte, which has a hue in bits 7-3 and a brightness in bits
/// 2-0. Hue 0 is grey. The values are the approximation that MAME shows.
#[inline]
pub fn rgb(colour: u8) -> [u8; 3] {
    static PALETTE: LazyLock<[[u8; 3]; 256]> =
        LazyLock::new(|| std::array::from_fn(|colour| decode(colour as u8)));
    PALETTE[usize::from(colour)]
}

/// The chip puts out luminance and two colour differences, which the hue turns round a circle.
fn decode(colour: u8) -> [u8; 3] {
    let (hue, brightness) = (colour >> 3, colour & 7);
    let luminance = f64::from(brightness) * 2.0 / 15.0;
    let angle = TAU * f64::from(hue) / 32.0;
    let (red, blue) = if hue == 0 {
        (0.0, 0.0)
    } else {
        (0.75 * angle.sin(), 1.15 * angle.cos())
    };
    let green = -(0.299 * red + 0.114 * blue) / 0.587;
    [red, green, blue].map(|difference| (255.0 * (luminance + difference)) as u8)
}
