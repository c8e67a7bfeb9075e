//! `debug`, `disassemble`, and what `run` has for those who write cartridges.

use std::fs::File;

use crate::{Home, Outcome};

#[rustfmt::skip]
pub const COUNTER: &[u8] = &[
    0xC3, 0x03, 0x20,   // $2000        jp start
    0x21, 0x00, 0x40,   // $2003 start: ld hl,count
    0x34,               // $2006 again: inc (hl)
    0x20, 0xFD,         // $2007        jr nz,again
    0xC3, 0x00, 0x60,   // $2009        jp $6000
];
const SYMBOLS: &str = "again\tEQU 02006H\ncount\tEQU 04000H\nstart\tEQU 02003H\n";

fn home() -> Home {
    let home = Home::new();
    home.write("c.bin", COUNTER).write("c.sym", SYMBOLS);
    home
}

/// Runs with these lines on standard input.
fn typed(home: &Home, arguments: &str, lines: &str) -> Outcome {
    home.write("typed", lines);
    let mut command = home.command(env!("CARGO_BIN_EXE_astrojello"));
    command
        .args(arguments.split_whitespace())
        .stdin(File::open(home.path("typed")).unwrap());
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[test]
fn a_crash_is_reported_with_labels_and_fails_the_run() {
    let outcome = home().run("run c.bin --symbols c.sym --frames 20 --json");
    let results: serde_json::Value = serde_json::from_str(&outcome.out).unwrap();
    assert!(
        outcome.status == 1 && results["ok"] == false,
        "{outcome:#?}"
    );
    let report = results["failure"].as_str().unwrap();
    assert!(
        report.contains("crashed") && report.contains("jr nz,again  (255 times)"),
        "{report}"
    );
    assert!(
        outcome.err.contains(report) && !outcome.err.contains("Bally"),
        "{outcome:#?}"
    );
}

#[test]
fn a_script_runs_to_a_label_and_expects_bytes() {
    let home = home();
    home.write(
        "s",
        "run-to again\nrun-to again\nexpect-bytes count 1, $00\n",
    );
    home.out("run c.bin --symbols c.sym --script s");
    home.expect("run c.bin --script s", 2, &["s, line 1", "\"again\""]);
    home.write("s", "run-to again+1\nexpect-bytes count 2\n");
    home.expect(
        "run c.bin --symbols c.sym --script s",
        1,
        &["line 2: expected $02 at $4000, found $01"],
    );
    home.write("s", "run-to $2004 5\n");
    home.expect(
        "run c.bin --script s",
        1,
        &["$2004 was not reached in 5 frames"],
    );
}

#[test]
fn a_picture_that_differs_leaves_itself_and_the_difference() {
    let home = Home::new();
    home.write("demo.bin", roms::DEMO)
        .write("s", "wait 30\nexpect-picture menu.png\n");
    home.expect(
        "run demo.bin --script s",
        2,
        &["menu.png", "menu.actual.png"],
    );
    std::fs::rename(home.path("menu.actual.png"), home.path("menu.png")).unwrap();
    home.out("run demo.bin --script s");
    assert!(!home.path("menu.actual.png").exists());

    home.write("s", "wait 30\nkey 1\nwait 30\nexpect-picture menu.png\n");
    home.expect(
        "run demo.bin --script s --screenshot end.png",
        1,
        &["line 4", "dots differ", "menu.difference.png"],
    );
    assert_eq!(home.read("menu.actual.png"), home.read("end.png"));
    let pixels = |name| {
        let mut reader = png::Decoder::new(std::io::Cursor::new(home.read(name)))
            .read_info()
            .unwrap();
        let mut bytes = vec![0; 320 * 204 * 3];
        reader.next_frame(&mut bytes).unwrap();
        bytes.as_chunks::<3>().0.to_vec()
    };
    let differs = pixels("menu.png")
        .into_iter()
        .zip(pixels("end.png"))
        .map(|(was, is)| was != is);
    assert!(
        differs.eq(pixels("menu.difference.png")
            .into_iter()
            .map(|dot| dot == [255, 0, 255]))
    );
    home.expect(
        "run demo.bin --script s --screenshot menu.png",
        2,
        &["is an input"],
    );
}

#[test]
fn a_trace_has_each_instruction_and_changes_nothing() {
    let home = home();
    home.expect(
        "run c.bin --symbols c.sym --frames 2 --trace t --dump-ram traced",
        1,
        &["crashed"],
    );
    home.expect("run c.bin --frames 2 --dump-ram plain", 1, &["crashed"]);
    assert_eq!(home.read("traced"), home.read("plain"));
    let trace = String::from_utf8(home.read("t")).unwrap();
    let line = trace
        .lines()
        .find(|line| line.contains("$2003 start"))
        .unwrap();
    assert!(
        line.contains("ld hl,count") && line.contains("HL=4000"),
        "{line}"
    );
    assert_eq!(trace.matches("$2006 again").count(), 256);
    home.expect(
        "run c.bin --symbols c.sym --trace c.sym",
        2,
        &["is an input"],
    );
}

#[test]
fn a_scripts_step_ends_at_a_breakpoint_and_can_be_undone() {
    let lines = "break again if (count) == 9\r\nwait-text \"NEVER\"\n\n# a comment\nexpect-bytes count 9\n\
                 back write count\nexpect-bytes count 8\ndelete\ncontinue\nquit\nnonsense\n";
    let outcome = typed(&home(), "debug c.bin --symbols c.sym", lines);
    assert!(
        outcome.status == 0 && outcome.out.contains("unmapped memory at $6000"),
        "{outcome:#?}"
    );
}

#[test]
fn piped_commands_go_on_after_a_mistake_and_give_a_status() {
    let home = home();
    for (line, status, cause) in [
        ("expect-bytes $4000 1", 1, "found $00"),
        ("stpe", 2, "no command"),
        ("screenshot c.bin", 2, "is an input"),
    ] {
        let outcome = typed(&home, "debug c.bin", &format!("step\n{line}\nregisters\n"));
        let is_told = outcome.err.contains("line 2: ") && outcome.err.contains(cause);
        assert!(
            outcome.status == status && is_told && outcome.out.contains("PC=0001"),
            "{outcome:#?}"
        );
    }
}

#[test]
#[ignore = "runs for ten emulated minutes"]
fn continue_on_a_pipe_ends_after_ten_minutes() {
    let home = Home::new();
    home.write("idle.bin", [0xC3, 0x00, 0x20]);
    let outcome = typed(&home, "debug idle.bin", "continue\nback\n");
    assert!(
        outcome.out.contains("Stopped after 35964 frames") && outcome.out.contains("(-10)"),
        "{outcome:#?}"
    );
}

#[test]
fn disassemble_uses_symbols_and_names_what_it_cannot_take() {
    let home = home();
    assert!(
        home.out("disassemble c.bin --symbols c.sym")
            .contains("again:          inc (hl)")
    );
    home.write("large.bin", [0; 8193]);
    home.expect("disassemble large.bin", 2, &["large.bin", "8193"]);
    home.expect(
        "disassemble c.bin --symbols c.bin",
        2,
        &["c.bin: no labels"],
    );
}

/// The blocks of the manual's page that are marked with a language.
fn blocks(language: &str) -> Vec<&'static str> {
    let blocks = include_str!("../../../../docs/debugging.md").split("```");
    blocks
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

/// Each line that the page shows must be there, in order. `...` stands for anything.
#[track_caller]
fn assert_shows(said: &str, shown: &str) {
    let mut rest = said;
    for part in shown.lines().flat_map(|line| line.split("...")) {
        rest = rest
            .split_once(part.trim())
            .unwrap_or_else(|| panic!("no {part:?} in:\n{said}"))
            .1;
    }
}

#[test]
#[ignore = "needs pasmo"]
fn the_manuals_page_leads_from_the_crash_to_the_faulty_line() {
    let home = Home::new();
    home.write("stars.asm", blocks("asm")[0])
        .write("stars.script", blocks("script")[0]);
    home.write(
        "roms/include/hardware.inc",
        include_str!("../../../../roms/include/hardware.inc"),
    );
    home.write(
        "roms/include/system.inc",
        include_str!("../../../../roms/include/system.inc"),
    );
    let sessions = blocks("console").concat();
    assert_eq!(sessions.matches("$ astrojello").count(), 3);
    for command in format!("\n{sessions}").split("\n$ ").skip(1) {
        let (line, after) = command.split_once('\n').unwrap_or((command, ""));
        let (program, arguments) = line.split_once(' ').unwrap();
        if program == "pasmo" {
            assert!(
                home.command(program)
                    .args(arguments.split(' '))
                    .status()
                    .unwrap()
                    .success()
            );
            continue;
        }
        let (lines, shown): (Vec<_>, Vec<_>) =
            after.lines().partition(|line| line.starts_with("(debug) "));
        let outcome = typed(&home, arguments, &lines.join("\n").replace("(debug) ", ""));
        let has_failed = arguments.starts_with("run") && after.contains("crashed");
        assert_eq!(outcome.status, i32::from(has_failed), "{outcome:#?}");
        assert_shows(&(outcome.err + &outcome.out), &shown.join("\n"));
    }
}

#[test]
#[ignore = "needs the sample files"]
fn the_sample_listing_and_map_label_their_cartridge() {
    let home = Home::new();
    for name in ["dot.bin", "dot.lst", "dot.map"] {
        home.write(
            name,
            std::fs::read(testkit::outside_data("faults").join(name)).unwrap(),
        );
    }
    for symbols in ["dot.lst", "dot.map"] {
        let source = home.out(&format!("disassemble dot.bin --symbols {symbols}"));
        for (label, address) in [("start:", "$2003"), ("paint:", "$200A")] {
            let is_labelled = |line: &str| line.starts_with(label) && line.contains(address);
            assert!(source.lines().any(is_labelled), "{source}");
        }
    }
}
