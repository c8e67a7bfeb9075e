//! The largest inputs that are read. Anything beyond them is refused by name.

use std::ops::RangeInclusive;

use crate::Cause;

/// The length of a recording, in hours.
pub const HOURS: u32 = 6;

/// Samples per second. Below this range the high tone is not in the file.
const SAMPLE_RATES: RangeInclusive<u32> = 6_000..=768_000;

/// Channels in a recording.
const CHANNELS: usize = 8;

/// The unpacked size of all that a zip holds, inner zips included, in GiB.
pub const UNPACKED_GIB: u64 = 16;

/// Zips within zips, the outermost included.
pub(crate) const ZIP_DEPTH: usize = 4;

/// Files in a zip, those of inner zips included.
pub(crate) const ZIP_MEMBERS: usize = 10_000;

/// Zero crossings that [`crossings`](crate::crossings) returns: about an hour at 2000 baud.
pub(crate) const CROSSINGS: usize = 8_000_000;

/// Checks what an audio header says.
pub(crate) fn check_shape(rate: u32, channels: usize) -> Result<(), Cause> {
    if !SAMPLE_RATES.contains(&rate) {
        let (lowest, highest) = SAMPLE_RATES.into_inner();
        return Err(Cause::BeyondLimit(format!(
            "the header gives a sample rate of {rate} Hz; {lowest} to {highest} can be read"
        )));
    }
    if !(1..=CHANNELS).contains(&channels) {
        let most = CHANNELS;
        return Err(Cause::BeyondLimit(format!(
            "the header gives {channels} channels; 1 to {most} can be read"
        )));
    }
    Ok(())
}
