//! Describes recordings one after another, in words or as JSON, and notices programs that repeat.

use std::collections::HashMap;
use std::io::{self, Write};

use serde_json::{Value, json};
use tape::{DamagedByte, Parity, Program, Span, SpanKind};

use super::contents::Transfer;
use super::words::{clock, hash, sound, summary, title};
use crate::commands::output::printable;

/// So much of a hash is printed in words.
const HASH_DIGITS: usize = 12;

/// The programs described so far: by hash, the recording and the number of the first with it.
#[derive(Default)]
pub struct Catalogue(HashMap<String, (String, usize)>);

impl Catalogue {
    /// Enters a program, for its hash and the earlier program that it repeats.
    fn enter(
        &mut self,
        name: &str,
        number: usize,
        program: &Program,
    ) -> (String, Option<(String, usize)>) {
        let hash = hash(program);
        let earlier = self.0.get(&hash).cloned();
        self.0
            .entry(hash.clone())
            .or_insert_with(|| (name.to_owned(), number));
        (hash, earlier)
    }

    /// A line for each span, and under each program what `damage` says of it.
    pub fn write(
        &mut self,
        out: &mut impl Write,
        transfer: &Transfer,
        damage: fn(&Program) -> Vec<String>,
    ) -> io::Result<()> {
        let (name, recording) = (printable(transfer.item.name()), &transfer.recording);
        writeln!(out, "{name} ({})", clock(recording.duration))?;
        for (span, program) in transfer.spans() {
            write!(out, "{:>8} to {:>7}  ", clock(span.start), clock(span.end))?;
            let Some((number, program)) = program else {
                writeln!(out, "{}", sound(span.kind))?;
                continue;
            };
            let (hash, earlier) = self.enter(&name, number, program);
            write!(
                out,
                "{}, sha256 {}",
                summary(number, program),
                &hash[..HASH_DIGITS]
            )?;
            match earlier {
                Some((other, number)) if other == name => {
                    writeln!(out, ", repeats program {number}")
                }
                Some((other, number)) => writeln!(out, ", repeats program {number} of {other}"),
                None => writeln!(out),
            }?;
            for report in damage(program) {
                writeln!(out, "{:23}{report}", "")?;
            }
        }
        match (&transfer.lack, &recording.read_error) {
            (Some(lack), _) => writeln!(out, "  {}", lack.cause),
            (_, Some(error)) => writeln!(
                out,
                "  the file could not be read soundly to its end: {error}"
            ),
            _ => Ok(()),
        }
    }

    pub fn json(&mut self, transfer: &Transfer) -> Value {
        let (name, recording) = (transfer.item.name(), &transfer.recording);
        let program = |(number, program)| self.program_as_json(name, number, program);
        json!({
            "name": name,
            "duration": rounded(recording.duration),
            "read_error": recording.read_error,
            "no_program": transfer.lack.as_ref().map(|lack| lack.cause.to_string()),
            "spans": recording.spans.iter().map(span_as_json).collect::<Value>(),
            "programs": transfer.programs().map(program).collect::<Value>(),
        })
    }

    fn program_as_json(&mut self, name: &str, number: usize, program: &Program) -> Value {
        let (hash, earlier) = self.enter(name, number, program);
        json!({
            "number": number,
            "title": title(program),
            "sha256": hash,
            "repeats": earlier.map(|(name, number)| json!({ "name": name, "number": number })),
            "start": rounded(program.start),
            "end": rounded(program.end),
            "bytes": program.bytes.len(),
            "speed": rounded(program.speed),
            "quality_db": rounded(program.quality.into()),
            "channel": program.channel,
            "backwards": program.backwards,
            "parity": program.parity.map(Parity::name),
            "damage": damage_as_json(program),
        })
    }
}

fn damage_as_json(program: &Program) -> Value {
    let entry = |byte: DamagedByte| {
        let mut entry = json!({
            "kind": byte.damage.name(),
            "time": rounded(byte.time),
            "offset": byte.offset,
            "line": byte.line,
        });
        if let Some(other) = program.bytes[byte.offset].other_reading {
            entry["other_reading"] = other.into();
        }
        entry
    };
    program.damaged_bytes().into_iter().map(entry).collect()
}

fn span_as_json(span: &Span) -> Value {
    let kind = match span.kind {
        SpanKind::Speech => "speech",
        SpanKind::Silence => "silence",
        SpanKind::Program => "program",
    };
    json!({ "kind": kind, "start": rounded(span.start), "end": rounded(span.end) })
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
