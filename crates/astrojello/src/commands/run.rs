//! `astrojello run`: the console without a window or a sound device.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use astrocade::FRAME_HZ;
use harness::script::{Failure, Script};
use harness::{Machine, Recorder, Speaker};
use serde_json::json;

use super::{MachineArgs, Output, check_outputs, input, open_machine, stdout, tell};

const LARGEST_SCRIPT: u64 = 16 << 20;
const SAMPLE_RATE: u32 = 48_000;
/// With neither a script nor `--frames`, the run goes on this long after the tape has loaded.
const FRAMES_AFTER_LOADING: u32 = 300;

#[derive(clap::Args)]
pub struct Args {
    /// A recording, a listing, tape bytes, a cartridge or a save state [default: our game]
    file: Option<PathBuf>,
    /// Work the console by this script, and end when it does
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// End so many frames after power-on [default: 300 after the tape has loaded]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Draw every frame, make all the sound, and print the speed
    #[arg(long)]
    bench: bool,
    /// Print the text that is on the screen at the end
    #[arg(long)]
    text: bool,
    /// Write the last picture, 320 by 204
    #[arg(long, value_name = "PNG")]
    screenshot: Option<Output>,
    /// Write the sound of the whole run
    #[arg(long, value_name = "WAV")]
    audio: Option<Output>,
    /// Write the 4,096 bytes at $4000 at the end
    #[arg(long, value_name = "FILE")]
    dump_ram: Option<Output>,
    /// Record what the program saves to tape
    #[arg(long, value_name = "WAV")]
    record_tape: Option<Output>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

#[expect(
    clippy::needless_pass_by_value,
    reason = "every command takes its arguments"
)]
pub fn run(args: Args) -> Result<ExitCode> {
    let script = args.script.as_deref().map(open_script).transpose()?;
    args.check_outputs(script.as_ref())?;
    let mut machine = open_machine(args.file.as_deref(), &args.machine)?;
    let first_frame = machine.console().frames();
    if args.frames.is_some_and(|last| last < first_frame) {
        tell(format_args!(
            "--frames counts from power-on, and this state is at frame {first_frame}"
        ));
    }

    let mut run = Run::new(&args, script.as_ref(), &mut machine);
    match &args.audio {
        Some(output) => run.go_recording_sound(&mut machine, output)?,
        None => run.go(&mut machine, &mut |_| true),
    }
    args.write_files(&machine, &mut run)?;
    if let Some(failure @ Failure::File { .. }) = run.failure {
        return Err(failure.into());
    }
    if let Some(failure) = &run.failure {
        tell(failure.to_string().trim_end());
    }

    // A script may well have taken over from a loader that was stuck.
    let is_stuck = script.is_none() && machine.load_failure().is_some();
    let is_ok = run.failure.is_none() && !run.is_tape_damaged && !is_stuck;
    args.print_results(
        &machine,
        &run,
        machine.console().frames() - first_frame,
        is_ok,
    )?;
    Ok(if is_ok {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn open_script(path: &Path) -> Result<Script> {
    let text = input::text(path, LARGEST_SCRIPT)?;
    Ok(Script::parse(&input::name(path), &text)?)
}

impl Args {
    fn check_outputs(&self, script: Option<&Script>) -> Result<()> {
        let mut inputs: Vec<&Path> = self
            .file
            .iter()
            .chain(&self.script)
            .map(PathBuf::as_path)
            .collect();
        inputs.extend(
            self.machine
                .inputs()
                .chain(script.into_iter().flat_map(Script::inputs)),
        );
        let outputs = [
            &self.screenshot,
            &self.audio,
            &self.dump_ram,
            &self.record_tape,
        ];
        // A script may well write one file again and again.
        let of_script: BTreeSet<&Path> = script.into_iter().flat_map(Script::outputs).collect();
        let of_script: Vec<Output> = of_script.into_iter().map(Output::from).collect();
        let prints = self.text || self.json || self.bench;
        check_outputs(
            outputs.into_iter().flatten().chain(&of_script),
            &inputs,
            prints,
        )
    }

    fn write_files(&self, machine: &Machine, run: &mut Run) -> Result<()> {
        if let Some(output) = &self.screenshot {
            harness::write_screenshot(machine.picture(), output.path())?;
        }
        if let Some(output) = &self.dump_ram {
            output.write(|file| file.write_all(machine.console().ram()))?;
        }
        if let Some(output) = &self.record_tape {
            match run.recorder.as_mut().and_then(Recorder::take) {
                Some(take) => take.write(output.path())?,
                None => tell(format_args!(
                    "{}: not written, as nothing was saved; :PRINT;LIST saves",
                    output.path().display()
                )),
            }
        }
        Ok(())
    }

    fn print_results(
        &self,
        machine: &Machine,
        run: &Run,
        frames_run: u64,
        is_ok: bool,
    ) -> io::Result<()> {
        let (emulated, taken) = (frames_run as f64 / FRAME_HZ, run.time_taken.as_secs_f64());
        let speed = emulated / taken.max(f64::MIN_POSITIVE);
        let mut out = stdout();
        if self.json {
            let mut results = json!({
                "ok": is_ok,
                "frames": machine.console().frames(),
                "roms": machine.firmware().describe(),
                "text": machine.text(),
                "notices": run.notices,
                "failure": run.failure.as_ref().map(Failure::to_string),
            });
            if self.bench {
                results["bench"] =
                    json!({ "emulated_seconds": emulated, "seconds": taken, "speed": speed });
            }
            return writeln!(out, "{results}");
        }
        if self.text {
            write!(out, "{}", machine.text())?;
        }
        if self.bench {
            writeln!(
                out,
                "{speed:.1} times real time ({frames_run} frames, {emulated:.1} s, in {taken:.3} s)"
            )?;
        }
        Ok(())
    }
}

/// A run, and what it has gathered.
struct Run<'a> {
    args: &'a Args,
    script: Option<&'a Script>,
    speaker: Option<Speaker>,
    samples: Vec<i16>,
    recorder: Option<Recorder>,
    notices: Vec<String>,
    is_tape_damaged: bool,
    failure: Option<Failure>,
    time_taken: Duration,
}

impl<'a> Run<'a> {
    fn new(args: &'a Args, script: Option<&'a Script>, machine: &mut Machine) -> Self {
        if args.record_tape.is_some() {
            machine.console_mut().plug_tape_box(true);
        }
        let wants_sound = args.bench || args.audio.is_some();
        Self {
            args,
            script,
            speaker: wants_sound
                .then(|| Speaker::new(SAMPLE_RATE))
                .inspect(|speaker| speaker.connect(machine)),
            samples: Vec::new(),
            recorder: args.record_tape.is_some().then(Recorder::default),
            notices: Vec::new(),
            is_tape_damaged: false,
            failure: None,
            time_taken: Duration::ZERO,
        }
    }

    fn go_recording_sound(&mut self, machine: &mut Machine, output: &Output) -> Result<()> {
        /// A WAV file counts its bytes in 32 bits.
        const MOST_SAMPLES: u32 = u32::MAX / 2 - SAMPLE_RATE;
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        output.write(|file| {
            let mut wav = hound::WavWriter::new(file, format).map_err(io::Error::other)?;
            let mut written = Ok(());
            self.go(machine, &mut |samples| {
                written = if wav.len() < MOST_SAMPLES {
                    samples
                        .iter()
                        .try_for_each(|&sample| wav.write_sample(sample))
                        .map_err(io::Error::other)
                } else {
                    Err(io::Error::other(
                        "a WAV file cannot hold more than 12 hours",
                    ))
                };
                written.is_ok()
            });
            written?;
            wav.finalize().map_err(io::Error::other)
        })
    }

    /// Runs to the end. `hear` is given each frame's sound, and says whether to go on.
    fn go(&mut self, machine: &mut Machine, hear: &mut dyn FnMut(&[i16]) -> bool) {
        let start = Instant::now();
        let (script, has_last_frame) = (self.script, self.args.frames.is_some());
        let mut frame = |machine: &mut Machine| self.frame(machine) && hear(&self.samples);
        if let Some(script) = script {
            self.failure = script.run(machine, &mut frame).err();
        } else {
            let mut frames_left = FRAMES_AFTER_LOADING;
            while frames_left > 0 {
                frames_left -= u32::from(!has_last_frame && !machine.is_loading());
                if !frame(machine) {
                    break;
                }
            }
        }
        self.time_taken = start.elapsed();
        self.pass_on_notices(machine);
    }

    /// Runs a frame, unless the last one has been run.
    fn frame(&mut self, machine: &mut Machine) -> bool {
        self.pass_on_notices(machine);
        if self
            .args
            .frames
            .is_some_and(|last| machine.console().frames() >= last)
        {
            return false;
        }
        let hear_deck = self.args.machine.authentic || !machine.is_loading();
        machine.step();
        if let Some(speaker) = &mut self.speaker {
            self.samples.clear();
            speaker.listen(machine, hear_deck, &mut self.samples);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.listen(machine);
        }
        true
    }

    fn pass_on_notices(&mut self, machine: &mut Machine) {
        self.is_tape_damaged |= machine
            .deck()
            .tape()
            .is_some_and(|tape| !tape.damage().is_empty());
        for notice in super::advice::notices(machine) {
            tell(&notice);
            self.notices.push(notice);
        }
    }
}
