//! The circuit board: everything but the CPU, and the CPU's machine cycles on it.

use std::ops::Range;

use z80::Bus;

use crate::controls::{ControlReads, Controls};
use crate::interrupts::{Interrupts, LightPen};
use crate::magic::Magic;
use crate::memory::{CARTRIDGE_START, Memory, RAM_SIZE, RAM_START};
use crate::rom::Circuit;
use crate::sound::{Sampler, SoundChip};
use crate::tape_box::{OutputLog, TapeBox};
use crate::tape_jack::TapeJack;
use crate::timing::{self, Contention, waits};
use crate::video::{Raster, VideoRegisters};
use crate::watch::RomWatch;

/// The address chip makes the Z80 wait for every read here, and for every write here or below.
const SLOW_ADDRESSES: Range<u16> = RAM_START..0x8000;

/// A range of addresses that takes one comparison to test.
#[derive(Clone, Copy, Default)]
pub struct Window {
    start: u16,
    length: u16,
}

impl Window {
    fn new(range: Range<u16>) -> Self {
        Self {
            start: range.start,
            length: range.end.saturating_sub(range.start),
        }
    }

    #[inline(always)]
    pub fn contains(self, address: u16) -> bool {
        address.wrapping_sub(self.start) < self.length
    }
}

#[derive(Clone)]
pub struct Motherboard {
    // The hardware.
    /// T-states since power-on.
    pub clock: u64,
    pub memory: Memory,
    pub video: VideoRegisters,
    pub magic: Magic,
    pub interrupts: Interrupts,
    pub sound: SoundChip,
    pub controls: Controls,
    pub light_pen: Option<LightPen>,
    pub tape_box: TapeBox,
    pub tape_jack: TapeJack,

    // What looks and listens. None of it has any effect on the hardware.
    pub screen: Raster,
    pub speaker: Option<Sampler>,
    pub recorder: Option<OutputLog>,
    pub jack_output: Vec<(u64, bool)>,
    pub control_reads: ControlReads,
    pub watch: Option<RomWatch>,
    pub stray_fetches: u64,
    pub resets: u64,
    last_opcode_address: u16,

    // Worked out from the above, to keep the usual path short.
    /// The CPU runs undisturbed until this time.
    pub deadline: u64,
    /// The addresses around the running code that can be read with no wait and no side effect.
    pub plain_reads: Window,
    pub contention: Contention,
    pub next_screen_event: u64,
    pub next_pen_hit: u64,
    /// The sound chip has run up to this time.
    pub sound_time: u64,
}

impl Motherboard {
    /// All registers power up as zeros (a guess).
    pub fn new(memory: Memory) -> Self {
        let mut board = Self {
            clock: 0,
            memory,
            video: VideoRegisters::default(),
            magic: Magic::default(),
            interrupts: Interrupts::default(),
            sound: SoundChip::default(),
            controls: Controls::default(),
            light_pen: None,
            tape_box: TapeBox::default(),
            tape_jack: TapeJack::default(),
            screen: Raster::new(&VideoRegisters::default()),
            speaker: None,
            recorder: None,
            jack_output: Vec::new(),
            control_reads: ControlReads::default(),
            watch: None,
            stray_fetches: 0,
            resets: 0,
            last_opcode_address: 0,
            deadline: 0,
            plain_reads: Window::default(),
            contention: Contention::default(),
            next_screen_event: 0,
            next_pen_hit: 0,
            sound_time: 0,
        };
        board.resume();
        board
    }

    /// Works out everything that follows from the state of the hardware.
    pub fn resume(&mut self) {
        self.sound_time = self.clock;
        self.contention = Contention::new(self.clock, self.video.vertical_blank);
        self.screen.begin_frame(timing::frame_at(self.clock));
        self.schedule_screen_event();
        self.schedule_pen_hit();
        self.forget_running_code();
    }

    /// For when the CPU goes somewhere without having jumped there.
    pub fn forget_running_code(&mut self) {
        self.plain_reads = Window::default();
        self.last_opcode_address = 0;
    }

    #[inline(always)]
    fn wait_for_ram(&mut self, length: u64) {
        self.clock += length + self.contention.clash(self.clock);
    }

    #[inline(always)]
    pub fn store(&mut self, offset: usize, value: u8) {
        if self.screen.shows(offset) {
            self.store_on_show(offset, value);
        } else {
            self.memory.set_ram(offset, value);
        }
    }

    #[inline(never)]
    fn store_on_show(&mut self, offset: usize, value: u8) {
        let ram = self.memory.ram();
        if ram[offset] != value {
            self.screen
                .byte_will_change(offset, self.clock, &self.video, ram);
            self.memory.set_ram(offset, value);
        }
    }

