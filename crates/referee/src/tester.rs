//! Answers the question and makes the moves that it is told to, and holds the program to the rules.

use machine::Machine;
use othello::{Board, Game, Move, Side, Squares};

use crate::course::Course;
use crate::eye::QUESTION;
use crate::fault::{Fault, FaultKind, scores_of};
use crate::grid::Spot;
use crate::probe::Probe;
use crate::steering::{Steering, settle};
use crate::watched::{WatchedMachine, error_in};
use crate::watcher::{Phase, Watcher};

/// A program that has not asked within a minute of loading is not going to, nor is one going to
/// draw its board.
const QUESTION_BY: u32 = 3600;
/// The frames between the question and the answer, where they are not left to chance.
const HESITATION: u32 = 30;
/// The frames for which a key is held, at the first try and the second.
const KEY_PRESSES: [u32; 2] = [10, 40];

/// Someone at a copy of a machine, who plays as told.
///
/// Its timing depends on nothing but the machine and the watcher that it was given. So does
/// whatever the program takes from time, such as its computer's replies.
#[derive(Clone)]
pub struct Tester {
    pub(crate) watched: WatchedMachine,
    pub(crate) steering: Steering,
}

impl Tester {
    /// Sits down at a copy of a machine. A watcher that has not seen its latest frame is no help.
    pub fn new(machine: &Machine, watcher: &Watcher) -> Self {
        let (fresh, now) = (Watcher::default(), machine.console().frames());
        let watcher = if watcher.eye.frame == now {
            watcher
        } else {
            &fresh
        };
        Self {
            watched: WatchedMachine::new(machine, watcher),
            steering: Steering::default(),
        }
    }

    /// The copy as it is now, its watcher, and how it came there.
    pub fn finish(self) -> (Machine, Watcher, Course) {
        let watched = self.watched;
        (watched.machine, watched.watcher, watched.course)
    }

    /// Waits for `HOW MANY PLAYERS?`, answers with 1 or 2, and waits for the first turn.
    pub fn begin_game(&mut self, players: u8) -> Result<(), Fault> {
        self.await_question()?;
        self.answer(players, HESITATION).map(drop)
    }

    /// Waits for the turn of a person or the end of the game, unless there proves to be no game.
    pub fn await_turn(&mut self) -> Result<Phase, Fault> {
        let start = self.watched.frame();
        self.watched.run_until(|watcher| match &watcher.followed {
            Some(followed) => followed.is_over || watcher.is_listening(),
            None => is_hopeless(watcher, start),
        })?;
        let watcher = &mut self.watched.watcher;
        watcher.fault.take().map_or(Ok(()), Err)?;
        // Off the board, the cursor may be lying over a score.
        let (game, shown) = (watcher.cursor().and(watcher.game()), watcher.scores());
        match game.map(Game::board).zip(shown) {
            Some((board, shown)) if shown.map(Some) != scores_of(board) => {
                Err(Fault::score(board, shown.map(Some)))
            }
            _ => Ok(watcher.phase()),
        }
    }

    /// During a person's turn, tries a move and waits for the next such turn or the end. Says
    /// whether it was made. It is a fault if the rules say otherwise.
    pub fn try_move(&mut self, choice: Move) -> Result<bool, Fault> {
        let (game, cursor) = self.turn()?;
        let mut target = cursor;
        while choice == Move::Pass && target.square().is_some() {
            target = target.moved(cursor.nearest_way_out());
        }
        if let Move::Place(square) = choice {
            target = square.into();
        }
        self.pull_at(game, cursor, target)
    }

    /// During a person's turn, tries all 64 squares on copies. Gives those that the program
    /// accepts, and the first fault that showed.
    pub fn try_squares(&mut self) -> Result<(Squares, Option<Fault>), Fault> {
        let mut copy = self.clone();
        let (game, cursor) = copy.turn()?;
        let random = &mut fastrand::Rng::with_seed(0);
        let probe = Probe::run(&copy, game, cursor, Squares::ALL, random);
        Ok((probe.accepted, probe.caught.map(|caught| caught.fault)))
    }

