//! A result that may be wrong never has status 0, and stays marked in what is written from it.

use std::fs;

use serde_json::Value;

use super::{FIRST, Folder, HEADER, RATE, SECOND, damaged, wav, wav_of_bits};

fn kinds_of_damage(folder: &Folder, file: &str) -> Vec<(u64, String)> {
    let info = folder.json(&format!("info {file} --json"), 1);
    let place = |it: &Value| {
        (
            it["offset"].as_u64().unwrap(),
            it["kind"].as_str().unwrap().to_owned(),
        )
    };
    let damage = info["recordings"][0]["programs"][0]["damage"].as_array();
    damage.unwrap().iter().map(place).collect()
}

fn offset_of(seconds: f64) -> usize {
    HEADER + (seconds * RATE) as usize
}

#[test]
fn a_file_that_ends_between_two_lines_is_cut_off_and_one_that_ends_later_is_not() {
    let file = wav(FIRST);
    let folder = Folder::with(&[
        ("in.wav", &file[..offset_of(5.6)]),
        ("after.wav", &file[..offset_of(7.4)]),
    ]);
    let (_, err) = folder.tape("decode in.wav -o out", 1);
    assert!(
        err.contains("at 0:05.52, in line 10: the signal stops"),
        "{err}"
    );
    assert!(err.contains("promises 2.2 s more"), "{err}");
    folder.tape("decode after.wav -o out", 0);
    assert_eq!(folder.read("out"), FIRST);
}

#[test]
fn a_splice_is_reported_with_its_time_and_another_take_mends_it() {
    let bytes = b"10 A=1\r20 B=1234;C=5678;D=9012;E=3456\r30 F=2\r40 G=3\r";
    let mut spliced = wav(bytes);
    // Two bytes and a little more, from the pause after the 2 to that after the 4.
    spliced.drain(offset_of(6.19)..offset_of(6.19 + 52.3 / 300.0));
    spliced[HEADER - 4..HEADER].fill(0);
    let folder = Folder::with(&[("spliced.wav", &spliced), ("whole.wav", &wav(bytes))]);
    let (_, err) = folder.tape("decode spliced.wav -o out", 1);
    assert!(err.contains("at 0:06.21, in line 20: splice"), "{err}");
    for takes in ["spliced.wav whole.wav", "whole.wav spliced.wav"] {
        folder.tape(&format!("merge {takes} -o merged.wav"), 0);
        folder.tape("decode merged.wav -o out", 0);
        assert_eq!(folder.read("out"), bytes);
    }
}

#[test]
fn machine_code_that_reads_both_ways_goes_by_its_leader_and_says_so() {
    let mut random = fastrand::Rng::with_seed(1);
    let code: Vec<u8> = (0..60).map(|_| random.u8(..128)).collect();
    let frame = |byte: &u8| {
        let bits = 0x200 | u16::from(*byte) << 1;
        (0..10).map(move |bit| bits >> bit & 1 == 1)
    };
    let frames = code.iter().flat_map(frame);
    let mut bits: Vec<bool> = [true; 600]
        .into_iter()
        .chain(frames)
        .chain([true; 150])
        .collect();
    let forwards = wav_of_bits(&bits);
    bits.reverse();
    let folder = Folder::with(&[
        ("forwards.wav", &forwards),
        ("backwards.wav", &wav_of_bits(&bits)),
    ]);
    folder.tape("decode forwards.wav -o out", 0);
    assert_eq!(folder.read("out"), code);
    let (_, err) = folder.tape("decode backwards.wav -o out", 1);
    assert!(err.contains("reads both ways"), "{err}");
    assert_eq!(folder.read("out"), code);
}

