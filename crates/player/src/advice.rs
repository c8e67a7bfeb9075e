//! Which of the player's menus mends what the machine has found wrong.

use machine::{Cause, Error, Notice};

pub fn of_error(error: &Error) -> String {
    match error {
        Error::Unusable {
            cause: Cause::NeedsAstroBasic,
            ..
        } => format!("{error}. Open its ROM to install it"),
        Error::Unusable {
            cause: Cause::OtherRoms { .. },
            ..
        } => format!("{error}. Open its ROMs first"),
        _ => error.to_string(),
    }
}

pub fn of_notice(notice: &Notice) -> String {
    match notice {
        Notice::NeedsBallyRom(_) => format!("{notice}. Open Bally's to install it"),
        _ => notice.to_string(),
    }
}
