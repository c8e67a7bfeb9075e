//! Finds out what the picture does not show yet, by going ahead on a copy of the machine.

use astrocade::{Controls, Switches};
use machine::Machine;
use othello::Move;
use referee::{Phase, Taps, Watcher};

/// How far the copy goes for each frame of the machine, so that no frame takes long.
const FRAMES_AT_A_TIME: u32 = 30;
/// When the question is answered: once it is all printed, and again in case the first answer ran
/// on from something that a person had typed.
const ANSWER_AT: [u32; 2] = [30, 600];
/// A board that has not come in this many frames is not coming,
const BOARD_BY: u32 = 1800;
/// nor is a turn in this many.
const TURN_BY: u32 = 7200;
/// Black's cursor looks like the computer's search until it has been seen at rest, but not for longer.
const CURSOR_BY: u32 = 600;

/// Learns whether `HOW MANY PLAYERS?` leads to a board, and what the program made of the answer.
/// The keys that were pressed would not tell, since an answer may be rubbed out, or be a sum.
#[derive(Clone, Default)]
pub struct Scout {
    /// What the watcher saw in the last frame.
    stage: Stage,
    trial: Option<Box<Trial>>,
    /// Whether the question is on the screen, and an answer has been seen to bring up a board.
    pub leads_to_board: bool,
    /// Whether Black is a person in the game on the screen. It is known some frames after the
    /// watcher has taken the game up, unless that ends with White's next move.
    pub has_two_players: Option<bool>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Other,
    Question,
    Game,
}

impl Scout {
    /// Call after each frame that the watcher has observed.
    pub fn observe(&mut self, machine: &Machine, watcher: &Watcher) {
        let stage = match watcher.phase() {
            Phase::AskingPlayers => Stage::Question,
            _ if watcher.game().is_some() => Stage::Game,
            _ => Stage::Other,
        };
        if stage != self.stage {
            *self = Self {
                stage,
                trial: (stage != Stage::Other).then(|| Box::new(Trial::new(machine, watcher))),
                ..Self::default()
            };
        }
        for _ in 0..FRAMES_AT_A_TIME {
            let Some(trial) = &mut self.trial else { break };
            let is_done = if stage == Stage::Question {
                self.leads_to_board = trial.answer();
                self.leads_to_board || trial.frames > BOARD_BY
            } else {
                self.has_two_players = trial.play();
                self.has_two_players.is_some()
                    || trial.frames > TURN_BY
                    || !trial.watcher.expects_turn()
            };
            self.trial.take_if(|_| is_done);
        }
    }
}

/// The copy, and how far it has gone.
#[derive(Clone)]
struct Trial {
    machine: Machine,
    watcher: Watcher,
    taps: Taps,
    frames: u32,
    frames_thinking: u32,
}

impl Trial {
    fn new(machine: &Machine, watcher: &Watcher) -> Self {
        let (mut machine, mut taps) = (machine.clone(), Taps::default());
        machine.cancel_typing();
        let console = machine.console_mut();
        console.set_sample_rate(None);
        console.set_drawing(true);
        *console.controls_mut() = Controls::default();
        if let Some(game) = watcher.game() {
            let square = game.legal_squares().iter().next();
            taps.play(square.map_or(Move::Pass, Move::Place));
        }
        Self {
            machine,
            watcher: watcher.clone(),
            taps,
            frames: 0,
            frames_thinking: 0,
        }
    }

    fn step(&mut self) {
        self.machine.step();
        self.watcher.observe(&self.machine);
        self.frames += 1;
    }

    /// Goes on answering the question, and says whether there is a board.
    fn answer(&mut self) -> bool {
        if ANSWER_AT.contains(&self.frames) {
            self.machine.queue_codes(&[b'1', basic::GO]);
        }
        self.step();
        self.watcher.expects_turn()
    }

    /// Goes on making White's move, and says whether a person replies once that shows.
    fn play(&mut self) -> Option<bool> {
        let none = Switches::empty();
        let switches = (self.taps).update(none, none, 0, &self.machine, &self.watcher);
        self.machine.console_mut().controls_mut().hands[0].switches = switches;
        self.step();
        self.frames_thinking += u32::from(self.watcher.phase() == Phase::Thinking);
        let has_two_players = self.watcher.has_two_players();
        (has_two_players || self.watcher.turns().len() > 1 || self.frames_thinking > CURSOR_BY)
            .then_some(has_two_players)
    }
}
