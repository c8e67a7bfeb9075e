//! How much a reading looks like what a machine sent.
//!
//! Seven-bit text that runs backwards still makes perfect frames, since the top bit stands in for
//! the start bit. Only the bytes themselves can tell that reading from the true one.

use basic::GO;

use crate::segment::Segment;

/// A score by which readings of the same sound can be compared: up to 2.5 for each byte.
pub(crate) fn of(segment: &Segment) -> f64 {
    let (sound, faults) = (segment.sound_bytes(), faults(segment));
    (sound + text_bytes(segment)) as f64 + (steady_bytes(segment) as f64 - faults as f64) / 2.0
}

/// The number of damaged bytes and dropouts.
pub(crate) fn faults(segment: &Segment) -> usize {
    segment.bytes.len() - segment.sound_bytes() + segment.dropouts.len()
}

/// Whether reading it backwards could do no better.
pub(crate) fn is_plainly_forwards(segment: &Segment) -> bool {
    const FEWEST_BYTES: usize = 16;
    let count = segment.bytes.len();
    // A line of capitals and digits may be printable backwards too.
    let is_beyond_chance = count >= 4 * FEWEST_BYTES || count >= FEWEST_BYTES && has_lines(segment);
    is_beyond_chance && is_text(segment) && count - text_bytes(segment) < FEWEST_BYTES
}

/// Whether most of its bytes are text.
pub(crate) fn is_text(segment: &Segment) -> bool {
    4 * text_bytes(segment) > 3 * segment.bytes.len()
}

/// Whether it is whole lines of text, or has a line that BASIC could store and run. Chance makes
/// neither, however few the bytes.
pub(crate) fn has_lines(segment: &Segment) -> bool {
    const FEWEST_BYTES: usize = 8;
    let values = segment.values();
    // A line feed alone will not do, as that is a bracket backwards.
    let are_lines = |codes: &[u8]| {
        codes.len() >= FEWEST_BYTES
            && codes.iter().copied().all(is_printable)
            && (codes.ends_with(&[GO]) || codes.ends_with(b"\r\n"))
    };
    let is_basic = |line: &[u8]| {
        are_lines(line)
            && basic::has_numbered_line(line)
            && basic::first_fault(&line[..line.len() - 1]).is_none()
    };
    are_lines(&values) || values.split_inclusive(|&value| value == GO).any(is_basic)
}

pub(crate) fn is_printable(value: u8) -> bool {
    matches!(value, b'\n' | b'\r' | b' '..=b'~')
}

pub(crate) fn printable_bytes(segment: &Segment) -> usize {
    let bytes = segment.bytes.iter();
    bytes.filter(|byte| is_printable(byte.value)).count()
}

/// The number of bytes in printable runs that are too long for chance, or that end a line.
pub(crate) fn text_bytes(segment: &Segment) -> usize {
    const LONG_RUN: usize = 16;
    const SHORTEST_LINE: usize = 4;
    let values = segment.values();
    let runs = values.split(|&value| !is_printable(value)).map(|run| {
        let line = run
            .iter()
            .rposition(u8::is_ascii_control)
            .map_or(0, |end| end + 1);
        match run.len() {
            LONG_RUN.. => run.len(),
            _ if line >= SHORTEST_LINE => line,
            _ => 0,
        }
    });
    runs.sum()
}

/// The number of bytes that keep the pace of the two before them.
pub(crate) fn steady_bytes(segment: &Segment) -> usize {
    let tolerance = 0.4 * segment.bit();
    let pairs = segment.spacings().zip(segment.spacings().skip(1));
    pairs.filter(|(a, b)| (a - b).abs() < tolerance).count()
}
