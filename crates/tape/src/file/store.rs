//! Bytes in memory or on disk, which any number of readers can share.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone)]
enum Medium {
    Memory(Arc<dyn AsRef<[u8]> + Send + Sync>),
    Disk(Arc<Mutex<File>>),
}

/// A reader over shared bytes. Each clone has a position of its own.
#[derive(Clone)]
pub(super) struct Store {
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

    pub fn on_disk(file: File) -> io::Result<Self> {
        Ok(Self {
            size: file.metadata()?.len(),
            medium: Medium::Disk(Arc::new(Mutex::new(file))),
            position: 0,
        })
    }

    pub fn size(&self) -> u64 {
        self.size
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
        let count = match &self.medium {
            Medium::Memory(bytes) => {
                (&(**bytes).as_ref()[self.position as usize..]).read(buffer)?
            }
            Medium::Disk(file) => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(self.position))?;
                file.read(buffer)?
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
