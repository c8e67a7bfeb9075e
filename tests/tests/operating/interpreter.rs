//! Looking at BASIC's memory.

use machine::{Interpreter, Machine, StoredLine, Tape, Turn, Variable};

use crate::{listing, loading};

fn loaded(tape: Tape) -> (Machine, Interpreter) {
    let mut machine = loading(tape);
    machine.finish_loading().unwrap();
    let interpreter = Interpreter::of(&machine).unwrap();
    (machine, interpreter)
}

#[test]
fn what_is_seen_is_what_basic_says() {
    let text = "13 Z=-300;BC=9;@(2)=-7\n3341 .{200}{0}\n32767 PRINT \"DONE\"\n";
    let (mut machine, interpreter) = loaded(listing(text));
    assert!(machine.wait_text("DONE", 600));
    let (console, said) = (machine.console(), machine.list_program().finish().unwrap());
    let lines = interpreter.lines(console).unwrap();
    let seen: Vec<u8> = lines.iter().flat_map(StoredLine::tape_bytes).collect();
    assert_eq!(basic::stored_lines(&seen), basic::stored_lines(&said.lines));
    assert_eq!(lines[0].to_string(), "13 Z=-300;BC=9;@(2)=-7");
    assert_eq!(interpreter.free(console), Some(said.free_bytes as u16));
    let value = |name: &str| name.parse::<Variable>().unwrap().value(console);
    let values = ["z", "BC", "@(2)", "@(900)", "@(40000)"].map(value);
    assert_eq!(values, [Some(-300), Some(9), Some(-7), None, None]);
    assert_eq!(interpreter.array(console), [0, 0, -7]);
}

/// The running line is guessed from a glance, and each turn is known exactly.
#[test]
fn a_glance_nearly_always_finds_the_running_line() {
    let (mut machine, interpreter) = loaded(Tape::tribute());
    assert!(machine.wait_text("PLAYERS?", 600));
    machine.queue_codes(b"1\r");
    let (mut exact, mut agreed) = (Some(130), 0);
    for _ in 0..600 {
        machine.step_with(|console| {
            console.run_frame_while(&mut |console, _| {
                if let Some(Turn::Line(line) | Turn::Within(line)) = interpreter.turn(console) {
                    exact = Some(line);
                }
                true
            });
        });
        let lines = interpreter.lines(machine.console()).unwrap();
        agreed += u32::from(interpreter.running_line(machine.console(), &lines) == exact);
    }
    println!("{agreed} of 600");
    assert!(agreed >= 570);
}

#[test]
fn listing_and_typing_at_the_prompt_run_no_line() {
    let (mut machine, interpreter) = loaded(listing("10 STOP\n20 .A REMARK\n30 .ANOTHER\n"));
    machine.run_frames(60);
    machine.queue_codes(&basic::typed("5 A=1\nLIST\n").unwrap());
    for _ in 0..600 {
        machine.step();
        let lines = interpreter.lines(machine.console()).unwrap_or_default();
        assert_eq!(interpreter.running_line(machine.console(), &lines), None);
    }
    assert!(machine.shows("5 A=1 10 STOP"));
}
