//! All that is seen between a pull of the trigger and the next turn of a person.
//!
//! The computer's reply follows a move without a pause, and the box that it flashes may look just
//! like a piece. So the position between the two moves is not read from any one frame: the boards
//! are kept as they go by, and told apart once the reply is known.

use astrocade::Switches;
use othello::{Board, Game, Move, Side, Square, Squares};
use serde::{Deserialize, Serialize};

use crate::eye::Eye;
use crate::grid::Spot;
use crate::margins::{Margins, Scores};
use crate::shapes::{Content, PieceShapes};

/// A shape that lasts fewer frames is a box being drawn or rubbed out.
const LASTING: u64 = 4;
/// A computer that flashes no box is taken to be thinking this many frames after a move.
const THINKING_BY: u64 = 45;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct MoveLog {
    /// The game when the trigger was pulled.
    pub before: Game,
    /// What the person tried, if the cursor showed it.
    pub attempt: Option<Move>,
    /// The controls were worked again, so more than one move may have gone by.
    pub may_hold_more_moves: bool,
    /// What each square last showed that was a piece or nothing, while the board was uncovered.
    pub latest: Board,
    /// The same, of shapes that lasted, each board with the frame in which it came.
    lasting: Vec<(u64, Board)>,
    /// The scores likewise.
    scores: Vec<(u64, Scores)>,
    /// Shapes that have yet to last.
    recent: Vec<(u64, Square, Content)>,
    /// Squares that have changed since the board was last seen uncovered.
    unread: Squares,
    margins_before: Margins,
    margins: Margins,
    frame: u64,
    trigger_was_released: bool,
    /// The square that the cursor was last seen on, and whether any other has changed.
    cursor: Squares,
    board_has_stirred: bool,
    reply: Option<Reply>,
}

/// The progress of the computer's reply.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Reply {
    /// The game after the person's move.
    game: Game,
    since: u64,
    passes_shown: u32,
    has_begun: bool,
    has_ended: bool,
    box_looks_like_piece: bool,
}

impl MoveLog {
    pub fn new(before: Game, attempt: Option<Move>, cursor: Spot, eye: &Eye) -> Self {
        Self {
            before,
            attempt,
            may_hold_more_moves: false,
            latest: before.board(),
            lasting: vec![(eye.frame, before.board())],
            scores: vec![(eye.frame, eye.margins.scores)],
            recent: Vec::new(),
            // The cursor may be the very picture of the piece that takes its place.
            unread: Squares::ALL,
            margins_before: eye.margins,
            margins: eye.margins,
            frame: eye.frame,
            trigger_was_released: false,
            cursor: cursor.square().map_or(Squares::NONE, Squares::from),
            board_has_stirred: false,
            reply: None,
        }
    }

    pub fn observe(&mut self, eye: &Eye, shapes: PieceShapes) {
        (self.frame, self.margins) = (eye.frame, eye.margins);
        for switches in eye.read.into_iter().flatten() {
            let is_pulled = switches.contains(Switches::TRIGGER);
            self.may_hold_more_moves |= !(switches - Switches::TRIGGER).is_empty()
                || is_pulled && self.trigger_was_released;
            self.trigger_was_released |= !is_pulled;
        }
        if self
            .scores
            .last()
            .is_none_or(|last| last.1 != eye.margins.scores)
        {
            self.scores.push((eye.frame, eye.margins.scores));
        }
        self.board_has_stirred |= !(eye.changed - self.cursor).is_empty();
        let previous = self.latest;
        self.unread |= eye.changed;
        self.recent.retain(|recent| !eye.changed.contains(recent.1));
        if !self.unread.is_empty() && eye.grid.is_some_and(|grid| grid.has_middle(&eye.bitmap)) {
            for square in std::mem::take(&mut self.unread).iter() {
                let look = shapes.of(eye.pixels(square));
                // A box over a solid piece looks like an empty square.
                if look != Content::Empty || self.before.board().get(square).is_none() {
                    self.latest = look.put(self.latest, square);
                    self.recent.push((eye.frame, square, look));
                }
            }
        }
        let last = self.lasting_board();
        let ripe = self
            .recent
            .extract_if(.., |recent| eye.frame - recent.0 >= LASTING);
        let board = ripe.fold(last, |board, (_, square, look)| look.put(board, square));
        if board != last {
            self.lasting.push((eye.frame, board));
        }
        self.follow_reply(eye, previous);
    }

    /// Whether the program has shown anything that its cursor's loop does not.
    pub fn showed_answer(&self) -> bool {
        self.showed_oops() || self.showed_pass() || self.board_has_stirred
    }

    pub fn lasting_board(&self) -> Board {
        self.lasting.last().map_or(self.latest, |last| last.1)
    }

