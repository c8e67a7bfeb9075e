//! Which BASIC is meant.

/// One of the console's two BASICs. Neither reads the other's tapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Bally BASIC, or ours: 300 baud, through the interface box.
    #[default]
    Bally,
    /// The later AstroBASIC: 2000 baud, through a jack in the cartridge.
    Astro,
}
