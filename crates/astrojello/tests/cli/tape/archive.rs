//! An archivist's work: surveying a collection, splitting a side, and merging takes.

use fastrand::Rng;
use player::colour;
use serde_json::json;

use super::*;

const TITLED: &[u8] = b"1 .\r2 .../MOON: LANDER\r3 A=1\r";

/// Lines of BASIC, different for each seed.
fn program(random: &mut Rng, lines: usize) -> Vec<u8> {
    let line = |number| {
        format!(
            "{number}0 {}={}\r",
            random.uppercase(),
            random.u16(1000..32_000)
        )
    };
    (1..=lines).map(line).collect::<String>().into_bytes()
}

/// The samples of a recording of ours that lie in this byte's frame.
fn frame_of(byte: usize) -> std::ops::Range<usize> {
    let sample = |bit: usize| HEADER + ((1500 + 26 * byte + bit) as f64 * RATE / 300.0) as usize;
    sample(0)..sample(10)
}

fn without_bytes(bytes: &[u8], lost: impl IntoIterator<Item = usize>) -> Vec<u8> {
    let mut file = wav(bytes);
    for byte in lost {
        file[frame_of(byte)].fill(128);
    }
    file
}

/// A recording of these samples, with its length unset.
fn wav_of_samples(samples: &[&[u8]]) -> Vec<u8> {
    [&wav(b"")[..HEADER - 4], &[0; 4], &samples.concat()].concat()
}

/// Three seconds of something like syllables.
fn voice() -> Vec<u8> {
    let sample = |index: usize| {
        let time = index as f64 / RATE;
        let phase = std::f64::consts::TAU * (140.0 * time + 3.0 * (5.0 * time).sin());
        let buzz: f64 = (1..6)
            .map(|n| (f64::from(n) * phase).sin() / f64::from(n))
            .sum();
        (128.0 + 50.0 * buzz * (9.0 * time).sin().powi(2)) as u8
    };
    (0..3 * RATE as usize).map(sample).collect()
}

const SILENCE: &[u8] = &[128; 2 * RATE as usize];

#[test]
fn info_surveys_files_and_folders() {
    let folder = Folder::with(&[
        ("box/b/copy.zip", &zip(&[("c.wav", &wav(TITLED))])),
        ("box/a.wav", &wav(TITLED)),
        ("box/notes.txt", b"Hello"),
        ("box/voice.wav", &wav_of_samples(&[&voice()])),
        ("other.wav", &wav(b"abc")),
    ]);
    let info = folder.json("info other.wav box --json", 0);
    let [other, first, copy, voice] = &info["recordings"].as_array().unwrap()[..] else {
        panic!("{info}")
    };
    let sha256_of_abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    assert_eq!(other["programs"][0]["sha256"], sha256_of_abc);
    assert_eq!(first["programs"][0]["title"], "/MOON: LANDER");
    assert_eq!(first["programs"][0]["repeats"], Value::Null);
    assert_eq!(
        copy["programs"][0]["repeats"],
        json!({ "name": first["name"], "number": 1 })
    );
    assert_eq!(voice["programs"], json!([]));

    let (out, err) = folder.tape("info missing.wav box", 2);
    assert!(
        out.contains("repeats program 1 of box") && err.contains("missing.wav"),
        "{out}{err}"
    );
}

#[test]
fn a_recording_with_no_program_is_still_described_and_drawn() {
    let folder = Folder::with(&[("voice.wav", &wav_of_samples(&[SILENCE, &voice()]))]);
    let info = folder.json("info voice.wav --json --plot plot.png", 2);
    assert_eq!(info["recordings"][0]["spans"][1]["kind"], "speech");
    assert!(folder.picture("plot.png")[150].contains(&colour::SPEECH));
    let (out, err) = folder.tape("info voice.wav", 2);
    assert!(out.contains("speech") && err.contains("voice.wav: no 300-baud program"));
}

#[test]
fn long_damage_is_summed_up_by_line() {
    let bytes = b"10 .ABCDEFGHIJKLMNOPQRSTUVWXYZ\r20 .ABCDEFGHIJKLMNOPQRSTUVWXYZ\r";
    let lost = (6..28).step_by(3).flat_map(|byte| [byte, byte + 31]);
    let folder = Folder::with(&[("worn.wav", &without_bytes(bytes, lost))]);
    let (out, _) = folder.tape("info worn.wav", 1);
    let reports: Vec<&str> = out.lines().skip(2).collect();
    assert!(
        reports.len() == 2 && reports[1].contains("in line 20: ") && reports[1].contains("times)"),
        "{out}"
    );
    let info = folder.json("info worn.wav --json", 1);
    assert!(
        info["recordings"][0]["programs"][0]["damage"]
            .as_array()
            .unwrap()
            .len()
            >= 16
    );
}

#[test]
fn the_plot_zooms_to_a_place() {
    let folder = Folder::with(&[("worn.wav", &damaged())]);
    folder.tape("info worn.wav --plot plot.png --zoom 0:06.2-0:06.4", 1);
    // The hole, from 6.29 to 6.34 s, is where the wave no longer reaches this row.
    let row = &folder.picture("plot.png")[120];
    let has_wave = |time: f64| {
        let column = 20 + ((time - 6.2) / 0.2 * 1160.0) as usize;
        row[column..column + 20]
            .iter()
            .any(|pixel| pixel.to_be_bytes()[2] > 128)
    };
    assert_eq!(
        [6.275, 6.295, 6.33, 6.345].map(has_wave),
        [true, false, false, true]
    );
    assert!(
        folder
            .tape("info worn.wav --plot late.png --zoom 9:00", 2)
            .1
            .contains("beyond the end")
    );
    folder.refuses("info worn.wav --plot bad.png --zoom 5-4", "later than");
}

