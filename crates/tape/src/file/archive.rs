//! Lists the members of zips, and names other archives.

use std::io::BufReader;

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::item::Item;
use super::packing::{Method, Packing};
use crate::{Cause, Error, limits};

/// Archives that are not unpacked: where their magic number lies, what it is, and their name.
const OTHERS: [(usize, &[u8], &str); 13] = [
    (0, b"7z\xBC\xAF\x27\x1C", "a 7z archive"),
    (0, b"Rar!\x1A\x07", "a RAR archive"),
    (0, b"\x1F\x8B\x08", "a gzip archive"),
    (4, b"1AY&SY", "a bzip2 archive"),
    (0, b"\xFD7zXZ\0", "an xz archive"),
    (0, b"\x28\xB5\x2F\xFD", "a Zstandard (zstd) archive"),
    (0, b"\x04\x22\x4D\x18", "an LZ4 archive"),
    (0, b"\x1F\x9D\x90", "a Unix compress archive"),
    (257, b"ustar\0", "a tar archive"),
    (257, b"ustar  \0", "a tar archive"),
    (2, b"-lh5-", "an LHA archive"),
    (0, b"StuffIt (c)", "a StuffIt archive"),
    (0, b"MSCF\0\0", "a cabinet archive"),
];

/// Fails for an archive that is no zip.
pub(crate) fn refuse_archive(item: &Item) -> Result<(), Cause> {
    let head = item.head(512);
    let found = OTHERS
        .iter()
        .find(|&&(at, magic, _)| head.get(at..at + magic.len()) == Some(magic));
    found.map_or(Ok(()), |&(.., name)| Err(Cause::Archive(name)))
}

pub(crate) fn begins_zip(head: &[u8]) -> bool {
    // A zip that was to be split over disks, and fitted on one, has a mark in front.
    let marks = [b"PK00", b"PK\x07\x08"];
    let head = marks
        .iter()
        .find_map(|mark| head.strip_prefix(*mark))
        .unwrap_or(head);
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

pub(super) fn is_zip(item: &Item) -> bool {
    begins_zip(&item.head(8))
}

/// A member that cannot be unpacked is listed too, and says so when it is read. That is an error
/// at once only if there is no other.
pub(super) fn members(zip: &Item) -> Result<Vec<Item>, Error> {
    let mut directory = Directory {
        items: Vec::new(),
        entries: 0,
        unpacked_size: 0,
        room_in_memory: zip.room_in_memory(),
    };
    directory.add_zip(zip, 1)?;
    let items = directory.items;
    let Some(first) = items.first() else {
        return Err(Cause::BadZip("it holds no files".into()).in_file(zip.name()));
    };
    match first.check_unpacks() {
        Err(cause) if items.iter().all(|item| item.check_unpacks().is_err()) => {
            Err(cause.in_file(zip.name()))
        }
        _ => Ok(items),
    }
}

/// The members found so far, and how much of each limit they have used.
struct Directory {
    items: Vec<Item>,
    entries: usize,
    unpacked_size: u64,
    room_in_memory: u64,
}

impl Directory {
    fn add_zip(&mut self, zip: &Item, depth: usize) -> Result<(), Error> {
        let members = self
            .read_directory(zip, depth)
            .map_err(|cause| cause.in_file(zip.name()))?;
        for member in members {
            if is_zip(&member) {
                self.add_zip(&member, depth + 1)?;
            } else {
                self.items.push(member);
            }
        }
        Ok(())
    }

    fn read_directory(&mut self, zip: &Item, depth: usize) -> Result<Vec<Item>, Cause> {
        let beyond = |what: String| Err(Cause::BeyondLimit(what));
        if depth > limits::ZIP_DEPTH {
            let most = limits::ZIP_DEPTH;
            return beyond(format!("zips are nested more than {most} deep"));
        }
        // A zip's directory is at its end.
        let store = zip.seekable(&mut self.room_in_memory)?;
        let mut archive = ZipArchive::new(BufReader::new(store.at(0))).map_err(bad_zip)?;
        self.entries += archive.len();
        if self.entries > limits::ZIP_MEMBERS {
            let most = limits::ZIP_MEMBERS;
            return beyond(format!("the zip holds more than {most} files"));
        }

        let mut members = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(bad_zip)?;
            let name = entry.name().map_err(bad_zip)?;
            if entry.is_dir() || entry.size() == 0 || is_clutter(&name) {
                continue;
            }
            let name = basic::printable(&name);
            self.unpacked_size = self.unpacked_size.saturating_add(entry.size());
            if self.unpacked_size > limits::UNPACKED_GIB << 30 {
                let most = limits::UNPACKED_GIB;
                return beyond(format!("the zip unpacks to more than {most} GiB"));
            }
            let start = entry.data_start();
            let packing = Packing {
                start: start.ok_or_else(|| Cause::BadZip(format!("{name} has no data")))?,
                packed_size: entry.compressed_size(),
                method: match entry.compression() {
                    _ if entry.encrypted() => Method::Encrypted,
                    CompressionMethod::Stored => Method::Stored,
                    CompressionMethod::Deflated => Method::Deflated,
                    _ => Method::Unknown,
                },
                checksum: entry.crc32(),
            };
            members.push(zip.member(&name, entry.size(), store.clone(), packing));
        }
        Ok(members)
    }
}

/// What file managers add to a zip unasked.
fn is_clutter(path: &str) -> bool {
    let file = path.rsplit('/').next().unwrap_or(path);
    path.starts_with("__MACOSX/")
        || file.starts_with("._")
        || matches!(file, ".DS_Store" | "Thumbs.db" | "desktop.ini")
}

#[expect(clippy::needless_pass_by_value, reason = "made for `map_err`")]
fn bad_zip(error: ZipError) -> Cause {
    Cause::BadZip(format!("it is corrupt or incomplete ({error})"))
}
