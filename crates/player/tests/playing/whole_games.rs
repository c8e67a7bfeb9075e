//! A whole game, with a hint, a take-back and the review, by one device alone.

use othello::{Move, Square};

use super::*;

/// How each step is taken on a device.
struct Way {
    answer: fn(&mut User),
    /// With no square, passes.
    play: fn(&mut User, Option<Square>),
    /// One of the game's commands, by its label.
    ask: fn(&mut User, &str),
    retry: fn(&mut User),
    try_square: fn(&mut User, Square),
    close_review: fn(&mut User),
    /// What the user must never be told, as it belongs to other devices.
    foreign: &'static [&'static str],
}

fn play_a_whole_game(user: &mut User, way: &Way) {
    let check_words = |user: &User| {
        let told = user.player.narration().status;
        assert!(
            !way.foreign.iter().any(|word| told.contains(word)),
            "{told}"
        );
    };
    let turn = |user: &mut User, square: Option<Square>| {
        let moves = user.moves().len();
        check_words(user);
        (way.play)(user, square);
        user.until_past(moves);
        assert_eq!(user.moves()[moves], square.map_or(Move::Pass, Move::Place));
    };
    let first_square = |user: &User| user.game().legal_squares().iter().next();
    user.until_title("how many players");
    (way.answer)(user);
    user.until_title("your move, 2-2");
    (0..4).for_each(|_| turn(user, first_square(user)));

    let before = user.moves();
    (way.ask)(user, "Hint");
    user.until_told("Hint: ");
    let told = user.player.narration().status;
    turn(
        user,
        Some(told.split("Hint: ").nth(1).unwrap()[..2].parse().unwrap()),
    );
    (way.ask)(user, "Take back");
    user.until_title("your move");
    assert_eq!(user.moves(), before);
    while !user.player.title().contains("game over") {
        turn(user, first_square(user));
    }
    assert!(user.game().is_over() && user.shows("GAME OVER"));
    check_words(user);

    let moves = user.moves();
    (way.ask)(user, "Review");
    user.home.work(u32::MAX);
    user.until_told("The last position");
    check_words(user);
    (way.retry)(user);
    user.until_told("Find a better move");
    let told = user.player.narration().status;
    let number: usize = told.split('.').next().unwrap().parse().unwrap();
    let mut game = othello::Game::new(othello::Rules::OJello);
    moves[..number - 1]
        .iter()
        .for_each(|&it| game.play(it).unwrap());
    let square = game.legal_squares().iter().next().unwrap();
    (way.try_square)(user, square);
    user.home.work(u32::MAX);
    assert!(user.is_told(&format!("{square} loses")) || user.is_told(&format!("{square} is best")));
    (way.close_review)(user);
    assert_eq!(user.moves(), moves);
}

#[test]
fn by_touch_on_a_phone() {
    let mut user = User::start(&Home::default(), None, false);
    (user.pointer, user.size) = (Pointer::Finger(3), (390, 844));
    let way = Way {
        answer: |user| user.click("One player"),
        play: |user, square| user.click(&square.map_or("Pass".to_owned(), |it| it.to_string())),
        ask: User::click,
        retry: |user| {
            user.click("My mistakes");
            user.click("Try again");
        },
        try_square: |user, square| user.click(&square.to_string()),
        close_review: |user| user.click("Close"),
        foreign: &["Enter", "Esc", "Space", "lick", "D-pad", "Start"],
    };
    play_a_whole_game(&mut user, &way);
}

#[test]
fn by_pad() {
    let mut user = User::start(&Home::default(), None, false);
    user.plug_pad();
    let way = Way {
        answer: User::answer_one_player,
        play: |user, square| {
            if let Some(square) = square {
                user.steer_to(square);
            }
            user.taps(&[Button::South]);
        },
        ask: |user, label| user.choose(&[label]),
        retry: |user| {
            for row in ["Only my mistakes", "Try this move again"] {
                user.taps(&[Button::South]);
                user.choose(&[row]);
            }
        },
        try_square: |user, _| user.taps(&[Button::South]),
        close_review: |user| user.taps(&[Button::East, Button::East]),
        foreign: &["Enter", "Esc", "Space", "lick", "Tap"],
    };
    play_a_whole_game(&mut user, &way);
}

fn enter(user: &mut User) {
    user.key("Enter", Some('\r'), 4);
}

#[test]
fn by_keyboard() {
    let mut user = User::start(&Home::default(), None, false);
    let way = Way {
        answer: |user| {
            user.key("Digit1", Some('1'), 4);
            enter(user);
        },
        play: |user, square| {
            let (right, down) = square.map_or((0, 0), |it| (it.column() - 4, it.row() - 3));
            for (steps, back, on) in [
                (right, "ArrowLeft", "ArrowRight"),
                (down, "ArrowUp", "ArrowDown"),
            ] {
                (0..steps.abs()).for_each(|_| user.key(if steps < 0 { back } else { on }, None, 4));
            }
            user.key("Space", Some(' '), 4);
        },
        ask: |user, label| match label {
            "Hint" => user.key("F4", None, 4),
            "Take back" => user.key("KeyU", Some('u'), 4),
            _ => user.key("KeyV", Some('v'), 4),
        },
        retry: |user| {
            user.key("ArrowDown", None, 4);
            (0..2).for_each(|_| enter(user));
        },
        try_square: |user, _| enter(user),
        close_review: |user| user.key("Escape", None, 4),
        foreign: &["Tap", "D-pad", "Start", "face button"],
    };
    play_a_whole_game(&mut user, &way);
}
