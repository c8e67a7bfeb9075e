//! The binary, as a user's shell sees it.

mod check;
mod debug;
mod inputs;
mod lint;
mod review;
mod roms;
mod run;
mod suite;
mod tape;
#[cfg(target_os = "linux")]
mod unix;
mod verdicts;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// A folder to work in, which is also the user's data folder.
struct Home(TempDir);

#[derive(Debug)]
struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.0)
            .env("ASTROJELLO_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    fn run(&self, arguments: &str) -> Outcome {
        let output = self
            .command(env!("CARGO_BIN_EXE_astrojello"))
            .args(arguments.split_whitespace())
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Runs a command that must succeed, for its standard output.
    #[track_caller]
    fn out(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, 0, "{outcome:#?}");
        outcome.out
    }

    /// Runs a command that must end with this status and say all these things.
    #[track_caller]
    fn expect(&self, arguments: &str, status: i32, phrases: &[&str]) {
        let outcome = self.run(arguments);
        let says_all = phrases.iter().all(|phrase| outcome.err.contains(phrase));
        assert!(
            outcome.status == status && says_all,
            "{arguments}: {outcome:#?}"
        );
    }
}

#[test]
fn completions_name_the_commands_and_options() {
    let script = Home::new().out("completions bash");
    assert!(
        ["check", "--dump-ram", "blue_ram_16k"]
            .iter()
            .all(|word| script.contains(word))
    );
}
