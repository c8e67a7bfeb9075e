//! The frame of a state's file. Numbers are little-endian.
//!
//! | bytes | content |
//! |---|---|
//! | 16 | `astrojello state` |
//! | 4 | format version |
//! | 4 | CRC-32 of the version and all that follows; in version 1, of what follows alone |
//! | 4 | CRC-32 of the label |
//! | rest | *parts*, each after 4 bytes with its length: the label first, then the [content](super::content) |
//!
//! Version 1 has neither a label nor its checksum. The rest is its one part, with no length.

use std::io::{self, BufReader, Read};

use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

use crate::error::{Cause, Damage};

/// The first bytes of a save state.
pub(crate) const STATE_MAGIC: &[u8; 16] = b"astrojello state";
const VERSION: u32 = 2;
const CUT_SHORT: &str = "it is cut short";

/// What follows the label.
pub(super) enum Body<'a> {
    First(&'a [u8]),
    Second { label: &'a [u8], parts: Parts<'a> },
}

pub(super) struct Parts<'a>(&'a [u8]);

impl<'a> Parts<'a> {
    pub fn next(&mut self) -> Result<&'a [u8], Damage> {
        let length = take_number(&mut self.0).ok_or(CUT_SHORT)?;
        Ok(self.0.split_off(..length as usize).ok_or(CUT_SHORT)?)
    }
}

pub(super) fn write<'a>(label: &'a [u8], parts: impl IntoIterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut rest = crc32fast::hash(label).to_le_bytes().to_vec();
    for part in [label].into_iter().chain(parts) {
        rest.extend((part.len() as u32).to_le_bytes());
        rest.extend_from_slice(part);
    }
    let crc = checksum(VERSION, &rest).to_le_bytes();
    [STATE_MAGIC, &VERSION.to_le_bytes()[..], &crc, &rest].concat()
}

pub(super) fn read(file: &[u8]) -> Result<Body<'_>, Cause> {
    let damaged = |how: &str| Cause::DamagedState(how.into());
    let (version, crc, rest) = header(file)?;
    if crc != checksum(version, rest) {
        return Err(damaged("its checksum is wrong"));
    }
    if version == 1 {
        return Ok(Body::First(rest));
    }
    let (label, parts) = split_label(rest).ok_or_else(|| damaged("its label is wrong"))?;
    Ok(Body::Second { label, parts })
}

pub(super) fn label(head: &[u8]) -> Option<&[u8]> {
    let (_, _, rest) = header(head).ok().filter(|header| header.0 == VERSION)?;
    Some(split_label(rest)?.0)
}

/// The version, the checksum and the rest.
fn header(file: &[u8]) -> Result<(u32, u32, &[u8]), Cause> {
    let mut rest = file.strip_prefix(STATE_MAGIC).ok_or(Cause::NotAState)?;
    let mut number = || take_number(&mut rest).ok_or_else(|| Cause::DamagedState(CUT_SHORT.into()));
    match number()? {
        version @ 1..=VERSION => Ok((version, number()?, rest)),
        version => Err(Cause::StateVersion(version)),
    }
}

fn split_label(mut rest: &[u8]) -> Option<(&[u8], Parts<'_>)> {
    let crc = take_number(&mut rest)?;
    let mut parts = Parts(rest);
    let label = parts.next().ok()?;
    (crc32fast::hash(label) == crc).then_some((label, parts))
}

fn take_number(bytes: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?))
}

fn checksum(version: u32, rest: &[u8]) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    if version > 1 {
        crc.update(&version.to_le_bytes());
    }
    crc.update(rest);
    crc.finalize()
}

/// As a zlib stream. The level is quick, and still finds what a snapshot shares with the last.
pub(super) fn deflate(plain: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    (ZlibEncoder::new(plain, Compression::new(2)).read_to_end(&mut packed))
        .expect("memory can be read");
    packed
}

/// How much memory the values in a file may take, so that a small file cannot fill it.
pub(super) struct Allowance(usize);

impl Allowance {
    /// MessagePack is read a value at a time, and one byte of it can become an empty `String`.
    const PER_READ: usize = size_of::<[u64; 3]>();

    /// The most is what the longest tape for the jack takes in version 1.
    pub fn for_file(file: &[u8]) -> Self {
        Self((file.len().saturating_mul(256).saturating_add(64 << 20)).min(1 << 30))
    }

    /// What a zlib stream holds, as far as the allowance goes.
    pub fn inflate<'a>(&'a mut self, packed: &'a [u8]) -> impl Read + 'a {
        Rationed(BufReader::new(ZlibDecoder::new(packed)), self)
    }
}

struct Rationed<'a, R>(R, &'a mut Allowance);

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(source, Allowance(left)) = self;
        let count = source.read(buffer)?;
        *left = (left.checked_sub(count + Allowance::PER_READ))
            .ok_or_else(|| io::Error::other("it unpacks to more than any state holds"))?;
        Ok(count)
    }
}
