//! Games against our opponents, and learning from a game.

use othello::{Game, Move, Opponent, Rules, Side, Strategy, write_pgn, write_transcript};
use player::{Button, Command, Request};
use testkit::habits::{Habits, perkins_listing};

use super::{Home, User};

impl User {
    fn at_the_question(listing: Option<&str>) -> Self {
        let mut user = Self::start(&Home::default(), listing.map(str::as_bytes), false);
        user.until_title("how many players");
        user
    }

    fn against(listing: Option<&str>, opponent: &str, part: &str) -> Self {
        let mut user = Self::at_the_question(listing);
        user.choose(&["New game", opponent, part]);
        user.until_title("your move");
        user
    }

    fn is_at_the_end(&self) -> bool {
        self.player.title().contains("game over")
    }

    /// Opens a game, and waits for the engine's verdicts.
    fn until_reviewed(&mut self) {
        self.until(20_000, |user| user.is_told("The last position"));
    }
}

/// The first listing from a seed on whose opening is mirrored, or is not.
fn listing_with(is_mirrored: bool, seed: u64) -> String {
    let mut habits = (seed..seed + 100).map(Habits::from_seed);
    habits
        .find(|it| it.is_mirrored() == is_mirrored)
        .unwrap()
        .listing()
}

/// With a few passes by choice, if it is `careless`.
fn random_game(seed: u64, length: usize, is_careless: bool) -> Vec<Move> {
    let (mut game, mut chance) = (Game::new(Rules::OJello), fastrand::Rng::with_seed(seed));
    let next = || {
        let passes = is_careless && !game.follows_pass() && chance.u8(..6) == 0;
        let choice = if passes {
            Move::Pass
        } else {
            Strategy::Random.choose(game, chance.u64(..))
        };
        game.play(choice).ok().map(|()| choice)
    };
    std::iter::from_fn(next).take(length).collect()
}

#[test]
fn each_opponent_plays_either_colour_of_any_such_program_while_the_user_keeps_one_pad() {
    for (seed, opponent) in (0..).zip(Opponent::ALL) {
        let listing = if seed < 2 {
            perkins_listing()
        } else {
            listing_with(false, 10 * seed)
        };
        let side = [Side::Black, Side::White][seed as usize % 2];
        let mut user = User::against(Some(&listing), opponent.name(), &format!("Play {side}"));
        for turn in 0..3 {
            assert_eq!(user.game().to_move(), side);
            let (moves, square) = (
                user.moves().len(),
                user.game().legal_squares().iter().next().unwrap(),
            );
            if turn == 0 && seed < 2 {
                user.play_by_pad();
            } else {
                user.play_by_pointer();
            }
            assert_eq!(
                (user.moves()[moves], user.moves().len()),
                (Move::Place(square), moves + 2)
            );
        }
        assert!(
            user.is_told(opponent.name()) && user.logged("Referee") == 0,
            "{opponent:?}"
        );
    }
}

#[test]
fn a_game_against_an_opponent_is_taken_back_reloaded_finished_and_counted_once() {
    let mut user = User::against(None, "Duda", "Play Black");
    let first = user.moves();
    user.command(Command::TakeBack);
    assert!(user.is_told("no move to take back"));
    user.play_by_pad();
    let (second, mut user) = (user.moves(), user.again());
    user.until_title("your move");
    user.command(Command::TakeBack);
    user.wait(200);
    assert_eq!(user.moves(), first);
    user.command(Command::Redo);
    user.wait(200);
    assert_eq!(user.moves(), second);
    while !user.is_at_the_end() {
        user.play_by_pointer();
    }
    let record = match user.game().leader() {
        Some(Side::Black) => "Duda 1 won, 0 lost",
        Some(Side::White) => "Duda 0 won, 1 lost",
        None => "Duda 0 won, 0 lost, 1 drawn",
    };
    user.command(Command::SaveState);
    user.wait(60);
    user.taps(&[Button::South]);
    user.until_title("your move");
    assert!(
        user.moves().len() == 1 && user.is_told("Duda 4, You 1"),
        "a rematch"
    );
    user.choose(&["Library", "Your record"]);
    assert!(
        user.menu().contains(record) && user.menu().contains("Frey no game yet"),
        "{}",
        user.menu()
    );
}

#[test]
fn the_user_cannot_disturb_a_watched_game_and_can_take_it_over() {
    let mut user = User::at_the_question(None);
    user.choose(&["New game", "Novice", "Watch", "Maggs"]);
    while user.moves().len() < 8 {
        user.taps(&[Button::DPadUp, Button::South]);
    }
    assert!(!user.moves().contains(&Move::Pass) && user.logged("Referee") == 0);
    let watched = user.moves();
    user.click(&format!("Review {}", watched[5]));
    user.click("Play from here");
    user.until_title("your move");
    assert!(user.moves() == watched[..5] && user.is_told("Novice"));
    user.play_by_pad();
    assert_eq!((user.moves().len(), user.library().len()), (7, 2));
}

