//! Finds where one audio file ends and another, of any format, begins.
//!
//! Each test takes enough bytes not to be met by chance in hours of sound.

use memchr::{memchr_iter, memmem};

use super::format::{Format, OTHERS, aac_frame_length, mp3_frame_length};

/// MP3 and AAC need have no header, and are known by a run of this many frames.
const FRAMES_IN_A_RUN: usize = 8;

/// No frame of one or two channels has more bytes.
const LONGEST_FRAME: usize = 2 << 10;

/// The most bytes that are needed to know that a file begins.
pub(super) const TELLING_BYTES: usize = 12 << 10;

/// Words of headers, and how far into them they may lie.
const WORDS: [(&str, &[usize]); 8] = [
    ("WAVE", &[8]),
    ("FORM", &[0]),
    ("fLaC", &[0]),
    ("OggS", &[0]),
    ("ftyp", &[4]),
    ("caff", &[0]),
    ("Info", &[13, 21, 36]),
    ("Xing", &[13, 21, 36]),
];

/// Where a file begins among some bytes, and its format.
pub(super) type Join = (usize, Format);

/// The first header of a format that is read, or that begins like one.
pub(super) fn next_header(bytes: &[u8], is_wanted: impl Fn(Format) -> bool) -> Option<Join> {
    let first = |&(word, offsets): &(&str, &[usize])| {
        let starts = memmem::find_iter(bytes, word).flat_map(|at| {
            offsets
                .iter()
                .filter_map(move |&it| Some((at.checked_sub(it)?, it)))
        });
        starts
            .filter_map(|(start, offset)| Some((start, header_at(bytes, start, offset)?)))
            .find(|&(_, format)| is_wanted(format))
    };
    WORDS.iter().filter_map(first).min_by_key(|join| join.0)
}

/// The format of the header at `start`, if there is one. Its word lies `offset` further on.
fn header_at(bytes: &[u8], start: usize, offset: usize) -> Option<Format> {
    let (before, head) = bytes.split_at(start);
    match head {
        // An empty frame, which says how much of the sound is the encoder's padding.
        [0xFF, 0xE0..=0xFF, ..] if offset > 8 => {
            (head[4..offset].iter().all(|&byte| byte == 0)).then_some(Format::Mp3)
        }
        [b'f', b'L', b'a', b'C', rest @ ..] => {
            let is_inside_ogg = before
                .rchunks(9)
                .next()
                .is_some_and(|it| it.starts_with(b"\x7FFLAC"));
            (matches!(rest, [0 | 0x80, 0, 0, 34, ..]) && !is_inside_ogg).then_some(Format::Flac)
        }
        // Only a first page.
        [b'O', b'g', b'g', b'S', rest @ ..] if !rest.starts_with(&[0, 2]) => None,
        _ => Format::by_magic(head).filter(|_| offset <= 8),
    }
}

/// The first header of a format that is not read, of those with a long enough magic number.
pub(super) fn next_other_header(bytes: &[u8]) -> Option<Join> {
    let telling = OTHERS.iter().filter(|(magic, _)| magic.len() >= 6);
    telling
        .filter_map(|&(magic, name)| Some((memmem::find(bytes, magic)?, Format::Other(name))))
        .min_by_key(|join| join.0)
}

/// The first run of bare frames that are not of the format `own`.
pub(super) fn next_frames(bytes: &[u8], own: Format) -> Option<Join> {
    memchr_iter(0xFF, bytes).find_map(|start| Some((start, run_at(&bytes[start..], own)?)))
}

/// Whether such frames are still running just before the last [`TELLING_BYTES`].
pub(super) fn ends_in_frames(bytes: &[u8], own: Format) -> bool {
    let tail = &bytes[bytes.len().saturating_sub(TELLING_BYTES + LONGEST_FRAME)..];
    let mut starts = memchr_iter(0xFF, tail).take_while(|&start| start < LONGEST_FRAME);
    starts.any(|start| run_at(&tail[start..], own).is_some())
}

fn run_at(bytes: &[u8], own: Format) -> Option<Format> {
    let is_run = |format, length| format != own && begins_run(bytes, length);
    if is_run(Format::Mp3, mp3_frame_length) {
        Some(Format::Mp3)
    } else {
        is_run(Format::Aac, aac_frame_length).then_some(Format::Aac)
    }
}

fn begins_run(bytes: &[u8], frame_length: fn(&[u8]) -> Option<usize>) -> bool {
    // The samples of a steady tone can spell a frame's header again and again, but then what
    // follows each is alike too.
    let differ = |a: &[u8], b: &[u8]| a.iter().zip(b).take(16).any(|(a, b)| a.abs_diff(*b) > 8);
    let run = (0..FRAMES_IN_A_RUN).try_fold((bytes, 0), |(frame, changes), _| {
        let next = frame.get(frame_length(frame)?..)?;
        Some((next, changes + usize::from(differ(frame, next))))
    });
    run.is_some_and(|(_, changes)| changes > FRAMES_IN_A_RUN / 2)
}
