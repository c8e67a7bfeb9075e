//! What the decoder found of a program, in words.

use tape::Program;

use super::place::counter;

/// A line for each broken or doubtful byte, with its time on the tape and its BASIC line.
pub fn damage_reports(program: &Program) -> Vec<String> {
    let bytes = program.values();
    let report = |(offset, byte): (usize, &tape::Byte)| {
        let damage = byte.damage.as_ref()?;
        let hundredths = (program.time_on_tape(byte) * 100.0).round();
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

/// What is unusual about a program, though it is no damage.
pub(super) fn remarks(program: &Program, is_off_speed: bool) -> Vec<String> {
    let speed = program.speed;
    let backwards = "the program lies backwards on the recording, and has been turned round";
    let remarks = [
        program.backwards.then(|| backwards.to_owned()),
        is_off_speed.then(|| format!("the recording has speed {speed:.2}, and is played at 1.00")),
        (program.parity).map(|parity| format!("its bytes have {parity}, unlike a Bally tape's")),
    ];
    remarks.into_iter().flatten().collect()
}
