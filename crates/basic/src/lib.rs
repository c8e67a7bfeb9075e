//! Bally BASIC as data: characters, tokens, listings and key sequences.
//!
//! One byte code serves the keypad, the screen, the stored program and the tape. A tape is recorded
//! typing, so "tape bytes" here are simply the codes of a listing, each line ended by [`GO`].
//!
//! A *code* is one such byte: a character, or a whole keyword. A *listing* is the same program as
//! text, in the magazines' notation or in the archivists'. Reading one gives tape bytes, or names
//! each line that BASIC cannot take. [`lint`] also finds what BASIC would take, and then fail on.
//!
//! ```
//! let bytes = basic::read_listing(b"10 PRINT A*2\n")?;
//! assert_eq!(bytes, b"10 \x74A\x622\r");
//! assert_eq!(basic::write_listing(&bytes), "10 print Amul 2\n");
//! # Ok::<(), basic::ListingError>(())
//! ```

mod codes;
mod dialect;
mod encoding;
mod error;
mod grammar;
mod ink;
mod keypad;
mod limits;
mod lint;
mod listing;
mod notation;
mod program;
mod storing;
mod text;
mod words;

pub use codes::{ERASE, GO, is_assigned, keyword, shown, to_char};
pub use dialect::Dialect;
pub use encoding::looks_like_listing;
pub use error::{Error, ListingError};
pub use grammar::{OVERLONG_LINE, first_fault};
pub use ink::{Ink, inked};
pub use keypad::{HALT, PAUSE, Press, legends, presses};
pub use limits::{LARGEST_LISTING, MOST_TAPE_BYTES};
pub use lint::{Change, Finding, Lint, Severity, lint, lint_text};
pub use listing::{
    listing_text, load_listing, read_listing, typed, write_listing, write_magazine_listing,
    write_marked_listing,
};
pub use program::{
    check_fits, first_remark, has_numbered_line, line_at, literals, loads_machine_code, may_print,
    starts_program, with_autorun,
};
pub use storing::{free_bytes, stored_lines};
pub use text::{decode_text, printable, refuse_document};
pub use words::{ERROR_WORDS, WORDS, Word};
