//! Made-up cartridges and ROMs.

/// Where each of the test's programs leaves its number.
pub const MARK: u16 = 0x4F40;
/// The list of the system ROM's own programs.
pub const BUILT_IN: u16 = 0x0218;

/// A cartridge of so many programs, whose list goes on at `last_link`.
pub fn cartridge(programs: u8, last_link: u16) -> Vec<u8> {
    const EACH: u16 = 32;
    let mut image = vec![0x55];
    for number in 1..=programs {
        let node = 0x2001 + EACH * u16::from(number - 1);
        let next = if number < programs {
            node + EACH
        } else {
            last_link
        };
        image.extend([next, node + 6, node + 13].map(u16::to_le_bytes).concat());
        image.extend(format!("GAME {number}\0").bytes());
        // LD A,number; LD (MARK),A; JR $
        image.extend([
            0x3E,
            number,
            0x32,
            MARK as u8,
            (MARK >> 8) as u8,
            0x18,
            0xFE,
        ]);
        image.resize(usize::from(1 + EACH * u16::from(number)), 0);
    }
    image
}

/// Our system ROM, with its last four bytes chosen to give the CRC-32 of Bally's.
pub fn posing_as_ballys() -> Vec<u8> {
    let mut image = roms::SYSTEM[..8188].to_vec();
    let unwind = |crc: u32, _| {
        if crc >> 31 == 1 {
            (crc ^ 0xEDB8_8320) << 1 | 1
        } else {
            crc << 1
        }
    };
    let patch = (0..32).fold(!0xEBC7_7F3A_u32, unwind) ^ !crc32fast::hash(&image);
    image.extend(patch.to_le_bytes());
    image
}