#[test]
fn programs_are_parted_in_a_listing_that_still_goes_round() {
    let folder = Folder::with(&[("side.wav", &two_programs())]);
    let (listing, _) = folder.tape("list side.wav", 0);
    assert_eq!(listing, "10 A=1\n20 B=12345678\n\n30 C=3\n");
    assert_eq!(
        basic::read_listing(listing.as_bytes()).unwrap(),
        [FIRST, SECOND].concat()
    );
    assert!(
        folder
            .tape("list side.wav --mark", 0)
            .0
            .contains("\n\n{?program 2, at 0:09.8")
    );
}

#[test]
fn a_doubtful_byte_is_marked_with_its_second_reading() {
    // One bit is the sum of both tones, so that the 4 may as well be a 5.
    let (four, five) = (wav(FIRST), wav(b"10 A=1\r20 B=12355678\r"));
    let mixed: Vec<u8> = four
        .iter()
        .zip(&five)
        .map(|(&a, &b)| a.midpoint(b))
        .collect();
    let folder = Folder::with(&[("worn.wav", &mixed)]);
    let (listing, _) = folder.tape("list worn.wav --mark", 1);
    assert!(
        listing.contains("1234{?or 5}5678") || listing.contains("1235{?or 4}5678"),
        "{listing}"
    );
}

#[test]
fn split_writes_a_side_into_a_folder() {
    let (first, second) = (wav(TITLED), damaged());
    let side = wav_of_samples(&[
        &voice(),
        SILENCE,
        &first[HEADER..],
        SILENCE,
        &second[HEADER..],
    ]);
    let folder = Folder::with(&[("side.wav", &side)]);
    let (written, _) = folder.tape("split side.wav -o out", 1);
    assert_eq!(written.lines().count(), 9, "{written}");
    assert_eq!(folder.read("out/program-01-moon-lander.prg"), TITLED);
    assert_eq!(
        folder.read("out/program-01-moon-lander.txt"),
        TITLED
            .iter()
            .map(|&code| if code == 13 { 10 } else { code })
            .collect::<Vec<u8>>()
    );
    folder.tape("decode out/program-02.wav -o again", 1);
    assert_eq!(folder.read("again"), folder.read("out/program-02.prg"));

    let speech = hound::WavReader::new(Cursor::new(folder.read("out/speech-01.wav"))).unwrap();
    assert!((f64::from(speech.duration()) / RATE - 3.0).abs() < 0.3);
    let text = |name| String::from_utf8(folder.read(name)).unwrap();
    let labels = text("out/labels.txt");
    let labels: Vec<Vec<&str>> = labels
        .lines()
        .map(|line| line.split('\t').collect())
        .collect();
    assert!((labels[1][0].parse::<f64>().unwrap() - 5.0).abs() < 0.05);
    let texts: Vec<&str> = labels.iter().map(|label| label[2]).collect();
    assert_eq!(
        texts[..3],
        ["speech or music", "program 1: /MOON: LANDER", "program 2"]
    );
    assert!(texts[3].contains("dropout") && text("out/damage.txt").contains("in line 20"));

    folder.refuses("split side.wav -o out", "would be overwritten");
    folder.refuses("split missing.wav -o new", "missing.wav");
}

#[test]
fn takes_with_different_holes_merge_to_the_whole() {
    for seed in 0..6 {
        let random = &mut Rng::with_seed(seed);
        let bytes = program(random, 8);
        let mut places: Vec<usize> = (2..bytes.len() - 2).step_by(5).collect();
        random.shuffle(&mut places);
        let takes = [0, 1].map(|take| {
            let mut file = without_bytes(&bytes, places[3 * take..][..3].iter().copied());
            file.drain(HEADER..HEADER + 2 * random.usize(..40_000));
            file[24..28].copy_from_slice(&random.u32(20_500..23_500).to_le_bytes());
            file
        });
        let folder = Folder::with(&[("1.wav", &takes[0]), ("2.wav", &takes[1])]);
        folder.tape("merge 1.wav 2.wav -o good.wav", 0);
        folder.tape("decode good.wav -o good.prg", 0);
        assert_eq!(folder.read("good.prg"), bytes, "seed {seed}");
    }
}

#[test]
fn merge_says_what_no_take_settles() {
    let bytes = program(&mut Rng::with_seed(1), 8);
    let line_30 = bytes.windows(4).position(|it| it == b"\r30 ").unwrap() + 7;
    let folder = Folder::with(&[
        ("1.wav", &without_bytes(&bytes, [5, line_30])),
        ("2.wav", &without_bytes(&bytes, [line_30, 60])),
        ("other.wav", &wav(TITLED)),
    ]);
    let (_, err) = folder.tape("merge 1.wav 2.wav -o out.wav", 1);
    let unsettled: Vec<&str> = err
        .lines()
        .filter(|line| line.contains("no take settles"))
        .collect();
    assert!(
        unsettled.len() == 1 && unsettled[0].contains("in line 30"),
        "{err}"
    );
    assert!(
        folder
            .tape("merge 1.wav ./1.wav -o out.wav", 1)
            .1
            .contains("is a copy")
    );
    folder.refuses("merge 1.wav -o new.wav", "two takes");
    folder.refuses("merge 1.wav other.wav -o new.wav", "no program in common");
    folder.refuses("merge 1.wav 2.wav -o 2.wav", "would be overwritten");
}
