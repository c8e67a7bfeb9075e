//! What `review` prints of a game or a position: a table, or a line of JSON.

use std::cmp::Reverse;
use std::fmt::Write;

use othello::{Game, GameRecord, ReviewedPosition, ReviewedTurn, Side};
use serde::Serialize;

const COSTLIEST_SHOWN: usize = 3;

#[derive(Serialize)]
struct GameLine {
    game: usize,
    turns: Vec<TurnEntry>,
}

/// A position is a turn whose move is still to be made.
#[derive(Serialize)]
struct TurnEntry {
    side: char,
    board: String,
    r#move: Option<String>,
    best: String,
    score: i32,
    loss: Option<i32>,
    exact: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    moves: Vec<MoveEntry>,
}

#[derive(Serialize)]
struct MoveEntry {
    r#move: String,
    score: i32,
}

pub fn game_json(number: usize, turns: &[ReviewedTurn]) -> String {
    let entry = |turn: &ReviewedTurn| TurnEntry {
        side: turn.side.letter(),
        board: turn.board.to_string(),
        r#move: Some(turn.played.to_string()),
        best: turn.best.to_string(),
        score: turn.score,
        loss: Some(turn.loss),
        exact: turn.exact,
        moves: Vec::new(),
    };
    json_line(number, turns.iter().map(entry).collect())
}

pub fn position_json(number: usize, game: Game, review: &ReviewedPosition) -> String {
    let moves = review.moves.iter().map(|&(choice, score)| MoveEntry {
        r#move: choice.to_string(),
        score,
    });
    let turn = review.moves.first().map(|&(best, score)| TurnEntry {
        side: game.to_move().letter(),
        board: game.board().to_string(),
        r#move: None,
        best: best.to_string(),
        score,
        loss: None,
        exact: review.exact,
        moves: moves.collect(),
    });
    json_line(number, turn.into_iter().collect())
}

fn json_line(game: usize, turns: Vec<TurnEntry>) -> String {
    serde_json::to_string(&GameLine { game, turns }).expect("plain data") + "\n"
}

pub fn game_table(number: usize, record: &GameRecord, turns: &[ReviewedTurn]) -> String {
    let mut table = format!(
        "Game {number}, {}. ~ marks an estimate.\nturn  side   move  best  score  loss\n",
        standing(record)
    );
    for (number, turn) in (1..).zip(turns) {
        let (side, played) = (turn.side.to_string(), turn.played.to_string());
        let score = format!("{}{:+}", about(turn.exact), turn.score);
        let (best, loss) = match turn.loss {
            0 => Default::default(),
            loss => (
                turn.best.to_string(),
                format!("{}{loss}", about(turn.exact)),
            ),
        };
        let row = format!("{number:>4}  {side}  {played:<4}  {best:<4}  {score:>5}  {loss:>4}");
        let _ = writeln!(table, "{}", row.trim_end());
    }
    let mut costly: Vec<_> = (1..).zip(turns).filter(|(_, turn)| turn.loss > 0).collect();
    costly.sort_by_key(|(_, turn)| Reverse(turn.loss));
    for (number, turn) in costly.into_iter().take(COSTLIEST_SHOWN) {
        let (side, played, best) = (turn.side, turn.played, turn.best);
        let loss = format!("{}{}", about(turn.exact), turn.loss);
        let _ = writeln!(
            table,
            "Turn {number}: {side}'s {played} cost {loss}; {best} was best."
        );
    }
    table
}

pub fn position_table(number: usize, record: &GameRecord, review: &ReviewedPosition) -> String {
    let heading = format!("Position {number}, {}.", standing(record));
    let Some(&(best, best_score)) = review.moves.first() else {
        return heading + " The game is over.\n";
    };
    let (side, mark) = (record.start().to_move(), about(review.exact));
    let mut table = format!("{heading} {side} to move.\nmove  score\n");
    for (choice, score) in &review.moves {
        let _ = writeln!(
            table,
            "{:<4}  {:>5}",
            choice.to_string(),
            format!("{mark}{score:+}")
        );
    }
    let how = if review.exact {
        "exactly"
    } else {
        "an estimated"
    };
    format!("{table}The best move is {best}, at {how} {best_score:+}.\n")
}

/// The rules, and the discs after the last move.
fn standing(record: &GameRecord) -> String {
    let [black, white] =
        [Side::Black, Side::White].map(|side| record.last_board().discs(side).len());
    format!(
        "{} rules: Black {black}, White {white}",
        record.rules().name()
    )
}

fn about(is_exact: bool) -> &'static str {
    if is_exact { "" } else { "~" }
}
