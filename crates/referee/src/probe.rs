//! Tries every empty square, and an occupied one, on copies of the machine.

use othello::{Game, Move, Square, Squares};

use crate::fault::{Fault, FaultKind};
use crate::grid::Spot;
use crate::move_log::MoveLog;
use crate::steering::Steering;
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
        let sweep = |is_hasty: bool| {
            let mut probe = Self {
                game,
                steering: tester.steering.clone(),
                targets: board.empty_squares() | occupied | also,
                thorough,
                tried: 0,
                accepted: Squares::NONE,
                caught: None,
            };
            probe.steering.is_hasty = is_hasty;
            probe.sweep_board(&tester.watched, cursor);
            probe
        };
        // A program is blamed only for what it does with a cursor that was seen to rest.
        Some(sweep(true))
            .filter(|probe| probe.caught.is_none())
            .unwrap_or_else(|| sweep(false))
    }

    /// The cursor goes along its row, and from there up and down each column, so that a single
    /// step leads to each square.
    fn sweep_board(&mut self, watched: &WatchedMachine, start: Spot) {
        let mut column = |probe: &mut Self, watched: &WatchedMachine, spot: Spot| {
            probe.try_spot(watched, spot);
            for down in [-1, 1] {
                probe.sweep(watched, spot, (0, down), &mut Self::try_spot);
            }
        };
        column(self, watched, start);
        for right in [-1, 1] {
            self.sweep(watched, start, (right, 0), &mut column);
        }
    }

    fn sweep(
        &mut self,
        watched: &WatchedMachine,
        mut spot: Spot,
        (right, down): (i32, i32),
        visit: &mut dyn FnMut(&mut Self, &WatchedMachine, Spot),
    ) {
        let mut watched = watched.clone();
        let lies_ahead = |spot: Spot, square: Square| match right {
            0 => square.column() == spot.column && (square.row() - spot.row) * down > 0,
            _ => (square.column() - spot.column) * right > 0,
        };
        while self.targets.iter().any(|square| lies_ahead(spot, square)) {
            match self
                .steering
                .step(&mut watched, self.game.to_move(), spot, (right, down))
            {
                Ok(next) => spot = next,
                Err(fault) => return self.catch(fault, watched, None),
            }
            visit(self, &watched, spot);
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
