//! What fits in BASIC, and the largest listing that is read.

/// The memory for the program and its array.
pub(crate) const TEXT_BYTES: usize = 1800;
/// A stored line has a two-byte number and a GO besides its text.
pub(crate) const LINE_OVERHEAD: usize = 3;
/// The line buffer.
pub(crate) const LINE_BYTES: usize = 104;
pub(crate) const LAST_LINE_NUMBER: u16 = 32767;

/// The size of the largest file that is read as a listing.
pub const LARGEST_LISTING: usize = 1 << 20;
/// The most tape bytes that a listing may make. They take nearly five hours to load.
pub const MOST_TAPE_BYTES: usize = 200_000;

/// Errors, or warnings, beyond this many are not worded: the file is hardly a listing.
pub(crate) const MOST_REMARKS: usize = 200;
