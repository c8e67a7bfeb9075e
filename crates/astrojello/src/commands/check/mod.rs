//! `astrojello check`: proves that the program on a tape plays Othello.

mod evidence;
mod output;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use othello::{Player, Transcript};
use referee::{Check, Contest};

use super::{MachineArgs, input, open_machine, stdout};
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
    #[arg(long, value_name = "NAME", default_value = "random", ignore_case = true, value_parser = player_parser())]
    opponent: Player,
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

fn player_parser() -> impl TypedValueParser<Value = Player> {
    let names = Player::ALL.iter().map(|player| player.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Player>())
}

#[expect(
    clippy::needless_pass_by_value,
    reason = "every command is called alike"
)]
pub fn run(args: Args) -> Result<ExitCode> {
    let contest = contest(&args)?;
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
    let threads = args.threads.or(std::thread::available_parallelism().ok());

    let bar = progress_bar(contest.games());
    let (mut totals, mut failed) = (Totals::default(), None);
    check.run(&contest, threads.unwrap_or(NonZeroUsize::MIN), |report| {
        totals.add(&report);
        if args.json {
            bar.suspend(|| writeln!(stdout(), "{}", output::json(totals.games, &report)))?;
        }
        bar.inc(1);
        failed = report.failure.map(|failure| (failure, report.turns));
        io::Result::Ok(())
    })?;
    drop(bar);

    let Some((failure, turns)) = failed else {
        if !args.json {
            write!(stdout(), "{}", totals.table(&contest))?;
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

fn contest(args: &Args) -> Result<Contest> {
    let games = args.games.map(NonZeroUsize::get);
    let Some(path) = &args.transcripts else {
        return Ok(Contest::Computer(args.opponent, games.unwrap_or(4)));
    };
    let mut transcripts = read_transcripts(path)?;
    transcripts.truncate(games.unwrap_or(usize::MAX));
    Ok(Contest::Transcripts(transcripts))
}

fn read_transcripts(path: &Path) -> Result<Vec<Transcript>> {
    let text = input::text(path, LARGEST_TRANSCRIPTS)?;
    othello::read_transcripts(&text).with_context(|| input::name(path))
}

/// Shown on a terminal only.
fn progress_bar(games: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("Checking {wide_bar} {pos}/{len} games, {elapsed}");
    let bar = ProgressBar::new(games as u64)
        .with_style(style.expect("a valid template"))
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(std::time::Duration::from_millis(500));
    bar
}
