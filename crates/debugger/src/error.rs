//! What can be wrong with a command or a file.

/// Why something that the user gave cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The line begins with no command of the debugger's. It may be a step of a script.
    #[error("there is no command {0:?}; `help` lists them")]
    UnknownCommand(String),
    /// The first thing was needed where the second stands.
    #[error("expected {0}, found {found}", found = if .1.is_empty() { "nothing".to_owned() } else { format!("{:?}", .1) })]
    Expected(&'static str, String),
    /// A word of an expression means nothing.
    #[error("{0:?} is not a number, a register or a known symbol")]
    UnknownName(String),
    /// No breakpoint has this number.
    #[error("there is no breakpoint {0}")]
    NoSuchBreakpoint(usize),
    /// A byte was to be set where it cannot be.
    #[error("there is no writable RAM at ${0:04X}")]
    NotRam(u16),
    /// `finish` has nothing to finish.
    #[error("no call is under way")]
    NoCall,
    /// Lines were asked for, which can be followed only in our BASIC.
    #[error("that needs our own BASIC in the slot")]
    NotOwnBasic,
    /// Variables were asked for, and it is not known where they are.
    #[error("that needs our own BASIC or Bally BASIC in the slot")]
    UnknownBasic,
    /// A file of symbols names no address.
    #[error(
        "no labels in it: give pasmo's symbol table, zmac's listing, z88dk's map, or SDCC's .noi or .map"
    )]
    NoLabels,
    /// An image has this many bytes.
    #[error("a cartridge to disassemble has 1 to 8192 bytes, and this has {0}")]
    ImageSize(usize),
}

impl Error {
    pub(crate) fn expected(what: &'static str, found: &str) -> Self {
        Self::Expected(what, found.trim().chars().take(40).collect())
    }
}
