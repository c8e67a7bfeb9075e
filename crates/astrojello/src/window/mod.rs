//! The devices: window, keyboard, mouse, gamepads and sound. What they mean is in [`crate::play`].

mod clipboard;
mod display;
mod gamepads;
mod gpu;
mod pace;
mod shell;
mod sound;
mod surface;

use anyhow::{Context, Result};

use crate::commands::play::Args;
use crate::folders;
use crate::play::{App, Settings};

/// Plays until the window is closed.
pub fn run(args: Args) -> Result<()> {
    let settings = Settings::open(folders::settings_file())?;
    let choices = args.machine.open(args.file.as_deref())?;
    let app = App::new(args.machine, choices, settings, folders::data())?;
    let event_loop = display::event_loop()?;
    let mut shell = shell::Shell::new(app);
    let outcome = event_loop
        .run_app(&mut shell)
        .context("the display was lost");
    shell.finish(args.stats).and(outcome)
}
