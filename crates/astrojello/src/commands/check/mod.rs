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
use othello::{Board, GameRecord, Rules, Strategy};
use referee::{Check, Contest};

use super::games::{self, GameFile};
use super::{MachineArgs, input, open_machine, parallel, stdout};
use output::Totals;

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
    /// Play these games in two-player mode: one a line, or in PGN, GGF or WTHOR's .wtb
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
    let file = args
        .transcripts
        .as_deref()
        .map(GameFile::open)
        .transpose()?;
    let (contests, count) = contests(&args, file.as_ref())?;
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
    let play = |(number, contest)| (number, check.play(&contest, number - 1));
    parallel::work_through(
        ["Checking", "games"],
        contests,
        count,
        args.threads,
        play,
        |(number, report)| {
            totals.add(&report);
            if args.json {
                writeln!(stdout(), "{}", output::json(number, &report))?;
            }
            let Some(failure) = report.failure else {
                return Ok(ControlFlow::Continue(()));
            };
            failed = Some((number, failure, report.turns));
            Ok(ControlFlow::Break(()))
        },
    )?;

    let Some((number, failure, turns)) = failed else {
        if !args.json {
            let opponent = args.transcripts.is_none().then_some(args.opponent);
            write!(stdout(), "{}", totals.table(opponent))?;
        }
        return Ok(ExitCode::SUCCESS);
    };
    let account = output::disagreement(number, &failure, &turns) + &evidence::save(&failure, &args);
    // The verdict stands even if nobody is left to read it.
    let _ = if args.json {
        write!(io::stderr(), "{account}")
    } else {
        write!(stdout(), "{account}")
    };
    Ok(ExitCode::FAILURE)
}

/// Games to play, each with its number.
type Contests<'a> = Box<dyn Iterator<Item = (usize, Contest)> + 'a>;

/// The games, and how many of them to play.
fn contests<'a>(args: &Args, file: Option<&'a GameFile>) -> Result<(Contests<'a>, usize)> {
    let wanted = args.games.map(NonZeroUsize::get);
    let Some((path, file)) = args.transcripts.as_deref().zip(file) else {
        let contests = (1..).zip(std::iter::repeat(Contest::Computer(args.opponent)));
        return Ok((Box::new(contests), wanted.unwrap_or(4)));
    };
    let records = || {
        file.games(Some(Rules::OJello))
            .map(|game| game.and_then(from_opening))
    };
    let count = games::count_playable(path, records(), wanted.unwrap_or(usize::MAX));
    let count = count.with_context(|| input::name(path))?;
    let contests = games::playable(records().map(|record| record.map(Contest::Replay)));
    Ok((Box::new(contests), count))
}

fn from_opening(record: GameRecord) -> Result<GameRecord, othello::Error> {
    let refusal = othello::Error::Unplayable("it does not begin from the opening position");
    (record.start().board() == Board::OPENING)
        .then_some(record)
        .ok_or(refusal)
}
