//! `astrojello tape list`: programs as text.

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result};
use tape::{Byte, Damage, Item, Program};

use super::contents::{Contents, Selection, menu, pick};
use super::listings::{self, Listing};
use super::words::{clock, count, spelling};
use crate::commands::{input, stdout};

/// The arguments of `tape list`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Mark each doubtful byte with its second reading, as in 5{?or 7}, and head each program
    #[arg(long)]
    mark: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let Selection {
        file,
        program: numbers,
    } = &args.selection;
    let items = input::items(file)?;
    let listings = if items.iter().any(Item::is_audio) {
        Vec::new()
    } else {
        listings::among(&items)?
    };
    let (texts, status): (Vec<String>, _) = if listings.is_empty() {
        let (programs, status) = Contents::decode(file, items)?.choose(numbers)?;
        let number = |index: usize| numbers.get(index).map_or(index + 1, |number| number.get());
        let text = |(index, program): (usize, &Program)| match (args.mark, programs.len()) {
            (false, _) => basic::write_listing(&program.values()),
            (true, 1) => marked(program),
            (true, _) => heading(number(index), program) + &marked(program),
        };
        (programs.iter().enumerate().map(text).collect(), status)
    } else {
        let chosen = match (&numbers[..], listings.len()) {
            ([], count) => (count == 1).then(|| listings.clone()),
            _ => pick(&listings, numbers),
        };
        let choices = || menu(listings.iter().map(|listing| listing.name));
        let chosen = chosen.with_context(|| format!("{}: {}", input::name(file), choices()))?;
        let text = |listing: &Listing| basic::write_listing(&listing.bytes);
        (chosen.iter().map(text).collect(), ExitCode::SUCCESS)
    };
    // A blank line makes no byte when it is read back.
    stdout().write_all(texts.join("\n").as_bytes())?;
    Ok(status)
}

fn heading(number: usize, program: &Program) -> String {
    let (start, size) = (clock(program.start), count(program.bytes.len(), "byte"));
    format!("{{?program {number}, at {start}, {size}}}\n")
}

fn marked(program: &Program) -> String {
    basic::write_marked_listing(&program.values(), |offset| mark(&program.bytes[offset]))
}

fn mark(byte: &Byte) -> Option<String> {
    let spelled = |code: u8| match code {
        b' ' => "space".to_owned(),
        basic::GO => "GO".to_owned(),
        _ => spelling(code).unwrap_or_else(|| format!("byte {code}")),
    };
    Some(match (byte.damage?, byte.other_reading.map(spelled)) {
        (Damage::Inferred, Some(heard)) => format!("heard {heard}"),
        (Damage::Doubtful | Damage::Broken, Some(other)) => format!("or {other}"),
        (damage, Some(other)) => format!("or {other}; {damage}"),
        (damage, None) => damage.to_string(),
    })
}
