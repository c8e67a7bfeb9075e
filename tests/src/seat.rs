//! A person at a game of O-Jello, with the window's watcher and taps between them and the console.

use astrocade::Switches;
use harness::Machine;
use othello::{Move, Side, Square};
use referee::{Phase, Taps, Watcher};

/// No wait in a test is longer than three emulated minutes.
const MOST_FRAMES: u32 = 10_800;

/// A machine, watched, with a person's hands on joysticks 1 and 2.
#[derive(Clone)]
pub struct Seat {
    /// The machine.
    pub machine: Machine,
    /// It has seen every frame since the tape loaded.
    pub watcher: Watcher,
    taps: [Taps; 2],
    held: [Switches; 2],
}

impl Seat {
    /// Loads the machine's tape, answers the question and waits for the first turn.
    pub fn new(mut machine: Machine, players: u8) -> Self {
        machine.finish_loading().unwrap();
        assert!(
            machine.wait_text("HOW MANY PLAYERS?", 600),
            "{}",
            machine.text()
        );
        let mut seat = Self {
            machine,
            watcher: Watcher::default(),
            taps: Default::default(),
            held: Default::default(),
        };
        seat.until(|seat| seat.watcher.phase() == Phase::AskingPlayers);
        seat.machine.queue_codes(&[b'0' + players, basic::GO]);
        seat.until(|seat| seat.watcher.phase() == Phase::HumanTurn(Side::White));
        seat
    }

    /// Holds switches of joystick 1 or 2, by its side, for so many frames.
    pub fn hold(&mut self, side: Side, switches: Switches, frames: u32) {
        for _ in 0..frames {
            for (socket, owner) in [Side::White, Side::Black].into_iter().enumerate() {
                let held = if owner == side {
                    switches
                } else {
                    Switches::empty()
                };
                let pressed = held - std::mem::replace(&mut self.held[socket], held);
                let shown =
                    self.taps[socket].update(pressed, held, socket, &self.machine, &self.watcher);
                self.machine.console_mut().controls_mut().hands[socket].switches = shown;
            }
            self.machine.step();
            self.watcher.observe(&self.machine);
        }
    }

    /// Holds switches with no taps between the hand and the console, until the program has read
    /// them so many times or the game is over.
    pub fn hold_bare(&mut self, side: Side, switches: Switches, reads: u64) {
        let socket = usize::from(side == Side::Black);
        let end = self.machine.console().hand_reads(socket) + reads;
        self.machine.console_mut().controls_mut().hands[socket].switches = switches;
        for _ in 0..MOST_FRAMES {
            if self.machine.console().hand_reads(socket) >= end
                || self.watcher.phase() != Phase::Moving && self.watcher.socket() != Some(socket)
            {
                break;
            }
            self.machine.step();
            self.watcher.observe(&self.machine);
        }
        self.machine.console_mut().controls_mut().hands[socket].switches = Switches::empty();
    }

    /// Asks a side's taps for a whole move, as a click on a square does.
    pub fn click(&mut self, side: Side, choice: Move) {
        self.taps[usize::from(side == Side::Black)].play(choice);
    }

    /// Whether any tap or click has yet to be taken.
    pub fn is_busy(&self) -> bool {
        self.taps.iter().any(Taps::is_busy)
    }

    /// Touches nothing for so many frames.
    pub fn wait(&mut self, frames: u32) {
        self.hold(Side::White, Switches::empty(), frames);
    }

    /// Waits until something is so, and says how many frames that took.
    #[track_caller]
    pub fn until(&mut self, mut is_so: impl FnMut(&Self) -> bool) -> u32 {
        for frames in 0..MOST_FRAMES {
            if is_so(self) {
                return frames;
            }
            self.wait(1);
        }
        panic!(
            "waited in vain in {:?}:\n{}",
            self.watcher.phase(),
            self.machine.text()
        );
    }

    /// The quickest of taps.
    pub fn tap(&mut self, side: Side, switches: Switches) {
        self.hold(side, switches, 1);
        self.wait(1);
    }

    /// Taps out a move without waiting to see the cursor follow.
    pub fn tap_out(&mut self, choice: Move) {
        let Phase::HumanTurn(side) = self.watcher.phase() else {
            panic!("it is nobody's turn");
        };
        let place = |square: Square| (square.column(), square.row());
        let from = place(self.watcher.cursor().expect("a cursor on the board"));
        let to = match choice {
            Move::Place(square) => place(square),
            Move::Pass => (8, from.1),
        };
        for (steps, [back, on]) in [
            (to.0 - from.0, [Switches::LEFT, Switches::RIGHT]),
            (to.1 - from.1, [Switches::UP, Switches::DOWN]),
        ] {
            for _ in 0..steps.abs() {
                self.tap(side, if steps < 0 { back } else { on });
            }
        }
        self.tap(side, Switches::TRIGGER);
    }

    /// Makes a move, and waits for the next turn of a person, or the end.
    pub fn play(&mut self, choice: Move) {
        let turns = self.watcher.turns().len();
        self.tap_out(choice);
        self.until(|seat| seat.watcher.turns().len() > turns);
    }

    /// Where the person whose turn it is may play, in order from a1.
    pub fn legal_squares(&self) -> Vec<Square> {
        let turn = self.watcher.socket().and(self.watcher.game());
        turn.iter()
            .flat_map(|game| game.legal_squares().iter())
            .collect()
    }

    /// Plays the first legal square, or passes.
    pub fn play_any(&mut self) {
        let squares = self.legal_squares();
        self.play(squares.first().copied().map_or(Move::Pass, Move::Place));
    }
}

/// The move to a square, by its name.
pub fn place(name: &str) -> Move {
    Move::Place(name.parse().unwrap())
}
