//! What sets off a crash report, and what must not.

use astrocade::{Cartridge, Expansion, Key};
use debugger::{CrashReport, CrashWatch, Symbols};
use machine::{Firmware, Machine, Tape};

use crate::{Desk, symbols, with_code, with_image};

fn watch(watch: &mut CrashWatch, machine: &mut Machine, frames: u32) -> Vec<CrashReport> {
    let frame = |_| {
        machine.step();
        watch.observe(machine)
    };
    (0..frames).filter_map(frame).collect()
}

fn reports(mut machine: Machine, frames: u32) -> Vec<CrashReport> {
    watch(&mut CrashWatch::default(), &mut machine, frames)
}

/// Waits for trigger 1, and then calls a routine that returns with `pushed` still on the stack.
#[rustfmt::skip]
fn missed_pop(pushed: u16) -> Machine {
    let [low, high] = pushed.to_le_bytes();
    with_code(&[
        0xDB, 0x10, 0xE6, 0x10, 0x28, 0xFA, // $2003 start: in a,(SW0); and $10; jr z,start
        0x01, low, high,                    // $2009        ld bc,pushed
        0xCD, 0x11, 0x20,                   // $200C        call leaky
        0x18, 0xFE,                         // $200F        jr $
        0xC5, 0x04, 0xC9,                   // $2011 leaky: push bc; inc b; ret
    ])
}

fn pull_trigger(machine: &mut Machine) {
    machine.console_mut().controls_mut().hands[0].switches = astrocade::Switches::TRIGGER;
}

#[test]
fn each_kind_of_crash_is_reported_once_and_stops_the_debugger() {
    for (code, how) in [
        (&[0xC3, 0x00, 0x50][..], "unmapped memory at $5000"),
        (&[0xC3, 0x00, 0x90], "unmapped memory at $9000"),
        (&[0x00, 0x00], "unmapped memory at $2005"),
        (&[0xF3, 0x76], "halted with interrupts off at $2004"),
        // A call with the stack in the cartridge, whose return finds $2003 there.
        (
            &[0x31, 0x03, 0x20, 0xCD, 0x09, 0x20, 0xC9],
            "lost its stack",
        ),
        (&[0xCD, 0x03, 0x20], "lost its stack"),
    ] {
        let reports = reports(with_code(code), 100);
        assert_eq!(reports.len(), 1, "{how}");
        let headline = reports[0].headline();
        assert!(
            headline.starts_with("the cartridge crashed") && headline.contains(how),
            "{headline}"
        );
        Desk::new(with_code(code), Symbols::default()).expect("continue", &[headline]);
    }
}

#[test]
fn a_report_leads_to_the_return_that_went_wrong() {
    for pushed in [0x5123, 0x1400, 0x0140, 0x0702] {
        let mut machine = missed_pop(pushed);
        let mut crash_watch =
            CrashWatch::with_symbols(symbols("start EQU 02003H\nleaky EQU 02011H"));
        assert_eq!(watch(&mut crash_watch, &mut machine, 200), []);
        pull_trigger(&mut machine);
        let report = watch(&mut crash_watch, &mut machine, 5)[0].to_string();
        for phrase in [
            "SP=4FCC",
            "Stack at $4FCC: $200F (start+12)",
            "jr z,start  (",
            "call leaky",
            &format!(
                "Likely cause: `ret` at $2013 (leaky+2) went to ${pushed:04X}, which `push bc` at $2011"
            ),
        ] {
            assert!(report.contains(phrase), "{phrase}:\n{report}");
        }
    }
}

