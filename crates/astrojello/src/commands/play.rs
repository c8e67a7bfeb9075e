//! `astrojello` with no command: play in a window.

use std::path::PathBuf;
use std::process::ExitCode;

use super::machine::{MachineArgs, open_file};
use super::symbols::SymbolArgs;

#[derive(clap::Args)]
pub struct Args {
    /// A recording, a listing, tape bytes, a cartridge or a save state [default: what you
    /// left last, or else our game]
    file: Option<PathBuf>,
    /// Run FILE again whenever it changes
    #[arg(long, requires = "file")]
    watch: bool,
    /// Write what is done in the window as a script, into a new file
    #[arg(long, value_name = "SCRIPT")]
    record: Option<PathBuf>,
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
    use player::{Begin, Event, Start};

    use super::record::{self, NewScript};
    use crate::window::{self, Desktop, Options};

    let script = args.record.as_deref().map(NewScript::at).transpose()?;
    let (desktop, setup) = (Desktop::new(), args.machine.setup()?);
    let settings = desktop.open_settings()?;
    let path = args
        .file
        .as_ref()
        .and_then(|file| std::path::absolute(file).ok());
    let mut choices = Vec::new();
    let mut open = || -> anyhow::Result<_> {
        choices = open_file(args.file.as_deref(), &setup)?;
        if args.machine.program.is_none() {
            return Ok(choices.clone());
        }
        Ok(args
            .machine
            .choose(&choices)?
            .into_iter()
            .cloned()
            .collect())
    };
    let is_file = |path: &&std::path::PathBuf| path.is_file();
    let games = (path
        .as_ref()
        .filter(is_file)
        .and_then(|path| harness::files::open(path).ok()))
    .filter(|items| matches!(&items[..], [only] if player::holds_games(only)));
    let opened = if games.is_some() {
        Ok(Vec::new())
    } else {
        open()
    };
    let (begin, trouble) = match opened {
        Ok(choices) if !choices.is_empty() => (Begin::File(choices, path.clone()), None),
        // An entry brings its own cartridge and RAM, and would overrule these.
        Ok(_) if args.machine.cart.is_some() || args.machine.ram.is_some() => (Begin::Afresh, None),
        // No script leads to where an entry was left.
        Ok(_) if script.is_some() => (Begin::Afresh, None),
        Ok(_) => (Begin::Last(None), None),
        Err(error) if args.watch => (Begin::Idle, Some(error)),
        Err(error) => return Err(error),
    };
    let cartridge_file = args.machine.cart.clone();
    let is_authentic = args.machine.authentic;
    // An assembler that has failed has written no symbols either.
    let symbols = if trouble.is_some() {
        debugger::Symbols::default()
    } else {
        args.symbols.read()?
    };
    let options = Options {
        read_symbols: Box::new(move || args.symbols.read()),
        watched: path.clone().filter(|_| args.watch),
        shows_stats: args.stats,
    };
    let mut player = desktop.start(Start {
        setup: setup.clone(),
        settings,
        begin,
        cartridge_file,
        is_authentic,
    })?;
    player.set_symbols(symbols);
    if let Some(items) = games {
        player.handle(Event::Open(items));
    }
    if let Some(error) = trouble {
        player.handle(Event::Warning(format!("{error}. Waiting for it to change")));
    }
    if let Some(script) = script {
        let index = args.machine.program.map_or(0, |number| number.get() - 1);
        let file = path.as_deref().map(|path| (path, &choices[..], index));
        player.record(Box::new(script), file);
    }
    window::run(player, desktop, options)?;
    args.record.map_or(Ok(ExitCode::SUCCESS), |script| {
        record::try_out(&script, setup)
    })
}

#[cfg(not(feature = "window"))]
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { file, machine, .. } = args;
    open_file(file.as_deref(), &machine.setup()?)?;
    anyhow::bail!(
        "this build has no window; use `astrojello run`, or build with the default features"
    )
}
