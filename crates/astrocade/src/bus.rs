//! The CPU's machine cycles on the board, and the waits in them.
//!
//! Each has a usual path, which is inlined into the instructions, and leaves all else to a call.
//! The usual reads are of RAM and of the running [`Region`], and the usual write is to screen RAM
//! that is not on show.

use std::hint::{black_box, cold_path};

use z80::Bus;

use crate::board::Motherboard;
use crate::memory::{RAM_END, RAM_SIZE, RAM_START, Ram, SLOW_ADDRESSES};
use crate::ports::colour_register;
use crate::region::Region;
use crate::timing::waits;

/// What a [`BoardBus`] may take for granted of the program: nothing,
pub const ANYWHERE: u8 = 0;
/// or that each step lies inside the running region, which has no waits,
pub const QUICK: u8 = 1;
/// or has them.
pub const SLOW: u8 = 2;

/// The board, for as long as the CPU has it.
pub struct BoardBus<'a, const CODE: u8 = ANYWHERE> {
    board: &'a mut Motherboard,
    /// The clock, as the board's [`Contention`](crate::timing::Contention) counts it.
    time: i64,
    usual: &'a mut Usual,
}

/// All that the usual paths need to know of the board, apart from its memory.
struct Usual {
    deadline: i64,
    running: Region,
    interior: Region,
    /// The screen RAM that is not on show.
    hidden: Region,
    last_opcode_address: u16,
}

impl Usual {
    #[inline(always)]
    fn of(board: &Motherboard) -> Self {
        Self {
            deadline: board.contention.time_at(board.deadline),
            running: board.running,
            interior: board.running.interior(),
            hidden: Region::new(RAM_START + board.screen.bytes_shown() as u16..RAM_END),
            last_opcode_address: board.last_opcode_address,
        }
    }

    /// Brings the board up to `time` for some work, and takes on whatever that changes.
    #[inline(never)]
    fn lend<T>(
        &mut self,
        board: &mut Motherboard,
        time: i64,
        work: impl FnOnce(&mut Motherboard) -> T,
    ) -> (T, i64) {
        board.clock = board.contention.clock_at(time);
        board.last_opcode_address = self.last_opcode_address;
        let result = work(board);
        *self = Self::of(board);
        (result, board.contention.time_at(board.clock))
    }
}

impl Motherboard {
    /// Gives the CPU its bus for some work.
    #[inline(always)]
    pub fn with_bus<const CODE: u8, T>(
        &mut self,
        work: impl FnOnce(&mut BoardBus<CODE>) -> T,
    ) -> T {
        let mut usual = Usual::of(self);
        // This pins it to the stack, and leaves the host's registers for the time and the board.
        black_box(&mut usual);
        let mut bus = BoardBus {
            time: self.contention.time_at(self.clock),
            board: self,
            usual: &mut usual,
        };
        let result = work(&mut bus);
        self.clock = bus.clock();
        self.last_opcode_address = usual.last_opcode_address;
        result
    }

    /// A read of neither RAM nor the running region, which ends at `now`.
    #[inline(never)]
    fn read_elsewhere(&mut self, address: u16, now: u64, from_pc: u16) -> u8 {
        if let Some(watch) = &mut self.watch {
            watch.see_read(address, from_pc);
        }
        self.clock = now;
        self.read_with_side_effects(address)
    }

    /// A write that is not straight to hidden screen RAM. Returns the time after it.
    #[inline(never)]
    fn write_elsewhere(&mut self, address: u16, value: u8, time: i64) -> i64 {
        let end = self.contention.end_of(time, 3 + waits::RAM);
        let offset = usize::from(address) % RAM_SIZE;
        let value = match address >> 12 {
            0 => self.magic.write(value, self.memory.ram()[offset]),
            4 => value,
            _ => return self.write_off_screen(address, value, time),
        };
        self.store(offset, value, self.contention.clock_at(end));
        end
    }

