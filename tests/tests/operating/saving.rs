//! Saving to tape through the box's write toggle.

use std::process::Command;

use machine::{Saved, TapeRecorder};

use super::*;

/// Records from power-on, through a load, while `command` is typed and carried out.
fn record(program: &str, command: &str) -> (Machine, Option<Saved>) {
    let (mut machine, mut recorder) = (loading(listing(program)), TapeRecorder::default());
    for command in ["", command] {
        machine.queue_codes(&basic::typed(command).unwrap());
        let mut rest = 900;
        while rest > 0 {
            machine.step();
            machine.record(&mut recorder);
            rest -= u32::from(!machine.is_loading() && !machine.is_typing());
        }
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

#[test]
fn polling_joystick_3_is_not_taken_for_saving() {
    let (_, take) = record("10 A=JX(3);GOTO 10", "");
    assert!(!take.unwrap().is_deliberate());
}
