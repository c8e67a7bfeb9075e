//! The console's picture, at any size, in the shape that a television gives it.

use std::sync::LazyLock;

use astrocade::Picture;

use super::canvas::{Canvas, Rect, mix};
use super::colour;

/// On an NTSC television a dot is 6/7 as wide as a line is high.
pub const ASPECT: f32 = 6.0 / 7.0 * Picture::WIDTH as f32 / Picture::HEIGHT as f32;

static PALETTE: LazyLock<[u32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|colour| {
        let [red, green, blue] = astrocade::rgb(colour as u8);
        u32::from_be_bytes([0, red, green, blue])
    })
});

/// The largest picture that has room.
pub fn fit(room: Rect) -> Rect {
    let height = room.height.min(room.width / ASPECT);
    Rect::around(room.centre(), height * ASPECT, height)
}

/// For each of `length` pixels: the first of `source` dots that it covers, the next, and the
/// next one's share in 256ths. Mixing only where a pixel straddles two keeps edges sharp and
/// lines evenly thick.
fn coverage(source: usize, length: usize) -> impl Iterator<Item = (usize, usize, u32)> {
    (0..length).map(move |pixel| {
        let first = pixel * source / length;
        let overlap = ((pixel + 1) * source).saturating_sub((first + 1) * length);
        (
            first,
            (first + 1).min(source - 1),
            (256 * overlap / source) as u32,
        )
    })
}

pub fn draw(canvas: &mut Canvas, area: Rect, picture: &Picture) {
    let (columns, rows) = canvas.clip(area);
    let across: Vec<_> = coverage(Picture::WIDTH, columns.len()).collect();
    let palette = &*PALETTE;
    let widen = |dots: &[u8]| -> Vec<u32> {
        let colour = |dot: usize| palette[usize::from(dots[dot])];
        across
            .iter()
            .map(|&(first, next, share)| mix(colour(first), colour(next), share))
            .collect()
    };
    // Most lines are the same as the one above.
    let (mut widened, mut of_line) = (Vec::new(), Vec::new());
    let mut above: &[u8] = &[];
    for dots in picture.full().chunks(Picture::WIDTH) {
        if std::mem::replace(&mut above, dots) != dots {
            widened.push(widen(dots));
        }
        of_line.push(widened.len() - 1);
    }
    for (y, (first, next, share)) in rows.clone().zip(coverage(Picture::HEIGHT, rows.len())) {
        let (pixels, first, next) = (
            &mut canvas.row(y)[columns.clone()],
            of_line[first],
            of_line[next],
        );
        pixels.copy_from_slice(&widened[first]);
        if share > 0 && first != next {
            for (pixel, &below) in pixels.iter_mut().zip(&widened[next]) {
                *pixel = mix(*pixel, below, share);
            }
        }
    }
}

/// Where the console's top left pixel is drawn.
fn first_pixel(area: Rect) -> Rect {
    let dot = area.cell(
        (Picture::AREA_LEFT, Picture::WIDTH),
        (Picture::AREA_TOP, Picture::HEIGHT),
    );
    Rect {
        width: 2.0 * dot.width,
        height: 2.0 * dot.height,
        ..dot
    }
}

pub fn pixel_at(area: Rect, (x, y): (f32, f32)) -> Option<(u8, u8)> {
    let first = first_pixel(area);
    let (x, y) = ((x - first.x) / first.width, (y - first.y) / first.height);
    let pixels = Rect {
        x: 0.0,
        y: 0.0,
        width: Picture::AREA_WIDTH as f32 / 2.0,
        height: Picture::AREA_HEIGHT as f32 / 2.0,
    };
    pixels.contains((x, y)).then_some((x as u8, y as u8))
}

/// The referee's marks: a dot on each legal square, and a larger one on the hint.
pub fn draw_marks(canvas: &mut Canvas, area: Rect, marks: &[(f32, f32, bool)]) {
    let first = first_pixel(area);
    for &(x, y, is_hint) in marks {
        let centre = (
            first.x + (x + 0.5) * first.width,
            first.y + (y + 0.5) * first.height,
        );
        let (radius, colour) = if is_hint {
            (2.0, colour::HINT)
        } else {
            (1.1, colour::LEGAL)
        };
        for (radius, colour) in [(radius + 0.3, colour::PANEL), (radius, colour)] {
            let radius = radius * first.height;
            canvas.fill_rounded(
                Rect::around(centre, 2.0 * radius, 2.0 * radius),
                radius,
                colour,
            );
        }
    }
}
