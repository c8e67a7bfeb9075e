//! Short programs that make good frames both ways.

use fastrand::Rng;

use crate::cassette::{fair_deck, program};
use crate::synth::{Pacing, Sound};
use crate::{between, decode, ensure, for_seeds, reads_as};

fn record(bytes: &[u8], [leader, trailer]: [f64; 2], rng: &mut Rng) -> Sound {
    let pacing = Pacing {
        leader,
        trailer,
        stop_bits: rng.choice([1.0, 2.0, 17.0]).unwrap(),
        byte_pause: rng.choice([0.0, 9.0]).unwrap(),
        ..Pacing::default()
    };
    fair_deck(rng).play(&pacing.symbols(bytes, rng), rng)
}

#[test]
fn a_line_or_two_of_basic_reads_either_way_whichever_end_is_longer() {
    for_seeds(40, |rng| {
        let bytes = program(rng.usize(1..3), rng);
        let ends = [(); 2].map(|()| between(100.0, 400.0, rng));
        let sound = record(&bytes, ends, rng);
        if bytes.len() >= 8 {
            reads_as(sound.wav(), &[&bytes])?;
            reads_as(sound.backwards().wav(), &[&bytes])?;
        }
        Ok(())
    });
}

#[test]
fn machine_code_is_not_turned_for_looking_like_text_backwards() {
    for_seeds(20, |rng| {
        let turned = |code: u8| code.reverse_bits() >> 1;
        let bytes: Vec<u8> = (0..30).map(|_| turned(rng.u8(b' '..=b'~'))).collect();
        reads_as(record(&bytes, [300.0, 100.0], rng).wav(), &[&bytes])
    });
}

#[test]
fn the_start_of_a_listing_that_lies_backwards_is_not_read_forwards() {
    for_seeds(40, |rng| {
        let bytes = program(3, rng);
        let mut sound = record(&bytes, [300.0, 0.0], rng);
        let seconds = between(1.0 + 0.5 * (sound.seconds() - 1.0), sound.seconds(), rng);
        sound
            .samples
            .truncate((seconds * f64::from(sound.rate)) as usize);
        let recording = decode(sound.backwards().after_silence(0.3).wav()).unwrap();
        let program = &recording.programs[0];
        let read = program.values();
        ensure(program.is_damaged() || bytes.starts_with(&read), read)
    });
}
