//! Saving to tape through the box's write toggle.

use std::process::Command;

use machine::{Saved, TapeRecorder};

use super::*;

/// Records until the loading and the typing are over, and for so many frames more.
fn run_recorded(machine: &mut Machine, recorder: &mut TapeRecorder, mut rest: u32) {
    while rest > 0 {
        machine.step();
        machine.record(recorder);
        rest -= u32::from(!machine.is_loading() && !machine.is_typing());
    }
}

/// Records from power-on, through a load, while `command` is typed and carried out.
fn record(program: &str, command: &str) -> (Machine, Option<Saved>) {
    let (mut machine, mut recorder) = (loading(listing(program)), TapeRecorder::default());
    for command in ["", command] {
        machine.queue_codes(&basic::typed(command).unwrap());
        run_recorded(&mut machine, &mut recorder, 900);
    }
    (machine, recorder.take())
}

fn saved_listing(folder: &Path) -> (Machine, PathBuf, Vec<u8>) {
    let (machine, take) = record(LISTING, ":PRINT;LIST\n");
    let (take, path) = (take.unwrap(), folder.join("saved.wav"));
    assert!(take.is_deliberate());
    std::fs::write(&path, take.to_wav()).unwrap();
    let recording = tape::decode(&harness::files::open(&path).unwrap()[0], &mut |_| ()).unwrap();
    assert!(!recording.programs[0].is_damaged());
    (machine, path, recording.programs[0].values())
}

#[test]
fn a_saved_program_loads_again() {
    let folder = tempfile::tempdir().unwrap();
    let (saver, path, bytes) = saved_listing(folder.path());
    assert!(bytes.starts_with(b"  10 \x69\r  20 "), "{bytes:?}");
    let mut machine = loading(open(&path));
    machine.finish_loading().unwrap();
    machine.run_frames(120);
    assert_eq!(stored_text(&machine)[..100], stored_text(&saver)[..100]);
}

#[test]
#[ignore = "needs minimodem"]
fn minimodem_reads_a_saved_program() {
    let folder = tempfile::tempdir().unwrap();
    let (_, path, bytes) = saved_listing(folder.path());
    let arguments = ["--rx", "300", "-M", "2400", "-S", "1200", "-q", "-f"];
    assert_eq!(
        Command::new("minimodem")
            .args(arguments)
            .arg(path)
            .output()
            .unwrap()
            .stdout,
        bytes
    );
}

#[test]
fn loading_records_nothing() {
    assert!(record(LISTING, "LIST\n").1.is_none());
}

#[test]
fn joystick_3_takes_the_boxs_socket_until_the_next_command() {
    let mut machine = loading(listing(
        "10 NT=0;IF TR(3)=0GOTO 10\n20 S=0;FOR N=1TO 40;S=S+&(18);NEXT N;CLEAR;PRINT S",
    ));
    machine.finish_loading().unwrap();
    machine.run_frames(60);
    machine.console_mut().controls_mut().hands[2].switches = astrocade::Switches::TRIGGER;
    assert!(machine.wait_text("640", 300), "{}", machine.text());
    machine.console_mut().controls_mut().hands[2].switches = astrocade::Switches::empty();
    machine.type_text(":PRINT;PRINT 6*7\n");
    assert!(machine.wait_text("42", 600), "{}", machine.text());
}

fn bytes_of(saved: &Saved) -> Vec<u8> {
    let recording = tape::decode(&items("saved.wav", &saved.to_wav())[0], &mut |_| ());
    recording.unwrap().programs[0].values()
}

#[test]
fn reading_stick_3_records_nothing_and_spoils_no_save_that_follows() {
    let mut random = fastrand::Rng::with_seed(3);
    let reads = [
        "A=JY(3)",
        "A=JX(3)+JY(3)+TR(3)",
        "A=&(18)",
        "A=&(18)+&(18)+&(18)",
    ];
    let others = [
        "B=B÷7",
        "FOR C=1TO 2;NEXT C",
        "BOX 0,0,3,3,3",
        "B=RND(9)",
        "TV=65",
    ];
    let mut programs = vec![
        "10 FOR P=1TO 4;X=JX(P);Y=JY(P)\n20 BOX X*9,Y*9,3,3,3;NEXT P;GOTO 10".to_owned(),
        "10 A=JY(3);GOTO 10".to_owned(),
        // IN A,($12); DJNZ back to it; RET
        "10 %(20260)=4827;%(20262)=-1008;%(20264)=201\n20 CALL 20260;GOTO 20".to_owned(),
    ];
    programs.extend((0..12).map(|_| {
        let mut statements = random.choose_multiple(others, random.clone().usize(..3));
        statements.extend(random.choose_multiple(reads, random.clone().usize(1..3)));
        format!("10 NT=0;{};GOTO 10", statements.join(";"))
    }));
    for program in programs {
        let (mut machine, mut recorder) = (loading(listing(&program)), TapeRecorder::default());
        run_recorded(&mut machine, &mut recorder, 1200 + random.u32(..9));
        assert!(recorder.take().is_none(), "{program}");
        machine.queue_key(astrocade::Key::at(0, 2));
        machine.queue_codes(&basic::typed(":PRINT;LIST\n").unwrap());
        run_recorded(&mut machine, &mut recorder, 600);
        let listed = machine.list_program().finish().unwrap().lines;
        assert_eq!(bytes_of(&recorder.take().unwrap()), listed, "{program}");
    }
}

#[test]
fn editing_a_line_puts_no_erase_on_the_tape_but_data_keeps_its_own() {
    let typed = ":PRINT\n{31}10 PRINT {31}A=12{31}{31}3\nTV=65;TV=31;TV=66\n";
    let saved = bytes_of(&record("1 .", typed).1.unwrap());
    assert_eq!(saved, b"10 A=3\rTV=65;TV=31;TV=66\rA\x1FB");
}

#[test]
fn the_recorders_tape_runs_out_after_an_hour() {
    let program = "10 :PRINT;NT=255\n20 TV=49;GOTO 20";
    let (mut machine, mut recorder) = (loading(listing(program)), TapeRecorder::default());
    machine.finish_loading().unwrap();
    machine.console_mut().set_drawing(false);
    run_recorded(&mut machine, &mut recorder, 60 * 3590);
    assert!(!recorder.is_full());
    run_recorded(&mut machine, &mut recorder, 60 * 60);
    assert!(recorder.is_full() && recorder.quiet_frames() > 60 * 20);
    assert!(recorder.take().is_some() && !recorder.is_full());
}
