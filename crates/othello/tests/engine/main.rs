//! The solver, the estimates and the review, against brute force and published scores.

mod files;
mod reference;
mod support;

use files::read_games;
use othello::{
    Analysis, Board, Game, Move, Opponent, Reason, Review, Rules, Side, Square, Strategy, solve,
    write_transcript,
};
use support::position;

/// The three games again, as plainly as they can be written.
#[derive(Clone, Copy)]
struct Model {
    rules: Rules,
    board: Board,
    side: Side,
    placed: [u32; 2],
    passes: u32,
}

impl Model {
    fn new(rules: Rules) -> Self {
        let (board, side) = match rules {
            Rules::Reversi => (Board::default(), Side::Black),
            Rules::OJello => (Board::OPENING, Side::White),
            Rules::Modern => (Board::OPENING, Side::Black),
        };
        Self {
            rules,
            board,
            side,
            placed: [0; 2],
            passes: 0,
        }
    }

    fn moves(self) -> Vec<Move> {
        let empty = self.board.empty_squares();
        if self.passes == 2 || empty.is_empty() {
            return Vec::new();
        }
        let is_legal = |&square: &Square| match self.rules {
            Rules::Reversi if self.placed[self.side as usize] == 32 => false,
            Rules::Reversi if empty.len() > 60 => [square.column(), square.row()]
                .iter()
                .all(|n| (3..5).contains(n)),
            _ => !self.board.flips(self.side, square).is_empty(),
        };
        let mut moves: Vec<_> = empty.iter().filter(is_legal).map(Move::Place).collect();
        if moves.is_empty() || self.rules == Rules::OJello {
            moves.push(Move::Pass);
        }
        moves
    }

    fn after(mut self, choice: Move) -> Self {
        self.passes += 1;
        if let Move::Place(square) = choice {
            self.board = self.board.after(self.side, square);
            self.placed[self.side as usize] += 1;
            self.passes = 0;
        }
        self.side = self.side.other();
        self
    }

    /// Minimax, with nothing pruned.
    fn score(self) -> i32 {
        let scores = self
            .moves()
            .into_iter()
            .map(|choice| -self.after(choice).score());
        scores.max().unwrap_or_else(|| {
            let count = |side| self.board.discs(side).len() as i32;
            let lead = count(self.side) - count(self.side.other());
            lead + lead.signum() * self.board.empty_squares().len() as i32
        })
    }
}

/// The turns of a game of random moves.
fn random_game(rules: Rules, seed: u64) -> Vec<(Model, Move)> {
    let mut chance = fastrand::Rng::with_seed(seed);
    let (mut model, mut turns) = (Model::new(rules), Vec::new());
    while let Some(choice) = chance.choice(model.moves()) {
        turns.push((model, choice));
        model = model.after(choice);
    }
    turns
}

fn transcript(turns: &[(Model, Move)]) -> String {
    write_transcript(&turns.iter().map(|turn| turn.1).collect::<Vec<_>>())
}

/// Reviews a game from its text, and holds the last turns against brute force.
fn check_review(turns: &[(Model, Move)], empties: u32) {
    let records = read_games(transcript(turns), Some(turns[0].0.rules)).unwrap();
    let review = Review::of(&records[0]).finish();
    assert_eq!(review.len(), turns.len());
    for (turn, &(model, played)) in review.iter().zip(turns) {
        assert_eq!(
            (turn.side, turn.board, turn.played),
            (model.side, model.board, played)
        );
        assert!(
            turn.loss >= 0 && model.moves().contains(&turn.best),
            "{turn:?}"
        );
        assert_eq!(turn.exact, model.board.empty_squares().len() <= 16);
        if model.board.empty_squares().len() <= empties {
            assert_eq!(turn.score, model.score(), "{turn:?}");
            assert_eq!(turn.score, -model.after(turn.best).score(), "{turn:?}");
            assert_eq!(
                turn.score - turn.loss,
                -model.after(played).score(),
                "{turn:?}"
            );
        }
    }
}

