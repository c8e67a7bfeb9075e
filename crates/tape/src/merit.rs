//! How much a reading looks like what a machine sent.
//!
//! Seven-bit text that runs backwards still makes perfect frames, since the top bit stands in for
//! the start bit. Only the bytes themselves can tell that reading from the true one.

use crate::stretch::Stretch;

/// A score by which readings of the same sound can be compared: up to 2.5 for each byte.
pub(crate) fn of(stretch: &Stretch) -> f64 {
    let sound = stretch.sound_bytes();
    let faults = stretch.bytes.len() - sound + stretch.dropouts.len();
    (sound + text_bytes(stretch)) as f64 + (steady_bytes(stretch) as f64 - faults as f64) / 2.0
}

/// Whether reading it backwards could do no better.
pub(crate) fn is_plainly_forwards(stretch: &Stretch) -> bool {
    const FEWEST_BYTES: usize = 16;
    stretch.bytes.len() >= FEWEST_BYTES && is_text(stretch)
}

/// Whether most of its bytes are text.
pub(crate) fn is_text(stretch: &Stretch) -> bool {
    4 * text_bytes(stretch) > 3 * stretch.bytes.len()
}

pub(crate) fn is_printable(value: u8) -> bool {
    matches!(value, b'\n' | b'\r' | b' '..=b'~')
}

/// The number of bytes in printable runs that are too long for chance, or that end a line.
fn text_bytes(stretch: &Stretch) -> usize {
    const LONG_RUN: usize = 16;
    const SHORTEST_LINE: usize = 4;
    let values = stretch.values();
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
fn steady_bytes(stretch: &Stretch) -> usize {
    let tolerance = 0.4 * stretch.bit();
    let pairs = stretch.spacings().zip(stretch.spacings().skip(1));
    pairs.filter(|(a, b)| (a - b).abs() < tolerance).count()
}
