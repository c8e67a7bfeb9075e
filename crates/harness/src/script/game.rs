//! The steps in Othello's words. The referee does each on a copy, and the machine follows.

use othello::{Board, Game, Move, Side, Square, Squares};
use referee::{Course, Fault, FaultKind, Phase, Tester, Watcher, side_by_side};

use super::driver::Advance;
use super::failure::{Miss, Problem, Stop};
use super::runner::{Found, Runner};
use super::step::GameStep;

impl Runner<'_, '_> {
    pub fn play(&mut self, step: &GameStep) -> Result<(), Stop> {
        self.await_load()?;
        if let Some(error) = self.machine.load_failure() {
            return Err(Miss::on_screen(error.to_string(), self.machine)
                .into_fault()
                .into());
        }
        match *step {
            GameStep::Players(players) => self.test(|tester| tester.begin_game(players)),
            GameStep::Move(ref moves) => self.make_moves(moves),
            GameStep::ExpectRefused(square) => self.expect_refused(square),
            GameStep::ExpectLegal(squares) => self.expect_legal(squares),
            GameStep::ExpectReply(reply) => self.expect_reply(reply),
            GameStep::ExpectScore(scores) => self.expect_score(scores),
            GameStep::ExpectBoard(board) => self.expect_board(board),
            GameStep::ExpectGameOver => match self.await_turn()? {
                Phase::HumanTurn(side) => {
                    Err(self.on_board(format!("expected GAME OVER, and {side} is to move")))?
                }
                _ => Ok(()),
            },
        }
    }

    /// Fails if the program has broken a rule, also in a move that was made by `joy`.
    pub fn heed_watcher(&mut self) -> Result<(), Stop> {
        let fault = self.context.watcher.as_mut().and_then(Watcher::take_fault);
        fault.map_or(Ok(()), |fault| Err(self.fault(&fault)))
    }

    fn make_moves(&mut self, moves: &[Move]) -> Result<(), Stop> {
        for (number, &choice) in (1..).zip(moves) {
            let mut outcome = self.make_move(choice);
            if let (Err(Stop::Failed(Problem::Missed(miss))), 2..) = (&mut outcome, moves.len()) {
                miss.cause = format!("at {choice}, move {number} of the line: {}", miss.cause);
            }
            outcome?;
        }
        Ok(())
    }

    fn make_move(&mut self, choice: Move) -> Result<(), Stop> {
        let game = self.turn(&format!("{choice} cannot be played"))?;
        if self.test(|tester| tester.try_move(choice))? {
            return Ok(());
        }
        let why = match choice {
            Move::Place(square) if game.board().get(square).is_some() => "is occupied",
            _ => "captures nothing",
        };
        let (side, legal) = (game.to_move(), in_words(game.legal_squares()));
        Err(self.on_board(format!(
            "{choice} was refused, and rightly: it {why}. {side}'s legal squares: {legal}"
        )))?
    }

    fn expect_refused(&mut self, square: Square) -> Result<(), Stop> {
        let game = self.turn(&format!("{square} cannot be tried"))?;
        let is_made = self.test(|tester| match tester.try_move(Move::Place(square)) {
            // It is for the script to say what must be refused.
            Err(fault) if fault.kind == FaultKind::LegalMoveRefused => Ok(false),
            outcome => outcome,
        })?;
        if !is_made {
            return self.await_turn().map(drop);
        }
        let (before, side) = (game.board(), game.to_move());
        let cause = format!(
            "expected {square} to be refused, and it was accepted, rightly: {side} captures {}",
            before.flips(side, square)
        );
        let boards = [("Before", before), ("After", before.after(side, square))];
        Err(Miss::shown_by(cause, compared(boards)))?
    }

    fn expect_legal(&mut self, expected: Squares) -> Result<(), Stop> {
        let (accepted, fault) = match self.await_turn()? {
            Phase::GameOver => (Squares::NONE, None),
            _ => self.test(Tester::try_squares)?,
        };
        // It is for the script to say what must be accepted.
        let is_of_legality = |fault: &Fault| {
            [FaultKind::LegalMoveRefused, FaultKind::IllegalMoveAccepted].contains(&fault.kind)
        };
        if let Some(fault) = fault.as_ref().filter(|fault| !is_of_legality(fault)) {
            return Err(self.fault(fault));
        }
        if accepted == expected {
            return Ok(());
        }
        let surprises = [
            ("refuses", expected - accepted),
            ("accepts", accepted - expected),
        ];
        let surprises = surprises.iter().filter(|(_, squares)| !squares.is_empty());
        let surprises: Vec<_> = surprises.map(|(verb, it)| format!("{verb} {it}")).collect();
        let cause = format!(
            "expected {}, found {}: the program {}",
            in_words(expected),
            in_words(accepted),
            surprises.join(" and ")
        );
        Err(match fault {
            Some(fault) => {
                self.shown_by_fault(format!("{cause}. The referee finds: {fault}"), &fault)
            }
            None => self.on_board(format!("{cause}, as the rules say")),
        })?
    }

