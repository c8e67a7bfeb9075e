//! Tries every empty square, and an occupied one, on copies of the machine.

use othello::{Game, Move, Square, Squares};

use crate::fault::{Fault, FaultKind};
use crate::grid::{Heading, Spot};
use crate::move_log::MoveLog;
use crate::steering::{Steering, push_in_vain};
use crate::tester::Tester;
use crate::watched::WatchedMachine;

/// A fault, with the copy of the machine on which it showed.
pub(crate) struct Caught {
    pub fault: Fault,
    pub watched: WatchedMachine,
    /// The square whose trial showed it.
    pub square: Option<Square>,
}

/// The trial of one position.
pub(crate) struct Probe {
    game: Game,
    steering: Steering,
    targets: Squares,
    /// Refusals that are followed to their end, to see that they leave no trace.
    thorough: Squares,
    pub tried: u32,
    pub accepted: Squares,
    /// The first square on which the program and the rules disagreed.
    pub caught: Option<Caught>,
}

impl Probe {
    /// Tries the position of a tester whose cursor is at rest on `cursor`, and the squares of
    /// `also` too.
    pub fn run(
        tester: &Tester,
        game: Game,
        cursor: Spot,
        also: Squares,
        random: &mut fastrand::Rng,
    ) -> Self {
        let (board, side) = (game.board(), game.to_move());
        let mut one_of =
            |squares: Vec<Square>| random.choice(squares).map_or(Squares::NONE, Squares::from);
        // An occupied square is likeliest to be taken if it would capture something.
        let occupied = (!board.empty_squares()).iter();
        let tempting: Vec<_> = occupied
            .clone()
            .filter(|&square| !board.flips(side, square).is_empty())
            .collect();
        let occupied = one_of(if tempting.is_empty() {
            occupied.collect()
        } else {
            tempting
        });
        let illegal = one_of(
            (board.empty_squares() - game.legal_squares())
                .iter()
                .collect(),
        );
        let thorough = if random.bool() || illegal.is_empty() {
            occupied
        } else {
            illegal
        };
        let targets = board.empty_squares() | occupied | also;
        let route = route(cursor, targets);
        let sweep = |is_hasty: bool| {
            let mut probe = Self {
                game,
                steering: tester.steering.clone(),
                targets,
                thorough,
                tried: 0,
                accepted: Squares::NONE,
                caught: None,
            };
            probe.steering.is_hasty = is_hasty;
            probe.sweep(&tester.watched, cursor, &route);
            probe
        };
        // A program is blamed only for what it does with a cursor that was seen to rest.
        Some(sweep(true))
            .filter(|probe| probe.caught.is_none())
            .unwrap_or_else(|| sweep(false))
    }

    /// Tries the cursor's spot, and all that the `route` leads to from there.
    fn sweep(&mut self, watched: &WatchedMachine, spot: Spot, route: &[(Spot, Heading)]) {
        self.try_spot(watched, spot);
        let side = self.game.to_move();
        for &(_, heading) in route.iter().filter(|step| step.0 == spot) {
            if self.targets.is_empty() {
                return;
            }
            if let Some(moved) = self.steering.step(watched, side, spot, heading) {
                self.sweep(&moved, spot.moved(heading), route);
            } else {
                let mut stuck = watched.clone();
                self.catch(push_in_vain(&mut stuck, side, spot, heading), stuck, None);
            }
        }
    }

    fn try_spot(&mut self, watched: &WatchedMachine, spot: Spot) {
        let Some(square) = spot
            .square()
            .filter(|&square| self.targets.contains(square))
        else {
            return;
        };
        self.tried += 1;
        let mut watched = watched.clone();
        if let Err(fault) = self.try_square(&mut watched, square) {
            self.catch(fault, watched, Some(square));
        }
    }

    fn try_square(&mut self, watched: &mut WatchedMachine, square: Square) -> Result<(), Fault> {
        let turns = watched.watcher.turns().len();
        let is_legal = self.game.allows(Move::Place(square));
        watched.pull_trigger(self.game.to_move(), Move::Place(square))?;
        let has_answer = |log: &MoveLog| log.showed_flip() || log.showed_oops();
        watched.run_until(|watcher| {
            watcher.followed.is_some() && watcher.log().is_none_or(has_answer)
        })?;
        if let Some(has_flipped) = watched.watcher.log().map(MoveLog::showed_flip) {
            if has_flipped {
                self.accepted |= square.into();
            }
            // One fault is enough to follow to its end.
            if has_flipped == is_legal && !self.thorough.contains(square) || self.caught.is_some() {
                return Ok(());
            }
        }
        let ruling = watched.await_ruling();
        if watched.watcher.turns().len() > turns {
            self.accepted |= square.into();
        }
        ruling?;
        match (is_legal, self.accepted.contains(square)) {
            (true, false) => Err(Fault::refused(self.game, square)),
            (false, true) => Err(Fault::illegal(
                FaultKind::IllegalMoveAccepted,
                self.game,
                square,
                self.game.board(),
            )),
            _ => Ok(()),
        }
    }

    fn catch(&mut self, fault: Fault, watched: WatchedMachine, square: Option<Square>) {
        // The rest would be as slow to fail, and tell nothing new.
        if matches!(fault.kind, FaultKind::Hang | FaultKind::Controls) {
            self.targets = Squares::NONE;
        }
        self.caught.get_or_insert(Caught {
            fault,
            watched,
            square,
        });
    }
}

/// Straight steps that branch out from `start` to every target, each time towards the nearest.
fn route(start: Spot, mut targets: Squares) -> Vec<(Spot, Heading)> {
    let (mut reached, mut steps) = (vec![start], Vec::new());
    loop {
        targets = targets - Squares::from_iter(reached[reached.len() - 1].square());
        let pairs =
            (targets.iter()).flat_map(|to| reached.iter().map(move |&from| (from, to.into())));
        let Some((from, to)) = pairs.min_by_key(|&(from, to)| from.steps_to(to)) else {
            return steps;
        };
        let heading = from.straight_heading_to(to);
        steps.push((from, heading));
        reached.push(from.moved(heading));
    }
}
