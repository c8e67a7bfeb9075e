//! `astrojello lint`.

use serde_json::{Value, json};

use crate::Home;

const FAULTY: &str = "\n10 FOR I=1TO 1O\r\n20 GOTO 99\n";

#[test]
fn findings_are_placed_in_the_files_own_lines() {
    let outcome = Home::new().write("a.txt", FAULTY).run("lint a.txt");
    let expected = "\
a.txt:2:14: error: 1O looks like 10, with O for 0
    10 FOR I=1TO 1O
                 ^^
a.txt:3:9: warning: it goes to line 99, which is missing
    20 GOTO 99
            ^^
a.txt: 16 bytes used, 1784 free
";
    assert_eq!((outcome.status, outcome.out.as_str()), (1, expected));
}

#[test]
fn json_has_the_change() {
    let outcome = Home::new().write("a.txt", FAULTY).run("lint --json a.txt");
    let report: Value = serde_json::from_str(&outcome.out).unwrap();
    let change = json!({"columns": {"start": 14, "end": 16}, "text": "10"});
    assert_eq!(report["findings"][0]["change"], change);
    assert_eq!(report["findings"][1]["severity"], "warning");
    assert_eq!(
        (&report["file"], &report["free"]),
        (&json!("a.txt"), &json!(1784))
    );
}

#[test]
fn a_tape_and_a_run_show_the_same_findings() {
    let home = Home::new();
    home.write("a.txt", "5 PRINT 6*7\n10 FOR I=1TO 1O\n");
    let phrase = "error: 1O looks like 10";
    home.expect("tape encode a.txt -o a.wav", 0, &[phrase]);
    let on_tape = home.run("lint a.wav");
    assert!(on_tape.status == 1 && on_tape.out.contains(&format!("a.wav:2:14: {phrase}")));
    let run = home.run("run a.txt --frames 900 --text");
    assert!(run.err.contains(phrase), "{run:?}");
    assert!(
        run.out.contains("42") && run.out.contains("WHAT?"),
        "{run:?}"
    );
}

#[test]
fn a_file_that_cannot_be_checked_does_not_stop_the_others() {
    let home = Home::new();
    home.write("good.txt", "10 GOTO 5\n")
        .write("rom.bin", [0xFF; 2048]);
    assert!(home.out("lint good.txt").contains("warning"));
    let outcome = home.run("lint none.txt rom.bin good.txt");
    assert!(outcome.status == 2 && outcome.out.ends_with("5 bytes used, 1795 free\n"));
    assert!(outcome.err.contains("none.txt") && outcome.err.contains("rom.bin: no listing"));
}
