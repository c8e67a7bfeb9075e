//! Compares the log of a move with the rules.

use othello::{Board, Game, Move, Side, Square, Squares};
use serde::{Deserialize, Serialize};

use crate::fault::{Fault, FaultKind, differences, scores_of};
use crate::margins::Scores;
use crate::move_log::MoveLog;

/// One turn of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// Who moved.
    pub side: Side,
    /// The board before the move, as read from the screen.
    pub board: Board,
    /// The squares that the program took when each was tried, if they were.
    pub accepted: Option<Squares>,
    /// The move.
    pub choice: Move,
}

/// The screen at the end of a log.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub board: Board,
    /// `None` if the cursor may be lying over them.
    pub scores: Option<Scores>,
    pub is_over: bool,
    /// Whose joystick the program reads, unless it reads both.
    pub listens_to: Option<Side>,
    pub has_computer: bool,
}

/// The turns that a log held, as far as its first fault.
#[derive(Clone)]
pub(crate) struct Ruling {
    pub turns: Vec<Turn>,
    pub game: Game,
    pub fault: Option<Fault>,
}

/// Rules on a log, supposing that the game stood at `before` and the person tried `attempt`.
pub(crate) fn judge(log: &MoveLog, before: Game, attempt: Move, outcome: Outcome) -> Ruling {
    let mut ruling = Ruling {
        turns: Vec::new(),
        game: before,
        fault: None,
    };
    ruling.fault = ruling.follow(log, attempt, outcome).err();
    ruling
}

impl Ruling {
    fn follow(&mut self, log: &MoveLog, attempt: Move, outcome: Outcome) -> Result<(), Fault> {
        let before = self.game;
        let is_same_turn = !outcome.is_over
            && outcome
                .listens_to
                .is_none_or(|side| side == before.to_move());
        if is_same_turn && outcome.board == before.board() && !log.showed_pass() {
            return match attempt {
                Move::Place(square) if before.allows(attempt) && log.showed_oops() => {
                    Err(Fault::refused(before, square))
                }
                _ => Ok(()),
            };
        }
        self.take(before.board(), attempt);
        let has_reply = outcome.has_computer && !self.game.is_over();
        let between = match attempt {
            Move::Place(square) if has_reply => self.board_between(log, square, outcome.board),
            Move::Pass if has_reply => before.board(),
            _ => outcome.board,
        };
        check_move(before, attempt, between, FaultKind::IllegalMoveAccepted)?;
        if has_reply {
            if attempt != Move::Pass && !log.showed_scores(scores_of(between)) {
                return Err(Fault::score(between, log.longest_scores()));
            }
            self.follow_reply(between, outcome)?;
        }
        self.check_outcome(outcome)
    }

    fn take(&mut self, board: Board, choice: Move) {
        self.turns.push(Turn {
            side: self.game.to_move(),
            board,
            accepted: None,
            choice,
        });
        self.game = self.game.after(choice);
    }

    /// The board that the screen showed after the person's move and before the computer's.
    fn board_between(&self, log: &MoveLog, square: Square, last: Board) -> Board {
        let expected = self.game.board();
        let reply = expected.empty_squares() - last.empty_squares();
        let explains_last = self
            .game
            .after(reply.iter().next().map_or(Move::Pass, Move::Place))
            .board()
            == last;
        if explains_last && log.showed_board(square, expected) {
            expected
        } else if reply.is_empty() {
            last
        } else {
            log.longest_board(square, reply)
        }
    }

    fn follow_reply(&mut self, between: Board, outcome: Outcome) -> Result<(), Fault> {
        let before = self.game;
        let placed = between.empty_squares() - outcome.board.empty_squares();
        let likeliest = placed.iter().min_by_key(|&square| {
            differences(before.after(Move::Place(square)).board(), outcome.board).len()
        });
        let reply = likeliest.map_or(Move::Pass, Move::Place);
        let legal = before.legal_squares();
        if reply == Move::Pass && outcome.is_over && !before.follows_pass() {
            // No pass of the computer's could have ended the game.
            return Ok(());
        }
        self.take(between, reply);
        if reply == Move::Pass && !legal.is_empty() {
            let detail = format!("the computer passed, and could have played {legal}");
            return Err(Fault::new(FaultKind::NeedlessPass, detail).showing(between, outcome.board));
        }
        check_move(before, reply, outcome.board, FaultKind::IllegalReply)
    }

    fn check_outcome(&self, outcome: Outcome) -> Result<(), Fault> {
        let (game, board) = (self.game, outcome.board);
        let has_placed = self.turns.iter().any(|turn| turn.choice != Move::Pass);
        let empty = board.empty_squares().len();
        let (kind, detail) = match outcome.scores {
            Some(shown) if has_placed && shown != scores_of(board) => {
                return Err(Fault::score(board, shown));
            }
            _ if outcome.is_over && !game.is_over() => (
                FaultKind::EarlyEnd,
                format!(
                    "GAME OVER came with {empty} squares empty, and without two passes in a row"
                ),
            ),
            _ if game.is_over() && !outcome.is_over => {
                let end = if empty == 0 {
                    "the board is full"
                } else {
                    "both sides have passed"
                };
                (FaultKind::LateEnd, format!("{end}, and the game goes on"))
            }
            _ if outcome.listens_to == Some(game.to_move().other()) => (
                FaultKind::WrongTurn,
                format!(
                    "{} is to move, and the other joystick is read",
                    game.to_move()
                ),
            ),
            _ => return Ok(()),
        };
        Err(Fault::new(kind, detail).showing(game.board(), board))
    }
}

fn check_move(game: Game, choice: Move, seen: Board, if_illegal: FaultKind) -> Result<(), Fault> {
    match choice {
        Move::Place(square) if !game.allows(choice) => {
            Err(Fault::illegal(if_illegal, game, square, seen))
        }
        _ if seen == game.after(choice).board() => Ok(()),
        Move::Place(square) => Err(Fault::flips(game, square, seen)),
        Move::Pass => {
            let detail = format!("{} changed on a pass", differences(game.board(), seen));
            Err(Fault::new(FaultKind::WrongFlips, detail).showing(game.board(), seen))
        }
    }
}