#[test]
fn every_moves_score_matches_brute_force() {
    for seed in 0..120 {
        let game = position(seed as u32 % 10 + 1, Strategy::Random, seed);
        let model = Model {
            board: game.board(),
            side: game.to_move(),
            ..Model::new(Rules::Modern)
        };
        assert_eq!(solve(game), model.score(), "{game:?}");
        let advice = Analysis::new(game).finish();
        assert!(advice.exact && advice.moves.is_sorted_by_key(|rated| -rated.score));
        assert_eq!(advice.moves.len() as u32, game.legal_squares().len());
        for rated in advice.moves {
            assert_eq!(
                rated.score,
                -model.after(Move::Place(rated.square)).score(),
                "{game:?}"
            );
            assert_eq!(rated.reason == Reason::ExactWin, rated.score > 0);
        }
    }
}

#[test]
#[ignore = "needs the outside test data"]
fn every_move_of_the_fforum_problems_has_its_published_score() {
    let problems = support::fforum_problems().unwrap();
    assert_eq!(problems.len(), 19);
    for (game, mut published) in problems {
        assert_eq!(solve(game), published[0].1);
        let advice = Analysis::new(game).finish();
        let mut found: Vec<_> = advice
            .moves
            .iter()
            .map(|rated| (rated.square, rated.score))
            .collect();
        found.sort();
        published.sort();
        assert_eq!((found, advice.exact), (published, true));
    }
}

#[test]
fn a_modern_review_matches_brute_force() {
    check_review(&random_game(Rules::Modern, 1), 9);
}

#[test]
fn in_o_jello_best_play_may_pass() {
    let games = (0..).map(|seed| random_game(Rules::OJello, seed));
    check_review(
        &games.into_iter().find(|turns| turns.len() > 66).unwrap(),
        7,
    );
}

#[test]
fn in_reversi_the_search_knows_who_will_run_out_of_discs() {
    let limit_matters = |(model, _): &(Model, Move)| {
        let unlimited = Model {
            rules: Rules::Modern,
            ..*model
        };
        model.board.empty_squares().len() == 8 && model.score() != unlimited.score()
    };
    let games = (0..).map(|seed| random_game(Rules::Reversi, seed));
    for turns in games
        .filter(|turns| turns.iter().any(limit_matters))
        .take(2)
    {
        check_review(&turns, 9);
    }
}

#[test]
fn reversi_starts_in_the_centre_and_refuses_a_33rd_disc() {
    let read = |text: &str| read_games(text, Some(Rules::Reversi));
    assert!(read("d4 d5 e4 e5 d6").is_ok() && read("d4 d5 e5 e4 d6").is_ok());
    assert_eq!(
        read("d4 d5 d6").unwrap_err(),
        "line 1, move 3: d6 is not a legal move"
    );

    let is_spent = |(model, _): &(Model, Move)| {
        model.placed[model.side as usize] == 32 && !model.board.legal_squares(model.side).is_empty()
    };
    let mut games = (0..).map(|seed| random_game(Rules::Reversi, seed));
    let turns = games.find(|turns| turns.iter().any(is_spent)).unwrap();
    let text = transcript(&turns);
    let unwritten = read(&text.replace("pass", "")).unwrap();
    assert!(text.starts_with(&write_transcript(unwritten[0].moves())));
    assert_eq!(
        unwritten[0].last_board(),
        read(&text).unwrap()[0].last_board()
    );
}

#[test]
fn a_written_game_is_read_back_with_its_passes() {
    for turns in (0..200)
        .map(|seed| random_game(Rules::OJello, seed))
        .filter(|turns| turns.len() > 2)
    {
        let moves: Vec<_> = turns.iter().map(|turn| turn.1).collect();
        let text = write_transcript(&moves);
        assert_eq!(read_games(&text, None).unwrap()[0].moves(), moves);
    }
}

#[test]
fn only_a_pass_by_choice_makes_a_game_o_jellos() {
    let rules = |text| read_games(text, None).unwrap()[0].rules();
    assert_eq!([rules("f5 d6"), rules("c5 e6")], [Rules::Modern; 2]);
    assert_eq!([rules("c5 pass e3"), rules("pass f5")], [Rules::OJello; 2]);
    assert!(read_games("c5 pass e3", Some(Rules::Modern)).is_err());
}

