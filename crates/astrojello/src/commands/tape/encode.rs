//! `astrojello tape encode`: a recording of a listing, or of any bytes.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use basic::{LARGEST_LISTING, MOST_TAPE_BYTES};

use super::listings;
use crate::commands::{Output, check_outputs, input, tell};

/// The arguments of `tape encode`.
#[derive(clap::Args)]
pub struct Args {
    /// A listing, or a file of tape bytes
    file: PathBuf,
    /// The recording to write
    #[arg(short, long, value_name = "WAV")]
    output: Output,
    /// Take FILE byte for byte, even if it looks like a listing
    #[arg(long)]
    raw: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    check_outputs([&args.output], &[&args.file], false)?;
    let name = input::name(&args.file);
    let (bytes, listing) = if args.raw {
        (read_raw(args, &name)?, None)
    } else {
        read(args, &name)?
    };
    ensure!(
        bytes.len() <= MOST_TAPE_BYTES,
        "{name}: too large: the most is {MOST_TAPE_BYTES} bytes"
    );
    let misfit = match &listing {
        _ if !basic::looks_like_listing(&bytes) => None,
        Some(file) => basic::load_listing(file).err(),
        None => basic::check_fits(&bytes).err(),
    };
    if let Some(error) = misfit {
        tell(format_args!(
            "{name}: recording it all, but Bally BASIC would not load it: {error}"
        ));
    } else if let Some(Ok(lint)) = listing.map(|file| basic::lint(&file)) {
        for finding in lint.findings {
            tell(format_args!("{name}: {finding}"));
        }
    }
    args.output
        .write(|file| tape::write_wav(&tape::encode(&bytes), file))?;
    Ok(ExitCode::SUCCESS)
}

fn read_raw(args: &Args, name: &str) -> Result<Vec<u8>> {
    let bytes = input::head(&args.file, MOST_TAPE_BYTES + 1)?;
    ensure!(!bytes.is_empty(), "{name}: the file is empty");
    let is_zip = tape::open_bytes(name, bytes.clone()).is_ok_and(|items| items[0].is_in_zip());
    ensure!(
        !is_zip,
        "{name}: --raw takes a plain file; unpack the zip first"
    );
    Ok(bytes)
}

/// The bytes to record, and the listing that they were read from, if they were.
fn read(args: &Args, name: &str) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    let items = input::items(&args.file)?;
    if items[0].is_in_zip() {
        let mut listings = listings::among(&items)?;
        let count = listings.len();
        ensure!(
            count == 1,
            "{name}: the zip holds {count} listings; unpack the one to encode"
        );
        let listing = listings.remove(0);
        return Ok((listing.bytes, Some(listing.file)));
    }
    if items[0].is_audio() {
        bail!("{name}: this is a recording already; `tape clean` makes a fresh one from it");
    }
    let file = items[0].read(LARGEST_LISTING)?;
    match basic::read_listing(&file) {
        Err(_) if is_binary(&file) => Ok((file, None)),
        bytes => Ok((bytes.with_context(|| name.to_owned())?, Some(file))),
    }
}

/// Whether a file has more control codes than a text would, in any encoding. Binary data may
/// begin like a listing by chance.
fn is_binary(contents: &[u8]) -> bool {
    let controls = contents
        .iter()
        .filter(|byte| matches!(byte, 1..=8 | 14..=23));
    controls.count() * 50 > contents.len()
}
