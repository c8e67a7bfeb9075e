//! Who plays each side. One of our opponents plays the program's game for two, by its side's joystick.

use astrocade::Switches;
use machine::Machine;
use othello::{Game, Move, Opponent, Side};
use serde::{Deserialize, Serialize};

use super::Othello;
use super::scoresheet::Scoresheet;
use crate::host::{Host, Task};
use crate::input::{HandInput, SOCKETS};
use crate::library::Outcome;

/// The opponent of a game for one.
pub const TAPES_COMPUTER: &str = "The tape's computer";
/// Frames for which the question is given to take an answer, before it is given again.
const ANSWER_FRAMES: u32 = 300;

/// One of our opponents, as a menu shows it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Computer(pub(super) Opponent);

impl Computer {
    pub fn all() -> impl Iterator<Item = Self> {
        Opponent::ALL.into_iter().map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    pub fn source(self) -> &'static str {
        self.0.source()
    }

    pub fn style(self) -> &'static str {
        self.0.style()
    }
}

impl From<Computer> for String {
    fn from(computer: Computer) -> Self {
        computer.name().to_owned()
    }
}

impl TryFrom<String> for Computer {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Opponent::named(&name).map(Self).ok_or(name)
    }
}

/// White's player and Black's. None is a person, or in a game for one the tape's computer.
pub type Lineup = [Option<Computer>; 2];

/// A game that is to begin when the program asks for the number of players.
#[derive(Clone)]
pub struct Plan {
    pub(super) players: u8,
    pub(super) lineup: Lineup,
    /// Moves to be made for both sides, from the start.
    pub(super) script: Vec<Move>,
}

impl Plan {
    pub fn against_the_tape() -> Self {
        Self {
            players: 1,
            ..Self::for_two([None; 2])
        }
    }

    pub fn for_two(lineup: Lineup) -> Self {
        Self {
            players: 2,
            lineup,
            script: Vec::new(),
        }
    }
}

impl Othello {
    /// Has a game begun as soon as the program asks.
    pub fn plan(&mut self, plan: Plan) {
        self.plan = Some(plan);
    }

    /// Whether the program is asking for the number of players, and the user is to answer.
    pub fn awaits_answer(&self) -> bool {
        self.is_asking() && self.plan.is_none()
    }

    pub(super) fn player_of(&self, side: Side) -> Option<Computer> {
        self.lineup[usize::from(side == Side::Black)]
    }

    /// The position, while it is the turn of a person and no script is being played.
    pub(super) fn persons_turn(&self) -> Option<Game> {
        (self.game.turn())
            .filter(|game| self.player_of(game.to_move()).is_none() && !self.is_replaying())
    }

    /// The side that the user has, unless they have both or neither.
    pub(super) fn own_side(&self) -> Option<Side> {
        match self.lineup {
            [None, None] => (!self.game.has_two_players).then_some(Side::White),
            [None, Some(_)] => Some(Side::White),
            [Some(_), None] => Some(Side::Black),
            _ => None,
        }
    }

    /// Whether both sides are played by our opponents.
    pub(super) fn is_watched(&self) -> bool {
        self.lineup.iter().all(Option::is_some)
    }

