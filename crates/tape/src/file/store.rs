//! Bytes in memory or behind a reader, which any number of readers can share.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

#[derive(Clone)]
enum Medium {
    Memory(Arc<dyn AsRef<[u8]> + Send + Sync>),
    Reader(Arc<Mutex<dyn Seekable>>),
}

/// A reader over shared bytes. Each clone has a position of its own.
#[derive(Clone)]
pub(crate) struct Store {
    medium: Medium,
    size: u64,
    position: u64,
}

impl Store {
    pub fn in_memory(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self {
            size: bytes.as_ref().len() as u64,
            medium: Medium::Memory(Arc::new(bytes)),
            position: 0,
        }
    }

    pub fn behind(mut reader: impl Read + Seek + Send + 'static) -> io::Result<Self> {
        Ok(Self {
            size: reader.seek(SeekFrom::End(0))?,
            medium: Medium::Reader(Arc::new(Mutex::new(reader))),
            position: 0,
        })
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// Only its first `size` bytes.
    pub fn up_to(self, size: u64) -> Self {
        Self { size, ..self }
    }

    pub fn at(&self, position: u64) -> Self {
        Self {
            position,
            ..self.clone()
        }
    }
}

impl Read for Store {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.size {
            return Ok(0);
        }
        let room = (self.size - self.position).min(buffer.len() as u64);
        let buffer = &mut buffer[..room as usize];
        let count = match &self.medium {
            Medium::Memory(bytes) => {
                (&(**bytes).as_ref()[self.position as usize..]).read(buffer)?
            }
            Medium::Reader(reader) => {
                let mut reader = reader.lock().unwrap_or_else(PoisonError::into_inner);
                reader.seek(SeekFrom::Start(self.position))?;
                reader.read(buffer)?
            }
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Store {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
