//! Sound, compared in the chip's own time: MAME's Z80 clock is faster by 113.75 to 113, so its
//! samples are taken faster by the same ratio.

use testkit::hardware::Rig;

use crate::runner::Session;

const MAME_RATE: u32 = 91_000;
const OUR_RATE: u32 = 90_400;
const SETTINGS: usize = 13;
const NOISE_SETTING: usize = 8;

/// The middle of each setting of the test ROM, less its mean.
fn settings(samples: &[i16]) -> Vec<Vec<f64>> {
    let length = f64::from(1 << 19) / astrocade::CLOCK_HZ * f64::from(OUR_RATE);
    let middle = |setting| {
        let part =
            &samples[((setting as f64 + 0.12) * length) as usize..][..(0.85 * length) as usize];
        let mean = part.iter().map(|&sample| f64::from(sample)).sum::<f64>() / part.len() as f64;
        part.iter()
            .map(|&sample| f64::from(sample) - mean)
            .collect()
    };
    (0..SETTINGS).map(middle).collect()
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first
        .iter()
        .zip(second)
        .map(|(first, second)| first * second)
        .sum()
}

fn likeness(first: &[f64], second: &[f64]) -> f64 {
    dot(first, second) / (dot(first, first) * dot(second, second)).sqrt()
}

fn cycles(sound: &[f64]) -> usize {
    sound
        .windows(2)
        .filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0)
        .count()
}

#[test]
#[ignore = "needs MAME"]
fn pitch_volume_vibrato_and_noise_are_the_same() {
    let rig = Rig::of_test_rom("sound");
    let session = |rate| Session {
        sample_rate: Some(rate),
        ..Session::of_frames(240)
    };
    let ours = settings(&session(OUR_RATE).in_ours(&rig).samples);
    let mame = settings(&session(MAME_RATE).in_mame(&rig).samples);

    for setting in 0..SETTINGS {
        let volume =
            |all: &[Vec<f64>]| (dot(&all[setting], &all[setting]) / dot(&all[0], &all[0])).sqrt();
        let ratio = volume(&ours) / volume(&mame);
        println!("setting {setting}: volume {ratio:.3} of MAME's");
        assert!((ratio - 1.0).abs() < 0.07, "setting {setting}");

        // A sound's likeness to itself a little later shows its spectrum, whatever its phase.
        let (ours, mame) = (&ours[setting], &mame[setting]);
        let gap = |lag| (likeness(ours, &ours[lag..]) - likeness(mame, &mame[lag..])).abs();
        let worst = (4..400).step_by(2).map(gap).fold(0.0, f64::max);
        println!("  autocorrelation within {worst:.3}");
        assert!(worst < 0.08, "setting {setting}");
    }

    // For a lone tone, the pitch over the whole setting and in each 20 ms of it.
    for setting in [0, 1, 2, 4, 5, 6, 7, 10, 11, 12] {
        let (ours, mame) = (&ours[setting], &mame[setting]);
        println!(
            "setting {setting}: {} cycles, MAME {}",
            cycles(ours),
            cycles(mame)
        );
        assert!(
            cycles(ours).abs_diff(cycles(mame)) <= 2,
            "setting {setting}"
        );
        for (ours, mame) in ours.chunks(1808).zip(mame.chunks(1808)) {
            assert!(
                cycles(ours).abs_diff(cycles(mame)) <= 2,
                "setting {setting}"
            );
        }
    }

    // The noise is the very same sequence, apart from the delay of our filter.
    let (ours, mame) = (&ours[NOISE_SETTING], &mame[NOISE_SETTING]);
    let best = (0..16)
        .map(|delay| likeness(&ours[delay..], mame))
        .fold(0.0, f64::max);
    println!("noise: correlation {best:.3}");
    assert!(best > 0.85);
}
