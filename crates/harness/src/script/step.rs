//! What a line of a script can ask for.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use astrocade::{Key, Switches};
use othello::{Board, Move, Square, Squares};

use super::picture::Expected;

#[derive(Debug, PartialEq)]
pub(super) enum Step {
    /// A file, and which of its programs.
    Open(PathBuf, NonZeroUsize),
    Wait(u32),
    WaitText(String, u32),
    WaitPicture(Expected, u32),
    /// An address as it was written, its value, and the most frames.
    RunTo(String, u16, u32),
    ExpectText(String),
    ExpectNoText(String),
    ExpectBytes(u16, Vec<u8>),
    ExpectPicture(Expected),
    ExpectListing(PathBuf),
    ExpectCrash,
    Type(Vec<u8>),
    Key(Key, u32),
    /// Keys, hand controls, and for how many frames they are all held.
    Hold(Vec<Key>, Vec<(usize, Switches)>, u32),
    Knob(usize, u8),
    Play,
    Stop,
    Rewind,
    /// A file, and which of its programs.
    InsertTape(PathBuf, NonZeroUsize),
    InsertCartridge(PathBuf),
    Reset,
    Screenshot(PathBuf),
    SaveState(PathBuf),
    Game(GameStep),
}

/// A step in Othello's words.
#[derive(Debug, PartialEq)]
pub(super) enum GameStep {
    Players(u8),
    Move(Vec<Move>),
    ExpectRefused(Square),
    ExpectLegal(Squares),
    ExpectReply(Move),
    /// White's and Black's.
    ExpectScore([u32; 2]),
    ExpectBoard(Board),
    ExpectGameOver,
}

impl Step {
    /// What it looks for, if it is a check.
    pub fn sought(&self) -> Option<String> {
        Some(match self {
            Self::WaitText(phrase, _) | Self::ExpectText(phrase) | Self::ExpectNoText(phrase) => {
                format!("\"{phrase}\"")
            }
            Self::RunTo(label, ..) => label.clone(),
            Self::ExpectBytes(address, _) => format!("the value at ${address:04X}"),
            Self::ExpectPicture(expected) | Self::WaitPicture(expected, _) => {
                expected.path.display().to_string()
            }
            Self::ExpectListing(path) => path.display().to_string(),
            Self::ExpectCrash => "a crash".to_owned(),
            Self::Game(_) => "the program's answer".to_owned(),
            _ => return None,
        })
    }
}
