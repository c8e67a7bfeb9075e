//! Games on the real binary, through a pad alone.

use super::desktop::{Desktop, until};
use super::mock_pad::{HAT, Kind, MockPad, STICK};
use crate::Home;

/// iBuffalo's SNES pad, whose D-pad SDL lists as half axes.
const SNES: Kind = Kind {
    id: "3 583 2060 110",
    axes: STICK,
    south: 1,
    start: 7,
};
const UNLISTED: Kind = Kind {
    id: "3 1234 5678 110",
    axes: STICK,
    south: 0,
    start: 9,
};
/// Logitech's Dual Action.
const LISTED: Kind = Kind {
    id: "3 46d c216 110",
    axes: STICK,
    south: 1,
    start: 9,
};

/// From e4 this reaches the legal c5 only if all four directions work.
const TO_C5: &str = "up left left left down down right south";
const PASS: &str = "up up up up south";

/// Starts a game against the computer, and makes a move.
fn begin(desktop: &Desktop, pad: &MockPad, taps: &str) {
    desktop.see("how many players");
    pad.tap("south south");
    desktop.see("your move, 2-2");
    pad.tap(taps);
    desktop.see("your move, 3-3");
}

fn steers_fires_and_has_a_menu(kind: Kind) {
    let home = Home::new();
    let pad = MockPad::new(&home, kind);
    let desktop = Desktop::open(&home, |command| pad.plug_into(command));
    begin(&desktop, &pad, TO_C5);
    assert!(!desktop.log().contains("no gamepad"));
    pad.tap("start up south");
    desktop.end();
}

#[test]
#[ignore = "needs Xvfb, xdotool and the mock pad"]
fn a_pad_with_half_axes_plays() {
    steers_fires_and_has_a_menu(SNES);
}

#[test]
#[ignore = "needs Xvfb, xdotool and the mock pad"]
fn an_unlisted_joystick_plays_by_stick_and_by_hat() {
    for axes in [STICK, HAT] {
        steers_fires_and_has_a_menu(Kind { axes, ..UNLISTED });
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and the mock pad"]
fn a_listed_pad_plays_by_stick_and_by_hat() {
    for axes in [STICK, HAT] {
        steers_fires_and_has_a_menu(Kind { axes, ..LISTED });
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and the mock pad"]
fn a_reversed_stick_and_a_turned_hat_steer_true() {
    // Nintendo's Switch 2 Pro Controller and Mayflash's adapter, and what each sends for TO_C5.
    for (id, axes, south, taps) in [
        (
            "3 57e 2069 111",
            STICK,
            0,
            "down left left left up up right south",
        ),
        (
            "3 e8f 3013 110",
            HAT,
            1,
            "down right right right left left up south",
        ),
    ] {
        let home = Home::new();
        let pad = MockPad::new(
            &home,
            Kind {
                id,
                axes,
                south,
                ..LISTED
            },
        );
        let desktop = Desktop::open(&home, |command| pad.plug_into(command));
        begin(&desktop, &pad, taps);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and the mock pad"]
fn a_whole_game_with_a_hint_a_take_back_and_the_review_is_played_through_a_pad() {
    let home = Home::new();
    let pad = MockPad::new(&home, SNES);
    let desktop = Desktop::open(&home, |command| pad.plug_into(command));
    desktop.see("how many players");
    pad.tap("right south south");
    desktop.see("White to move, 2-2");
    // The best squares' tags have the accent's colour, as has a menu's far larger selected row.
    let accent = || desktop.pixels_of(player::colour::PROGRAM);
    desktop.catch_up();
    let before = accent();
    pad.tap("start down south");
    until("the hint", || {
        (before + 400..before + 5000).contains(&accent())
    });
    pad.tap(TO_C5);
    desktop.see("Black to move, 4-1");
    // Below Resume, Hint and Pass.
    pad.tap("start down down down south");
    desktop.see("White to move, 2-2");
    // The shortest game that there is, from e4 each time. Then both must pass.
    for (taps, then) in [
        ("left down down south", "Black to move, 4-1"),
        ("left left south", "White to move, 3-3"),
        ("left up south", "Black to move, 5-2"),
        ("left left down down south", "White to move, 4-4"),
        ("left left left down south", "Black to move, 6-3"),
        ("down down south", "White to move, 4-6"),
        ("left down down down south", "Black to move, 8-3"),
        ("left left down south", "White to move, 7-5"),
        ("right down south", "Black to move, 13-0"),
        ("south", "White to move, 13-0"),
        ("south", "game over, 13-0"),
    ] {
        pad.tap(taps);
        desktop.see(then);
    }
    // The review, three turns back, and "Play from here", which is its third row from the end.
    pad.tap("start down down south left left left south up up up south");
    desktop.see("White to move, 7-5");
    pad.tap("start up south");
    desktop.end();
}

/// Loads a listing from a WAV with speech around it, moves, and then passes until the game is over.
fn is_played_from_tape_to_game_over(listing: &str, kind: Kind) {
    let home = Home::new();
    home.write("home/settings.toml", "[play]\nreferee = true")
        .write("game.txt", listing)
        .out("tape encode game.txt -o game.wav");
    home.shell(
        "espeak-ng -w speech.wav 'Stop the tape when the program has loaded.' &&
        sox -R speech.wav -r 22050 -b 16 voice.wav pad 1 2 &&
        sox -R game.wav -r 22050 -b 16 program.wav gain -9 &&
        sox -R voice.wav program.wav voice.wav side.wav",
    );
    let pad = MockPad::new(&home, kind);
    let desktop = Desktop::open(&home, |command| pad.plug_into(command.arg("side.wav")));
    begin(&desktop, &pad, TO_C5);
    let mut title = desktop.title();
    while !title.contains("game over") {
        let before = title.clone();
        pad.tap(PASS);
        // Either the computer moves, which changes the score, or it passes too.
        until("the computer's answer", || {
            title = desktop.title();
            title != before && (title.contains("your move") || title.contains("game over"))
        });
    }
    let log = desktop.quit();
    assert!(
        title.contains("side.wav") && !log.contains("Referee"),
        "{log}"
    );
    let screen = home.newest_entry();
    assert!(screen.contains("GAME OVER"), "{screen}");
}

#[test]
#[ignore = "needs Xvfb, xdotool, sox, espeak-ng and the mock pad"]
fn our_game_is_played_from_a_wav_with_speech_through_a_pad() {
    is_played_from_tape_to_game_over(tapes::TRIBUTE_LISTING, UNLISTED);
}

#[test]
#[ignore = "needs Xvfb, xdotool, sox, espeak-ng and the mock pad"]
fn perkins_habits_are_played_from_a_wav_with_speech_through_a_pad() {
    is_played_from_tape_to_game_over(&testkit::habits::perkins_listing(), SNES);
}
