//! A file, or one member of a zip.

use std::fmt;
use std::io::{self, Read};

use super::TemporaryFile;
use super::packing::Packing;
use super::store::Store;
use super::stream::{Stream, read_up_to};
use crate::{Cause, Error};

/// A file, or one member of a zip. It is cheap to clone, and read only on demand.
#[derive(Clone)]
pub struct Item {
    name: String,
    size: u64,
    store: Store,
    /// Where in the store a zip's member lies.
    packing: Option<Packing>,
    temporary_file: Option<TemporaryFile>,
}

impl Item {
    pub(super) fn whole(name: String, store: Store, temporary_file: Option<TemporaryFile>) -> Self {
        Self {
            name,
            size: store.size(),
            store,
            packing: None,
            temporary_file,
        }
    }

    pub(super) fn member(&self, name: &str, size: u64, zip: Store, packing: Packing) -> Self {
        Self {
            name: format!("{}/{name}", self.name),
            size,
            store: zip,
            packing: Some(packing),
            temporary_file: self.temporary_file,
        }
    }

    /// The path as it was given; for a zip's member, the zip's name, a slash and the member's.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size in bytes, unpacked.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Whether this came out of a zip.
    pub fn is_in_zip(&self) -> bool {
        self.packing.is_some()
    }

    /// The whole contents, unless they are more than `limit` bytes.
    pub fn read(&self, limit: usize) -> Result<Vec<u8>, Error> {
        let read = || {
            self.check_unpacks()?;
            if self.size > limit as u64 {
                let message = format!("too large: {} bytes, where {limit} is the most", self.size);
                return Err(Cause::BeyondLimit(message));
            }
            Ok(read_up_to(&mut self.stream(), self.size + 1)?)
        };
        read().map_err(|cause| cause.in_file(&self.name))
    }

    /// The first `count` bytes, or as many of them as can be read.
    pub fn head(&self, count: usize) -> Vec<u8> {
        read_up_to(&mut self.stream(), count as u64).unwrap_or_default()
    }

    /// Fails for a zip's member that has a password, or is packed by a method that is not read.
    pub(crate) fn check_unpacks(&self) -> Result<(), Cause> {
        match self.packing.and_then(Packing::obstacle) {
            Some(obstacle) => {
                let file = self.name.rsplit('/').next().unwrap_or_default();
                Err(Cause::BadZip(format!("{file} {obstacle}; unpack it first")))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn stream(&self) -> Stream {
        match self.packing {
            Some(packing) => packing.unpack(&self.store, self.size),
            None => Box::new(self.store.at(0).take(self.size)),
        }
    }

    /// How many bytes of a zip are unpacked into memory, where they have to be read in any order.
    pub(crate) fn room_in_memory(&self) -> u64 {
        self.temporary_file.map_or(1 << 30, |_| 64 << 20)
    }

    /// The contents, to be read in any order. A zip's member has to be unpacked for that: into
    /// memory if `room` allows, which it then uses up, and else into a temporary file.
    pub(crate) fn seekable(&self, room: &mut u64) -> io::Result<Store> {
        if self.packing.is_none() {
            return Ok(self.store.at(0));
        }
        let Some(rest) = room.checked_sub(self.size) else {
            let no_room =
                || io::Error::other("too large to unpack in memory; unpack the zip first");
            let mut file = self.temporary_file.ok_or_else(no_room)?()?;
            io::copy(&mut self.stream(), &mut file)?;
            return Store::behind(file);
        };
        *room = rest;
        read_up_to(&mut self.stream(), u64::MAX).map(Store::in_memory)
    }
}

impl fmt::Debug for Item {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Item")
            .field("name", &self.name)
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
