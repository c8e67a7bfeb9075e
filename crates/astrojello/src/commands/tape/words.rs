//! Times, programs and their damage, in words.

use std::fmt::Write;

use machine::counter;
use sha2::{Digest, Sha256};
use tape::{Damage, Program, SpanKind};

/// A longer list of damaged bytes is summed up by line.
const MOST_REPORTS: usize = 10;

/// A time on the tape, to a tenth of a second.
pub fn clock(seconds: f64) -> String {
    clock_to(seconds, 1)
}

/// A time on the tape, with so many decimals.
pub fn clock_to(seconds: f64, decimals: usize) -> String {
    let scale = 10_f64.powi(decimals as i32);
    let steps = (seconds * scale).round();
    match decimals {
        0 => counter(steps),
        _ => format!("{}.{:0decimals$}", counter(steps / scale), steps % scale),
    }
}

/// A number of things, such as `1 byte` or `2 bytes`.
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// What is heard in a span.
pub fn sound(kind: SpanKind) -> &'static str {
    match kind {
        SpanKind::Program => "program",
        SpanKind::Speech => "speech or music",
        _ => "silence",
    }
}

/// The keyword or the character that a byte stands for, if any.
pub fn spelling(code: u8) -> Option<String> {
    let glyph = || basic::to_char(code).map(String::from);
    basic::keyword(code).map(str::to_lowercase).or_else(glyph)
}

pub fn title(program: &Program) -> Option<String> {
    basic::first_remark(&program.values())
}

/// The SHA-256 of a program's bytes, in hexadecimal.
pub fn hash(program: &Program) -> String {
    let digest = Sha256::digest(program.values());
    digest.iter().fold(String::new(), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
}

/// A program's number, size and condition in one line.
pub fn summary(number: usize, program: &Program) -> String {
    let (size, speed, quality) = (
        count(program.bytes.len(), "byte"),
        program.speed,
        program.quality,
    );
    let damaged = program.bytes.iter().filter(|byte| byte.damage.is_some());
    let parts = [
        Some(format!(
            "program {number}: {size}, speed {speed:.2}, quality {quality:.0} dB"
        )),
        Some(match damaged.count() {
            0 => "no damage".to_owned(),
            count => format!("{count} damaged"),
        }),
        program.backwards.then(|| "backwards".to_owned()),
        program.parity.map(|parity| parity.to_string()),
        title(program).map(|title| format!("\"{title}\"")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// A report for each damaged byte or, if they are many, for each line of BASIC that has any.
pub fn damage_in_brief(program: &Program) -> Vec<String> {
    let bytes = program.bytes.iter();
    if bytes.filter(|byte| byte.damage.is_some()).count() <= MOST_REPORTS {
        return machine::damage_reports(program);
    }
    let mut places = Vec::new();
    for line in program
        .bytes
        .split_inclusive(|byte| byte.value == basic::GO)
    {
        let values: Vec<u8> = line.iter().map(|byte| byte.value).collect();
        let number = basic::line_at(&values, 0);
        let place = |byte: &tape::Byte| Some((number, program.time_on_tape(byte), byte.damage?));
        places.extend(line.iter().filter_map(place));
    }
    places.chunk_by(|a, b| a.0 == b.0).map(sum_up).collect()
}

/// The damage in one line, or in a run of unnumbered ones.
fn sum_up(places: &[(Option<u16>, f64, Damage)]) -> String {
    let (number, first, _) = places[0];
    let time = match places {
        [_, .., (_, last, _)] => format!("{} to {}", clock_to(first, 2), clock_to(*last, 2)),
        _ => clock_to(first, 2),
    };
    let line = number.map_or_else(
        || "an unnumbered line".to_owned(),
        |it| format!("line {it}"),
    );
    let mut kinds: Vec<String> = places.iter().map(|place| place.2.to_string()).collect();
    kinds.sort();
    let tally = |same: &[String]| match same.len() {
        1 => same[0].clone(),
        times => format!("{} ({times} times)", same[0]),
    };
    let kinds: Vec<String> = kinds.chunk_by(|a, b| a == b).map(tally).collect();
    format!("at {time}, in {line}: {}", kinds.join("; "))
}
