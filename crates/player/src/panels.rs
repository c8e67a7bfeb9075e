//! What the scene says of a game of Othello: the marks on its board, and the panel beside it.

use othello::{Advice, Move, Side, Square};
use referee::Phase;

use crate::command::Command;
use crate::companion::Companion;
use crate::names::{brief, title_of};
use crate::review::Replay;
use crate::scene::{GamePanel, Marks, PushButton, ReviewPanel, Target};
use crate::scoresheet::Scoresheet;
use crate::situation::Situation;

pub fn button(label: &'static str, target: Target, is_urged: bool) -> PushButton {
    PushButton {
        label,
        target: Some(target),
        is_urged,
    }
}

fn command(command: Command, is_urged: bool, now: Situation) -> PushButton {
    PushButton {
        label: command.label(),
        target: now.allows(command).then_some(Target::Do(command)),
        is_urged,
    }
}

fn square_of(choice: Move) -> Option<Square> {
    match choice {
        Move::Place(square) => Some(square),
        Move::Pass => None,
    }
}

pub fn marks(advice: Option<&Advice>, now: Situation) -> Option<Marks> {
    let companion = now
        .session
        .othello()
        .filter(|it| it.phase() != Phase::GameOver)?;
    let centre = |index: i32| companion.watcher().square_centre(Square::at(index, index)?);
    let marks = Marks {
        corners: [centre(0)?, centre(7)?],
        ..Marks::default()
    };
    let Some(game) = companion.turn() else {
        return Some(marks);
    };
    let legal = game.legal_squares().iter();
    let rated = advice.iter().flat_map(|advice| &advice.moves);
    Some(Marks {
        is_open: true,
        last: companion
            .record()
            .and_then(|it| square_of(*it.moves().last()?)),
        legal: legal.filter(|_| now.settings.play.referee).collect(),
        scores: rated.map(|it| (it.square, it.score)).collect(),
        ..marks
    })
}

/// What a hint says of the square that is pointed at, or else of the best.
pub fn advice_on(advice: &Advice, pointed: Option<Square>) -> Option<String> {
    let best = advice.moves.first()?;
    let rated = advice.moves.iter().find(|it| Some(it.square) == pointed);
    let rated = rated.unwrap_or(best);
    let about = if advice.exact { "" } else { "about " };
    let lead = if rated.score == best.score {
        "Hint: "
    } else {
        ""
    };
    Some(format!(
        "{lead}{}, {about}{:+}: {}",
        rated.square, rated.score, rated.reason
    ))
}

pub fn game_panel(companion: &Companion, now: Situation) -> GamePanel {
    let title = brief(&title_of(&now.session.machine)).to_owned();
    let is_over = companion.phase() == Phase::GameOver;
    let record = if is_over {
        companion.finished()
    } else {
        companion.unfinished()
    };
    let Some(record) = record else {
        let mut panel = GamePanel {
            title,
            ..GamePanel::default()
        };
        if companion.phase() == Phase::AskingPlayers {
            "How many players?".clone_into(&mut panel.status);
            panel.buttons = vec![
                button("One player", Target::Players(1), true),
                button("Two players", Target::Players(2), false),
            ];
        } else if is_over {
            panel.buttons = vec![command(Command::NewGame, true, now)];
        }
        return panel;
    };
    let mut record = record.clone();
    if let Some(choice) = companion.watcher().move_under_way() {
        record.push(choice);
    }
    let board = record.now().board();
    let is_pass_urged = companion.must_pass();
    let commands = if is_over {
        [
            (Command::Review, true),
            (Command::NewGame, false),
            (Command::TakeBack, false),
            (Command::CopyMoves, false),
        ]
    } else {
        [
            (Command::Hint, false),
            (Command::Pass, is_pass_urged),
            (Command::TakeBack, false),
            (Command::Redo, false),
        ]
    };
    let gap = (record.start().to_move() == Side::Black).then_some(None);
    GamePanel {
        title,
        scores: Some(
            [Side::White, Side::Black].map(|it| (companion.name_of(it), board.discs(it).len())),
        ),
        to_move: match companion.phase() {
            Phase::HumanTurn(side) => Some(side),
            _ => companion.is_thinking().then_some(Side::Black),
        },
        status: status(companion, &record),
        moves: gap
            .into_iter()
            .chain(record.moves().iter().copied().map(Some))
            .collect(),
        last_board: is_over.then_some(board),
        buttons: commands
            .map(|(it, is_urged)| command(it, is_urged, now))
            .to_vec(),
    }
}

