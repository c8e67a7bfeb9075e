//! What the decoder found of a program, in words.

use tape::Program;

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
