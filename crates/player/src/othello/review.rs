//! A game that is being stepped through, with the engine's verdict on each move.

use astrocade::Switches;
use othello::{Advice, Analysis, Move, Review, ReviewedTurn, Side};

use super::scoresheet::Scoresheet;
use super::{Othello, cell_of, cell_played, disc_of, discs_on};
use crate::host::{Host, Task};
use crate::input::Command;
use crate::scene::{Cell, PushButton, ReviewButton, ReviewPanel, Target};

/// How many of the costliest moves are listed.
const COSTLIEST: usize = 4;
/// An estimate that is less than so many discs from the best is too near it to be called a mistake.
const LEAST_MISTAKE: i32 = 3;

pub struct GameReview {
    record: Scoresheet,
    is_over: bool,
    /// The side whose mistakes are the user's, unless both are.
    own_side: Option<Side>,
    /// How many moves have been played in the position that is shown.
    at: usize,
    task: Task<Vec<ReviewedTurn>>,
    /// Whether stepping goes only to the user's mistakes.
    pub shows_mistakes: bool,
    retry: Option<Retry>,
}

/// Another try at the move of the position that is shown.
struct Retry {
    scores: Task<Advice>,
    cursor: Cell,
    tried: Option<Cell>,
}

impl GameReview {
    /// Starts at the last position.
    pub fn new(companion: &Othello, host: &mut dyn Host) -> Option<Self> {
        let record = companion.reviewable()?;
        let mut review = Review::new(record.start(), record.moves());
        Some(Self {
            task: Task::start(host, move || {
                review.advance().ok_or_else(|| review.progress())
            }),
            is_over: record.now().is_over(),
            own_side: companion.own_side(),
            at: record.moves().len(),
            record,
            shows_mistakes: false,
            retry: None,
        })
    }

    /// How many moves have been played in the position that is shown.
    pub fn at(&self) -> usize {
        self.at
    }

    pub fn go_to(&mut self, moves: usize) {
        (self.at, self.retry) = (moves.min(self.record.moves().len()), None);
    }

    /// Left and right step through the game, and up and down through its costliest moves. During
    /// another try they all go through the legal squares.
    pub fn steer(&mut self, direction: Switches) {
        let is_onward = direction.intersects(Switches::RIGHT | Switches::DOWN);
        let legal = self.legal_cells();
        if let Some(retry) = &mut self.retry {
            retry.cursor = round(legal, retry.cursor, is_onward);
        } else if direction.intersects(Switches::UP | Switches::DOWN) {
            self.at = round(self.costliest(), self.at, is_onward);
        } else if let Some(next) = self.step(is_onward) {
            self.at = next;
        }
    }

    /// The position after this one, or before it.
    fn step(&self, is_onward: bool) -> Option<usize> {
        let mut stops = (0..=self.record.moves().len())
            .filter(|&it| !self.shows_mistakes || self.is_mistake(it));
        if is_onward {
            stops.find(|&it| it > self.at)
        } else {
            stops.rfind(|&it| it < self.at)
        }
    }

    /// The verdict on each turn. There are none until they are worked out.
    fn turns(&self) -> &[ReviewedTurn] {
        self.task.result().map_or(&[], Vec::as_slice)
    }

    /// Whether a turn was the user's, and lost enough to learn from.
    fn is_mistake(&self, turn: usize) -> bool {
        self.turns().get(turn).is_some_and(|turn| {
            self.own_side.is_none_or(|side| side == turn.side)
                && turn.loss >= if turn.exact { 1 } else { LEAST_MISTAKE }
        })
    }

    pub fn has_mistakes(&self) -> bool {
        (0..self.turns().len()).any(|turn| self.is_mistake(turn))
    }

    /// Goes to the first of the user's mistakes and keeps to them, or else stops that.
    pub fn toggle_mistakes(&mut self) {
        let first = (0..self.turns().len()).find(|&turn| self.is_mistake(turn));
        self.shows_mistakes = !self.shows_mistakes && first.is_some();
        self.go_to(first.filter(|_| self.shows_mistakes).unwrap_or(self.at));
    }

    /// The turns that lost the most, the worst first.
    fn costliest(&self) -> Vec<usize> {
        let turns = self.turns();
        let is_listed =
            |&turn: &usize| turns[turn].loss > 0 && (!self.shows_mistakes || self.is_mistake(turn));
        let mut worst: Vec<usize> = (0..turns.len()).filter(is_listed).collect();
        worst.sort_by_key(|&turn| std::cmp::Reverse(turns[turn].loss));
        worst.truncate(COSTLIEST);
        worst
    }

    fn legal_cells(&self) -> Vec<Cell> {
        self.record
            .after(self.at)
            .legal_squares()
            .iter()
            .map(cell_of)
            .collect()
    }

    /// Whether a better square was to be had here.
    pub fn can_retry(&self) -> bool {
        self.turns()
            .get(self.at)
            .is_some_and(|it| it.loss > 0 && it.best != Move::Pass)
    }

