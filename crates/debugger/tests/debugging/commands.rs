//! Each command, as it is typed.

use debugger::{Expression, Symbols};

use crate::{Desk, symbols, with_code};

#[rustfmt::skip]
const PROGRAM: &[u8] = &[
    0x06, 0x03,                         // $2003 start: ld b,3
    0xCD, 0x19, 0x20,                   // $2005 again: call store
    0x10, 0xFB,                         // $2008        djnz again
    0xFF, 0x7B, 0x55, 0x01, 0x4F,       // $200A        system_with SETB, $55, $4F01
    0x3E, 0x20,                         // $200F        ld a,MAGIC_XOR
    0xD3, 0x0C,                         // $2011        out (MAGIC),a
    0x32, 0x01, 0x0F,                   // $2013        ld ($0F01),a
    0x00,                               // $2016        nop
    0x18, 0xFE,                         // $2017 stay:  jr stay
    0x78,                               // $2019 store: ld a,b
    0x32, 0x00, 0x4F,                   // $201A        ld (count),a
    0xC9,                               // $201D        ret
];

const PASMO: &str = "00000001\tEQU 02004H\nagain\t\tEQU 02005H\ncount\t\tEQU 04F00H\nFILL\t\tEQU 0001AH\n\
    RESTART_HOOKS\tEQU 02007H\nstart\t\tEQU 02003H\nstay\t\tEQU 02017H\nstore\t\tEQU 02019H\r\n";

fn desk() -> Desk {
    Desk::new(with_code(PROGRAM), symbols(PASMO))
}

#[test]
fn a_breakpoint_stops_when_its_condition_holds_until_it_is_deleted() {
    let mut desk = desk();
    desk.expect(
        "break store if b == 2 && (count) = 3; continue",
        &["Breakpoint 1", "$2019 store", "ld a,b"],
    );
    desk.expect("registers", &["BC=02", "Stack at $4FCC: $2008 (again+3)"]);
    desk.expect("break store; delete 1; break", &["Breakpoint 2: store\n"]);
    desk.expect("continue; registers", &["BC=01"]);
    desk.expect("delete; continue", &["Stopped after 20 frames"]);
}

#[test]
fn watchpoints_see_writes_magic_reads_and_ports() {
    let mut desk = desk();
    desk.expect(
        "watch count if value == 1; continue",
        &["`ld (count),a` at $201A (store+1) wrote $01 to $4F00 (count)"],
    );
    desk.expect(
        "watch read $4FCC..$4FCD; continue",
        &["`ret` at $201D", "read $08"],
    );
    desk.expect(
        "delete; watch out $0C; continue",
        &["wrote $20 to port $0C"],
    );
    desk.expect(
        "watch $4F01; continue",
        &["left $75 at $4F01 (count+1) by magic"],
    );
}

#[test]
fn a_break_at_a_line_stops_the_beam_there_in_each_frame() {
    let mut desk = desk();
    desk.expect("break line 100; continue", &["frame 0, line 100"]);
    desk.expect("continue", &["frame 1, line 100"]);
}

#[test]
fn stepping_goes_in_over_and_out_and_counts_t_states_with_waits() {
    let mut desk = desk();
    desk.say("break again; continue; delete");
    // The data book has 17, and each of the two writes to RAM waits once.
    desk.expect("step", &["(+19)", "$2019 store"]);
    desk.expect("history", &["call store", "Called from $2005 (again)"]);
    desk.expect("finish", &["djnz again"]);
    desk.expect("next 2", &["djnz again"]);
    desk.expect("next 3", &["system SETB A=$55 HL=$4F01"]);
    desk.expect("step", &["$200F"]);
    desk.expect("memory count 2", &["$4F00  01 55"]);
    desk.expect("back", &["system SETB"]);
    desk.expect("memory count 2", &["$4F00  01 00"]);
}

#[test]
fn back_finds_each_earlier_write_and_visit() {
    let mut desk = desk();
    desk.expect("continue; back write $4F01", &["ld ($0F01),a"]);
    for count in ["AF=01", "AF=02", "AF=03"] {
        desk.expect("back write count", &["$201A"]);
        desk.expect("registers", &[count]);
    }
    desk.expect("back write count", &["has not happened", "$201A"]);
    desk.expect("back to start", &["ld b,$03"]);
    desk.expect("back 1000", &["History begins here", "T-state 0"]);
}

#[test]
fn what_is_set_changes_the_future_and_not_the_past() {
    let mut desk = desk();
    desk.say("break store; continue; set b = 1; set $4F10 1 $02 -1; delete; continue");
    desk.expect("memory $4F10 3", &["01 02 FF"]);
    desk.expect("back write count; back write count", &["has not happened"]);
    desk.expect("back to again; memory $4F10 3", &["00 00 00"]);
    desk.say("set pc stay; step");
    assert_eq!(desk.pc(), 0x2017);
}

#[test]
fn mistakes_are_named_and_change_nothing() {
    let mut desk = desk();
    let before = desk.machine.console().state();
    for (line, cause) in [
        ("jump", "no command \"jump\""),
        ("break nowhere", "\"nowhere\" is not"),
        ("break $10000", "an address"),
        ("break start if", "found nothing"),
        ("break start if (hl", "closing bracket"),
        ("break line 263", "0 to 262"),
        ("watch $4001..$4000", "rising"),
        ("watch port 256", "a port"),
        ("delete 7", "no breakpoint 7"),
        ("step 0", "from 1"),
        ("back count", "write ADDRESS"),
        ("finish", "no call"),
        ("set a 256", "a byte"),
        ("set a 1 2", "end of the line"),
        ("set $4FFF 1 2", "RAM at $5000"),
        ("set start 0", "RAM at $2003"),
        (&format!("memory {}", "(".repeat(9999)), "shorter"),
    ] {
        let error = desk.attempt(line).unwrap_err();
        assert!(error.contains(cause), "{line}: {error}");
    }
    assert_eq!(desk.machine.console().state(), before);
}

#[test]
fn numbers_are_read_as_assemblers_write_them() {
    for text in [
        "31", "$1F", "0x1f", "01Fh", "%11111", "1+5*6", "$FF&31", "fill+5",
    ] {
        assert_eq!(
            Expression::parse(text, &symbols(PASMO)).unwrap().constant(),
            Some(31),
            "{text}"
        );
    }
}

#[test]
fn sdccs_files_give_labels_too() {
    let noi = "DEF l__CODE 0x201A\nDEF s__CODE 0x2019\nDEF _store 0x2019\nDEF C$game.c$3$0_0$1 0x201A\nLOAD game.ihx\n";
    let map = "Area    Addr        Size        Decimal Bytes (Attributes)\n\
        _CODE   00002019    00000005 =           5. bytes (REL,CON)\n\n\
        Value  Global           Global Defined In Module\n\
        -----  ---------------  ------------------------\n\
        00002019  _store        game\n";
    for text in [noi, map] {
        let mut desk = Desk::new(with_code(PROGRAM), symbols(text));
        desk.expect("break store; continue; step", &["$201A _store+1 "]);
    }
    assert!(Symbols::default().add("start: ld a,1\n").is_err());
}
