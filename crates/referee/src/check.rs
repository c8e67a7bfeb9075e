//! Plays whole games against the program, or through it, and reports on each.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use othello::{Board, Game, Move, Player, Side, Transcript};

use crate::fault::{Fault, FaultKind, scores_of};
use crate::grid::Spot;
use crate::judge::Turn;
use crate::probe::Probe;
use crate::steering::{Steering, settle};
use crate::table::{Table, error_in};
use crate::watcher::{Phase, Watcher};
use machine::{Error, Machine};

const QUESTION: &str = "HOW MANY PLAYERS";
/// A program that has not asked within a minute of loading is not going to.
const QUESTION_BY: u32 = 3600;
/// The frames before the answer. They vary, in case the program's chance depends on time.
const HESITATION: std::ops::Range<u32> = 30..90;
/// The frames for which a key is held, at the first try and the second.
const KEY_PRESSES: [u32; 2] = [10, 40];

/// What to play.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Contest {
    /// So many games of a player, as White, against the program's computer.
    Computer(Player, usize),
    /// Given games, in two-player mode.
    Transcripts(Vec<Transcript>),
}

impl Contest {
    /// How many games there are.
    pub fn games(&self) -> usize {
        match self {
            Self::Computer(_, games) => *games,
            Self::Transcripts(games) => games.len(),
        }
    }
}

/// One game, as it was read from the screen.
#[derive(Clone)]
#[non_exhaustive]
pub struct Report {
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
#[non_exhaustive]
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
    table: Table,
    fault: Option<Fault>,
    seed: u64,
    probes: bool,
}

impl Check {
    /// Runs a machine until its tape has loaded and the program asks for the players. If `probes`,
    /// every empty square will be tried on each turn of a person.
    pub fn new(machine: &Machine, seed: u64, probes: bool) -> Result<Self, Error> {
        let mut table = Table::new(machine, &Watcher::default());
        let machine = &mut table.machine;
        machine.finish_loading()?;
        let fault = if machine.wait_text(QUESTION, QUESTION_BY) {
            while machine.is_echoing_tape() {
                machine.step();
            }
            None
        } else if let Some(error) = error_in(&machine.text()) {
            Some(Fault::new(
                FaultKind::Stopped,
                format!("BASIC says {error} before \"{QUESTION}?\" is asked"),
            ))
        } else {
            Some(Fault::new(
                FaultKind::NotThisGame,
                format!("the program does not ask \"{QUESTION}?\""),
            ))
        };
        Ok(Self {
            table,
            fault,
            seed,
            probes,
        })
    }

    /// Plays the games on so many threads, and hands over their reports in order, the first
    /// failure being the last. The result does not depend on the number of threads.
    pub fn run<E>(
        &self,
        contest: &Contest,
        threads: NonZeroUsize,
        mut take: impl FnMut(Report) -> Result<(), E>,
    ) -> Result<(), E> {
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(contest.games()));
        let (sender, receiver) = mpsc::channel();
        std::thread::scope(|scope| {
            for _ in 0..threads.get().min(contest.games()) {
                let (sender, next, end) = (sender.clone(), &next, &end);
                scope.spawn(move || {
                    let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    for index in indices.take_while(|&index| index < end.load(Ordering::Relaxed)) {
                        let report = self.play(contest, index);
                        if report.failure.is_some() {
                            end.fetch_min(index + 1, Ordering::Relaxed);
                        }
                        if sender.send((index, report)).is_err() {
                            break;
                        }
                    }
                });
            }
            drop(sender);
            let (mut waiting, mut taken) = (BTreeMap::new(), 0);
            for (index, report) in receiver {
                waiting.insert(index, report);
                while taken < end.load(Ordering::Relaxed)
                    && let Some(report) = waiting.remove(&taken)
                {
                    take(report)?;
                    taken += 1;
                }
            }
            Ok(())
        })
    }

    fn play(&self, contest: &Contest, index: usize) -> Report {
        // Mixed, so that neighbouring seeds do not share games.
        let seed = fastrand::Rng::with_seed(self.seed)
            .u64(..)
            .wrapping_add(index as u64);
        let mut sitting = Sitting {
            table: self.table.clone(),
            steering: Steering::default(),
            random: fastrand::Rng::with_seed(seed),
            turns: Vec::new(),
            squares_tried: 0,
        };
        let outcome = self
            .fault
            .clone()
            .map_or_else(|| sitting.play(contest, index, self.probes), Err);
        let Sitting {
            table,
            turns,
            squares_tried,
            ..
        } = sitting;
        let faulty_board = outcome
            .as_ref()
            .err()
            .and_then(|fault| fault.boards)
            .map(|[_, on_screen]| on_screen);
        Report {
            last_board: faulty_board
                .or(table.watcher.board())
                .or(turns.last().map(|turn| turn.board)),
            turns,
            squares_tried,
            failure: outcome.err().map(|fault| Failure {
                fault,
                script: table.script(),
                machine: table.machine,
            }),
        }
    }
}

/// One game being played.
struct Sitting {
    table: Table,
    steering: Steering,
    random: fastrand::Rng,
    turns: Vec<Turn>,
    squares_tried: u32,
}

