//! `test --update`.

use super::*;

type Encoding<'a> = &'a dyn Fn(&str) -> Vec<u8>;

#[test]
fn only_what_differs_is_rewritten_in_any_encoding() {
    let script = |score, row, bytes| {
        format!(
            "# Café “one”\r\nplayers 2\r\n\r\nmove f4\r\n\tEXPECT-SCORE  {score}   # 2 2 à\r\n\
             expect-board \"{} {row} ...bw... {}\"\r\nexpect-bytes $2000 {bytes}#end",
            &OPENING[..24],
            &OPENING[40..]
        )
    };
    let [a, b, c] = [0, 1, 2].map(|index| roms::BASIC[index]);
    let (stale, fresh) = (
        format!("{}, 0x{:02X} {c}", a ^ 1, b ^ 1),
        format!("{a}, 0x{b:02X} {c}"),
    );
    let (old, new) = (
        script("14  1", "...wB...", &stale),
        script("4  1", "...wWW..", &fresh),
    );
    let marked = |text: &str| format!("\u{FEFF}{text}");
    let windows = |letter| match letter {
        '“' => 0x93,
        '”' => 0x94,
        _ => letter as u8,
    };
    let encodings: [Encoding; 4] = [
        &|text| text.into(),
        &|text| marked(text).into(),
        &|text| {
            marked(text)
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        &|text| text.chars().map(windows).collect(),
    ];
    let home = Home::new();
    for (number, encode) in encodings.iter().enumerate() {
        home.write(&format!("{number}.script"), encode(&old));
    }
    assert_has(
        &home.out("test --update"),
        &[
            "line 5: EXPECT-SCORE  14  1 became EXPECT-SCORE  4  1",
            "4 updated",
        ],
    );
    for (number, encode) in encodings.iter().enumerate() {
        assert_eq!(home.read(&format!("{number}.script")), encode(&new));
    }
    assert!(!home.out("test --update").contains("updated"));
}

#[test]
fn a_reply_and_a_picture_are_filled_in_and_then_pass() {
    let home = Home::new();
    let steps = "\nexpect-reply a1\nexpect-picture a.png";
    home.write("t/a.script", format!("players 1\nmove f4{steps}"));
    assert_has(&home.out("test --update"), &["became", "t/a.png was made"]);
    home.out("test");
    home.write("t/a.script", format!("players 1\nmove d6{steps}"));
    home.write("t/b.script", "players 1\nexpect-picture a.png");
    assert_eq!(home.run("test t/b.script").status, 1);

    let outcome = home.run("test --update");
    assert_has(
        &outcome.out,
        &[
            "t/a.png was rewritten",
            "t/a.script, line 4 has another picture",
        ],
    );
    assert!(outcome.status == 1 && !home.path("t/a.actual.png").exists());
    home.out("test t/a.script");
}

#[test]
fn legality_listings_faults_and_other_files_are_never_blessed() {
    let home = Home::new();
    let files = [
        ("1.script", "players 1\nexpect-legal a1".to_owned()),
        ("2.script", "players 1\nexpect-refused f4".to_owned()),
        ("3.script", "expect-listing other.txt".to_owned()),
        ("other.txt", tribute_with("160 K=2", "160 K=3")),
        (
            "4.script",
            "open bug.txt\nplayers 1\nexpect-score 0 0\nexpect-picture a.png\nmove f4".to_owned(),
        ),
        ("bug.txt", tribute_with("K=K+F+1", "K=K+F")),
        ("5.script", "expect-picture other.txt".to_owned()),
        (
            "6.script",
            "open c.bin\nwait 60\nexpect-bytes $2000 0".to_owned(),
        ),
    ];
    for (name, text) in &files {
        home.write(name, text);
    }
    let (_, cases) = cases(home.write("c.bin", COUNTER), "--update");
    assert_eq!(
        each(&cases, "status"),
        ["failed", "failed", "failed", "failed", "error", "failed"]
    );
    for (name, text) in &files {
        assert_eq!(home.read(name), text.as_bytes());
    }
    assert!(!home.path("a.png").exists());
}
