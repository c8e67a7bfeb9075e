//! What the Z80 finds at each address.
//!
//! | Addresses   | Read           | Write                       |
//! |-------------|----------------|-----------------------------|
//! | $0000-$1FFF | system ROM     | magic, to the address+$4000 |
//! | $2000-$3FFF | cartridge      | likewise, but no RAM there  |
//! | $4000-$4FFF | screen RAM     | screen RAM                  |
//! | $5000-$FFFF | expansion, $FF | expansion                   |

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::expansion::Expansion;
use crate::rom::{Cartridge, Circuit, SystemRom};

/// What is read where nothing answers, and beyond the end of a cartridge (a guess).
pub const OPEN_BUS: u8 = 0xFF;

pub const CARTRIDGE_START: u16 = 0x2000;
pub const RAM_START: u16 = 0x4000;
pub const RAM_SIZE: usize = 0x1000;
pub const RAM_END: u16 = RAM_START + RAM_SIZE as u16;
const RAM: Range<usize> = RAM_START as usize..RAM_END as usize;
/// The address chip makes the Z80 wait for every read here, and for every write here or below.
pub const SLOW_ADDRESSES: Range<u16> = RAM_START..0x8000;
const BANK_SIZE: usize = 0x1000;

pub type Ram = [u8; RAM_SIZE];

/// The whole address space, laid out flat so that a read is one load.
#[derive(Clone)]
// The bytes stay first, at the address of the board itself.
#[repr(C)]
pub struct Memory {
    bytes: [u8; 0x1_0000],
    cartridge: Option<Cartridge>,
    plain_rom_end: u16,
    plain_image_end: u16,
    bank: u8,
    expansion: Expansion,
    pub expansion_protected: bool,
}

/// The part of [`Memory`] that can change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemoryState {
    #[serde(with = "serde_bytes")]
    ram: Ram,
    #[serde(with = "serde_bytes")]
    expansion_ram: Vec<u8>,
    expansion_protected: bool,
    cartridge_bank: u8,
}

impl Memory {
    /// All RAM powers up as zeros (a guess).
    #[expect(
        clippy::large_stack_arrays,
        reason = "held in place, a read needs no pointer"
    )]
    pub fn new(system: &SystemRom, cartridge: Option<Cartridge>, expansion: Expansion) -> Self {
        let mut bytes = [OPEN_BUS; _];
        bytes[..SystemRom::SIZE].copy_from_slice(system.bytes());
        bytes[RAM].fill(0);
        bytes[expansion.addresses()].fill(0);
        if let Some(cartridge) = &cartridge {
            let image = cartridge.bytes();
            let (fixed, first_bank) = match cartridge.circuit() {
                Circuit::Banks(_) => (&image[image.len() - BANK_SIZE..], &image[..BANK_SIZE]),
                Circuit::Plain | Circuit::TapeJack => (image, &[][..]),
            };
            let shown = [fixed, first_bank].concat();
            bytes[CARTRIDGE_START.into()..][..shown.len()].copy_from_slice(&shown);
        }
        let mut memory = Self {
            bytes,
            cartridge,
            plain_rom_end: RAM_START,
            plain_image_end: RAM_START,
            bank: 0,
            expansion,
            expansion_protected: false,
        };
        memory.plain_rom_end = memory.circuit().first_address();
        let length = memory.cartridge.as_ref().map_or(0, |it| it.bytes().len());
        let image_end = usize::from(CARTRIDGE_START) + length;
        memory.plain_image_end = image_end.min(memory.plain_rom_end.into()) as u16;
        memory
    }

    #[inline]
    pub fn get(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    /// The bytes at some addresses.
    pub fn slice(&self, addresses: Range<u16>) -> &[u8] {
        &self.bytes[addresses.start.into()..addresses.end.into()]
    }

    #[inline]
    pub fn ram(&self) -> &Ram {
        self.bytes[RAM]
            .try_into()
            .expect("the range has the size of the RAM")
    }

    /// Writes a byte of screen RAM.
    #[inline]
    pub fn set(&mut self, address: u16, value: u8) {
        self.bytes[usize::from(address)] = value;
    }

    pub fn write_expansion(&mut self, address: u16, value: u8) {
        let address = usize::from(address);
        let is_protected = self.expansion_protected && self.expansion.can_protect(address);
        if self.expansion.addresses().contains(&address) && !is_protected {
            self.bytes[address] = value;
            if let Some(mirror) = self.expansion.mirror(address) {
                self.bytes[mirror] = value;
            }
        }
    }

    pub fn circuit(&self) -> Circuit {
        self.cartridge
            .as_ref()
            .map_or(Circuit::Plain, Cartridge::circuit)
    }

    /// From here to the RAM, a read works the cartridge's circuit.
    #[inline]
    pub fn plain_rom_end(&self) -> u16 {
        self.plain_rom_end
    }

    /// Where the ROMs end, or the cartridge's circuit begins if that is sooner.
    #[inline]
    pub fn plain_image_end(&self) -> u16 {
        self.plain_image_end
    }

    /// The expansion's RAM, less the last address of all.
    pub fn expansion_ram(&self) -> Range<u16> {
        let Range { start, end } = self.expansion.addresses();
        start as u16..end.try_into().unwrap_or(u16::MAX)
    }

    #[inline]
    pub fn is_ram(&self, address: u16) -> bool {
        RAM.contains(&address.into()) || self.expansion.addresses().contains(&address.into())
    }

    /// Whether anything answers at an address.
    #[inline]
    pub fn is_mapped(&self, address: u16) -> bool {
        self.is_ram(address)
            || address < self.plain_image_end
            || (self.plain_rom_end..RAM_START).contains(&address)
    }

    /// Puts a bank at $3000, if the cartridge has banks.
    pub fn select_bank(&mut self, bank: u8) {
        if let Some(cartridge) = &self.cartridge
            && let Circuit::Banks(count) = cartridge.circuit()
            && bank % count != self.bank
        {
            self.bank = bank % count;
            let chosen = &cartridge.bytes()[usize::from(self.bank) * BANK_SIZE..][..BANK_SIZE];
            self.bytes[RAM.start - BANK_SIZE..RAM.start].copy_from_slice(chosen);
        }
    }

    pub fn state(&self) -> MemoryState {
        MemoryState {
            ram: *self.ram(),
            expansion_ram: self.bytes[self.expansion.addresses()].to_vec(),
            expansion_protected: self.expansion_protected,
            cartridge_bank: self.bank,
        }
    }

    pub fn restore(&mut self, state: &MemoryState) {
        self.bytes[RAM].copy_from_slice(&state.ram);
        let expansion_ram = &mut self.bytes[self.expansion.addresses()];
        if expansion_ram.len() == state.expansion_ram.len() {
            expansion_ram.copy_from_slice(&state.expansion_ram);
        } else {
            expansion_ram.fill(0);
        }
        self.expansion_protected = state.expansion_protected;
        self.select_bank(state.cartridge_bank);
    }
}
