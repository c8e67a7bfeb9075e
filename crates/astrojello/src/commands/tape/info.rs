//! `astrojello tape info`: what lies where on some tapes, in words, as JSON or as a picture.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tape::{Cause, Item, Program};
use walkdir::WalkDir;

use super::catalogue::Catalogue;
use super::contents::Contents;
use super::outcome::Outcome;
use super::plot::{Plot, Zoom};
use crate::commands::{Output, check_outputs, stdout, tell};

/// A folder with more files than this, at any depth, is hardly a collection of tapes.
const MOST_FILES: usize = 100_000;

/// The arguments of `tape info`.
#[derive(clap::Args)]
pub struct Args {
    /// Recordings (WAV, FLAC, MP3, M4A, MP4, CAF, Ogg Vorbis or AIFF), zips of them, or folders
    #[arg(value_name = "FILE|FOLDER", required = true)]
    paths: Vec<PathBuf>,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
    /// Draw the tape in this file too
    #[arg(long, value_name = "PNG")]
    plot: Option<Output>,
    /// Draw only the 0.2 s around a place such as 1:23.4, or a range such as 1:20-1:30
    #[arg(long, value_name = "TIME[-TIME]", requires = "plot")]
    zoom: Option<Zoom>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut outcome = Outcome::default();
    let mut files = Vec::new();
    for path in &args.paths {
        match files_at(path, &mut outcome) {
            Ok(found) => files.extend(found),
            Err(error) => outcome.fail(&error),
        }
    }
    let inputs: Vec<&Path> = files.iter().map(PathBuf::as_path).collect();
    let makes_way = !args.json && args.plot.as_ref().is_some_and(Output::is_dash);
    check_outputs(&args.plot, &inputs, !makes_way)?;
    let mut out: Box<dyn Write> = if makes_way {
        Box::new(io::stderr())
    } else {
        Box::new(stdout())
    };

    let mut plot = args.plot.as_ref().map(|output| (output, Plot::default()));
    let (mut catalogue, mut recordings) = (Catalogue::default(), Vec::new());
    for file in &files {
        let contents = Contents::open(file).inspect_err(|error| outcome.fail(error));
        for mut transfer in contents.into_iter().flat_map(|contents| contents.transfers) {
            if args.json {
                recordings.push(catalogue.json(&transfer));
            } else {
                catalogue.write(&mut out, &transfer, Program::damage_in_brief)?;
            }
            outcome.add(&mut transfer);
            if let Some((_, plot)) = &mut plot {
                plot.add(transfer)?;
            }
        }
    }
    if outcome.has_heard_any() {
        if let Some((output, plot)) = plot {
            let png = plot.to_png(args.zoom)?;
            output.write(|file| file.write_all(&png))?;
        }
        if args.json {
            writeln!(out, "{}", json!({ "recordings": recordings }))?;
        }
    }
    Ok(outcome.conclude())
}

/// The file itself, or a folder's files that hold audio, at any depth and in order of name.
fn files_at(path: &Path, outcome: &mut Outcome) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (name, mut files) = (path.display(), Vec::new());
    for (count, entry) in WalkDir::new(path)
        .sort_by_file_name()
        .into_iter()
        .enumerate()
    {
        ensure!(
            count <= MOST_FILES,
            "{name}: the folder holds more than {MOST_FILES} files"
        );
        match entry.context("cannot look through a folder") {
            Ok(entry) if holds_audio(entry.path()) => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => outcome.fail(&error),
        }
    }
    ensure!(!files.is_empty(), "{name}: the folder holds no audio");
    Ok(files)
}

/// Says so if the file may hold audio that cannot be got at.
fn holds_audio(path: &Path) -> bool {
    let items = harness::files::open(path).inspect_err(|error| {
        if !matches!(error.cause, Cause::NotAFile | Cause::Empty) {
            tell(error);
        }
    });
    items.is_ok_and(|items| items.iter().any(Item::is_audio))
}
