//! The circuit board: everything but the CPU.

use crate::controls::{ControlReads, Controls};
use crate::countdown::Countdowns;
use crate::interrupts::{Interrupts, LightPen};
use crate::magic::Magic;
use crate::memory::{CARTRIDGE_START, Memory, RAM_END, RAM_START, SLOW_ADDRESSES};
use crate::region::Region;
use crate::rom::Circuit;
use crate::sound::{Sampler, SoundChip};
use crate::tape_box::{OutputLog, TapeBox};
use crate::tape_jack::TapeJack;
use crate::timing::{self, Contention};
use crate::video::{Raster, VideoRegisters};
use crate::watch::RomWatch;

#[derive(Clone)]
// With the memory first, the address of the board is that of its bytes.
#[repr(C)]
pub struct Motherboard {
    // The hardware.
    pub memory: Memory,
    /// T-states since power-on.
    pub clock: u64,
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
    pub last_opcode_address: u16,

    // Worked out from the above, to keep the usual path short.
    /// The CPU runs undisturbed until this time.
    pub deadline: u64,
    /// The region that the last opcode came from.
    pub running: Region,
    pub countdowns: Countdowns,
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
            running: Region::default(),
            countdowns: Countdowns::new(),
            contention: Contention::new(),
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
        self.contention.begin(self.clock, self.video.vertical_blank);
        self.screen.begin_frame(timing::frame_at(self.clock));
        self.schedule_screen_event();
        self.schedule_pen_hit();
        self.forget_running_code();
    }

    /// Writes a byte of screen RAM at a time on the clock.
    #[inline(always)]
    pub fn store(&mut self, offset: usize, value: u8, now: u64) {
        if self.memory.ram()[offset] == value {
            return;
        }
        if self.screen.lags_behind(offset, now) {
            return self.draw_and_store(offset, value, now);
        }
        self.screen.byte_changed(offset);
        self.memory.set(RAM_START + offset as u16, value);
    }

    /// Being the last thing that its caller does, it costs that no saved registers.
    #[cold]
    #[inline(never)]
    fn draw_and_store(&mut self, offset: usize, value: u8, now: u64) {
        self.screen.draw_fetched(offset, now, self.memory.ram());
        self.screen.byte_changed(offset);
        self.memory.set(RAM_START + offset as u16, value);
    }

    /// Gives the CPU its byte for an interrupt.
    pub fn acknowledge(&mut self) -> u8 {
        if let Some(watch) = &mut self.watch {
            watch.interrupted = true;
            self.running = Region::default();
        }
        self.interrupts.acknowledge()
    }

    #[inline(always)]
    pub fn read_with_side_effects(&mut self, address: u16) -> u8 {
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
}

/// Where the CPU is running.
impl Motherboard {
    /// The memory around an address that can be read with no side effect, and all with the same
    /// waits. It need not hold the address itself.
    ///
    /// While the system ROM is watched, no region spans both it and the cartridge. So the watch
    /// sees every crossing, and costs nothing in between.
    pub fn region_around(&self, address: u16) -> Region {
        let (rom_end, expansion) = (self.memory.plain_image_end(), self.memory.expansion_ram());
        let slow_end = SLOW_ADDRESSES.end;
        Region::new(match (address, &self.watch) {
            (..RAM_START, None) => 0..rom_end,
            (..CARTRIDGE_START, Some(watch)) => watch.used_region(address),
            (..RAM_START, Some(_)) => CARTRIDGE_START..rom_end,
            (..RAM_END, _) => RAM_START..RAM_END,
            _ if address < slow_end => expansion.start..expansion.end.min(slow_end),
            _ => slow_end..expansion.end,
        })
    }

    /// Whether the CPU's next step, at `pc`, is in the interior of a region. If so, that is now
    /// the running one.
    #[inline(always)]
    pub fn enter_region(&mut self, pc: u16) -> bool {
        if !self.running.contains(pc) && self.region_around(pc).interior().contains(pc) {
            self.leave_region(pc);
        }
        self.running.interior().contains(pc)
    }

    /// Sees an opcode fetch outside the running region.
    pub fn leave_region(&mut self, address: u16) {
        if let Some(watch) = &mut self.watch {
            watch.see_fetch(address, self.last_opcode_address, &self.memory);
        }
        self.stray_fetches += u64::from(!self.memory.is_mapped(address));
        self.running = self.region_around(address);
    }

    /// For when the CPU goes somewhere without having jumped there.
    pub fn forget_running_code(&mut self) {
        self.running = Region::default();
        self.last_opcode_address = 0;
    }
}
