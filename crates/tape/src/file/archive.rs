//! Lists the members of zips, and unpacks them as streams.
//!
//! The `zip` crate reads the directory. Its member readers borrow the archive, while ours must
//! outlive it and cross threads, so a member is inflated here from its place in the file.

use std::io::{self, BufReader, Read};

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::{Item, Store, Stream, read_up_to};
use crate::{Cause, Error, limits};

/// Inner zips are unpacked in memory up to this many bytes in all, then to temporary files.
const MEMORY_FOR_INNER_ZIPS: u64 = 64 << 20;

/// Where a member lies in its zip, and how it is packed.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    start: u64,
    packed_size: u64,
    deflated: bool,
    checksum: u32,
}

impl Packing {
    pub fn unpack(self, zip: &Store, size: u64) -> Stream {
        let packed = zip.at(self.start).take(self.packed_size);
        let contents: Stream = if self.deflated {
            Box::new(DeflateDecoder::new(packed))
        } else {
            Box::new(packed)
        };
        // The limits were checked against the stated size, so no more than that is unpacked.
        Box::new(Checked {
            contents: CrcReader::new(contents.take(size)),
            checksum: self.checksum,
        })
    }
}

/// Ends in an error if the contents do not match their checksum.
struct Checked<R> {
    contents: CrcReader<R>,
    checksum: u32,
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let corrupt = || io::Error::new(io::ErrorKind::InvalidData, "the zip is corrupt");
        match self.contents.read(buffer) {
            Ok(0) if !buffer.is_empty() && self.contents.crc().sum() != self.checksum => {
                Err(corrupt())
            }
            Err(error) if error.raw_os_error().is_none() => Err(corrupt()),
            other => other,
        }
    }
}

pub(super) fn is_zip(item: &Item) -> bool {
    read_up_to(&mut item.stream(), 4)
        .is_ok_and(|magic| matches!(&magic[..], b"PK\x03\x04" | b"PK\x05\x06"))
}

pub(super) fn members(zip: &Item) -> Result<Vec<Item>, Error> {
    let mut listing = Listing::default();
    listing.add_zip(zip, 1)?;
    if listing.items.is_empty() {
        return Err(Cause::BadZip("it holds no files".into()).in_file(&zip.name));
    }
    Ok(listing.items)
}

/// The members found so far, and how much of each limit they have used.
#[derive(Default)]
struct Listing {
    items: Vec<Item>,
    entries: usize,
    unpacked_size: u64,
    held_in_memory: u64,
}

impl Listing {
    fn add_zip(&mut self, zip: &Item, depth: usize) -> Result<(), Error> {
        let members = self
            .read_directory(zip, depth)
            .map_err(|cause| cause.in_file(&zip.name))?;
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
        let store = self.seekable(zip)?;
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
            // Names are printed, and control characters would garble a terminal.
            let name = name.replace(char::is_control, "?");
            self.unpacked_size = self.unpacked_size.saturating_add(entry.size());
            if self.unpacked_size > limits::UNPACKED_GIB << 30 {
                let most = limits::UNPACKED_GIB;
                return beyond(format!("the zip unpacks to more than {most} GiB"));
            }
            let refuse = |why: &str| Cause::BadZip(format!("{name} {why}"));
            if entry.encrypted() {
                return Err(refuse("needs a password; unpack it first"));
            }
            let deflated = match entry.compression() {
                CompressionMethod::Stored => false,
                CompressionMethod::Deflated => true,
                _ => return Err(refuse("is packed by an unusual method; unpack it first")),
            };
            members.push(Item {
                name: format!("{}/{name}", zip.name),
                size: entry.size(),
                store: store.clone(),
                packing: Some(Packing {
                    start: entry.data_start().ok_or_else(|| refuse("has no data"))?,
                    packed_size: entry.compressed_size(),
                    deflated,
                    checksum: entry.crc32(),
                }),
            });
        }
        Ok(members)
    }

    /// A zip's directory is at its end, so an inner zip has to be unpacked before it is read.
    fn seekable(&mut self, zip: &Item) -> io::Result<Store> {
        if zip.packing.is_none() {
            Ok(zip.store.clone())
        } else if self.held_in_memory + zip.size <= MEMORY_FOR_INNER_ZIPS {
            self.held_in_memory += zip.size;
            read_up_to(&mut zip.stream(), u64::MAX).map(Store::in_memory)
        } else {
            let mut file = tempfile::tempfile()?;
            io::copy(&mut zip.stream(), &mut file)?;
            Store::on_disk(file)
        }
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