#[test]
fn what_is_written_keeps_its_doubts_until_a_take_settles_them() {
    let folder = Folder::with(&[("worn.wav", &damaged()), ("good.wav", &wav(FIRST))]);
    let doubts = kinds_of_damage(&folder, "worn.wav");
    folder.tape("clean worn.wav -o clean.wav", 1);
    folder.tape("clean clean.wav -o twice.wav", 1);
    folder.tape("merge worn.wav worn.wav -o merged.wav", 1);
    folder.tape("split worn.wav -o side", 1);
    for file in [
        "clean.wav",
        "twice.wav",
        "merged.wav",
        "side/program-01.wav",
    ] {
        assert_eq!(kinds_of_damage(&folder, file), doubts, "{file}");
    }
    let marked = |file| folder.tape(&format!("list --mark {file}"), 1).0;
    assert_eq!(marked("clean.wav"), marked("worn.wav"));

    folder.tape("merge clean.wav worn.wav -o still.wav", 1);
    folder.tape("merge clean.wav good.wav -o settled.wav", 0);
    folder.tape("decode settled.wav -o out", 0);
    assert_eq!(folder.read("out"), FIRST);

    // The tones themselves are sound, as a console hears them. Only the lost byte's gap is left.
    let clean = folder.read("clean.wav");
    let samples = clean.windows(4).position(|word| word == b"data").unwrap();
    fs::write(
        folder.0.path().join("bare.wav"),
        [&clean[..36], &clean[samples..]].concat(),
    )
    .unwrap();
    let (listing, complaint) = folder.tape("list bare.wav", 1);
    assert_eq!(listing, folder.tape("list worn.wav", 1).0);
    assert!(
        complaint.lines().count() == 1 && complaint.contains("splice"),
        "{complaint}"
    );
}

#[test]
fn takes_are_lined_up_in_a_plot() {
    let late = wav_of_bits(&tape::encode(FIRST)[1000..]);
    let mut slow = wav(FIRST);
    slow[24..28].copy_from_slice(&20_000_u32.to_le_bytes());
    let folder = Folder::with(&[
        ("late.wav", &late),
        ("slow.wav", &slow),
        ("other.wav", &wav(SECOND)),
    ]);
    for zoom in ["", " --zoom 2.1-2.5"] {
        folder.tape(
            &format!("info late.wav slow.wav other.wav --plot plot.png{zoom}"),
            0,
        );
        // The first and the last column of each recording's bytes.
        let ends = |row: &Vec<u32>| {
            let is_byte = |&pixel: &u32| pixel == player::colour::DIM;
            Some([
                row.iter().position(is_byte)?,
                row.iter().rposition(is_byte)?,
            ])
        };
        let picture = folder.picture("plot.png");
        let bands = picture[50..].chunk_by(|a, b| ends(a).is_some() == ends(b).is_some());
        let bands: Vec<_> = bands
            .filter(|band| band.len() > 10)
            .filter_map(|band| ends(&band[0]))
            .collect();
        let are_alike =
            |a: [usize; 2], b: [usize; 2]| a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])) < 3;
        assert!(are_alike(bands[0], bands[1]), "{bands:?}");
        assert!(
            bands
                .get(2)
                .is_none_or(|&other| !are_alike(bands[0], other))
        );
    }
}

#[test]
#[ignore = "needs the faults data"]
fn the_sample_faults_are_read_rightly_or_reported() {
    let faults = testkit::outside_data("faults");
    let folder = Folder::with(&[]);
    let run = |command: &str, name: &str, status| {
        fs::copy(faults.join(name), folder.0.path().join("in")).unwrap();
        let (out, err) = folder.tape(command, status);
        fs::remove_file(folder.0.path().join("in")).unwrap();
        out + &err
    };
    let decode = |name, status| (run("decode in -o out", name, status), folder.read("out"));
    assert!(decode("cut.wav", 1).0.contains("cut short at 0:15.1"));
    decode("../worn-tapes/cut-short.wav", 0);
    assert!(
        decode("splice.wav", 1)
            .0
            .contains("at 0:04.59, in line 10: splice")
    );

    let (_, first) = decode("spanned.zip", 0);
    assert_eq!(first, b"10 .FIRST\r20 PRINT 1\r30 PRINT 2\r");
    for name in ["big-endian.mov", "mp3-inside.mp4", "ima4.aiff"] {
        assert_eq!(decode(name, 0).1, first, "{name}");
    }
    assert!(
        decode("joined.wav", 0)
            .1
            .starts_with(&[&first[..], b"10 .SECOND"].concat())
    );

    let (_, turned) = decode("backwards.wav", 0);
    let mut forwards = fs::read(faults.join("backwards.wav")).unwrap();
    forwards[HEADER..].as_chunks_mut::<2>().0.reverse();
    fs::write(folder.0.path().join("forwards.wav"), forwards).unwrap();
    folder.tape("decode forwards.wav -o out", 0);
    assert_eq!(turned, folder.read("out"));

    for command in ["clean in -o new.wav", "merge in in -o new.wav"] {
        run(command, "dropout.wav", 1);
        assert!(
            folder
                .tape("info new.wav", 1)
                .0
                .contains("in line 40: dropout")
        );
    }
    for name in ["cuts-1200-baud.wav", "thin-1200-baud.wav"] {
        assert!(run("info in", name, 2).contains("another machine's 1200-baud tape"));
    }
}
