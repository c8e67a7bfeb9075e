//! `run` calls no wrong result right.

use serde_json::Value;

use super::Home;

/// The failure in the JSON results, which agree with the status.
#[track_caller]
fn failure(home: &Home, arguments: &str) -> String {
    let outcome = home.run(&format!("run {arguments} --json"));
    let results: Value = serde_json::from_str(&outcome.out).unwrap();
    assert!(
        outcome.status == 1 && results["ok"] == false,
        "{outcome:#?}"
    );
    let failure = results["failure"].as_str().unwrap();
    assert!(outcome.err.contains(failure.trim_end()), "{outcome:#?}");
    failure.to_owned()
}

#[test]
fn a_recorded_program_that_does_not_fit_fails_with_the_bytes_that_it_lacks() {
    let home = Home::new();
    let lines = (1..=19).map(|number| format!("{number} .{}\r", "X".repeat(96)));
    let bytes = lines.collect::<Vec<_>>().concat() + ":p;j\r";
    let file = std::fs::File::create(home.path("big.wav")).unwrap();
    tape::write_wav(&tape::encode(bytes.as_bytes()), file).unwrap();
    home.write("s", "wait-text \"SORRY\"\nwait 600");
    assert!(failure(&home, "big.wav --script s").contains("100 bytes of memory are lacking"));
}

#[test]
fn a_program_that_stops_with_an_error_fails_unless_a_step_looks_for_that() {
    let home = Home::new();
    home.write("a.txt", "5 PRINT \"WHAT NEXT\"\n10 PRINT (1");
    assert!(failure(&home, "a.txt").contains("WHAT? in line 10"));
    home.write("s", "wait-text \"WHAT NEXT\"\nwait 200\nreset\nwait 60");
    assert!(failure(&home, "a.txt --script s").contains("line 10"));
    for script in [
        "wait-text \"WHAT?\"",
        "wait 900\nexpect-text \"what?\"\nwait 9",
    ] {
        home.write("s", script).out("run a.txt --script s");
    }
    home.write("b.txt", "10 PRINT \"WHAT?\"").out("run b.txt");
}

#[test]
fn a_crash_fails_unless_a_step_expects_it() {
    let home = Home::new();
    // jp $2003; di; halt
    home.write("a.bin", [0xC3, 0x03, 0x20, 0xF3, 0x76]);
    assert!(failure(&home, "a.bin").contains("$2004"));
    home.write("s", "wait 9\nexpect-crash\nwait 9")
        .out("run a.bin --script s");
    home.write("s", "wait 9\nexpect-crash\nreset\nwait 9");
    assert!(failure(&home, "a.bin --script s").contains("$2004"));
    home.write("s", "wait 9\nexpect-crash");
    assert!(failure(&home, "--script s").contains("line 2: expected a crash"));

    for (steps, status) in [
        ("wait 9\nexpect-crash", 0),
        ("wait 9\nback 2\nexpect-crash", 1),
    ] {
        let mut debug = home.command(env!("CARGO_BIN_EXE_astrojello"));
        let steps = std::fs::File::open(home.write("s", steps).path("s")).unwrap();
        let output = debug
            .args(["debug", "a.bin"])
            .stdin(steps)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(status), "{output:?}");
    }
}

#[test]
#[ignore = "needs ../shared and pasmo"]
fn the_faulty_files_give_their_right_results() {
    let home = Home::new();
    for entry in std::fs::read_dir(testkit::outside_data("faults"))
        .unwrap()
        .flatten()
    {
        std::fs::copy(entry.path(), home.0.path().join(entry.file_name())).unwrap();
    }
    let include = concat!(env!("CARGO_MANIFEST_DIR"), "/../../roms/include");
    let assembly = ["-I", include, "stack-bug.asm", "stack-bug.bin"];
    assert!(
        home.command("pasmo")
            .args(assembly)
            .status()
            .unwrap()
            .success()
    );

    assert!(failure(&home, "too-big.mp3").contains("bytes of memory are lacking"));
    assert!(failure(&home, "one-line.txt").contains("line 10"));
    assert!(failure(&home, "stack-bug.bin --script stack-bug.script").contains("crashed"));
    // The bytes 20 and 200, as a word.
    assert!(home.out("run remark-data.txt --text").contains("-14316"));
    home.out("run dot.hex --dump-ram hex.ram --screenshot hex.png");
    home.out("run dot.bin --dump-ram bin.ram --screenshot bin.png");
    assert!(
        home.read("hex.ram") == home.read("bin.ram")
            && home.read("hex.png") == home.read("bin.png")
    );
    home.expect("run sign-in.html", 2, &["a web page"]);
    home.expect("run listings-5000.zip", 0, &["5000  listings-5000.zip/"]);
}
