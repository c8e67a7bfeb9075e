//! Saving and restoring the hardware's state.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use z80::Cpu;

use crate::Console;
use crate::controls::{ControlReads, Controls};
use crate::interrupts::{Interrupts, LightPen};
use crate::magic::Magic;
use crate::memory::MemoryState;
use crate::sound::{Sampler, SoundChip, SoundTail};
use crate::tape_box::TapeBox;
use crate::tape_jack::TapeJack;
use crate::video::VideoRegisters;

/// All that decides what a console does next, given its ROMs and its expansion. It holds neither
/// those nor any picture or samples.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConsoleState {
    #[serde(deserialize_with = "plausible_time")]
    cycles: u64,
    cpu: Cpu,
    memory: MemoryState,
    video: VideoRegisters,
    magic: Magic,
    interrupts: Interrupts,
    sound: SoundChip,
    controls: Controls,
    control_reads: ControlReads,
    light_pen: Option<LightPen>,
    tape_box: TapeBox,
    tape_jack: TapeJack,
}

/// Refuses a damaged clock, with which sums of times would overflow.
fn plausible_time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    const SIX_CENTURIES: u64 = 1 << 55;
    match u64::deserialize(deserializer)? {
        time @ ..SIX_CENTURIES => Ok(time),
        _ => Err(D::Error::custom("the console's clock is out of range")),
    }
}

impl Console {
    /// The state of the hardware.
    pub fn state(&self) -> ConsoleState {
        let board = &self.board;
        ConsoleState {
            cycles: board.clock,
            cpu: self.cpu.clone(),
            memory: board.memory.state(),
            video: board.video,
            magic: board.magic.clone(),
            interrupts: board.interrupts.clone(),
            sound: board.sound.clone(),
            controls: board.controls,
            control_reads: board.control_reads,
            light_pen: board.light_pen,
            tape_box: board.tape_box.clone(),
            tape_jack: board.tape_jack.clone(),
        }
    }

    /// Goes on from a state, exactly as the console that it was taken from would, if that had the
    /// same ROMs and expansion. Until the next frame, the picture is a still of the restored screen.
    pub fn restore(&mut self, state: &ConsoleState) {
        let board = &mut *self.board;
        let level_before = board.sound.level();
        self.cpu = state.cpu.clone();
        board.clock = state.cycles;
        board.memory.restore(&state.memory);
        board.video = state.video;
        board.magic = state.magic.clone();
        board.interrupts = state.interrupts.clone();
        board.sound = state.sound.clone();
        board.controls = state.controls;
        board.control_reads = state.control_reads;
        board.light_pen = state.light_pen;
        board.tape_box = state.tape_box.clone();
        board.tape_jack = state.tape_jack.clone();

        board.screen.draw_still(&board.video, board.memory.ram());
        if let Some(speaker) = &mut board.speaker {
            speaker.skip_to(board.clock);
            speaker.step(board.clock, board.sound.level() - level_before);
        }
        if let Some(recorder) = &mut board.recorder {
            recorder.skip_to(board.clock);
        }
        board.resume();
    }

    /// What a [`ConsoleState`] lacks for the very same samples to follow it.
    pub fn sound_tail(&self) -> SoundTail {
        (self.board.speaker.as_ref()).map_or_else(SoundTail::default, Sampler::tail)
    }

    /// Takes on the tail that went with the state that has just been restored, at the same rate.
    pub fn set_sound_tail(&mut self, tail: &SoundTail) {
        if let Some(speaker) = &mut self.board.speaker {
            speaker.set_tail(tail);
        }
    }
}