#[test]
fn a_review_in_slices_is_the_same_as_one_from_text() {
    let record = &read_games("c5 e6 pass c4 pass pass", None).unwrap()[0];
    let mut review = Review::new(Game::new(Rules::OJello), record.moves());
    let mut progress = vec![review.progress()];
    while review.advance().is_none() {
        progress.push(review.progress());
    }
    assert!(progress.len() > 30 && progress.is_sorted() && review.progress() >= 1.0);
    assert_eq!(review.advance(), Some(Review::of(record).finish()));
}

#[test]
fn an_analysis_pauses_often_and_can_change_threads() {
    let mut analysis = Analysis::new(position(40, Strategy::Squares, 0));
    assert!((0..20).all(|_| analysis.advance().is_none()));
    let advice = std::thread::spawn(|| analysis.finish()).join().unwrap();
    assert_eq!(
        advice,
        Analysis::new(position(40, Strategy::Squares, 0)).finish()
    );
}

#[test]
fn a_hint_names_a_corner_taken_and_one_given_up() {
    let rows = "........ .W...... ..B..... ...BW... ...WBB.. .....W.. ........ ........";
    let game = Game::from_position(Rules::Modern, rows.parse().unwrap(), Side::Black);
    let best = Analysis::new(game).finish().moves;
    let corner = best
        .iter()
        .find(|rated| rated.square.to_string() == "a1")
        .unwrap();
    assert_eq!(corner.reason.to_string(), "takes a corner");

    let rows = "........ ........ ..W..... ...BW... ...WW... .....W.. ........ ........";
    let game = Game::from_position(Rules::Modern, rows.parse().unwrap(), Side::Black);
    let moves = Analysis::new(game).finish().moves;
    let blunder = moves
        .iter()
        .find(|rated| rated.square.to_string() == "b2")
        .unwrap();
    assert_eq!(blunder.reason, Reason::GivesCorner);
}

#[test]
#[ignore = "solves 60 positions of 18 empty squares"]
fn estimates_are_in_discs() {
    // The fit saw only seeds below these.
    let games = (10_000..10_060).map(|seed| position(18, Strategy::Squares, seed));
    let pairs = games.filter_map(|game| {
        Some((
            Analysis::new(game).finish().moves.first()?.score,
            solve(game),
        ))
    });
    let pairs: Vec<_> = pairs.collect();
    let sum = |term: fn(i32, i32) -> i32| {
        f64::from(
            pairs
                .iter()
                .map(|&(guess, truth)| term(guess, truth))
                .sum::<i32>(),
        )
    };
    let error = sum(|guess, truth| (guess - truth).abs()) / pairs.len() as f64;
    let slope = sum(|guess, truth| guess * truth) / sum(|guess, _| guess * guess);
    println!("mean error {error:.1} discs, slope {slope:.2}");
    assert!(error < 6.0 && (0.85..1.15).contains(&slope));
}

#[test]
fn an_opponent_moves_legally_and_perfectly_from_where_it_says() {
    for (seed, opponent) in (0..60).zip(Opponent::ALL.into_iter().cycle()) {
        let empties = match opponent {
            Opponent::Master if seed == 5 => 18,
            Opponent::Master | Opponent::Expert => 12,
            _ => 5 + seed as u32 % 50,
        };
        let game = position(empties, Strategy::Squares, seed);
        let choice = opponent.think(game, seed).finish();
        assert!(game.is_over() || game.allows(choice), "{opponent:?}");
        if matches!(opponent, Opponent::Master | Opponent::Expert) && !game.is_over() {
            assert_eq!(
                -solve(game.after(choice)),
                solve(game),
                "{opponent:?} {seed}"
            );
        }
    }
}

#[test]
fn a_depth_that_runs_away_is_abandoned() {
    for board in [
        ".....W..BW.WWW..BWWWWW..BWWWWW..BWWWW...BWBWWW..BWBBW...BWWWWW..",
        "..W.BBBB...W.WB..WWWWWBW..WWWWB...WWBWBB..WWWBBW....W...........",
    ] {
        let game = Game::from_position(Rules::OJello, board.parse().unwrap(), Side::Black);
        let mut thought = Opponent::Master.think(game, 5);
        let choice = (0..700).find_map(|_| thought.advance());
        assert!(choice.is_some_and(|it| game.allows(it)), "{board}");
    }
}
