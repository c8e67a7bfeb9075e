//! Seeded fuzzing: whatever is in a file, reading it ends in a sensible result or a named error.

use std::panic::catch_unwind;

use fastrand::Rng;
use zip::CompressionMethod::{Deflated, Stored};

use crate::formats::SAMPLES;
use crate::{chunk, format, plain_wav, sixteen_bit, true_chunk, wav_of, zip_of};

/// One small file of each kind.
fn corpus() -> Vec<Vec<u8>> {
    let data = &sixteen_bit()[8000..20_000];
    let adpcm = |encoding| {
        let mut format = format(encoding, 1, 8000, 4);
        format[12] = 128;
        wav_of(&format, data)
    };
    let extensible = [
        format(0xFFFE, 2, 48_000, 24),
        vec![22, 0, 24, 0, 3, 0, 0, 0, 1, 0],
        vec![0; 14],
    ]
    .concat();
    let rf64 = [
        b"WAVE".to_vec(),
        true_chunk("ds64", &[1; 28]),
        true_chunk("fmt ", &format(3, 1, 8000, 32)),
        chunk("data", u32::MAX, data),
    ];
    let short = wav_of(&format(1, 1, 22_050, 16), data);
    let made = [
        plain_wav(),
        adpcm(0x02),
        adpcm(0x11),
        wav_of(&extensible, data),
        chunk("RF64", u32::MAX, &rf64.concat()),
        [&b"ID3\x04\0\x10\0\0\0\x02"[..], &[0; 12], &short].concat(),
        zip_of(Deflated, &[("a.wav", &short), ("b.txt", b"notes")]),
        zip_of(
            Stored,
            &[("inner.zip", &zip_of(Stored, &[("a.wav", &short[..200])]))],
        ),
    ];
    let samples = SAMPLES.iter().map(|(_, file)| file.to_vec());
    made.into_iter().chain(samples).collect()
}

fn mutate(file: &mut Vec<u8>, rng: &mut Rng) {
    // Headers and zip directories lie at the ends.
    let near_end = rng.usize(..file.len().min(if rng.clone().bool() { 64 } else { 200 }));
    let at = match rng.u8(..7) {
        // An index of packets is longer than a header.
        5 => rng.usize(..file.len().min(800)),
        6 => file.len() - 1 - rng.usize(..file.len().min(800)),
        0 => rng.usize(..file.len()),
        1 => file.len() - 1 - near_end,
        _ => near_end,
    };
    let end = file.len().min(at + rng.choice([1, 2, 4, 8]).unwrap());
    match rng.u8(..8) {
        0 => file.truncate(at + 1),
        1 => drop(file.splice(at..end, [rng.u8(..)])),
        2 | 3 => file[at..end].fill(rng.choice([0, 1, 0x7F, 0x80, 0xFF]).unwrap()),
        4 | 5 => file[at] ^= 1 << rng.u8(..8),
        _ => rng.fill(&mut file[at..end]),
    }
}

fn exercise(file: Vec<u8>) {
    let items = match tape::open_bytes("fuzz", file) {
        Ok(items) => items,
        Err(error) => return assert!(error.name.starts_with("fuzz")),
    };
    for item in items {
        assert!(item.read(1 << 20).map_or(0, |bytes| bytes.len() as u64) <= item.size());
        if let Ok(mut player) = item.play(0.01) {
            assert!(player.all(|sample| sample.abs() <= 1.0));
        }
        match tape::decode(&item, &mut |share| assert!((0.0..=1.0).contains(&share))) {
            Ok(recording) => {
                assert!(recording.spans.is_sorted_by(|a, b| a.end <= b.start));
                for program in recording.programs {
                    assert!(program.bits().is_sorted_by(|a, b| a.time < b.time));
                }
            }
            Err(error) => assert_eq!(error.name, item.name()),
        }
    }
}

/// `TAPE_TRIALS` multiplies the number of files.
#[test]
fn mutated_files_never_panic() {
    let times: u64 = std::env::var("TAPE_TRIALS").map_or(1, |times| times.parse().unwrap());
    let corpus = corpus();
    let panics = |&seed: &u64| {
        let rng = &mut Rng::with_seed(seed);
        let mut file = rng.choice(&corpus).unwrap().clone();
        for _ in 0..rng.usize(1..5) {
            mutate(&mut file, rng);
        }
        catch_unwind(|| exercise(file)).is_err()
    };
    assert_eq!(
        (0..2000 * times).filter(panics).collect::<Vec<_>>(),
        [0_u64; 0],
        "these seeds panic"
    );
}

#[test]
fn the_compressed_samples_read_and_survive_being_cut_anywhere() {
    for file in corpus().split_off(8) {
        crate::assert_reads(file.clone());
        for length in (1..file.len()).step_by(211) {
            exercise(file[..length].to_vec());
        }
    }
}

/// Found by fuzzing: the step size of Microsoft ADPCM grows without bound on such data.
#[test]
fn runaway_adpcm_is_just_noise() {
    let mut format = format(0x02, 1, 8000, 4);
    format[12] = 128;
    let block = [&[0, 0xFF, 0x7F][..], &[0x88; 125]].concat();
    crate::assert_refused(wav_of(&format, &block.repeat(8)), "no 300-baud program");
}