    pub fn is_retrying(&self) -> bool {
        self.retry.is_some()
    }

    /// Hides the answer and lets the user choose a square, or else shows the answer again.
    pub fn toggle_retry(&mut self, host: &mut dyn Host) {
        let cursor = self.legal_cells().first().copied();
        let cursor = cursor.filter(|_| self.retry.take().is_none() && self.can_retry());
        self.retry = cursor.map(|cursor| {
            let mut analysis = Analysis::new(self.record.after(self.at));
            let scores = Task::start(host, move || analysis.advance().ok_or(0.0));
            Retry {
                scores,
                cursor,
                tried: None,
            }
        });
    }

    /// Tries a cell, or else the one that the cursor is on.
    pub fn try_cell(&mut self, cell: Option<Cell>) {
        if let Some(retry) = &mut self.retry {
            retry.cursor = cell.unwrap_or(retry.cursor);
            retry.tried = Some(retry.cursor);
        }
    }

    /// Turns are numbered as the `review` command numbers them.
    fn name(&self, turn: usize, companion: &Othello) -> String {
        let name = companion.name_of(self.record.after(turn).to_move());
        format!("{}. {name}: {}", turn + 1, self.record.moves()[turn])
    }

    fn verdict(&self) -> String {
        let Some(turn) = self.turns().get(self.at) else {
            return match self.task.result() {
                None => format!("Working it out: {}%", self.task.percent()),
                Some(_) => "The last position".to_owned(),
            };
        };
        let about = if turn.exact { "" } else { "about " };
        let Some(retry) = &self.retry else {
            return match turn.loss {
                0 => "The best move".to_owned(),
                loss => format!("{} was {about}{loss} better", turn.best),
            };
        };
        let Some((cell, advice)) = retry.tried.zip(retry.scores.result()) else {
            return "Find a better move".to_owned();
        };
        match advice.moves.iter().find(|it| cell_of(it.square) == cell) {
            None => format!("{cell} is no legal move"),
            // The review's search and this one may differ by a disc.
            Some(it)
                if Move::Place(it.square) == turn.best || it.score == advice.moves[0].score =>
            {
                format!("Yes, {cell} is best")
            }
            Some(it) => format!(
                "{cell} loses {about}{}. Try again",
                advice.moves[0].score - it.score
            ),
        }
    }

    pub fn panel(&self, companion: &Othello) -> ReviewPanel {
        let (record, at, turns) = (&self.record, self.at, self.turns());
        let (position, played) = (record.after(at), record.moves().get(at));
        let for_white = |side: Side, score: i32| if side == Side::White { score } else { -score };
        let last_lead = turns
            .last()
            .map(|it| for_white(it.side, it.score - it.loss));
        let leads = turns.iter().map(|it| for_white(it.side, it.score));
        let mistake = turns
            .get(at)
            .filter(|it| it.loss > 0 && self.retry.is_none());
        let cost = |turn: usize| (turn, self.name(turn, companion), turns[turn].loss);
        let cell = self
            .retry
            .as_ref()
            .map(|it| it.cursor)
            .or(played.copied().and_then(cell_played));
        let button = |label, button, applies: bool| {
            PushButton::new(label, applies.then_some(Target::Review(button)))
        };
        let retry = if self.is_retrying() {
            "Show answer"
        } else {
            "Try again"
        };
        ReviewPanel {
            board: discs_on(position.board()),
            played: cell.map(|cell| (cell, disc_of(position.to_move()))),
            best: mistake.and_then(|it| cell_played(it.best)),
            open: self.retry.iter().flat_map(|_| self.legal_cells()).collect(),
            heading: match played {
                Some(_) => self.name(at, companion),
                None => companion.describe(record, self.is_over),
            },
            verdict: self.verdict(),
            leads: leads.chain(last_lead).collect(),
            at,
            costliest: self.costliest().into_iter().map(cost).collect(),
            buttons: vec![
                PushButton::new("‹ Back", self.step(false).map(Target::Turn)),
                PushButton::new("Next ›", self.step(true).map(Target::Turn)),
                button("My mistakes", ReviewButton::Mistakes, self.has_mistakes())
                    .urged(self.shows_mistakes),
                button(retry, ReviewButton::Retry, self.can_retry()),
                button(
                    "Play from here",
                    ReviewButton::PlayFromHere,
                    companion.can_play_from(at),
                ),
                PushButton::new("Close", Target::Do(Command::Review)),
            ],
        }
    }
}

/// What comes after something in a ring, or before it; the first, if it is not in the ring.
fn round<T: Copy + PartialEq>(mut ring: Vec<T>, from: T, is_onward: bool) -> T {
    if !is_onward {
        ring.reverse();
    }
    let next = ring.iter().skip_while(|&&it| it != from).nth(1);
    *next.or(ring.first()).unwrap_or(&from)
}