    pub(crate) fn await_question(&mut self) -> Result<(), Fault> {
        let machine = &mut self.watched.machine;
        while machine.is_loading() {
            machine.step();
        }
        if machine.wait_text(QUESTION, QUESTION_BY) {
            while machine.is_echoing_tape() {
                machine.step();
            }
            self.watched.watcher = Watcher::default();
            Ok(())
        } else if let Some(error) = error_in(&machine.text()) {
            let detail = format!("BASIC says {error} before \"{QUESTION}?\" is asked");
            Err(Fault::new(FaultKind::Stopped, detail))
        } else {
            let detail = format!("the program does not ask \"{QUESTION}?\"");
            Err(Fault::new(FaultKind::NotThisGame, detail))
        }
    }

    /// Answers the question after so many frames, and returns the opening position.
    pub(crate) fn answer(&mut self, players: u8, hesitation: u32) -> Result<Board, Fault> {
        self.watched.machine.run_frames(hesitation);
        self.type_answer(players)?;
        let watcher = &mut self.watched.watcher;
        (watcher.has_two_players, watcher.has_computer) = (players == 2, players == 1);
        let Some(game) = watcher.game() else {
            let detail = match watcher.eye.grid {
                Some(_) => "the board does not show two kinds of piece and a flashing cursor",
                None => "the program draws no grid of 8 by 8 squares, each 10 by 9 pixels",
            };
            return Err(Fault::new(FaultKind::NotThisGame, detail));
        };
        let (board, scores) = (game.board(), watcher.eye.margins.scores);
        if board != Board::OPENING && board != Board::OPENING.mirrored() {
            let detail = "the opening position is not Othello's";
            Err(Fault::new(FaultKind::NotThisGame, detail).showing(Board::OPENING, board))
        } else if game.to_move() != Side::White {
            let detail = "the first move is not joystick 1's";
            Err(Fault::new(FaultKind::WrongTurn, detail).showing(board, board))
        } else if scores != scores_of(board) && scores != [None; 2] {
            Err(Fault::score(board, scores))
        } else {
            Ok(board)
        }
    }

    /// Types it, more slowly if the question stays, and waits for the first turn.
    fn type_answer(&mut self, players: u8) -> Result<(), Fault> {
        let asking = self.watched.clone();
        for frames in KEY_PRESSES {
            self.watched = asking.clone();
            self.watched.answer(players, frames);
            let typed = self.watched.frame();
            self.watched
                .run_until(|watcher| watcher.followed.is_some() || is_hopeless(watcher, typed))?;
            if self.watched.watcher.phase() != Phase::AskingPlayers {
                break;
            }
        }
        Ok(())
    }

    /// The game during a person's turn, and where the cursor comes to rest.
    pub(crate) fn turn(&mut self) -> Result<(Game, Spot), Fault> {
        let watched = &mut self.watched;
        let turn = watched.watcher.unfinished_game().zip(settle(watched));
        turn.ok_or_else(|| watched.trouble(FaultKind::Controls, "the cursor has vanished".into()))
    }

    /// Takes the cursor to a spot and pulls the trigger there. Says whether that made a move.
    pub(crate) fn pull_at(&mut self, game: Game, from: Spot, to: Spot) -> Result<bool, Fault> {
        let (watched, side, choice) = (&mut self.watched, game.to_move(), to.as_move());
        let turns = watched.watcher.turns().len();
        self.steering.travel(watched, side, from, to)?;
        watched.pull_trigger(side, choice)?;
        watched.await_ruling()?;
        let (after, board) = (&watched.watcher, game.board());
        if after.has_computer && after.has_two_players {
            let detail = "the answer was 1, and joystick 2 is given a turn";
            return Err(Fault::new(FaultKind::WrongTurn, detail));
        }
        match choice {
            _ if after.turns().len() > turns => Ok(true),
            _ if !game.allows(choice) => Ok(false),
            Move::Place(square) => Err(Fault::refused(game, square)),
            Move::Pass => {
                let detail = format!("{side} may pass, and nothing came of it");
                Err(Fault::new(FaultKind::LegalMoveRefused, detail).showing(board, board))
            }
        }
    }
}

/// Whether a watcher that has waited since a frame for a game to take up may as well stop.
fn is_hopeless(watcher: &Watcher, since: u64) -> bool {
    match watcher.eye.grid {
        Some(_) => !watcher.expects_turn(),
        None => watcher.eye.frame > since + u64::from(QUESTION_BY),
    }
}
