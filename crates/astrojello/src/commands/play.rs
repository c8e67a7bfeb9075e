//! `astrojello` with no command: play in a window.

use std::path::PathBuf;
use std::process::ExitCode;

use super::machine::{MachineArgs, open_file};
use super::symbols::SymbolArgs;

#[derive(clap::Args)]
pub struct Args {
    /// A recording, a listing, tape bytes, a cartridge or a save state [default: the game that
    /// you left unfinished, or else ours]
    file: Option<PathBuf>,
    /// Run FILE again whenever it changes
    #[arg(long, requires = "file")]
    watch: bool,
    /// On closing the window, report how picture and sound kept time
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    symbols: SymbolArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

#[cfg(feature = "window")]
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    use crate::window::{self, Desktop, Options};

    let mut desktop = Desktop::new();
    let settings = desktop.open_settings()?;
    let mut start = player::Start {
        setup: args.machine.setup()?,
        settings,
        ..Default::default()
    };
    start.choices = open_file(args.file.as_deref(), &start.setup)?;
    if args.machine.program.is_some() {
        start.choices = args
            .machine
            .choose(&start.choices)?
            .into_iter()
            .cloned()
            .collect();
    }
    start.is_authentic = args.machine.authentic;
    // A state brings its own cartridge and RAM, and would overrule these.
    start.is_afresh = args.machine.cart.is_some() || args.machine.ram.is_some();
    start.file = args.file.and_then(|file| std::path::absolute(file).ok());
    let symbols = args.symbols.read()?;
    let options = Options {
        read_symbols: Box::new(move || args.symbols.read()),
        watched: start.file.clone().filter(|_| args.watch),
        shows_stats: args.stats,
    };
    let mut player = player::Player::new(Box::new(desktop), start)?;
    player.set_symbols(symbols);
    window::run(player, options).map(|()| ExitCode::SUCCESS)
}

#[cfg(not(feature = "window"))]
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { file, machine, .. } = args;
    open_file(file.as_deref(), &machine.setup()?)?;
    anyhow::bail!(
        "this build has no window; use `astrojello run`, or build with the default features"
    )
}
