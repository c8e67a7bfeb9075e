//! Finding the program in memory, on a copy of the console.

use astrocade::{Cartridge, Key, Switches};
use machine::Error;

use super::*;
use crate::stand_ins::{CURSORS, HABITS, stand_in};

const HALT: Key = Key::at(0, 2);
const PAUSE: Key = Key::at(0, 1);

/// Lines that each keep the console busy in another way, once they are gone to.
const PROGRAM: &str = "1 STOP
10 FOR A=1TO 9999;PRINT A,;NEXT A;GOTO 10
20 INPUT \"HOW MANY\"A;GOTO 20
30 TV=KP;GOTO 30
40 :PRINT;PRINT \"  77 .\",89×97;GOTO 40
50 A=JY(3);GOTO 50
60 *PRINT;FC=BC;&(10)=0;CY=0
70 NT=90
80 :LIST
32767 .A{20}{200}{255}B {}
";

fn holding(firmware: &Firmware, program: &str) -> Machine {
    let mut machine = Machine::new(firmware);
    machine.load(listing(program));
    machine.finish_loading().unwrap();
    machine.run_frames(120);
    machine
}

/// As `LIST` writes a listing whose numbers are followed by a space.
fn listed(program: &str) -> Vec<u8> {
    let pad = |line: &str| format!("{}{line}\n", &"   "[line.find(' ').unwrap().min(4) - 1..]);
    basic::read_listing(program.lines().map(pad).collect::<String>().as_bytes()).unwrap()
}

/// The same BASIC, but it sees HALT only while that is held between two statements.
fn halting_only_between_statements(mut firmware: Firmware) -> Firmware {
    let mut image = firmware.cartridge.unwrap().bytes().to_vec();
    let is_halt_test =
        |code: &[u8]| code[4..7] == [0xFE, 2, 0xCA] && code[9..] == [0xFE, 1, 0x20, 2, 0x36, 0];
    let at = image.windows(15).position(is_halt_test).unwrap();
    let [attention, prompt] = [at + 1, at + 7].map(|at| [image[at], image[at + 1]]);
    // Where a key is taken, HALT is dropped like PAUSE.
    image[at + 6..at + 9].copy_from_slice(&[0x28, 5, 0]);
    let is_statement = |code: &[u8]| code == [0x3A, attention[0], attention[1], 0xB7, 0xC4];
    let at = image.windows(5).position(is_statement).unwrap();
    // IN A,($15); RRA; NOP; JP C,prompt
    image[at..at + 7].copy_from_slice(&[0xDB, 0x15, 0x1F, 0, 0xDA, prompt[0], prompt[1]]);
    firmware.cartridge = Some(Cartridge::new(&image).unwrap());
    firmware
}

fn tap_slowly(machine: &mut Machine, key: Key) {
    machine.console_mut().controls_mut().keypad.press(key);
    machine.run_frames(18);
    machine.console_mut().controls_mut().keypad.release(key);
    machine.run_frames(40);
}

fn type_slowly(machine: &mut Machine, text: &str) {
    let codes = basic::typed(text).unwrap();
    for key in codes.into_iter().flat_map(machine::keys_for) {
        tap_slowly(machine, key);
    }
}

#[test]
fn the_program_is_found_whatever_the_console_is_doing() {
    for seed in 0..18 {
        let mut random = fastrand::Rng::with_seed(seed);
        let habits = [
            random.choice(CURSORS).unwrap(),
            random.choice(HABITS).unwrap(),
            random.choice(HABITS).unwrap(),
        ];
        let firmware = match seed % 4 {
            0 => Firmware::own(),
            1 => stand_in(&habits),
            2 => halting_only_between_statements(Firmware::own()),
            _ => halting_only_between_statements(stand_in(&habits)),
        };
        let mut machine = holding(&firmware, PROGRAM);
        let line = [1, 10, 20, 30, 40, 50, 60, 70, 80][seed as usize % 9];
        type_slowly(&mut machine, &format!("GOTO {line}\n"));
        let typed = ["", "20", "30 PRI", "%(-24574)=0;", "LIST "];
        let typed = random.choice(typed).unwrap();
        type_slowly(&mut machine, typed);
        let keys = [PAUSE, Key::at(5, 0), Key::at(5, 3), Key::at(1, 0)];
        let key = random.choice(keys).filter(|_| random.bool());
        if let Some(key) = key {
            tap_slowly(&mut machine, key);
        }
        machine.run_frames(random.u32(..50));
        if random.bool() {
            machine.console_mut().controls_mut().hands[2].switches = Switches::DOWN;
            machine.step();
        }

        let before = machine.console().state();
        let names = habits.map(|habit| habit.0);
        let case = format!("seed {seed}: {names:?}, line {line}, {typed:?}, {key:?}");
        let contents = machine.list_program().finish().expect(&case);
        assert_eq!(contents.lines, listed(PROGRAM), "{case}");
        assert!(machine.console().state() == before);
    }
}

