//! Our game, from its recording to `GAME OVER` and round again.

use std::io::{Cursor, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use astrocade::{FRAME_HZ, Key, Switches};
use harness::{Firmware, Machine, Tape};
use othello::{Board, Game, Move, Side};
use referee::Phase;
use testkit::Typing;
use testkit::seat::{Seat, place};

const RECORDING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tapes/o-jello-tribute.wav");

fn tape_bytes() -> Vec<u8> {
    basic::read_listing(tapes::TRIBUTE_LISTING.as_bytes()).unwrap()
}

fn machine_with(tape: Tape) -> Machine {
    let mut machine = Machine::new(&Firmware::own());
    machine.load(tape);
    machine
}

fn seat(players: u8) -> Seat {
    Seat::new(machine_with(Tape::tribute()), players)
}

fn seconds(frames: u32) -> f64 {
    f64::from(frames) / FRAME_HZ
}

/// The seconds for which a message stands, once it has come.
fn duration_of(message: &str, seat: &mut Seat) -> f64 {
    seat.until(|seat| seat.machine.shows(message));
    seconds(seat.until(|seat| !seat.machine.shows(message)))
}

/// Plays f4 on the bare joystick, and reads the scores as text.
fn plays_the_first_move(recording: &Path) {
    let Seat { mut machine, .. } = Seat::new(machine_with(testkit::open_tape(recording, 1)), 1);
    assert!(machine.shows("2 2"), "{}", machine.text());
    machine.run_frames(5);
    for switches in [Switches::RIGHT, Switches::TRIGGER] {
        // A pass of the cursor's loop reads the trigger and the two axes.
        let reads = machine.console().hand_reads(0);
        machine.console_mut().controls_mut().hands[0].switches = switches;
        for _ in 0..30 {
            if machine.console().hand_reads(0) < reads + 3 {
                machine.step();
            }
        }
    }
    machine.console_mut().controls_mut().hands[0].switches = Switches::empty();
    assert!(machine.wait_text("4 1", 120), "{}", machine.text());
    assert!(machine.wait_text("3 3", 1800), "{}", machine.text());
}

#[test]
fn the_recording_is_made_from_the_listing() {
    let mut wav = Cursor::new(Vec::new());
    tape::write_wav(&tape::encode(&tape_bytes()), &mut wav).unwrap();
    assert!(
        wav.into_inner() == tapes::TRIBUTE_WAV,
        "run: astrojello tape encode tapes/o-jello-tribute.txt -o tapes/o-jello-tribute.wav"
    );
}

#[test]
fn it_loads_from_the_recording_and_the_first_move_makes_it_4_to_1() {
    plays_the_first_move(Path::new(RECORDING));
}

#[test]
#[ignore = "needs minimodem"]
fn it_loads_from_minimodem_with_no_pause_between_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let recording = folder.path().join("minimodem.wav");
    let mut minimodem = Command::new("minimodem")
        .args([
            "--tx",
            "300",
            "-M",
            "2400",
            "-S",
            "1200",
            "-8",
            "--stopbits",
            "1",
            "-f",
        ])
        .arg(&recording)
        .stdin(Stdio::piped())
        .spawn()
        .expect("minimodem is installed");
    minimodem
        .stdin
        .take()
        .unwrap()
        .write_all(&tape_bytes())
        .unwrap();
    assert!(minimodem.wait().unwrap().success());
    plays_the_first_move(&recording);
}

#[test]
fn it_says_whose_it_is_and_fits_with_its_array() {
    let head: String = tapes::TRIBUTE_LISTING.lines().take(2).collect();
    assert!(head.contains("TRIBUTE") && head.contains("NOT CLYDE PERKINS'"));
    let listing = tapes::TRIBUTE_LISTING.replace(":return ;run", ":return ;clear ;print SZ");
    let mut machine = machine_with(Tape::from_bytes(
        "size",
        &basic::read_listing(listing.as_bytes()).unwrap(),
    ));
    machine.finish_loading().unwrap();
    machine.run_frames(180);
    let free: u32 = machine
        .text()
        .split_whitespace()
        .next()
        .unwrap()
        .parse()
        .unwrap();
    assert!((2 * 16..1800).contains(&free), "{free} bytes are free");
}

#[test]
fn it_reads_the_joystick_three_times_a_second() {
    let mut seat = seat(1);
    for _ in 0..10 {
        let reads = seat.machine.console().hand_reads(0);
        let frames = seat.until(|seat| seat.machine.console().hand_reads(0) >= reads + 3);
        assert!(seconds(frames) <= 1.0 / 3.0, "{frames} frames");
    }
}

#[test]
fn an_occupied_square_and_one_that_captures_nothing_show_oops_for_two_seconds() {
    for square in ["e4", "a1"] {
        let mut seat = seat(1);
        seat.tap_out(place(square));
        assert!(duration_of("OOPS", &mut seat) >= 2.0);
        seat.wait(120);
        assert_eq!(seat.watcher.game().map(Game::board), Some(Board::OPENING));
        assert_eq!(seat.watcher.phase(), Phase::HumanTurn(Side::White));
    }
}

#[test]
fn the_first_play_may_be_a_pass_which_shows_for_two_seconds() {
    let mut seat = seat(1);
    seat.tap_out(Move::Pass);
    assert!(duration_of("PASS", &mut seat) >= 2.0);
    seat.until(|seat| seat.machine.shows("1 4"));
}

#[test]
fn the_cursor_stops_one_square_off_the_board() {
    let mut seat = seat(1);
    seat.machine.console_mut().controls_mut().hands[0].switches = Switches::DOWN | Switches::RIGHT;
    for _ in 0..300 {
        seat.machine.step();
        seat.watcher.observe(&seat.machine);
    }
    seat.wait(60);
    seat.tap(Side::White, Switches::UP | Switches::LEFT);
    seat.wait(60);
    assert_eq!(seat.watcher.cursor(), "h8".parse().ok());
}

#[test]
fn a_whole_game_reaches_game_over_and_any_key_starts_another() {
    let mut seat = seat(1);
    let (mut replies, mut frames) = (0, 0);
    while seat.watcher.phase() != Phase::GameOver {
        let (turns, squares) = (seat.watcher.turns().len(), seat.legal_squares());
        seat.tap_out(squares.first().copied().map_or(Move::Pass, Move::Place));
        seat.until(|seat| {
            frames += u32::from(seat.watcher.phase() == Phase::Thinking);
            seat.watcher.turns().len() > turns
        });
        replies += 1;
    }
    println!(
        "the computer thinks for {:.1} s a move",
        seconds(frames / replies)
    );
    assert!(seconds(frames / replies) < 15.0);
    assert!(replies > 20 && seat.machine.shows("GAME OVER"));
    assert_eq!(seat.watcher.take_complaint(), None);

    seat.wait(30);
    seat.machine.tap(Key::at(2, 1));
    let again = Seat::new(seat.machine, 1);
    assert_eq!(again.watcher.game().map(Game::board), Some(Board::OPENING));
}
