//! Tells, from how a take was made, whether it is now a clean, whole recording of other bytes.
//!
//! A plain receiver reads the tones that are left, as they were before they became sound. A wrong
//! result is exempt only if that finds whole bytes between two idles, and finds those very bytes.

use super::original::{Original, Oscillator, Pauses, Take};

/// A receiver needs no more idle bits first.
const SHORTEST_LEADER: f64 = 1.0;

/// A vowel or a note can pass for fewer bytes than this.
const FEWEST_BYTES: f64 = 3.0;

/// What has left a recording of other bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exemption {
    /// It keeps the phase of the tone, the beat of the bits, and any rhythm that the tape has.
    SeamlessSplice,
    /// It moves the phase no further than this tape's own flutter, hiss and sampling do.
    SpliceWithinWear,
    StartInIdle,
    /// No header says that there was more.
    StopInIdle,
    /// It has lost the leader which told its ends apart.
    BackwardsWithNoLeader,
    /// No idle is left and hardly any bytes, so it is like any other sound beside a program.
    Scrap,
}

/// How far a tape may stray by itself, so that less shows nothing.
struct Slack {
    /// In cycles of the high tone.
    phase: f64,
    /// The bits by which the tone may change off the beat.
    edge: f64,
    /// The bits of low tone that may lie at either end. Within the sound, hiss hides no more.
    end: f64,
}

impl Slack {
    const NEW: Self = Self {
        phase: 0.08,
        // A machine that finishes its cycle first is a quarter of a bit late.
        edge: 0.3,
        end: 0.5,
    };

    fn of(original: &Original, take: &Take) -> Self {
        // Six standard deviations in one bit, where the high tone is the weaker by 8 dB.
        let hiss = 2.7 * 10_f64.powf(-take.quality / 20.0);
        // The high tone may be absent for a whole byte, and is then compared over 90 cycles.
        let flutter = 90.0 * original.wobbles[1].0;
        // Two changes of tone are each put off by a sample, and nine long bits lie between.
        let sampling = match original.oscillator {
            Oscillator::Sampled => {
                2.0 * 1200.0 / f64::from(original.rate) + 36.0 * (original.bit_length() - 1.0)
            }
            _ => 0.0,
        };
        Self {
            phase: Self::NEW.phase + 2.0 * hiss + flutter + sampling,
            edge: (Self::NEW.edge + hiss).min(0.5),
            end: (Self::NEW.end + hiss).min(1.0),
        }
    }
}

/// A time for which the tone does not change, in bits from the start of the sound.
struct Run {
    is_high: bool,
    start: f64,
    end: f64,
}

impl Run {
    fn length(&self) -> f64 {
        self.end - self.start
    }
}

impl Take {
    /// The bytes that the sound is a clean, whole recording of, in each way that it can be read.
    pub fn exemptions(&self, original: &Original) -> Vec<(Vec<u8>, Exemption)> {
        let slack = Slack::of(original, self);
        // A dropout at either end is only more silence.
        let is_heard = |place: &f64| !self.hole.contains(place);
        let heard = self.places.iter().position(is_heard).unwrap_or(0)
            ..self.places.iter().rposition(is_heard).unwrap_or(0);
        let mut places = self.places[heard].to_vec();
        if self.is_backwards() {
            places.reverse();
        }
        if (places.len() as f64) < FEWEST_BYTES * 10.0 / self.bits_per_sample {
            return vec![(Vec::new(), Exemption::Scrap)];
        }
        let splices = self.splices(&places);
        let jumps = splices.iter().map(|&splice| self.jump(splice, original));
        let jump = jumps.reduce(f64::max);
        if jump > Some(slack.phase) {
            return Vec::new();
        }
        let kind = match jump {
            Some(jump) if jump > Slack::NEW.phase => Exemption::SpliceWithinWear,
            Some(_) => Exemption::SeamlessSplice,
            None if places[0] > self.starts[0] => Exemption::StartInIdle,
            None => Exemption::StopInIdle,
        };
        let runs = self.runs(&places, &slack);
        let idle = |run: Option<&Run>| run.map_or(0.0, Run::length);
        let has_leader = idle(runs.first()) > (1.5 * idle(runs.last())).max(120.0);
        let is_steady = !matches!(original.pauses, Pauses::Console | Pauses::Ragged(_));
        let beat = is_steady.then_some(9.0 + original.stop_bits);
        let mut exemptions =
            Vec::from_iter(bytes_of(&runs, beat, &slack).map(|bytes| (bytes, kind)));
        if self.is_backwards() && !has_leader {
            places.reverse();
            let turned = bytes_of(&self.runs(&places, &slack), None, &slack);
            exemptions.extend(turned.map(|bytes| (bytes, Exemption::BackwardsWithNoLeader)));
        }
        exemptions
    }

