//! The options of `run`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use harness::script::Script;

use crate::commands::symbols::SymbolArgs;
use crate::commands::{MachineArgs, Output, check_outputs};

#[derive(clap::Args)]
pub struct Args {
    /// A recording, a listing, tape bytes, a cartridge or a save state [default: our game]
    pub file: Option<PathBuf>,
    /// Work the console by this script, and end when it does
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// End so many frames after power-on [default: 300 after the tape has loaded]
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// Draw every frame, make all the sound, and print the speed
    #[arg(long)]
    pub bench: bool,
    /// Print the text that is on the screen at the end
    #[arg(long)]
    pub text: bool,
    /// Write the last picture, 320 by 204
    #[arg(long, value_name = "PNG")]
    pub screenshot: Option<Output>,
    /// Write the sound of the whole run
    #[arg(long, value_name = "WAV")]
    pub audio: Option<Output>,
    /// Write the 4,096 bytes at $4000 at the end
    #[arg(long, value_name = "FILE")]
    pub dump_ram: Option<Output>,
    /// Record what the program saves to tape
    #[arg(long, value_name = "WAV")]
    pub record_tape: Option<Output>,
    /// Write a line for each instruction, with the registers after it
    #[arg(long, value_name = "FILE")]
    pub trace: Option<Output>,
    /// Print the results as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub symbols: SymbolArgs,
    #[command(flatten)]
    pub machine: MachineArgs,
}

impl Args {
    pub fn check_outputs(&self, script: Option<&Script>) -> Result<()> {
        let mut inputs: Vec<&Path> = self
            .file
            .iter()
            .chain(&self.script)
            .map(PathBuf::as_path)
            .collect();
        inputs.extend(
            self.machine
                .inputs()
                .chain(self.symbols.inputs())
                .chain(script.into_iter().flat_map(Script::inputs)),
        );
        let outputs = [
            &self.screenshot,
            &self.audio,
            &self.dump_ram,
            &self.record_tape,
            &self.trace,
        ];
        let of_script = script.map(Output::of_script).unwrap_or_default();
        let prints = self.text || self.json || self.bench;
        check_outputs(
            outputs.into_iter().flatten().chain(&of_script),
            &inputs,
            prints,
        )
    }
}