impl Sitting {
    fn play(&mut self, contest: &Contest, index: usize, probes: bool) -> Result<(), Fault> {
        let opening = self.start(matches!(contest, Contest::Transcripts(_)))?;
        // Probing draws on chance of its own, so that the moves are the same without it.
        let mut probe_random = self.random.fork();
        while let Some(game) = self
            .table
            .watcher
            .play
            .as_ref()
            .filter(|play| !play.is_over)
            .map(|play| play.game)
        {
            let choice = match contest {
                Contest::Computer(player, _) => player.choose(game, self.random.u64(..)),
                Contest::Transcripts(games) => {
                    let choice = games[index].moves()[self.turns.len()];
                    if opening == Board::OPENING {
                        choice
                    } else {
                        choice.mirrored()
                    }
                }
            };
            self.turns.push(Turn {
                side: game.to_move(),
                board: game.board(),
                accepted: None,
                choice,
            });
            let Some(cursor) = settle(&mut self.table) else {
                return Err(self
                    .table
                    .trouble(FaultKind::Controls, "the cursor has vanished".to_owned()));
            };
            if probes {
                self.probe(game, cursor, &mut probe_random)?;
            }
            self.make_move(game, cursor, choice)?;
        }
        Ok(())
    }

    /// Answers the question, more slowly if it stays, and waits for the first turn.
    fn answer(&mut self, players: u8) -> Result<(), Fault> {
        self.table.machine.run_frames(self.random.u32(HESITATION));
        let asking = self.table.clone();
        for frames in KEY_PRESSES {
            self.table = asking.clone();
            self.table.answer(players, frames);
            let typed = self.table.frame();
            let is_hopeless = |watcher: &Watcher| match watcher.eye.grid {
                Some(_) => !watcher.expects_turn(),
                None => watcher.eye.frame > typed + u64::from(QUESTION_BY),
            };
            self.table
                .run_until(|watcher| watcher.play.is_some() || is_hopeless(watcher))?;
            if self.table.watcher.phase() != Phase::AskingPlayers {
                break;
            }
        }
        Ok(())
    }

    /// Starts a game, and returns its opening position.
    fn start(&mut self, has_two_players: bool) -> Result<Board, Fault> {
        self.answer(1 + u8::from(has_two_players))?;
        let table = &mut self.table;
        table.watcher.has_two_players = has_two_players;
        let Some(game) = table.watcher.play.as_ref().map(|play| play.game) else {
            let detail = match table.watcher.eye.grid {
                Some(_) => "the board does not show two kinds of piece and a flashing cursor",
                None => "the program draws no grid of 8 by 8 squares, each 10 by 9 pixels",
            };
            return Err(Fault::new(FaultKind::NotThisGame, detail));
        };
        let (board, scores) = (game.board(), table.watcher.eye.margins.scores);
        if board != Board::OPENING && board != Board::OPENING.mirrored() {
            let fault = Fault::new(
                FaultKind::NotThisGame,
                "the opening position is not Othello's",
            );
            Err(fault.showing(Board::OPENING, board))
        } else if game.to_move() != Side::White {
            Err(
                Fault::new(FaultKind::WrongTurn, "the first move is not joystick 1's")
                    .showing(board, board),
            )
        } else if scores != scores_of(board) && scores != [None; 2] {
            Err(Fault::score(board, scores))
        } else {
            Ok(board)
        }
    }

    fn probe(&mut self, game: Game, cursor: Spot, random: &mut fastrand::Rng) -> Result<(), Fault> {
        let probe = Probe::run(&self.table, game, cursor, self.steering.clone(), random);
        self.squares_tried += probe.tried;
        let turn = self.turns.last_mut().expect("the turn being probed");
        turn.accepted = Some(probe.accepted);
        let Some(caught) = probe.caught else {
            return Ok(());
        };
        turn.choice = caught.square.map_or(turn.choice, Move::Place);
        self.table = caught.table;
        Err(caught.fault)
    }

    fn make_move(&mut self, game: Game, cursor: Spot, choice: Move) -> Result<(), Fault> {
        let (table, side) = (&mut self.table, game.to_move());
        let target = match choice {
            Move::Place(square) => square.into(),
            Move::Pass => way_out(cursor, &mut self.random),
        };
        self.steering.travel(table, side, cursor, target)?;
        table.pull_trigger(side, choice)?;
        let ruling = table.await_ruling();
        let seen = table.watcher.play.iter().flat_map(|play| &play.turns);
        let own_turns = self.turns.len();
        self.turns.extend(seen.skip(own_turns));
        ruling?;
        match choice {
            _ if table.watcher.turns_played() as usize >= own_turns => Ok(()),
            Move::Place(square) => Err(Fault::refused(game, square)),
            Move::Pass => {
                let fault = Fault::new(
                    FaultKind::LegalMoveRefused,
                    format!("{side} may pass, and nothing came of it"),
                );
                Err(fault.showing(game.board(), game.board()))
            }
        }
    }
}

/// A spot off the board, on any side, in line with the cursor.
fn way_out(cursor: Spot, random: &mut fastrand::Rng) -> Spot {
    let beyond = if random.bool() { -1 } else { 8 };
    if random.bool() {
        Spot {
            column: beyond,
            ..cursor
        }
    } else {
        Spot {
            row: beyond,
            ..cursor
        }
    }
}