fn status(companion: &Companion, record: &Scoresheet) -> String {
    match (companion.phase(), companion.has_two_players()) {
        (Phase::GameOver, _) => result(companion, record),
        (Phase::HumanTurn(_), false) if companion.must_pass() => "You must pass".to_owned(),
        (Phase::HumanTurn(_), false) => "Your move".to_owned(),
        (Phase::HumanTurn(side), true) if companion.must_pass() => format!("{side} must pass"),
        (Phase::HumanTurn(side), true) => format!("{side} to move"),
        _ if companion.is_thinking() => "Thinking…".to_owned(),
        _ => String::new(),
    }
}

fn result(companion: &Companion, record: &Scoresheet) -> String {
    match (record.now().leader(), companion.has_two_players()) {
        (None, _) => "A draw".to_owned(),
        (Some(Side::White), false) => "You win".to_owned(),
        (Some(Side::Black), false) => "The computer wins".to_owned(),
        (Some(side), true) => format!("{side} wins"),
    }
}

pub fn review_panel(review: &Replay, companion: &Companion, now: Situation) -> ReviewPanel {
    let (record, at) = (&review.record, review.at());
    let game = record.after(at);
    let turns = review.turns().unwrap_or_default();
    let for_white = |side: Side, score: i32| if side == Side::White { score } else { -score };
    let [white, black] = record.score();
    let mut leads: Vec<i32> = turns
        .iter()
        .map(|it| for_white(it.side, it.score))
        .collect();
    leads.extend(
        turns
            .last()
            .map(|it| for_white(it.side, it.score - it.loss)),
    );
    let named = |turn: usize| {
        let side = record.after(turn).to_move();
        let earlier = turn + usize::from(record.start().to_move() == Side::Black);
        let number = earlier / 2 + 1;
        format!(
            "{number}. {}: {}",
            companion.name_of(side),
            record.moves()[turn]
        )
    };
    let verdict = match (review.turns(), turns.get(at)) {
        (Err(percent), _) => format!("Working it out: {percent}%"),
        (_, None) => "The last position".to_owned(),
        (_, Some(turn)) if turn.loss == 0 => "The best move".to_owned(),
        (_, Some(turn)) => {
            let about = if turn.exact { "" } else { "about " };
            format!("{} was {about}{} better", turn.best, turn.loss)
        }
    };
    let step = |label: &'static str, to: Option<usize>| PushButton {
        label,
        target: to
            .filter(|&to| to <= record.moves().len())
            .map(Target::Turn),
        is_urged: false,
    };
    let played = record.moves().get(at);
    ReviewPanel {
        board: game.board(),
        played: played.and_then(|&it| Some((game.to_move(), square_of(it)?))),
        best: turns
            .get(at)
            .filter(|it| it.loss > 0)
            .and_then(|it| square_of(it.best)),
        heading: match played {
            Some(_) => named(at),
            None => format!("{}, {white}–{black}", result(companion, record)),
        },
        verdict,
        leads,
        at,
        costliest: review
            .costliest()
            .into_iter()
            .map(|it| (it, named(it), turns[it].loss))
            .collect(),
        buttons: vec![
            step("‹ Back", at.checked_sub(1)),
            step("On ›", Some(at + 1)),
            command(Command::CopyMoves, false, now),
            button("Close", Target::Back, false),
        ],
    }
}
