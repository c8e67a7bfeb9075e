//! `astrojello test`: finding cases, running them and reporting on them.

mod steps;
mod update;

use serde_json::Value;

use crate::Home;
use crate::debug::COUNTER;

const OUR_CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases");
const PASSING: &str = "players 1\nmove f4\nexpect-score 3 3\n";
const FAILING: &str = "players 1\n\nmove f4  # why\nexpect-score 4 4\n";
const OPENING: &str = "...........................WB......BW...........................";

/// The status of `test` with these arguments, and its cases.
fn cases(home: &Home, arguments: &str) -> (i32, Vec<Value>) {
    let outcome = home.run(&format!("test --json {arguments}"));
    let lines = outcome.out.lines().map(serde_json::from_str);
    (outcome.status, lines.map(Result::unwrap).collect())
}

fn each<'a>(cases: &'a [Value], field: &str) -> Vec<&'a str> {
    cases.iter().map(|it| it[field].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}

fn tribute_with(old: &str, new: &str) -> String {
    assert!(tapes::TRIBUTE_LISTING.contains(old));
    tapes::TRIBUTE_LISTING.replace(old, new)
}

#[test]
fn our_own_cases_pass() {
    let mut command = Home::new().command(env!("CARGO_BIN_EXE_astrojello"));
    let output = command.current_dir(OUR_CASES).args(["test", "--own-roms"]);
    let output = output.output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{report}");
}

#[test]
fn the_manuals_first_suite_passes() {
    let (home, manual) = (Home::new(), include_str!("../../../../../docs/headless.md"));
    let blocks = manual.split("```").filter_map(|it| it.strip_prefix("\n# "));
    for block in blocks.take(3) {
        let (name, script) = block.split_once('\n').unwrap();
        home.write(name, script);
    }
    home.write("o-jello.wav", tapes::TRIBUTE_WAV)
        .write("o-jello.txt", tapes::TRIBUTE_LISTING);
    assert_has(&home.out("test"), &["3 cases: 3 passed"]);
}

#[test]
fn cases_are_found_once_each_and_in_order() {
    let home = Home::new();
    for name in ["b/z.script", "b/c/D.SCRIPT", "a.script"] {
        home.write(name, "wait 1");
    }
    for name in [
        ".git/x.script",
        "b/target/x.script",
        "node_modules/x.script",
        "b/._z.script",
        "b/z.script.txt",
    ] {
        home.write(name, "not a step");
    }
    let all = ["a.script", "b/c/D.SCRIPT", "b/z.script"];
    for arguments in ["", "b a.script . b/c --threads 3"] {
        assert_eq!(each(&cases(&home, arguments).1, "name"), all);
    }
    assert_eq!(each(&cases(&home, "--filter b/").1, "name"), all[1..]);
    assert_eq!(cases(&home, "b/target").0, 2);

    home.write("empty/notes.txt", "");
    home.expect("test empty", 2, &["no case", "empty"]);
    home.expect("test --filter nothing", 2, &["none of the 3", "nothing"]);
    home.expect("test gone", 2, &["gone"]);
    home.expect("test empty/notes.txt", 2, &["no .script file"]);
}

#[test]
fn no_case_stops_another_and_threads_change_nothing() {
    let home = Home::new();
    home.write("1.script", FAILING)
        .write("2.script", "wait 1\nmvoe f4")
        .write("3.script", "open gone.wav")
        .write("4.script", "open loop.txt\nplayers 1\nmove f4")
        .write("loop.txt", tribute_with("350 X=D", "350 goto 350;X=D"))
        .write("5.script", "screenshot 5.script")
        .write("6.script", PASSING);
    let reports = ["1", "4"].map(|threads| {
        let outcome = home.run(&format!("test --threads {threads}"));
        assert_eq!(outcome.status, 2);
        outcome.out.rsplit_once(", in ").unwrap().0.to_owned()
    });
    assert_eq!(reports[0], reports[1]);
    assert_has(
        &reports[0],
        &[
            "FAIL  1.script\n      line 4: expect-score 4 4\n",
            "is it move?",
            "gone.wav",
            "the program hangs",
            "would be overwritten",
            "PASS  6.script",
            "FAIL  4.script:3\n",
            "6 cases: 1 passed, 2 failed, 3 could not be run",
        ],
    );
    assert_eq!(cases(&home, "1.script 6.script").0, 1);
}

