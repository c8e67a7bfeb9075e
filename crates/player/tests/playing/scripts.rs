//! A script that is recorded passes headless, and leaves the console as the user saw it.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use machine::{Machine, Setup};
use player::{Begin, Key, ScriptFile};

use super::*;

#[derive(Clone, Default)]
struct Script(Rc<RefCell<String>>);

impl ScriptFile for Script {
    fn name_of(&self, file: &Path) -> Option<String> {
        Some(format!("\"{}\"", file.display()))
    }

    fn write(&mut self, steps: &str) -> std::io::Result<()> {
        self.0.replace(steps.to_owned());
        Ok(())
    }
}

const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../roms/demo/demo.bin");
const RECORDING: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../tapes/o-jello-tribute.wav"
);

fn recording() -> (User, Script) {
    let (mut user, script) = (
        User::begin(&Home::default(), Begin::Afresh, false),
        Script::default(),
    );
    user.player.record(Box::new(script.clone()), None);
    (user, script)
}

fn recording_a_game() -> (User, Script) {
    let (mut user, script) = recording();
    user.plug_pad();
    user.until_title("how many players");
    user.wait(77);
    user.answer_one_player();
    (user, script)
}

/// The script, and the machine that it ends with.
#[track_caller]
fn replay(user: &mut User, script: &Script) -> (String, Machine) {
    user.close();
    let (text, mut machine) = (script.0.take(), Setup::default().start(None).unwrap());
    if let Err(failure) = testkit::run_script(&text, &mut machine) {
        panic!("{failure}\n{text}");
    }
    // A pad turns them to the middle.
    (text.replace("knob 1 128\nknob 2 128\n", ""), machine)
}

#[track_caller]
fn replay_exactly(user: &mut User, script: &Script) -> String {
    let (text, machine) = replay(user, script);
    assert_eq!(user.logged("Not recorded"), 0, "{text}");
    let [ours, users] = [&machine, user.player.machine()].map(Machine::console);
    assert!(
        (ours.cycles(), ours.ram()) == (users.cycles(), users.ram()),
        "{text}"
    );
    text
}

/// The moves and the replies.
fn moves_in(script: &str) -> Vec<&str> {
    let of = |line| str::strip_prefix(line, "move ").or(line.strip_prefix("expect-reply "));
    script.lines().filter_map(of).collect()
}

#[track_caller]
fn assert_has_the_users_game(user: &User, script: &str) {
    let moves: Vec<_> = user.moves().iter().map(ToString::to_string).collect();
    assert_eq!(moves_in(script), moves, "{script}");
    assert_eq!(user.logged("Not recorded"), 0, "{script}");
}

fn rewind(user: &mut User, ticks: u32) {
    user.key("Backquote", None, ticks);
}

#[test]
fn a_whole_game_with_random_pauses_needs_no_frame_count() {
    let (mut user, script) = recording_a_game();
    let mut random = fastrand::Rng::with_seed(1);
    user.taps(&[Button::South]);
    user.wait(300);
    while !user.game().is_over() {
        user.wait(random.u32(..200));
        if random.bool() {
            user.play_by_pad();
        } else {
            user.play_by_pointer();
        }
    }
    user.wait(400);
    let (text, _) = replay(&mut user, &script);
    assert_has_the_users_game(&user, &text);
    assert!(
        text.starts_with("players 1\nexpect-score 2 2\nexpect-refused e4\nmove "),
        "{text}"
    );
    assert!(text.contains("expect-game-over\nexpect-board "), "{text}");
    assert!(!text.contains("wait") && !text.contains("joy"), "{text}");
}

