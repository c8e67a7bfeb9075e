//! The parts of the address space that a debugger tells apart.

pub const CARTRIDGE: u16 = 0x2000;
pub const RAM: u16 = 0x4000;
/// Where any system ROM may be entered: the restarts, STIMER and CTIMER.
pub const ENTRIES: [u16; 10] = [0, 0x08, 0x10, 0x18, 0x20, 0x28, 0x30, 0x38, 0x200, 0x203];
/// `RST $38` makes a system call.
pub const SYSTEM_CALL_OPCODE: u8 = 0xFF;

pub fn is_system_rom(address: u16) -> bool {
    address < CARTRIDGE
}

pub fn word(read: impl Fn(u16) -> u8, address: u16) -> u16 {
    u16::from_le_bytes([read(address), read(address.wrapping_add(1))])
}
