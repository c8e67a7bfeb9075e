//! The CPU's registers by name.

use z80::Cpu;

/// A register that an expression can read and `set` can change.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Register {
    name: &'static str,
    pub get: fn(&Cpu) -> u16,
    pub set: fn(&mut Cpu, u16),
    pub is_byte: bool,
}

macro_rules! field {
    ($name:literal, $field:ident: $size:ty) => {
        Register {
            name: $name,
            get: |cpu| <$size>::from(cpu.$field).into(),
            set: |cpu, value| cpu.$field = (value as $size).into(),
            is_byte: size_of::<$size>() == 1,
        }
    };
}

const fn pair(name: &'static str, get: fn(&Cpu) -> u16, set: fn(&mut Cpu, u16)) -> Register {
    Register {
        name,
        get,
        set,
        is_byte: false,
    }
}

const REGISTERS: [Register; 22] = [
    field!("a", a: u8),
    field!("f", f: u8),
    field!("b", b: u8),
    field!("c", c: u8),
    field!("d", d: u8),
    field!("e", e: u8),
    field!("h", h: u8),
    field!("l", l: u8),
    field!("i", i: u8),
    field!("r", r: u8),
    pair("af", Cpu::af, Cpu::set_af),
    pair("bc", Cpu::bc, Cpu::set_bc),
    pair("de", Cpu::de, Cpu::set_de),
    pair("hl", Cpu::hl, Cpu::set_hl),
    field!("ix", ix: u16),
    field!("iy", iy: u16),
    field!("sp", sp: u16),
    pair("pc", |cpu| cpu.pc, jump),
    field!("af'", alternate_af: u16),
    field!("bc'", alternate_bc: u16),
    field!("de'", alternate_de: u16),
    field!("hl'", alternate_hl: u16),
];

/// It wakes a halted CPU too.
fn jump(cpu: &mut Cpu, address: u16) {
    (cpu.pc, cpu.last_step) = (address, z80::LastStep::Plain);
}

impl Register {
    pub fn named(name: &str) -> Option<Self> {
        REGISTERS
            .into_iter()
            .find(|register| register.name.eq_ignore_ascii_case(name))
    }
}
