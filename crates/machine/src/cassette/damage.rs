//! A program's damage, in words.

use tape::Program;

use super::place::counter;

/// A line for each broken or doubtful byte, with its time on the tape and its BASIC line.
pub fn damage_reports(program: &Program) -> Vec<String> {
    let bytes = program.values();
    let report = |(offset, byte): (usize, &tape::Byte)| {
        let damage = byte.damage.as_ref()?;
        let hundredths = (byte.time * 100.0).round();
        let (time, rest) = (counter(hundredths / 100.0), hundredths % 100.0);
        let line = basic::line_at(&bytes, offset).map_or_else(
            || "an unnumbered line".to_owned(),
            |number| format!("line {number}"),
        );
        Some(format!("at {time}.{rest:02}, in {line}: {damage}"))
    };
    program
        .bytes
        .iter()
        .enumerate()
        .filter_map(report)
        .collect()
}
