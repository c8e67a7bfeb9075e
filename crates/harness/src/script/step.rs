//! What a line of a script can ask for.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use astrocade::{Key, Switches};

use super::picture::Expected;

#[derive(Debug, PartialEq)]
pub(super) enum Step {
    Wait(u32),
    WaitText(String, u32),
    /// An address as it was written, its value, and the most frames.
    RunTo(String, u16, u32),
    ExpectText(String),
    ExpectBytes(u16, Vec<u8>),
    ExpectPicture(Expected),
    ExpectCrash,
    Type(Vec<u8>),
    Key(Key, u32),
    Joy(usize, Switches, u32),
    Knob(usize, u8),
    Play,
    Stop,
    Rewind,
    /// A file, and which of its programs.
    Insert(PathBuf, NonZeroUsize),
    Reset,
    Screenshot(PathBuf),
    SaveState(PathBuf),
}

impl Step {
    /// What it looks for, if it is a check.
    pub fn sought(&self) -> Option<String> {
        Some(match self {
            Self::WaitText(phrase, _) | Self::ExpectText(phrase) => format!("\"{phrase}\""),
            Self::RunTo(label, ..) => label.clone(),
            Self::ExpectBytes(address, _) => format!("the value at ${address:04X}"),
            Self::ExpectPicture(expected) => expected.path.display().to_string(),
            Self::ExpectCrash => "a crash".to_owned(),
            _ => return None,
        })
    }
}
