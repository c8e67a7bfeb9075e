//! A free system ROM and BASIC cartridge for the Bally Astrocade.

mod system;

pub use system::{DEMO, SYSTEM, SYSTEM_OFFERED, SYSTEM_UNUSED};
