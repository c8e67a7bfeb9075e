//! WAV headers and encodings.

use crate::{
    assert_reads, assert_refused, chunk, format, plain_wav, riff, samples, sixteen_bit, true_chunk,
    wav_of,
};

fn plain_format() -> Vec<u8> {
    true_chunk("fmt ", &format(1, 1, 22_050, 16))
}

#[track_caller]
fn assert_reads_whole(file: Vec<u8>) {
    assert_eq!(
        (assert_reads(file).duration * 22_050.0).round() as usize,
        samples().len()
    );
}

#[test]
fn wrong_lengths_are_ignored() {
    for riff_length in [0, 36, 0x7FFF_FFFF, u32::MAX] {
        for data_length in [0, 2000, 2001, 0x7FFF_F000, u32::MAX] {
            let body = [
                b"WAVE",
                &plain_format()[..],
                &chunk("data", data_length, &sixteen_bit()),
            ]
            .concat();
            assert_reads_whole(chunk("RIFF", riff_length, &body));
        }
    }
}

#[test]
fn tags_are_not_taken_for_sound() {
    let data = true_chunk("data", &sixteen_bit());
    let id3 = [&b"ID3\x03\0\0\0\0\x01\0"[..], &[7; 128]].concat();
    assert_reads_whole(riff(&[
        &plain_format(),
        &data,
        &true_chunk("LIST", &[9; 5000]),
    ]));
    assert_reads_whole([plain_wav(), id3.clone()].concat());
    assert_reads_whole([id3, plain_wav()].concat());
}

#[test]
fn an_odd_chunk_may_be_padded_or_not() {
    for body in [&b"abc"[..], b"abc\0", b"abc "] {
        assert_reads_whole(riff(&[
            &chunk("note", 3, body),
            &plain_format(),
            &true_chunk("data", &sixteen_bit()),
        ]));
    }
}

#[test]
fn a_format_chunk_may_have_any_length_and_wrong_redundant_fields() {
    for length in [16, 18, 20, 50, 200] {
        let mut format = format(1, 1, 22_050, 16);
        format.resize(length, 0);
        format[8..14].fill(0);
        assert_reads_whole(wav_of(&format, &sixteen_bit()));
    }
}

#[test]
fn rf64_gives_its_length_in_a_chunk_of_its_own() {
    let data = sixteen_bit();
    let lengths = [0, data.len() as u64, 0].map(u64::to_le_bytes).concat();
    let chunks = [
        true_chunk("ds64", &lengths),
        plain_format(),
        chunk("data", u32::MAX, &data),
        true_chunk("LIST", &[9; 500]),
    ];
    assert_reads_whole(chunk(
        "RF64",
        u32::MAX,
        &[b"WAVE", &chunks.concat()[..]].concat(),
    ));
}

#[test]
fn every_width_of_sample_reads() {
    let each = |encode: fn(f32) -> Vec<u8>| -> Vec<u8> {
        samples().into_iter().flat_map(encode).collect()
    };
    let in_32_bits = each(|sample| ((sample * 2e9) as i32).to_le_bytes().into());
    let in_24_bits = each(|sample| ((sample * 2e9) as i32).to_le_bytes()[1..].into());
    assert_reads_whole(wav_of(&format(1, 1, 22_050, 12), &sixteen_bit()));
    assert_reads_whole(wav_of(&format(1, 1, 22_050, 20), &in_24_bits));
    assert_reads_whole(wav_of(&format(1, 1, 22_050, 32), &in_32_bits));
    assert_reads_whole(wav_of(
        &format(3, 1, 22_050, 64),
        &each(|sample| f64::from(sample).to_le_bytes().into()),
    ));
    // Some editors scale floats like 16-bit integers.
    assert_reads_whole(wav_of(
        &format(3, 1, 22_050, 32),
        &each(|sample| (sample * 32_767.0).to_le_bytes().into()),
    ));

    let mut padded = format(1, 1, 22_050, 24);
    padded[12] = 4;
    assert_reads_whole(wav_of(&padded, &in_32_bits));
}

#[test]
fn samples_that_are_not_numbers_do_no_harm() {
    let mut samples = samples();
    samples.splice(
        ..0,
        [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN].repeat(500),
    );
    let data: Vec<u8> = samples
        .iter()
        .flat_map(|sample| sample.to_le_bytes())
        .collect();
    assert_reads(wav_of(&format(3, 1, 22_050, 32), &data));
}

#[test]
fn the_last_of_eight_channels_is_read_and_played() {
    let data: Vec<u8> = sixteen_bit()
        .chunks(2)
        .flat_map(|sample| [&[0; 14], sample].concat())
        .collect();
    let file = wav_of(&format(1, 8, 22_050, 16), &data);
    assert_eq!(assert_reads(file.clone()).programs[0].channel, 7);

    let player = tape::open_bytes("eight", file).unwrap()[0]
        .play(0.5)
        .unwrap();
    assert_eq!(player.rate(), 22_050);
    let heard: Vec<f32> = player.collect();
    let expected = &samples()[11_025..];
    assert_eq!(heard.len(), expected.len());
    assert!(
        heard
            .iter()
            .zip(expected)
            .all(|(heard, expected)| (heard - expected).abs() < 1e-3)
    );
}

#[test]
fn absurd_headers_are_refused_by_cause() {
    let with = |format: Vec<u8>| wav_of(&format, &sixteen_bit());
    assert_refused(with(format(1, 1, 0, 16)), "sample rate of 0 Hz");
    assert_refused(
        with(format(1, 1, u32::MAX, 16)),
        "sample rate of 4294967295 Hz",
    );
    assert_refused(with(format(1, 0, 22_050, 16)), "0 channels");
    assert_refused(with(format(1, 65_535, 22_050, 16)), "65535 channels");
    assert_refused(with(format(1, 1, 22_050, 0)), "0-bit samples");
    assert_refused(
        with(format(0x31, 1, 22_050, 0)),
        "WAV encoding 0x0031 is not supported",
    );
    assert_refused(with(vec![1, 0, 1, 0]), "format is cut short");
    assert_refused(riff(&[&true_chunk("data", &[0; 8])]), "no format");
    assert_refused(riff(&[&plain_format()]), "leads to no audio");
    assert_refused(
        riff(&[&chunk("JUNK", u32::MAX, &[0; 100])]),
        "leads to no audio",
    );
    assert_refused(wav_of(&format(1, 1, 22_050, 16), &[]), "no samples");
}

#[test]
fn other_files_are_refused_by_what_they_are() {
    assert_refused(Vec::new(), "empty");
    assert_refused(b"10 PRINT 1\n".to_vec(), "not audio");
    assert_refused(vec![0xFF; 8192], "not audio");
    assert_refused(b"\0\0\0\x20ftypM4A ".to_vec(), "broken audio file");
    assert_refused(b"fLaC\0\0".to_vec(), "broken audio file");
    assert_refused(
        wav_of(&format(1, 1, 8000, 16), &[0; 8000]),
        "no 300-baud program",
    );
}
