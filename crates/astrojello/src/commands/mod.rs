//! The commands, and what they share. Each returns its exit status, or an error for status 2.

pub mod advice;
pub mod check;
pub mod debug;
pub mod disassemble;
mod games;
mod input;
pub mod lint;
mod machine;
mod output;
mod parallel;
pub mod play;
#[cfg(feature = "window")]
mod record;
pub mod review;
pub mod roms;
pub mod run;
mod symbols;
pub mod tape;
pub mod test;

use std::fmt::Display;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub use self::machine::{MachineArgs, open_machine, start_machine};
pub use output::{Output, check_outputs, stdout, tell};

/// The status for bad usage or a file that cannot be used.
pub const UNUSABLE: u8 = 2;

/// The choices for `--program`, each on a new line after its number.
fn numbered(titles: impl Iterator<Item = impl Display>) -> String {
    let rows: Vec<String> = (1..)
        .zip(titles)
        .map(|(number, title)| format!("\n  {number}  {title}"))
        .collect();
    rows.concat()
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