#[test]
fn a_case_that_never_ends_is_ended() {
    const HALT: &[u8] = &[0xC3, 0x03, 0x20, 0xFB, 0x76, 0x18, 0xFC];
    let home = Home::new();
    home.write("idle.bin", HALT)
        .write("a.script", "wait 4000000000");
    let (status, cases) = cases(&home, "--cart idle.bin");
    assert_eq!(status, 1);
    assert_has(&cases[0]["failure"].to_string(), &["after 4 hours"]);
}

#[test]
fn a_failure_leaves_a_picture_and_a_state_of_its_moment_until_it_passes() {
    let home = Home::new();
    home.write("t/a.script", FAILING);
    let failure = &cases(&home, "").1[0]["failure"];
    assert_eq!(failure["line"], 4);
    assert_eq!(failure["screenshot"], "t/a.failed.png");
    assert_eq!(failure["state"], "t/a.failed.state");
    let steps = "expect-picture t/a.failed.png\nexpect-score 3 3";
    home.write("again", steps)
        .out("run t/a.failed.state --script again");

    home.write("t/a.script", PASSING).out("test");
    assert!(!home.path("t/a.failed.png").exists() && !home.path("t/a.failed.state").exists());
}

#[test]
fn a_case_starts_with_its_own_file_or_that_of_the_option_or_our_game() {
    let home = Home::new();
    home.write("one.txt", "10 PRINT 11*3")
        .write("t/two.txt", "10 PRINT 11*4")
        .write("t/a.script", "open two.txt\nwait-text \"44\" 3000")
        .write("t/b.script", "wait-text \"33\" 3000")
        .write("t/c.script", "players 2");
    let statuses = |arguments| each(&cases(&home, arguments).1, "status").join(" ");
    assert_eq!(statuses(""), "passed failed passed");
    assert_eq!(statuses("--open one.txt"), "passed passed failed");
    home.expect("test --open gone.wav", 2, &["gone.wav"]);
    home.expect("test --open one.txt --program 2", 2, &["no program 2"]);
    home.expect("test --program 2", 2, &["open FILE N"]);
}

#[test]
fn what_fails_a_run_fails_a_case_at_its_line() {
    let home = Home::new();
    home.write("c.bin", COUNTER)
        .write("a.script", "open c.bin\nwait 60\nknob 1 0\nwait 5")
        .write("how.txt", "10 PRINT 1/0")
        .write("b.script", "open how.txt\nwait 3000\nwait 1")
        .write("c.script", "open how.txt\nwait-text \"NEVER\" 3000")
        .write(
            "cut.wav",
            &tapes::TRIBUTE_WAV[..tapes::TRIBUTE_WAV.len() / 2],
        )
        .write("d.script", "open cut.wav");
    let outcome = home.run("test");
    assert_eq!(outcome.status, 1);
    assert_has(
        &outcome.out,
        &[
            "a.script:2",
            "$6000",
            "b.script:2",
            "Besides, the program stopped with HOW?",
            "FAIL  d.script:1",
        ],
    );
}

#[test]
fn junit_has_every_case_and_keeps_a_users_text_as_text() {
    let home = Home::new();
    home.write("t/a&b.script", "wait 1")
        .write("t/c.script", "expect-text \"<\u{1B}[2J]]>\\\"\"")
        .write("t/d.script", "jump");
    let outcome = home.run("test --junit out.xml");
    let xml = String::from_utf8(home.read("out.xml")).unwrap();
    assert_has(
        &xml,
        &[
            r#"<testsuite name="astrojello" tests="3" failures="1" errors="1""#,
            r#"<testcase name="t/a&amp;b.script" classname="t""#,
            r#"<failure message="expected &quot;&lt;?[2J]]&gt;&quot;&quot;">line 1"#,
            "<error message=",
        ],
    );
    assert!(!(xml + &outcome.out).contains('\u{1B}'));
    assert!(home.run("test --junit -").out.starts_with("<?xml"));
    home.expect("test --junit t/d.script", 2, &["would be overwritten"]);
}
