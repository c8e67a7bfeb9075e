//! Encoding.

use std::io::Cursor;

use tape::Recording;

#[test]
fn bytes_are_paced_for_a_real_console() {
    let bits = tape::encode(b"12");
    let shown: String = bits[1500..1552]
        .iter()
        .map(|&bit| if bit { '1' } else { '0' })
        .collect();
    assert_eq!(
        shown,
        [
            "0",
            "10001100",
            "11",
            &"1".repeat(15),
            "0",
            "01001100",
            "11",
            &"1".repeat(15)
        ]
        .concat()
    );
    assert!(bits[..1500].iter().chain(&bits[1552..]).all(|&bit| bit));
}

#[test]
fn every_byte_survives_bits_and_audio() {
    let bytes: Vec<u8> = (0..=255).collect();
    let bits = tape::encode(&bytes);
    let direct = &Recording::of_bits(&bits).programs[0];
    assert_eq!(direct.values(), bytes);
    assert!(
        direct
            .bits()
            .iter()
            .map(|bit| bit.level)
            .eq(bits.iter().copied())
    );

    let mut file = Cursor::new(Vec::new());
    tape::write_wav(&bits, &mut file).unwrap();
    let through_audio = &crate::decode(file.into_inner()).unwrap().programs[0];
    assert_eq!(through_audio.values(), bytes);
    for (heard, sent) in through_audio.bytes.iter().zip(&direct.bytes) {
        assert!(
            (heard.time - sent.time).abs() < 0.0005,
            "{heard:?} for {sent:?}"
        );
    }
}
