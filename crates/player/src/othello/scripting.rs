//! The game in a script's words, for one that is being recorded.

use std::fmt::Write;

use machine::Machine;
use othello::{Game, Move, Side};
use referee::{Fault, Phase, Tester, Watcher};

use super::Othello;
use crate::session::{Companion, Passage, Scripted, Stage};

impl Scripted for Othello {
    type Watcher = Watcher;

    fn watch(watcher: &mut Watcher, machine: &Machine) {
        if machine.dialect().is_some() && !machine.is_echoing_tape() {
            watcher.observe(machine);
        }
    }

    fn shows_question(machine: &Machine) -> bool {
        referee::asks_for_players(machine)
    }

    fn stage(&self) -> Stage {
        match self.game.phase() {
            Phase::AskingPlayers => Stage::Question,
            _ if self.game.watcher.answered_attempt().is_some() => Stage::Move,
            Phase::HumanTurn(_) => Stage::Turn,
            _ => Stage::Other,
        }
    }

    fn is_at(&self, watcher: &Watcher) -> bool {
        watcher.game().is_some() && watcher.game() == self.game.watcher.game()
    }

    fn retrace(
        &self,
        machine: &Machine,
        watcher: &Watcher,
        answered: Option<&Machine>,
    ) -> Result<Passage<Watcher>, String> {
        let mut tester = Tester::new(machine, watcher);
        let step = match (self.game.watcher.answered_attempt(), answered) {
            (Some(attempt), _) => try_move(&mut tester, attempt),
            (None, Some(users)) => answer(&mut tester, players(users, &self.game.watcher)),
            (None, None) => Ok(String::new()),
        };
        // As the steps that expect something do.
        let step = step.and_then(|step| tester.await_turn().map(|_| step));
        let mut lines = step.map_err(|fault| fault.to_string())?;
        let (machine, after, course) = tester.finish();
        let game = after.game().ok_or("no game is seen")?;
        let mut closing = expect_board(game);
        if !lines.starts_with("expect-refused") {
            let new_turns = after.turns().get(watcher.turns().len()..);
            if let Some([_, reply]) = new_turns.filter(|_| lines.starts_with("move")) {
                let _ = writeln!(lines, "expect-reply {}", reply.choice);
            }
            let [white, black] = [Side::White, Side::Black].map(|it| game.board().discs(it).len());
            let _ = writeln!(lines, "expect-score {white} {black}");
        }
        if after.phase() == Phase::GameOver {
            lines.extend(["expect-game-over\n", &std::mem::take(&mut closing)]);
        }
        let steer = move |machine: &mut Machine| {
            course.work(machine);
            course
                .end()
                .is_some_and(|end| machine.console().frames() < end)
        };
        Ok(Passage {
            lines,
            closing,
            machine,
            watcher: after,
            steer: Box::new(steer),
        })
    }

    fn adopt(&mut self, watcher: &Watcher) {
        self.game.watcher = watcher.clone();
        self.let_go();
    }
}

/// What the program has made of the answer, which shows in who replies to White's first move.
fn players(machine: &Machine, watcher: &Watcher) -> u8 {
    let mut tester = Tester::new(machine, watcher);
    let first = watcher
        .game()
        .and_then(|it| it.legal_squares().iter().next());
    // A fault is told when the user comes to it.
    let _ = tester.try_move(first.map_or(Move::Pass, Move::Place));
    1 + u8::from(tester.finish().1.has_two_players())
}

fn answer(tester: &mut Tester, players: u8) -> Result<String, Fault> {
    tester.begin_game(players)?;
    Ok(format!("players {players}\n"))
}

fn try_move(tester: &mut Tester, choice: Move) -> Result<String, Fault> {
    let is_made = tester.try_move(choice)?;
    let step = if is_made { "move" } else { "expect-refused" };
    Ok(format!("{step} {choice}\n"))
}

fn expect_board(game: Game) -> String {
    let squares = game.board().to_string();
    let rows: Vec<_> = (0..8).map(|row| &squares[8 * row..][..8]).collect();
    format!("expect-board {}\n", rows.join(" "))
}
