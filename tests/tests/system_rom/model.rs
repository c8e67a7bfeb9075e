//! All that a system call can see or change.

use std::collections::BTreeMap;

use fastrand::Rng;

pub const MUZPC: u16 = 0x4FCE;
pub const MUZSP: u16 = 0x4FD0;
pub const PVOLAB: u16 = 0x4FD2;
pub const PVOLMC: u16 = 0x4FD3;
pub const VOICES: u16 = 0x4FD4;
pub const CT0: u16 = 0x4FD5;
pub const CNT: u16 = 0x4FDD;
pub const SEMI4S: u16 = 0x4FDE;
pub const OPOT0: u16 = 0x4FDF;
pub const KEYSEX: u16 = 0x4FE3;
pub const OSW0: u16 = 0x4FE4;
pub const COLLST: u16 = 0x4FE8;
pub const DURAT: u16 = 0x4FEA;
pub const TMR60: u16 = 0x4FEB;
pub const TIMOUT: u16 = 0x4FEC;
pub const GTSECS: u16 = 0x4FED;
pub const GTMINS: u16 = 0x4FEE;
pub const RANSHT: u16 = 0x4FEF;
pub const ENDSCR: u16 = 0x4FF4;
pub const GAMSTB: u16 = 0x4FF8;
pub const PRIOR: u16 = 0x4FF9;
pub const SENFLG: u16 = 0x4FFA;
pub const UMARGT: u16 = 0x4FFB;
pub const USERTB: u16 = 0x4FFD;

pub const FNTSYS: u16 = 0x0206;
pub const FNTSML: u16 = 0x020D;
pub const ALKEYS: u16 = 0x0214;
pub const MENUST: u16 = 0x0218;

pub const MAGIC: u8 = 0x0C;
pub const XPAND: u8 = 0x19;
pub const EXPAND: u8 = 0x08;
pub const FLOP: u8 = 0x40;

/// Where the cartridge has room for a test's patterns, strings and routines.
pub const ROM_DATA: u16 = 0x2800;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    pub a: u8,
    pub f: u8,
    pub b: u8,
    pub c: u8,
    pub de: u16,
    pub hl: u16,
    pub ix: u16,
    pub iy: u16,
    /// AF', BC', DE' and HL'.
    pub alternates: [u16; 4],
}

impl Registers {
    pub fn random(rng: &mut Rng) -> Self {
        Self {
            a: rng.u8(..),
            f: rng.u8(..),
            b: rng.u8(..),
            c: rng.u8(..),
            de: rng.u16(..),
            hl: rng.u16(..),
            ix: rng.u16(..),
            iy: rng.u16(..),
            alternates: std::array::from_fn(|_| rng.u16(..)),
        }
    }

    pub fn bc(&self) -> u16 {
        u16::from_le_bytes([self.c, self.b])
    }

    pub fn set_bc(&mut self, value: u16) {
        [self.c, self.b] = value.to_le_bytes();
    }

    /// E and D.
    pub fn position(&self) -> [u8; 2] {
        self.de.to_le_bytes()
    }

    pub fn set_position(&mut self, x: u8, y: u8) {
        self.de = u16::from_le_bytes([x, y]);
    }

    /// A byte by its letter, `x` and `X` being the halves of IX.
    pub fn get(&self, register: char) -> u8 {
        match register {
            'A' => self.a,
            'B' => self.b,
            'C' => self.c,
            'E' => self.de as u8,
            'D' => (self.de >> 8) as u8,
            'L' => self.hl as u8,
            'H' => (self.hl >> 8) as u8,
            'x' => self.ix as u8,
            'X' => (self.ix >> 8) as u8,
            _ => panic!("no register {register}"),
        }
    }

    pub fn set(&mut self, register: char, value: u8) {
        let low = |word: u16| word & 0xFF00 | u16::from(value);
        let high = |word: u16| word & 0x00FF | u16::from(value) << 8;
        match register {
            'A' => self.a = value,
            'B' => self.b = value,
            'C' => self.c = value,
            'E' => self.de = low(self.de),
            'D' => self.de = high(self.de),
            'L' => self.hl = low(self.hl),
            'H' => self.hl = high(self.hl),
            'x' => self.ix = low(self.ix),
            'X' => self.ix = high(self.ix),
            _ => panic!("no register {register}"),
        }
    }
}

/// The controls, as their ports read.
#[derive(Clone, Copy, Default)]
pub struct Inputs {
    pub switches: [u8; 4],
    /// The keypad's columns from the left.
    pub keys: [u8; 4],
    pub knobs: [u8; 4],
}

