//! `astrojello tape merge`: one good recording from several takes.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use tape::{MergedProgram, Program, Recording};

use super::contents::{Contents, status};
use super::words::count;
use crate::commands::{Output, check_outputs, tell};

/// Every take is compared with every other.
const MOST_TAKES: usize = 32;

pub fn run(files: &[PathBuf], output: &Output) -> Result<ExitCode> {
    let inputs: Vec<&Path> = files.iter().map(PathBuf::as_path).collect();
    check_outputs([output], &inputs, false)?;
    let (names, takes) = read_takes(files)?;
    let merged = tape::merge(&takes);
    ensure!(
        takes.len() == 1 || merged.iter().any(|merged| merged.sources.len() > 1),
        "{}: these have no program in common, so they are hardly takes of one tape",
        names.join(", ")
    );
    for (number, merged) in (1..).zip(&merged) {
        report(number, merged, &names, &takes);
    }
    let programs: Vec<Program> = merged.into_iter().map(|merged| merged.program).collect();
    output.write(|file| tape::write_programs_wav(&programs, file))?;
    let may_lack_some = takes.iter().all(|take| take.read_error.is_some());
    Ok(status(
        may_lack_some || programs.iter().any(Program::is_damaged),
    ))
}

fn read_takes(files: &[PathBuf]) -> Result<(Vec<String>, Vec<Recording>)> {
    let (mut names, mut takes, mut given) = (Vec::new(), Vec::new(), 0);
    for file in files {
        for transfer in Contents::open(file)?.with_programs()?.transfers {
            given += 1;
            ensure!(
                given.max(files.len()) <= MOST_TAKES,
                "at most {MOST_TAKES} takes can be merged"
            );
            let name = transfer.item.name();
            if let Some(error) = &transfer.recording.read_error {
                tell(format_args!("{name}: {error}"));
            }
            // A copy would seem to confirm whatever its original got wrong.
            if let Some(original) = takes.iter().position(|take| *take == transfer.recording) {
                tell(format_args!(
                    "{name} is a copy of {}, and adds nothing",
                    names[original]
                ));
            } else {
                names.push(name.to_owned());
                takes.push(transfer.recording);
            }
        }
    }
    ensure!(
        given > 1,
        "{}: merging needs two takes or more",
        names.join("")
    );
    Ok((names, takes))
}

/// Says what a program was made from, and which places no take settles.
fn report(number: usize, merged: &MergedProgram, names: &[String], takes: &[Recording]) {
    let source = |&(take, program): &(usize, usize)| {
        let damaged = takes[take].programs[program].damaged_bytes().len();
        format!("{} ({damaged} damaged)", names[take])
    };
    let sources: Vec<String> = merged.sources.iter().map(source).collect();
    let outcome = match merged.program.damaged_bytes().len() {
        0 => "every place is settled".to_owned(),
        places => format!("{} unsettled", count(places, "place")),
    };
    let size = count(merged.program.bytes.len(), "byte");
    let only = if sources.len() == 1 { "only " } else { "" };
    tell(format_args!(
        "program {number}: {size}, {only}from {}; {outcome}",
        sources.join(", ")
    ));
    for place in merged.program.damage_in_brief() {
        tell(format_args!(
            "  no take settles {} {place}",
            names[merged.sources[0].0]
        ));
    }
}
