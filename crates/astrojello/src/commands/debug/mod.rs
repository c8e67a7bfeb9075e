//! `astrojello debug`: the debugger, at a terminal or on a pipe.

mod prompt;

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use astrocade::FRAME_HZ;
use debugger::{Debugger, Progress};
use harness::Opener;
use harness::script::{Advance, Context, Driver, Failure, Script};
use machine::Machine;

use super::output::printable;
use super::symbols::SymbolArgs;
use super::{MachineArgs, Output, advice, check_outputs, input, start_machine, stdout, tell};
use prompt::Prompt;

/// With nobody there to press Ctrl-C, a command runs for at most ten minutes.
const MOST_FRAMES_UNATTENDED: u64 = (600.0 * FRAME_HZ) as u64;

#[derive(clap::Args)]
pub struct Args {
    /// A cartridge, a recording, a listing or a save state [default: our game]
    file: Option<PathBuf>,
    #[command(flatten)]
    symbols: SymbolArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let files = args.file.as_deref().into_iter();
    let inputs: Vec<_> = files
        .chain(args.machine.inputs())
        .chain(args.symbols.inputs())
        .collect();
    ensure!(
        !inputs.iter().copied().any(input::is_standard),
        "standard input brings the commands, so it cannot be a file too"
    );
    let symbols = args.symbols.read()?;
    let setup = args.machine.setup()?;
    let mut machine = start_machine(args.file.as_deref(), &args.machine, &setup)?;
    let opener = Opener::new(setup);
    let mut context = Context::new(&opener);
    context.watch_game();
    let mut dialogue = Dialogue {
        debugger: Debugger::new(&machine, symbols),
        prompt: Prompt::new()?,
        opener: &opener,
        inputs,
        remark: None,
    };
    if dialogue.prompt.is_terminal() {
        tell("`help` lists the commands");
    }
    write!(stdout(), "{}", dialogue.debugger.stop(&machine))?;

    // Going back brings back notices too.
    let mut told = HashSet::new();
    let (mut number, mut status) = (0, 0);
    loop {
        let notices = advice::notices(&mut machine).into_iter();
        notices
            .filter(|notice| told.insert(notice.clone()))
            .for_each(tell);
        let Some(line) = dialogue.prompt.read()? else {
            break;
        };
        number += 1;
        let command = line
            .split('#')
            .next()
            .and_then(|line| line.split_whitespace().next());
        match command.map(str::to_lowercase).as_deref() {
            None => {}
            Some("quit" | "q" | "exit") => break,
            Some(_) => match dialogue.perform(&mut machine, &line, &mut context) {
                Ok(answer) => write!(stdout(), "{}", printable(answer))?,
                Err(error) if dialogue.prompt.is_terminal() => {
                    tell(advice::explain(&error).trim_end());
                }
                Err(error) => {
                    tell(format_args!(
                        "line {number}: {}",
                        advice::explain(&error).trim_end()
                    ));
                    let is_failed_check = error.downcast_ref().is_some_and(Failure::is_miss);
                    status = status.max(if is_failed_check { 1 } else { 2 });
                }
            },
        }
    }
    Ok(ExitCode::from(status))
}

/// The debugger and its user.
struct Dialogue<'a> {
    debugger: Debugger,
    prompt: Prompt,
    opener: &'a Opener,
    inputs: Vec<&'a Path>,
    /// Why a script's step has ended early.
    remark: Option<String>,
}

impl Dialogue<'_> {
    fn perform(
        &mut self,
        machine: &mut Machine,
        line: &str,
        context: &mut Context,
    ) -> Result<String> {
        let prompt = &self.prompt;
        let mut goes_on = |frames| {
            !prompt.is_interrupted() && (prompt.is_terminal() || frames < MOST_FRAMES_UNATTENDED)
        };
        match self.debugger.perform(machine, line, &mut goes_on) {
            Err(debugger::Error::UnknownCommand(name)) if Script::has_step(&name) => {
                self.perform_step(machine, line, context)
            }
            answer => Ok(answer?),
        }
    }

    fn perform_step(
        &mut self,
        machine: &mut Machine,
        line: &str,
        context: &mut Context,
    ) -> Result<String> {
        let script = Script::of_line(line, self.debugger.symbols())?;
        check_outputs(&Output::of_script(&script), &self.inputs, true)?;
        // Between two commands the user may well have changed a file.
        script.inputs().for_each(|path| self.opener.forget(path));
        let before = (machine.console().cycles(), machine.console().resets());
        let outcome = script.run(machine, self, context);
        let remark = self.remark.take();
        // What a step was waiting for has not failed to come, if a breakpoint came first.
        if remark.is_none() {
            outcome?;
        }
        if remark.is_none() && before == (machine.console().cycles(), machine.console().resets()) {
            return Ok(String::new());
        }
        Ok(remark.unwrap_or_default() + &self.debugger.stop(machine))
    }
}

impl Driver for Dialogue<'_> {
    fn advance(&mut self, machine: &mut Machine, goal: Option<u16>) -> Advance {
        let progress = if self.prompt.is_interrupted() {
            Progress::Stopped("Stopped.\n".to_owned())
        } else {
            self.debugger.advance(machine, goal)
        };
        match progress {
            Progress::Frame => Advance::Frame,
            Progress::Goal => Advance::Goal,
            Progress::Stopped(remark) => {
                self.remark = Some(remark);
                Advance::Ended
            }
        }
    }

    fn excuse_crash(&mut self, machine: &Machine) -> bool {
        self.debugger.has_crashed(machine)
    }

    fn replace(&mut self, machine: &mut Machine, other: Machine) {
        *machine = other;
        self.debugger.change_over(machine);
    }

    fn note_change(&mut self, machine: &Machine) {
        self.debugger.note_change(machine);
    }
}
