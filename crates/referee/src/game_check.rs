//! Plays one game against the program, or through it.

use othello::{Board, Game, GameRecord, Move, Side, Strategy};

use crate::fault::{Fault, FaultKind, scores_of};
use crate::grid::Spot;
use crate::judge::Turn;
use crate::probe::Probe;
use crate::steering::{Steering, settle};
use crate::watched::WatchedMachine;
use crate::watcher::{Phase, Watcher};

/// A program that has not asked within a minute of loading is not going to.
pub(crate) const QUESTION_BY: u32 = 3600;
/// The frames before the answer. They vary, in case the program's chance depends on time.
const HESITATION: std::ops::Range<u32> = 30..90;
/// The frames for which a key is held, at the first try and the second.
const KEY_PRESSES: [u32; 2] = [10, 40];

/// What to play in one game.
#[derive(Debug, Clone)]
pub enum Contest {
    /// A strategy, as White, against the program's computer.
    Computer(Strategy),
    /// A given game, in two-player mode. If it stops short, two passes end it.
    Replay(GameRecord),
}

/// One game being played.
pub(crate) struct GameCheck {
    pub watched: WatchedMachine,
    steering: Steering,
    random: fastrand::Rng,
    pub turns: Vec<Turn>,
    pub squares_tried: u32,
}

impl GameCheck {
    /// The machine is at the question.
    pub fn new(watched: WatchedMachine, seed: u64) -> Self {
        Self {
            watched,
            steering: Steering::default(),
            random: fastrand::Rng::with_seed(seed),
            turns: Vec::new(),
            squares_tried: 0,
        }
    }

    pub fn play(&mut self, contest: &Contest, probes: bool) -> Result<(), Fault> {
        let opening = self.start(matches!(contest, Contest::Replay(_)))?;
        // Probing draws on chance of its own, so that the moves are the same without it.
        let mut probe_random = self.random.fork();
        while let Some(game) = self.watched.watcher.unfinished_game() {
            let choice = match contest {
                Contest::Computer(strategy) => strategy.choose(game, self.random.u64(..)),
                Contest::Replay(record) => {
                    let choice = record.moves_from_white().nth(self.turns.len());
                    let choice = choice.unwrap_or(Move::Pass);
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
            let Some(cursor) = settle(&mut self.watched) else {
                return Err(self
                    .watched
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
        self.watched.machine.run_frames(self.random.u32(HESITATION));
        let asking = self.watched.clone();
        for frames in KEY_PRESSES {
            self.watched = asking.clone();
            self.watched.answer(players, frames);
            let typed = self.watched.frame();
            let is_hopeless = |watcher: &Watcher| match watcher.eye.grid {
                Some(_) => !watcher.expects_turn(),
                None => watcher.eye.frame > typed + u64::from(QUESTION_BY),
            };
            self.watched
                .run_until(|watcher| watcher.followed.is_some() || is_hopeless(watcher))?;
            if self.watched.watcher.phase() != Phase::AskingPlayers {
                break;
            }
        }
        Ok(())
    }

    /// Starts a game, and returns its opening position.
    fn start(&mut self, has_two_players: bool) -> Result<Board, Fault> {
        self.answer(1 + u8::from(has_two_players))?;
        let watched = &mut self.watched;
        watched.watcher.has_two_players = has_two_players;
        let Some(game) = watched.watcher.game() else {
            let detail = match watched.watcher.eye.grid {
                Some(_) => "the board does not show two kinds of piece and a flashing cursor",
                None => "the program draws no grid of 8 by 8 squares, each 10 by 9 pixels",
            };
            return Err(Fault::new(FaultKind::NotThisGame, detail));
        };
        let (board, scores) = (game.board(), watched.watcher.eye.margins.scores);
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
        let probe = Probe::run(&self.watched, game, cursor, self.steering.clone(), random);
        self.squares_tried += probe.tried;
        let turn = self.turns.last_mut().expect("the turn being probed");
        turn.accepted = Some(probe.accepted);
        let Some(caught) = probe.caught else {
            return Ok(());
        };
        turn.choice = caught.square.map_or(turn.choice, Move::Place);
        self.watched = caught.watched;
        Err(caught.fault)
    }

    fn make_move(&mut self, game: Game, cursor: Spot, choice: Move) -> Result<(), Fault> {
        let (watched, side) = (&mut self.watched, game.to_move());
        let target = match choice {
            Move::Place(square) => square.into(),
            Move::Pass => way_out(cursor, &mut self.random),
        };
        self.steering.travel(watched, side, cursor, target)?;
        watched.pull_trigger(side, choice)?;
        let ruling = watched.await_ruling();
        let seen = watched.watcher.turns().iter();
        let own_turns = self.turns.len();
        self.turns.extend(seen.skip(own_turns));
        ruling?;
        match choice {
            _ if watched.watcher.turns().len() >= own_turns => Ok(()),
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
