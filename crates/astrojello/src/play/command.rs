//! What the user can ask of the emulator, as against the console.

use serde::Deserialize;

/// Something that a key or a button can be bound to. The names are those of the settings file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    Menu,
    Help,
    Keypad,
    Pause,
    FastForward,
    Rewind,
    Referee,
    Hint,
    TakeBack,
    SaveState,
    LoadState,
    PlayTape,
    RewindTape,
    ChangeTape,
    BasicHalt,
    BasicPause,
    Louder,
    Quieter,
    FullScreen,
    Screenshot,
    Reset,
    Quit,
}

impl Command {
    pub fn label(self) -> &'static str {
        match self {
            Self::Menu => "Menu",
            Self::Help => "Help",
            Self::Keypad => "Keypad",
            Self::Pause => "Pause",
            Self::FastForward => "Fast forward (hold)",
            Self::Rewind => "Rewind (hold)",
            Self::Referee => "Referee",
            Self::Hint => "Hint",
            Self::TakeBack => "Take back a move",
            Self::SaveState => "Save state",
            Self::LoadState => "Load last state",
            Self::PlayTape => "Play or stop tape",
            Self::RewindTape => "Rewind tape",
            Self::ChangeTape => "Change tape",
            Self::BasicHalt => "BASIC's HALT",
            Self::BasicPause => "BASIC's PAUSE",
            Self::Louder => "Louder",
            Self::Quieter => "Quieter",
            Self::FullScreen => "Full screen",
            Self::Screenshot => "Screenshot",
            Self::Reset => "Reset",
            Self::Quit => "Quit",
        }
    }
}