    #[inline(never)]
    fn write_off_screen(&mut self, address: u16, value: u8, time: i64) -> i64 {
        if address < RAM_START {
            // The byte takes the magic path all the same, and finds nothing to collide with.
            self.magic.write(value, 0);
        }
        self.memory.write_expansion(address, value);
        if address < SLOW_ADDRESSES.end {
            self.contention.end_of(time, 3 + waits::RAM)
        } else {
            time + 3
        }
    }
}

impl<const CODE: u8> BoardBus<'_, CODE> {
    /// Whether the board's deadline has come, or the CPU is about to leave its region.
    #[inline(always)]
    pub fn is_due(&self, pc: u16) -> bool {
        self.time >= self.usual.deadline || !self.usual.interior.contains(pc)
    }

    pub fn ram(&self) -> &Ram {
        self.board.memory.ram()
    }

    #[inline(always)]
    fn clock(&self) -> u64 {
        self.board.contention.clock_at(self.time)
    }

    #[inline(always)]
    fn on_board<T>(&mut self, work: impl FnOnce(&mut Motherboard) -> T) -> T {
        let result;
        (result, self.time) = self.usual.lend(self.board, self.time, work);
        result
    }

    #[inline(always)]
    fn wait_for_ram(&mut self, length: u8) {
        self.time = self.board.contention.end_of(self.time, length);
    }
}

impl<const CODE: u8> Bus for BoardBus<'_, CODE> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        if CODE == SLOW || CODE == ANYWHERE && SLOW_ADDRESSES.contains(&address) {
            self.wait_for_ram(4 + waits::RAM_OPCODE);
        } else {
            self.idle(4);
        }
        let opcode = if CODE == ANYWHERE && !self.usual.running.contains(address) {
            self.on_board(move |board| {
                board.leave_region(address);
                board.read_with_side_effects(address)
            })
        } else {
            self.board.memory.get(address)
        };
        self.usual.last_opcode_address = address;
        opcode
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        if SLOW_ADDRESSES.contains(&address) {
            self.wait_for_ram(3 + waits::RAM);
        } else {
            self.idle(3);
            if !self.usual.running.contains(address) {
                cold_path();
                let from_pc = self.usual.last_opcode_address;
                return self.board.read_elsewhere(address, self.clock(), from_pc);
            }
        }
        self.board.memory.get(address)
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        match CODE {
            QUICK => self.idle(3),
            SLOW => self.wait_for_ram(3 + waits::RAM),
            _ => return self.read(address),
        }
        self.board.memory.get(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        if self.usual.hidden.contains(address) {
            self.wait_for_ram(3 + waits::RAM);
            self.board.memory.set(address, value);
        } else {
            self.time = self.board.write_elsewhere(address, value, self.time);
        }
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let port = port as u8;
        self.idle(match port {
            0x10..=0x17 => 4 + waits::SWITCH_INPUT,
            _ => 4 + waits::OTHER_INPUT,
        });
        self.on_board(move |board| board.read_port(port))
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.idle(4 + waits::OUTPUT);
        // Colours may change several times a line, and have no bearing on the bus.
        if let Some(register) = colour_register(port) {
            self.board.write_colour(register, value, self.clock());
        } else {
            self.on_board(move |board| board.write_port(port, value));
        }
    }

    fn acknowledge(&mut self) -> u8 {
        self.idle(6 + waits::ACKNOWLEDGE);
        self.on_board(Motherboard::acknowledge)
    }

    #[inline(always)]
    fn idle(&mut self, t_states: u8) {
        self.time += i64::from(t_states);
    }

    /// Stops the CPU at the top of what may be a [countdown](crate::countdown).
    #[inline(always)]
    fn looped(&mut self, address: u16) {
        if CODE == QUICK && self.board.countdowns.may_be_at(address) {
            cold_path();
            self.usual.deadline = self.time;
        }
    }
}
