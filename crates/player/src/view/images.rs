//! Pictures that are not frames: the icon, screenshots, and the keypad alone.

use astrocade::Picture;

use super::canvas::Canvas;
use super::lettering::Lettering;
use super::painter::Painter;
use super::{colour, keypad, television};
use crate::input::ScreenKeypad;
use crate::scene::{Layout, PictureStyle, Rect};

/// Four pixels to a line.
const SCREENSHOT_HEIGHT: f32 = 4.0 * Picture::HEIGHT as f32;

fn painted(area: Rect, paint: impl FnOnce(&mut Canvas)) -> Vec<u8> {
    let (width, height) = (area.width as u32, area.height as u32);
    let mut rgba = vec![0; 4 * width as usize * height as usize];
    if let Some(mut canvas) = Canvas::new(&mut rgba, width, 0..height, &mut Lettering::default()) {
        paint(&mut canvas);
    }
    rgba
}

/// The program's icon, so many pixels square, as red, green, blue and alpha.
pub fn icon(size: u32) -> Vec<u8> {
    let area = Rect::new((0.0, 0.0), size as f32, size as f32);
    painted(area, |canvas| {
        let unit = area.width;
        canvas.fill_rounded(area, 0.2 * unit, colour::PANEL);
        let board = area.inset(0.07 * unit, 0.07 * unit);
        canvas.fill_rounded(board, 0.14 * unit, colour::BAIZE);
        for (column, row) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let centre = board
                .inset(0.03 * unit, 0.03 * unit)
                .cell((column, 2), (row, 2))
                .centre();
            if column == row {
                canvas.disc(centre, 0.17 * unit, colour::WHITE_DISC);
            } else {
                canvas.ring(centre, 0.135 * unit, 0.07 * unit, colour::ACCENT);
            }
        }
    })
}

/// The picture as the window shows it, as a PNG file.
pub fn screenshot(picture: &Picture, style: PictureStyle) -> Vec<u8> {
    let room = Rect::new((0.0, 0.0), 2.0 * SCREENSHOT_HEIGHT, SCREENSHOT_HEIGHT);
    let area = Rect {
        x: 0.0,
        y: 0.0,
        ..television::fit(room, style.look)
    };
    let rgba = painted(area, |canvas| {
        television::draw(canvas, area, area, picture, style, 256);
    });
    machine::png::<4>(area.width as usize, rgba.as_chunks().0)
}

/// The on-screen keypad alone, which is drawn again only when it changes.
#[derive(Default)]
pub struct KeypadImage {
    drawn: Option<(ScreenKeypad, u32, u32)>,
    rgba: Vec<u8>,
    lettering: Lettering,
}

impl KeypadImage {
    pub fn draw(&mut self, keys: &ScreenKeypad, width: u32, height: u32) -> &[u8] {
        let wanted = Some((keys.clone(), width, height));
        if self.drawn != wanted {
            self.drawn = wanted;
            self.rgba = vec![0; 4 * width as usize * height as usize];
            let canvas = Canvas::new(&mut self.rgba, width, 0..height, &mut self.lettering);
            if let Some(canvas) = canvas {
                let area = Rect::new((0.0, 0.0), width as f32, height as f32);
                let mut painter = Painter {
                    canvas,
                    em: area.width / 12.0,
                    row: area.width / 4.0,
                    least_row: area.width / 4.0,
                    hover: None,
                    layout: Layout::default(),
                };
                keypad::draw(&mut painter, area, keys, true);
            }
        }
        &self.rgba
    }
}