#[test]
fn a_crash_is_reported_again_after_a_rewind_or_a_reset() {
    let (mut machine, mut crash_watch) = (missed_pop(0x5000), CrashWatch::default());
    watch(&mut crash_watch, &mut machine, 10);
    let before = machine.snapshot();
    pull_trigger(&mut machine);
    let first = watch(&mut crash_watch, &mut machine, 10);
    assert_eq!(first.len(), 1);

    machine.restore(&before);
    assert_eq!(crash_watch.observe(&machine), None);
    pull_trigger(&mut machine);
    assert_eq!(
        watch(&mut crash_watch, &mut machine, 10)[0].headline(),
        first[0].headline()
    );

    machine.reset();
    let again = watch(&mut crash_watch, &mut machine, 10);
    assert!(
        again.len() == 1 && again[0].to_string().contains("At frame 20,"),
        "{again:?}"
    );
    machine.reset();
    machine.console_mut().controls_mut().hands[0] = astrocade::Hand::default();
    assert_eq!(watch(&mut crash_watch, &mut machine, 200), []);
}

#[test]
fn the_tricks_of_working_programs_set_off_nothing() {
    for (trick, code) in [
        (
            "reading ROM by POP",
            &[0x31, 0x00, 0x20, 0xE1, 0xD1, 0x18, 0xF9][..],
        ),
        (
            "magic writes by PUSH",
            &[0x31, 0x00, 0x08, 0xE5, 0xE5, 0x18, 0xF9],
        ),
        (
            "returning through a table in ROM",
            &[0x31, 0x01, 0x20, 0xC9],
        ),
        (
            "a call that never returns, with no stack",
            &[0x31, 0xFF, 0xFF, 0xCD, 0x03, 0x20],
        ),
        (
            "a stack at the very top of RAM",
            &[0x31, 0x00, 0x50, 0xCD, 0x0B, 0x20, 0x18, 0xFB, 0xC9],
        ),
        (
            "jumping by PUSH and RET",
            &[0x21, 0x03, 0x20, 0xE5, 0x00, 0xC9],
        ),
        ("halting on the last byte", &[0xFB, 0x76]),
        (
            "code in screen RAM",
            &[0x21, 0x18, 0xFE, 0x22, 0x00, 0x40, 0xC3, 0x00, 0x40],
        ),
        ("restarting", &[0xC7]),
    ] {
        assert_eq!(reports(with_code(code), 200), [], "{trick}");
        Desk::new(with_code(code), Symbols::default()).expect("continue", &["after 20 frames"]);
    }
}

#[test]
fn a_cartridge_that_jumps_into_ballys_rom_is_not_said_to_have_crashed() {
    for address in (0x0300..0x0800_u16).chain(0x0C00..0x2000).step_by(0x1D3) {
        let [low, high] = address.to_le_bytes();
        assert_eq!(
            reports(with_code(&[0xCD, low, high]), 10),
            [],
            "{address:04X}"
        );
    }
}

#[test]
fn code_in_a_ram_expansion_is_mapped_up_to_its_end() {
    let mut firmware = Firmware::own();
    firmware.cartridge = Some(Cartridge::new(&[0xC3, 0x00, 0x80]).unwrap());
    firmware.expansion = Expansion::ViperSystem1;
    let reports = reports(Machine::new(&firmware), 5);
    assert!(
        reports[0].headline().ends_with("unmapped memory at $A000"),
        "{reports:?}"
    );
}

#[test]
fn our_own_programs_set_off_nothing_under_the_closest_watch() {
    let mut basic = Machine::new(&Firmware::own());
    basic.load(
        Tape::from_listing(
            "calls",
            "10 FOR A=1 TO 9;GOSUB 30;NEXT A;PRINT %(100);GOTO 10\n30 BOX 0,0,A,A,3;RETURN",
        )
        .unwrap(),
    );
    let mut demo = with_image(roms::DEMO);
    demo.queue_key(Key::from_legend("1").unwrap());
    for machine in [basic, demo] {
        assert_eq!(reports(machine.clone(), 1500), []);
        let mut desk = Desk::new(machine, Symbols::default());
        (0..75).for_each(|_| desk.expect("continue", &["after 20 frames"]));
    }
}
