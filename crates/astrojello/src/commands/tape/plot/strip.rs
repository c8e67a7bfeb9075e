//! One recording's strip: the waveform coloured by what it is, the bytes under it, and the damage.

use anyhow::Result;
use player::colour::{DAMAGE, DIM, FAINT, PANEL, PROGRAM, ROOM, SPEECH, TEXT};
use tape::{BAUD, Program, SpanKind};

use super::sheet::{Sheet, WIDTH, text_width};
use super::zoom::Zoom;
use crate::commands::progress_bar;
use crate::commands::tape::contents::Transfer;
use crate::commands::tape::words::{sound, spelling, summary};

/// Programs beyond this many in one recording are numbered but not described.
const MOST_CAPTIONS: usize = 20;

const MARGIN: f32 = 20.0;
const COLUMNS: usize = (WIDTH - 2.0 * MARGIN) as usize;
const LINE: f32 = 18.0;
const WAVE_TOP: f32 = 2.0 * LINE;
const WAVE_HEIGHT: f32 = 120.0;
const BYTES_TOP: f32 = WAVE_TOP + WAVE_HEIGHT;
/// A byte that is this wide is drawn by itself, with its character.
const LEGIBLE_BYTE: f32 = 12.0;

const DAMAGE_TINT: u32 = DAMAGE & 0x40FF_FFFF;

pub fn legend() -> Sheet {
    let mut sheet = Sheet::new(MARGIN + 2.0 * LINE);
    let sounds = [SpanKind::Silence, SpanKind::Speech, SpanKind::Program];
    let sounds = sounds.map(|kind| (sound(kind), colour_of(kind)));
    let mut left = MARGIN;
    for (label, colour) in sounds
        .into_iter()
        .chain([("bytes", DIM), ("damage", DAMAGE)])
    {
        sheet.block((left, MARGIN + 2.0), (10.0, 10.0), colour);
        left = sheet.text((left + 14.0, MARGIN), label, TEXT) + MARGIN;
    }
    sheet
}

fn colour_of(kind: SpanKind) -> u32 {
    match kind {
        SpanKind::Program => PROGRAM,
        SpanKind::Speech => SPEECH,
        SpanKind::Silence => FAINT,
    }
}

pub fn draw(transfer: &Transfer, heading: &str, zoom: Zoom) -> Result<Sheet> {
    let is_seen = |(_, it): &(usize, &Program)| it.start < zoom.end && it.end > zoom.start;
    let programs: Vec<(usize, &Program)> = transfer.programs().filter(is_seen).collect();
    // Where two tracks overlap, each channel's bytes get a lane.
    let overlap = programs
        .windows(2)
        .any(|pair| pair[1].1.start < pair[0].1.end);
    let lane = |program: &Program| if overlap { program.channel as f32 } else { 0.0 };
    let lanes = programs.iter().map(|it| lane(it.1)).fold(0.0, f32::max) + 1.0;
    let axis_top = BYTES_TOP + lanes * LINE;
    let captions = programs.len().min(MOST_CAPTIONS);

    let sheet = Sheet::new(axis_top + (captions + 3) as f32 * LINE);
    let mut strip = Strip { sheet, zoom };
    strip.sheet.text((MARGIN, 0.0), heading, TEXT);
    strip.sheet.block(
        (MARGIN, WAVE_TOP),
        (COLUMNS as f32, axis_top - WAVE_TOP),
        PANEL,
    );
    strip.wave(transfer)?;
    let mut free = MARGIN;
    for &(number, program) in &programs {
        let corner = (strip.x(program.start).max(free), LINE);
        free = strip.sheet.text(corner, &format!("{number} "), PROGRAM);
        strip.bytes(program, BYTES_TOP + lane(program) * LINE);
    }
    strip.axis(axis_top);
    for (row, &(number, program)) in programs[..captions].iter().enumerate() {
        let colour = if program.is_damaged() {
            DAMAGE
        } else {
            PROGRAM
        };
        let corner = (MARGIN, axis_top + 8.0 + (row + 1) as f32 * LINE);
        strip.sheet.text(corner, &summary(number, program), colour);
    }
    Ok(strip.sheet)
}

struct Strip {
    sheet: Sheet,
    zoom: Zoom,
}

impl Strip {
    /// Where a time is drawn, or the nearest edge.
    fn x(&self, time: f64) -> f32 {
        let share = ((time - self.zoom.start) / self.zoom.length()).clamp(0.0, 1.0);
        MARGIN + share as f32 * COLUMNS as f32
    }

