//! Recognises ROMs by their content.

use astrocade::Cartridge;
use basic::Dialect;

pub(super) const SLOT_START: u16 = 0x2000;
pub(super) const SLOT_SIZE: usize = 8192;
/// The largest bank-switched cartridge.
pub(super) const LARGEST_ROM: usize = 512 << 10;
const BANK_SIZE: usize = 4096;
/// The first byte of a cartridge that has entries for the menu.
const MENU: u8 = 0x55;
/// The first byte of a cartridge that starts by itself.
const JUMP: u8 = 0xC3;

/// What a ROM is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The console's own ROM.
    System,
    /// A BASIC cartridge.
    Basic(Dialect),
}

/// A ROM that is known by its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known {
    /// What it is, in words.
    pub title: &'static str,
    /// What it is for.
    pub role: Role,
    /// The name under which an original is installed; none for one of ours.
    pub file_name: Option<&'static str>,
}

/// Size, CRC-32, role, file name and title of Bally's ROMs, the preferred one of each role first.
#[rustfmt::skip]
const ORIGINALS: [(usize, u32, Role, &str, &str); 5] = [
    (8192, 0xEBC7_7F3A, Role::System, "astro.bin", "Bally's system ROM (1978)"),
    (8192, 0x6EB5_3E79, Role::System, "bioswhit.bin", "Bally's system ROM (white model)"),
    (8192, 0xD7C5_17BA, Role::System, "ballyhlc.bin", "Bally's system ROM (Home Library Computer)"),
    (4096, 0x90E2_76AA, Role::Basic(Dialect::Bally), "bally-basic.bin", "Bally BASIC (300 baud)"),
    (4096, 0x7051_4687, Role::Basic(Dialect::Astro), "astrobasic.bin", "AstroBASIC (2000 baud)"),
];

/// Which of Bally's ROMs, or of ours, this is.
pub fn identify(image: &[u8]) -> Option<Known> {
    let (title, role, file_name) = if image == roms::SYSTEM {
        ("our own system ROM", Role::System, None)
    } else if image == roms::BASIC {
        ("our own BASIC", Role::Basic(Dialect::Bally), None)
    } else {
        let (_, _, role, name, title) = ORIGINALS[place_among_originals(image)?];
        (title, role, Some(name))
    };
    Some(Known {
        title,
        role,
        file_name,
    })
}

/// A 4 KiB ROM is known in a dump of the whole slot too, where it is doubled or padded.
fn place_among_originals(image: &[u8]) -> Option<usize> {
    ORIGINALS.iter().position(|&(size, crc, ..)| {
        image.split_at_checked(size).is_some_and(|(rom, rest)| {
            let is_filler = rest == rom || rest.iter().all(|&byte| byte == rest[0]);
            image.len() <= SLOT_SIZE && is_filler && crc32fast::hash(rom) == crc
        })
    })
}

/// Whether its first byte would make a system ROM start it.
pub(crate) fn has_header(image: &[u8]) -> bool {
    matches!(image.first(), Some(&(MENU | JUMP)))
}

/// What lies at the start of the slot. A bank-switched board shows its last bank there.
fn shown_at_start(image: &[u8]) -> &[u8] {
    if image.len() > SLOT_SIZE {
        &image[image.len() - BANK_SIZE..]
    } else {
        image
    }
}

/// Whether it has a cartridge's size, and a header whose addresses lie where there is ROM.
pub(crate) fn looks_like_cartridge(image: &[u8]) -> bool {
    let own = usize::from(SLOT_START)..usize::from(SLOT_START) + image.len().min(SLOT_SIZE);
    let slot = shown_at_start(image);
    let word = |at: usize| usize::from(u16::from_le_bytes([slot[at], slot[at + 1]]));
    let is_sound = match slot {
        [JUMP, _, _, ..] => word(1) < own.start + SLOT_SIZE,
        [MENU, _, _, _, _, _, _, ..] => {
            // An entry may borrow its name or its program from the system ROM, but hardly both.
            let [next, name, start] = [1, 3, 5].map(word);
            next.max(name).max(start) < own.end && name.max(start) >= own.start
        }
        _ => false,
    };
    is_sound && Cartridge::new(image).is_ok()
}

/// Sorts the originals first, in order of preference.
pub(crate) fn rank(image: &[u8]) -> usize {
    place_among_originals(image).unwrap_or(ORIGINALS.len())
}

/// The role of a ROM that is known.
pub(crate) fn role(image: &[u8]) -> Option<Role> {
    identify(image).map(|known| known.role)
}

/// Whether this is a cartridge, where a system ROM is wanted.
pub(crate) fn is_surely_cartridge(image: &[u8]) -> bool {
    match role(image) {
        Some(role) => role != Role::System,
        // A system ROM may begin with a jump too, but not with one into the slot.
        None => matches!(image, [MENU, ..] | [JUMP, _, 0x20..0x40, ..]),
    }
}

/// Whether a cartridge's first entry in the menu is its last: the list then ends, or goes on in the
/// system ROM.
pub(crate) fn has_one_entry(image: &[u8]) -> bool {
    matches!(*shown_at_start(image), [MENU, low, high, ..] if u16::from_le_bytes([low, high]) < SLOT_START)
}

/// The name of a cartridge's first entry in the menu, if it is plain text.
pub(crate) fn menu_name(image: &[u8]) -> Option<String> {
    /// A row of the menu has room for fewer.
    const LONGEST: usize = 32;
    let slot = shown_at_start(image);
    let &[MENU, _, _, low, high, ..] = slot else {
        return None;
    };
    let start = u16::from_le_bytes([low, high]).checked_sub(SLOT_START)?;
    let text = slot.get(usize::from(start)..)?;
    let length = text.iter().take(LONGEST).position(|&code| code == 0)?;
    let name: Option<String> = (text[..length].iter())
        .map(|&code| match code {
            // These skip so many cells.
            ..b' ' => Some(' '),
            b' '..=b'Z' => Some(char::from(code)),
            _ => None,
        })
        .collect();
    let name = name?.split_whitespace().collect::<Vec<_>>().join(" ");
    name.contains(char::is_alphanumeric).then_some(name)
}
