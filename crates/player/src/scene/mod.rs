//! All that is to be shown around the picture, as plain data. A frame is drawn when this changes.

mod board;
mod geometry;
mod layout;
mod thumbnail;
mod workbench;

use std::rc::Rc;

use astrocade::{Picture, Switches};
use machine::SectionKind;
use serde::{Deserialize, Serialize};

use crate::input::{Command, KeypadButton, ScreenKeypad};
pub use board::{Cell, Corners, Disc, GamePanel, Marks, ReviewButton, ReviewPanel};
pub use geometry::{Point, Rect};
pub use layout::{Layout, MoveList};
pub use thumbnail::Thumbnail;
pub use workbench::{BasicSight, ListedLine, WorkbenchPanel};

/// The console's pixels, across and down.
pub const PIXELS: (usize, usize) = (Picture::AREA_WIDTH / 2, Picture::AREA_HEIGHT / 2);

#[derive(Clone, PartialEq)]
pub struct Scene {
    pub style: PictureStyle,
    /// Whether all that is not asked for is hidden.
    pub is_bare: bool,
    /// Whether things must be large enough for a thumb.
    pub is_touched: bool,
    pub hover: Option<Target>,
    /// Where the picture has a board.
    pub board: Option<Corners>,
    pub shot: Shot,
    pub marks: Marks,
    pub panel: Option<Panel>,
    pub deck: Option<Cassette>,
    /// The one message or prompt.
    pub line: Option<Message>,
    /// A word in the picture's corner.
    pub badge: Option<&'static str>,
    /// Whether to say that the user's work is in storage.
    pub is_saved: bool,
    pub menu: Option<MenuView>,
}

impl Scene {
    /// Those of the panel.
    pub fn buttons(&self) -> &[PushButton] {
        match &self.panel {
            Some(Panel::Game(game)) => &game.buttons,
            Some(Panel::Review(review)) => &review.buttons,
            _ => &[],
        }
    }

    /// Whether the panel is about a game that has begun.
    pub fn has_moves(&self) -> bool {
        match &self.panel {
            Some(Panel::Game(game)) => game.scores.is_some(),
            other => matches!(other, Some(Panel::Review(_))),
        }
    }
}

/// How much of a picture with a board a small frame is to show.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shot {
    /// Only the board's part.
    #[default]
    CloseUp,
    Whole,
}

/// How the television shows the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    #[default]
    Soft,
    Sharp,
    Whole,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct PictureStyle {
    pub look: Look,
    /// Lines by which the picture is moved down.
    pub drop: usize,
}

impl PictureStyle {
    /// BASIC uses only the upper 88 of the 102 rows, and these are put in the middle.
    pub fn new(look: Look, is_basic: bool) -> Self {
        const BASIC_LINES: usize = 2 * 88;
        let drop = (Picture::HEIGHT - BASIC_LINES) / 2 - Picture::AREA_TOP;
        let drop = if is_basic { drop } else { 0 };
        Self { look, drop }
    }
}

/// Something that a pointer can press.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Do(Command),
    Cell(Cell),
    /// Types a digit and GO, for a program's question.
    Answer(u8),
    Row(usize),
    /// The left or the right arrow of a row that holds a quantity.
    Step(usize, Switches),
    Scroll(i32),
    /// Goes between the board close up and the whole television.
    CloseUp,
    Back,
    Keypad(KeypadButton),
    /// A line in the workbench, by which its list is dragged.
    Listing,
    /// Shows all the values there, or the program again.
    Values(bool),
    Timeline,
    /// Of a review of so many moves.
    Graph(usize),
    /// A review's position after so many moves.
    Turn(usize),
    Review(ReviewButton),
    Stick,
    Trigger,
    Knob,
    Cancel,
    Message,
    /// Hides what is behind it, and does nothing.
    Nothing,
}

#[derive(Clone, PartialEq)]
pub struct PushButton {
    pub label: &'static str,
    /// None while it does not apply.
    pub target: Option<Target>,
    /// It is what the user most likely wants.
    pub is_urged: bool,
}

impl PushButton {
    pub fn new(label: &'static str, target: impl Into<Option<Target>>) -> Self {
        Self {
            label,
            target: target.into(),
            is_urged: false,
        }
    }

    pub fn urged(self, is_urged: bool) -> Self {
        Self { is_urged, ..self }
    }
}

/// What lies beside the picture, or below it.
#[derive(Clone, PartialEq)]
pub enum Panel {
    Game(GamePanel),
    Review(ReviewPanel),
    Workbench(WorkbenchPanel),
    Keypad(ScreenKeypad),
    /// The screen's hand control: what is held, and how far the knob is turned.
    Stick(Switches, f32),
}

/// The tape in the deck, or the one that is being read.
#[derive(Clone, PartialEq)]
pub struct Cassette {
    /// From and to, as shares of its length.
    pub sections: Vec<(f32, f32, SectionKind)>,
    pub position: f32,
    /// How far the reels have turned, in sixths of the way from one spoke to the next.
    pub turn: u8,
    pub counter: String,
    /// Whether the timeline shows progress in reading a file, and cannot be sought.
    pub is_reading: bool,
    pub button: PushButton,
}

#[derive(Clone, PartialEq)]
pub struct Message {
    pub text: String,
    pub is_warning: bool,
}

#[derive(Clone, PartialEq)]
pub struct MenuView {
    pub page: Rc<PageText>,
    pub selected: usize,
    /// The row that the list would start with, if the selected one is then in sight.
    pub first: usize,
}

/// What a page of the menu shows.
#[derive(Default, PartialEq, Eq)]
pub struct PageText {
    pub title: String,
    /// Paragraphs above the rows.
    pub text: Vec<String>,
    /// What is being typed, with its cursor.
    pub field: Option<String>,
    pub rows: Vec<RowText>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct RowText {
    pub label: String,
    /// Shown at the right, or below the label beside a thumbnail.
    pub detail: String,
    pub thumbnail: Option<Thumbnail>,
    pub kind: RowKind,
}

/// How a row shows what it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    Plain,
    /// It is on or off.
    Switch(bool),
    /// Its detail is between two arrows.
    Quantity,
}
