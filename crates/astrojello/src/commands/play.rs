//! `astrojello` with no command: play in a window.

use std::path::PathBuf;
use std::process::ExitCode;

use super::MachineArgs;

#[derive(clap::Args)]
pub struct Args {
    /// A recording, a listing, tape bytes, a cartridge or a save state [default: our game]
    pub file: Option<PathBuf>,
    /// On closing the window, report how picture and sound kept time
    #[arg(long)]
    pub stats: bool,
    #[command(flatten)]
    pub machine: MachineArgs,
}

#[cfg(feature = "window")]
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    crate::window::run(args).map(|()| ExitCode::SUCCESS)
}

#[cfg(not(feature = "window"))]
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { file, machine, .. } = args;
    machine.open(file.as_deref())?;
    anyhow::bail!(
        "this build has no window; use `astrojello run`, or build with the default features"
    )
}