#[test]
fn two_people_can_share_one_pad() {
    let mut user = User::at_the_question(None);
    user.choose(&["New game", "Two people"]);
    user.until_title("White to move");
    for turn in 0..4 {
        let square = user.game().legal_squares().iter().next().unwrap();
        user.play_by_pad();
        assert_eq!(user.moves()[turn..], [Move::Place(square)]);
    }
}

#[test]
fn a_game_that_is_opened_is_replayed_for_review_and_comes_out_as_it_went_in() {
    for (seed, length) in [(1, 70), (2, 9), (3, 14)] {
        let moves = random_game(seed, length, seed > 1);
        let (transcript, pgn) = (
            write_transcript(&moves),
            write_pgn(&moves, ["White", "Black"]),
        );
        let mut user = match seed {
            1 => User::in_a_game(),
            2 => User::at_the_question(Some(&perkins_listing())),
            _ => User::at_the_question(Some(&listing_with(true, 0))),
        };
        user.drop_file(
            "/here/club night",
            if seed == 2 { &transcript } else { &pgn }.as_str(),
        );
        user.until_reviewed();
        for (row, text) in [("Copy moves", transcript), ("Copy as PGN", pgn)]
            .into_iter()
            .skip(usize::from(seed == 3))
        {
            user.requests();
            user.taps(&[Button::South]);
            user.choose(&["Copy or export", row]);
            assert_eq!(user.requests(), [Request::Copy(text)]);
        }
        assert!(user.player.title().contains("club night"));
    }
}

#[test]
fn of_a_file_of_games_the_user_chooses_one_and_hears_of_one_that_is_broken() {
    let mut user = User::in_a_game();
    user.drop_file("/here/games.txt", "f5d6c3\nf5f6e6f4\nf5a1\n");
    assert!(
        user.logged("games.txt: line 3") == 1 && user.menu().starts_with("Which game?"),
        "{}",
        user.menu()
    );
    user.choose(&["Game 2"]);
    user.until_reviewed();
    user.click("Close");
    assert_eq!(write_transcript(&user.moves()), "c5 c6 d6 c4");
}

#[test]
fn a_review_steps_through_own_mistakes_lets_each_be_tried_again_and_branches() {
    let mut user = User::in_a_game();
    for _ in 0..8 {
        user.play_by_pointer();
    }
    let moves = user.moves();
    user.command(Command::Review);
    user.until_reviewed();
    user.command(Command::TakeBack);
    assert!(user.is_told("Close the review first"));
    user.click("My mistakes");
    let mut seen = Vec::new();
    for _ in 0..8 {
        let status = user.player.narration().status;
        let (number, rest) = status.split_once(". You: ").expect(&status);
        let turn = number.parse::<usize>().unwrap() - 1;
        assert!(
            rest.starts_with(&moves[turn].to_string()) && rest.contains(" better"),
            "{status}"
        );
        seen.push((turn, rest[4..6].to_owned()));
        user.taps(&[Button::DPadRight]);
    }
    let (turn, best) = seen.pop().unwrap();
    user.click("Try again");
    assert!(!user.is_told(&best));
    user.click(&moves[turn].to_string());
    user.until_told("Try again");
    user.click(&best);
    user.until_told(&format!("Yes, {best} is best"));
    user.click("Play from here");
    user.until_title("your move");
    assert_eq!(user.moves(), moves[..turn]);
    user.click(&best);
    user.until_past(turn);
    assert_eq!(user.library().len(), 2);
}

#[test]
fn an_illegal_move_says_why_and_taking_back_a_move_on_its_way_takes_no_other() {
    let mut user = User::in_a_game();
    user.taps(&[Button::South]);
    assert!(user.is_told("e4 is taken"));
    user.wait(200);
    user.play_by_pointer();
    let moves = user.moves();
    user.click("a8");
    assert!(user.is_told("a8 turns nothing"));
    user.wait(400);
    for ticks in 0..12 {
        user.click(
            &user
                .game()
                .legal_squares()
                .iter()
                .last()
                .unwrap()
                .to_string(),
        );
        user.wait(4 * ticks);
        user.command(Command::TakeBack);
        user.wait(100);
        assert_eq!(user.moves(), moves, "{ticks}");
    }
    user.taps(&[Button::DPadUp; 4]);
    user.until_told("off the board");
}

#[test]
fn a_stored_game_keeps_its_opponent_and_its_result() {
    let home = Home::default();
    let entry = include_bytes!("../fixtures/against-duda-v1.state");
    home.put(player::Folder::States, "game.state", entry);
    let mut user = User::start(&home, None, false);
    user.choose(&["Library", "Your record"]);
    assert!(
        user.menu().contains("Duda 1 won, 0 lost"),
        "{}",
        user.menu()
    );
    user.taps(&[Button::Start]);
    user.command(Command::TakeBack);
    user.close();
    let mut user = user.again();
    user.until_title("your move");
    assert!(user.is_told("Duda") && user.game().to_move() == Side::Black);
}
