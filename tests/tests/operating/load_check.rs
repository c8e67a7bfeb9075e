//! A load that loses something says so, and no other does, on any BASIC.

use machine::Notice;

use super::*;
use crate::stand_ins::{CURSORS, HABITS, stand_in};

/// What is said of a load of these bytes, in words.
fn said(firmware: &Firmware, bytes: &[u8]) -> Vec<String> {
    let mut machine = Machine::new(firmware);
    machine.load(Tape::from_bytes("tape", bytes));
    said_by(&mut machine)
}

fn said_by(machine: &mut Machine) -> Vec<String> {
    let outcome = machine.finish_loading();
    let notices = machine.drain_notices();
    let is_loss = |notice: &Notice| matches!(notice, Notice::LoadIncomplete(_));
    assert_eq!(outcome.is_err(), notices.iter().any(is_loss), "{notices:?}");
    notices.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_says(said: &[String], words: &str) {
    assert!(matches!(said, [only] if only.contains(words)), "{said:?}");
}

/// Remarks of 100 bytes in memory each, with these numbers.
fn remarks(numbers: std::ops::Range<u16>) -> String {
    let line = |number| format!("{number} .{}\r", "X".repeat(96));
    numbers.map(line).collect::<Vec<_>>().concat()
}

fn firmwares() -> [Firmware; 2] {
    [Firmware::own(), stand_in(&[CURSORS[6], HABITS[7]])]
}

#[test]
fn a_program_that_does_not_fit_is_told_how_many_bytes_it_lacks() {
    let full = remarks(1..19);
    assert_eq!(
        said(&Firmware::own(), format!("{full}:p;j\r").as_bytes()),
        [""; 0]
    );
    for firmware in firmwares() {
        let said = said(&firmware, format!("{full}30 A=1\r40 i\r:p;j\r").as_bytes());
        assert_says(
            &said,
            "10 bytes of memory are lacking, and line 30 was not stored",
        );
    }
}

#[test]
fn what_is_in_memory_already_counts_and_is_no_fault_by_itself() {
    let mut machine = loading(Tape::from_bytes("first", remarks(1..17).as_bytes()));
    assert_eq!(said_by(&mut machine), [""; 0]);
    machine.run_frames(60);
    machine.load(Tape::from_bytes("second", b"3 A=1\r99 B=2\r:p\r"));
    assert_eq!(said_by(&mut machine), [""; 0]);

    // Loaded by hand, it is checked as well.
    machine.run_frames(60);
    machine.insert_tape(Tape::from_bytes("third", remarks(20..23).as_bytes()));
    machine.type_text(":INPUT\n");
    machine.play_tape();
    machine.run_frames(30);
    assert_says(
        &said_by(&mut machine),
        "12 bytes of memory are lacking, and line 22",
    );
}

#[test]
fn a_line_that_is_cut_or_refused_is_named() {
    let long = format!("10 .{}\r20 i\r:p;j\r", "X".repeat(110));
    for firmware in firmwares() {
        for (bytes, words) in [
            (long.as_bytes(), "line 10 has only 101 of its 111 bytes"),
            (b"10 i\rA=(\ri\r20 i\r:p;j\r", "WHAT? to the line A=("),
            (b"10 i\r40000 A=1\r:p;j\r", "HOW? to the line 40000 A=1"),
            (b"10 i\r@(2000)=1\r", "SORRY to the line @(2000)=1"),
        ] {
            assert_says(&said(&firmware, bytes), words);
        }
    }
}

#[test]
fn odd_tapes_that_load_whole_raise_no_alarm_whatever_the_basics_habits() {
    let too_long = format!("50 .{}\r50 .SHORT\r", "X".repeat(110));
    let pieces: [&[u8]; 12] = [
        b"   10    A=1  \r",
        b"20B=2\r",
        b"30 C=45\x1F\x1F\x1F=6\r",
        b"40 .OLD AND LONGER\r40 .NEW\r",
        too_long.as_bytes(),
        b"60 .GONE\r60\r",
        b"\n\0\xFE>  70 .\x14\xC8\xFF\0DATA\r",
        b"80 t\"AAAAAAAAAAAAAAASORRY\r",
        b"t\"WHAT?\"\r",
        b".AAAAAAAAAAAAAAAAAAAAAAAAHOW?\r",
        b"1 .AB\r%(-24573)=8224\r",
        b"\r\r",
    ];
    let endings: [&[u8]; 4] = [b":p;j\r", b"j\r", b"", b"90 .CUT"];
    let mut random = fastrand::Rng::with_seed(1);
    for habit in CURSORS.into_iter().chain(HABITS) {
        let mut tape = random.choose_multiple(pieces, 4);
        random.shuffle(&mut tape);
        tape.extend(random.choice(endings));
        let bytes = tape.concat();
        let said = said(&stand_in(&[habit]), &bytes);
        assert_eq!(said, [""; 0], "{}: {}", habit.0, bytes.escape_ascii());
    }
    // With a line in memory, the quick count disagrees, and the listing decides.
    let mut machine = loading(listing("999 .BEFORE"));
    assert_eq!(said_by(&mut machine), [""; 0]);
    machine.run_frames(60);
    machine.load(Tape::from_bytes("all", &pieces.concat()));
    assert_eq!(said_by(&mut machine), [""; 0]);
}

#[test]
fn a_tape_that_is_only_shown_or_is_read_by_a_program_is_not_missed() {
    for command in [":LIST\n", "1 A=KP;GOTO 1\n:INPUT;RUN\n"] {
        let mut machine = Machine::new(&Firmware::own());
        machine.insert_tape(listing("10 A=1"));
        machine.type_text(command);
        machine.play_tape();
        machine.run_frames(30);
        assert!(machine.is_loading());
        assert_eq!(said_by(&mut machine), [""; 0]);
    }
}

#[test]
fn an_earlier_error_on_the_screen_is_not_the_tapes() {
    let mut machine = Machine::new(&Firmware::own());
    machine.type_text("=\n");
    machine.load(listing("10 A=1"));
    assert_eq!(said_by(&mut machine), [""; 0]);
    assert!(machine.shows("WHAT?"));
}

#[test]
fn a_basic_that_a_tape_has_left_listening_awaits_no_other_until_it_is_asked() {
    let mut machine = loading(Tape::from_bytes("first", b"10 A=1\r"));
    machine.finish_loading().unwrap();
    machine.run_frames(60);
    assert!(machine.console().listens_to_tape() && !machine.awaits_tape());
    for (command, awaits) in [
        (":INPUT\n", true),
        (":RETURN\n", false),
        ("10 :INPUT;INPUT A\nRUN\n", true),
    ] {
        machine.type_text(command);
        machine.run_frames(30);
        assert_eq!(machine.awaits_tape(), awaits, "{command}");
    }
}

#[test]
fn a_remark_keeps_every_byte_but_go_and_erase() {
    let data: Vec<u8> = (0..=255)
        .filter(|it| ![basic::GO, basic::ERASE].contains(it))
        .collect();
    let (mut tape, mut stored) = (Vec::new(), Vec::new());
    for (number, data) in (1..).zip(data.chunks(90)) {
        tape.extend([&[b'0' + number, b'.'], data, b"\r"].concat());
        stored.extend([&[number, 0, b'.'], data, b"\r"].concat());
    }
    let mut machine = loading(Tape::from_bytes(
        "data",
        &[&tape[..], b"9t6b7\r:p;j\r"].concat(),
    ));
    assert_eq!(said_by(&mut machine), [""; 0]);
    assert!(machine.wait_text("42", 300), "{}", machine.text());
    let halves = stored_text(&machine);
    let text: Vec<u8> = halves.chunks(2).map(|it| it[0] << 1 | it[1]).collect();
    assert_eq!(text[..stored.len()], stored);
}
