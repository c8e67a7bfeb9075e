//! `astrojello lint`: what is wrong with a listing, or with the programs on a tape.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use basic::{Finding, LARGEST_LISTING, Lint, printable};
use serde::Serialize;
use tape::Item;

use super::tape::Contents;
use super::{UNUSABLE, advice, input, stdout, tell};

#[derive(clap::Args)]
#[command(
    after_help = "The status is 1 if there is an error. A tape's lines are counted as `tape list` prints them."
)]
pub struct Args {
    /// Listings, recordings or zips of either, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print each program as a line of JSON
    #[arg(long)]
    json: bool,
}

/// One program, checked.
#[derive(Serialize)]
struct Checked {
    file: String,
    #[serde(flatten)]
    lint: Lint,
}

impl Checked {
    fn of(file: String, bytes: &[u8]) -> Result<Self> {
        let lint = basic::lint(bytes).with_context(|| file.clone())?;
        Ok(Self { file, lint })
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (mut out, mut status) = (stdout(), 0);
    for file in &args.files {
        let programs = programs_in(file).unwrap_or_else(|error| {
            tell(advice::explain(&error));
            status = UNUSABLE;
            Vec::new()
        });
        for program in programs {
            status = status.max(program.lint.has_errors().into());
            if args.json {
                writeln!(out, "{}", serde_json::to_string(&program)?)?;
            } else {
                write_report(&mut out, &printable(&program.file), &program.lint)?;
            }
        }
    }
    Ok(ExitCode::from(status))
}

fn programs_in(file: &Path) -> Result<Vec<Checked>> {
    let items = input::items(file)?;
    if items.iter().any(Item::is_audio) {
        return on_tapes(&Contents::decode(file, items)?.with_programs()?);
    }
    let mut programs = Vec::new();
    for item in &items {
        if basic::looks_like_listing(&item.head(LARGEST_LISTING)) {
            let program = Checked::of(item.name().to_owned(), &item.read(LARGEST_LISTING)?);
            // A zip's notes are text too.
            let is_program = program.as_ref().is_ok_and(|it| it.lint.used > 0);
            if is_program || !item.is_in_zip() {
                programs.push(program?);
            }
        }
    }
    let name = input::name(file);
    ensure!(
        !programs.is_empty(),
        "{name}: no listing or recording in it"
    );
    Ok(programs)
}

fn on_tapes(contents: &Contents) -> Result<Vec<Checked>> {
    let mut programs = Vec::new();
    for transfer in &contents.transfers {
        for (number, program) in transfer.programs() {
            let name = match &transfer.recording.programs[..] {
                [_] => transfer.item.name().to_owned(),
                _ => format!("{} (program {number})", transfer.item.name()),
            };
            if program.is_damaged() {
                tell(format_args!(
                    "{name}: damaged; `tape list --mark` shows where"
                ));
            }
            let listing = basic::write_listing(&program.values());
            programs.push(Checked::of(name, listing.as_bytes())?);
        }
    }
    Ok(programs)
}

fn write_report(out: &mut impl Write, file: &str, lint: &Lint) -> io::Result<()> {
    let lines: Vec<&str> = lint.text.lines().collect();
    for finding in &lint.findings {
        let Finding {
            severity,
            line,
            columns,
            ..
        } = finding;
        let message = printable(&finding.message);
        writeln!(
            out,
            "{file}:{line}:{}: {severity}: {message}",
            columns.start
        )?;
        write_excerpt(out, lines[line - 1], finding)?;
    }
    if lint.omitted > 0 {
        writeln!(out, "{file}: and {} more", lint.omitted)?;
    }
    writeln!(out, "{file}: {} bytes used, {} free", lint.used, lint.free)
}

/// The line, with marks under the characters that the finding is about.
fn write_excerpt(out: &mut impl Write, line: &str, finding: &Finding) -> io::Result<()> {
    const WIDEST: usize = 200;
    let text: String = line.replace('\t', " ").chars().take(WIDEST).collect();
    let indent = (finding.columns.start - 1).min(WIDEST);
    let marks = "^".repeat(finding.columns.len().min(WIDEST - indent).max(1));
    writeln!(out, "    {}\n    {:indent$}{marks}", printable(&text), "")
}
