//! The console's picture, at any size, as a television shows it.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::LazyLock;

use astrocade::Picture;

use super::canvas::Canvas;
use super::marks::MARGIN;
use crate::scene::{Corners, Look, PictureStyle, Rect};

/// On an NTSC television a dot is 6/7 as wide as a line is high.
const DOT: f32 = 6.0 / 7.0;
/// How many times as wide as high the console's picture is, with its border.
pub const ASPECT: f32 = DOT * Picture::WIDTH as f32 / Picture::HEIGHT as f32;

/// The glow is a blur over these lines, with weights that add up to 8,
const GLOW_LINES: [(isize, u64); 5] = [(-4, 1), (-2, 2), (0, 2), (2, 2), (4, 1)];
/// and twice over so many dots. A quarter of a dot's light is glow.
const GLOW_DOTS: usize = 4;
/// How much darker than its middle the edge of a scan line is.
const SCAN_DEPTH: f32 = 0.26;

/// Red, green, blue and 255 in 16 bits each, so that colours can be added and multiplied whole.
type Wide = u64;
const LOW_BYTES: Wide = 0x00FF_00FF_00FF_00FF;

static PALETTE: LazyLock<[Wide; 256]> = LazyLock::new(|| {
    std::array::from_fn(|colour| {
        let [red, green, blue] = astrocade::rgb(colour as u8);
        Wide::from_le_bytes([red, 0, green, 0, blue, 0, 255, 0])
    })
});

/// Where all of the picture's lines would be, for a television in an area.
pub fn raster(area: Rect, style: PictureStyle) -> Rect {
    Rect {
        y: area.at((0.0, style.drop as f32 / Picture::HEIGHT as f32)).1,
        ..area
    }
}

/// The largest picture that has room, on whole pixels.
pub fn fit(room: Rect, look: Look) -> Rect {
    let (dots, lines) = (Picture::WIDTH as f32, Picture::HEIGHT as f32);
    let whole = (1..=(room.height / lines) as u32)
        .map(|times| {
            Rect::around(
                room.centre(),
                dots * (DOT * times as f32).round(),
                lines * times as f32,
            )
        })
        .rfind(|area| look == Look::Whole && area.width <= room.width);
    whole.unwrap_or(room.fit(ASPECT)).rounded()
}

/// The picture whose board fills a room, and the part of it that is then shown.
pub fn close_up(room: Rect, corners: Corners, style: PictureStyle) -> (Rect, Rect) {
    let part = corners.board_in(raster(Rect::new((0.0, 0.0), ASPECT, 1.0), style));
    let part = part.inset(-MARGIN * part.width / 8.0, -MARGIN * part.height / 8.0);
    let window = room.fit(part.width / part.height).rounded();
    let height = window.height / part.height;
    let corner = (window.x - part.x * height, window.y - part.y * height);
    (Rect::new(corner, ASPECT * height, height).rounded(), window)
}

/// The frame's rows that show a difference between two pictures.
pub fn changed_rows(raster: Rect, old: &Picture, new: &Picture) -> Option<Range<u32>> {
    let pairs = || {
        old.full()
            .chunks(Picture::WIDTH)
            .zip(new.full().chunks(Picture::WIDTH))
    };
    let first = pairs().position(|(old, new)| old != new)?;
    let last = pairs().rposition(|(old, new)| old != new)?;
    let reach = GLOW_LINES[4].0 as usize + 2;
    let row = |line: usize| raster.at((0.0, line as f32 / Picture::HEIGHT as f32)).1;
    // The top line also fills what the picture has been moved away from.
    let top = first.checked_sub(reach).map_or(0.0, row);
    Some(top as u32..row(last + reach).ceil() as u32)
}

/// For a pixel of `length`: the first of `source` dots that it covers, and the next one's share in
/// 256ths. Mixing only where a pixel straddles two keeps edges sharp and lines evenly thick.
fn coverage(pixel: usize, source: usize, length: usize) -> (usize, u16) {
    let first = pixel * source / length;
    let overlap = ((pixel + 1) * source).saturating_sub((first + 1) * length);
    (first, (256 * overlap / source) as u16)
}

fn dots_of(picture: &Picture, line: isize) -> &[u8] {
    let line = line.clamp(0, Picture::HEIGHT as isize - 1) as usize;
    &picture.full()[line * Picture::WIDTH..][..Picture::WIDTH]
}

/// Whether a line and all that glows on it are the same as one line up.
fn is_lit_as_above(picture: &Picture, line: isize) -> bool {
    let is_same = |&(away, _): &(isize, u64)| {
        dots_of(picture, line + away) == dots_of(picture, line + away - 1)
    };
    GLOW_LINES.iter().all(is_same)
}

