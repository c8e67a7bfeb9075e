//! The game that a watcher is following, kept in step with the screen.

use astrocade::Switches;
use othello::{Board, Game, Move, Rules, Side, Square, Squares};
use serde::{Deserialize, Serialize};

use crate::blink::Blink;
use crate::eye::Eye;
use crate::fault::{Fault, FaultKind, scores_of};
use crate::grid::Spot;
use crate::judge::{Outcome, Ruling, Turn, judge};
use crate::move_log::MoveLog;
use crate::shapes::{Content, PieceShapes};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FollowedGame {
    shapes: PieceShapes,
    /// The rules' game, with the board as it was last read.
    pub game: Game,
    /// The last move was not seen, so whether it was a pass is a guess.
    last_move_is_unknown: bool,
    pub turns: Vec<Turn>,
    /// `None` while the program waits for the trigger, and at the end.
    pub log: Option<MoveLog>,
    pub is_over: bool,
    pub cursor: Spot,
    /// Where the cursor was at rest, until the stick or the trigger was read.
    aim: Option<Spot>,
}

impl FollowedGame {
    /// Takes up whatever game is on the screen, during a person's turn.
    pub fn take_up(eye: &Eye, cursor: &Blink) -> Option<Self> {
        let shapes = PieceShapes::learn(eye, cursor)?;
        let boards = readings(eye, shapes, cursor, Board::default());
        let is_opening =
            |board: &Board| [Board::OPENING, Board::OPENING.mirrored()].contains(board);
        let fits_scores = |board: &Board| scores_of(*board) == eye.margins.scores;
        let first_that = |test: &dyn Fn(&Board) -> bool| boards.iter().copied().find(test);
        let board = first_that(&fits_scores)
            .or(first_that(&is_opening))
            .or(boards.first().copied())?;
        let side = cursor.side().unwrap_or(Side::White);
        let follows_pass = eye.margins.pass.stands_for(side.other());
        Some(Self {
            shapes,
            game: position(board, side, follows_pass),
            last_move_is_unknown: !(is_opening(&board) && side == Side::White),
            turns: Vec::new(),
            log: None,
            is_over: false,
            cursor: cursor.spot,
            aim: Some(cursor.spot),
        })
    }

    pub fn observe(&mut self, eye: &Eye) {
        if self.log.is_none() {
            self.await_trigger(eye);
        }
        if let Some(log) = &mut self.log {
            log.observe(eye, self.shapes);
        }
    }

    fn await_trigger(&mut self, eye: &Eye) {
        // Off the board, a change may be a message and not the cursor.
        if let Some(blink) = &eye.blink
            && (blink.has_returned || blink.spot.square().is_some())
        {
            self.cursor = blink.spot;
        }
        let read: Switches = eye.read.into_iter().flatten().collect();
        if let Some(blink) = eye.steady_cursor() {
            self.aim = Some(blink.spot);
        } else if !(read - Switches::TRIGGER).is_empty() {
            self.aim = None;
        }
        if read.contains(Switches::TRIGGER) {
            let attempt = self.aim.map(Spot::as_move);
            self.log = Some(MoveLog::new(self.game, attempt, self.cursor, eye));
        }
    }

    /// Rules on all that led up to a person's turn.
    pub fn begin_turn(&mut self, eye: &Eye, cursor: &Blink, has_computer: bool) -> Option<Fault> {
        let log = self.log.take()?;
        let boards = readings(eye, self.shapes, cursor, log.lasting_board());
        let outcomes = boards.into_iter().map(|board| Outcome {
            board,
            scores: cursor.spot.square().map(|_| eye.margins.scores),
            is_over: false,
            listens_to: cursor.side(),
            has_computer,
        });
        let fault = self.rule(&log, &outcomes.collect::<Vec<_>>());
        (self.cursor, self.aim) = (cursor.spot, Some(cursor.spot));
        fault.or_else(|| self.smudge(eye))
    }

