//! MP4 and CAF, whose index may follow the sound, so that they are not read straight through.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use memchr::memmem;
use symphonia::core::io::MediaSource;

use super::chunks::field;
use super::format::Format;
use super::meter::Meter;
use crate::Item;
use crate::file::{Store, read_up_to};

/// The outer structure is followed no further. A long recording in fragments has tens of thousands.
const MOST_CHUNKS: usize = 200_000;

/// So much of an MP4's index is searched for the description of its samples.
const LONGEST_INDEX: u64 = 64 << 20;

/// The first file in an item, as the audio library accepts it.
pub(super) struct Indexed {
    store: Store,
    /// The place and the right value of a length that is unset or too great.
    repair: Option<(u64, [u8; 8])>,
    meter: Arc<Meter>,
    /// Whether it is a MOV whose samples of 24 bits or more have the high byte first.
    pub is_big_endian: bool,
}

impl Indexed {
    pub fn open(item: &Item, format: Format, meter: Arc<Meter>) -> io::Result<Self> {
        let store = item.seekable(&mut item.room_in_memory())?;
        let (size, is_caf) = (store.size(), format == Format::Caf);
        let (mut at, mut end, mut repair) = (if is_caf { 8 } else { 0 }, size, None);
        let mut is_big_endian = false;
        for _ in 0..MOST_CHUNKS {
            let header = read_up_to(&mut store.at(at), 16)?;
            let stated = if is_caf {
                caf_chunk(&header)
            } else {
                mp4_box(&header)
            };
            let length = stated.filter(|length| (8..=size - at).contains(length));
            let name = field(&header, if is_caf { 0 } else { 4 });
            let is_sound = matches!(name.as_ref(), Some(b"data" | b"mdat"));
            let is_foreign = length.is_none() && !is_sound && Format::of(store.at(at))?.is_some();
            if at > 0 && (is_foreign || Format::by_magic(&header) == Some(format)) {
                meter.note("audio was left unread: another file is joined to the first");
                end = at;
                break;
            }
            let Some(length) = length else {
                if is_caf && is_sound && header.len() == 16 {
                    repair = Some((at + 4, (size - at - 12).to_be_bytes()));
                }
                if is_sound {
                    meter.note_shortfall(size - at, stated.unwrap_or(0));
                }
                break;
            };
            if name == Some(*b"moov") {
                let index = read_up_to(&mut store.at(at), length.min(LONGEST_INDEX))?;
                is_big_endian = self::is_big_endian(&index);
            }
            at += length;
        }
        let store = store.up_to(end);
        Ok(Self {
            store,
            repair,
            meter,
            is_big_endian,
        })
    }
}

/// Whether the sample description in a file's index leaves the order of bytes as a MOV's own.
fn is_big_endian(index: &[u8]) -> bool {
    memmem::find_iter(index, b"stsd").any(|at| {
        let length = field(index, at + 12).map_or(0, u32::from_be_bytes) as usize;
        let entry = index
            .get(at + 12..)
            .and_then(|rest| rest.get(..length))
            .unwrap_or_default();
        let is_wide = field(entry, 4)
            .is_some_and(|name| [b"in24", b"in32", b"fl32", b"fl64"].contains(&&name));
        is_wide && memmem::find(entry, b"enda\0\x01").is_none()
    })
}

/// The whole length of what begins with this header.
fn caf_chunk(header: &[u8]) -> Option<u64> {
    u64::from_be_bytes(field(header, 4)?).checked_add(12)
}

fn mp4_box(header: &[u8]) -> Option<u64> {
    match u32::from_be_bytes(field(header, 0)?) {
        1 => field(header, 8).map(u64::from_be_bytes),
        length => Some(length.into()),
    }
}

impl Read for Indexed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.store.stream_position()?;
        let count = self.meter.count(self.store.read(buffer));
        if let Some((place, bytes)) = self.repair {
            for (at, byte) in (place..).zip(bytes) {
                if (start..start + count as u64).contains(&at) {
                    buffer[(at - start) as usize] = byte;
                }
            }
        }
        Ok(count)
    }
}

impl Seek for Indexed {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.store.seek(to)
    }
}

impl MediaSource for Indexed {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.store.size())
    }
}
