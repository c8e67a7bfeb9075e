//! ROM images as assemblers and EPROM programmers write them.

use ihex::Record;

use super::known::{LARGEST_ROM, SLOT_SIZE, SLOT_START, looks_like_cartridge};
use crate::error::Cause;

/// The bare image, if the file is Intel HEX or a padded cartridge. Any other file stays as it is.
pub fn bare_image(file: Vec<u8>) -> Result<Vec<u8>, Cause> {
    let head = basic::decode_text(&file[..file.len().min(64)]).unwrap_or_default();
    let mut image = if is_hex(&head) {
        read_hex(&basic::decode_text(&file)?).map_err(|cause| Cause::Malformed(cause.into()))?
    } else {
        file
    };
    if let Some(slot) = only_slot(&image) {
        image = slot.to_vec();
    }
    Ok(image)
}

/// A listing may begin with a colon too, but a keyword follows that.
fn is_hex(text: &str) -> bool {
    const SHORTEST_RECORD: usize = 10;
    let digits = text.trim_start().strip_prefix(':').unwrap_or_default();
    digits.bytes().take_while(u8::is_ascii_hexdigit).count() >= SHORTEST_RECORD
}

/// An assembler gives a cartridge's addresses in the console, and an EPROM programmer counts from 0.
fn read_hex(text: &str) -> Result<Vec<u8>, String> {
    let (mut image, mut lowest, mut base) = (Vec::new(), LARGEST_ROM, 0);
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']).map(str::trim));
    for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
        let wrong = |cause: &dyn std::fmt::Display| format!("Intel HEX, line {number}: {cause}");
        match Record::from_record_string(line).map_err(|cause| wrong(&cause))? {
            Record::Data { offset, value } if !value.is_empty() => {
                let start = base + usize::from(offset);
                if start > LARGEST_ROM - value.len() {
                    return Err(wrong(&format_args!("no ROM reaches ${start:X}")));
                }
                image.resize(image.len().max(start + value.len()), 0);
                image[start..][..value.len()].copy_from_slice(&value);
                lowest = lowest.min(start);
            }
            Record::ExtendedSegmentAddress(segment) => base = usize::from(segment) << 4,
            Record::ExtendedLinearAddress(upper) => base = usize::from(upper) << 16,
            Record::EndOfFile => {
                if (usize::from(SLOT_START)..LARGEST_ROM).contains(&lowest) {
                    image.drain(..usize::from(SLOT_START));
                }
                // Room that the source reserves in RAM comes out as zeros.
                if image.iter().skip(SLOT_SIZE).all(|&byte| byte == 0) {
                    image.truncate(SLOT_SIZE);
                }
                return Ok(image);
            }
            _ => {}
        }
    }
    Err("this Intel HEX file is cut short: its last record is missing".to_owned())
}

/// The cartridge in the image of a larger EPROM, whose other parts are blank or copies of it.
fn only_slot(image: &[u8]) -> Option<&[u8]> {
    let is_used = |part: &&[u8]| part.iter().any(|&byte| byte != part[0]);
    let mut parts = image.chunks(SLOT_SIZE).filter(is_used);
    let slot = parts.next().filter(|slot| looks_like_cartridge(slot))?;
    let is_eprom = image.len() > SLOT_SIZE && image.len().is_power_of_two();
    // A bank-switched board shows its last bank first, so that one cannot be blank.
    let is_board = looks_like_cartridge(image);
    (is_eprom && !is_board && parts.all(|part| part == slot)).then_some(slot)
}
