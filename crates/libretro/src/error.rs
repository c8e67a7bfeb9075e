//! What the frontend's user is told when something is refused.

/// Why content or a state could not be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The content cannot be started, or a state needs other ROMs.
    #[error(transparent)]
    Machine(#[from] machine::Error),
    /// The option asks for the program with the first number, of only the second number.
    #[error("the core's options ask for program {0}, and this holds {1}")]
    NoSuchProgram(usize, usize),
    /// The bytes do not begin as a state of this core does.
    #[error("this is not a state of the astrojello core")]
    NotAState,
    /// The state has this version, which is unknown.
    #[error("this state has version {0}, and needs a later astrojello")]
    StateVersion(u32),
    /// The state is cut short, or its checksum is wrong.
    #[error("this state is damaged")]
    DamagedState,
    /// The state is whole, but its moment is not as the format requires.
    #[error("this state cannot be read: {0}")]
    MalformedState(#[from] rmp_serde::decode::Error),
    /// A state would not have the size that the frontend was told.
    #[error("that needs more room than this content's states have")]
    NoRoom,
    /// The frontend has refused the only pixel format that is drawn.
    #[error("the frontend cannot show XRGB8888 pixels")]
    PixelFormat,
}
