//! The system ROM, what a cartridge may expect of it, and a cartridge that shows it off.

use std::ops::RangeInclusive;

/// The 8 KiB system ROM. It holds none of Bally's code or glyphs.
pub const SYSTEM: &[u8] = include_bytes!("../system/system.bin");

/// A demonstration cartridge: a small game and a page of fonts, made of system calls.
pub const DEMO: &[u8] = include_bytes!("../demo/demo.bin");

/// The parts of [`SYSTEM`] that cartridge code may jump to or read. A cartridge that goes anywhere
/// else relies on the insides of Bally's ROM.
pub const SYSTEM_OFFERED: &[RangeInclusive<u16>] = &[
    0x0000..=0x0000, // reset
    0x0008..=0x0008, // this and the next five: restarts that lead back to the cartridge
    0x0010..=0x0010,
    0x0018..=0x0018,
    0x0020..=0x0020,
    0x0028..=0x0028,
    0x0030..=0x0030,
    0x0013..=0x001A, // the menu's colours
    0x0034..=0x0035, // the interrupt vector
    0x0038..=0x0038, // system calls
    0x0200..=0x023F, // timer entries, font descriptors, key mask, menu node and prompts
    0x0240..=0x0251, // the menu node's name
    0x0252..=0x0252, // the interrupt handler
    0x08E4..=0x0B83, // the glyphs of both fonts
];

/// The filler in [`SYSTEM`], which nothing should read or run. Bally's ROM has its built-in
/// programs there.
pub const SYSTEM_UNUSED: &[RangeInclusive<u16>] = &[0x1100..=0x1FEF];

/// The code through which [`SYSTEM`] goes to an address that a cartridge has given it.
pub const SYSTEM_RELAY: RangeInclusive<u16> = 0x1FF0..=0x1FFF;
