//! All that is to be shown around the picture, as plain data. A frame is drawn when this changes.

use std::rc::Rc;

use astrocade::{Picture, Switches};
use machine::SectionKind;
use othello::{Board, Move, Side, Square};

use crate::command::Command;
use crate::keypad::{ScreenKeypad, Spot};
use crate::menu::PageText;
use crate::messages::Message;
use crate::settings::Look;

#[derive(Clone, PartialEq)]
pub struct Scene {
    pub tuning: Tuning,
    /// Whether all that is not asked for is hidden.
    pub is_bare: bool,
    /// Whether things must be large enough for a thumb.
    pub is_touched: bool,
    pub hover: Option<Target>,
    pub marks: Option<Marks>,
    pub aside: Option<Aside>,
    pub deck: Option<Cassette>,
    /// The one message or prompt.
    pub line: Option<Message>,
    /// A word in the picture's corner.
    pub badge: Option<String>,
    pub menu: Option<MenuView>,
}

/// How a picture is shown.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tuning {
    pub look: Look,
    /// Lines by which the picture is moved down.
    pub drop: usize,
}

impl Tuning {
    /// BASIC uses only the upper 88 of the 102 rows, and these are put in the middle.
    pub fn new(look: Look, is_basic: bool) -> Self {
        const BASIC_LINES: usize = 2 * 88;
        let drop = (Picture::HEIGHT - BASIC_LINES) / 2 - Picture::AREA_TOP;
        Self {
            look,
            drop: if is_basic { drop } else { 0 },
        }
    }
}

/// Something that a pointer can press.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Do(Command),
    Square(Square),
    Players(u8),
    Row(usize),
    Scroll(i32),
    Back,
    Keypad(Spot),
    Timeline,
    /// Of a review of so many moves.
    Graph(usize),
    /// A review's position after so many moves.
    Turn(usize),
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

/// What is drawn over a board.
#[derive(Clone, Default, PartialEq)]
pub struct Marks {
    /// The middles of a1 and h8, in the console's pixels.
    pub corners: [(usize, usize); 2],
    /// Whether a square can be clicked.
    pub is_open: bool,
    pub last: Option<Square>,
    pub legal: Vec<Square>,
    /// The best first.
    pub scores: Vec<(Square, i32)>,
}

/// What lies beside the picture, or below it.
#[derive(Clone, PartialEq)]
pub enum Aside {
    Game(GamePanel),
    Review(ReviewPanel),
    Keypad(ScreenKeypad),
    /// The screen's hand control: what is held, and how far the knob is turned.
    Stick(Switches, f32),
}

#[derive(Clone, Default, PartialEq)]
pub struct GamePanel {
    pub title: String,
    /// White's name and discs, and Black's.
    pub scores: Option<[(&'static str, u32); 2]>,
    pub to_move: Option<Side>,
    pub status: String,
    /// White's and Black's in turn. None stands for White's where the record begins with Black.
    pub moves: Vec<Option<Move>>,
    /// The last position, which the program hides behind GAME OVER.
    pub last_board: Option<Board>,
    pub buttons: Vec<PushButton>,
}

#[derive(Clone, PartialEq)]
pub struct ReviewPanel {
    pub board: Board,
    /// The move that was made here, and the best one.
    pub played: Option<(Side, Square)>,
    pub best: Option<Square>,
    pub heading: String,
    pub verdict: String,
    /// White's lead under best play, before each move and at the end. Empty until it is known.
    pub leads: Vec<i32>,
    pub at: usize,
    /// Each with its turn and its loss.
    pub costliest: Vec<(usize, String, i32)>,
    pub buttons: Vec<PushButton>,
}

/// The tape in the deck, or the one that is being read.
#[derive(Clone, PartialEq)]
pub struct Cassette {
    /// From and to, as shares of its length.
    pub stretches: Vec<(f32, f32, SectionKind)>,
    pub position: f32,
    /// How far the reels have turned, in sixths of the way from one spoke to the next.
    pub turn: u8,
    pub counter: String,
    /// Whether the timeline shows progress in reading a file, and cannot be sought.
    pub is_reading: bool,
    pub button: PushButton,
}

#[derive(Clone, PartialEq)]
pub struct MenuView {
    pub sheet: Rc<PageText>,
    pub selected: usize,
    /// The row that the list would start with, if the selected one is then in sight.
    pub first: usize,
}