/// The light of each of a line's dots, and of one more.
fn light(picture: &Picture, line: isize, look: Look) -> [Wide; Picture::WIDTH + 1] {
    let palette = &*PALETTE;
    let colour = |dots: &[u8], x: usize| palette[usize::from(dots[x.min(Picture::WIDTH - 1)])];
    let own = dots_of(picture, line);
    if look != Look::Soft {
        return std::array::from_fn(|x| colour(own, x));
    }
    let lines = GLOW_LINES.map(|(away, weight)| (dots_of(picture, line + away), weight));
    let column: [Wide; Picture::WIDTH + 4 * GLOW_DOTS] = std::array::from_fn(|x| {
        let x = x.saturating_sub(GLOW_DOTS - 1);
        lines
            .iter()
            .map(|&(dots, weight)| weight * colour(dots, x))
            .sum()
    });
    let once: [Wide; Picture::WIDTH + 2 * GLOW_DOTS] =
        std::array::from_fn(|x| column[x..][..GLOW_DOTS].iter().sum());
    std::array::from_fn(|x| {
        let glow = once[x..][..GLOW_DOTS].iter().sum::<Wide>() >> 7 & LOW_BYTES;
        (3 * colour(own, x) + glow) >> 2 & LOW_BYTES
    })
}

/// Draws what is within a window of the picture that fills an area, with `brightness` 256ths of
/// its light.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    window: Rect,
    picture: &Picture,
    style: PictureStyle,
    brightness: u16,
) {
    let PictureStyle { look, drop } = style;
    let (width, height) = (area.width.max(1.0) as usize, area.height.max(1.0) as usize);
    // A window that reaches past the picture repeats its edge.
    let within = |pixel: usize, offset: f32, length: usize| {
        pixel.saturating_add_signed(offset as isize).min(length - 1)
    };
    let across: Vec<_> = (0..window.width as usize)
        .map(|x| coverage(within(x, window.x - area.x, width), Picture::WIDTH, width))
        .collect();
    let widen = |line: usize, pixels: &mut Vec<[u8; 4]>| {
        let dots = light(picture, line as isize - drop as isize, look);
        pixels.clear();
        pixels.extend(across.iter().map(|&(dot, share)| {
            let share = Wide::from(share);
            let [_, red, _, green, _, blue, ..] =
                (dots[dot] * (256 - share) + dots[dot + 1] * share).to_le_bytes();
            [red, green, blue, 255]
        }));
    };
    // Scan lines need more than two pixels each, or they beat against the pixels.
    let pixels_a_line = area.height / Picture::HEIGHT as f32;
    let depth = if look == Look::Soft {
        SCAN_DEPTH * (pixels_a_line - 1.8).clamp(0.0, 1.0)
    } else {
        0.0
    };

    // The even line and the odd one that were widened last.
    let mut widened = [(usize::MAX, Vec::new()), (usize::MAX, Vec::new())];
    for (y, bytes) in canvas.rows_of(window) {
        let y = within(y, window.y - area.y, height);
        let (line, share) = coverage(y, Picture::HEIGHT, height);
        let next = line + usize::from(share > 0);
        for line in [line, next] {
            let [even, odd] = &mut widened;
            let (own, other) = if line % 2 == 0 {
                (even, odd)
            } else {
                (odd, even)
            };
            if std::mem::replace(&mut own.0, line) == line {
                continue;
            }
            // The console shows each row of pixels on two lines.
            if other.0.checked_add(1) == Some(line)
                && is_lit_as_above(picture, line as isize - drop as isize)
            {
                own.1.clone_from(&other.1);
            } else {
                widen(line, &mut own.1);
            }
        }
        let dip = 0.5 + 0.5 * (TAU * (y as f32 + 0.5) / pixels_a_line).cos();
        let gain = (f32::from(brightness) * (1.0 - depth * dip)) as u16;
        let lower = (u32::from(gain) * u32::from(share) / 256) as u16;
        let [above, below] = [line, next].map(|line| widened[line % 2].1.as_flattened());
        for ((byte, &above), &below) in bytes.iter_mut().zip(above).zip(below) {
            *byte = ((u16::from(above).wrapping_mul(gain - lower))
                .wrapping_add(u16::from(below).wrapping_mul(lower))
                >> 8) as u8;
        }
        for pixel in bytes.as_chunks_mut::<4>().0 {
            *pixel = (u32::from_le_bytes(*pixel) | 0xFF00_0000).to_le_bytes();
        }
    }
}
