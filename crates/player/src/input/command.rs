//! What the user can ask of the emulator, as against the console.

use serde::{Deserialize, Serialize};

/// Something that a key or a button can be bound to. It is serialised by its name in the settings
/// file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "`label` says what each is")]
pub enum Command {
    Menu,
    Help,
    Keypad,
    Panels,
    Pause,
    FastForward,
    Rewind,
    Referee,
    Hint,
    Pass,
    TakeBack,
    Redo,
    Review,
    CopyMoves,
    NewGame,
    SaveState,
    LoadState,
    PlayTape,
    RewindTape,
    #[serde(rename = "change-tape")]
    Open,
    SaveProgram,
    Workbench,
    Edit,
    Share,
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
    /// What a menu calls it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Menu => "Menu",
            Self::Help => "Help",
            Self::Keypad => "Keypad",
            Self::Panels => "Hide or show panels",
            Self::Pause => "Pause",
            Self::FastForward => "Fast forward (hold)",
            Self::Rewind => "Rewind (hold)",
            Self::Referee => "Referee",
            Self::Hint => "Hint",
            Self::Pass => "Pass",
            Self::TakeBack => "Take back",
            Self::Redo => "Redo",
            Self::Review => "Review",
            Self::CopyMoves => "Copy moves",
            Self::NewGame => "New game",
            Self::SaveState => "Save state",
            Self::LoadState => "Load the last state",
            Self::PlayTape => "Play or stop tape",
            Self::RewindTape => "Rewind tape",
            Self::Open => "Open…",
            Self::SaveProgram => "Save program",
            Self::Workbench => "Workbench",
            Self::Edit => "Edit the program",
            Self::Share => "Share",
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

    /// Whether it works for as long as its key is down.
    pub(crate) fn is_held(self) -> bool {
        matches!(self, Self::FastForward | Self::Rewind)
    }

    /// Whether its key is free to type when no game of Othello is on the screen.
    pub(crate) fn gives_way_to_typing(self) -> bool {
        matches!(
            self,
            Self::Pass | Self::TakeBack | Self::Redo | Self::Review | Self::CopyMoves
        )
    }
}
