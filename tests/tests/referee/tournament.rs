//! Tournament games of 1977 to 1980, through the reference and through our game.

use othello::{Board, Game, Move, Rules, Side, Strategy};

use crate::listings::{ANOTHER, agreed, machine, transcripts};

/// The text of the table, and for each game the final discs of the first and second player, and
/// the passes.
fn tournament() -> (String, Vec<[u32; 3]>) {
    let table = std::fs::read_to_string(testkit::outside_data("othello/games.tsv")).unwrap();
    let results = table.lines().skip(1).map(|row| {
        let cells: Vec<_> = row.split('\t').collect();
        [1, 2, 3].map(|column| cells[column].parse().unwrap())
    });
    let results: Vec<_> = results.collect();
    assert_eq!(results.len(), 191);
    (table, results)
}

fn discs(board: Board, first: Side) -> [u32; 2] {
    [first, first.other()].map(|side| board.discs(side).len())
}

#[test]
#[ignore = "needs the tournament games"]
fn the_reference_replays_every_game_to_its_score_under_modern_rules() {
    let (table, results) = tournament();
    for (row, result) in table.lines().skip(1).zip(results) {
        let (mut game, mut passes) = (Game::new(Rules::Modern), 0);
        let moves = row.split('\t').next().unwrap();
        for at in (0..moves.len()).step_by(2) {
            passes += u32::from(game.play(Move::Pass).is_ok());
            game.play(Move::Place(moves[at..at + 2].parse().unwrap()))
                .unwrap();
        }
        let [first, second] = discs(game.board(), Side::Black);
        assert!(game.is_over());
        assert_eq!([first, second, passes], result, "{moves}");
    }
}

#[test]
#[ignore = "needs the tournament games"]
fn our_game_plays_every_game_to_its_score() {
    let (table, results) = tournament();
    let reports = agreed(
        &machine(tapes::TRIBUTE_LISTING),
        &transcripts(&table),
        false,
    );
    assert_eq!(reports.len(), results.len());
    for (report, result) in reports.iter().zip(results) {
        assert_eq!(discs(report.last_board.unwrap(), Side::White), result[..2]);
    }
}

#[test]
fn games_with_forced_passes_and_a_wipe_out_reach_their_ends_in_either_program() {
    // The shortest game there is; one with an early pass; and a whole one between our players.
    let mut games = "e6f4e3f6g5d6e7f5c5\nd3c3b3b2f5a3a1c1e3\n".to_owned();
    let mut game = Game::new(Rules::Modern);
    while !game.is_over() {
        let player = if game.to_move() == Side::Black {
            Strategy::Mobility
        } else {
            Strategy::Greedy
        };
        let choice = player.choose(game, 1);
        games += &(choice.to_string() + " ");
        game.play(choice).unwrap();
    }
    for listing in [tapes::TRIBUTE_LISTING, ANOTHER] {
        let reports = agreed(&machine(listing), &transcripts(&games), false);
        let score = |index: usize| discs(reports[index].last_board.unwrap(), Side::White);
        assert_eq!(score(0), [13, 0]);
        assert_eq!(reports[1].turns[8].choice, Move::Pass);
        assert_eq!(score(2), discs(game.board(), Side::Black));
    }
}
