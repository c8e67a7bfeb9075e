//! Keeps the view of a board game steady, though the companion loses sight of it now and then:
//! while the program draws its board, and after a jump in time.

use crate::othello::Othello;
use crate::scene::{Corners, Shot};
use crate::session::{Companion, Session};

/// Longer than a program takes from its question to its board.
const PATIENCE_TICKS: u32 = 240;

#[derive(Default)]
pub struct Framing {
    board: Option<Corners>,
    /// The ticks that are left for the game to show again.
    patience: u32,
    /// What the user has asked for.
    pub shot: Shot,
}

impl Framing {
    /// Call at each tick in which the console runs.
    pub fn follow(&mut self, session: &Session<Othello>) {
        let companion = &session.companion;
        if companion.is_present() {
            self.patience = PATIENCE_TICKS;
            self.board = (companion.corners().or(self.board)).filter(|_| !companion.is_asking());
        } else if self.patience > 1 && !session.machine.is_loading() && !session.is_at_prompt() {
            self.patience -= 1;
        } else {
            self.forget_game();
        }
    }

    pub fn forget_game(&mut self) {
        (self.board, self.patience) = (None, 0);
    }

    pub fn board(&self) -> Option<Corners> {
        self.board
    }

    /// Whether a game was on the screen just now.
    pub fn awaits_game(&self) -> bool {
        self.patience > 0
    }

    pub fn toggle_close_up(&mut self) {
        self.shot = match self.shot {
            Shot::CloseUp => Shot::Whole,
            Shot::Whole => Shot::CloseUp,
        };
    }
}
