//! `astrojello check`: proves that the program on a tape plays Othello.

mod evidence;
mod output;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use othello::{Rules, Strategy};
use referee::{Check, Contest};

use super::{MachineArgs, games, input, open_machine, stdout};
use output::Totals;

/// Room for half a million games.
const LARGEST_TRANSCRIPTS: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A recording or listing of O-Jello; with none, our tribute
    file: Option<PathBuf>,
    /// How many games to play [default: 4, or all the transcripts]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroUsize>,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Who plays White against the program's computer
    #[arg(long, value_name = "NAME", default_value = "random", ignore_case = true, value_parser = strategy_parser())]
    opponent: Strategy,
    /// Play these games, one a line, in two-player mode
    #[arg(long, value_name = "FILE", conflicts_with = "opponent")]
    transcripts: Option<PathBuf>,
    /// Only play the moves; do not try every empty square on each turn
    #[arg(long)]
    no_probe: bool,
    /// Print each game as a line of JSON
    #[arg(long)]
    json: bool,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Where to make the folder for a disagreement's screenshot and script [default: the temporary folder]
    #[arg(long, value_name = "FOLDER")]
    evidence: Option<PathBuf>,
    #[command(flatten)]
    machine: MachineArgs,
}

fn strategy_parser() -> impl TypedValueParser<Value = Strategy> {
    let names = Strategy::ALL.iter().map(|strategy| strategy.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Strategy>())
}

#[expect(
    clippy::needless_pass_by_value,
    reason = "every command is called alike"
)]
pub fn run(args: Args) -> Result<ExitCode> {
    let contests = contests(&args)?;
    if let Some(folder) = &args.evidence {
        ensure!(
            folder.is_dir(),
            "{}: there is no such folder",
            folder.display()
        );
    }
    let mut machine = open_machine(args.file.as_deref(), &args.machine)?;
    super::advice::notices(&mut machine)
        .into_iter()
        .for_each(super::tell);
    let check = Check::new(&machine, args.seed, !args.no_probe)?;

    let (mut totals, mut failed) = (Totals::default(), None);
    let play = |index, contest| check.play(&contest, index);
    games::work_through("Checking", contests, args.threads, play, |report| {
        totals.add(&report);
        if args.json {
            writeln!(stdout(), "{}", output::json(totals.games, &report))?;
        }
        let Some(failure) = report.failure else {
            return Ok(ControlFlow::Continue(()));
        };
        failed = Some((failure, report.turns));
        Ok(ControlFlow::Break(()))
    })?;

    let Some((failure, turns)) = failed else {
        if !args.json {
            let opponent = args.transcripts.is_none().then_some(args.opponent);
            write!(stdout(), "{}", totals.table(opponent))?;
        }
        return Ok(ExitCode::SUCCESS);
    };
    let account =
        output::disagreement(totals.games, &failure, &turns) + &evidence::save(&failure, &args);
    // The verdict stands even if nobody is left to read it.
    let _ = if args.json {
        write!(io::stderr(), "{account}")
    } else {
        write!(stdout(), "{account}")
    };
    Ok(ExitCode::FAILURE)
}

fn contests(args: &Args) -> Result<Box<dyn ExactSizeIterator<Item = Contest>>> {
    let games = args.games.map(NonZeroUsize::get);
    let Some(path) = &args.transcripts else {
        let contest = Contest::Computer(args.opponent);
        return Ok(Box::new(std::iter::repeat_n(contest, games.unwrap_or(4))));
    };
    let text = input::text(path, LARGEST_TRANSCRIPTS)?;
    let records = othello::read_transcripts(&text, Some(Rules::OJello));
    let records = records.with_context(|| input::name(path))?.into_iter();
    let wanted = records.take(games.unwrap_or(usize::MAX));
    Ok(Box::new(wanted.map(Contest::Replay)))
}
