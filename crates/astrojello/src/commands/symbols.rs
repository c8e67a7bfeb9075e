//! The option that names files of symbols.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use debugger::Symbols;

use super::input;

const LARGEST_FILE: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct SymbolArgs {
    /// Labels, from pasmo's symbol table, zmac's listing, z88dk's map, or SDCC's .noi or .map; may be given more than once
    #[arg(long, value_name = "FILE")]
    symbols: Vec<PathBuf>,
}

impl SymbolArgs {
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.symbols.iter().map(PathBuf::as_path)
    }

    pub fn read(&self) -> Result<Symbols> {
        let mut symbols = Symbols::default();
        for path in self.inputs() {
            let text = input::text(path, LARGEST_FILE)?;
            symbols.add(&text).with_context(|| input::name(path))?;
        }
        Ok(symbols)
    }
}
