//! What can go wrong. An error says what is wrong; how to mend it is for a front end to add.

use std::fmt::Display;
use std::io;

use astrocade::{RomError, SystemRom};

/// Why a file or a request could not be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be opened, or decoded as a recording.
    #[error(transparent)]
    Tape(#[from] tape::Error),
    /// A file is not what it has to be, or could not be written.
    #[error("{name}: {cause}")]
    Unusable {
        /// The file, as the user named it.
        name: String,
        /// What is wrong with it.
        cause: Cause,
    },
    /// BASIC could not be brought to read the tape.
    #[error("the tape did not load: {0}")]
    Load(String),
    /// A copy of the console was asked for its program, and gave none that could be trusted.
    #[error("the program cannot be read: BASIC does not answer the keypad")]
    NoAnswer,
    /// A cartridge was to be started, but another had been chosen, or an empty slot.
    #[error("two things were given for the one cartridge slot")]
    SlotTaken,
}

/// How a save state is damaged.
pub(crate) type Damage = Box<dyn std::error::Error + Send + Sync>;

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// The system could not read or write it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It has more than this many bytes.
    #[error("too large: {0} bytes is the most")]
    TooLarge(usize),
    /// It is a zip or a folder without the thing named.
    #[error("holds no {0}")]
    Lacks(&'static str),
    /// It is a zip or a folder with several of the thing named, in these files.
    #[error("holds more than one {}; give one of {}", .0, .1.join(", "))]
    Several(&'static str, Vec<String>),
    /// It is nothing that a machine can start on.
    #[error("not a recording, a listing, tape bytes, a cartridge or a save state")]
    UnknownKind,
    /// It is a listing that BASIC cannot take.
    #[error(transparent)]
    Listing(#[from] basic::ListingError),
    /// It is not as its format requires.
    #[error(transparent)]
    Malformed(Box<dyn std::error::Error + Send + Sync>),
    /// It was to go into the deck.
    #[error("this is not a recording or a listing")]
    NotATape,
    /// It was asked for the program with the first number, and holds only the second number.
    #[error("there is no program {0}: it holds {1}")]
    NoSuchProgram(usize, usize),
    /// It is a tape, and the slot is empty.
    #[error("a tape needs a BASIC cartridge")]
    NeedsBasic,
    /// It is a 2000-baud tape, and the cartridge has no jack.
    #[error(
        "this looks like an AstroBASIC tape (2000 baud), which only the AstroBASIC cartridge can read"
    )]
    NeedsAstroBasic,
    /// It is a 300-baud tape, and the cartridge has the jack.
    #[error(
        "this is a Bally BASIC program (300 baud), but the cartridge is AstroBASIC, which reads \
         2000-baud tapes"
    )]
    NeedsBallyBasic,
    /// It has no size that a ROM of its kind has.
    #[error(transparent)]
    Rom(#[from] RomError),
    /// It begins as a cartridge does, but what follows is no cartridge's header.
    #[error("not a cartridge: its first byte is that of one, but its header leads nowhere")]
    BadHeader,
    /// It was to be a ROM.
    #[error("this is a recording, not a ROM")]
    IsRecording,
    /// It was to be a cartridge.
    #[error("this is text, not a cartridge")]
    IsText,
    /// It was to be something to start.
    #[error("this is a system ROM")]
    IsSystemRom,
    /// It has this many bytes, and was to be a system ROM.
    #[error("this is a cartridge of {0} bytes, not a system ROM of {size}", size = SystemRom::SIZE)]
    IsCartridge(usize),
    /// It was to be a save state.
    #[error("not a save state")]
    NotAState,
    /// It is a save state in this version of the format.
    #[error("this save state has format version {0}, and this release reads 1 and 2")]
    StateVersion(u32),
    /// It is a save state that was changed after it was written.
    #[error("this save state is damaged: {0}")]
    DamagedState(Damage),
    /// It is a save state, and the ROMs that it needs were not offered.
    #[error("this save state is for other ROMs: it was made on {made_on}, not on {offered}")]
    OtherRoms {
        /// Its ROMs, in words.
        made_on: String,
        /// Those on offer.
        offered: String,
    },
}

impl From<basic::Error> for Cause {
    fn from(cause: basic::Error) -> Self {
        Self::Malformed(cause.into())
    }
}

impl Error {
    /// What is wrong with the file of this name.
    pub fn unusable(name: impl Display, cause: impl Into<Cause>) -> Self {
        Self::Unusable {
            name: name.to_string(),
            cause: cause.into(),
        }
    }
}