    /// The places on either side of each splice that has taken more than idle, and has sound on
    /// both sides.
    fn splices(&self, places: &[f64]) -> Vec<[f64; 2]> {
        let bit = (1.0 / self.bits_per_sample) as usize;
        let pairs = places[bit..places.len() - bit].windows(2);
        let has_taken_bits = |&[from, to]: &[f64; 2]| {
            to - from > self.bits_per_sample / 2.0
                && (self.starts.iter()).any(|&start| start < to && from < start + 9.0)
        };
        let gaps = pairs.map(|two| [two[0] + self.bits_per_sample, two[1]]);
        gaps.filter(has_taken_bits).collect()
    }

    /// How far a splice moves the phase of the high tone, in cycles.
    fn jump(&self, [from, to]: [f64; 2], original: &Original) -> f64 {
        let [before, after] = [from, to].map(|place| {
            let begun = self.origins.partition_point(|origin| origin.0 <= place);
            self.origins[begun - 1].1 + 8.0 * original.bit_length() * place
        });
        off_whole(after - before)
    }

    /// The tones at these places, without those that are too short to show.
    fn runs(&self, places: &[f64], slack: &Slack) -> Vec<Run> {
        let (mut now, mut step) = (0.0, self.bits_per_sample);
        let sample = |two: &[f64]| {
            // The deck's speed wanders, and a splice takes no time.
            let distance = (two[1] - two[0]).abs();
            step = if distance < 1.5 * step {
                distance
            } else {
                step
            };
            now += step;
            Run {
                is_high: self.is_high_at(two[0]),
                start: now - step,
                end: now,
            }
        };
        let mut runs = joined(places.windows(2).map(sample).collect());
        let ends = [runs[0].start, runs[runs.len() - 1].start];
        runs.retain(|run| {
            let is_remnant = !run.is_high && ends.contains(&run.start);
            run.length()
                >= if is_remnant {
                    slack.end
                } else {
                    Slack::NEW.end
                }
        });
        joined(runs)
    }

    fn is_high_at(&self, place: f64) -> bool {
        self.within_byte(place).is_none_or(|(index, bits)| {
            bits >= 9.0 || u16::from(self.bytes[index]) << 1 >> (bits as u32) & 1 == 1
        })
    }

    /// The byte that began last before a place, and how many bits before.
    fn within_byte(&self, place: f64) -> Option<(usize, f64)> {
        let begun = self.starts.partition_point(|&start| start <= place);
        let index = begun.checked_sub(1)?;
        Some((index, place - self.starts[index]))
    }
}

/// Makes one run of neighbours that have the same tone.
fn joined(mut runs: Vec<Run>) -> Vec<Run> {
    runs.dedup_by(|next, run| {
        let is_same = next.is_high == run.is_high;
        run.end = if is_same { next.end } else { run.end };
        is_same
    });
    runs
}

/// What a receiver reads, unless the tones are not those of whole bytes between two idles, or a
/// byte stumbles on a tape that has one every `beat` bits.
fn bytes_of(runs: &[Run], beat: Option<f64>, slack: &Slack) -> Option<Vec<u8>> {
    runs.first()
        .filter(|it| it.is_high && it.length() >= SHORTEST_LEADER)?;
    let (mut bytes, mut rest) = (Vec::new(), runs);
    while let [_idle, start_bit, ..] = rest {
        let bits = |run: &Run| run.start - start_bit.start;
        let count = rest.partition_point(|run| bits(run) < 10.0 - slack.edge);
        let (frame, next) = (&rest[1..count], rest.get(count).map(bits));
        let is_high = |bit: f64| {
            let is_there = |run: &Run| (bits(run)..bits(run) + run.length()).contains(&bit);
            frame.iter().any(|run| run.is_high && is_there(run))
        };
        let byte = (0..8)
            .map(|bit| u8::from(is_high(f64::from(bit) + 1.5)) << bit)
            .sum();
        let keeps_beat = frame.iter().all(|run| off_whole(bits(run)) <= slack.edge);
        // A line may end in any pause, and so much as another byte would take is a pause too.
        let is_off =
            |(next, beat): (f64, f64)| (next - beat).abs() > 0.6 + 0.03 * beat && next < 2.0 * beat;
        let stumbles = byte != basic::GO && next.zip(beat).is_some_and(is_off);
        if is_high(0.5) || !is_high(9.3) || !keeps_beat || stumbles {
            return None;
        }
        bytes.push(byte);
        rest = &rest[count - 1..];
    }
    Some(bytes)
}

fn off_whole(number: f64) -> f64 {
    (number - number.round()).abs()
}
