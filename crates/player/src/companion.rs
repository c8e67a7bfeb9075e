//! Follows a game of Othello in the picture, keeps its moves, and steers the stick for the player.

use astrocade::Switches;
use machine::{Machine, keys_for};
use othello::{Game, Move, Side};
use referee::{Phase, Taps, Watcher};

use crate::controllers::Grip;
use crate::scoresheet::Scoresheet;

/// Time enough for the watcher to take up a game that is waiting for a person.
const TAKING_UP_FRAMES: u32 = 120;

#[derive(Clone, Default)]
pub struct Companion {
    watcher: Watcher,
    taps: [Taps; 2],
    /// The socket whose taps are making a whole move.
    playing: Option<usize>,
    /// The game on the screen, or else the last one.
    record: Option<Scoresheet>,
    /// The watcher's game when the record was brought up to date, and how many turns it had seen.
    noted: Option<(Game, usize)>,
    /// The program has left the recorded game behind.
    is_record_closed: bool,
    has_two_players: bool,
    /// The program has stopped, and left its board on the screen.
    is_halted: bool,
    /// Frames since the phase changed.
    age: u32,
}

impl Companion {
    /// For a game that was saved with these moves.
    pub fn resuming(record: Option<Scoresheet>, has_two_players: bool) -> Self {
        Self {
            record,
            has_two_players,
            ..Self::default()
        }
    }

    /// What a socket should show in the coming frame, if a game is under way that reads it.
    pub fn steer(&mut self, socket: usize, grip: Grip, machine: &Machine) -> Option<Switches> {
        let taps = self.taps.get_mut(socket)?;
        if self.is_halted || !self.watcher.expects_turn() {
            *taps = Taps::default();
            return None;
        }
        Some(taps.update(grip.pressed, grip.held, socket, machine, &self.watcher))
    }

    /// Call after each frame.
    pub fn observe(&mut self, machine: &Machine) {
        let before = self.phase();
        self.playing.take_if(|socket| !self.taps[*socket].is_busy());
        // The echo of a listing has the game's own words in it.
        if machine.is_loading() {
            self.watcher = Watcher::default();
        } else {
            self.watcher.observe(machine);
        }
        self.age = if self.phase() == before {
            self.age.saturating_add(1)
        } else {
            0
        };
        if self.phase() == Phase::AskingPlayers {
            self.note_answer(machine);
        }
        self.is_record_closed |= self.phase() == Phase::AskingPlayers
            || (self.is_absent() && self.age > TAKING_UP_FRAMES);
        let seen = self
            .watcher
            .game()
            .map(|game| (game, self.watcher.turns().len()));
        let noted = std::mem::replace(&mut self.noted, seen);
        if let Some((game, _)) = seen.filter(|_| seen != noted) {
            self.note_moves(game, noted.map_or(0, |(_, turns)| turns));
        }
    }

    /// The watcher knows of a second player only once that one has had a turn.
    fn note_answer(&mut self, machine: &Machine) {
        let keypad = machine.console().controls().keypad;
        for digit in [b'1', b'2'] {
            if keys_for(digit)
                .into_iter()
                .any(|key| keypad.is_pressed(key))
            {
                self.has_two_players = digit == b'2';
            }
        }
    }

    fn note_moves(&mut self, game: Game, turns_noted: usize) {
        if std::mem::take(&mut self.is_record_closed) {
            self.record = None;
        }
        self.has_two_players |= self.watcher.has_two_players();
        let start = || Scoresheet::starting_at(game.board(), game.to_move());
        let record = self.record.get_or_insert_with(start);
        for turn in self.watcher.turns().iter().skip(turns_noted) {
            record.reach(turn.board, turn.side);
            record.push(turn.choice);
        }
        record.reach(game.board(), game.to_move());
    }

    pub fn watcher(&self) -> &Watcher {
        &self.watcher
    }

    pub fn phase(&self) -> Phase {
        if self.is_halted {
            Phase::NoGame
        } else {
            self.watcher.phase()
        }
    }

    /// Looks whether BASIC's prompt has come up over the game. It is too slow for every frame.
    pub fn look_for_halt(&mut self, machine: &Machine) {
        let is_shown = self.watcher.expects_turn() || self.watcher.phase() != Phase::NoGame;
        self.is_halted = is_shown && machine.is_at_prompt();
    }

    /// Whether nothing on the screen belongs to Othello.
    pub fn is_absent(&self) -> bool {
        self.is_halted || (self.phase() == Phase::NoGame && !self.watcher.expects_turn())
    }

    /// Whether the computer is looking for its move, also in a game that was saved at such a time.
    pub fn is_thinking(&self) -> bool {
        let is_waited_for =
            !self.is_halted && self.unfinished().is_some() && self.age > TAKING_UP_FRAMES;
        self.phase() == Phase::Thinking || (self.phase() == Phase::NoGame && is_waited_for)
    }

    /// Frames since the phase changed.
    pub fn age(&self) -> u32 {
        self.age
    }

    pub fn has_two_players(&self) -> bool {
        self.has_two_players
    }

    /// The game on the screen, or else the last one.
    pub fn record(&self) -> Option<&Scoresheet> {
        self.record.as_ref()
    }

    /// The game that is not over yet, even if the watcher has still to take it up.
    pub fn unfinished(&self) -> Option<&Scoresheet> {
        let is_on = !self.is_record_closed && self.phase() != Phase::GameOver;
        self.record()
            .filter(|record| is_on && !record.now().is_over())
    }

    pub fn finished(&self) -> Option<&Scoresheet> {
        let record = self.record().filter(|record| !record.moves().is_empty());
        record.filter(|_| self.unfinished().is_none())
    }

    /// The position, during a person's turn.
    pub fn turn(&self) -> Option<Game> {
        let is_turn = matches!(self.phase(), Phase::HumanTurn(_));
        self.watcher.game().filter(|_| is_turn)
    }

    /// Whether it is the turn of a person who has no move.
    pub fn must_pass(&self) -> bool {
        self.turn()
            .is_some_and(|game| game.legal_squares().is_empty())
    }

    /// Has the stick steered to a square, or off the board, and the trigger pulled.
    pub fn play(&mut self, choice: Move) {
        if let Some(socket) = self.turn().and(self.watcher.socket()) {
            self.taps[socket].play(choice);
            self.playing = Some(socket);
        }
    }

    /// Whether the cursor is on its way to a square that was clicked.
    pub fn is_steering(&self) -> bool {
        self.playing.is_some() && self.turn().is_some()
    }

    /// Forgets taps that the program has yet to read.
    pub fn let_go(&mut self) {
        self.taps = Default::default();
    }

    /// The rule that the program has broken since the last call, if any.
    pub fn take_complaint(&mut self) -> Option<String> {
        self.watcher.take_complaint()
    }

    /// Who plays a side.
    pub fn name_of(&self, side: Side) -> &'static str {
        match (self.has_two_players, side) {
            (true, Side::White) => "White",
            (true, Side::Black) => "Black",
            (false, Side::White) => "You",
            (false, Side::Black) => "Computer",
        }
    }
}
