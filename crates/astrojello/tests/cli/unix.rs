//! Pipes, descriptors and signals.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::Home;

const BINARY: &str = env!("CARGO_BIN_EXE_astrojello");
const BYTES: &[u8] = b"10 t6b7\r";

/// A folder with the listing `a.txt`, and its recording `a.wav`.
fn home() -> Home {
    let home = Home::new();
    home.write("a.txt", "10 PRINT 6*7\n")
        .out("tape encode a.txt -o a.wav");
    home
}

/// Runs a line of shell in which `$0` is the binary, for its status and all that it printed.
fn shell(home: &Home, line: &str) -> (i32, String) {
    let mut command = home.command("timeout");
    let output = command
        .args(["120", "bash", "-c", line, BINARY])
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    (output.status.code().unwrap(), text)
}

#[track_caller]
fn succeeds(home: &Home, line: &str) -> String {
    let (status, text) = shell(home, line);
    assert_eq!(status, 0, "{line}: {text}");
    text
}

#[test]
fn a_closed_pipe_keeps_the_verdict() {
    let home = home();
    home.write("fails", "expect-text \"NEVER\"\n");
    for (arguments, status) in [
        ("check a.txt --games 1 --json", 1),
        ("run a.txt --script fails --json", 1),
        ("run a.txt --script fails --dump-ram -", 1),
        ("tape list a.wav", 0),
        ("tape clean a.wav -o -", 0),
        ("roms --install a.txt", 2),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = home.command(BINARY);
        command
            .args(arguments.split(' '))
            .env("TMPDIR", home.path(""));
        let output = command.stdout(closed).output().unwrap();
        let err = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{arguments}: {err}");
        assert!(!err.contains("pipe"), "{err}");
    }
}

#[test]
fn a_full_disk_is_an_error() {
    let (status, text) = shell(&home(), "$0 tape list a.wav >/dev/full");
    assert!(status == 2 && text.contains("standard output"), "{text}");
}

#[test]
fn dashes_and_pipes_work_both_ways() {
    let home = home();
    succeeds(
        &home,
        "cat a.txt | $0 tape encode - -o - | $0 tape decode - -o - >1",
    );
    succeeds(&home, "$0 tape decode <(cat a.wav) -o 2");
    succeeds(
        &home,
        "mkfifo in out; cat a.wav >in & cat out >3 & $0 tape decode in -o out; wait",
    );
    for name in ["1", "2", "3"] {
        assert_eq!(home.read(name), BYTES);
    }
    succeeds(
        &home,
        "echo 'wait-text \"42\"' | $0 run a.txt --script - --dump-ram - >ram",
    );
    assert_eq!(home.read("ram").len(), 4096);
    assert!(!home.path("-").exists());
}

#[test]
fn an_endless_pipe_is_refused() {
    let (status, text) = shell(&Home::new(), "yes | $0 tape list -");
    assert!(
        status == 2 && text.contains("standard input: too large"),
        "{text}"
    );
}

#[test]
fn a_descriptor_is_added_to_and_not_replaced() {
    let home = home();
    let decode = "$0 tape decode a.wav -o";
    succeeds(
        &home,
        &format!("(printf A; {decode} /dev/stdout; printf B) >log"),
    );
    succeeds(
        &home,
        &format!("{decode} /dev/fd/3 3>>log; {decode} /dev/stderr 2>>log"),
    );
    assert_eq!(home.read("log"), [b"A", BYTES, b"B", BYTES, BYTES].concat());
}

#[test]
fn two_names_of_one_file_are_refused() {
    let home = home();
    home.write("old", "kept")
        .write("script", "screenshot ./new\n");
    succeeds(&home, "mkdir sub; ln old hard; ln -s new dangling");
    for outputs in [
        "--screenshot new --dump-ram sub/../new",
        "--screenshot new --dump-ram dangling",
        "--screenshot old --audio hard",
        "--script script --audio new",
        "--screenshot - --dump-ram /dev/stdout",
        "--screenshot - --json",
        "--dump-ram old --text >>old",
    ] {
        let (status, text) = shell(&home, &format!("$0 run a.txt {outputs}"));
        assert!(
            status == 2 && text.contains("two outputs"),
            "{outputs}: {text}"
        );
    }
    let (status, text) = shell(&home, "$0 tape decode - -o a.wav <a.wav");
    assert!(status == 2 && text.contains("overwritten"), "{text}");
    assert!(home.read("old") == b"kept" && !home.path("new").exists());
    succeeds(
        &home,
        "$0 run a.txt --frames 1 --audio /dev/null --text >/dev/null",
    );
}

#[test]
fn an_interrupted_command_leaves_nothing() {
    let home = home();
    home.write("out/sound.wav", "kept");
    let mut command = home.command(BINARY);
    command.args("run a.txt --frames 2000000 --audio out/sound.wav".split(' '));
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    // Tests that run in the background ignore Ctrl-C, but this signal ends a process as it does.
    let id = child.id();
    let line = format!("until ls -l /proc/{id}/fd | grep -q /out/; do sleep .02; done; kill {id}");
    succeeds(&home, &line);
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_eq!(std::fs::read_dir(home.path("out")).unwrap().count(), 1);
    assert_eq!(home.read("out/sound.wav"), b"kept");
}
