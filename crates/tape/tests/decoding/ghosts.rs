//! The other side and the reel's echo are left out, and what is merely quiet is not.

use fastrand::Rng;

use crate::cassette::{fair_deck, other_side, program, record};
use crate::synth::{Pacing, Sound, binary, decibels};
use crate::{between, decode, ensure, for_seeds, reads_as};

fn any_bytes(rng: &mut Rng) -> Vec<u8> {
    if rng.u8(..4) == 0 {
        binary(rng.usize(20..100), rng)
    } else {
        program(rng.usize(1..6), rng)
    }
}

fn between_gaps(sound: &Sound, rng: &mut Rng) -> Sound {
    (sound.after_silence(between(3.5, 12.0, rng))).then_silence(between(0.5, 5.0, rng))
}

#[test]
fn the_other_side_in_the_gaps_is_left_out() {
    for_seeds(12, |rng| {
        let bytes = any_bytes(rng);
        let side = between_gaps(&record(&bytes, rng), rng);
        let ghost = other_side(side.seconds(), rng).gain(between(-50.0, -24.0, rng));
        reads_as(
            side.with(&ghost).hiss(between(45.0, 70.0, rng), rng).wav(),
            &[&bytes],
        )
    });
}

#[test]
fn the_echo_from_the_next_turn_of_the_reel_is_left_out() {
    for_seeds(12, |rng| {
        let bytes = any_bytes(rng);
        let side = between_gaps(&record(&bytes, rng), rng);
        let side = side.print_through(between(1.3, 3.4, rng), between(-50.0, -25.0, rng));
        reads_as(side.hiss(between(45.0, 70.0, rng), rng).wav(), &[&bytes])
    });
}

#[test]
fn ghosts_do_not_join_two_programs_even_on_a_dull_tape() {
    for_seeds(8, |rng| {
        let programs = [any_bytes(rng), any_bytes(rng)];
        let [first, second] =
            (programs.each_ref()).map(|bytes| between_gaps(&record(bytes, rng), rng));
        let side = first.then(&second);
        let ghost = other_side(side.seconds(), rng).gain(between(-45.0, -30.0, rng));
        let side = side.print_through(between(1.3, 3.4, rng), between(-45.0, -30.0, rng));
        let side = side.with(&ghost).dull(rng.choice([0.0, 19.0]).unwrap());
        reads_as(side.hiss(62.0, rng).wav(), &[&programs[0], &programs[1]])
    });
}

#[test]
fn a_quiet_program_beside_a_loud_one_is_no_ghost() {
    for_seeds(8, |rng| {
        let programs = [program(3, rng), program(3, rng)];
        let mut levels = [0.0, between(-40.0, -15.0, rng)];
        rng.shuffle(&mut levels);
        let [first, second] = [0, 1].map(|index| record(&programs[index], rng).gain(levels[index]));
        let side = first.then_silence(between(0.4, 3.0, rng)).then(&second);
        reads_as(side.hiss(70.0, rng).wav(), &[&programs[0], &programs[1]])
    });
}

#[test]
fn a_program_that_fades_for_long_is_no_ghost() {
    for_seeds(12, |rng| {
        let bytes = program(6, rng);
        let sound = record(&bytes, rng);
        let (start, seconds) = (between(0.0, sound.seconds(), rng), between(0.3, 6.0, rng));
        let (depth, ramp) = (between(-30.0, -16.0, rng), between(0.02, 0.5, rng));
        let faded = sound.map(|time, sample| {
            let inside = (time - start).min(start + seconds - time);
            sample * decibels(depth * (inside / ramp).clamp(0.0, 1.0))
        });
        reads_as(faded.hiss(65.0, rng).wav(), &[&bytes])
    });
}

#[test]
fn a_ghost_that_shows_through_a_hole_is_not_believed() {
    for_seeds(12, |rng| {
        let bytes = program(8, rng);
        let sound = fair_deck(rng).play(&Pacing::default().symbols(&bytes, rng), rng);
        let start = 2.0 + between(1.2, sound.seconds() - 1.5, rng);
        let side = sound
            .after_silence(2.0)
            .dip(start, 0.03 * 20_f64.powf(rng.f64()), 0.0);
        let ghost = other_side(side.seconds(), rng).gain(-30.0);
        let programs = decode(side.with(&ghost).hiss(65.0, rng).wav())
            .unwrap()
            .programs;
        let is_honest = programs[0].is_damaged() || programs[0].values() == bytes;
        ensure(programs.len() == 1 && is_honest, (start, programs.len()))
    });
}
