//! Divides a recording into speech, silence and programs.

use std::ops::Range;

use crate::{Program, Span, SpanKind};

/// Sounds closer together than this are one passage of speech, in seconds.
const LONGEST_BREATH: f64 = 1.0;

/// A shorter passage is a click or a bump, in seconds.
const SHORTEST_SPEECH: f64 = 0.25;

/// Spans from 0 to `duration`, given when there is sound other than hiss (in order), and which of
/// that sound is programs.
pub(crate) fn lay_out(sounds: &[Range<f64>], programs: &[Program], duration: f64) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut now = 0.0;
    for program in programs {
        for passage in passages(sounds, now..program.start) {
            append(&mut spans, SpanKind::Speech, passage);
        }
        now = program.end.min(duration).max(now);
        append(&mut spans, SpanKind::Program, program.start..now);
    }
    for passage in passages(sounds, now..duration) {
        append(&mut spans, SpanKind::Speech, passage);
    }
    fill_with_silence(&mut spans, duration);
    spans
}

/// The passages of speech that lie `within` a time free of programs.
fn passages(sounds: &[Range<f64>], within: Range<f64>) -> Vec<Range<f64>> {
    // The spectrum is measured in frames, so a program's tone seems to spill over its edges.
    const SPILL: f64 = 0.1;
    let first = sounds.partition_point(|sound| sound.end <= within.start + SPILL);
    let mut passages: Vec<Range<f64>> = Vec::new();
    for sound in sounds[first..]
        .iter()
        .take_while(|sound| sound.start < within.end - SPILL)
    {
        let sound = sound.start.max(within.start)..sound.end.min(within.end);
        match passages.last_mut() {
            Some(last) if sound.start - last.end < LONGEST_BREATH => last.end = sound.end,
            _ => passages.push(sound),
        }
    }
    passages.retain(|passage| passage.end - passage.start >= SHORTEST_SPEECH);
    passages
}

fn append(spans: &mut Vec<Span>, kind: SpanKind, time: Range<f64>) {
    fill_with_silence(spans, time.start);
    spans.push(Span {
        kind,
        start: spans.last().map_or(0.0, |last| last.end),
        end: time.end,
    });
}

/// Makes the spans reach `end`. A sliver too short to call silence goes to the span next to it.
fn fill_with_silence(spans: &mut Vec<Span>, end: f64) {
    const SLIVER: f64 = 0.05;
    let start = spans.last().map_or(0.0, |last| last.end);
    if end - start >= SLIVER {
        spans.push(Span {
            kind: SpanKind::Silence,
            start,
            end,
        });
    } else if let Some(last) = spans.last_mut() {
        last.end = end;
    }
}
