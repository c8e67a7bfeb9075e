//! `astrojello tape`: looks at recordings, reads them and makes them.

mod catalogue;
mod contents;
mod encode;
mod info;

mod list;
mod listings;
mod merge;
mod outcome;
mod plot;
mod split;
mod words;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;
use tape::Program;

use super::{Output, check_outputs};
pub use contents::Contents;
use contents::Selection;

/// The arguments of `tape`.
#[derive(clap::Args)]
#[command(
    after_help = "A file to read or to write may be a pipe, or - for standard input or output."
)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Say where speech, silence and programs lie, and how well each program reads
    Info(info::Args),
    /// Print the BASIC listing of a recording, or of a file of tape bytes
    List(list::Args),
    /// Write the bytes as they are on the tape
    Decode {
        #[command(flatten)]
        selection: Selection,
        /// The file to write
        #[arg(short, long, value_name = "OUT")]
        output: Output,
    },
    /// Make a recording that a real console can load, from a listing or from tape bytes
    Encode(encode::Args),
    /// Make a fresh recording with the same bytes and pauses
    Clean {
        #[command(flatten)]
        selection: Selection,
        /// The recording to write
        #[arg(short, long, value_name = "WAV")]
        output: Output,
    },
    /// Make one good recording from several transfers of a worn tape
    Merge {
        /// Recordings of the same tape, or zips of them
        #[arg(value_name = "TAKE", required = true)]
        takes: Vec<PathBuf>,
        /// The recording to write
        #[arg(short, long, value_name = "WAV")]
        output: Output,
    },
    /// Write a side into a folder: each program and passage of speech, labels, and the damage
    Split {
        /// A recording, or a zip of them
        file: PathBuf,
        /// The folder, which is made if need be; nothing in it is overwritten
        #[arg(short, long, value_name = "FOLDER")]
        output: PathBuf,
    },
}

/// Runs one of the tape commands.
pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::Info(args) => info::run(&args),
        Command::List(args) => list::run(&args),
        Command::Decode { selection, output } => {
            let (programs, status) = read_for(&selection, &output)?;
            let bytes: Vec<u8> = programs.iter().flat_map(Program::values).collect();
            output.write(|file| file.write_all(&bytes))?;
            Ok(status)
        }
        Command::Encode(args) => encode::run(&args),
        Command::Clean { selection, output } => {
            let (programs, status) = read_for(&selection, &output)?;
            output.write(|file| tape::write_programs_wav(&programs, file))?;
            Ok(status)
        }
        Command::Merge { takes, output } => merge::run(&takes, &output),
        Command::Split { file, output } => split::run(&file, &output),
    }
}

fn read_for(selection: &Selection, output: &Output) -> Result<(Vec<Program>, ExitCode)> {
    check_outputs([output], &[&selection.file], false)?;
    Contents::open(&selection.file)?.choose(&selection.program)
}
