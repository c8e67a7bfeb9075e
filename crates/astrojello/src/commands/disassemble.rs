//! `astrojello disassemble`: a cartridge as source.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use machine::roms::{bare_image, pick_cartridge};

use super::symbols::SymbolArgs;
use super::{input, stdout};

/// Enough to say of a bank-switched cartridge that it is too large.
const LARGEST_FILE: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A cartridge of up to 8 KiB, or a zip that holds one
    file: PathBuf,
    #[command(flatten)]
    symbols: SymbolArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (name, symbols) = (input::name(&args.file), args.symbols.read()?);
    // Any bytes can be disassembled, so only a zip is searched for what looks like a cartridge.
    let image = if let [item] = &input::items(&args.file)?[..] {
        let file = item.read(LARGEST_FILE)?;
        bare_image(file).with_context(|| name.clone())?
    } else {
        ensure!(
            !input::is_pipe(&args.file),
            "{name}: a zip from a pipe must hold one file"
        );
        pick_cartridge(&name, harness::roms::scan(&args.file)?)?
            .bytes()
            .to_vec()
    };
    let source = debugger::disassemble(&image, &symbols).context(name)?;
    stdout().write_all(source.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
