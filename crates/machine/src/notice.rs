//! What a machine has to tell its user.

use std::fmt;

/// Something that the user should know. How to mend it is for a front end to add.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A byte of the tape that was put in cannot be trusted.
    Damage {
        /// The tape's name.
        tape: String,
        /// Where, and how.
        report: String,
    },
    /// The tape that was put in is sound, but something in it is odd, such as a slip in its listing.
    Remark {
        /// The tape's name.
        tape: String,
        /// What is odd.
        remark: String,
    },
    /// BASIC could not be brought to read the tape, for this reason.
    LoadFailed(String),
    /// The program in memory is not all that the tape holds, in this way.
    LoadIncomplete(String),
    /// BASIC would neither store nor run a line of the tape. This says which.
    LineRefused(String),
    /// The cartridge jumps to this address, at which our system ROM lacks what Bally's has.
    NeedsBallyRom(u16),
    /// The cartridge reads this address, at which our system ROM differs from Bally's. Many do so
    /// by accident, and play well.
    ReadsSystemRom(u16),
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damage { tape, report } => write!(formatter, "{tape}: damage {report}"),
            Self::Remark { tape, remark } => write!(formatter, "{tape}: {remark}"),
            Self::LoadFailed(cause) => write!(
                formatter,
                "the tape did not load: {cause}. The keypad is yours: start BASIC, type :INPUT \
                 and GO, then play the tape"
            ),
            Self::LoadIncomplete(cause) | Self::LineRefused(cause) => {
                write!(formatter, "the tape did not load whole: {cause}")
            }
            Self::NeedsBallyRom(address) => write!(
                formatter,
                "this cartridge needs Bally's system ROM: it jumps to ${address:04X}, which ours \
                 does not offer"
            ),
            Self::ReadsSystemRom(address) => write!(
                formatter,
                "this cartridge reads ${address:04X}, where our system ROM differs from Bally's. \
                 That is mostly harmless"
            ),
        }
    }
}
