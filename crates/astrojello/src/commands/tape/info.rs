//! `astrojello tape info`: what lies where on a tape, in words, as JSON or as a picture.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};
use tape::{Program, Span, SpanKind};

use super::contents::{Contents, Side, status};
use super::{clock, plot};
use crate::commands::{Output, check_outputs, stdout};

/// The arguments of `tape info`.
#[derive(clap::Args)]
pub struct Args {
    /// A recording (WAV, FLAC, MP3, Ogg Vorbis or AIFF), or a zip of them
    file: PathBuf,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
    /// Draw the tape in this file too
    #[arg(long, value_name = "PNG")]
    plot: Option<Output>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    check_outputs(&args.plot, &[&args.file], true)?;
    let Contents { sides, .. } = Contents::open(&args.file)?;
    if let Some(path) = &args.plot {
        let picture = plot::draw(&sides)?;
        path.write(|file| picture.write_png(file))?;
    }
    let mut out = stdout();
    if args.json {
        let recordings: Vec<Value> = sides.iter().map(side_as_json).collect();
        writeln!(out, "{}", json!({ "recordings": recordings }))?;
    } else {
        for side in &sides {
            print_side(&mut out, side)?;
        }
    }
    Ok(status(sides.iter().any(Side::is_damaged)))
}

/// Each span of a recording, with its program and that program's number if it is one.
pub fn spans(side: &Side) -> impl Iterator<Item = (&Span, Option<(usize, &Program)>)> {
    let mut programs = side.programs();
    side.recording.spans.iter().map(move |span| {
        (
            span,
            (span.kind == SpanKind::Program)
                .then(|| programs.next())
                .flatten(),
        )
    })
}

/// A program's number, size and condition in one line.
pub fn summary(number: usize, program: &Program) -> String {
    let damage = match program
        .bytes
        .iter()
        .filter(|byte| byte.damage.is_some())
        .count()
    {
        0 => "no damage".to_owned(),
        count => format!("{count} damaged"),
    };
    let (size, speed, quality) = (program.bytes.len(), program.speed, program.quality);
    let unit = if size == 1 { "byte" } else { "bytes" };
    format!("program {number}: {size} {unit}, speed {speed:.2}, quality {quality:.0} dB, {damage}")
}

fn print_side(out: &mut impl Write, side: &Side) -> io::Result<()> {
    writeln!(
        out,
        "{} ({})",
        side.item.name(),
        clock(side.recording.duration)
    )?;
    for (span, program) in spans(side) {
        write!(out, "{:>8} to {:>7}  ", clock(span.start), clock(span.end))?;
        match program {
            Some((number, program)) => {
                writeln!(out, "{}", summary(number, program))?;
                for report in harness::damage_reports(program) {
                    writeln!(out, "{:23}{report}", "")?;
                }
            }
            None if span.kind == SpanKind::Speech => writeln!(out, "speech or music")?,
            None => writeln!(out, "silence")?,
        }
    }
    if let Some(error) = &side.recording.read_error {
        writeln!(
            out,
            "  the file could not be read soundly to its end: {error}"
        )?;
    }
    Ok(())
}

fn side_as_json(side: &Side) -> Value {
    let span = |span: &Span| json!({ "kind": span.kind, "start": rounded(span.start), "end": rounded(span.end) });
    json!({
        "name": side.item.name(),
        "duration": rounded(side.recording.duration),
        "read_error": side.recording.read_error,
        "spans": side.recording.spans.iter().map(span).collect::<Value>(),
        "programs": side.programs().map(program_as_json).collect::<Value>(),
    })
}

fn program_as_json((number, program): (usize, &Program)) -> Value {
    let values = program.values();
    let damage = program.bytes.iter().enumerate().filter_map(|(offset, byte)| {
        Some(json!({ "kind": byte.damage?, "time": rounded(byte.time), "offset": offset, "line": basic::line_at(&values, offset) }))
    });
    json!({
        "number": number,
        "start": rounded(program.start),
        "end": rounded(program.end),
        "bytes": values.len(),
        "speed": rounded(program.speed),
        "quality_db": rounded(program.quality.into()),
        "channel": program.channel,
        "damage": damage.collect::<Value>(),
    })
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
