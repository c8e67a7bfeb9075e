//! Loading and saving through the 300-baud box.

use crate::rig::{HALT, Rig, codes};

const PROGRAM: &str = "   5 .\n  10 FOR A=1TO 3;PRINT \"↑\",A×2;NEXT A\n1000 RETURN\n";

/// The bits that the box sends while this is typed and obeyed.
fn recorded(rig: &mut Rig, text: &str) -> Vec<bool> {
    rig.console.record_tape(true);
    rig.enter(text);
    let mut bits = Vec::new();
    rig.console.take_tape_output(&mut bits);
    bits
}

/// The bytes in them, each of which must have its stop bit.
fn unframed(mut bits: &[bool]) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some(start) = bits.iter().position(|bit| !bit) {
        let data = bits[start + 1..start + 9].iter().rev();
        bytes.push(data.fold(0, |byte, &bit| byte << 1 | u8::from(bit)));
        assert!(bits[start + 9], "no stop bit after {bytes:?}");
        bits = &bits[start + 10..];
    }
    bytes
}

#[test]
fn a_saved_program_loads_again_and_starts() {
    let mut saver = Rig::with_program(PROGRAM);
    let bits = recorded(
        &mut saver,
        ":PRINT;LIST;PRINT \":{112};{106}\";:RETURN;PRINT 1\n",
    );
    assert_eq!(unframed(&bits), codes(&format!("{PROGRAM}:RETURN;RUN\n")));

    let mut loader = Rig::listening();
    loader.play_bits(&bits, 1.0);
    loader.settle();
    assert_eq!(loader.stored(), saver.stored());
    assert_eq!(loader.variable('A'), 4);
    assert!(!loader.console.listens_to_tape());
}

#[test]
fn every_byte_is_saved_right_whenever_it_begins() {
    let listing = "10 NT=0;:PRINT;FOR A=0TO 1023;IF A÷RND(99)×RND(9)\n20 TV=A;NEXT A";
    let bits = recorded(&mut Rig::with_program(listing), "RUN\n");
    assert_eq!(
        unframed(&bits),
        (0..1024).map(|code| code as u8).collect::<Vec<_>>()
    );
}

#[test]
fn a_leader_comes_first_though_the_toggle_was_left_set() {
    let listing = "10 IF &(18)÷2=0GOTO 10\n20 FOR A=1TO 9;NEXT A;:PRINT;TV=65";
    let bits = recorded(&mut Rig::with_program(listing), "RUN\n");
    let stray = bits.iter().position(|bit| !bit).unwrap();
    let leader = stray + bits[stray..].iter().position(|&bit| bit).unwrap();
    assert!(bits[leader..leader + 295].iter().all(|&bit| bit));
    assert_eq!(unframed(&bits[leader..]), b"A");
}

#[test]
fn a_printer_gets_keywords_spelled_out() {
    let bits = recorded(
        &mut Rig::with_program("10 GOTO 10"),
        "*PRINT;LIST;:RETURN\n",
    );
    assert_eq!(unframed(&bits), b"  10 GOTO 10\r");
}

#[test]
fn saving_without_a_box_does_not_hang() {
    let mut rig = Rig::new();
    rig.console.plug_tape_box(false);
    rig.enter(":PRINT;PRINT 1;A=7\n");
    assert_eq!(rig.variable('A'), 7);
}

#[test]
fn it_keeps_up_with_the_shortest_lines_in_either_order() {
    let numbers: Vec<u16> = (101..=550).collect();
    let line = |number: &u16| [number.to_le_bytes(), [b'.', 13]].concat();
    let expected: Vec<u8> = numbers.iter().flat_map(line).chain([0xFF; 2]).collect();
    for order in [numbers.clone(), numbers.iter().rev().copied().collect()] {
        let mut rig = Rig::listening();
        let tape: Vec<_> = order.iter().map(|number| format!("{number}.\r")).collect();
        rig.play(("\r".repeat(200) + &tape.concat()).as_bytes());
        rig.settle();
        assert_eq!(rig.stored(), expected);
    }
}

#[test]
fn it_keeps_up_with_lines_of_long_keywords() {
    let lines: Vec<_> = (1..=17)
        .map(|number| format!("{number}{}", "RETURN".repeat(100)))
        .collect();
    assert_eq!(
        Rig::with_program(&lines.join("\n")).stored().len(),
        17 * 103 + 2
    );
}

#[test]
fn loading_merges_runs_unnumbered_lines_and_shrugs_off_junk() {
    let mut rig = Rig::with_program("10 .OLD\n20 .OLD");
    rig.enter(":INPUT\n");
    rig.play(b"JUNK\r\n\0\xFE>  20 .NEW\r.TITLE\r@(1)=5\r");
    rig.enter("CLEAR;LIST;PRINT @(1)\n");
    assert_eq!(rig.screen(), "  10 .OLD\n  20 .NEW\n       5\n>█");
    assert!(rig.console.listens_to_tape());
}

#[test]
fn padding_does_not_push_a_full_line_over_the_end() {
    let rig = Rig::with_program(&format!("   1 .{}Z", "X".repeat(100)));
    assert!(rig.stored().ends_with(b"XZ\r\xFF\xFF"));
}

#[test]
fn input_stays_on_across_run_and_feeds_input_and_kp_until_return() {
    let mut rig = Rig::listening();
    rig.play(&codes("10 INPUT A;B=KP;:RETURN;INPUT C\nRUN\n  12\nX34\n"));
    rig.enter("5\n");
    assert_eq!(
        ['A', 'B', 'C'].map(|letter| rig.variable(letter)),
        [12, 88, 5]
    );
}

#[test]
fn list_shows_a_tape_without_obeying_it() {
    let mut rig = Rig::new();
    rig.enter("CLEAR;:LIST\n");
    rig.play(&codes("10 PRINT 1\nA=5\n"));
    rig.enter(":RETURN\n");
    assert_eq!(rig.screen(), ">10 PRINT 1\nA=5\n:RETURN\n>█");
    assert_eq!((rig.stored().len(), rig.variable('A')), (2, 0));
    assert!(!rig.console.listens_to_tape());
}

#[test]
fn run_starts_128_bytes_of_code_which_can_read_on_through_201a() {
    // JR to the last eight bytes: CALL $201A; LD (20078),A; JR to itself.
    let mut tape = vec![0; 128];
    tape[..2].copy_from_slice(&[0x18, 118]);
    tape[120..].copy_from_slice(&[0xCD, 0x1A, 0x20, 0x32, 0x6E, 0x4E, 0x18, 0xFE]);
    tape.push(200);
    let mut rig = Rig::new();
    rig.enter(":RUN\n");
    rig.play(&tape);
    assert_eq!(rig.console.ram()[..128], tape[..128]);
    assert_eq!((rig.variable('A'), rig.console.cpu().pc), (200, 0x407E));
}

#[test]
fn halt_ends_a_wait_for_code() {
    let mut rig = Rig::new();
    rig.enter("CLEAR;:RUN\n");
    rig.type_codes(&[HALT]);
    rig.settle();
    assert_eq!(rig.screen(), ">█");
}
