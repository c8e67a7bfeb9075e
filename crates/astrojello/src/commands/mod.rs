//! The commands, and what they share. Each returns its exit status, or an error for status 2.

pub mod check;
mod machine;
pub mod play;
pub mod roms;
pub mod run;
pub mod tape;

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub use machine::{MachineArgs, open_machine};

/// Says something that is not a result, on standard error.
pub fn tell(message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "astrojello: {message}");
}

/// The choices for `--program`, each on a new line after its number.
fn numbered(titles: impl Iterator<Item = impl Display>) -> String {
    let rows: Vec<String> = (1..)
        .zip(titles)
        .map(|(number, title)| format!("\n  {number}  {title}"))
        .collect();
    rows.concat()
}

/// A place on a tape, as minutes and whole seconds.
pub fn tape_counter(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Shows a fraction from 0 to 1 as a bar, on a terminal only, until it is dropped.
pub fn progress_bar(label: &'static str) -> impl FnMut(f32) {
    const STEPS: u64 = 1000;
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%").expect("a valid template");
    let bar = ProgressBar::new(STEPS)
        .with_style(style)
        .with_message(label)
        .with_finish(ProgressFinish::AndClear);
    move |fraction| bar.set_position((fraction * STEPS as f32) as u64)
}

/// Refuses, before any work is done, an output that has no folder or is one of the inputs.
pub fn check_output(output: &Path, inputs: &[&Path]) -> anyhow::Result<()> {
    let name = output.display();
    let is_input = inputs
        .iter()
        .any(|input| same_file::is_same_file(input, output).unwrap_or(false));
    ensure!(
        !is_input,
        "{name}: this is an input, and would be overwritten; name another file"
    );
    ensure!(!output.is_dir(), "{name}: this is a folder; name a file");
    let folder = output
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    ensure!(
        folder.is_none_or(Path::is_dir),
        "{name}: its folder does not exist"
    );
    Ok(())
}
