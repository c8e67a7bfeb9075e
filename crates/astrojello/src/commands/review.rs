//! `astrojello review`: what each move of a game cost.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use othello::{GameRecord, Review, ReviewedTurn, Rules, Side};
use serde::Serialize;

use super::{games, input, stdout};

/// Room for a hundred thousand games.
const LARGEST_FILE: u64 = 16 << 20;
const COSTLIEST_SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Transcripts, one game a line, such as f5d6c3d3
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
    let records = read(args)?.into_iter();
    let review = |index, record| (index + 1, Review::of(&record).finish(), record);
    games::work_through(
        "Reviewing",
        records,
        None,
        review,
        |(number, turns, record)| {
            if args.json {
                writeln!(stdout(), "{}", json(number, &turns))?;
            } else {
                write_table(&mut stdout(), number, &record, &turns)?;
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok(ExitCode::SUCCESS)
}

fn read(args: &Args) -> Result<Vec<GameRecord>> {
    let text = input::text(&args.file, LARGEST_FILE)?;
    let records = othello::read_transcripts(&text, args.rules).map_err(|error| {
        let fits = |&&rules: &&Rules| othello::read_transcripts(&text, Some(rules)).is_ok();
        match Rules::ALL.iter().find(fits) {
            Some(rules) => anyhow::anyhow!("{error}; try --rules {}", rules.name()),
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
    record: &GameRecord,
    turns: &[ReviewedTurn],
) -> io::Result<()> {
    let discs = |side| record.last_board().discs(side).len();
    writeln!(
        out,
        "{}Game {game}, {} rules: Black {}, White {}. ~ marks an estimate.\n\
         turn  side   move  best  score  loss",
        if game > 1 { "\n" } else { "" },
        record.rules().name(),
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
