//! `astrojello review`: what each move of a game cost, or what each move in a position is worth.

mod output;

use std::io::{self, ErrorKind, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use othello::{GameRecord, Review, ReviewedPosition, Rules};

use super::games::{self, GameFile};
use super::input;
use super::parallel;

#[derive(clap::Args)]
pub struct Args {
    /// Games in PGN, GGF or WTHOR's .wtb, or one a line, such as f5d6c3d3; or .obf positions
    file: PathBuf,
    /// The rules [default: modern, or o-jello for a game in which a side passes by choice]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = rules_parser())]
    rules: Option<Rules>,
    /// Print each game as a line of JSON
    #[arg(long)]
    json: bool,
}

fn rules_parser() -> impl TypedValueParser<Value = Rules> {
    PossibleValuesParser::new(Rules::ALL.map(Rules::name)).map(|name| {
        let is_named = |rules: &Rules| rules.name().eq_ignore_ascii_case(&name);
        Rules::ALL
            .into_iter()
            .find(is_named)
            .expect("a possible value")
    })
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let file = GameFile::open(&args.file)?;
    let count = games::count_playable(&args.file, file.games(args.rules), usize::MAX)
        .map_err(|error| with_advice(error, &file))
        .with_context(|| input::name(&args.file))?;
    let records = games::playable(file.games(args.rules));
    let work = |(number, record)| review(number, &record, args.json);
    let mut gap = "";
    parallel::work_through(["Reviewing", "games"], records, count, None, work, |text| {
        let written = write!(io::stdout(), "{gap}{text}");
        gap = if args.json { "" } else { "\n" };
        match written {
            // There is no verdict to reach, and the rest may take hours.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(ControlFlow::Break(())),
            written => written
                .map(ControlFlow::Continue)
                .context("standard output"),
        }
    })?;
    Ok(ExitCode::SUCCESS)
}

/// Names other rules, if a move is illegal and the whole file can be played under those.
fn with_advice(error: anyhow::Error, file: &GameFile) -> anyhow::Error {
    let fits = |&rules: &Rules| file.games(Some(rules)).all(|game| game.is_ok());
    match Rules::ALL.into_iter().find(fits) {
        Some(rules) if error.is::<othello::Error>() => {
            anyhow::anyhow!("{error}; try --rules {}", rules.name())
        }
        _ => error,
    }
}

fn review(number: usize, record: &GameRecord, is_json: bool) -> String {
    let turns = || Review::of(record).finish();
    let position = || ReviewedPosition::of(record.start());
    match (record.moves(), is_json) {
        ([], true) => output::position_json(number, record.start(), &position()),
        ([], false) => output::position_table(number, record, &position()),
        (_, true) => output::game_json(number, &turns()),
        (_, false) => output::game_table(number, record, &turns()),
    }
}