    /// Rules on all that led up to `GAME OVER`. The last scores may come after it, and are waited
    /// for until they are overdue.
    pub fn end(&mut self, eye: &Eye, is_overdue: bool, has_computer: bool) -> Option<Fault> {
        let scores = eye.margins.scores;
        let log = (self.log).take_if(|log| scores == scores_of(log.latest) || is_overdue)?;
        let outcome = Outcome {
            board: log.latest,
            scores: Some(scores),
            is_over: true,
            listens_to: None,
            has_computer,
        };
        self.is_over = true;
        self.rule(&log, &[outcome])
    }

    fn smudge(&self, eye: &Eye) -> Option<Fault> {
        let is_smudged = |&square: &Square| {
            self.cursor != square.into() && self.shapes.of(eye.pixels(square)) == Content::Other
        };
        let (square, board) = (Squares::ALL.iter().find(is_smudged)?, self.game.board());
        let detail = format!("{square} is neither empty nor a piece");
        Some(Fault::new(FaultKind::WrongFlips, detail).showing(board, board.with(square, None)))
    }

    /// Takes the reading of the screen, and of all else that is in doubt, that fits the rules best.
    /// It complains only if it knows what was tried. Either way the game goes on from what the
    /// screen shows.
    fn rule(&mut self, log: &MoveLog, outcomes: &[Outcome]) -> Option<Fault> {
        let certain = log.attempt.filter(|_| !log.may_hold_more_moves);
        let before = log.before;
        let mut games = vec![before];
        if self.last_move_is_unknown {
            games.push(position(
                before.board(),
                before.to_move(),
                !before.follows_pass(),
            ));
        }
        let mut rulings = Vec::new();
        for &outcome in outcomes {
            let filled = before.legal_squares() - outcome.board.empty_squares();
            let possible = filled.iter().map(Move::Place).chain([Move::Pass]);
            for attempt in certain.map_or_else(|| possible.collect(), |attempt| vec![attempt]) {
                let rule_on = |&game| (judge(log, game, attempt, outcome), outcome);
                rulings.extend(games.iter().map(rule_on));
            }
        }
        let (Ruling { turns, game, fault }, outcome) = rulings
            .into_iter()
            .min_by_key(|(ruling, _)| ruling.fault.is_some())?;
        self.last_move_is_unknown =
            fault.is_some() || self.last_move_is_unknown && turns.is_empty();
        self.turns.extend(turns);
        self.game = match fault {
            None => game,
            Some(_) => position(
                outcome.board,
                outcome.listens_to.unwrap_or(game.to_move()),
                false,
            ),
        };
        fault.filter(|_| certain.is_some())
    }
}

fn position(board: Board, to_move: Side, follows_pass: bool) -> Game {
    if follows_pass {
        Game::from_position(Rules::OJello, board, to_move.other()).after(Move::Pass)
    } else {
        Game::from_position(Rules::OJello, board, to_move)
    }
}

/// The boards that the screen may be showing, the likeliest first. They differ under the cursor,
/// which can look like a piece on an empty square, and like an empty square on a piece.
fn readings(eye: &Eye, shapes: PieceShapes, cursor: &Blink, known: Board) -> Vec<Board> {
    let read = |board, square| shapes.of(eye.pixels(square)).put(board, square);
    let board = Squares::ALL.iter().fold(known, read);
    let Some(square) = cursor.spot.square() else {
        return vec![board];
    };
    let shown = cursor.shapes.iter().map(|&pixels| shapes.of(pixels));
    let mut boards: Vec<Board> = shown
        .filter(|&look| look != Content::Other)
        .map(|look| look.put(board, square))
        .collect();
    boards.push(board.with(square, known.get(square)));
    boards.sort_by_key(|board| board.get(square) != known.get(square));
    // What was known counts only if the square still shows it at times.
    if boards.len() > 1 && boards[0] != boards[1] {
        boards.remove(0);
    }
    boards.dedup();
    boards
}
