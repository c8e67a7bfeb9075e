//! Plays one game against the program, or through it.

use othello::{Board, Game, GameRecord, Move, Squares, Strategy};

use crate::fault::Fault;
use crate::grid::Spot;
use crate::judge::Turn;
use crate::probe::Probe;
use crate::tester::Tester;

/// The frames before the answer. They vary, in case the program's chance depends on time.
const HESITATION: std::ops::Range<u32> = 30..90;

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
    pub tester: Tester,
    random: fastrand::Rng,
    pub turns: Vec<Turn>,
    pub squares_tried: u32,
}

impl GameCheck {
    /// The machine is at the question.
    pub fn new(tester: Tester, seed: u64) -> Self {
        Self {
            tester,
            random: fastrand::Rng::with_seed(seed),
            turns: Vec::new(),
            squares_tried: 0,
        }
    }

    pub fn play(&mut self, contest: &Contest, probes: bool) -> Result<(), Fault> {
        let players = 1 + u8::from(matches!(contest, Contest::Replay(_)));
        let opening = self.tester.answer(players, self.random.u32(HESITATION))?;
        // Probing draws on chance of its own, so that the moves are the same without it.
        let mut probe_random = self.random.fork();
        while let Some(game) = self.tester.watched.watcher.unfinished_game() {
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
            let (_, cursor) = self.tester.turn()?;
            if probes {
                self.probe(game, cursor, &mut probe_random)?;
            }
            self.make_move(game, cursor, choice)?;
        }
        Ok(())
    }

    fn probe(&mut self, game: Game, cursor: Spot, random: &mut fastrand::Rng) -> Result<(), Fault> {
        let probe = Probe::run(&self.tester, game, cursor, Squares::NONE, random);
        self.squares_tried += probe.tried;
        let turn = self.turns.last_mut().expect("the turn being probed");
        turn.accepted = Some(probe.accepted);
        let Some(caught) = probe.caught else {
            return Ok(());
        };
        turn.choice = caught.square.map_or(turn.choice, Move::Place);
        self.tester.watched = caught.watched;
        Err(caught.fault)
    }

    fn make_move(&mut self, game: Game, cursor: Spot, choice: Move) -> Result<(), Fault> {
        let target = match choice {
            Move::Place(square) => square.into(),
            Move::Pass => way_out(cursor, &mut self.random),
        };
        let ruling = self.tester.pull_at(game, cursor, target);
        let seen = self.tester.watched.watcher.turns().iter();
        self.turns.extend(seen.skip(self.turns.len()));
        ruling.map(drop)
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
