//! The system ROM, and what a cartridge may expect of it.

use std::ops::RangeInclusive;

/// The 8 KiB system ROM. It holds none of Bally's code or glyphs.
pub const SYSTEM: &[u8] = include_bytes!("../system/system.bin");

/// The parts of [`SYSTEM`] that cartridge code may jump to or read. A cartridge that goes anywhere
/// else relies on the insides of Bally's ROM.
pub const SYSTEM_OFFERED: &[RangeInclusive<u16>] =
    &[0x0000..=0x003A, 0x0200..=0x023F, 0x08E4..=0x0B83];

/// The filler in [`SYSTEM`], which nothing should read or run. Bally's ROM has its built-in
/// programs there.
pub const SYSTEM_UNUSED: &[RangeInclusive<u16>] = &[0x1200..=0x1FFF];