    pub fn showed_oops(&self) -> bool {
        self.margins.oops.appearances != self.margins_before.oops.appearances
    }

    pub fn showed_pass(&self) -> bool {
        self.margins.pass.appearances != self.margins_before.pass.appearances
    }

    /// Whether a disc has been captured.
    pub fn showed_flip(&self) -> bool {
        let side = self.before.to_move();
        !(self.before.board().discs(side.other()) & self.lasting_board().discs(side)).is_empty()
    }

    pub fn showed_scores(&self, scores: Scores) -> bool {
        self.scores.iter().any(|shown| shown.1 == scores)
    }

    /// The new scores that stood longest, or else the old ones.
    pub fn longest_scores(&self) -> Scores {
        let old = self.margins_before.scores;
        longest(&self.scores, self.frame, |scores| scores != old).unwrap_or(old)
    }

    /// Whether the move on `square` was seen to give `expected`, and to capture nothing more.
    pub fn showed_board(&self, square: Square, expected: Board) -> bool {
        let side = self.before.to_move();
        let boards = self
            .lasting
            .iter()
            .rev()
            .map(|&(_, board)| self.without_boxes(board, square));
        let mut since_last_excess =
            boards.take_while(|board| (board.discs(side) - expected.discs(side)).is_empty());
        since_last_excess.any(|board| board == expected)
    }

    /// The board that stood longest between the move on `square` and the coming of `reply`.
    pub fn longest_board(&self, square: Square, reply: Squares) -> Board {
        let lacks_reply = |&(_, board): &(u64, Board)| (reply - board.empty_squares()).is_empty();
        let count = self
            .lasting
            .iter()
            .rposition(lacks_reply)
            .map_or(0, |last| last + 1);
        let end = self.lasting.get(count).map_or(self.frame, |next| next.0);
        let boards = self.lasting[..count]
            .iter()
            .map(|&(frame, board)| (frame, self.without_boxes(board, square)));
        let mut boards: Vec<_> = boards.collect();
        boards.dedup_by_key(|board| board.1);
        let before = self.before.board();
        longest(&boards, end, |board| board != before).unwrap_or(before)
    }

    fn without_boxes(&self, board: Board, played: Square) -> Board {
        board.with(self.before.board().empty_squares() - played.into(), None)
    }

    /// Whether the computer is looking for its move, and has shown nothing of it yet.
    pub fn is_thinking(&self) -> bool {
        self.reply.is_some_and(|reply| {
            let placed = self.latest.discs(Side::Black) & reply.game.legal_squares();
            reply.has_begun && !reply.has_ended && (placed.is_empty() || reply.box_looks_like_piece)
        })
    }

    fn follow_reply(&mut self, eye: &Eye, previous: Board) {
        let Some(reply) = &mut self.reply else {
            self.reply = self.finished_move(eye).map(|choice| Reply {
                game: self.before.after(choice),
                since: eye.frame,
                passes_shown: eye.margins.pass.appearances,
                has_begun: false,
                has_ended: false,
                box_looks_like_piece: false,
            });
            return;
        };
        let board = reply.game.board();
        reply.box_looks_like_piece |=
            !(previous.discs(Side::Black) & self.latest.empty_squares() & board.empty_squares())
                .is_empty();
        reply.has_begun |= !(eye.changed & board.empty_squares()).is_empty()
            || !reply.game.follows_pass()
                && eye.frame - reply.since.max(eye.last_read) > THINKING_BY;
        reply.has_ended |= reply.game.is_over()
            || eye.margins.pass.appearances != reply.passes_shown
            || !(board.discs(Side::White) & self.latest.discs(Side::Black)).is_empty()
            || reply.has_begun && eye.last_read == eye.frame;
    }

    fn finished_move(&self, eye: &Eye) -> Option<Move> {
        let board = self.lasting_board();
        let is_made = |&square: &Square| {
            self.without_boxes(board, square) == self.before.after(Move::Place(square)).board()
        };
        if self.showed_pass() || self.attempt == Some(Move::Pass) && !eye.changed.is_empty() {
            return Some(Move::Pass);
        }
        (self.before.legal_squares() - board.empty_squares())
            .iter()
            .find(is_made)
            .map(Move::Place)
    }
}

/// Of things that each lasted until the next came, the one that lasted longest.
fn longest<T: Copy>(history: &[(u64, T)], end: u64, counts: impl Fn(T) -> bool) -> Option<T> {
    let ends = history.iter().skip(1).map(|next| next.0).chain([end]);
    let spans = history
        .iter()
        .zip(ends)
        .filter(|&(&(_, thing), _)| counts(thing));
    spans
        .max_by_key(|&(&(start, _), end)| end - start)
        .map(|(&(_, thing), _)| thing)
}
