//! What to say of a program that uses parts of Bally's system ROM which ours lacks.

use astrocade::{Console, TrespassKind};

use crate::notice::Notice;

/// Remembers what has been said.
#[derive(Clone, Default)]
pub(crate) struct Reliance {
    told: Option<TrespassKind>,
}

impl Reliance {
    pub(crate) fn news(&mut self, console: &Console, has_basic: bool) -> Option<Notice> {
        let trespass = console.reliance()?;
        if self.told.replace(trespass.kind) == Some(trespass.kind) {
            return None;
        }
        match trespass.kind {
            TrespassKind::Jump => Some(Notice::NeedsBallyRom(trespass.address)),
            // To look at any address is an ordinary thing in BASIC.
            TrespassKind::Read if has_basic => None,
            TrespassKind::Read => Some(Notice::ReadsSystemRom(trespass.address)),
        }
    }
}