    /// An opcode fetch that leaves the window of plain reads.
    #[cold]
    #[inline(never)]
    fn fetch_elsewhere(&mut self, address: u16) -> u8 {
        if let Some(watch) = &mut self.watch {
            watch.see_fetch(address, self.last_opcode_address, &self.memory);
        }
        self.plain_reads = Window::new(self.plain_reads_around(address));
        if !self.plain_reads.contains(address) && !self.memory.is_mapped(address) {
            self.stray_fetches += 1;
        }
        if SLOW_ADDRESSES.contains(&address) {
            self.wait_for_ram(4 + waits::RAM_OPCODE);
        } else {
            self.clock += 4;
        }
        self.read_with_side_effects(address)
    }

    /// While the system ROM is watched, no window spans both it and the cartridge. So the watch
    /// sees every crossing, and costs nothing in between. Nor does a window hold an address with
    /// no memory.
    fn plain_reads_around(&self, address: u16) -> Range<u16> {
        let plain_rom_end = self.memory.plain_image_end();
        match &self.watch {
            _ if address >= SLOW_ADDRESSES.end => SLOW_ADDRESSES.end..self.memory.expansion_end(),
            None => 0..plain_rom_end,
            Some(watch) if address < CARTRIDGE_START => watch.used_stretch(address),
            Some(_) => CARTRIDGE_START..plain_rom_end,
        }
    }

    /// A read that is neither in the window nor slow.
    #[cold]
    #[inline(never)]
    fn read_elsewhere(&mut self, address: u16) -> u8 {
        if let Some(watch) = &mut self.watch {
            watch.see_read(address, self.last_opcode_address);
        }
        self.clock += 3;
        self.read_with_side_effects(address)
    }

    #[inline(always)]
    fn read_with_side_effects(&mut self, address: u16) -> u8 {
        if (self.memory.plain_rom_end()..RAM_START).contains(&address) {
            self.read_circuit(address)
        } else {
            self.memory.get(address)
        }
    }

    #[inline(never)]
    fn read_circuit(&mut self, address: u16) -> u8 {
        if self.memory.circuit() == Circuit::TapeJack {
            return self.read_tape_jack(address);
        }
        let bank = (address - self.memory.plain_rom_end()) as u8;
        self.memory.select_bank(bank);
        bank
    }

    fn read_tape_jack(&mut self, address: u16) -> u8 {
        let was_high = self.tape_jack.output_is_high;
        let value = self.tape_jack.read(self.clock, address);
        if self.recorder.is_some() && self.tape_jack.output_is_high != was_high {
            self.jack_output.push((self.clock, !was_high));
        }
        value
    }

    /// A write that is not straight to screen RAM.
    #[inline(never)]
    fn write_elsewhere(&mut self, address: u16, value: u8) {
        if address < SLOW_ADDRESSES.end {
            self.wait_for_ram(3 + waits::RAM);
        } else {
            self.clock += 3;
        }
        let offset = usize::from(address);
        if offset < RAM_SIZE {
            let result = self.magic.write(value, self.memory.ram()[offset]);
            self.store(offset, result);
        } else if address < RAM_START {
            // The byte takes the magic path all the same, and finds nothing to collide with.
            self.magic.write(value, 0);
        } else {
            self.memory.write_expansion(address, value);
        }
    }
}

impl Bus for Motherboard {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        let opcode = if self.plain_reads.contains(address) {
            self.clock += 4;
            self.memory.get(address)
        } else {
            self.fetch_elsewhere(address)
        };
        self.last_opcode_address = address;
        opcode
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        if self.plain_reads.contains(address) {
            self.clock += 3;
        } else if SLOW_ADDRESSES.contains(&address) {
            self.wait_for_ram(3 + waits::RAM);
        } else {
            return self.read_elsewhere(address);
        }
        self.memory.get(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        let offset = usize::from(address.wrapping_sub(RAM_START));
        if offset < RAM_SIZE {
            self.wait_for_ram(3 + waits::RAM);
            self.store(offset, value);
        } else {
            self.write_elsewhere(address, value);
        }
    }

    #[inline(never)]
    fn input(&mut self, port: u16) -> u8 {
        let port = port as u8;
        let is_switch = (0x10..=0x17).contains(&port);
        self.clock += 4 + if is_switch {
            waits::SWITCH_INPUT
        } else {
            waits::OTHER_INPUT
        };
        self.read_port(port)
    }

    #[inline(never)]
    fn output(&mut self, port: u16, value: u8) {
        self.clock += 4 + waits::OUTPUT;
        self.write_port(port, value);
    }

    fn acknowledge(&mut self) -> u8 {
        self.clock += 6 + waits::ACKNOWLEDGE;
        if let Some(watch) = &mut self.watch {
            watch.interrupted = true;
            self.plain_reads = Window::default();
        }
        self.interrupts.acknowledge()
    }

    #[inline(always)]
    fn idle(&mut self, t_states: u8) {
        self.clock += u64::from(t_states);
    }
}
