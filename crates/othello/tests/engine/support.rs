//! Positions for the solver's tests and its benchmark.

use std::path::{Path, PathBuf};

use othello::{Game, Rules, Side, Square, Strategy};

type Scores = Vec<(Square, i32)>;

/// A position of a seeded game with so many empty squares, unless the game ended sooner.
pub fn position(empties: u32, player: Strategy, seed: u64) -> Game {
    let mut chance = fastrand::Rng::with_seed(seed);
    let mut game = Game::new(Rules::Modern);
    while game.board().empty_squares().len() > empties && !game.is_over() {
        let player = if chance.u8(..4) == 0 {
            Strategy::Random
        } else {
            player
        };
        game = game.after(player.choose(game, chance.u64(..)));
    }
    game
}

/// Problems 1 to 19 of the magazine Fforum, each with every move's score, from the outside test data.
pub fn fforum_problems() -> std::io::Result<Vec<(Game, Scores)>> {
    let beside_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let data = std::env::var_os("ASTROJELLO_TEST_DATA").map_or_else(beside_checkout, PathBuf::from);
    let text = std::fs::read_to_string(data.join("othello/endgames.obf"))?;
    let problem = |line: &str| {
        let board = line[..64]
            .replace('X', "B")
            .replace('O', "W")
            .replace('-', ".");
        let side = if &line[65..66] == "X" {
            Side::Black
        } else {
            Side::White
        };
        let scores = line
            .split(';')
            .filter_map(|cell| cell.trim().split_once(':'));
        let scores =
            scores.map(|(square, score)| (square.parse().unwrap(), score.parse().unwrap()));
        (
            Game::from_position(Rules::Modern, board.parse().unwrap(), side),
            scores.collect(),
        )
    };
    Ok(text.lines().map(problem).collect())
}
