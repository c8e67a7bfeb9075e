//! What an event, a button or a menu's row has the player do.

use std::path::PathBuf;
use std::rc::Rc;

use astrocade::Switches;
use machine::roms::Image;
use machine::{Choice, Media, Tape};
use othello::Move;
use tape::Item;

use crate::bindings::Duty;
use crate::command::Command;
use crate::host::{Request, Stored};
use crate::keypad::Spot;
use crate::settings::Change;

#[derive(Clone)]
pub enum Action {
    Do(Command),
    Change(Change),
    Ask(Request),
    Overlay(Navigation),
    Desk(Errand),
    Console(Keying),
    /// Steers to a square, or off the board, and pulls the trigger.
    Play(Move),
    PlayAgain,
    /// Winds the tape to a share of its length.
    Seek(f32),
    RewindTenSeconds,
    /// Shows the hand control on the screen, or hides it.
    ToggleStick,
    /// Takes the message off the screen.
    Dismiss,
}

/// A move within the overlay that is on top.
#[derive(Clone)]
pub enum Navigation {
    Show(Page),
    /// Shows a page in place of the one on top.
    Replace(Page),
    Steer(Switches),
    Confirm,
    Back,
    Close,
    /// Brings the page on top up to date.
    Refresh,
    /// Selects a menu's row, and with `true` chooses it.
    Row(usize, bool),
    Scroll(i32),
    /// Selects a place on the keypad, and with `true` presses it.
    Spot(Spot, bool),
    /// A character for the file browser's filter.
    Letter(char),
    /// Shows a review's position after so many moves.
    Turn(usize),
}

/// Something to be done with files, tapes and states.
#[derive(Clone)]
pub enum Errand {
    OpenFile(PathBuf, Purpose),
    /// Offers to install the ROMs among them, if there are any, and otherwise reads them.
    Open(Vec<Item>, Purpose),
    Read(Vec<Item>),
    Cancel,
    Take(Media, Purpose),
    Choose(Choice, Purpose),
    /// Puts a tape in the deck, and leaves it stopped.
    Insert(Tape),
    /// Loads a tape into the program that is in memory.
    Merge(Tape),
    Install(Rc<[Image]>),
    BuiltInGames,
    Reset,
    LoadLastState,
    LoadState(Stored),
    DeleteState(Stored),
    DownloadState(Stored),
}

/// What is to become of the running game when a file has been read.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A tape joins it if it can. Otherwise it is set aside.
    Use,
    /// It is set aside.
    Start,
    /// It is an older version of the same program, and is dropped.
    Reload,
}

/// Something for the console's keypad.
#[derive(Clone)]
pub enum Keying {
    Character(char),
    Paste(String),
    Press(astrocade::Key),
    /// Brings back an older line, or with `false` a newer one.
    Recall(bool),
    /// The number of players.
    Answer(u8),
    SwitchLegends,
}

/// A page of the menu.
#[derive(Clone)]
pub enum Page {
    Main,
    Help,
    Controls,
    /// Waits for a key or a button.
    Binding(Duty),
    Options,
    Tape,
    States,
    State(Stored),
    Deleting(Stored),
    /// The file browser, in a folder or else in the one that it remembers.
    Folder(Option<PathBuf>),
    Places,
    Programs(Vec<Choice>, Purpose),
    /// A tape has been opened while a game is on.
    NewTape(Tape),
    /// Bally's ROMs have been opened, in these items.
    Install(Rc<[Image]>, Vec<Item>),
}

impl From<Navigation> for Action {
    fn from(navigation: Navigation) -> Self {
        Self::Overlay(navigation)
    }
}

impl From<Errand> for Action {
    fn from(errand: Errand) -> Self {
        Self::Desk(errand)
    }
}

impl From<Keying> for Action {
    fn from(keying: Keying) -> Self {
        Self::Console(keying)
    }
}

impl From<Page> for Action {
    fn from(page: Page) -> Self {
        Self::Overlay(Navigation::Show(page))
    }
}
