//! MP4 and CAF, whose index may follow the sound, so that they are not read straight through.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use symphonia::core::io::MediaSource;

use super::chunks::field;
use super::format::Format;
use super::source::Meter;
use crate::Item;
use crate::file::{Store, read_up_to};

/// The outer structure is followed no further. A long recording in fragments has tens of thousands.
const MOST_CHUNKS: usize = 200_000;

/// The first file in an item, as the audio library accepts it.
pub(super) struct Indexed {
    store: Store,
    /// The place and the right value of a length that is unset or too great.
    repair: Option<(u64, [u8; 8])>,
    meter: Arc<Meter>,
}

impl Indexed {
    pub fn open(item: &Item, format: Format, meter: Arc<Meter>) -> io::Result<Self> {
        let store = item.seekable(&mut item.room_in_memory())?;
        let (size, is_caf) = (store.size(), format == Format::Caf);
        let (mut at, mut end, mut repair) = (if is_caf { 8 } else { 0 }, size, None);
        for _ in 0..MOST_CHUNKS {
            let header = read_up_to(&mut store.at(at), 16)?;
            if at > 0 && Format::by_magic(&header) == Some(format) {
                meter.note("audio was left unread: another file is joined to the first");
                end = at;
                break;
            }
            let length = if is_caf {
                caf_chunk(&header)
            } else {
                mp4_box(&header)
            };
            match length.filter(|length| (8..=size - at).contains(length)) {
                Some(length) => at += length,
                None if is_caf && header.len() == 16 && header.starts_with(b"data") => {
                    repair = Some((at + 4, (size - at - 12).to_be_bytes()));
                    break;
                }
                None => break,
            }
        }
        let store = store.up_to(end);
        Ok(Self {
            store,
            repair,
            meter,
        })
    }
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
