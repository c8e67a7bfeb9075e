//! The pages that begin a game, and those about the one that is on.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::commands;
use crate::host::Request;
use crate::input::Command;
use crate::library::stem_for;
use crate::othello::{Computer, Lineup, Plan, Recorded, TAPES_COMPUTER};
use crate::scene::ReviewButton;
use crate::ui::Ui;
use crate::ui::menu::{Page, Row, Takes};

fn starting(label: impl Into<String>, plan: Plan) -> Row {
    Row::new(label, move |ui| ui.new_game(plan.clone(), None))
}

/// The user's finished games against an opponent, in words. A copy of a game does not count again.
fn record_against(name: &str, ui: &Ui) -> Option<String> {
    let entries = ui.entries();
    let kept = entries.iter().filter(|entry| entry.label.deleted.is_none());
    let outcomes: BTreeSet<_> = kept
        .filter_map(|it| it.label.outcome.as_ref())
        .filter(|it| it.opponent == name)
        .collect();
    let [won, lost, drawn] = [1, -1, 0].map(|sign| {
        outcomes
            .iter()
            .filter(|it| it.lead.signum() == sign)
            .count()
    });
    let drawn = if drawn > 0 {
        format!(", {drawn} drawn")
    } else {
        String::new()
    };
    (!outcomes.is_empty()).then(|| format!("{won} won, {lost} lost{drawn}"))
}

pub fn record(ui: &Ui) -> Page {
    let row = |name: &'static str| {
        let record = record_against(name, ui).unwrap_or_else(|| "no game yet".to_owned());
        Row::in_place(name, Ui::back).detail(record)
    };
    let names = [TAPES_COMPUTER]
        .into_iter()
        .chain(Computer::all().map(Computer::name));
    Page::new("Your record", names.map(row))
}

pub fn new_game() -> Page {
    let mut rows = vec![
        starting(TAPES_COMPUTER, Plan::against_the_tape()).detail("you are White, as in 1980"),
        starting("Two people", Plan::for_two([None; 2])),
    ];
    rows.extend(
        Computer::all()
            .map(|it| Row::more(it.name(), move |ui| against(it, ui)).detail(it.source())),
    );
    Page::new("New game", rows)
}

fn against(computer: Computer, ui: &Ui) -> Page {
    let playing = |label: &str, lineup: Lineup| starting(label, Plan::for_two(lineup));
    let watching = move |_: &Ui| {
        let row = |other: Computer| {
            starting(other.name(), Plan::for_two([Some(computer), Some(other)]))
                .detail(other.source())
        };
        Page::new(
            format!("{} has White against", computer.name()),
            Computer::all().map(row),
        )
    };
    let rows = [
        playing("Play White", [None, Some(computer)]).detail("you begin"),
        playing("Play Black", [Some(computer), None]),
        Row::more("Watch it play", watching),
    ];
    let mut page = Page::new(format!("{}, {}", computer.name(), computer.source()), rows)
        .saying(computer.style());
    page.text
        .extend(record_against(computer.name(), ui).map(|it| format!("Your games: {it}.")));
    page
}

pub fn recorded_games(name: String, games: Vec<Recorded>) -> Page {
    let name: Rc<str> = name.into();
    let row = |game: Recorded| {
        let name = name.clone();
        Row::new(game.title.clone(), move |ui| ui.replay(&game, &name))
    };
    Page {
        takes: Takes::Filter,
        ..Page::new("Which game?", games.into_iter().map(row))
    }
}

/// The ways in which a game's moves leave the player.
pub fn moves(ui: &Ui) -> Page {
    let companion = &ui.session.companion;
    let (Some(transcript), Some(pgn)) = (companion.transcript(), companion.pgn()) else {
        return Page::default();
    };
    let asking = |label: &str, request: Request| {
        Row::new(label, move |ui| ui.requests.push(request.clone()))
    };
    let exporting = |label: &str, extension: &str, text: &str| {
        let file = (
            format!("{}.{extension}", stem_for(&ui.autosave.label.name)),
            format!("{}\n", text.trim_end()).into_bytes(),
        );
        Row::new(label, move |ui| ui.export(vec![file.clone()], |_| ()))
    };
    let mut rows = commands(ui, &[Command::CopyMoves]);
    rows.push(asking("Copy as PGN", Request::Copy(pgn.clone())));
    rows.extend([
        exporting("Export the moves", "txt", &transcript),
        exporting("Export as PGN", "pgn", &pgn),
    ]);
    rows.extend(
        (!ui.is_desktop()).then(|| asking("Share a link to the game", Request::Share(transcript))),
    );
    Page::new("Copy or export the game", rows)
        .saying("In PGN Black begins, so there the colours are changed and the board is mirrored.")
}

/// The review's buttons, for a pad or a keyboard.
pub fn review(ui: &Ui) -> Page {
    let Some(review) = &ui.overlays.review else {
        return Page::default();
    };
    let mistakes = if review.shows_mistakes {
        "Every move"
    } else {
        "Only my mistakes"
    };
    let offers = [
        (
            review.can_retry(),
            "Try this move again",
            ReviewButton::Retry,
        ),
        (review.has_mistakes(), mistakes, ReviewButton::Mistakes),
        (
            ui.session.companion.can_play_from(review.at()),
            "Play from here",
            ReviewButton::PlayFromHere,
        ),
    ];
    let row = |(_, label, button): (bool, &str, ReviewButton)| {
        Row::new(label, move |ui| ui.press_in_review(button))
    };
    let mut rows: Vec<Row> = offers
        .into_iter()
        .filter(|offer| offer.0)
        .map(row)
        .collect();
    rows.extend(
        ui.session
            .companion
            .transcript()
            .map(|_| Row::more("Copy or export the game", moves)),
    );
    rows.push(Row::new("Close the review", |ui| ui.overlays.review = None));
    Page::new("Review", rows)
}
