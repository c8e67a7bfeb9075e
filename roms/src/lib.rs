//! A free system ROM and BASIC cartridge for the Bally Astrocade.

mod system;

pub use system::{DEMO, SYSTEM, SYSTEM_OFFERED, SYSTEM_RELAY, SYSTEM_UNUSED};

/// The 8 KiB BASIC cartridge, which runs programs and tapes made for Bally BASIC. It holds none of
/// Bally's code, and works with Bally's system ROMs as well as with [`SYSTEM`].
pub const BASIC: &[u8] = include_bytes!("../basic/basic.bin");