#[test]
fn the_longest_notes_are_waited_for() {
    let program = "10 NT=255;PRINT \"A SLOW TUNE\";GOTO 10";
    let contents = holding(&Firmware::own(), program).list_program().finish();
    assert_eq!(contents.unwrap().lines, listed(program));
}

#[test]
fn no_program_is_told_from_no_answer() {
    let mut machine = holding(&Firmware::own(), ":RETURN");
    let contents = machine.list_program().finish().unwrap();
    assert_eq!((&contents.lines[..], contents.free_bytes), (&[][..], 1800));
    assert_eq!(machine.save_program().finish().unwrap(), None);

    // DI, and a jump to itself.
    machine.type_text("%(20260)=6387;%(20262)=254;CALL 20260\n");
    machine.tap(HALT);
    assert!(matches!(
        machine.list_program().finish(),
        Err(Error::NoAnswer)
    ));
    let demo = Firmware {
        cartridge: Some(Cartridge::new(roms::DEMO).unwrap()),
        ..Firmware::own()
    };
    assert!(Machine::new(&demo).save_program().finish().is_err());
}

#[test]
fn a_line_that_is_half_loaded_is_left_out() {
    let mut machine = loading(listing(LISTING));
    while !machine.shows("20 FOR N=1") {
        machine.step();
    }
    let contents = machine.list_program().finish().unwrap();
    assert_eq!(contents.lines, listed("10 CLEAR"));
}

#[test]
fn full_lines_and_data_survive_saving_and_opening() {
    let full = |start: &str| format!("{start}{}\n", "X".repeat(104 - start.len()));
    let lines = [full("2."), full("30 ."), full("40 5"), full("12345.")].concat();
    let program = format!("1 .A{{20}}{{200}}BCD;STOP\n{lines}%(-24572)=7967;:RETURN;GOTO 0\n");
    let saver = holding(&Firmware::own(), &program);
    let contents = saver.list_program().finish().unwrap();
    assert!(contents.lines.starts_with(b"   1 .A\x1F\x1FBCD;STOP\r2.X"));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.wav");
    let inquiry = saver.save_program();
    let wav = std::thread::spawn(|| inquiry.finish()).join().unwrap();
    std::fs::write(&path, wav.unwrap().unwrap()).unwrap();
    let mut machine = loading(open(&path));
    machine.finish_loading().unwrap();
    machine.run_frames(120);
    assert_eq!(stored_text(&machine), stored_text(&saver));
}

/// Ours on AstroBASIC's board, with a `:PRINT` that sends 1,200 edges to the jack.
fn with_jack(firmware: Firmware) -> Firmware {
    let mut image = firmware.cartridge.unwrap().bytes().to_vec();
    // LD HL,300; SCF; CALL is the leader's loop.
    let leader = [0x21, 0x2C, 0x01, 0x37, 0xCD];
    let at = image.windows(5).position(|code| code == leader).unwrap();
    image[at + 5..at + 7].copy_from_slice(&0x3700_u16.to_le_bytes());
    // LD A,(page); LD B,60; DJNZ to itself
    let edge = |page: u8| [0x3A, 0, page, 0x06, 60, 0x10, 0xFE];
    let routine = [[0x38, 0x3C, 0x38, 0x3C].map(edge).concat(), vec![0xC9]].concat();
    image[0x1700..][..routine.len()].copy_from_slice(&routine);
    Firmware {
        cartridge: Some(Cartridge::new(&image).unwrap().with_tape_jack()),
        ..firmware
    }
}

#[test]
fn a_basic_with_a_jack_is_read_from_the_picture_and_saves_itself() {
    let own = Firmware::own();
    for (firmware, line) in [
        (own.clone(), 60),
        (halting_only_between_statements(own), 20),
    ] {
        let mut saver = holding(&firmware, PROGRAM);
        type_slowly(&mut saver, &format!("GOTO {line}\n20"));
        let mut machine = Machine::new(&with_jack(firmware));
        machine.run_frames(200);
        assert_eq!(machine.save_program().finish().unwrap(), None);

        machine.restore(&saver.snapshot());
        let contents = machine.list_program().finish().unwrap();
        assert_eq!(contents.lines, listed(PROGRAM));
        let wav = machine.save_program().finish().unwrap().unwrap();
        let edges = tape::crossings(&items("saved.wav", &wav)[0]).unwrap().len();
        assert!((1199..=1201).contains(&edges), "{edges}");
    }
}
