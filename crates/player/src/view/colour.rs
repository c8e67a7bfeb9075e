//! Colours, as `0xAARRGGBB`.

/// The background.
pub const ROOM: u32 = 0xFF11_1216;
/// What is set on the background.
pub const PANEL: u32 = 0xFF1C_1E25;
pub(crate) const KEY: u32 = 0xFF2E_313C;
pub(crate) const LIT: u32 = 0xFF43_4858;
/// Ordinary text.
pub const TEXT: u32 = 0xFFEF_ECE4;
/// Text that matters less.
pub const DIM: u32 = 0xFF9D_A1AF;
/// Lines, and silence on a tape.
pub const FAINT: u32 = 0xFF5A_5E6C;
pub(crate) const ACCENT: u32 = 0xFFEE_B94A;
pub(crate) const WARNING: u32 = 0xFF8C_2A20;
/// Damage on a tape.
pub const DAMAGE: u32 = 0xFFFF_5A4A;
/// A program on a tape.
pub const PROGRAM: u32 = ACCENT;
/// Speech or music on a tape.
pub const SPEECH: u32 = 0xFF5F_93C9;
pub(crate) const GOOD: u32 = 0xFF7F_E0A0;
pub(crate) const BAIZE: u32 = 0xFF1F_6B45;
pub(crate) const BAIZE_LINE: u32 = 0xFF12_4A2E;
pub(crate) const WHITE_DISC: u32 = 0xFFF4_F2EA;
pub(crate) const BLACK_DISC: u32 = 0xFF0C_0C10;
