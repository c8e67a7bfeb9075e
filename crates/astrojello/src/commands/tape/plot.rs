//! Draws recordings: the waveform coloured by what it is, the bytes under it, and the damage.

use std::convert::Infallible;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::iso_8859_1::FONT_7X14;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};
use tape::SpanKind;

use super::contents::Side;
use super::info::{spans, summary};
use crate::commands::{progress_bar, tape_counter};

/// More would make a picture too tall to be of use.
const MOST_RECORDINGS: usize = 100;

/// Programs beyond this many in one recording are numbered but not described.
const MOST_CAPTIONS: usize = 20;

const MARGIN: i32 = 20;
const TAPE_WIDTH: i32 = 1160;
const WAVE_HEIGHT: i32 = 120;
const BYTES_HEIGHT: i32 = 12;
const LINE_HEIGHT: i32 = 18;
const LETTER_WIDTH: i32 = 7;

const PAPER: Rgb888 = Rgb888::WHITE;
const PANEL: Rgb888 = Rgb888::new(243, 243, 243);
const INK: Rgb888 = Rgb888::new(34, 34, 34);
const SILENCE: Rgb888 = Rgb888::new(140, 140, 140);
const SPEECH: Rgb888 = Rgb888::new(214, 146, 0);
const PROGRAM: Rgb888 = Rgb888::new(0, 114, 178);
const DAMAGE: Rgb888 = Rgb888::new(220, 20, 40);

/// A picture that grows downwards as it is drawn on.
pub struct Picture {
    pixels: Vec<[u8; 3]>,
    /// The top of the next row of things.
    top: i32,
}

pub fn draw(sides: &[Side]) -> Result<Picture> {
    ensure!(
        sides.len() <= MOST_RECORDINGS,
        "--plot draws at most {MOST_RECORDINGS} recordings"
    );
    let mut picture = Picture {
        pixels: Vec::new(),
        top: MARGIN,
    };
    let mut left = MARGIN;
    for (label, colour) in [
        ("silence", SILENCE),
        ("speech or music", SPEECH),
        ("program", PROGRAM),
        ("bytes", INK),
        ("damage", DAMAGE),
    ] {
        picture.block(left, 2, 10, 10, colour);
        left = picture.text(left + 14, label, INK) + MARGIN;
    }
    picture.top += 2 * LINE_HEIGHT;

    let mut progress = progress_bar("Drawing");
    for (done, side) in sides.iter().enumerate() {
        let peaks = peaks(side, |share| {
            progress((done as f32 + share) / sides.len() as f32);
        })?;
        picture.add_side(side, &peaks);
    }
    picture.block(0, 0, 1, 1, PAPER);
    Ok(picture)
}

/// The greatest amplitude in each column, as a share of the greatest of all.
fn peaks(side: &Side, mut progress: impl FnMut(f32)) -> Result<Vec<f32>> {
    let mut player = side.item.play(0.0)?;
    let per_column = side.recording.duration * f64::from(player.rate()) / f64::from(TAPE_WIDTH);
    let start_of = |column: i32| (f64::from(column) * per_column) as usize;
    let peaks: Vec<f32> = (0..TAPE_WIDTH)
        .map(|column| {
            progress(column as f32 / TAPE_WIDTH as f32);
            let samples = player
                .by_ref()
                .take(start_of(column + 1) - start_of(column));
            samples.map(f32::abs).fold(0.0, f32::max)
        })
        .collect();
    let loudest = peaks.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    Ok(peaks.iter().map(|peak| peak / loudest).collect())
}

impl Picture {
    const WIDTH: i32 = TAPE_WIDTH + 2 * MARGIN;

    pub fn write_png(&self, file: impl Write) -> io::Result<()> {
        let width = Self::WIDTH as u32;
        let mut encoder = png::Encoder::new(file, width, self.pixels.len() as u32 / width);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }

    fn add_side(&mut self, side: &Side, peaks: &[f32]) {
        let duration = side.recording.duration;
        let column_at =
            |time: f64| ((time / duration * f64::from(TAPE_WIDTH)) as i32).min(TAPE_WIDTH);
        self.text(MARGIN, side.item.name(), INK);
        self.top += LINE_HEIGHT;

        self.block(
            MARGIN,
            LINE_HEIGHT,
            TAPE_WIDTH,
            WAVE_HEIGHT + BYTES_HEIGHT,
            PANEL,
        );
        for (span, program) in spans(side) {
            let colour = match span.kind {
                SpanKind::Program => PROGRAM,
                SpanKind::Speech => SPEECH,
                _ => SILENCE,
            };
            for column in column_at(span.start)..column_at(span.end) {
                let height = (peaks[column as usize] * (WAVE_HEIGHT - 8) as f32) as i32 | 1;
                self.block(
                    MARGIN + column,
                    LINE_HEIGHT + (WAVE_HEIGHT - height) / 2,
                    1,
                    height,
                    colour,
                );
            }
            if let Some((number, _)) = program {
                self.text(MARGIN + column_at(span.start), &number.to_string(), PROGRAM);
            }
        }
        self.top += LINE_HEIGHT;
        let bytes = || {
            side.recording
                .programs
                .iter()
                .flat_map(|program| &program.bytes)
        };
        for byte in bytes() {
            self.block(
                MARGIN + column_at(byte.time),
                WAVE_HEIGHT,
                1,
                BYTES_HEIGHT,
                INK,
            );
        }
        for byte in bytes().filter(|byte| byte.damage.is_some()) {
            self.block(
                MARGIN + column_at(byte.time),
                0,
                2,
                WAVE_HEIGHT + BYTES_HEIGHT,
                DAMAGE,
            );
        }
        self.top += WAVE_HEIGHT + BYTES_HEIGHT + 6;

        let steps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900];
        let step = steps
            .into_iter()
            .find(|&step| column_at(step as f64) >= 70)
            .unwrap_or(1800);
        for second in (0..=duration as usize).step_by(step) {
            let (left, label) = (
                MARGIN + column_at(second as f64),
                tape_counter(second as u64),
            );
            self.block(left, -6, 1, 5, SILENCE);
            self.text(left - label.len() as i32 * LETTER_WIDTH / 2, &label, INK);
        }
        for (number, program) in side.programs().take(MOST_CAPTIONS) {
            self.top += LINE_HEIGHT;
            self.text(
                MARGIN,
                &summary(number, program),
                if program.is_damaged() {
                    DAMAGE
                } else {
                    PROGRAM
                },
            );
        }
        self.top += 2 * LINE_HEIGHT;
    }

    /// Fills a rectangle, whose top is measured from that of the current row.
    fn block(&mut self, left: i32, top: i32, width: i32, height: i32, colour: Rgb888) {
        let area = Rectangle::new(
            Point::new(left, self.top + top),
            Size::new(width as u32, height as u32),
        );
        let Ok(()) = self.fill_solid(&area, colour);
    }

    /// Writes in the current row, and returns where the text ends.
    fn text(&mut self, left: i32, text: &str, colour: Rgb888) -> i32 {
        let style = MonoTextStyle::new(&FONT_7X14, colour);
        let Ok(end) =
            Text::with_baseline(text, Point::new(left, self.top), style, Baseline::Top).draw(self);
        end.x
    }
}

impl OriginDimensions for Picture {
    fn size(&self) -> Size {
        Size::new(Self::WIDTH as u32, i32::MAX as u32)
    }
}

impl DrawTarget for Picture {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let bytes = |colour: Rgb888| [colour.r(), colour.g(), colour.b()];
        for Pixel(Point { x, y }, colour) in pixels {
            if (0..Self::WIDTH).contains(&x) && y >= 0 {
                let needed = ((y + 1) * Self::WIDTH) as usize;
                self.pixels
                    .resize(needed.max(self.pixels.len()), bytes(PAPER));
                self.pixels[(y * Self::WIDTH + x) as usize] = bytes(colour);
            }
        }
        Ok(())
    }
}
