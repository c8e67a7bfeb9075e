//! Recordings of hours. These tests have a process to themselves, to measure its memory.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{Cursor, Seek, SeekFrom, Write};

const RATE: u32 = 96_000;
const BYTES_PER_SECOND: u64 = 4 * RATE as u64;

fn peak_megabytes() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status
        .lines()
        .find(|line| line.starts_with("VmHWM"))
        .unwrap();
    line.split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<u64>()
        .unwrap()
        / 1000
}

#[test]
fn two_hours_of_96_khz_stereo_take_under_200_mb() {
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut header = Cursor::new(Vec::new());
    hound::WavWriter::new(&mut header, spec)
        .unwrap()
        .finalize()
        .unwrap();
    let header = header.into_inner();
    let bytes = b"10 A=1\r".repeat(100);
    let right_channel = tape::encode(&bytes).into_iter().flat_map(|high| {
        let half_cycle = if high { 20 } else { 40 };
        (0..RATE / 300).flat_map(move |sample| {
            [
                0,
                0,
                0,
                if sample / half_cycle % 2 == 0 {
                    0x20
                } else {
                    0xE0
                },
            ]
        })
    });
    let program: Vec<u8> = right_channel.collect();

    // The silence between the programs is holes in the file, which take no room on the disk.
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&header).unwrap();
    for second in [10, 3600, 7140] {
        file.seek(SeekFrom::Start(
            header.len() as u64 + second * BYTES_PER_SECOND,
        ))
        .unwrap();
        file.write_all(&program).unwrap();
    }
    let recording = tape::decode(
        &tape::open_reader("long", file, None).unwrap()[0],
        &mut |_| {},
    )
    .unwrap();

    let found: Vec<_> = recording
        .programs
        .iter()
        .map(|program| (program.start.round() as u64, program.values() == bytes))
        .collect();
    assert_eq!(found, [(10, true), (3600, true), (7140, true)]);
    assert!(peak_megabytes() < 200, "{} MB", peak_megabytes());
}

#[test]
fn more_than_six_hours_are_refused() {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 8000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    hound::WavWriter::new(file.as_file(), spec)
        .unwrap()
        .finalize()
        .unwrap();
    file.as_file().set_len(7 * 3600 * 16_000).unwrap();
    let error = tape::decode(
        &tape::open_reader("long", file, None).unwrap()[0],
        &mut |_| {},
    )
    .unwrap_err();
    assert!(
        error.to_string().ends_with("longer than 6 hours"),
        "{error}"
    );
}
