//! `astrojello tape split`: a side of a tape, as a folder of files.

use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use tape::{Program, Span, SpanKind};

use super::catalogue::Catalogue;
use super::contents::{Contents, Transfer};
use super::outcome::Outcome;
use super::words::{sound, title};
use crate::commands::output::printable;
use crate::commands::{Output, stdout, tell};

/// So much of a title goes into a file's name.
const LONGEST_TITLE: usize = 40;

/// What goes into a file.
enum Piece<'a> {
    Bytes(Vec<u8>),
    Clean(&'a Program),
    Speech(&'a Transfer, Span),
}

pub fn run(file: &Path, folder: &Path) -> Result<ExitCode> {
    let name = folder.display();
    ensure!(
        folder != Path::new("-"),
        "a folder cannot be written to standard output"
    );
    ensure!(
        folder.is_dir() || !folder.exists(),
        "{name}: this is a file; name a folder"
    );
    let transfers = Contents::open(file)?.transfers;
    let pieces: Vec<(PathBuf, Piece)> = pieces(&transfers)?
        .into_iter()
        .map(|(name, piece)| (folder.join(name), piece))
        .collect();
    for (path, _) in &pieces {
        let name = path.display();
        ensure!(
            path.symlink_metadata().is_err(),
            "{name}: this exists already, and would be overwritten; name another folder"
        );
    }
    std::fs::create_dir_all(folder).with_context(|| format!("{name}: cannot make the folder"))?;
    for (path, piece) in pieces {
        Output::from(path.as_path()).write(|file| match piece {
            Piece::Bytes(bytes) => file.write_all(&bytes),
            Piece::Clean(program) => tape::write_programs_wav(std::slice::from_ref(program), file),
            Piece::Speech(transfer, span) => write_speech(transfer, span, file),
        })?;
        writeln!(stdout(), "{}", printable(path.display()))?;
    }

    let mut outcome = Outcome::default();
    for mut transfer in transfers {
        transfer.reports().iter().for_each(tell);
        outcome.add(&mut transfer);
    }
    Ok(outcome.conclude())
}

/// Every file's name and contents. Programs and passages are numbered through a whole zip.
fn pieces(transfers: &[Transfer]) -> io::Result<Vec<(String, Piece<'_>)>> {
    let (mut pieces, mut passages) = (Vec::new(), 0);
    let (mut catalogue, mut record) = (Catalogue::default(), Vec::new());
    for (index, transfer) in transfers.iter().enumerate() {
        for (span, program) in transfer.spans() {
            if let Some((number, program)) = program {
                let (stem, bytes) = (stem(number, program), program.values());
                let listing = basic::write_listing(&bytes).into_bytes();
                pieces.push((format!("{stem}.prg"), Piece::Bytes(bytes)));
                pieces.push((format!("{stem}.txt"), Piece::Bytes(listing)));
                pieces.push((format!("{stem}.wav"), Piece::Clean(program)));
            } else if span.kind == SpanKind::Speech {
                passages += 1;
                pieces.push((
                    format!("speech-{passages:02}.wav"),
                    Piece::Speech(transfer, span),
                ));
            }
        }
        let name = match transfers.len() {
            1 => "labels.txt".to_owned(),
            _ => format!("labels-{:02}.txt", index + 1),
        };
        pieces.push((name, Piece::Bytes(labels(transfer)?)));
        catalogue.write(&mut record, transfer, Program::damage_reports)?;
    }
    pieces.push(("damage.txt".to_owned(), Piece::Bytes(record)));
    Ok(pieces)
}

/// A name that is safe on every system, such as `program-01-lunar-lander`.
fn stem(number: usize, program: &Program) -> String {
    let title = title(program).unwrap_or_default().to_lowercase();
    let title: String = title.chars().take(LONGEST_TITLE).collect();
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words = words.filter(|word| !word.is_empty());
    words.fold(format!("program-{number:02}"), |stem, word| {
        stem + "-" + word
    })
}

/// Audacity's label track: a start, an end and a text on each line, parted by tabs.
fn labels(transfer: &Transfer) -> io::Result<Vec<u8>> {
    let mut labels = Vec::new();
    for (span, program) in transfer.spans() {
        let Some((number, program)) = program else {
            if span.kind == SpanKind::Speech {
                labels.push((span.start, span.end, sound(span.kind).to_owned()));
            }
            continue;
        };
        let title = title(program)
            .map(|title| format!(": {title}"))
            .unwrap_or_default();
        labels.push((span.start, span.end, format!("program {number}{title}")));
        for byte in program.damaged_bytes() {
            labels.push((byte.time, byte.time, byte.damage.to_string()));
        }
    }
    labels.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut file = Vec::new();
    for (start, end, text) in labels {
        writeln!(file, "{start:.6}\t{end:.6}\t{text}")?;
    }
    Ok(file)
}

/// A passage as 16-bit mono, at the recording's own rate.
fn write_speech(transfer: &Transfer, span: Span, file: impl Write + Seek) -> io::Result<()> {
    let playback = transfer.item.play(span.start).map_err(io::Error::other)?;
    let count = ((span.end - span.start) * f64::from(playback.rate())) as u64;
    if count > u64::from(u32::MAX / 2 - 64) {
        return Err(io::Error::other("the passage is too long for a WAV file"));
    }
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: playback.rate(),
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let write = || {
        let mut wav = hound::WavWriter::new(file, format)?;
        for sample in playback.take(count as usize) {
            wav.write_sample((sample * 32_768.0).round() as i16)?;
        }
        wav.finalize()
    };
    write().map_err(io::Error::other)
}
