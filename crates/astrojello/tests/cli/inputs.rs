//! Files as their tools write them, and files that are not what their names say.

use std::fmt::Write;

use super::Home;
use super::roms::zip;

/// Intel HEX of an image that starts at this address.
fn hex(image: &[u8], start: usize) -> String {
    let mut text = String::new();
    let mut record = |address: usize, kind: u8, data: &[u8]| {
        let bytes = [
            &[data.len() as u8, (address >> 8) as u8, address as u8, kind],
            data,
        ]
        .concat();
        let sum = bytes.iter().fold(0_u8, |sum, &byte| sum.wrapping_sub(byte));
        text.push(':');
        for byte in bytes.iter().chain([&sum]) {
            write!(text, "{byte:02X}").unwrap();
        }
        text.push('\n');
    };
    for (address, data) in (start..).step_by(32).zip(image.chunks(32)) {
        if address % 0x1_0000 == 0 {
            record(0, 4, &[0, (address >> 16) as u8]);
        }
        record(address, 0, data);
    }
    record(0, 1, &[]);
    text
}

fn padded(image: &[u8], size: usize, filler: u8) -> Vec<u8> {
    [image, &vec![filler; size - image.len()]].concat()
}

#[test]
fn a_cartridge_runs_alike_in_every_form() {
    let home = Home::new();
    home.write("s", "wait 30\nkey 1\nwait 30");
    let ram_after = |file: &[u8], option: &str| {
        home.write("game", file);
        home.out(&format!("run {option} game --script s --dump-ram ram"));
        home.read("ram")
    };
    let (demo, slot) = (roms::DEMO, padded(roms::DEMO, 8192, 0xFF));
    let expected = ram_after(demo, "");
    let text = hex(demo, 0x2000);
    let banked = [&vec![0; 252 << 10], &slot[..4096]].concat();
    let forms: [&[u8]; 12] = [
        text.as_bytes(),
        &format!(
            "\u{FEFF}{}\r\n\x1A",
            text.to_lowercase().replace('\n', "\r\n")
        )
        .into_bytes(),
        &hex(demo, 0).into_bytes(),
        &hex(&padded(demo, 0x2F10, 0), 0x2000).into_bytes(),
        &hex(&banked, 0).into_bytes(),
        &banked,
        &padded(demo, 16 << 10, 0),
        &padded(demo, 32 << 10, 0xFF),
        &padded(demo, 256 << 10, 0xFF),
        &slot.repeat(4),
        &[&[0; 8192], &slot[..]].concat(),
        &zip(&[("notes.txt", b"NOTES\n"), ("game.hex", text.as_bytes())]),
    ];
    for (index, form) in forms.into_iter().enumerate() {
        let option = ["", "--cart"][index % 2];
        assert!(ram_after(form, option) == expected, "{index}");
    }
    home.write("a.hex", &text).write("a.bin", demo);
    assert_eq!(home.out("disassemble a.hex"), home.out("disassemble a.bin"));
}

#[test]
fn broken_intel_hex_is_refused_by_line() {
    let (home, text) = (Home::new(), hex(roms::DEMO, 0x2000));
    home.write("a.hex", text.replacen(":20202000", ":20202100", 1));
    home.expect("run a.hex", 2, &["a.hex", "line 2", "checksum"]);
    home.write("a.hex", text.replace(":00000001FF\n", ""));
    home.expect("run a.hex", 2, &["a.hex", "cut short"]);
}

#[test]
fn junk_of_a_cartridges_size_or_first_byte_is_none() {
    let (home, mut random) = (Home::new(), fastrand::Rng::with_seed(1));
    let mut junk = |start: &[u8], size: usize| {
        let mut file = vec![0; size];
        random.fill(&mut file);
        file[..start.len()].copy_from_slice(start);
        file
    };
    for (file, cause) in [
        (junk(b"%PDF-1.4\n", 256 << 10), "a PDF"),
        (junk(b"\x01", 256 << 10), "not a recording"),
        (junk(b"\x01", 512 << 10), "not a recording"),
        (junk(b"U", 20), "not a cartridge"),
        (junk(b"U", 8192), "not a cartridge"),
        (junk(b"\xC3\x89\x74", 4096), "not a cartridge"),
        (padded(b"U\0\0\x01", 20, 0), "not a cartridge"),
    ] {
        home.write("a.bin", file)
            .expect("run a.bin", 2, &["a.bin", cause]);
    }
}

#[test]
fn a_document_under_another_name_gets_one_line_from_every_command() {
    let home = Home::new();
    let page = "\u{FEFF}\r\n<!DOCTYPE html>\n<p>Sign in,\n10 times</p>\n";
    let pdf = b"%PDF-1.7\n%\xE2\xE3\xCF\xD3\r1 0 obj\r\0\x01";
    for (file, kind) in [(page.as_bytes(), "a web page"), (pdf, "a PDF")] {
        home.write("a.wav", file);
        for command in [
            "run",
            "run --cart",
            "run --script",
            "check",
            "debug",
            "review",
            "disassemble",
            "tape info",
            "tape list",
            "tape decode -o b.prg",
            "tape encode -o b.wav",
        ] {
            let outcome = home.run(&format!("{command} a.wav"));
            let is_right = outcome.err.lines().count() == 1 && outcome.err.contains(kind);
            assert!(outcome.status == 2 && is_right, "{command}: {outcome:#?}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn thousands_of_listings_in_a_zip_take_little_memory() {
    let home = Home::new();
    let members: Vec<_> = (1..=5000)
        .map(|number| {
            (
                format!("{number}.txt"),
                format!("10 PRINT {number}*2\n20 .{:X<90}", ""),
            )
        })
        .collect();
    let members: Vec<_> = members
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_bytes()))
        .collect();
    home.write("all.zip", zip(&members));
    let capped = r#"ulimit -d 100000 && exec "$0" run all.zip --program 4321 --text"#;
    let mut shell = home.command("sh");
    let output = shell
        .args(["-c", capped, env!("CARGO_BIN_EXE_astrojello")])
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&output.stdout).contains("8642"),
        "{}",
        output.status
    );
}

#[test]
fn a_recording_far_down_a_zip_is_read_again_when_it_is_chosen() {
    let home = Home::new();
    let names: Vec<String> = (1..=14).map(|number| format!("{number}.wav")).collect();
    let mut members: Vec<_> = names
        .iter()
        .map(|name| (name.as_str(), tapes::TRIBUTE_WAV))
        .collect();
    let mut last = std::io::Cursor::new(Vec::new());
    tape::write_wav(&tape::encode(b"10 t6b7\r:p;j\r"), &mut last).unwrap();
    members.push(("last.wav", last.get_ref()));
    home.write("all.zip", zip(&members));
    assert!(home.out("run all.zip --program 15 --text").contains("42"));
}
