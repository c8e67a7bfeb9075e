//! `astrojello tape`: looks at recordings, reads them and makes them.

mod contents;
mod info;
mod plot;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Subcommand;
use tape::{Item, Program};

use super::{Output, check_outputs, input, stdout, tape_counter, tell};
use contents::Contents;

/// The most that is encoded, or listed from a file of bytes. It makes nearly five hours of tape.
const MOST_BYTES: usize = 200_000;

/// The arguments of `tape`.
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Say where speech, silence and programs lie, and how well each program reads
    Info(info::Args),
    /// Print the BASIC listing of a recording, or of a file of tape bytes
    List(Source),
    /// Write the bytes as they are on the tape
    Decode {
        #[command(flatten)]
        source: Source,
        /// The file to write
        #[arg(short, long, value_name = "OUT")]
        output: Output,
    },
    /// Make a recording that a real console can load, from a listing or from tape bytes
    Encode {
        /// A listing, or a file of tape bytes
        file: PathBuf,
        /// The recording to write
        #[arg(short, long, value_name = "WAV")]
        output: Output,
        /// Take FILE byte for byte, even if it looks like a listing
        #[arg(long)]
        raw: bool,
    },
    /// Make a fresh recording with the same bytes and pauses
    Clean {
        #[command(flatten)]
        source: Source,
        /// The recording to write
        #[arg(short, long, value_name = "WAV")]
        output: Output,
    },
}

/// Which programs to read.
#[derive(clap::Args)]
struct Source {
    /// A recording (WAV, FLAC, MP3, Ogg Vorbis or AIFF), or a zip of them
    file: PathBuf,
    /// Only this program, or these, as `tape info` numbers them [default: all of the recording's]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    program: Vec<NonZeroUsize>,
}

/// Runs one of the tape commands.
pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::Info(args) => info::run(&args),
        Command::List(source) => list(&source),
        Command::Decode { source, output } => convert(&source, &output, |programs, file| {
            file.write_all(&bytes_of(programs))
        }),
        Command::Encode { file, output, raw } => encode(&file, &output, raw),
        Command::Clean { source, output } => convert(&source, &output, |programs, file| {
            tape::write_programs_wav(programs, file)
        }),
    }
}

fn list(source: &Source) -> Result<ExitCode> {
    let items = input::items(&source.file)?;
    let listings = if items.iter().any(Item::is_audio) {
        Vec::new()
    } else {
        listings_among(&items)
    };
    let (bytes, status) = if listings.is_empty() {
        let (programs, status) = Contents::decode(&source.file, items)?.choose(&source.program)?;
        (bytes_of(&programs), status)
    } else {
        (
            choose_listing(&source.file, &listings, &source.program)?,
            ExitCode::SUCCESS,
        )
    };
    stdout().write_all(basic::write_listing(&bytes).as_bytes())?;
    Ok(status)
}

fn convert(
    source: &Source,
    output: &Output,
    write: impl FnOnce(&[Program], &mut BufWriter<File>) -> io::Result<()>,
) -> Result<ExitCode> {
    check_outputs([output], &[&source.file], false)?;
    let (programs, status) = Contents::open(&source.file)?.choose(&source.program)?;
    output.write(|file| write(&programs, file))?;
    Ok(status)
}

fn encode(file: &Path, output: &Output, raw: bool) -> Result<ExitCode> {
    check_outputs([output], &[file], false)?;
    let name = file.display();
    let bytes = match &input::items(file)?[..] {
        items if items[0].is_in_zip() => {
            ensure!(
                !raw,
                "{name}: --raw takes a plain file; unpack the zip first"
            );
            let listings = listings_among(items);
            ensure!(
                listings.len() == 1,
                "{name}: the zip holds {} listings; unpack the one to encode",
                listings.len()
            );
            choose_listing(file, &listings, &[])?
        }
        items if raw => items[0].read(MOST_BYTES)?,
        items if items[0].is_audio() => {
            bail!("{name}: this is a recording already; `tape clean` makes a fresh one from it")
        }
        items => {
            let contents = items[0].read(MOST_BYTES)?;
            match basic::read_listing(&contents) {
                Err(_) if is_binary(&contents) => contents,
                listing => listing.with_context(|| name.to_string())?,
            }
        }
    };
    if basic::looks_like_listing(&bytes)
        && let Err(error) = basic::check_fits(&bytes)
    {
        tell(format_args!(
            "{name}: recording it all, but Bally BASIC would not load it: {error}"
        ));
    }
    output.write(|file| tape::write_wav(&tape::encode(&bytes), file))?;
    Ok(ExitCode::SUCCESS)
}

/// Whether a file has more control codes than a text would, in any encoding. Binary data may
/// begin like a listing by chance.
fn is_binary(contents: &[u8]) -> bool {
    let controls = contents
        .iter()
        .filter(|byte| matches!(byte, 1..=8 | 14..=23));
    controls.count() * 50 > contents.len()
}

/// The name and tape bytes of each item that is a BASIC program, and not notes or anything else.
fn listings_among(items: &[Item]) -> Vec<(&str, Vec<u8>)> {
    let read = |item: &Item| {
        let file = item
            .read(MOST_BYTES)
            .ok()
            .filter(|file| basic::looks_like_listing(file))?;
        let bytes = basic::read_listing(&file).ok()?;
        basic::has_numbered_line(&bytes).then_some(bytes)
    };
    items
        .iter()
        .filter_map(|item| Some((item.name(), read(item)?)))
        .collect()
}

fn choose_listing(
    file: &Path,
    listings: &[(&str, Vec<u8>)],
    numbers: &[NonZeroUsize],
) -> Result<Vec<u8>> {
    let chosen: Option<Vec<&[u8]>> = match (numbers, listings) {
        ([], [(_, only)]) => Some(vec![only]),
        ([], _) => None,
        _ => numbers
            .iter()
            .map(|number| Some(&listings.get(number.get() - 1)?.1[..]))
            .collect(),
    };
    let titles = listings.iter().map(|(name, _)| name);
    let chosen =
        chosen.with_context(|| format!("{}: {}", file.display(), contents::menu(titles)))?;
    Ok(chosen.concat())
}

fn bytes_of(programs: &[Program]) -> Vec<u8> {
    programs.iter().flat_map(Program::values).collect()
}

/// A time on the tape, as minutes and seconds.
fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0).round() as u64;
    format!("{}.{}", tape_counter(tenths / 10), tenths % 10)
}