    fn wave(&mut self, transfer: &Transfer) -> Result<()> {
        let extremes = extremes(transfer, self.zoom)?;
        let peak = |peak: f32, &(low, high): &(f32, f32)| peak.max(high).max(-low);
        let scale = (WAVE_HEIGHT / 2.0 - 4.0) / extremes.iter().fold(1e-9, peak);
        let column = |time| ((self.x(time) - MARGIN) as usize).min(extremes.len());
        let spans = transfer.recording.spans.iter();
        let spans: Vec<_> = spans
            .map(|it| (column(it.start)..column(it.end), it.kind))
            .collect();
        for (columns, kind) in spans {
            for column in columns {
                let (low, high) = extremes[column];
                let corner = (
                    MARGIN + column as f32,
                    WAVE_TOP + WAVE_HEIGHT / 2.0 - high * scale,
                );
                self.sheet
                    .block(corner, (1.0, (high - low) * scale + 1.0), colour_of(kind));
            }
        }
        Ok(())
    }

    fn bytes(&mut self, program: &Program, top: f32) {
        let seconds = 10.0 / (BAUD * program.speed);
        let is_legible = seconds / self.zoom.length() * COLUMNS as f64 >= f64::from(LEGIBLE_BYTE);
        // Damage is drawn last, as many bytes may share a column.
        let (damaged, sound): (Vec<&tape::Byte>, _) =
            program.bytes.iter().partition(|it| it.damage.is_some());
        for byte in sound.into_iter().chain(damaged) {
            let start = program.time_on_tape(byte) - if program.backwards { seconds } else { 0.0 };
            let (left, right) = (self.x(start), self.x(start + seconds));
            if start + seconds < self.zoom.start || start > self.zoom.end {
                continue;
            }
            let colour = if byte.damage.is_some() { DAMAGE } else { DIM };
            let width = if is_legible {
                right - left - 2.0
            } else {
                right - left
            };
            if byte.damage.is_some() {
                let cover = if is_legible { DAMAGE_TINT } else { DAMAGE };
                self.sheet
                    .block((left, WAVE_TOP), (width.max(2.0), WAVE_HEIGHT), cover);
            }
            self.sheet.block((left, top), (width, LINE - 1.0), colour);
            if is_legible {
                let label = label(byte.value);
                let room = width - text_width(&label);
                if room >= 0.0 {
                    self.sheet
                        .text((left + room / 2.0, top + 1.0), &label, ROOM);
                }
            }
        }
    }

    fn axis(&mut self, top: f32) {
        const STEPS_IN_MS: [u64; 20] = [
            1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 15_000, 30_000, 60_000,
            120_000, 300_000, 600_000, 900_000,
        ];
        const MOST_MARKS: f64 = 14.0;
        let is_wide = |&step: &u64| step as f64 * MOST_MARKS >= self.zoom.length() * 1000.0;
        let step = STEPS_IN_MS.into_iter().find(is_wide).unwrap_or(1_800_000);
        let decimals = 3_usize.saturating_sub(step.ilog10() as usize);
        let [start, end] = [self.zoom.start, self.zoom.end].map(|it| (it * 1000.0).round() as u64);
        for mark in start.div_ceil(step)..=end / step {
            let time = (mark * step) as f64 / 1000.0;
            let (left, label) = (self.x(time), tape::clock(time, decimals));
            let width = text_width(&label);
            self.sheet.block((left, top), (1.0, 5.0), FAINT);
            let corner = (
                (left - width / 2.0).clamp(0.0, WIDTH - width - 1.0),
                top + 6.0,
            );
            self.sheet.text(corner, &label, TEXT);
        }
    }
}

fn label(code: u8) -> String {
    match code {
        basic::GO => "↵".to_owned(),
        _ => spelling(code).unwrap_or_else(|| format!("${code:02X}")),
    }
}

/// The lowest and the highest of the wave in each column, as far as the recording goes. Columns
/// between two samples get the line that joins them.
fn extremes(transfer: &Transfer, zoom: Zoom) -> Result<Vec<(f32, f32)>> {
    let mut progress = progress_bar("Drawing");
    let playback = transfer.item.play(zoom.start.max(0.0))?;
    let columns_per_sample = COLUMNS as f64 / (zoom.length() * f64::from(playback.rate()));
    // A take that is lined up with another may begin later than the picture does.
    let lead = (-zoom.start / zoom.length()).clamp(0.0, 1.0) * COLUMNS as f64;
    let mut playback = playback.peekable();
    let mut previous = playback.peek().copied().unwrap_or_default();
    let (mut extremes, mut current) = (vec![(0.0, 0.0); lead as usize], (previous, previous));
    for (index, sample) in playback.enumerate() {
        let place = lead + index as f64 * columns_per_sample;
        while (extremes.len() + 1) as f64 <= place {
            let short = ((place - (extremes.len() + 1) as f64) / columns_per_sample) as f32;
            let at_edge = sample + (previous - sample) * short;
            extremes.push((current.0.min(at_edge), current.1.max(at_edge)));
            current = (at_edge, at_edge);
            progress(extremes.len() as f32 / COLUMNS as f32);
        }
        if extremes.len() >= COLUMNS {
            break;
        }
        (previous, current) = (sample, (current.0.min(sample), current.1.max(sample)));
    }
    extremes.push(current);
    extremes.truncate(COLUMNS);
    Ok(extremes)
}
