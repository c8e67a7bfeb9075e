//! Someone in front of the core, with a RetroPad.

use std::ffi::c_uint;

use astrojello_libretro::abi::{
    DEVICE_ID_JOYPAD_A as A, DEVICE_ID_JOYPAD_B as B, DEVICE_ID_JOYPAD_DOWN as DOWN,
    DEVICE_ID_JOYPAD_LEFT as LEFT, DEVICE_ID_JOYPAD_RIGHT as RIGHT, DEVICE_ID_JOYPAD_UP as UP,
    DEVICE_JOYPAD, DEVICE_KEYBOARD,
};
use astrojello_libretro::{Error, Game, Input, Options, Output};
use referee::{Phase, Watcher};

/// A port, a device, an index and an id, with the value that they have.
pub type Held = ([c_uint; 4], i16);

pub fn button(port: c_uint, id: c_uint) -> Held {
    ([port, DEVICE_JOYPAD, 0, id], 1)
}

pub fn key(code: impl Into<c_uint>) -> Held {
    ([0, DEVICE_KEYBOARD, 0, code.into()], 1)
}

pub fn options(chosen: &[(&str, &str)]) -> Options {
    Options::read(|key| {
        let entry = chosen.iter().find(|it| it.0.as_bytes() == key.to_bytes());
        entry.map(|it| it.1.to_owned())
    })
}

pub struct Seat {
    pub game: Game,
    pub output: Output,
    pub runs: u32,
    /// Every answer that the core has been given.
    pub answers: Vec<i16>,
}

impl Seat {
    pub fn new(game: Game) -> Self {
        Self {
            game,
            output: Output::default(),
            runs: 0,
            answers: Vec::new(),
        }
    }

    pub fn with_no_content() -> Self {
        Self::new(Game::load(None, None, Options::default()).unwrap())
    }

    pub fn with_file(name: &str, bytes: impl AsRef<[u8]>, options: Options) -> Result<Self, Error> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        Game::load(Some(&path), None, options).map(Self::new)
    }

    pub fn with_listing(listing: &str) -> Self {
        Self::with_file("listing.txt", listing, Options::default()).unwrap()
    }

    pub fn hold(&mut self, held: &[Held], runs: u32) {
        for _ in 0..runs {
            let input = Input::poll(|port, device, index, id| {
                let entry = held.iter().find(|it| it.0 == [port, device, index, id]);
                *self.answers.push_mut(entry.map_or(0, |it| it.1))
            });
            self.game.run(input, &mut self.output);
            self.runs += 1;
        }
    }

    /// The quickest of taps.
    pub fn tap(&mut self, held: &[Held]) {
        self.hold(held, 1);
        self.hold(&[], 1);
    }

    pub fn until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let patience = self.runs + 6000;
        while !is_so(self) {
            assert!(self.runs < patience, "{}", self.game.machine().text());
            self.hold(&[], 4);
        }
    }

    pub fn until_shown(&mut self, phrase: &str) {
        let is_shown = |it: &machine::Machine| !it.is_echoing_tape() && it.shows(phrase);
        self.until(|seat| is_shown(seat.game.machine()));
    }

    pub fn shows_keypad(&self) -> bool {
        self.output.width > astrocade::Picture::WIDTH
    }

    pub fn state(&self) -> Vec<u8> {
        let mut state = vec![0xEE; self.game.state_size()];
        self.game.save(&mut state).unwrap();
        state
    }

    /// What a watcher makes of the screen within so many frames, if nobody touches anything.
    fn watch(&self, frames: u32) -> Watcher {
        let (mut machine, mut watcher) = (self.game.machine().clone(), Watcher::default());
        *machine.console_mut().controls_mut() = astrocade::Controls::default();
        for _ in 0..frames {
            machine.step();
            watcher.observe(&machine);
            if matches!(watcher.phase(), Phase::HumanTurn(_) | Phase::GameOver) {
                break;
            }
        }
        watcher
    }

    /// The next turn, or the end.
    pub fn look(&self) -> Watcher {
        self.watch(20_000)
    }

    pub fn is_over(&self) -> bool {
        self.watch(10).phase() == Phase::GameOver
    }

    pub fn discs(&self) -> u32 {
        64 - self.look().game().unwrap().board().empty_squares().len()
    }

    /// Waits until the program has gone three times round its cursor's loop, or is at its end.
    pub fn until_turn(&mut self) {
        let reads = |seat: &Self| {
            let console = seat.game.machine().console();
            console.hand_reads(0) + console.hand_reads(1)
        };
        let before = reads(self);
        self.until(|seat| reads(seat) > before + 9 || (seat.runs % 64 < 4 && seat.is_over()));
    }

    /// Answers the question on the keypad that opens for it.
    pub fn answer(&mut self, players: u32) {
        self.until(Self::shows_keypad);
        for _ in 1..players {
            self.tap(&[button(0, RIGHT)]);
        }
        self.tap(&[button(0, A)]);
        self.tap(&[button(0, B)]);
        self.until_turn();
        assert!(!self.shows_keypad());
    }

    /// Taps out the first legal move without waiting for the cursor, and sees that it was made.
    /// False if the game is over.
    pub fn play(&mut self) -> bool {
        let watcher = self.look();
        let (Some(game), Some(port), Some(from)) =
            (watcher.game(), watcher.socket(), watcher.cursor())
        else {
            return false;
        };
        let (port, to) = (port as c_uint, game.legal_squares().iter().next());
        let goal = to.unwrap_or(from);
        for (steps, [back, on]) in [
            (goal.column() - from.column(), [LEFT, RIGHT]),
            (goal.row() - from.row(), [UP, DOWN]),
        ] {
            for _ in 0..steps.abs() {
                self.tap(&[button(port, if steps < 0 { back } else { on })]);
            }
        }
        self.tap(&[button(port, B)]);
        let is_made = (0..30).any(|_| {
            self.until_turn();
            let now = self.look().game();
            now.is_none_or(|now| (now.board(), now.to_move()) != (game.board(), game.to_move()))
        });
        assert!(is_made, "the move was not made: {}", game.board());
        self.until_turn();
        if let Some((now, to)) = self.look().game().zip(to) {
            assert!(now.board().get(to).is_some(), "{to} is empty");
        }
        true
    }
}
