//! Plays whole games against the program, or through it, and reports on each.

use machine::{Error, Machine};
use othello::{Board, Game};

use crate::fault::Fault;
use crate::game_check::{Contest, GameCheck};
use crate::judge::Turn;
use crate::tester::Tester;
use crate::watcher::Watcher;

/// One game, as it was read from the screen.
#[derive(Clone)]
pub struct GameReport {
    /// The turns, ending with the faulty one if there was a fault.
    pub turns: Vec<Turn>,
    /// The last board that was read, if any was.
    pub last_board: Option<Board>,
    /// How many squares were tried on copies of the machine.
    pub squares_tried: u32,
    /// What went wrong.
    pub failure: Option<Failure>,
}

/// A fault, and the means to look into it.
#[derive(Clone)]
pub struct Failure {
    /// The fault.
    pub fault: Fault,
    /// The machine that showed it.
    pub machine: Machine,
    /// A script that leads there from power-on.
    pub script: String,
}

/// The cross-check of one program.
pub struct Check {
    /// At the question, unless `fault` says why not.
    tester: Tester,
    fault: Option<Fault>,
    seed: u64,
    probes: bool,
}

impl Check {
    /// Runs a machine until its tape has loaded and the program asks for the players. If `probes`,
    /// every empty square will be tried on each turn of a person.
    pub fn new(machine: &Machine, seed: u64, probes: bool) -> Result<Self, Error> {
        let mut tester = Tester::new(machine, &Watcher::default());
        tester.watched.machine.finish_loading()?;
        let fault = tester.await_question().err();
        Ok(Self {
            tester,
            fault,
            seed,
            probes,
        })
    }

    /// Plays one game. The seed and `index`, its place among the games, decide all that is left to
    /// chance, so games can be played in any order and on any thread.
    pub fn play(&self, contest: &Contest, index: usize) -> GameReport {
        // Mixed, so that neighbouring seeds do not share games.
        let seed = fastrand::Rng::with_seed(self.seed)
            .u64(..)
            .wrapping_add(index as u64);
        let mut game_check = GameCheck::new(self.tester.clone(), seed);
        let outcome = self
            .fault
            .clone()
            .map_or_else(|| game_check.play(contest, self.probes), Err);
        let GameCheck {
            tester: Tester { watched, .. },
            turns,
            squares_tried,
            ..
        } = game_check;
        let faulty_board = outcome
            .as_ref()
            .err()
            .and_then(|fault| fault.boards)
            .map(|[_, on_screen]| on_screen);
        GameReport {
            last_board: faulty_board
                .or(watched.watcher.game().map(Game::board))
                .or(turns.last().map(|turn| turn.board)),
            turns,
            squares_tried,
            failure: outcome.err().map(|fault| Failure {
                fault,
                script: watched.course.script(watched.frame()),
                machine: watched.machine,
            }),
        }
    }
}
