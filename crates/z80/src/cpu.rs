//! Everything that a Z80 remembers.

use serde::{Deserialize, Serialize};

/// The state of a Z80.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cpu {
    /// The accumulator.
    pub a: u8,
    /// The high half of DE.
    pub d: u8,
    /// The high half of BC.
    pub b: u8,
    /// The high half of HL.
    pub h: u8,
    /// The program counter.
    pub pc: u16,
    /// The flags: from bit 7 down, S, Z, Y, H, X, P/V, N and C.
    pub f: u8,
    /// The low half of DE.
    pub e: u8,
    /// The low half of BC.
    pub c: u8,
    /// The low half of HL.
    pub l: u8,
    /// The stack pointer.
    pub sp: u16,
    /// The index register that the prefix $DD selects.
    pub ix: u16,
    /// The index register that the prefix $FD selects.
    pub iy: u16,
    /// The hidden address latch, also called MEMPTR.
    pub wz: u16,
    /// AF'.
    pub alternate_af: u16,
    /// BC'.
    pub alternate_bc: u16,
    /// DE'.
    pub alternate_de: u16,
    /// HL'.
    pub alternate_hl: u16,
    /// The page of the interrupt vectors.
    pub i: u8,
    /// The refresh counter.
    pub r: Refresh,
    /// Whether maskable interrupts are enabled.
    pub iff1: bool,
    /// The copy of `iff1` that outlasts a non-maskable interrupt.
    pub iff2: bool,
    /// How a maskable interrupt is answered.
    pub interrupt_mode: InterruptMode,
    /// What the last step has left for the next.
    pub last_step: LastStep,
}

/// What the CPU does with the byte that it is given at interrupt acknowledge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum InterruptMode {
    /// Executes it. Any further bytes of that instruction are read from the program.
    Zero,
    /// Ignores it and calls $0038.
    One,
    /// Calls the address found at that place in page I.
    Two,
}

/// The ways in which one step bears on the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LastStep {
    /// In none of the ways below.
    Plain,
    /// It computed flags, so Q holds a copy of F. `SCF` and `CCF` show this.
    SetFlags,
    /// `LD A,I` or `LD A,R`: as `SetFlags`, and an interrupt taken now clears P/V.
    CopiedIff2,
    /// `EI`: no maskable interrupt is taken before the next instruction.
    EnabledInterrupts,
    /// A `RETN` or `RETI` that changed IFF1, which takes as long to act as `EI` does.
    RestoredInterrupts,
    /// `HALT`: the CPU fetches and discards until an interrupt.
    Halted,
    /// It ended on the prefix $DD, in a run of prefixes. No interrupt is taken inside one.
    PrefixIx,
    /// Likewise on $FD.
    PrefixIy,
}

impl LastStep {
    /// Whether the next step is simply the next instruction, with interrupts as they were.
    #[inline(always)]
    pub(crate) fn is_ordinary(self) -> bool {
        matches!(self, Self::Plain | Self::SetFlags | Self::CopiedIff2)
    }

    /// The Q register, given F.
    #[inline(always)]
    pub(crate) fn q(self, flags: u8) -> u8 {
        match self {
            Self::SetFlags | Self::CopiedIff2 => flags,
            _ => 0,
        }
    }
}

/// The R register: seven bits that count opcode fetches, under a bit that only a program changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub struct Refresh {
    /// With bit 7 moved to the bottom, counting is a plain addition.
    rotated: u8,
}

impl Refresh {
    #[inline(always)]
    pub(crate) fn count(&mut self, fetches: u8) {
        self.rotated = self.rotated.wrapping_add(fetches << 1);
    }
}

impl From<u8> for Refresh {
    #[inline]
    fn from(value: u8) -> Self {
        Self {
            rotated: value.rotate_left(1),
        }
    }
}

impl From<Refresh> for u8 {
    #[inline]
    fn from(refresh: Refresh) -> Self {
        refresh.rotated.rotate_right(1)
    }
}

macro_rules! register_pair {
    ($name:literal, $get:ident, $set:ident, $high:ident, $low:ident) => {
        #[doc = concat!("The pair ", $name, ".")]
        #[inline(always)]
        pub fn $get(&self) -> u16 {
            u16::from(self.$high) << 8 | u16::from(self.$low)
        }

        #[doc = concat!("Sets the pair ", $name, ".")]
        #[inline(always)]
        pub fn $set(&mut self, value: u16) {
            [self.$high, self.$low] = value.to_be_bytes();
        }
    };
}

impl Cpu {
    /// A CPU just after power-on. The registers that the data book leaves undefined are all ones.
    pub fn new() -> Self {
        Self {
            a: 0xFF,
            f: 0xFF,
            b: 0xFF,
            c: 0xFF,
            d: 0xFF,
            e: 0xFF,
            h: 0xFF,
            l: 0xFF,
            pc: 0,
            sp: 0xFFFF,
            ix: 0xFFFF,
            iy: 0xFFFF,
            wz: 0,
            alternate_af: 0xFFFF,
            alternate_bc: 0xFFFF,
            alternate_de: 0xFFFF,
            alternate_hl: 0xFFFF,
            i: 0,
            r: Refresh::from(0),
            iff1: false,
            iff2: false,
            interrupt_mode: InterruptMode::Zero,
            last_step: LastStep::Plain,
        }
    }

    register_pair!("AF", af, set_af, a, f);
    register_pair!("BC", bc, set_bc, b, c);
    register_pair!("DE", de, set_de, d, e);
    register_pair!("HL", hl, set_hl, h, l);

    /// The hidden Q register: F if the last instruction computed it, and otherwise 0.
    #[inline(always)]
    pub fn q(&self) -> u8 {
        self.last_step.q(self.f)
    }

    /// Whether the CPU has executed `HALT` and waits for an interrupt.
    #[inline]
    pub fn is_halted(&self) -> bool {
        self.last_step == LastStep::Halted
    }
}

impl Default for Cpu {
    fn default() -> Self {
        Self::new()
    }
}
