//! Side A of our tape: a spoken introduction, a pause, our game, and the spoken rules.

use crate::cassette::Tape;
use crate::error::Error;
use crate::opening::Opening;

impl Opening {
    /// Begins on side A, given the bytes of [`tapes::SIDE_A`], which a page fetches only when they
    /// are wanted. Its name and its origin are [`Tape::SIDE_A_NAME`].
    pub fn side_a(file: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Error> {
        let items = tape::open_bytes(Tape::SIDE_A_NAME, file)?;
        Ok(Self::new(items, false).with_origin(Tape::SIDE_A_NAME))
    }
}

impl Tape {
    /// The name of [`Tape::tribute_side_a`].
    pub const SIDE_A_NAME: &str = "O-Jello tribute, side A (our game, with a synthetic voice)";

    /// Our game between a spoken introduction and the spoken rules, as Perkins laid out his tape.
    /// The recording adds a megabyte to a program that calls this.
    pub fn tribute_side_a() -> Self {
        let tapes = Opening::side_a(tapes::SIDE_A).and_then(Opening::finish_as_tapes);
        tapes.expect("the built-in recording is clean").remove(0)
    }
}
