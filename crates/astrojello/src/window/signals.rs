//! Holds back a signal that would end the program, until the game has been saved.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::{consts, flag, low_level};

#[cfg(unix)]
const ENDING: [i32; 4] = [
    consts::SIGINT,
    consts::SIGTERM,
    consts::SIGHUP,
    consts::SIGQUIT,
];
#[cfg(not(unix))]
const ENDING: [i32; 2] = [consts::SIGINT, consts::SIGTERM];

/// The signal that has come, or else 0.
pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let (caught, is_repeated) = (Arc::default(), Arc::new(AtomicBool::new(false)));
        for signal in ENDING {
            flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        // A second Ctrl-C does not wait.
        flag::register_conditional_default(consts::SIGINT, is_repeated.clone())?;
        flag::register(consts::SIGINT, is_repeated)?;
        Ok(Self(caught))
    }

    pub fn has_one(&self) -> bool {
        self.0.load(SeqCst) != 0
    }

    /// Ends the program as the signal would have, if one has come.
    pub fn let_through(&self) -> io::Result<()> {
        match self.0.load(SeqCst) {
            0 => Ok(()),
            signal => low_level::emulate_default_handler(signal as i32),
        }
    }
}
