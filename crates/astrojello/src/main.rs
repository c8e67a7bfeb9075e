//! The `astrojello` command.

mod commands;
mod folders;
#[cfg(feature = "window")]
mod window;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// A Bally Astrocade emulator that loads BASIC programs from recordings of their cassettes.
///
/// With no command it plays in a window: FILE, or else our tribute to Clyde Perkins' O-Jello.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: commands::play::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Run without a window, by script, and report what is on the screen
    Run(commands::run::Args),
    /// Run every script in some folders as a test, and report which fail
    Test(commands::test::Args),
    /// Prove, square by square, that the program on a tape plays Othello
    Check(commands::check::Args),
    /// Score each move of Othello games, and find the costliest
    Review(commands::review::Args),
    /// Check BASIC listings and tapes for errors and likely slips
    Lint(commands::lint::Args),
    /// Look at recordings, read them and make them
    Tape(commands::tape::Args),
    /// Step through a program, forwards and backwards
    Debug(commands::debug::Args),
    /// Print a cartridge as source that pasmo assembles to the same bytes
    Disassemble(commands::disassemble::Args),
    /// Say what each ROM is and which will be used, or install Bally's
    Roms(commands::roms::Args),
    /// Print the licences of astrojello and of all that it contains
    #[command(alias = "licenses")]
    Licences,
    /// Print the completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => commands::play::run(cli.play),
        Some(Command::Run(args)) => commands::run::run(&args),
        Some(Command::Test(args)) => commands::test::run(&args),
        Some(Command::Check(args)) => commands::check::run(args),
        Some(Command::Review(args)) => commands::review::run(&args),
        Some(Command::Lint(args)) => commands::lint::run(&args),
        Some(Command::Tape(args)) => commands::tape::run(args),
        Some(Command::Debug(args)) => commands::debug::run(&args),
        Some(Command::Disassemble(args)) => commands::disassemble::run(&args),
        Some(Command::Roms(args)) => commands::roms::run(args),
        Some(Command::Licences) => print_licences(),
        Some(Command::Completions { shell }) => print_completions(shell),
    };
    outcome.unwrap_or_else(|error| {
        commands::tell(commands::advice::explain(&error));
        ExitCode::from(commands::UNUSABLE)
    })
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "astrojello", &mut script);
    commands::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

fn print_licences() -> anyhow::Result<ExitCode> {
    commands::stdout().write_all(include_bytes!("../licences.txt"))?;
    Ok(ExitCode::SUCCESS)
}
