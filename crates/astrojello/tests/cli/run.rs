//! `astrojello run`.

use super::Home;

fn samples(home: &Home, name: &str) -> Vec<i16> {
    hound::WavReader::open(home.path(name))
        .unwrap()
        .into_samples()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn with_no_file_our_game_starts_and_the_same_run_gives_the_same_result() {
    let home = Home::new();
    let outcome = home.run("run --text --dump-ram a.ram --screenshot a.png");
    assert!(
        outcome.status == 0 && outcome.out.contains("HOW MANY PLAYERS?"),
        "{outcome:#?}"
    );
    assert_eq!(
        outcome.err,
        "astrojello: using our own system ROM with our own BASIC\n"
    );
    home.out("run --dump-ram b.ram --screenshot b.png");
    assert_eq!(home.read("a.ram").len(), 4096);
    assert!(home.read("a.ram") == home.read("b.ram") && home.read("a.png") == home.read("b.png"));
}

#[test]
fn a_screenshot_is_the_picture_area_in_the_consoles_colours() {
    let home = Home::new();
    home.write("a.txt", "10 CLEAR;BC=90;FC=251;BOX 0,0,1,1,1\n20 GOTO 20")
        .out("run a.txt --screenshot a.png");
    let mut png = png::Decoder::new(std::io::Cursor::new(home.read("a.png")))
        .read_info()
        .unwrap();
    assert_eq!(png.info().size(), (320, 204));
    let mut pixels = vec![0; 320 * 204 * 3];
    png.next_frame(&mut pixels).unwrap();
    let pixel = |x: usize, y: usize| &pixels[3 * (320 * y + x)..][..3];
    assert_eq!(
        (pixel(159, 86), pixel(160, 86)),
        (&[227, 18, 0][..], &[64, 65, 255][..])
    );
}

#[test]
fn audio_has_the_programs_pitch_and_the_runs_length() {
    let home = Home::new();
    home.write("a.txt", "10 NT=0;&(16)=71;&(18)=27;&(22)=240\n20 GOTO 20")
        .out("run a.txt --frames 1199 --audio a.wav");
    let sound = samples(&home, "a.wav");
    assert!(sound.len().abs_diff(960_160) < 50, "{}", sound.len());
    let cycles = sound[sound.len() - 48_000..]
        .windows(2)
        .filter(|pair| pair[0] < 0 && pair[1] >= 0)
        .count();
    assert!(cycles.abs_diff(441) <= 1, "{cycles}");
}

#[test]
fn the_tape_is_heard_loading_only_when_authentic() {
    let home = Home::new();
    let peak = |option: &str| {
        home.out(&format!("run --frames 220 --audio a.wav {option}"));
        samples(&home, "a.wav")
            .into_iter()
            .rev()
            .take(4800)
            .max()
            .unwrap()
    };
    assert!(peak("") < 50 && peak("--authentic") > 3000);
}

#[test]
fn a_script_works_keys_sticks_knobs_and_the_deck() {
    let home = Home::new();
    home.write("a.txt", "10 PRINT \"READY\";K=KP\n20 IF TR(2)=0 GOTO 20\n30 PRINT #1,K,\"/\",JX(2),\"/\",JY(2),\"/\",&(30)");
    home.write("Side B.txt", "10 PRINT 123*2");
    let script = "wait-text \"READY\"\nwait 30\nkey 7  # BASIC's 4\nknob 3 99\njoy 2 up+left+trigger 120\n\
                  expect-text \"52/-1/1/99\"\nscreenshot shot one.png\n\
                  reset\nwait 30\ntape insert Side B.txt\ntype \":input\\n\"\ntape play\nwait-text \"246\" 900\n";
    home.write("a.script", script)
        .out("run a.txt --script a.script");
    assert!(home.read("shot one.png").starts_with(b"\x89PNG"));

    let utf16: Vec<u8> = format!("\u{FEFF}{}", script.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    home.write("b.script", utf16)
        .out("run a.txt --script b.script");
}

#[test]
fn a_failed_step_names_its_line_and_shows_the_screen() {
    let home = Home::new();
    home.write("a.txt", "10 PRINT 6*7")
        .write("a.script", "wait-text \"42\"\n\nwait-text \"43\" 50\n");
    home.expect(
        "run a.txt --script a.script --dump-ram a.ram",
        1,
        &["a.script, line 3", "\"43\"", "      42\n"],
    );
    assert_eq!(home.read("a.ram").len(), 4096);
    home.write("b.script", "wait 100\nexpect-text \"42\"")
        .expect(
            "run a.txt --script b.script --frames 50",
            1,
            &["line 2", "run ended"],
        );
    home.write("c.script", "wait 1\njoy 9 up 1").expect(
        "run --script c.script",
        2,
        &["c.script, line 2", "1 to 4"],
    );
    home.write("d.script", "tape insert gone.wav").expect(
        "run --script d.script",
        2,
        &["line 1", "gone.wav"],
    );
}

#[test]
fn json_holds_the_results() {
    let out = Home::new().out("run --cart none --frames 90 --bench --json");
    let results: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!(
        (&results["ok"], &results["frames"]),
        (&true.into(), &90.into())
    );
    assert!(
        results["text"].as_str().unwrap().contains("NO CARTRIDGE"),
        "{out}"
    );
    assert!(results["bench"]["speed"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_state_can_be_given_as_file() {
    let home = Home::new();
    home.write("a.script", "wait 700\nsave-state a.state\nwait 500")
        .out("run --script a.script --dump-ram a.ram");
    home.out("run a.state --frames 1200 --dump-ram b.ram");
    assert!(home.read("a.ram") == home.read("b.ram"));
    home.write("demo.bin", roms::DEMO).expect(
        "run a.state --cart demo.bin",
        2,
        &["a.state", "other ROMs"],
    );
}

#[test]
fn a_program_saved_with_record_tape_loads_again() {
    let home = Home::new();
    home.write("basic.bin", roms::BASIC).write(
        "a.script",
        "type \"10 PRINT 6*7\\n:PRINT;LIST;PRINT \\\"{106}\\\"\\n\"\nwait 300",
    );
    home.out("run --cart basic.bin --script a.script --record-tape a.wav");
    assert!(home.out("run a.wav --text").contains("42"));
    home.expect(
        "run --frames 400 --record-tape b.wav",
        0,
        &["b.wav: not written"],
    );
    assert!(!home.path("b.wav").exists());
}

#[test]
fn a_zip_of_several_programs_is_listed_and_one_can_be_chosen() {
    let home = Home::new();
    let members: [(&str, &[u8]); 3] = [
        ("README.txt", b"ABOUT THESE TAPES\n"),
        ("a.txt", b"10 PRINT 6*7\n"),
        ("b.txt", b"10 PRINT 6*9\n"),
    ];
    home.write("set.zip", super::roms::zip(&members));
    home.expect(
        "run set.zip",
        0,
        &["1  set.zip/a.txt", "2  set.zip/b.txt", "--program"],
    );
    assert!(home.out("run set.zip --program 2 --text").contains("54"));
    home.expect("run set.zip --program 3", 2, &["holds 2"]);

    let broken: (&str, &[u8]) = ("side-a.wav", b"RIFF\x04\0\0\0WAVE");
    home.write("broken.zip", super::roms::zip(&[members[1], broken]));
    home.expect("run broken.zip", 2, &["broken.zip/side-a.wav"]);
}

#[test]
fn what_cannot_be_used_is_refused_by_name_and_cause() {
    let home = Home::new();
    home.write("empty.wav", "").write(
        "photo.png",
        b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x01\x40\0\0\0\xCC\x08\x02\0\0\0",
    );
    home.write("a.txt", "10 PRINT 1\n20 PRINT \"€\"")
        .write("b.txt", "10 PRINT 1");
    home.expect("run gone.wav", 2, &["gone.wav"]);
    home.expect("run empty.wav", 2, &["empty.wav", "empty"]);
    home.expect("run photo.png", 2, &["photo.png", "not a recording"]);
    home.expect("run a.txt", 2, &["a.txt", "line 2", "€"]);
    home.expect("run b.txt --cart none", 2, &["needs a BASIC"]);
    home.expect("run b.txt --ram lots", 2, &["blue_ram_4k"]);
    home.expect("run b.txt --audio nowhere/a.wav", 2, &["nowhere", "folder"]);
    home.expect("run b.txt --dump-ram ./b.txt", 2, &["b.txt", "overwritten"]);
    assert_eq!(home.read("b.txt"), b"10 PRINT 1");
}

#[test]
fn a_cartridge_that_reaches_into_ballys_rom_is_named_as_needing_it() {
    let home = Home::new();
    // jp $1500
    home.write("game.bin", [0xC3, 0x00, 0x15]);
    home.expect("run game.bin", 0, &["needs Bally's system ROM", "$1500"]);
    assert!(
        !home
            .write("demo.bin", roms::DEMO)
            .run("run demo.bin")
            .err
            .contains("needs")
    );
}
