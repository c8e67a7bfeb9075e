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
    /// With no container: like MP3, a mere run of frames.
    Aac,
    Mp4,
    Caf,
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

        let is_mp3 = || (0..head.len()).any(|at| begins_frames(&head[at..], mp3_frame_length));
        let format = Self::by_magic(&head)
            .or_else(|| begins_frames(&head, aac_frame_length).then_some(Self::Aac))
            .or_else(|| (offset > 0 || is_mp3()).then_some(Self::Mp3));
        Ok(format.map(|format| (format, offset)))
    }

    /// The format of a file that begins so, if it has a magic number.
    pub fn by_magic(head: &[u8]) -> Option<Self> {
        let has = |at: usize, magic: &[u8]| head.get(at..at + magic.len()) == Some(magic);
        let has_any = |at: usize, magics: &[&[u8]]| magics.iter().any(|magic| has(at, magic));
        let other = Self::Other;
        Some(match head {
            _ if has(8, b"WAVE") && has_any(0, &[b"RIFF", b"RF64", b"BW64"]) => Self::Wav,
            _ if has(0, b"FORM") && has_any(8, &[b"AIFF", b"AIFC"]) => Self::Aiff,
            _ if has(0, b"fLaC") => Self::Flac,
            _ if has(0, b"OggS") && has(28, b"OpusHead") => other("Opus audio"),
            _ if has(0, b"OggS") && has(28, b"Speex") => other("Speex audio"),
            _ if has(0, b"OggS") => Self::Ogg,
            // A phone's photographs come in the same container.
            _ if has_any(4, &[b"ftyphei", b"ftypmif", b"ftypavi"]) => return None,
            _ if has(0, b"\0\0") && has(4, b"ftyp") => Self::Mp4,
            _ if has(0, b"caff\0\x01") => Self::Caf,
            _ if has(0, b"RIFX") && has(8, b"WAVE") => other("big-endian WAV"),
            _ if has(0, b"RIFF") && has(8, b"AVI ") => other("AVI video"),
            _ if has(0, b"FORM") && has(8, b"8SVX") => other("Amiga audio"),
            [b'G', 0x40, ..] if has(188, b"G") && has(376, b"G") => other("MPEG video"),
            [0xFF, 0xFC | 0xFD | 0xF4 | 0xF5, 0x10..0xF0, ..] => other("MPEG layer II audio"),
            _ => other(OTHERS.iter().find(|(magic, _)| has(0, magic))?.1),
        })
    }
}

/// More kinds of audio that are not read, by their first bytes.
pub(super) const OTHERS: [(&[u8], &str); 19] = [
    (b"riff\x2E\x91\xCF\x11", "Wave64 audio"),
    (b"\x30\x26\xB2\x75\x8E\x66", "Windows Media audio"),
    (b"\x1A\x45\xDF\xA3", "WebM or Matroska audio"),
    (b".snd\0\0", "Sun audio"),
    (b"#!AMR", "AMR audio"),
    (b"wvpk", "WavPack audio"),
    (b"MAC \x96\x0F", "Monkey's Audio"),
    (b"MAC \x8C\x0F", "Monkey's Audio"),
    (b"TTA1\x01\0", "True Audio"),
    (b"MPCKSH", "Musepack audio"),
    (b"ajkg\x02", "Shorten audio"),
    (b"DSD \x1C\0", "DSD audio"),
    (b"Creative Voice File\x1A", "Creative Voice audio"),
    (b"NIST_1A\n", "NIST Sphere audio"),
    (b".RMF\0", "RealAudio"),
    (b".ra\xFD", "RealAudio"),
    (b"\x0B\x77", "AC-3 audio"),
    (b"FLV\x01", "Flash video"),
    (b"\0\0\x01\xBA", "MPEG video"),
];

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
fn begins_frames(bytes: &[u8], frame_length: fn(&[u8]) -> Option<usize>) -> bool {
    (0..3)
        .try_fold(bytes, |rest, _| rest.get(frame_length(rest)?..))
        .is_some()
}

/// The length of the AAC frame that begins here, if one does.
pub(super) fn aac_frame_length(bytes: &[u8]) -> Option<usize> {
    let &[0xFF, 0xF0 | 0xF1 | 0xF8 | 0xF9, _, high, middle, low, ..] = bytes else {
        return None;
    };
    let length = u32::from_be_bytes([0, high & 3, middle, low]) >> 5;
    (length > 7).then_some(length as usize)
}

/// The length of the MPEG layer III frame that begins here, if one does.
pub(super) fn mp3_frame_length(bytes: &[u8]) -> Option<usize> {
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
