//! A finished game that is being stepped through, with the engine's verdict on each move.

use astrocade::Switches;
use othello::{Review, ReviewedTurn, Side};

use super::follower::Follower;
use super::scoresheet::Scoresheet;
use super::{Othello, cell_played, disc_of, discs_on};
use crate::host::{Host, Task};
use crate::input::Command;
use crate::scene::{PushButton, ReviewPanel, Target};

/// How many of the costliest moves are listed.
const COSTLIEST: usize = 4;

pub struct GameReview {
    record: Scoresheet,
    /// How many moves have been played in the position that is shown.
    at: usize,
    task: Task<Vec<ReviewedTurn>>,
}

impl GameReview {
    /// Starts at the last position.
    pub fn new(companion: &Othello, host: &mut dyn Host) -> Option<Self> {
        let record = companion.game.finished()?.clone();
        let mut review = Review::new(record.start(), record.moves());
        let task = Task::start(host, move || {
            review.advance().ok_or_else(|| review.progress())
        });
        let at = record.moves().len();
        Some(Self { record, at, task })
    }

    pub fn go_to(&mut self, moves: usize) {
        self.at = moves.min(self.record.moves().len());
    }

    /// Goes on by a move, and from the end to the start.
    pub fn go_round(&mut self) {
        self.at = (self.at + 1) % (self.record.moves().len() + 1);
    }

    /// Left and right step through the game, and up and down through its costliest moves.
    pub fn steer(&mut self, direction: Switches) {
        let mut turns = self.costliest();
        match direction {
            Switches::LEFT => return self.go_to(self.at.saturating_sub(1)),
            Switches::RIGHT => return self.go_to(self.at + 1),
            Switches::UP => turns.reverse(),
            Switches::DOWN => {}
            _ => return,
        }
        let next = turns.iter().skip_while(|&&turn| turn != self.at).nth(1);
        self.at = *next.or(turns.first()).unwrap_or(&self.at);
    }

    /// The verdict on each turn. There are none until they are worked out.
    fn turns(&self) -> &[ReviewedTurn] {
        self.task.result().map_or(&[], Vec::as_slice)
    }

    /// The turns that lost the most, the worst first.
    fn costliest(&self) -> Vec<usize> {
        let turns = self.turns();
        let mut worst: Vec<usize> = (0..turns.len()).filter(|&it| turns[it].loss > 0).collect();
        worst.sort_by_key(|&turn| std::cmp::Reverse(turns[turn].loss));
        worst.truncate(COSTLIEST);
        worst
    }

    fn name(&self, turn: usize, game: &Follower) -> String {
        let record = &self.record;
        let earlier = turn + usize::from(record.start().to_move() == Side::Black);
        let number = earlier / 2 + 1;
        let name = game.name_of(record.after(turn).to_move());
        format!("{number}. {name}: {}", record.moves()[turn])
    }

    fn verdict(&self) -> String {
        match (self.task.result(), self.turns().get(self.at)) {
            (None, _) => format!("Working it out: {}%", self.task.percent()),
            (_, None) => "The last position".to_owned(),
            (_, Some(turn)) if turn.loss == 0 => "The best move".to_owned(),
            (_, Some(turn)) => {
                let about = if turn.exact { "" } else { "about " };
                format!("{} was {about}{} better", turn.best, turn.loss)
            }
        }
    }

    pub fn panel(&self, companion: &Othello) -> ReviewPanel {
        let (record, at, turns, game) = (&self.record, self.at, self.turns(), &companion.game);
        let (position, played, [white, black]) =
            (record.after(at), record.moves().get(at), record.score());
        let for_white = |side: Side, score: i32| if side == Side::White { score } else { -score };
        let last_lead = turns
            .last()
            .map(|it| for_white(it.side, it.score - it.loss));
        let leads = turns.iter().map(|it| for_white(it.side, it.score));
        let mistake = turns.get(at).filter(|it| it.loss > 0);
        let cost = |turn: usize| (turn, self.name(turn, game), turns[turn].loss);
        ReviewPanel {
            board: discs_on(position.board()),
            played: played.and_then(|&it| Some((cell_played(it)?, disc_of(position.to_move())))),
            best: mistake.and_then(|it| cell_played(it.best)),
            heading: match played {
                Some(_) => self.name(at, game),
                None => format!("{}, {white}–{black}", game.result(record)),
            },
            verdict: self.verdict(),
            leads: leads.chain(last_lead).collect(),
            at,
            costliest: self.costliest().into_iter().map(cost).collect(),
            buttons: vec![
                PushButton::new("‹ Back", at.checked_sub(1).map(Target::Turn)),
                PushButton::new("On ›", played.map(|_| Target::Turn(at + 1))),
                companion.button(Command::CopyMoves),
                PushButton::new("Close", Target::Back),
            ],
        }
    }
}