#[derive(Clone)]
pub struct Model {
    pub cpu: Registers,
    pub interrupts_enabled: bool,
    /// The system ROM, the cartridge's lower half and, from $4000, RAM.
    pub memory: Vec<u8>,
    /// The last value written to each output port.
    pub ports: BTreeMap<u8, u8>,
    pub inputs: Inputs,
    low_nibble_next: bool,
    shifter: u8,
}

impl Model {
    /// Random registers, RAM and cartridge data, so that any stray read or write shows.
    pub fn random(rng: &mut Rng) -> Self {
        let mut memory = roms::SYSTEM.to_vec();
        memory.resize(0x5000, 0);
        rng.fill(&mut memory[usize::from(ROM_DATA)..]);
        Self {
            cpu: Registers::random(rng),
            interrupts_enabled: rng.bool(),
            memory,
            ports: [(MAGIC, random_magic(rng)), (XPAND, rng.u8(..))].into(),
            inputs: Inputs::default(),
            low_nibble_next: false,
            shifter: 0,
        }
    }

    pub fn byte(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    pub fn cell(&mut self, address: u16) -> &mut u8 {
        &mut self.memory[usize::from(address)]
    }

    pub fn bytes(&self, address: u16, count: u16) -> &[u8] {
        &self.memory[usize::from(address)..][..usize::from(count)]
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address + 1)])
    }

    /// Puts bytes in RAM or in the cartridge.
    pub fn put(&mut self, address: u16, bytes: &[u8]) {
        self.memory[usize::from(address)..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn put_word(&mut self, address: u16, value: u16) {
        self.put(address, &value.to_le_bytes());
    }

    pub fn out(&mut self, port: u8, value: u8) {
        self.ports.insert(port, value);
        if port == MAGIC {
            (self.low_nibble_next, self.shifter) = (false, 0);
        }
    }

    /// A write by the CPU, which is a magic one below $4000.
    pub fn write(&mut self, address: u16, value: u8) {
        let (address, value) = match address {
            0..0x1000 => (
                address + 0x4000,
                self.magic(value, self.byte(address + 0x4000)),
            ),
            0x4000..0x5000 => (address, value),
            _ => panic!("the test writes to {address:04X}, where there is no RAM"),
        };
        *self.cell(address) = value;
    }

    fn magic(&mut self, mut value: u8, old: u8) -> u8 {
        let mode = self.ports[&MAGIC];
        if mode & EXPAND != 0 {
            let nibble = if self.low_nibble_next {
                value
            } else {
                value >> 4
            };
            let pixel = |bit: u8| self.ports[&XPAND] >> (2 * (nibble >> bit & 1)) & 3;
            value = (0..4).map(|bit| pixel(bit) << (2 * bit)).sum();
            self.low_nibble_next ^= true;
        }
        let previous = std::mem::replace(&mut self.shifter, value);
        value = (u16::from_be_bytes([previous, value]) >> (2 * (mode & 3))) as u8;
        if mode & FLOP != 0 {
            value = (0..4)
                .map(|pixel| (value >> (2 * pixel) & 3) << (6 - 2 * pixel))
                .sum();
        }
        match mode & 0x30 {
            0x10 => value | old,
            0x20 => value ^ old,
            _ => value,
        }
    }

    /// The packed decimal number of `size` bytes at an address.
    pub fn decimal(&self, address: u16, size: u8) -> u128 {
        let pairs = self.bytes(address, size.into()).iter().rev();
        pairs.fold(0, |sum, pair| {
            sum * 100 + u128::from((pair >> 4) * 10 + (pair & 15))
        })
    }

    /// Stores as many low digits as fit.
    pub fn put_decimal(&mut self, address: u16, size: u8, mut value: u128) {
        for offset in 0..u16::from(size) {
            *self.cell(address + offset) = (value / 10 % 10 * 16 + value % 10) as u8;
            value /= 100;
        }
    }
}

/// A count in a register, where 0 means 256.
pub fn count(register: u8) -> u16 {
    u16::from(register.wrapping_sub(1)) + 1
}

/// One of `usual`, or now and then one of `edges`.
pub fn mostly<T: Copy>(usual: T, edges: &[T], rng: &mut Rng) -> T {
    if rng.u8(..4) == 0 {
        edges[rng.usize(..edges.len())]
    } else {
        usual
    }
}

/// An address in RAM with 1,280 free bytes after it.
pub fn ram_address(rng: &mut Rng) -> u16 {
    rng.u16(0x4000..0x4A00)
}

/// An address in the cartridge with 1,280 free bytes after it.
pub fn rom_address(rng: &mut Rng) -> u16 {
    ROM_DATA + rng.u16(..0x300)
}

/// A magic byte that the hardware defines: no rotation, and not both OR and XOR.
pub fn random_magic(rng: &mut Rng) -> u8 {
    rng.u8(..) & 0xCB | rng.u8(..3) << 4
}
