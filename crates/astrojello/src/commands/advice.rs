//! Which option mends what a library has found wrong.

use std::sync::Arc;

use harness::script::{Failure, Problem};
use machine::{Cause, Error, Notice};

/// An error in words, with the way to mend it if there is one.
pub fn explain(error: &anyhow::Error) -> String {
    let shared = match error.downcast_ref() {
        Some(Failure {
            problem: Problem::File(cause),
            ..
        }) => Some(cause),
        _ => error.downcast_ref(),
    };
    let cause = shared.map(Arc::as_ref).or(error.downcast_ref());
    match cause.and_then(mend) {
        Some(advice) => format!("{error:#}; {advice}"),
        None => format!("{error:#}"),
    }
}

fn mend(error: &Error) -> Option<&'static str> {
    let cause = match error {
        Error::Unusable { cause, .. } => cause,
        Error::SlotTaken => {
            return Some("FILE is a cartridge, so give only one of FILE and --cart");
        }
        _ => return None,
    };
    Some(match cause {
        Cause::IsSystemRom => "give it with --bios",
        Cause::IsCartridge(_) => "give it with --cart",
        Cause::BadHeader => "to run it all the same, give it with --cart",
        Cause::IsText => "give a listing as FILE",
        Cause::NeedsBasic => "leave out --cart none",
        Cause::NeedsBallyBasic => "leave out --cart",
        Cause::NeedsAstroBasic => {
            "give that with --cart, or install it with `astrojello roms --install`"
        }
        _ => return None,
    })
}

/// A notice, with the way to mend it if there is one.
pub fn of_notice(notice: &Notice) -> String {
    match notice {
        Notice::NeedsBallyRom(_) => format!(
            "{notice}. Give Bally's with --bios, or install it with `astrojello roms --install`"
        ),
        _ => notice.to_string(),
    }
}

/// What a machine has to tell, in those words.
pub fn notices(machine: &mut machine::Machine) -> Vec<String> {
    machine.drain_notices().iter().map(of_notice).collect()
}