    /// Who plays a side.
    pub(super) fn name_of(&self, side: Side) -> &'static str {
        match (self.player_of(side), self.own_side(), side) {
            (Some(computer), ..) => computer.name(),
            (_, Some(own), _) if own == side => "You",
            (_, Some(_), _) => "Computer",
            (.., Side::White) => "White",
            (.., Side::Black) => "Black",
        }
    }

    /// How a game of the user's against one opponent has ended.
    pub(super) fn outcome_of(&self, record: &Scoresheet) -> Option<Outcome> {
        let (own, [white, black]) = (self.own_side()?, record.score().map(u32::cast_signed));
        Some(Outcome {
            opponent: self
                .player_of(own.other())
                .map_or(TAPES_COMPUTER, Computer::name)
                .to_owned(),
            lead: if own == Side::White {
                white - black
            } else {
                black - white
            },
            game: crc32fast::hash(othello::write_transcript(record.moves()).as_bytes()),
        })
    }

    /// Gives the user's switches to the joystick of their colour. Two people who have no second
    /// pad may pass the first controls between them.
    pub fn route(&self, hands: &mut [HandInput; SOCKETS], has_second_pad: bool) {
        let is_shared = !has_second_pad && self.socket() == Some(1);
        let to = match self.lineup {
            _ if !self.game.expects_turn() => return,
            _ if self.is_replaying() => None,
            [None, None] if is_shared => Some(1),
            [None, None] => return,
            lineup => lineup.iter().position(Option::is_none),
        };
        let (pressed, held) = (
            hands[0].pressed | hands[1].pressed,
            hands[0].held | hands[1].held,
        );
        for (socket, hand) in hands[..2].iter_mut().enumerate() {
            let none = Switches::empty();
            (hand.pressed, hand.held) = if to == Some(socket) {
                (pressed, held)
            } else {
                (none, none)
            };
        }
    }

    /// Whether the moves of a record are being played on the console.
    pub fn is_replaying(&self) -> bool {
        !self.script.is_empty()
            || self
                .plan
                .as_ref()
                .is_some_and(|plan| !plan.script.is_empty())
    }

    /// Whether a game that the user has opened has been played to its end since the last call.
    pub fn take_replayed(&mut self) -> bool {
        !self.is_replaying() && std::mem::take(&mut self.is_opened)
    }

    /// Call after each frame: sets up the planned game, and makes the script's next move.
    pub(super) fn follow_plan(&mut self) {
        if self.is_asking() {
            (self.lineup, self.script) = Default::default();
        } else if self.game.expects_turn()
            && let Some(plan) = self.plan.take()
        {
            self.is_opened = !plan.script.is_empty();
            (self.lineup, self.script) = (plan.lineup, plan.script);
        }
        let is_due = self.game.turn().is_some() && self.playing.is_none();
        if !self.script.is_empty() && (is_due || self.is_over() || self.game.is_halted) {
            let next = self
                .game
                .record
                .as_ref()
                .filter(|_| is_due)
                .and_then(|record| {
                    let rest = self.script.strip_prefix(&record.usual_moves()[..])?;
                    Some(record.orient(*rest.first()?)).filter(|&it| record.now().allows(it))
                });
            match next {
                Some(choice) => self.make(choice),
                None => self.script.clear(),
            }
        }
    }
}

/// Does for our opponents what a companion cannot, since that goes back in time: it thinks.
#[derive(Default)]
pub struct Thinker {
    thought: Option<(Game, Task<Move>)>,
    /// The frame in which the question was last answered.
    answered_at: Option<u64>,
}

impl Thinker {
    /// Call at each tick.
    pub fn tick(&mut self, companion: &mut Othello, machine: &mut Machine, host: &mut dyn Host) {
        let frame = machine.console().frames();
        self.answered_at
            .take_if(|at| !companion.is_asking() || frame.abs_diff(*at) > ANSWER_FRAMES.into());
        if let Some(plan) = companion.plan.as_ref().filter(|_| companion.is_asking())
            && self.answered_at.is_none()
            && !machine.is_typing()
        {
            machine.queue_codes(&[b'0' + plan.players, basic::GO]);
            self.answered_at = Some(frame);
        }

        let turn = companion.game.turn().filter(|_| !companion.is_replaying());
        let turn = turn.and_then(|game| Some((game, companion.player_of(game.to_move())?)));
        self.thought
            .take_if(|thought| Some(thought.0) != turn.map(|it| it.0));
        let Some((game, Computer(opponent))) = turn else {
            return;
        };
        let think = || {
            let mut thought = opponent.think(game, host.date());
            (
                game,
                Task::start(host, move || thought.advance().ok_or(0.0)),
            )
        };
        if let Some(&choice) = self.thought.get_or_insert_with(think).1.result()
            && companion.playing.is_none()
        {
            companion.make(choice);
        }
    }
}
