//! Listings, bytes and recordings, one from another.

use serde_json::json;

use super::*;

#[test]
fn a_listing_becomes_tokens_and_nothing_is_added() {
    let folder = Folder::with(&[("a.txt", b"10 PRINT 3*2\r\n")]);
    assert_eq!(
        folder.tape("encode a.txt -o a.wav", 0),
        (String::new(), String::new())
    );
    assert_eq!(
        folder.tape("decode a.wav -o a.prg", 0),
        (String::new(), String::new())
    );
    assert_eq!(folder.read("a.prg"), b"10 \x743\x622\r");
    assert_eq!(folder.tape("list a.wav", 0).0, "10 print 3mul 2\n");
    assert_eq!(folder.tape("list a.prg", 0).0, "10 print 3mul 2\n");
}

#[test]
fn any_bytes_survive_encoding_listing_and_encoding_again() {
    let bytes: Vec<u8> = (0..=255).rev().collect();
    let folder = Folder::with(&[("a.bin", &bytes)]);
    folder.tape("encode a.bin -o a.wav", 0);
    folder.tape("decode a.wav -o b.bin", 0);
    assert_eq!(folder.read("b.bin"), bytes);
    fs::write(
        folder.0.path().join("a.txt"),
        folder.tape("list a.wav", 0).0,
    )
    .unwrap();
    folder.tape("encode a.txt -o b.wav", 0);
    assert!(folder.read("a.wav") == folder.read("b.wav"));
}

#[test]
fn raw_takes_text_byte_for_byte() {
    let folder = Folder::with(&[("a.txt", b"10 print 1\n")]);
    folder.tape("encode a.txt --raw -o a.wav", 0);
    assert!(folder.read("a.wav") == wav(b"10 print 1\n"));
}

#[test]
fn several_programs_are_all_written_unless_one_is_chosen() {
    let folder = Folder::with(&[("side.wav", &two_programs())]);
    let (_, note) = folder.tape("decode side.wav -o all", 0);
    assert!(note.contains("2  side.wav at 0:09.8 (7 bytes)"), "{note}");
    assert_eq!(folder.read("all"), [FIRST, SECOND].concat());
    folder.tape("decode side.wav --program 2 -o second", 0);
    assert_eq!(folder.read("second"), SECOND);
    assert_eq!(folder.tape("list side.wav --program 2", 0).0, "30 C=3\n");
    folder.refuses(
        "decode side.wav --program 3 -o third",
        "choose with --program N",
    );
}

#[test]
fn a_zip_of_several_recordings_asks_which() {
    let inner = zip(&[("b.wav", &wav(SECOND))]);
    let folder = Folder::with(&[
        (
            "one.zip",
            &zip(&[
                ("notes.txt", b"Hello"),
                ("voice.wav", &wav(b"")),
                ("inner.zip", &inner),
            ]),
        ),
        (
            "two.zip",
            &zip(&[("a.wav", &wav(FIRST)), ("inner.zip", &inner)]),
        ),
    ]);
    assert_eq!(folder.tape("list one.zip", 0).0, "30 C=3\n");
    folder.refuses("decode two.zip -o out", "2  two.zip/inner.zip/b.wav");
    folder.tape("decode two.zip --program 2 -o out", 0);
    assert_eq!(folder.read("out"), SECOND);
}

#[test]
fn damage_is_reported_by_time_and_line_and_the_rest_is_kept() {
    let folder = Folder::with(&[("worn.wav", &damaged())]);
    for command in [
        "decode worn.wav -o out",
        "clean worn.wav -o out.wav",
        "list worn.wav",
    ] {
        let (_, err) = folder.tape(command, 1);
        assert_eq!(
            err,
            "astrojello: worn.wav: at 0:06.21, in line 20: dropout, bytes may be missing\n"
        );
    }
    assert_eq!(folder.read("out"), b"10 A=1\r20 B=1235678\r");
    assert!(
        folder
            .tape("info worn.wav", 1)
            .0
            .contains("at 0:06.21, in line 20")
    );
    let info = folder.json("info worn.wav --json", 1);
    let damage = &info["recordings"][0]["programs"][0]["damage"];
    assert_eq!(
        damage,
        &json!([{ "kind": "dropout", "time": 6.213, "offset": 14, "line": 20 }])
    );
}

