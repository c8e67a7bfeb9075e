//! Decides what the scene is to hold.

use machine::SectionKind;
use othello::Side;
use referee::Phase;

use crate::bindings::Duty;
use crate::command::Command;
use crate::controllers::Controllers;
use crate::event::Device;
use crate::messages::Message;
use crate::names::short_name;
use crate::overlays::Overlays;
use crate::panels::{self, button};
use crate::prompts;
use crate::review::Hint;
use crate::scene::{Aside, Cassette, MenuView, Scene, Target, Tuning};
use crate::scoresheet::Scoresheet;
use crate::session::Session;
use crate::situation::Situation;

/// A timeline is moved in so many steps, and the reels so many times a second.
const TIMELINE_STEPS: f64 = 2000.0;
const REEL_STEPS_A_SECOND: f64 = 10.0;

/// `held` is a command that works while its key is down.
pub fn scene(
    now: Situation,
    overlays: &Overlays,
    controllers: &Controllers,
    held: Option<Command>,
    hover: Option<Target>,
) -> Scene {
    let (session, is_bare) = (now.session, overlays.is_bare && overlays.review.is_none());
    let aside = match (&overlays.review, &session.companion, &overlays.keypad) {
        (Some(review), Some(companion), _) => {
            Some(Aside::Review(panels::review_panel(review, companion, now)))
        }
        (.., Some(keypad)) => Some(Aside::Keypad(keypad.clone())),
        _ if is_bare || session.machine.is_loading() => None,
        _ if let Some(companion) = session.othello() => {
            Some(Aside::Game(panels::game_panel(companion, now)))
        }
        _ => overlays
            .wants_stick(now.device)
            .then(|| Aside::Stick(controllers.touched(), controllers.knob())),
    };
    let prompt = || {
        Some(Message {
            text: prompt(now, overlays, hover)?,
            is_warning: false,
        })
    };
    let advice = overlays.hint.as_ref().and_then(Hint::advice);
    Scene {
        tuning: Tuning::new(
            now.settings.window.picture,
            session.machine.dialect().is_some(),
        ),
        is_bare,
        is_touched: now.device == Device::Touch,
        hover,
        marks: panels::marks(advice, now),
        aside,
        deck: cassette(now),
        line: now.desk.messages.shown().cloned().or_else(prompt),
        badge: badge(session, overlays, held),
        menu: overlays.menu().map(|menu| MenuView {
            sheet: menu.sheet().clone(),
            selected: menu.selected(),
            first: menu.visible.start,
        }),
    }
}

/// What is said when there is no message.
fn prompt(now: Situation, overlays: &Overlays, hover: Option<Target>) -> Option<String> {
    let pointed = match hover {
        Some(Target::Square(square)) => Some(square),
        _ => now.session.othello().and_then(|it| it.watcher().cursor()),
    };
    let advice = overlays.hint.as_ref().and_then(Hint::advice);
    let rules = || match now.legend(Duty::Command(Command::PlayTape)) {
        Some(key) => format!("Play ({key}): hear the rules"),
        None => "Play: hear the rules".to_owned(),
    };
    let typed = now.session.keyboard.pending();
    match advice.and_then(|advice| panels::advice_on(advice, pointed)) {
        _ if overlays.menu().is_some() => None,
        _ if overlays.review.is_some() => Some(prompts::in_review(now)),
        Some(advice) => Some(advice),
        None if !typed.is_empty() => Some(format!("{typed}_")),
        None if overlays.is_bare => None,
        None => waiting_for(now).or(
            match (prompts::prompt(now), are_rules_next(now).then(rules)) {
                (Some(prompt), Some(rules)) => Some(format!("{prompt}.  {rules}")),
                (prompt, rules) => prompt.or(rules),
            },
        ),
    }
}

fn badge(session: &Session, overlays: &Overlays, held: Option<Command>) -> Option<String> {
    let badge = match held {
        Some(Command::Rewind) => "◀◀ Rewind",
        _ if overlays.is_paused => "Paused",
        Some(_) => "▶▶ Fast",
        None if session.saving.is_on() => "● Recording",
        None => return None,
    };
    Some(badge.to_owned())
}

/// How a game of Othello stands, for the end of a title.
pub fn standing(session: &Session) -> String {
    let Some(companion) = session.othello() else {
        return String::new();
    };
    let state = match (companion.phase(), companion.has_two_players()) {
        (Phase::AskingPlayers, _) => return " · how many players?".to_owned(),
        (Phase::GameOver, _) => "game over",
        (Phase::HumanTurn(_), false) => "your move",
        (Phase::HumanTurn(Side::White), true) => "White to move",
        (Phase::HumanTurn(Side::Black), true) => "Black to move",
        _ => return String::new(),
    };
    let Some([white, black]) = companion.record().map(Scoresheet::score) else {
        return format!(" · {state}");
    };
    format!(" · {state}, {white}-{black}")
}

/// Whether the next thing on a stopped tape is speech that follows a program.
fn are_rules_next(now: Situation) -> bool {
    let deck = now.session.machine.deck();
    let Some(tape) = deck
        .tape()
        .filter(|tape| tape.has_sound() && !deck.is_playing() && !now.session.machine.is_loading())
    else {
        return false;
    };
    let starts = |kind: SectionKind| {
        let stretches = tape.sections().iter().filter(move |it| it.kind == kind);
        stretches.map(|it| it.start - deck.seconds())
    };
    let next = |kind: SectionKind| starts(kind).find(|&start| start >= 0.0);
    starts(SectionKind::Program).any(|start| start < 0.0)
        && next(SectionKind::Speech)
            .is_some_and(|speech| next(SectionKind::Program).is_none_or(|program| speech < program))
}

fn cassette(now: Situation) -> Option<Cassette> {
    if let Some((_, percent)) = now.desk.progress() {
        return Some(Cassette {
            stretches: vec![(0.0, percent as f32 / 100.0, SectionKind::Program)],
            position: percent as f32 / 100.0,
            turn: (percent % 6) as u8,
            counter: format!("{percent}%"),
            is_reading: true,
            button: button("Cancel", Target::Cancel, false),
        });
    }
    let deck = now.session.machine.deck();
    let tape = deck.tape()?;
    let share = |seconds: f64| {
        ((seconds / tape.seconds().max(1e-3) * TIMELINE_STEPS).round() / TIMELINE_STEPS) as f32
    };
    let seconds = (deck.seconds() * REEL_STEPS_A_SECOND).floor() / REEL_STEPS_A_SECOND;
    let label = if deck.is_playing() { "Stop" } else { "Play" };
    Some(Cassette {
        stretches: tape
            .sections()
            .iter()
            .map(|it| (share(it.start), share(it.end), it.kind))
            .collect(),
        position: share(seconds),
        turn: ((deck.seconds() * REEL_STEPS_A_SECOND) as u64 % 6) as u8,
        counter: machine::counter(seconds),
        is_reading: false,
        button: button(label, Target::Do(Command::PlayTape), are_rules_next(now)),
    })
}

/// What is being waited for.
fn waiting_for(now: Situation) -> Option<String> {
    if let Some((name, _)) = now.desk.progress() {
        let cancel = now.legend(Duty::Command(Command::Menu));
        return Some(cancel.map_or(format!("Reading {name}"), |key| {
            format!("Reading {name}. {key} cancels")
        }));
    }
    let machine = &now.session.machine;
    let tape = machine.deck().tape().filter(|_| machine.is_loading())?;
    Some(format!("Loading {}", short_name(tape.name())))
}