#[test]
fn going_back_and_pausing_leave_the_game_that_stands() {
    for seed in 0..4 {
        let (mut user, script) = recording_a_game();
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..16 {
            match random.u32(..9) {
                0 => user.command(Command::TakeBack),
                1 => {
                    user.command(Command::TakeBack);
                    user.wait(random.u32(..30));
                    user.command(Command::Redo);
                }
                2 if user.moves().len() > 4 => rewind(&mut user, random.u32(2..20)),
                3 => {
                    user.command(Command::Pause);
                    user.wait(30);
                    user.command(Command::Pause);
                }
                4 => {
                    user.command(Command::Pass);
                    user.wait(random.u32(10..90));
                    user.command(Command::TakeBack);
                }
                _ => user.play_by_pointer(),
            }
            user.wait(400 + random.u32(..50));
            user.until_title("your move");
        }
        let (text, _) = replay(&mut user, &script);
        assert_has_the_users_game(&user, &text);
    }
}

#[test]
fn what_is_typed_over_a_halted_game_is_kept_key_for_key() {
    let (mut user, script) = recording_a_game();
    user.play_by_pad();
    user.taps(&[Button::DPadLeft]);
    user.command(Command::BasicHalt);
    user.wait(200);
    user.type_text("clear\nprint 6*9", 3);
    rewind(&mut user, 25);
    user.type_text("\nprint 123*2\n", 2);
    user.until_shown("246");
    user.command(Command::RewindTape);
    user.wait(5);
    let text = replay_exactly(&mut user, &script);
    assert!(
        text.contains("move e3\n") && text.contains("expect-text \"246\""),
        "{text}"
    );
}

#[test]
fn a_cartridge_that_is_opened_is_played_with_several_controls_at_once_and_reset() {
    let (mut user, script) = recording();
    user.wait(3);
    user.drop_file(DEMO, roms::DEMO);
    user.wait(60);
    for key in ["Digit1", "Digit5", "Enter"] {
        user.key(key, key.chars().last(), 20);
    }
    user.key_down("ArrowLeft", None);
    user.key_down("Digit7", Some('7'));
    user.wait(9);
    user.player
        .handle(Event::KeyUp(Key::named("Digit7").unwrap()));
    user.wait(20);
    user.player
        .handle(Event::KeyUp(Key::named("ArrowLeft").unwrap()));
    user.command(Command::Reset);
    user.wait(60);
    let text = replay_exactly(&mut user, &script);
    for step in [
        "demo.bin\"\n",
        "\nkey 1 ",
        "\nhold joy 1 left key 7 ",
        "\nreset\n",
    ] {
        assert!(text.contains(step), "{step}: {text}");
    }
}

#[test]
fn what_no_script_can_reach_is_told_at_once_and_an_opened_file_goes_on() {
    let (mut user, script) = recording_a_game();
    user.play_by_pad();
    user.run_file("from a link", "10 PRINT 1");
    user.wait(2);
    assert_eq!(user.logged("Not recorded"), 1);
    user.wait(100);
    user.player.close();
    assert!(script.0.borrow().ends_with("could not be recorded.\n"));

    user.drop_file(RECORDING, tapes::TRIBUTE_WAV);
    user.answer_one_player();
    user.play_by_pad();
    let (text, _) = replay(&mut user, &script);
    assert_eq!(text.matches("move e3\n").count(), 2, "{text}");
    assert_eq!(user.logged("Not recorded"), 1, "{text}");
}

#[test]
fn a_new_game_follows_the_last_and_an_opponent_of_ours_is_a_second_player() {
    let (mut user, script) = recording_a_game();
    user.play_by_pad();
    user.command(Command::NewGame);
    user.choose(&["Novice", "Play White"]);
    user.until_title("your move, 2-2");
    user.play_by_pointer();
    user.until(3000, |user| {
        user.moves().len() == 2 && user.player.title().contains("your move")
    });
    let (text, _) = replay(&mut user, &script);
    let (first, second) = text
        .split_once("open \"our game\"\nplayers 2\n")
        .expect(&text);
    assert_eq!(moves_in(first).len(), 2);
    assert_has_the_users_game(&user, second);
}
