//! What `check` prints: a table, lines of JSON, or the account of a disagreement.

use othello::{Board, Side, Strategy};
use referee::{Failure, GameReport, Turn, side_by_side};
use serde::Serialize;

/// The sums over the games so far.
#[derive(Default)]
pub struct Totals {
    pub games: usize,
    positions: usize,
    squares_tried: u64,
    white_wins: usize,
    black_wins: usize,
    draws: usize,
}

impl Totals {
    pub fn add(&mut self, report: &GameReport) {
        self.games += 1;
        self.positions += report.turns.len();
        self.squares_tried += u64::from(report.squares_tried);
        match report.last_board.and_then(Board::leader) {
            Some(Side::White) => self.white_wins += 1,
            Some(Side::Black) => self.black_wins += 1,
            None => self.draws += 1,
        }
    }

    /// `opponent` is who played against the computer, if it played.
    pub fn table(&self, opponent: Option<Strategy>) -> String {
        let Self {
            games,
            positions,
            squares_tried,
            white_wins,
            black_wins,
            draws,
        } = self;
        let (whose, wins, losses) = match opponent {
            Some(opponent) => (
                format!("the program's, against {opponent}"),
                black_wins,
                white_wins,
            ),
            None => ("the first player's".to_owned(), white_wins, black_wins),
        };
        format!(
            "games  positions  squares tried  wins  losses  draws\n\
             {games:>5}  {positions:>9}  {squares_tried:>13}  {wins:>4}  {losses:>6}  {draws:>5}\n\
             Every game agrees with the rules. Wins and losses are {whose}.\n"
        )
    }
}

#[derive(Serialize)]
struct GameLine {
    game: usize,
    ok: bool,
    r#final: Option<String>,
    turns: Vec<TurnEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct TurnEntry {
    side: char,
    board: String,
    accepted: Option<Vec<String>>,
    r#move: String,
}

pub fn json(game: usize, report: &GameReport) -> String {
    let entry = |turn: &Turn| TurnEntry {
        side: turn.side.letter(),
        board: turn.board.to_string(),
        accepted: turn
            .accepted
            .map(|squares| squares.iter().map(|square| square.to_string()).collect()),
        r#move: turn.choice.to_string(),
    };
    let line = GameLine {
        game,
        ok: report.failure.is_none(),
        r#final: report.last_board.map(|board| board.to_string()),
        turns: report.turns.iter().map(entry).collect(),
        error: report
            .failure
            .as_ref()
            .map(|failure| failure.fault.to_string()),
    };
    serde_json::to_string(&line).expect("plain data")
}

pub fn disagreement(game: usize, failure: &Failure, turns: &[Turn]) -> String {
    let shown = match failure.fault.boards {
        Some([by_rules, seen]) => {
            side_by_side(&[("By the rules", by_rules), ("On the screen", seen)])
        }
        None => format!("The screen shows:\n{}", failure.machine.text()),
    };
    let moves = match turns {
        [] => "none".to_owned(),
        _ => othello::write_transcript(&turns.iter().map(|turn| turn.choice).collect::<Vec<_>>()),
    };
    format!(
        "Game {game}: {}\n\n{shown}\nMoves:       {moves}\n",
        failure.fault
    )
}
