//! The desktop's devices: window, keyboard, mouse, gamepads, sound and folders. What they mean is
//! the business of the [`player`].

mod clipboard;
mod desktop;
mod display;
mod editor;
mod events;
mod gamepads;
mod gpu;
mod last_save;
mod link;
mod pad_quirks;
mod screen;
mod shell;
mod signals;
mod sound;
mod storage;
mod surface;
mod watch;

use anyhow::{Context, Result};
use player::Player;

pub use desktop::Desktop;
pub use shell::Options;

/// Plays until the window is closed.
pub fn run(player: Player, desktop: Desktop, options: Options) -> Result<()> {
    let event_loop = display::event_loop()?;
    let mut shell = shell::Shell::new(player, desktop, options)?;
    let outcome = event_loop
        .run_app(&mut shell)
        .context("the display was lost");
    shell.finish().and(outcome)
}
