//! `astrojello review`: what each move of a game cost.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use othello::{Record, Review, ReviewedTurn, Side, Variant};
use serde::Serialize;

use super::{input, stdout};

/// Room for a hundred thousand games.
const LARGEST_FILE: u64 = 16 << 20;
const COSTLIEST_SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Transcripts, one game a line, such as f5d6c3d3
    file: PathBuf,
    /// The rules [default: modern, or o-jello for a game in which a side passes by choice]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = rules_parser())]
    rules: Option<Variant>,
    /// Print each game as a line of JSON
    #[arg(long)]
    json: bool,
}

fn rules_parser() -> impl TypedValueParser<Value = Variant> {
    let variants = || Variant::ALL.iter().copied();
    PossibleValuesParser::new(variants().map(Variant::name)).map(move |name| {
        let found = variants().find(|variant| variant.name().eq_ignore_ascii_case(&name));
        found.expect("one of the possible values")
    })
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let records = read(args)?;
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let (mut out, mut numbers) = (stdout(), 1..);
    for batch in records.chunks(cores) {
        let reviews: Vec<_> = thread::scope(|scope| {
            let start = |record| scope.spawn(move || Review::of(record).finish());
            let workers: Vec<_> = batch.iter().map(start).collect();
            let outcomes = workers.into_iter().map(thread::ScopedJoinHandle::join);
            outcomes
                .map(|turns| turns.expect("a review does not panic"))
                .collect()
        });
        for ((record, turns), number) in batch.iter().zip(&reviews).zip(&mut numbers) {
            if args.json {
                writeln!(out, "{}", json(number, turns))?;
            } else {
                write_table(&mut out, number, record, turns)?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn read(args: &Args) -> Result<Vec<Record>> {
    let text = input::text(&args.file, LARGEST_FILE)?;
    let records = othello::read_records(&text, args.rules).map_err(|error| {
        let fits = |&&variant: &&Variant| othello::read_records(&text, Some(variant)).is_ok();
        match Variant::ALL.iter().find(fits) {
            Some(variant) => anyhow::anyhow!("{error}; try --rules {}", variant.name()),
            None => error.into(),
        }
    });
    records.with_context(|| input::name(&args.file))
}

#[derive(Serialize)]
struct GameLine {
    game: usize,
    turns: Vec<TurnEntry>,
}

#[derive(Serialize)]
struct TurnEntry {
    side: char,
    board: String,
    r#move: String,
    best: String,
    score: i32,
    loss: i32,
    exact: bool,
}

fn json(game: usize, turns: &[ReviewedTurn]) -> String {
    let entry = |turn: &ReviewedTurn| TurnEntry {
        side: turn.side.letter(),
        board: turn.board.to_string(),
        r#move: turn.played.to_string(),
        best: turn.best.to_string(),
        score: turn.score,
        loss: turn.loss,
        exact: turn.exact,
    };
    let turns = turns.iter().map(entry).collect();
    serde_json::to_string(&GameLine { game, turns }).expect("plain data")
}

fn write_table(
    out: &mut impl Write,
    game: usize,
    record: &Record,
    turns: &[ReviewedTurn],
) -> io::Result<()> {
    let discs = |side| record.last_board().discs(side).len();
    writeln!(
        out,
        "{}Game {game}, {} rules: Black {}, White {}. ~ marks an estimate.\n\
         turn  side   move  best  score  loss",
        if game > 1 { "\n" } else { "" },
        record.variant().name(),
        discs(Side::Black),
        discs(Side::White)
    )?;
    let about = |turn: &ReviewedTurn| if turn.exact { "" } else { "~" };
    for (number, turn) in (1..).zip(turns) {
        let (side, played) = (turn.side.to_string(), turn.played.to_string());
        let score = format!("{}{:+}", about(turn), turn.score);
        let (best, loss) = match turn.loss {
            0 => Default::default(),
            loss => (turn.best.to_string(), format!("{}{loss}", about(turn))),
        };
        let row = format!("{number:>4}  {side}  {played:<4}  {best:<4}  {score:>5}  {loss:>4}");
        writeln!(out, "{}", row.trim_end())?;
    }
    let mut costly: Vec<_> = (1..).zip(turns).filter(|(_, turn)| turn.loss > 0).collect();
    costly.sort_by_key(|(_, turn)| Reverse(turn.loss));
    for (number, turn) in costly.into_iter().take(COSTLIEST_SHOWN) {
        let ReviewedTurn {
            side,
            played,
            best,
            loss,
            ..
        } = turn;
        writeln!(
            out,
            "Turn {number}: {side}'s {played} cost {}{loss}; {best} was best.",
            about(turn)
        )?;
    }
    Ok(())
}
