//! Several takes make one good program, or say where they cannot.

use fastrand::Rng;
use tape::{Program, Recording, merge};

use crate::cassette::{any_pace, fair_deck, program};
use crate::synth::{Machine, Pacing, Sound, binary};
use crate::{between, decode, ensure, for_seeds};

fn take(mut sound: Sound, quality: f64, rng: &mut Rng) -> Recording {
    sound = sound.after_silence(2.0 * rng.f64());
    decode(sound.hiss(quality, rng).wav()).unwrap()
}

fn merges_to(takes: &[Recording], expected: &[&[u8]]) -> Result<(), String> {
    let found: Vec<Program> = (merge(takes).into_iter())
        .map(|each| each.program)
        .collect();
    let is_right = found
        .iter()
        .map(Program::values)
        .eq(expected.iter().copied());
    let damage = found
        .iter()
        .flat_map(|program| &program.bytes)
        .filter_map(|byte| Some((byte.time, byte.damage?)));
    let damage: Vec<_> = damage.take(4).collect();
    ensure(
        is_right && damage.is_empty(),
        (found.len(), is_right, damage),
    )
}

#[test]
fn two_takes_with_holes_in_different_places_make_the_program() {
    for_seeds(16, |rng| {
        let bytes = if rng.bool() {
            program(8, rng)
        } else {
            binary(160, rng)
        };
        let pace = any_pace(rng);
        let symbols = pace.symbols(&bytes, rng);
        let length =
            symbols.iter().map(|symbol| symbol.1).sum::<f64>() - pace.leader - pace.trailer;
        let takes = [0, 1].map(|take| {
            let deck = fair_deck(rng);
            let mut sound = deck.play(&symbols, rng);
            for hole in (take..6).step_by(2) {
                let start = pace.leader + length * f64::from(hole) / 6.0;
                let bits = between(2.0, length / 10.0, rng);
                sound = sound.dip(start / 300.0 / deck.speed, bits / 300.0 / deck.speed, 0.0);
            }
            self::take(
                if rng.u8(..5) == 0 {
                    sound.backwards()
                } else {
                    sound
                },
                35.0,
                rng,
            )
        });
        merges_to(&takes, &[&bytes])
    });
}

#[test]
fn three_takes_in_heavy_hiss_are_weighed_bit_by_bit() {
    for_seeds(4, |rng| {
        let bytes = binary(200, rng);
        let symbols = Pacing::default().symbols(&bytes, rng);
        let takes = [0.95, 1.0, 1.06].map(|speed| {
            take(
                Machine {
                    speed,
                    ..Machine::default()
                }
                .play(&symbols, rng),
                12.0,
                rng,
            )
        });
        ensure(
            takes.iter().all(|take| take.programs[0].is_damaged()),
            "a take is clean",
        )?;
        merges_to(&takes, &[&bytes])
    });
}

#[test]
fn a_place_that_no_take_has_stays_damaged() {
    for_seeds(6, |rng| {
        let bytes = program(6, rng);
        let sound = Sound::of(&bytes, rng).dip(2.0, between(0.02, 0.5, rng), 0.0);
        let takes = [1.3, 2.9].map(|start| take(sound.clone().dip(start, 0.1, 0.0), 35.0, rng));
        let merged = merge(&takes).remove(0).program;
        let damaged = merged.bytes.iter().filter(|byte| byte.damage.is_some());
        let times: Vec<f64> = damaged
            .map(|byte| byte.time - takes[0].programs[0].start)
            .collect();
        ensure(
            !times.is_empty() && times.iter().all(|time| (1.85..2.65).contains(time)),
            times,
        )
    });
}

#[test]
fn one_take_twice_settles_nothing() {
    let rng = &mut Rng::with_seed(0);
    let noisy = take(Sound::of(&binary(200, rng), rng), 11.5, rng);
    let damaged = |program: &Program| {
        program
            .bytes
            .iter()
            .filter(|byte| byte.damage.is_some())
            .count()
    };
    let merged = merge(&[noisy.clone(), noisy.clone()]);
    assert!(damaged(&noisy.programs[0]) > 0);
    assert!(damaged(&merged[0].program) >= damaged(&noisy.programs[0]));
}

#[test]
fn clear_takes_that_differ_need_a_third() {
    let rng = &mut Rng::with_seed(0);
    let right = program(5, rng);
    let mut wrong = right.clone();
    wrong[40] ^= 1;
    let takes = [&wrong, &right, &right].map(|bytes| take(Sound::of(bytes, rng), 30.0, rng));
    let of_two = merge(&takes[..2]).remove(0).program;
    assert!(of_two.bytes[40].damage.is_some());
    merges_to(&takes, &[&right]).unwrap();
}

#[test]
fn programs_are_matched_by_content_and_repeats_stay_apart() {
    let rng = &mut Rng::with_seed(0);
    let [a, b, c] = [(); 3].map(|()| program(4, rng));
    let mut side = |programs: [&Vec<u8>; 3]| {
        let sounds = programs.map(|bytes| Sound::of(bytes, rng).then_silence(1.0));
        take(
            sounds[0].clone().then(&sounds[1]).then(&sounds[2]),
            30.0,
            rng,
        )
    };
    let takes = [side([&a, &a, &b]), side([&c, &a, &a])];
    merges_to(&takes, &[&a, &a, &b, &c]).unwrap();
    let sources: Vec<_> = merge(&takes).into_iter().map(|each| each.sources).collect();
    assert_eq!(
        sources,
        [
            vec![(0, 0), (1, 1)],
            vec![(0, 1), (1, 2)],
            vec![(0, 2)],
            vec![(1, 0)]
        ]
    );
}

#[test]
fn takes_of_the_two_ends_make_the_whole() {
    for_seeds(4, |rng| {
        let bytes = program(12, rng);
        let sound = Sound::of(&bytes, rng);
        let (middle, length) = (sound.seconds() / 2.0, sound.seconds());
        let ends = [
            sound.clone().without(0.0, middle - 1.0),
            sound.without(middle + 1.0, length - middle - 1.01),
        ];
        merges_to(&ends.map(|end| take(end, 35.0, rng)), &[&bytes])
    });
}