    fn expect_reply(&mut self, expected: Move) -> Result<(), Stop> {
        self.await_turn()?;
        let watcher = self.watcher();
        let mut replies = watcher.turns().iter().filter(|it| it.side == Side::Black);
        let reply = replies.next_back().filter(|_| !watcher.has_two_players());
        let Some(&reply) = reply else {
            let why = if watcher.has_two_players() {
                "this game is for two players"
            } else {
                "no move of the computer's has been seen"
            };
            return Err(self.on_board(format!("expected the reply {expected}, and {why}")))?;
        };
        if reply.choice == expected {
            return Ok(());
        }
        let cause = format!("expected the reply {expected}, found {}", reply.choice);
        let before = Game::from_position(othello::Rules::OJello, reply.board, reply.side);
        let [if_expected, after] = [expected, reply.choice].map(|it| before.after(it).board());
        let left = if before.allows(expected) {
            ("Expected", if_expected)
        } else {
            ("Before the reply", reply.board)
        };
        let miss = Miss::shown_by(cause, compared([left, ("On the screen", after)]));
        self.differs(Found::Reply(reply.choice), miss)
    }

    fn expect_score(&mut self, expected: [u32; 2]) -> Result<(), Stop> {
        self.await_turn()?;
        // The referee has held the printed scores against the discs.
        let count = |board: Board| [Side::White, Side::Black].map(|side| board.discs(side).len());
        let found = self.board().map(count).or(self.watcher().scores());
        let found = found.ok_or_else(|| self.miss("the scores cannot be read"))?;
        if found == expected {
            return Ok(());
        }
        let [was, is] = [expected, found].map(|[white, black]| format!("{white} to {black}"));
        let miss = self.on_board(format!("expected a score of {was}, found {is}"));
        self.differs(Found::Score(found), miss)
    }

    fn expect_board(&mut self, expected: Board) -> Result<(), Stop> {
        self.await_turn()?;
        let covered = "GAME OVER covers the board, and the game was not seen before its end";
        let found = self.board().ok_or_else(|| self.miss(covered))?;
        if found == expected {
            return Ok(());
        }
        let differs = |&square: &Square| expected.get(square) != found.get(square);
        let squares: Squares = Squares::ALL.iter().filter(differs).collect();
        let boards = [("Expected", expected), ("On the screen", found)];
        let miss = Miss::shown_by(format!("the board differs on {squares}"), compared(boards));
        self.differs(Found::Board(found), miss)
    }

    /// Waits for the turn of a person, or the end.
    fn await_turn(&mut self) -> Result<Phase, Stop> {
        match self.test(Tester::await_turn)? {
            Phase::NoGame => Err(self.miss("no game of Othello is on the screen")),
            Phase::AskingPlayers => Err(self.miss(
                "no game has begun: `players 1` or `players 2` must first answer the question",
            )),
            phase => Ok(phase),
        }
    }

    /// The game at the turn of a person. If it is over, `hindered` says what comes of that.
    fn turn(&mut self, hindered: &str) -> Result<Game, Stop> {
        let is_over = self.await_turn()? == Phase::GameOver;
        let game = self.watcher().game().filter(|_| !is_over);
        Ok(game.ok_or_else(|| self.on_board(format!("{hindered}: the game is over")))?)
    }

    /// Has a tester do something, and brings the machine to where its copy is then.
    fn test<T>(&mut self, task: impl FnOnce(&mut Tester) -> Result<T, Fault>) -> Result<T, Stop> {
        let mut tester = Tester::new(self.machine, self.watcher());
        let outcome = task(&mut tester);
        let (copy, watcher, course) = tester.finish();
        if course.end().is_some() {
            self.context.untouched = None;
        }
        if self.driver.may_skip_frames() {
            *self.machine = copy;
        } else {
            self.follow(&course, copy.console().frames())?;
        }
        self.context.watcher = Some(watcher);
        outcome.map_err(|fault| self.fault(&fault))
    }

    fn follow(&mut self, course: &Course, last_frame: u64) -> Result<(), Stop> {
        let mut outcome = Ok(());
        while outcome.is_ok() && self.machine.console().frames() < last_frame {
            if course.work(self.machine) {
                self.driver.note_change(self.machine);
            }
            if self.driver.advance(self.machine, None) == Advance::Ended {
                self.context.forget_game();
                outcome = Err(Stop::Ended);
            }
        }
        if course.let_go(self.machine) {
            self.driver.note_change(self.machine);
        }
        outcome
    }

    fn watcher(&self) -> &Watcher {
        let watcher = self.context.watcher.as_ref();
        watcher.expect("a script with such steps is watched")
    }

    fn board(&self) -> Option<Board> {
        self.watcher().game().map(Game::board)
    }

    fn fault(&self, fault: &Fault) -> Stop {
        self.shown_by_fault(fault.to_string(), fault).into()
    }

    fn shown_by_fault(&self, cause: String, fault: &Fault) -> Miss {
        let miss = match fault.boards {
            Some([by_rules, seen]) if by_rules == seen => Miss::shown_by(cause, alone(seen)),
            Some([by_rules, seen]) => {
                let boards = [("By the rules", by_rules), ("On the screen", seen)];
                Miss::shown_by(cause, compared(boards))
            }
            None => Miss::on_screen(cause, self.machine),
        };
        miss.into_fault()
    }

    /// A failure that the board shows.
    fn on_board(&self, cause: String) -> Miss {
        match self.board() {
            Some(board) => Miss::shown_by(cause, alone(board)),
            None => Miss::on_screen(cause, self.machine),
        }
    }
}

fn alone(board: Board) -> String {
    format!("The board:\n{}", side_by_side(&[("", board)]))
}

fn compared(boards: [(&str, Board); 2]) -> String {
    let boards = side_by_side(&boards);
    format!("Squares that differ are in brackets:\n{boards}")
}

fn in_words(squares: Squares) -> String {
    if squares.is_empty() {
        "none".to_owned()
    } else {
        squares.to_string()
    }
}
