//! Each step that checks something passes, and fails with words that say why.

use super::*;

const PRELUDE: &str = "players 2\nmove f4 f3\n";

#[test]
fn every_expectation_can_fail() {
    let wrong_board = format!("{PRELUDE}expect-board {OPENING}");
    #[rustfmt::skip]
    let failures: &[(&str, &[&str])] = &[
        ("players 1\nmove a1", &["a1 was refused", "captures nothing", "e3 f4 c5 d6"]),
        ("players 2\nmove f4 f4", &["move 2 of the line", "is occupied"]),
        ("players 2\nmove pass pass f4", &["the game is over"]),
        ("move f4", &["`players 1`"]),
        ("players 1\nplayers 1", &["does not ask"]),
        ("players 1\nexpect-refused f4", &["it was accepted", "captures e4"]),
        ("players 1\nexpect-legal c5 d6 e3 a1", &["refuses a1 and accepts f4"]),
        ("players 1\nexpect-legal none", &["expected none, found e3 f4 c5 d6"]),
        ("players 1\nmove f4\nexpect-reply pass", &["expected the reply pass, found"]),
        ("players 1\nexpect-reply f3", &["no move of the computer's"]),
        ("players 2\nmove f4 f3\nexpect-reply f3", &["two players"]),
        ("players 2\nmove f4\nexpect-score 1 4", &["1 to 4, found 4 to 1"]),
        (&wrong_board, &["differs on f3 f4", "Expected", "On the screen", "[B]"]),
        ("players 2\nmove pass\nexpect-game-over", &["Black is to move"]),
        ("expect-listing other.txt", &["line 160 differs", "-160 K=3", "+160 K=2"]),
        ("wait-text \"HOW MANY\"\nexpect-no-text \"tribute\"", &["expected no \"tribute\""]),
        ("wait-text \"PLAYERS?\"\nexpect-text \"HOW MANY PLAYS\"", &["\n+HOW MANY PLAYERS?"]),
        ("expect-bytes $2000 0", &["expected $00 at $2000"]),
        ("screenshot a.png\nwait 200\nexpect-picture a.png", &["dots differ"]),
        ("wait 200\nscreenshot b.png\nplayers 1\nwait-picture b.png 20", &["after 20 frames"]),
        ("wait 60\nexpect-crash", &["expected a crash"]),
    ];
    let home = Home::new();
    home.write("other.txt", tribute_with("160 K=2", "160 K=3"));
    for (number, (script, _)) in failures.iter().enumerate() {
        home.write(&format!("{number:02}.script"), script);
    }
    let (status, cases) = cases(&home, "");
    assert_eq!((status, cases.len()), (1, failures.len()));
    for (case, (script, phrases)) in cases.iter().zip(failures) {
        let failure = &case["failure"];
        assert_eq!(case["status"], "failed", "{script}: {failure}");
        assert_eq!(failure["line"], script.lines().count(), "{failure}");
        let [message, detail] = ["message", "detail"].map(|it| failure[it].as_str().unwrap());
        assert_has(&format!("{message}\n{detail}"), phrases);
    }
}

#[test]
fn a_script_comes_to_the_same_machine_in_test_run_and_debug() {
    let steps = "wait 50\nwait-text \"HOW MANY\"\nplayers 1\nexpect-legal c5 d6 e3 f4\n\
        expect-refused a1\nwait 7\nmove f4 pass\nscreenshot end.png\n\
        save-state end.state\n";
    let home = Home::new();
    home.write("a.script", steps);
    let end = |command: &str| {
        let mut process = home.command(env!("CARGO_BIN_EXE_astrojello"));
        let script = std::fs::File::open(home.path("a.script")).unwrap();
        let output = process.args(command.split(' ')).stdin(script).output();
        assert!(output.as_ref().unwrap().status.success(), "{output:?}");
        let picture = home.read("end.png");
        let rest = home.out("run end.state --json --dump-ram ram");
        std::fs::remove_file(home.path("end.state")).unwrap();
        (picture, rest, home.read("ram"))
    };
    let in_test = end("test");
    assert!(in_test == end("run --script a.script") && in_test == end("debug"));
}

#[test]
fn run_finds_the_files_of_the_new_steps_beside_the_script_and_the_others_where_it_is() {
    let home = Home::new();
    let script = "wait 900\nopen a.txt\nexpect-listing a.txt\nwait-text \"42\"\nscreenshot a.png";
    home.write("t/a.txt", "10 PRINT 6*7")
        .write("t/a.script", script);
    let text = home.out("run --script t/a.script --text --audio a.wav");
    assert!(text.contains("42") && home.path("a.png").exists() && !home.path("t/a.png").exists());
    home.out("test");
    assert!(home.path("t/a.png").exists());
}

#[test]
fn a_game_is_taken_up_from_a_state_and_after_moves_on_the_bare_stick() {
    let home = Home::new();
    let script = format!(
        "{PRELUDE}save-state a.state\nopen a.state\nexpect-score 3 3\nmove pass pass\n\
         save-state a.state\nopen a.state\nexpect-game-over\nexpect-score 3 3"
    );
    let bare = "wait-text \"PLAYERS?\"\ntype \"1\\n\"\nexpect-score 2 2\njoy 1 up 200\nwait 90\n\
        joy 1 trigger 40\nexpect-score 1 4";
    home.write("a.script", script)
        .write("b.script", bare)
        .out("test");
}

#[test]
fn a_step_that_the_last_frame_cuts_short_fails() {
    let home = Home::new();
    home.write("a.script", "players 1");
    home.expect("run --script a.script --frames 100", 1, &["the run ended"]);
}

#[test]
fn a_cartridge_is_changed_with_no_reset_and_its_crash_can_be_expected() {
    let mut idle = COUNTER.to_vec();
    idle[6..9].copy_from_slice(&[0x00, 0x18, 0xFD]);
    let home = Home::new();
    let script = "open idle.bin\nwait 60\nexpect-bytes $2006 0\nscreenshot a.png\n\
        wait-picture a.png 0\ncart insert counter.bin\nexpect-bytes $2006 $34\nwait 9\nexpect-crash";
    home.write("t/idle.bin", idle)
        .write("t/counter.bin", COUNTER)
        .write("t/a.script", script);
    assert_eq!(cases(&home, "").1[0]["frames"], 69);
    home.out("test");

    // An expected crash excuses no earlier one.
    let script = "open counter.bin\nwait 60\nopen counter.bin\nwait 60\nexpect-crash";
    assert_eq!(cases(home.write("t/a.script", script), "").0, 1);
}

#[test]
fn a_picture_is_waited_for() {
    let home = Home::new();
    let answer = "wait-text \"PLAYERS?\"\ntype \"2\\n\"\n";
    home.write("a", format!("{answer}wait 600\nscreenshot a.png"))
        .out("run --script a");
    let script = format!("{answer}wait-picture a.png\nexpect-text \"2 2\"");
    home.write("a.script", script).out("test");
}
