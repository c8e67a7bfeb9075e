//! What the end-to-end tests share.

pub mod habits;
pub mod hardware;
pub mod seat;

use std::path::{Path, PathBuf};

use harness::Opener;
use harness::script::{Advance, Context, Driver, Failure, Script, Terms};
use machine::{Machine, Setup, Tape};

/// A file or folder of the outside test data, which lies in `../shared` beside the checkout
/// unless `ASTROJELLO_TEST_DATA` names another folder. Panics if it is missing.
pub fn outside_data(name: &str) -> PathBuf {
    let beside_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    let root = std::env::var_os("ASTROJELLO_TEST_DATA").map_or_else(beside_checkout, PathBuf::from);
    let path = root.join(name);
    assert!(path.exists(), "test data is missing: {}", path.display());
    path
}

/// The tape with this number in a file, from 1, for Bally BASIC.
pub fn open_tape(path: &Path, number: usize) -> Tape {
    let opening = harness::files::opening(path, basic::Dialect::Bally).unwrap();
    opening.finish_as_tape(number).unwrap()
}

/// Runs a script that has no `run-to` or `expect-crash`.
pub fn run_script(text: &str, machine: &mut Machine) -> Result<(), Failure> {
    struct WholeFrames;
    impl Driver for WholeFrames {
        fn advance(&mut self, machine: &mut Machine, _goal: Option<u16>) -> Advance {
            machine.step();
            Advance::Frame
        }
    }
    let (symbols, opener) = (debugger::Symbols::default(), Opener::new(Setup::default()));
    let script = Script::parse("script", text, &Terms::new(&symbols)).unwrap();
    script.run(machine, &mut WholeFrames, &mut Context::new(&opener))
}

/// Works a machine's keypad, and runs it until that is done.
pub trait Typing {
    /// Types in BASIC's layout; a newline is GO.
    fn type_text(&mut self, text: &str);

    /// Presses and releases a key.
    fn tap(&mut self, key: astrocade::Key);
}

impl Typing for Machine {
    fn type_text(&mut self, text: &str) {
        self.queue_codes(&basic::typed(text).unwrap());
        while self.is_typing() {
            self.step();
        }
    }

    fn tap(&mut self, key: astrocade::Key) {
        self.queue_key(key);
        self.type_text("");
    }
}
