//! Times and programs, in words.

use sha2::{Digest, Sha256};
use tape::{Program, SpanKind};

/// A time on the tape, to a tenth of a second.
pub fn clock(seconds: f64) -> String {
    tape::clock(seconds, 1)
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
        SpanKind::Silence => "silence",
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
    format!("{:x}", Sha256::digest(program.values()))
}

/// A program's number, size and condition in one line.
pub fn summary(number: usize, program: &Program) -> String {
    let (size, speed, quality) = (
        count(program.bytes.len(), "byte"),
        program.speed,
        program.quality,
    );
    let parts = [
        Some(format!(
            "program {number}: {size}, speed {speed:.2}, quality {quality:.0} dB"
        )),
        Some(match program.damaged_bytes().len() {
            0 => "no damage".to_owned(),
            count => format!("{count} damaged"),
        }),
        program.backwards.then(|| "backwards".to_owned()),
        program.parity.map(|parity| parity.to_string()),
        title(program).map(|title| format!("\"{title}\"")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
