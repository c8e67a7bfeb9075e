//! Loads a tape out of sight, which is the quickest way to a running program.

use machine::Machine;

use crate::host::{Host, Task};

const FRAMES_TO_A_SLICE: u32 = 30;

/// Runs a machine until it has loaded its tape. Nobody sees the listing go by, so none of that is
/// drawn.
pub fn launch(mut machine: Machine, host: &mut dyn Host) -> Task<Machine> {
    Task::start(host, move || {
        for _ in 0..FRAMES_TO_A_SLICE {
            // Until the tape plays, the loader is reading the screen.
            let is_unseen = machine.is_loading() && machine.deck().is_playing();
            machine.console_mut().set_drawing(!is_unseen);
            if !machine.is_loading() {
                return Ok(machine.clone());
            }
            machine.step();
        }
        Err(0.0)
    })
}