#[test]
fn info_says_what_lies_where() {
    let folder = Folder::with(&[("side.wav", &two_programs())]);
    let (text, _) = folder.tape("info side.wav", 0);
    let lines: Vec<&str> = text
        .lines()
        .map(|line| line.split(", quality").next().unwrap().trim())
        .collect();
    let expected = [
        "side.wav (0:16.4)",
        "0:00.0 to  0:07.8  program 1: 21 bytes, speed 1.00",
        "0:07.8 to  0:09.8  silence",
        "0:09.8 to  0:16.4  program 2: 7 bytes, speed 1.00",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn the_plot_shows_damage_where_it_is() {
    let folder = Folder::with(&[("worn.wav", &damaged())]);
    folder.tape("info worn.wav --plot plot.png", 1);
    let through_wave = &folder.picture("plot.png")[150];
    let red = through_wave
        .iter()
        .position(|&pixel| pixel == player::colour::DAMAGE)
        .unwrap();
    assert!(
        (red as f64 / through_wave.len() as f64 - 6.21 / 7.82).abs() < 0.02,
        "{red}"
    );
}

#[test]
fn clean_keeps_the_pauses() {
    let bits = [tape::encode(FIRST), tape::encode(SECOND)].concat();
    let mut fast = wav_of_bits(&bits);
    fast[24..28].copy_from_slice(&25_000_u32.to_le_bytes());
    let folder = Folder::with(&[("fast.wav", &fast)]);
    folder.tape("clean fast.wav -o clean.wav", 0);
    let fresh = tape::open_bytes("clean.wav", folder.read("clean.wav")).unwrap();
    let fresh = &tape::decode(&fresh[0], &mut |_| {}).unwrap().programs[0];
    let original = &tape::Recording::of_bits(&bits).programs[0];
    assert_eq!(fresh.values(), original.values());
    for (fresh, original) in fresh.bytes.iter().zip(&original.bytes) {
        assert!(
            (fresh.time - original.time).abs() < 0.02,
            "{fresh:?} for {original:?}"
        );
    }
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = Folder::with(&[("a.wav", &wav(FIRST)), ("a.prg", FIRST)]);
    fs::hard_link(folder.0.path().join("a.wav"), folder.0.path().join("alias")).unwrap();
    for command in [
        "decode a.wav -o a.wav",
        "clean a.wav -o alias",
        "info a.wav --plot ./a.wav",
        "encode a.prg -o ./a.prg",
    ] {
        folder.refuses(command, "would be overwritten");
    }
    assert!(folder.read("a.wav") == wav(FIRST) && folder.read("a.prg") == FIRST);
}

#[test]
fn unusable_files_are_refused_by_name_and_cause() {
    let folder = Folder::with(&[
        ("empty.wav", b""),
        ("notes.wav", b"Hello\n"),
        ("tone.wav", &wav(b"")),
        ("notes.zip", &zip(&[("notes.txt", b"Hello")])),
        ("typo.txt", b"10 print 1\n20 print \"\xC3\xA9\"\n"),
        ("kept", b"as it was"),
    ]);
    for (file, cause) in [
        ("empty.wav", "the file is empty"),
        ("notes.wav", "not audio"),
        ("notes.zip", "the zip holds no audio"),
        ("missing.wav", ""),
    ] {
        for command in ["info", "list", "decode -o kept", "clean -o new.wav"] {
            folder.refuses(&format!("{command} {file}"), &format!("{file}: {cause}"));
        }
    }
    for command in ["list", "decode -o kept", "clean -o new.wav"] {
        folder.refuses(
            &format!("{command} tone.wav"),
            "tone.wav: no 300-baud program",
        );
    }
    folder.refuses("list typo.txt", "typo.txt: line 2");
    folder.refuses("encode empty.wav -o kept", "empty.wav: the file is empty");
    folder.refuses("encode tone.wav -o kept", "a recording already");
    folder.refuses("encode typo.txt -o kept", "typo.txt: line 2");
    folder.refuses("decode tone.wav -o nowhere/out", "folder does not exist");
    assert_eq!(folder.read("kept"), b"as it was");
}

#[test]
fn slips_are_warned_of_and_recorded_all_the_same() {
    let folder = Folder::with(&[("a.txt", b"10 A=1\n\n2O GOTO 99\n")]);
    let (_, err) = folder.tape("encode a.txt -o a.wav", 0);
    assert!(
        err.contains("a.txt: line 3") && err.contains("2O") && err.contains("99"),
        "{err}"
    );
    assert!(folder.read("a.wav") == wav(b"10 A=1\r2O n99\r"));
}

#[test]
fn an_archive_is_named_unless_it_is_wanted_raw() {
    let folder = Folder::with(&[
        ("a.gz", b"\x1F\x8B\x08\0"),
        ("a.zip", &zip(&[("a.gz", b"\x1F\x8B\x08\0")])),
    ]);
    folder.refuses("info a.gz", "a gzip archive");
    folder.refuses("list a.zip", "a gzip archive");
    folder.refuses("encode a.zip --raw -o a.wav", "unpack the zip");
    folder.tape("encode a.gz --raw -o a.wav", 0);
    assert!(folder.read("a.wav") == wav(&folder.read("a.gz")));
}
