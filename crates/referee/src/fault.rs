//! The ways in which a program can fail, and the words for them.

use std::fmt;

use othello::{Board, Direction, Game, Side, Square, Squares};

use crate::margins::Scores;

/// What sort of thing went wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FaultKind {
    /// The program does not ask for the players, or sets out no Othello board.
    NotThisGame,
    /// BASIC stopped the program.
    Stopped,
    /// The program neither moves nor lets anyone else.
    Hang,
    /// The cursor or the trigger does not do as it is told.
    Controls,
    /// A legal move was refused.
    LegalMoveRefused,
    /// A move was accepted that the rules forbid.
    IllegalMoveAccepted,
    /// The board after a move is not what the rules give.
    WrongFlips,
    /// A printed score is not the count of discs.
    WrongScore,
    /// The computer made a move that the rules forbid.
    IllegalReply,
    /// The computer passed when it had a move.
    NeedlessPass,
    /// The turn went to the wrong side.
    WrongTurn,
    /// The game ended too soon.
    EarlyEnd,
    /// The game went on after its end.
    LateEnd,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotThisGame => "not this game",
            Self::Stopped => "the program stopped",
            Self::Hang => "the program hangs",
            Self::Controls => "the controls do not work",
            Self::LegalMoveRefused => "legal move refused",
            Self::IllegalMoveAccepted => "illegal move accepted",
            Self::WrongFlips => "wrong flips",
            Self::WrongScore => "wrong score",
            Self::IllegalReply => "illegal move by the computer",
            Self::NeedlessPass => "needless pass",
            Self::WrongTurn => "wrong turn",
            Self::EarlyEnd => "early end",
            Self::LateEnd => "late end",
        })
    }
}

/// A disagreement between the program and the rules.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{kind}: {detail}")]
pub struct Fault {
    /// What sort of thing went wrong.
    pub kind: FaultKind,
    /// What happened, in words.
    pub detail: String,
    /// The board that the rules give and the board on the screen, if a game was under way.
    pub boards: Option<[Board; 2]>,
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, detail: impl Into<String>) -> Self {
        Self {
            kind,
            detail: detail.into(),
            boards: None,
        }
    }

    pub(crate) fn showing(self, expected: Board, seen: Board) -> Self {
        Self {
            boards: Some([expected, seen]),
            ..self
        }
    }

    pub(crate) fn refused(game: Game, square: Square) -> Self {
        let (board, side) = (game.board(), game.to_move());
        let lines = directions(|direction| !board.flips_toward(side, square, direction).is_empty());
        let detail = format!(
            "{side} may play {square}, which captures {}; a direction missed ({lines})?",
            board.flips(side, square)
        );
        Self::new(FaultKind::LegalMoveRefused, detail).showing(board.after(side, square), board)
    }

    /// `kind` says whose move it was.
    pub(crate) fn illegal(kind: FaultKind, game: Game, square: Square, seen: Board) -> Self {
        let (board, side) = (game.board(), game.to_move());
        let changed = differences(board, seen) - square.into();
        let why = if board.get(square).is_some() {
            "is occupied".to_owned()
        } else if !(changed & beyond_gaps(board, side, square)).is_empty() {
            format!("captures nothing; {THROUGH_A_GAP}")
        } else {
            "captures nothing".to_owned()
        };
        Self::new(kind, format!("{side} played {square}, which {why}")).showing(board, seen)
    }

    pub(crate) fn flips(game: Game, square: Square, seen: Board) -> Self {
        let (board, side) = (game.board(), game.to_move());
        let expected = board.after(side, square);
        let wrong = differences(expected, seen);
        let missed = wrong & board.flips(side, square);
        let extra = wrong - missed - square.into();
        let mut findings = Vec::new();
        if wrong.contains(square) {
            findings.push("the piece was not placed".to_owned());
        }
        for direction in Direction::ALL {
            let line = board.flips_toward(side, square, direction);
            let left = line & missed;
            if !left.is_empty() {
                let cause = if left == line {
                    "a direction missed"
                } else {
                    "a flip that stops short"
                };
                findings.push(format!("{left} not turned: {cause} ({direction})"));
            }
        }
        if !(extra & beyond_gaps(board, side, square)).is_empty() {
            findings.push(format!("{extra} changed: {THROUGH_A_GAP}"));
        } else if !extra.is_empty() {
            findings.push(format!("{extra} changed without being captured"));
        }
        let detail = format!("after {side} played {square}, {}", findings.join("; "));
        Self::new(FaultKind::WrongFlips, detail).showing(expected, seen)
    }

    pub(crate) fn score(board: Board, shown: Scores) -> Self {
        let words = |scores: Scores| {
            scores
                .map(|score| score.map_or("nothing".to_owned(), |n| n.to_string()))
                .join(" to ")
        };
        let detail = format!(
            "the screen says {}, and the discs are {}",
            words(shown),
            words(scores_of(board))
        );
        Self::new(FaultKind::WrongScore, detail).showing(board, board)
    }
}

const THROUGH_A_GAP: &str = "a line runs on through an empty square";

pub(crate) fn scores_of(board: Board) -> Scores {
    [Side::White, Side::Black].map(|side| Some(board.discs(side).len()))
}

pub(crate) fn differences(one: Board, other: Board) -> Squares {
    let [white, black] = [Side::White, Side::Black].map(|side| one.discs(side) ^ other.discs(side));
    white | black
}

fn directions(wanted: impl Fn(Direction) -> bool) -> String {
    let names = Direction::ALL
        .into_iter()
        .filter(|&direction| wanted(direction));
    names
        .map(|direction| direction.to_string())
        .collect::<Vec<_>>()
        .join(", ")
}

/// The squares of the lines from `square` that a gap keeps from being captured.
fn beyond_gaps(board: Board, side: Side, square: Square) -> Squares {
    let lines = Direction::ALL.into_iter().filter_map(|direction| {
        let length = square
            .ray(direction)
            .position(|s| board.get(s) == Some(side))?;
        let line: Squares = square.ray(direction).take(length).collect();
        (!(line & board.empty_squares()).is_empty()).then_some(line)
    });
    lines.fold(Squares::NONE, |all, line| all | line)
}
