//! Bally BASIC as data: characters, tokens, listings and key sequences.
//!
//! One byte code serves the keypad, the screen, the stored program and the tape. A tape is recorded
//! typing, so "tape bytes" here are simply the codes of a listing, each line ended by [`GO`].
//!
//! ```
//! let bytes = basic::read_listing(b"10 PRINT A*2\n")?;
//! assert_eq!(bytes, b"10 \x74A\x622\r");
//! assert_eq!(basic::write_listing(&bytes), "10 print Amul 2\n");
//! # Ok::<(), basic::ListingError>(())
//! ```

mod codes;
mod encoding;
mod error;
mod keypad;
mod listing;
mod notation;
mod program;

pub use codes::{ERASE, GO, keyword, to_char};
pub use encoding::{decode_text, looks_like_listing};
pub use error::{Error, ListingError};
pub use keypad::{HALT, PAUSE, Press, legends, presses};
pub use listing::{load_listing, read_listing, typed, write_listing};
pub use program::{check_fits, has_numbered_line, line_at, starts_program, with_autorun};
