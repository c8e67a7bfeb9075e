//! Tells audio formats by their first bytes.

use std::io::{self, Read};

use crate::Item;
use crate::file::{begins_zip, read_up_to, skip};

/// Enough for some padding and two of the longest MP3 frames.
const HEAD_BYTES: u64 = 8192;

/// Whether a file that begins with these bytes is audio or a zip, and so may be long and is best
/// given to [`open_reader`](crate::open_reader). The first 8 KiB are enough to tell.
pub fn is_audio_or_zip(head: &[u8]) -> bool {
    begins_zip(head) || matches!(Format::of(head), Ok(Some(_)))
}

impl Item {
    /// Whether it begins like an audio file. A zip's member that cannot be unpacked is told by its
    /// name.
    pub fn is_audio(&self) -> bool {
        const ENDINGS: [&str; 9] = [
            "wav", "flac", "mp3", "ogg", "aif", "aiff", "m4a", "mp4", "caf",
        ];
        if self.check_unpacks().is_ok() {
            return matches!(Format::of(self.stream()), Ok(Some(_)));
        }
        let ending = self.name().rsplit('.').next().unwrap_or_default();
        ENDINGS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(ending))
    }
}

/// The kind of an audio file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Wav,
    Aiff,
    Flac,
    Ogg,
    Mp3,
    /// Audio that is recognised only in order to refuse it by this name.
    Other(&'static str),
}

impl Format {
    /// The format and the offset at which it begins, after any ID3 tags; `None` if not audio.
    pub fn of(mut stream: impl Read) -> io::Result<Option<(Self, u64)>> {
        let mut offset = 0;
        let mut head = read_up_to(&mut stream, 10)?;
        while let Some(length) = id3_length(&head) {
            offset += 10 + skip(&mut stream, length)?;
            head = read_up_to(&mut stream, 10)?;
        }
        head.extend(read_up_to(&mut stream, HEAD_BYTES)?);

        let has = |at: usize, magic: &[u8]| head.get(at..at + magic.len()) == Some(magic);
        let format = if has(8, b"WAVE") && (has(0, b"RIFF") || has(0, b"RF64") || has(0, b"BW64")) {
            Self::Wav
        } else if has(0, b"FORM") && (has(8, b"AIFF") || has(8, b"AIFC")) {
            Self::Aiff
        } else if has(0, b"fLaC") {
            Self::Flac
        } else if has(0, b"OggS") && has(28, b"OpusHead") {
            Self::Other("Opus audio")
        } else if has(0, b"OggS") {
            Self::Ogg
        } else if has(0, b"RIFX") && has(8, b"WAVE") {
            Self::Other("big-endian WAV")
        } else if has(0, b"riff\x2E\x91\xCF\x11") {
            Self::Other("Wave64 audio")
        } else if has(0, b"\0\0") && has(4, b"ftyp") {
            Self::Other("MP4 or M4A audio")
        } else if has(0, b"\x30\x26\xB2\x75\x8E\x66") {
            Self::Other("Windows Media audio")
        } else if has(0, b"\x1A\x45\xDF\xA3") {
            Self::Other("WebM or Matroska audio")
        } else if has(0, b"caff\0\x01") {
            Self::Other("Core Audio format")
        } else if has(0, b".snd\0\0") {
            Self::Other("Sun audio")
        } else if offset > 0 || (0..head.len()).any(|at| begins_mp3(&head[at..])) {
            Self::Mp3
        } else {
            return Ok(None);
        };
        Ok(Some((format, offset)))
    }
}

/// The length of what follows the ten-byte header of an ID3 tag, if this is one.
fn id3_length(header: &[u8]) -> Option<u64> {
    const HAS_FOOTER: u8 = 0x10;
    let [b'I', b'D', b'3', 2..=4, 0, flags, digits @ ..] = header else {
        return None;
    };
    let length = digits
        .iter()
        .fold(0, |length, &digit| length << 7 | u64::from(digit & 0x7F));
    Some(length + if flags & HAS_FOOTER == 0 { 0 } else { 10 })
}

/// MP3 has no magic number, and may begin in mid-frame. Three frames in a row are proof enough.
fn begins_mp3(bytes: &[u8]) -> bool {
    (0..3)
        .try_fold(bytes, |rest, _| rest.get(mp3_frame_length(rest)?..))
        .is_some()
}

/// The length of the MPEG layer III frame that begins here, if one does.
fn mp3_frame_length(bytes: &[u8]) -> Option<usize> {
    const MPEG1_KILOBITS: [usize; 14] = [
        32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320,
    ];
    const MPEG2_KILOBITS: [usize; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
    let &[0xFF, version, rates, ..] = bytes else {
        return None;
    };
    let (kilobits, samples, rate_divisor) = match version & 0xFE {
        0xFA => (MPEG1_KILOBITS, 1152, 1),
        0xF2 => (MPEG2_KILOBITS, 576, 2),
        0xE2 => (MPEG2_KILOBITS, 576, 4),
        _ => return None,
    };
    let kilobits = kilobits.get(usize::from(rates >> 4).checked_sub(1)?)?;
    let rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? / rate_divisor;
    let padding = usize::from(rates >> 1 & 1);
    Some(samples / 8 * kilobits * 1000 / rate + padding)
}
