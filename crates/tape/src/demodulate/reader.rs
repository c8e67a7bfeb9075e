//! Reads one carrier from end to end.

use std::ops::Range;

use super::edges::{lost_beginning, real_dropouts, remnants, without_strays};
use super::filters::CELLS_PER_BIT;
use super::framing::{Framing, Timing, mute_low_leaders};
use super::levels::Levels;
use super::passage::Passage;
use super::survey::{Conditions, Survey};
use super::tones::Tones;
use super::verdict::{Evidence, Verdict};
use super::{beat, clock, equaliser, loudness, phase, seams};
use crate::segment::Segment;

/// Below this quality, in dB, a carrier is something else that happens to fall near the tones.
const POOREST_QUALITY: f32 = 5.0;

/// Above this quality, in dB, the rough reading of an even signal cannot be bettered.
const CLEAR_QUALITY: f32 = 22.0;

/// Reads a passage, as a segment for each level that it has.
///
/// `known_byte` is the time of a byte that the previous window found, to keep in step with.
/// `balance` is that of mark over space. It is kept from one passage to the next, since a leader
/// alone cannot show it.
pub(super) fn read(passage: &Passage, known_byte: Option<f64>, balance: &mut f32) -> Vec<Segment> {
    // A vowel has a balance too, which must not be lifted into bytes or passed on.
    const SHORTEST_SECONDS: f64 = 1.0;
    const FEWEST_BYTES: usize = 8;
    let tones = Tones::filter(passage);
    let is_long = passage.end() - passage.start >= SHORTEST_SECONDS;
    let measured = is_long
        .then(|| equaliser::balance(&tones))
        .flatten()
        .unwrap_or(*balance);
    let segments = read_in_parts(passage, tones, known_byte, measured);
    if (segments.iter()).any(|segment| segment.bytes.len() >= FEWEST_BYTES && segment.reads_well())
    {
        *balance = measured;
    }
    segments
}

fn read_in_parts(
    passage: &Passage,
    tones: Tones,
    known_byte: Option<f64>,
    balance: f32,
) -> Vec<Segment> {
    let equalised = equaliser::equalise(passage, balance);
    let tones = equalised.as_ref().map_or(tones, Tones::filter);
    let passage = equalised.as_ref().unwrap_or(passage);

    let parts = loudness::parts(&tones, balance * passage.treble_gain);
    let at_level = |segment: Segment, level: f32| Segment {
        level: [level, level * balance],
        ..segment
    };
    if let [whole] = &parts[..] {
        let segment = read_evenly(passage, tones, known_byte);
        return Vec::from_iter(segment.map(|segment| at_level(segment, whole.level)));
    }
    let mut segments: Vec<Segment> = Vec::new();
    for part in parts {
        let last_byte = segments.last().and_then(|last| last.bytes.last());
        let last_byte = last_byte.map(|byte| byte.time);
        let passage = passage.around(&part.time);
        let anchor = last_byte
            .filter(|&time| time > passage.start)
            .or(known_byte);
        let segment = read_evenly(&passage, Tones::filter(&passage), anchor)
            .and_then(|segment| segment.within(&part.time, last_byte));
        segments.extend(segment.map(|segment| at_level(segment, part.level)));
    }
    segments
}

/// Reads a passage that is mostly at one level.
fn read_evenly(passage: &Passage, mut tones: Tones, known_byte: Option<f64>) -> Option<Segment> {
    let anchor = known_byte.and_then(|time| tones.cell_at(time));

    // A rough reading shows which bits are which, and so how to weigh them for the real one.
    let guess = Conditions::guess(&tones);
    let levels = Levels::track(&tones, &[guess]);
    let extent = tones.extent();
    let mut odds = Vec::with_capacity(tones.len());
    levels.weigh(&tones, &mut odds);
    odds[..extent.start].fill(0.0);
    let mut low_leaders = mute_low_leaders(&mut odds);
    let timing = Timing::back_to_back(clock::best_period(&odds));
    let rough = Framing::find(&odds, timing, &extent, anchor);
    let survey = Survey::of(&tones, &odds, &rough, guess);
    let quality = survey.quality();
    if quality < POOREST_QUALITY {
        return None;
    }

    let conditions = survey.conditions();
    let levels = Levels::track(&tones, &conditions);
    let dips = levels.dips(&extent);
    let is_as_guessed =
        |block: &Conditions| (0.8..1.25).contains(&(block.mark_over_space / guess.mark_over_space));
    let framing =
        if quality > CLEAR_QUALITY && dips.is_empty() && conditions.iter().all(is_as_guessed) {
            rough
        } else {
            for cell in levels.cliffs().flatten() {
                tones.refilter(cell, levels.at(cell).level);
            }
            levels.weigh(&tones, &mut odds);
            odds[..extent.start].fill(0.0);
            low_leaders = mute_low_leaders(&mut odds);
            Framing::find(&odds, rough.timing(), &extent, anchor)
        };
    let (mut framing, parity) = match clock::with_parity(&odds, &framing, &extent, anchor) {
        Some((framing, parity)) => (framing, Some(parity)),
        None => (framing, None),
    };

    let evidence = Evidence::new(&tones, &levels, &odds, &framing);
    let verdicts: Vec<Verdict> = (framing.starts.iter())
        .filter_map(|&start| evidence.judge(&framing, start, parity))
        .collect();
    let carrier = extent.clone();
    let (verdicts, extent) = without_strays(&verdicts, extent, &evidence);
    framing.starts = verdicts.iter().map(|verdict| verdict.start).collect();
    let doubts = evidence.dropouts(&framing);
    let mut dropouts = real_dropouts(doubts, &low_leaders, &framing.starts, &extent);
    dropouts.splice(..0, lost_beginning(&odds, &framing.starts, &extent));
    dropouts.extend(remnants(&framing.starts, &carrier, &evidence));
    dropouts.sort_by_key(|dropout| dropout.start);

    let jumps = phase::jumps(&tones, &framing, verdicts, &extent, passage.slip());
    let slips = beat::slips(&framing, verdicts, &evidence);

    let time_of = |cells: Range<usize>| tones.time_of(cells.start)..tones.time_of(cells.end);
    let Range { start, end } = time_of(extent.start..extent.end + CELLS_PER_BIT);
    Some(Segment {
        start,
        end: end.min(passage.end()),
        speed: passage.mean_speed() * CELLS_PER_BIT as f64 / f64::from(framing.timing().period),
        quality,
        parity,
        bytes: verdicts.iter().map(|verdict| verdict.byte).collect(),
        dropouts: dropouts.into_iter().map(time_of).collect(),
        breaks: seams::breaks(jumps.chain(slips), &tones),
        dips: dips
            .into_iter()
            .map(|(cells, share)| (time_of(cells), share))
            .collect(),
        ..Segment::default()
    })
}
