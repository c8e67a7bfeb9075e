//! The decoder that works a slice at a time.

use fastrand::Rng;
use tape::{Cause, Decoder, SpanKind};

use crate::cassette::program;
use crate::decode;
use crate::synth::{Machine, Pacing, Sound};

fn decoder_of(file: Vec<u8>) -> Decoder {
    Decoder::new(&tape::open_bytes("test.wav", file).unwrap()[0]).unwrap()
}

#[test]
fn slices_give_the_same_recording_and_progress_never_falls() {
    let rng = &mut Rng::with_seed(0);
    // At this speed it takes two passes.
    let deck = Machine {
        speed: 0.5,
        ..Machine::default()
    };
    let file = deck
        .play(&Pacing::default().symbols(&program(20, rng), rng), rng)
        .wav();
    let mut decoder = decoder_of(file.clone());
    let mut progress = vec![decoder.progress()];
    let recording = loop {
        let result = decoder.advance();
        progress.push(decoder.progress());
        if let Some(result) = result {
            break result.unwrap();
        }
    };
    assert_eq!(recording, decode(file).unwrap());
    assert!(progress.len() > 20 && progress.is_sorted(), "{progress:?}");
    assert!(progress[progress.len() - 2] < 1.0 && decoder.progress() >= 1.0);
}

#[test]
fn a_recording_with_no_program_still_has_spans() {
    let rng = &mut Rng::with_seed(3);
    let mut decoder = decoder_of(Sound::music(11_025, 2.0, rng).then_silence(2.0).wav());
    assert!(decoder.sounds().is_none());
    let error = decoder.finish(&mut |_| {}).unwrap_err();
    assert!(matches!(error.cause, Cause::NoProgram));
    let sounds = decoder.sounds().unwrap();
    let kinds: Vec<_> = sounds.spans.iter().map(|span| span.kind).collect();
    assert_eq!(kinds, [SpanKind::Speech, SpanKind::Silence]);
    assert!((sounds.duration - 4.0).abs() < 0.01);
}
