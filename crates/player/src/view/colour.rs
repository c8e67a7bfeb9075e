//! Colours, as `0xAARRGGBB`.

pub const ROOM: u32 = 0xFF11_1216;
pub const PANEL: u32 = 0xFF1C_1E25;
pub const KEY: u32 = 0xFF2E_313C;
pub const LIT: u32 = 0xFF43_4858;
pub const TEXT: u32 = 0xFFEF_ECE4;
pub const DIM: u32 = 0xFF9D_A1AF;
pub const FAINT: u32 = 0xFF5A_5E6C;
pub const ACCENT: u32 = 0xFFEE_B94A;
pub const WARNING: u32 = 0xFF8C_2A20;
pub const DAMAGE: u32 = 0xFFFF_5A4A;
pub const SPEECH: u32 = 0xFF5F_93C9;
pub const GOOD: u32 = 0xFF7F_E0A0;
pub const BAIZE: u32 = 0xFF1F_6B45;
pub const BAIZE_LINE: u32 = 0xFF12_4A2E;
pub const WHITE_DISC: u32 = 0xFFF4_F2EA;
pub const BLACK_DISC: u32 = 0xFF0C_0C10;
