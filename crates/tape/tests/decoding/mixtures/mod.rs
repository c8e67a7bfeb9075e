//! Whatever befalls a tape, the result is exactly right or is reported as damaged.
//!
//! Each case draws a program, a machine and a deck, a container, and up to three kinds of damage.

mod exemption;
mod harm;
mod original;

use std::collections::BTreeMap;
use std::io::Cursor;

use fastrand::Rng;
use tape::{Program, Recording};

use crate::containers::{Container, zip};
use crate::synth::Sound;
use crate::{between, decode, trials};
use exemption::Exemption;
use harm::Harm;
use original::Original;

struct Case {
    file: Vec<u8>,
    bytes: Vec<u8>,
    harms: Vec<Harm>,
    /// Other bytes, of which the damage has left a clean, whole recording.
    exemptions: Vec<(Vec<u8>, Exemption)>,
    description: String,
}

#[derive(Clone, Copy)]
enum Outcome {
    Right,
    Reported,
    /// Wrong and not reported, where nothing in the file shows it.
    Exempt(Exemption),
    Silent,
}

impl Outcome {
    fn column(self) -> usize {
        match self {
            Self::Right => 0,
            Self::Reported => 1,
            Self::Exempt(_) => 2,
            Self::Silent => 3,
        }
    }
}

impl Case {
    fn draw(rng: &mut Rng) -> Self {
        let original = Original::draw(rng);
        let mut take = original.record(rng);
        let mut harms = rng.choose_multiple(Harm::ALL, rng.clone().usize(..=3));
        harms.sort();
        let container = rng.choice(Container::ALL).unwrap();
        let has = |harm| harms.contains(&harm);

        for &harm in &harms {
            take.suffer(harm, &original, rng);
        }
        let cut = has(Harm::CutFile).then(|| take.sample_near_bytes(rng) + 1);
        // No header says that there was more.
        if let Some(cut) = cut.filter(|_| container == Container::StreamedWav) {
            take.stop_at(cut);
        }

        let before = surroundings(original.rate, rng);
        let mut sound = before.clone().then(&take.sound);
        if cut.is_none() {
            sound = sound.then(&surroundings(original.rate, rng));
        }
        let sound = transferred(sound, &original, container, rng);
        let mut file = container.file(&sound);
        if let Some(cut) = cut {
            let share = (before.samples.len() + cut) as f64 / sound.samples.len() as f64;
            file.truncate((share * file.len() as f64) as usize);
        }
        let mut exemptions = take.exemptions(&original);
        let mut bytes = take.bytes.clone();
        if has(Harm::Joined) {
            let mut next = Original::draw(rng);
            next.rate = if rng.u8(..8) > 0 {
                original.rate
            } else {
                next.rate
            };
            let (take, container) = (next.record(rng), rng.choice(Container::ALL).unwrap());
            file.extend(container.file(&transferred(take.sound, &next, container, rng)));
            for reading in exemptions
                .iter_mut()
                .map(|it| &mut it.0)
                .chain([&mut bytes])
            {
                reading.extend(&take.bytes);
            }
        }
        Self {
            file: if rng.u8(..8) == 0 { zip(&file) } else { file },
            bytes,
            description: format!("{harms:?} in {container:?} of {original:.3?}"),
            harms,
            exemptions,
        }
    }

    fn outcome(&self) -> Outcome {
        let Ok(mut recording) = decode(self.file.clone()) else {
            return Outcome::Reported;
        };
        if self.harms.contains(&Harm::Cleaned) && recording.read_error.is_none() {
            let mut fresh = Cursor::new(Vec::new());
            tape::write_programs_wav(&recording.programs, &mut fresh).unwrap();
            recording = decode(fresh.into_inner()).unwrap();
        }
        let Recording {
            programs,
            read_error,
            ..
        } = recording;
        let bytes: Vec<u8> = programs.iter().flat_map(Program::values).collect();
        if read_error.is_some() || programs.iter().any(Program::is_damaged) {
            Outcome::Reported
        } else if bytes == self.bytes {
            Outcome::Right
        } else {
            let exemption = self.exemptions.iter().find(|it| it.0 == bytes);
            exemption.map_or(Outcome::Silent, |it| Outcome::Exempt(it.1))
        }
    }
}

/// What comes before or after a program: nothing, silence, or some other sound and a breath.
fn surroundings(rate: u32, rng: &mut Rng) -> Sound {
    let breath = Sound::silence(rate, between(0.05, 0.5, rng));
    match rng.u8(..5) {
        0 => breath
            .clone()
            .then(&Sound::music(rate, 0.3, rng))
            .then(&breath),
        1 => breath
            .clone()
            .then(&Sound::voice(rate, 0.6, rng))
            .then(&breath),
        2 => breath,
        _ => Sound::silence(rate, 0.0),
    }
}

/// With the tape's hiss, at some level and polarity.
fn transferred(
    mut sound: Sound,
    original: &Original,
    container: Container,
    rng: &mut Rng,
) -> Sound {
    if original.quality < 80.0 {
        sound = sound.hiss(original.quality, rng);
    }
    let quietest = if container == Container::Wav(1, 1) {
        5.0
    } else {
        -25.0
    };
    let sign = if rng.bool() { 1.0 } else { -1.0 };
    sound
        .gain(between(quietest, 15.0, rng))
        .map(|_, sample| sign * sample)
}

/// Tries so many cases, or `TAPE_TRIALS` times as many, and prints how they came out.
fn try_cases(count: u64) {
    let count = count * trials();
    let mut by_harm: BTreeMap<Option<Harm>, [usize; 4]> = BTreeMap::new();
    let mut by_exemption: BTreeMap<Exemption, usize> = BTreeMap::new();
    let mut failures = Vec::new();
    for seed in 0..count {
        let case = Case::draw(&mut Rng::with_seed(seed));
        let outcome = case.outcome();
        let kinds = case.harms.iter().copied().map(Some);
        for kind in kinds.chain(case.harms.is_empty().then_some(None)) {
            by_harm.entry(kind).or_default()[outcome.column()] += 1;
        }
        let is_whole = matches!(case.harms[..], [] | [Harm::Cleaned]);
        match outcome {
            Outcome::Exempt(kind) => *by_exemption.entry(kind).or_default() += 1,
            Outcome::Silent => failures.push(format!("silent, {seed}: {}", case.description)),
            Outcome::Reported if is_whole => {
                failures.push(format!("false alarm, {seed}: {}", case.description));
            }
            _ => {}
        }
    }
    println!("right, reported, exempt, silent:");
    for (harm, counts) in by_harm {
        println!("{counts:4?} {harm:?}");
    }
    println!("exempt: {by_exemption:?}");
    assert!(
        failures.is_empty(),
        "{} of {count} failed:\n{}",
        failures.len(),
        failures.join("\n")
    );
}

#[test]
fn no_mixture_of_damage_is_silent() {
    try_cases(100);
}

#[test]
#[ignore = "takes long"]
fn nor_is_any_of_5000_mixtures() {
    try_cases(5000);
}
