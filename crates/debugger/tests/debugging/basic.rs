//! A BASIC program, by its lines and its variables.

use debugger::Symbols;
use machine::{Firmware, Machine, Tape};

use crate::{Desk, with_code};

/// Line 13 has the code of GO in its number.
const PROGRAM: &str = "\
10 NT=0;@(1)=5;FOR I=1TO 3
13 CLEAR;GOSUB 100;B=I
20 NEXT I
30 STOP
100 FOR J=1TO 9;A=A-I;NEXT J;RETURN
";

/// Just before the program starts.
fn desk() -> Desk {
    let mut machine = Machine::new(&Firmware::own());
    machine.load(Tape::from_listing("program", PROGRAM).unwrap());
    while !machine.text().contains("100 FOR J=1TO 9;A=A-I") {
        machine.step();
    }
    let mut desk = Desk::new(machine, Symbols::default());
    desk.say("break basic 10");
    let has_stopped = (0..20).any(|_| desk.say("continue").contains("Breakpoint 1: basic 10"));
    assert!(has_stopped);
    desk
}

fn line_after(desk: &mut Desk, command: &str) -> String {
    let answer = desk.say(command);
    let line = answer.lines().find_map(|row| row.strip_prefix("BASIC: "));
    line.and_then(|line| line.split(' ').next())
        .unwrap_or(&answer)
        .to_owned()
}

#[test]
fn steps_go_by_lines_forwards_and_backwards() {
    let mut desk = desk();
    let lines = [(); 5].map(|()| line_after(&mut desk, "step basic"));
    assert_eq!(lines, ["13", "100", "20", "13", "100"]);
    desk.expect("variables a I @(1)", &["A=-9  I=2  @(1)=5"]);
    assert_eq!(line_after(&mut desk, "back basic 2"), "20");
    assert_eq!(line_after(&mut desk, "back to basic 13"), "13");
    desk.expect("variables", &["I=1  ", "@(0)…  0 5\n", "SZ=17"]);
    desk.expect("step basic 100", &["The program has stopped"]);
    assert_eq!(line_after(&mut desk, "back basic"), "30");
}

#[test]
fn a_breakpoint_may_ask_for_a_variable() {
    let mut desk = desk();
    desk.say("break basic 20 if basic(A) < -9 && basic(@(1)) == 5");
    desk.expect("continue", &["Breakpoint 2", "BASIC: 20 NEXT I"]);
    desk.expect("variables B", &["B=2"]);
    desk.expect("delete; watch basic b; continue", &["Watchpoint 3"]);
    desk.expect("variables B", &["B=3"]);
}

#[test]
fn time_is_counted_by_line_and_goes_back_too() {
    let mut desk = desk();
    desk.expect("step basic 5; step basic 100", &["has stopped"]);
    let table = desk.say("profile");
    let rows: Vec<Vec<&str>> = table
        .lines()
        .skip(1)
        .map(|row| row.split_whitespace().collect())
        .collect();
    assert_eq!(
        (rows.len(), &rows[0][2..5]),
        (5, &["3", "13", "CLEAR"][..]),
        "{table}"
    );
    let shares = rows
        .iter()
        .map(|row| row[0].trim_end_matches('%').parse::<f64>().unwrap());
    assert!((shares.sum::<f64>() - 100.0).abs() < 0.3, "{table}");
    desk.expect(
        "back to basic 100; back to basic 100; profile",
        &["2  100 FOR"],
    );
}

#[test]
fn a_cartridge_has_no_lines() {
    let mut desk = Desk::new(with_code(&[0x18, 0xFE]), Symbols::default());
    for command in ["break basic 10", "step basic", "variables", "profile"] {
        assert!(
            desk.attempt(command).unwrap_err().contains("BASIC"),
            "{command}"
        );
    }
    assert!(
        self::desk()
            .attempt("variables AB")
            .unwrap_err()
            .contains("a variable")
    );
}
