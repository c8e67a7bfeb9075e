//! Recognises other machines' 600- and 1200-baud tapes, in order to name them.
//!
//! Like the Kansas City standard they have two tones an octave apart, and bytes between start and
//! stop bits. Real ones are too distorted to be told by the lengths of their half-cycles, so the
//! test is whether they can be read.

use std::f64::consts::TAU;

use num_complex::Complex64;

/// The high tone and the bit rate of each: the faster Kansas City formats, as on the Nascom and the
/// BBC Micro, and the Sol-20's CUTS.
const FORMATS: [(f64, f64); 3] = [(2400.0, 600.0), (2400.0, 1200.0), (1200.0, 1200.0)];

/// The fewest bytes that are judged.
const FEWEST_BYTES: usize = 8;

/// The bit rate, if these samples hold bytes in one of the formats.
pub(crate) fn baud_of(samples: &[f32], rate: f64) -> Option<f64> {
    let reads = |&(high_hz, baud): &(f64, f64)| {
        let levels = levels(samples, rate / high_hz, rate / baud);
        let falls = (1..levels.len()).filter(|&at| levels[at - 1] && !levels[at]);
        let falls: Vec<usize> = falls.collect();
        bit_length(&falls, rate / baud).is_some_and(|bit| is_framed(&levels, &falls, bit))
    };
    FORMATS.into_iter().find(reads).map(|(_, baud)| baud)
}

/// Whether the tone is the high one, at each sample. A `cycle` of that later, the high tone is
/// the same again and the low one is upside down. Lengths are in samples.
fn levels(samples: &[f32], cycle: f64, bit: f64) -> Vec<bool> {
    let (delay, share) = (cycle as usize, cycle.fract() as f32);
    let mut sums = vec![0.0];
    for window in samples.windows(delay + 2) {
        let earlier = share * window[0] + (1.0 - share) * window[1];
        sums.push(sums[sums.len() - 1] + earlier * window[delay + 1]);
    }
    let width = (0.8 * bit).round() as usize;
    let means = || sums.iter().zip(sums.iter().skip(width)).map(|(a, b)| b - a);
    // One tone may be much the stronger, so the threshold lies between their own levels.
    let mean_of = |is_high: bool| {
        let own = means().filter(|&mean| (mean > 0.0) == is_high);
        let (sum, count) = own.fold((0.0, 0), |(sum, count), mean| (sum + mean, count + 1));
        sum / count.max(1) as f32
    };
    let [low, high] = [false, true].map(mean_of);
    let (threshold, hysteresis) = (0.4 * (low + high), 0.1 * (high - low));
    let mut level = true;
    let square = |mean: f32| {
        level = mean > threshold + if level { -hysteresis } else { hysteresis };
        level
    };
    means().map(square).collect()
}

/// The length of a bit near the `nominal` one, if the falling edges are whole bits apart.
fn bit_length(falls: &[usize], nominal: f64) -> Option<f64> {
    let steps = falls.windows(2).map(|two| (two[1] - two[0]) as f64);
    let steps: Vec<f64> = steps.filter(|&step| step < 12.0 * nominal).collect();
    let too_short = steps.iter().filter(|&&step| step < 1.3 * nominal).count();
    if steps.len() < 2 * FEWEST_BYTES || 10 * too_short > steps.len() {
        return None;
    }
    let fit = |bit: f64| {
        let turns = steps.iter().map(|step| Complex64::cis(TAU * step / bit));
        turns.sum::<Complex64>().re / steps.len() as f64
    };
    let lengths = (-15..=15).map(|percent| nominal * (1.0 + f64::from(percent) / 100.0));
    let (bit, best) = lengths
        .map(|bit| (bit, fit(bit)))
        .max_by(|a, b| a.1.total_cmp(&b.1))?;
    // At half the bit rate the edges would be whole bits apart too, and in a note all alike.
    let is_varied = [2.0, 3.0, 5.0].iter().all(|times| fit(times * bit) < 0.8);
    (best > 0.5 && is_varied).then_some(bit)
}

/// Whether nearly every byte has its stop bit.
fn is_framed(levels: &[bool], falls: &[usize], bit: f64) -> bool {
    let (mut free, mut bytes, mut broken) = (0, 0, 0);
    for &start in falls {
        let stop = start + (9.5 * bit) as usize;
        match levels.get(stop) {
            Some(_) if start < free => {}
            Some(true) => (free, bytes) = (stop, bytes + 1),
            // The samples may begin in mid-byte, and the next edge may be the true start.
            Some(false) => broken += 1,
            None => break,
        }
    }
    bytes >= FEWEST_BYTES && 5 * broken <= bytes
}
