//! `astrojello run`: the console without a window or a sound device.

mod args;
mod running;
mod trace;
mod wav;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use astrocade::FRAME_HZ;
use debugger::Symbols;
use harness::Opener;
use harness::monitor::Fault;
use harness::script::{Failure, Script, Terms};
use machine::{Machine, TapeRecorder};
use serde_json::json;

use super::{input, start_machine, stdout, tell};
pub use args::Args;
use running::Run;

pub fn run(args: &Args) -> Result<ExitCode> {
    let symbols = args.symbols.read()?;
    let script = args
        .script
        .as_deref()
        .map(|path| open_script(path, &symbols))
        .transpose()?;
    args.check_outputs(script.as_ref())?;
    let setup = args.machine.setup()?;
    let mut machine = start_machine(args.file.as_deref(), &args.machine, &setup)?;
    let first_frame = machine.console().frames();
    if args.frames.is_some_and(|last| last < first_frame) {
        tell(format_args!(
            "--frames counts from power-on, and this state is at frame {first_frame}"
        ));
    }

    let opener = Opener::new(setup);
    let mut run = Run::new(args, script.as_ref(), &symbols, &opener, &mut machine);
    run.go(&mut machine)?;
    write_files(args, &machine, &mut run)?;
    if let Some(failure) = run.failure.take_if(|failure| !failure.is_miss()) {
        return Err(failure.into());
    }
    let fault = run.monitor.conclude(&machine, script.as_ref());
    // Faults of the other kinds have been told as they came.
    if let Some(Fault::Basic(error)) = &fault {
        run.notify(error.to_string());
    }
    let failure = run.failure.as_ref().map(Failure::to_string);
    if let Some(failure) = &failure {
        tell(failure.trim_end());
    }
    let failure = failure.or(fault.map(|fault| fault.to_string()));
    print_results(args, &machine, &run, failure.as_deref())?;
    Ok(if failure.is_none() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn open_script(path: &Path, symbols: &Symbols) -> Result<Script> {
    let text = input::text(path, Script::LARGEST as u64)?;
    let folder = path.parent().filter(|_| !input::is_pipe(path));
    let terms = Terms {
        folder: folder.unwrap_or(Path::new("")),
        ..Terms::new(symbols)
    };
    Ok(Script::parse(&input::name(path), &text, &terms)?)
}

fn write_files(args: &Args, machine: &Machine, run: &mut Run) -> Result<()> {
    if let Some(output) = &args.screenshot {
        output.write(|file| file.write_all(&machine::screenshot(machine.picture())))?;
    }
    if let Some(output) = &args.dump_ram {
        output.write(|file| file.write_all(machine.console().ram()))?;
    }
    if let Some(output) = &args.record_tape {
        if run.recorder.as_ref().is_some_and(TapeRecorder::is_full) {
            tell(format_args!(
                "{}: the tape ran out, so the end of what was saved is not on it",
                output.path().display()
            ));
        }
        match run.recorder.as_mut().and_then(TapeRecorder::take) {
            Some(saved) => output.write(|file| file.write_all(&saved.to_wav()))?,
            None => tell(format_args!(
                "{}: not written, as nothing was saved; :PRINT;LIST saves",
                output.path().display()
            )),
        }
    }
    Ok(())
}

fn print_results(
    args: &Args,
    machine: &Machine,
    run: &Run,
    failure: Option<&str>,
) -> io::Result<()> {
    let frames_run = run.frames;
    let (emulated, taken) = (frames_run as f64 / FRAME_HZ, run.time_taken.as_secs_f64());
    let speed = emulated / taken.max(f64::MIN_POSITIVE);
    let mut out = stdout();
    if args.json {
        let mut results = json!({
            "ok": failure.is_none(),
            "frames": machine.console().frames(),
            "roms": machine.describe_roms(),
            "text": machine.text(),
            "notices": run.notices,
            "failure": failure,
        });
        if args.bench {
            results["bench"] =
                json!({ "emulated_seconds": emulated, "seconds": taken, "speed": speed });
        }
        return writeln!(out, "{results}");
    }
    if args.text {
        write!(out, "{}", machine.text())?;
    }
    if args.bench {
        writeln!(
            out,
            "{speed:.1} times real time ({frames_run} frames, {emulated:.1} s, in {taken:.3} s)"
        )?;
    }
    Ok(())
}
