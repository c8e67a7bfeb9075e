//! `astrojello test`: runs every script in some folders as a case.

mod junit;
mod report;
mod summary;

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use harness::script::{Failure, Place, Problem};
use harness::suite::{self, Outcome, Suite, Updater};

use super::output::printable;
use super::symbols::SymbolArgs;
use super::{MachineArgs, Output, check_outputs, input, parallel, stdout, tell};
use junit::Junit;
use report::CaseReport;
use summary::Summary;

#[derive(clap::Args)]
pub struct Args {
    /// Scripts, or folders to search for them [default: the current folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the cases with this text in their path
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// The FILE that a case starts with if it opens none [default: our game]
    #[arg(long, value_name = "FILE")]
    open: Option<PathBuf>,
    /// Rewrite the expected pictures, scores, boards, replies and bytes that differ
    #[arg(long)]
    update: bool,
    /// How many cases to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<Output>,
    /// Print each case as a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    symbols: SymbolArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let start = Instant::now();
    let cases = args.cases()?;
    let mut inputs: Vec<_> = args.open.iter().map(PathBuf::as_path).collect();
    inputs.extend(args.machine.inputs().chain(args.symbols.inputs()));
    // XML on standard output leaves no room there for anything else.
    let prints = args.json || !args.junit.as_ref().is_some_and(Output::is_dash);
    check_outputs(&args.junit, &inputs, prints)?;
    let suite = args.suite()?;
    args.check_junit(&suite, &cases)?;

    let mut junit = args.junit.as_ref().map(Junit::new).transpose()?;
    let (mut updater, mut summary) = (Updater::default(), Summary::default());
    let run = |path| {
        let start = Instant::now();
        (path, run_case(&suite, path, &inputs), start.elapsed())
    };
    let take = |(path, mut outcome, time)| {
        let changes = updater.update(&mut outcome);
        let report = CaseReport::new(path, outcome, changes, time);
        if args.json {
            writeln!(stdout(), "{}", serde_json::to_string(&report)?)?;
        } else if prints {
            write!(stdout(), "{}", printable(&report))?;
        }
        junit.iter_mut().try_for_each(|junit| junit.add(&report))?;
        summary.add(&report);
        Ok(ControlFlow::Continue(()))
    };
    let paths = cases.iter().map(PathBuf::as_path);
    let words = ["Testing", "cases"];
    parallel::work_through(words, paths, cases.len(), args.threads, run, take)?;

    let time = start.elapsed();
    if prints && !args.json {
        write!(stdout(), "{}", printable(summary.text(time)))?;
    } else {
        tell(summary.counts(time));
    }
    junit.map_or(Ok(()), |junit| junit.finish(&summary, time))?;
    Ok(summary.status())
}

/// Whatever happens, the other cases go on.
fn run_case(suite: &Suite, path: &Path, inputs: &[&Path]) -> Outcome {
    let unusable = |cause| Failure {
        place: Place {
            script: suite::name(path),
            line: None,
        },
        problem: Problem::Script(cause),
    };
    let run = || {
        let case = suite.read(path)?;
        let inputs = inputs.iter().copied().chain([path]);
        let inputs: Vec<_> = inputs.chain(case.script.inputs()).collect();
        check_outputs(&Output::of_script(&case.script), &inputs, false)
            .map_err(|error| unusable(format!("{error:#}")))?;
        Ok(suite.run(case))
    };
    let outcome = panic::catch_unwind(AssertUnwindSafe(run));
    let outcome = outcome.unwrap_or_else(|_| Err(unusable("astrojello itself failed".to_owned())));
    outcome.unwrap_or_else(Outcome::from)
}

impl Args {
    fn cases(&self) -> Result<Vec<PathBuf>> {
        let paths = match &self.paths[..] {
            [] => &[PathBuf::from(".")],
            paths => paths,
        };
        let mut cases = suite::find(paths)?;
        let names: Vec<_> = self.paths.iter().map(|path| suite::name(path)).collect();
        let place = Some(names.join(", ")).filter(|names| !names.is_empty());
        let place = place.as_deref().unwrap_or("the current folder");
        let found = cases.len();
        ensure!(
            found > 0,
            "no case to run: there is no .script file in {place}"
        );
        if let Some(filter) = &self.filter {
            let text = suite::name(Path::new(filter));
            cases.retain(|path| suite::name(path).contains(&text));
            ensure!(
                !cases.is_empty(),
                "no case to run: none of the {found} in {place} has \"{filter}\" in its path"
            );
        }
        Ok(cases)
    }

    fn suite(&self) -> Result<Suite> {
        let program = self.machine.program;
        let mut suite = Suite::new(self.machine.setup()?, self.symbols.read()?, self.update);
        if let Some(file) = &self.open {
            ensure!(
                !input::is_pipe(file),
                "--open takes a file, and no pipe, since cases may read it again"
            );
            suite.start_with(file, program.unwrap_or(NonZeroUsize::MIN))?;
        } else {
            ensure!(
                program.is_none(),
                "--program chooses in the file of --open; in a script, write `open FILE N`"
            );
        }
        Ok(suite)
    }

    /// The report must not take the place of a script, or of a file that one reads.
    fn check_junit(&self, suite: &Suite, cases: &[PathBuf]) -> Result<()> {
        let exists = self.junit.as_ref().is_some_and(|it| it.path().is_file());
        for path in cases.iter().filter(|_| exists) {
            let case = suite.read(path).ok();
            let inputs = case.iter().flat_map(|case| case.script.inputs());
            let inputs: Vec<_> = inputs.chain([path.as_path()]).collect();
            check_outputs(&self.junit, &inputs, false)?;
        }
        Ok(())
    }
}
