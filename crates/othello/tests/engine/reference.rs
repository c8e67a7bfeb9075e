//! The rules, the players and the reading of transcripts.

use othello::{Board, Direction, Game, Move, Rules, Side, Square, Squares, Strategy, perft};

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

/// Every position of one game, the last included.
fn positions(white: Strategy, black: Strategy, seed: u64) -> Vec<Game> {
    let mut seeds = fastrand::Rng::with_seed(seed);
    let next = |game: &Game| {
        let player = if game.to_move() == Side::White {
            white
        } else {
            black
        };
        let mut next = *game;
        (!game.is_over()).then(|| {
            next.play(player.choose(next, seeds.u64(..))).unwrap();
            next
        })
    };
    std::iter::successors(Some(Game::new(Rules::Modern)), next).collect()
}

fn random_games(count: u64) -> impl Iterator<Item = Vec<Game>> {
    (0..count).map(|seed| positions(Strategy::Random, Strategy::Random, seed))
}

#[test]
fn perft_matches_the_published_counts_to_depth_9() {
    let counts: Vec<_> = (1..=9)
        .map(|d| perft(Game::new(Rules::Modern), d))
        .collect();
    assert_eq!(
        counts,
        [4, 12, 56, 244, 1396, 8200, 55092, 390_216, 3_005_288]
    );
}

#[test]
fn bitboard_flips_match_a_walk_along_each_line() {
    for game in random_games(20).flatten() {
        let (board, side) = (game.board(), game.to_move());
        for from in board.empty_squares().iter() {
            let walked = Direction::ALL.into_iter().flat_map(|direction| {
                let is_other = |&s: &Square| board.get(s) == Some(side.other());
                let line: Vec<_> = from.ray(direction).take_while(is_other).collect();
                let end = from.ray(direction).nth(line.len());
                let is_closed = end.is_some_and(|end| board.get(end) == Some(side));
                if is_closed { line } else { Vec::new() }
            });
            let walked: Squares = walked.collect();
            assert_eq!(board.flips(side, from), walked, "{from} on {board}");
            assert_eq!(game.legal_squares().contains(from), !walked.is_empty());
        }
    }
}

#[test]
fn modern_rules_start_with_black_and_forbid_a_needless_pass() {
    let mut game = Game::new(Rules::Modern);
    assert_eq!(game.to_move(), Side::Black);
    assert_eq!(game.legal_squares().to_string(), "d3 c4 f5 e6");
    assert!(game.play(Move::Pass).is_err());
    assert!(game.play(Move::Place(square("d4"))).is_err());
}

#[test]
fn o_jello_ends_after_two_passes_in_a_row() {
    let mut game = Game::new(Rules::OJello);
    for choice in [Move::Pass, Move::Place(square("d3")), Move::Pass] {
        game.play(choice).unwrap();
        assert!(!game.is_over());
    }
    game.play(Move::Pass).unwrap();
    assert!(game.is_over() && game.legal_squares().is_empty());
    assert_eq!(game.leader(), Some(Side::Black));
}

#[test]
fn only_modern_rules_end_a_blocked_game_at_once() {
    let board = Board::default().with(square("a1"), Some(Side::White));
    let board = board.with(square("h8"), Some(Side::Black));
    let modern = Game::from_position(Rules::Modern, board, Side::White);
    assert!(modern.is_over());
    assert_eq!(modern.leader(), None);
    assert!(!Game::from_position(Rules::OJello, board, Side::White).is_over());
}

#[test]
fn stability_spreads_from_a_corner() {
    let rows = "WWWB.... WW...... B....... ...WB... ...BW... ........ ........ .......B";
    let board: Board = rows.parse().unwrap();
    assert_eq!(
        board.stable_discs(Side::White).to_string(),
        "a1 b1 c1 a2 b2"
    );
    assert_eq!(board.stable_discs(Side::Black).to_string(), "h8");
}

#[test]
fn a_stable_disc_is_never_turned() {
    for games in random_games(200) {
        for side in [Side::White, Side::Black] {
            let mut stable = Squares::NONE;
            for board in games.iter().map(|game| game.board()) {
                stable |= board.stable_discs(side);
                assert_eq!(stable - board.discs(side), Squares::NONE, "{board}");
                if board.empty_squares().is_empty() {
                    assert_eq!(stable, board.discs(side));
                }
            }
        }
    }
}

#[test]
fn greedy_takes_the_most_and_edges_takes_the_outside() {
    let rows = "........ ........ .BW..... ........ ..BBW... ........ ........ ........";
    let game = Game::from_position(Rules::OJello, rows.parse().unwrap(), Side::White);
    assert_eq!(Strategy::Greedy.choose(game, 0), Move::Place(square("b5")));
    assert_eq!(Strategy::Edges.choose(game, 0), Move::Place(square("a3")));
}

#[test]
fn each_player_beats_the_one_before_it() {
    for pair in Strategy::ALL.windows(2) {
        let winners = (0..60).map(|seed| positions(pair[1], pair[0], seed).pop().unwrap().leader());
        let wins = winners
            .filter(|&winner| winner == Some(Side::White))
            .count();
        assert!(
            wins > 30,
            "{} won {wins} of 60 against {}",
            pair[1],
            pair[0]
        );
    }
}

#[test]
fn mobility_plays_the_last_moves_perfectly() {
    fn best_lead(game: Game) -> i32 {
        let count = |side| game.board().discs(side).len() as i32;
        if game.is_over() {
            return count(game.to_move()) - count(game.to_move().other());
        }
        let squares = game.legal_squares().iter();
        let leads = squares.map(|square| -best_lead(game.after(Move::Place(square))));
        leads
            .max()
            .unwrap_or_else(|| -best_lead(game.after(Move::Pass)))
    }
    let late = |game: &Game| game.board().empty_squares().len() == 8 && !game.is_over();
    for game in random_games(10).flatten().filter(late) {
        let chosen = game.after(Strategy::Mobility.choose(game, 0));
        assert_eq!(-best_lead(chosen), best_lead(game));
    }
}
