//! Holds a listing against what Bally BASIC allows.
//!
//! A tape has no checksum, but a listing is far from arbitrary. That shows up a splice, which
//! leaves a clean signal, and often tells which reading of a doubtful byte is right. A byte that
//! was heard clearly is never changed.

mod listing;

use basic::{GO, is_assigned};

use crate::segment::Segment;
use crate::{Byte, Damage};
use listing::{Line, Listing};

/// The most bits in a line that are tried both ways.
const MOST_TRIED_BITS: usize = 6;

/// The odds against a code that BASIC does not have, or a line that it could not run.
const FAULT_ODDS: f32 = 12.0;

/// A line with more codes than this that BASIC does not have may hold machine code.
const MOST_STRANGE_CODES: usize = 3;

/// If the bytes are a Bally listing, mends the doubtful ones and marks those that cannot be right.
pub(crate) fn check(segment: &mut Segment) {
    let Some(listing) = Listing::of(&segment.bytes) else {
        return;
    };
    let (spacing, bit) = (segment.usual_spacing().unwrap_or(0.0), segment.bit());
    let keeps_time = |line: &[Byte]| {
        let is_on_time = |two: &[Byte]| (two[1].time - two[0].time - spacing).abs() < 0.3 * bit;
        line.windows(2).all(is_on_time)
    };
    for (index, line) in listing.lines.iter().enumerate() {
        let bytes = &mut segment.bytes[line.bytes.clone()];
        if !line.is_clear {
            infer(bytes, listing.is_grammatical);
            continue;
        }
        // An author's own slip is no damage, and a splice nearly always breaks the rhythm.
        let may_be_spliced = listing.is_grammatical && !keeps_time(bytes);
        let is_in_program = listing.is_in_program(index);
        let offset = match (line.strange_codes, line.fault) {
            (1..=MOST_STRANGE_CODES, _) => bytes.iter().position(|byte| !is_assigned(byte.value)),
            (0, fault) if line.number.is_some() && bytes.len() > basic::OVERLONG_LINE => fault,
            _ if !may_be_spliced || !is_in_program => None,
            (_, None) => listing.is_out_of_order(index).then_some(0),
            (_, fault) => fault,
        };
        if let Some(offset) = offset {
            bytes[offset.min(bytes.len() - 1)].damage = Some(Damage::NotBasic);
        }
    }
}

/// Whether the first line of a listing is only the end of one; `None` if there is no listing.
pub(crate) fn begins_in_mid_line(segment: &Segment) -> Option<bool> {
    let listing = Listing::of(&segment.bytes)?;
    let (first, rest) = listing.lines.split_first()?;
    let is_padded =
        |line: &Line| line.number.is_some_and(|number| number < 1000) && line.text[0] == b' ';
    let digits_end = |line: &Line| {
        let padding = line.text.iter().take_while(|&&code| code == b' ').count();
        padding
            + line.text[padding..]
                .iter()
                .take_while(|code| code.is_ascii_digit())
                .count()
    };
    let has_lost_padding = (rest.iter().find(|line| line.number.is_some()))
        .is_some_and(|next| is_padded(next) && digits_end(first) < digits_end(next).min(4));
    Some(match first.number {
        Some(_) => {
            has_lost_padding
                || listing.is_out_of_order(0)
                || listing.is_grammatical && first.fault.is_some()
        }
        None => first.text.first() != Some(&b'.'),
    })
}

/// Reads the doubtful bits of a line in the way that is likeliest, given what BASIC allows.
fn infer(line: &mut [Byte], is_grammatical: bool) {
    // Where bytes are missing, no reading of the rest need make sense.
    let is_whole = line
        .iter()
        .all(|byte| matches!(byte.damage, None | Some(Damage::Doubtful)));
    let faults = |values: &[u8]| {
        let strange = values.iter().filter(|&&value| !is_assigned(value)).count();
        let lines = values.split(|&value| value == GO);
        let senseless =
            lines.filter(|line| is_grammatical && is_whole && basic::first_fault(line).is_some());
        strange + senseless.count()
    };
    let heard: Vec<u8> = line.iter().map(|byte| byte.value).collect();
    if faults(&heard) == 0 {
        return;
    }

    // Its end has settled where the line is, and a mark of lost bytes must stay.
    let is_open = |byte: &Byte| byte.damage == Some(Damage::Doubtful) && byte.value != GO;
    let open = line.iter().enumerate().filter(|(_, byte)| is_open(byte));
    let mut bits: Vec<(usize, u8, f32)> = open
        .flat_map(|(index, byte)| {
            (byte.doubtful_bits()).map(move |(mask, odds)| (index, mask, odds))
        })
        .collect();
    bits.sort_by(|a, b| a.2.total_cmp(&b.2));
    bits.truncate(MOST_TRIED_BITS);
    let reading = |choice: u32| {
        let (mut values, mut cost) = (heard.clone(), 0.0);
        for (place, &(index, mask, odds)) in bits.iter().enumerate() {
            if choice >> place & 1 == 1 {
                values[index] ^= mask;
                // Of equally likely readings, the one with the fewest changes.
                cost += odds.max(0.0) + 0.1;
            }
        }
        (cost + FAULT_ODDS * faults(&values) as f32, values)
    };
    let best = (0..1 << bits.len())
        .map(reading)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    for (byte, value) in line
        .iter_mut()
        .zip(best.map_or(heard.clone(), |(_, values)| values))
    {
        if byte.value != value {
            byte.infer(value);
        }
    }
}
