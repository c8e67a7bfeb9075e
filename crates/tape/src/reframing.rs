//! Finds the bytes that may be made of the halves of two others.
//!
//! Where the signal comes back in the middle of a byte, any 0 may be taken for a start bit. The
//! frames that follow can all be clear and still be wrong, until they fall into step.

use crate::segment::Segment;
use crate::{Damage, FRAME_BITS, frame, plausibility};

/// Wrong frames fall into step, or break, within this many bytes.
const MOST_BYTES: usize = 12;

/// Casts doubt on the bytes after each dropout or splice that can be framed in another way too.
pub(crate) fn question(segment: &mut Segment) {
    let splices = segment
        .breaks
        .iter()
        .filter(|it| it.damage == Damage::Splice);
    let ends = segment.dropouts.iter().map(|dropout| dropout.end);
    let times: Vec<f64> = ends.chain(splices.map(|it| it.time)).collect();
    let (bit, is_text) = (segment.bit(), plausibility::is_text(segment));
    for time in times {
        let first = segment
            .bytes
            .partition_point(|byte| byte.time + FRAME_BITS as f64 * bit < time);
        let end = segment.bytes.len().min(first + MOST_BYTES);
        let bytes = &mut segment.bytes[first..end];
        let Some(origin) = bytes.first().map(|byte| byte.time) else {
            continue;
        };
        // The bits from the first of these bytes on, with no pause longer than a byte.
        let (mut bits, mut starts) = (Vec::new(), Vec::new());
        for (index, byte) in bytes.iter().enumerate() {
            starts.push(bits.len());
            bits.extend(frame(byte.value));
            let spacing = bytes
                .get(index + 1)
                .map_or(f64::MAX, |next| next.time - byte.time);
            let pause = ((spacing / bit).round() as usize).saturating_sub(FRAME_BITS);
            bits.resize(bits.len() + pause.min(FRAME_BITS), true);
        }
        // A byte that was cut into is over within nine bits, and the next 0 begins a true one.
        let back = (time - origin) / bit;
        let resumptions = (back - 1.0).max(0.0) as usize..(back + FRAME_BITS as f64) as usize;
        let in_step = resumptions.filter_map(|from| falls_into_step(&bits, &starts, from, is_text));
        let count = in_step.max().unwrap_or(0);
        for byte in bytes[..count]
            .iter_mut()
            .filter(|byte| byte.damage.is_none())
        {
            *byte = byte.questioned();
        }
    }
}

/// How many of the frames at `starts` go by before those that begin at or after `from` agree with
/// them. `None` if those meet a wrong stop bit first, or a byte that does not belong in text.
fn falls_into_step(
    bits: &[bool],
    starts: &[usize],
    mut from: usize,
    is_text: bool,
) -> Option<usize> {
    while let Some(start) = (from..bits.len()).find(|&at| !bits[at]) {
        if let Ok(index) = starts.binary_search(&start) {
            return Some(index);
        }
        from = start + FRAME_BITS;
        let [_, data @ .., stop_bit] = bits.get(start..from)? else {
            return None;
        };
        let value = data
            .iter()
            .rev()
            .fold(0, |value, &bit| value << 1 | u8::from(bit));
        (*stop_bit && (!is_text || plausibility::is_printable(value))).then_some(())?;
    }
    Some(starts.len())
}
