//! The console, as it looks from outside.

use std::fmt;
use std::ops::RangeInclusive;

use z80::Cpu;

use crate::board::Motherboard;
use crate::interrupts::LightPen;
use crate::memory::Memory;
use crate::sound::Sampler;
use crate::tape_box::{OutputBit, OutputLog};
use crate::watch::RomWatch;
use crate::{Cartridge, Controls, Expansion, Picture, SystemRom, Trespass, timing};

/// A Bally Astrocade, with the 300-baud tape interface beside it.
#[derive(Clone)]
pub struct Console {
    pub(crate) cpu: Cpu,
    pub(crate) board: Box<Motherboard>,
}

/// Running it, and looking inside.
impl Console {
    /// A console that has just been switched on.
    #[expect(clippy::needless_pass_by_value, reason = "the ROMs are fitted alike")]
    pub fn new(system: SystemRom, cartridge: Option<Cartridge>, expansion: Expansion) -> Self {
        let memory = Memory::new(&system, cartridge, expansion);
        Self {
            cpu: Cpu::new(),
            board: Box::new(Motherboard::new(memory)),
        }
    }

    /// Runs to the end of the frame, in vertical blanking, where the picture is complete.
    pub fn run_frame(&mut self) {
        let end = timing::frame_start(self.frames() + 1);
        self.board.run(&mut self.cpu, end);
    }

    /// Runs one instruction, one fetch of a halted CPU, or the CPU's answer to an interrupt.
    pub fn step_instruction(&mut self) {
        let end = self.board.clock + 1;
        self.board.run(&mut self.cpu, end);
    }

    /// Presses RESET, which reaches the CPU, the sound and a cartridge's bank. RAM and the other
    /// chips' registers stay as they are, and the beam keeps going.
    pub fn reset(&mut self) {
        self.cpu.reset();
        self.board.resets += 1;
        self.board.forget_running_code();
        self.board.memory.select_bank(0);
        for register in 0..8 {
            self.board.write_sound(register, 0);
        }
    }

    /// Frames completed since power-on.
    pub fn frames(&self) -> u64 {
        timing::frame_at(self.board.clock)
    }

    /// T-states since power-on.
    pub fn cycles(&self) -> u64 {
        self.board.clock
    }

    /// The line that the beam is on, from 0 at the top of the picture area, and the T-state of
    /// that line, from 0 to 112.
    pub fn beam(&self) -> (u16, u8) {
        let (line, cycle) = timing::beam_at(self.board.clock);
        (line as u16, cycle as u8)
    }

    /// The CPU's registers.
    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    /// The screen RAM, at $4000.
    pub fn ram(&self) -> &[u8; 4096] {
        self.board.memory.ram()
    }

    /// The byte of ROM or RAM at an address. Looking switches no bank and works no tape jack.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.memory.get(address)
    }

    /// Begins to watch for a [`Trespass`]: code outside the system ROM jumping to or reading a part
    /// of it that is not `offered`, or any code running or reading a part that is `unused`. Returns
    /// and interrupts are not jumps. Watching changes nothing.
    pub fn watch_system_rom(
        &mut self,
        offered: &[RangeInclusive<u16>],
        unused: &[RangeInclusive<u16>],
    ) {
        self.board.watch = Some(RomWatch::new(offered, unused));
        self.board.forget_running_code();
    }

    /// The first trespass since the watch began.
    pub fn trespass(&self) -> Option<Trespass> {
        self.board.watch.as_ref()?.trespass
    }

    /// Tells the watch of a part of the system ROM that jumps on a cartridge's behalf, as for a
    /// menu's entry. An unused part must lie between it and the ROM's other code.
    pub fn watch_relay(&mut self, relay: &RangeInclusive<u16>) {
        if let Some(watch) = &mut self.board.watch {
            watch.relay = *relay.start()..relay.end().saturating_add(1);
        }
    }

    /// The first jump among the trespasses that a program made on purpose, or else the first read.
    /// Those of one that has crashed are left out: a return or a slide into an unused part, and
    /// whatever follows that, a run through blank memory, or a return to RAM where no code has run.
    pub fn deliberate_trespass(&self) -> Option<Trespass> {
        self.board.watch.as_ref()?.deliberate_trespass
    }

    /// How often a program has returned into the watched system ROM when no interrupt or relay had
    /// called it from there. That hints at a crash, but a routine of `USERTB` returns so too.
    pub fn stray_returns(&self) -> u64 {
        self.board
            .watch
            .as_ref()
            .map_or(0, |watch| watch.stray_returns)
    }
}

/// The controls.
impl Console {
    /// What is being held.
    pub fn controls(&self) -> &Controls {
        &self.board.controls
    }

    /// Changes what is being held.
    pub fn controls_mut(&mut self) -> &mut Controls {
        &mut self.board.controls
    }

    /// How often the program has read the switches of a hand control, 0 to 3.
    pub fn hand_reads(&self, hand: usize) -> u64 {
        self.board.control_reads.hands[hand]
    }

    /// How often the program has read a column of the keypad.
    pub fn keypad_reads(&self) -> u64 {
        self.board.control_reads.keypad
    }

    /// Holds the light pen against the pixel (x, y) with its trigger pulled, or takes it away. It
    /// sees the beam once a frame, and sees nothing outside the 160 by 102 pixels.
    pub fn set_light_pen(&mut self, pixel: Option<(u8, u8)>) {
        let pen = pixel.map(|(x, y)| LightPen { x, y });
        self.board.light_pen = pen.filter(|pen| pen.x < 160 && pen.y < 102);
        self.board.schedule_pen_hit();
    }
}

/// Picture and sound.
impl Console {
    /// The last frame that was drawn.
    pub fn picture(&self) -> &Picture {
        &self.board.screen.picture
    }

    /// A bit for each row of pixels, from the top, in which the last frame may differ from the one
    /// before it.
    pub fn rows_redrawn(&self) -> u128 {
        self.board.screen.rows_redrawn()
    }

    /// Whether frames are drawn, as they are at first. It changes nothing but the picture.
    pub fn set_drawing(&mut self, on: bool) {
        self.board.screen.switch(on, &self.board.video);
    }

    /// Makes samples from now on, at a rate that is kept within 1 to 768 kHz, or none, as at first.
    /// It changes nothing else. Samples not yet taken are dropped, unless the rate is the same.
    pub fn set_sample_rate(&mut self, rate: Option<u32>) {
        if rate != self.board.speaker.as_ref().map(Sampler::rate) {
            self.board.speaker = rate.map(|rate| Sampler::new(rate, self.board.clock));
        }
    }

    /// Appends the sound made since the last call: one channel, with no DC.
    pub fn take_samples(&mut self, samples: &mut Vec<i16>) {
        if let Some(speaker) = &mut self.board.speaker {
            samples.append(&mut speaker.samples);
        }
    }
}

/// Tape.
impl Console {
    /// Plugs in the 300-baud box, as it is at first, or unplugs it. It shares socket 3, where a
    /// game would take it for a stick that moves up and down.
    pub fn plug_tape_box(&mut self, plugged: bool) {
        self.board.tape_box.unplugged = !plugged;
    }

    /// Queues a bit for the box to have heard, true for 2400 Hz, whose clock edge falls at the
    /// T-state `at_cycle`. Bits must be fed in order, and before their time.
    pub fn feed_tape_bit(&mut self, at_cycle: u64, level: bool) {
        self.board.tape_box.feed(at_cycle, level);
    }

    /// Whether the program has enabled the light pen interrupt, by which the box's bits arrive.
    pub fn listens_to_tape(&self) -> bool {
        self.board.interrupts.pen_is_enabled()
    }

    /// Starts or stops keeping what the box and a cartridge's jack put out. Stopping drops whatever
    /// has not been taken.
    pub fn record_tape(&mut self, on: bool) {
        let board = &mut *self.board;
        if on {
            board
                .recorder
                .get_or_insert_with(|| OutputLog::new(board.clock));
        } else {
            board.recorder = None;
            board.jack_output.clear();
        }
    }

    /// Appends the box's output recorded since the last call: 300 bits a second, true for 2400 Hz.
    pub fn take_tape_output(&mut self, bits: &mut Vec<bool>) {
        if let Some(recorder) = &mut self.board.recorder {
            bits.extend(recorder.bits.drain(..).map(|bit| bit.level));
        }
    }

    /// The same, with whether each bit was meant.
    pub fn take_timed_tape_output(&mut self, bits: &mut Vec<OutputBit>) {
        if let Some(recorder) = &mut self.board.recorder {
            bits.append(&mut recorder.bits);
        }
    }

    /// Queues a change of sign in the signal at a cartridge's tape jack, at the T-state `at_cycle`.
    /// Changes must be fed in order, and before their time.
    pub fn feed_jack_level(&mut self, at_cycle: u64, positive: bool) {
        self.board.tape_jack.feed(at_cycle, positive);
    }

    /// Appends the changes in the jack's output recorded since the last call: the T-state of each,
    /// and whether it went high.
    pub fn take_jack_output(&mut self, changes: &mut Vec<(u64, bool)>) {
        changes.append(&mut self.board.jack_output);
    }
}

impl fmt::Debug for Console {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Console")
            .field("cycles", &self.cycles())
            .field("cpu", &self.cpu)
            .finish_non_exhaustive()
    }
}
