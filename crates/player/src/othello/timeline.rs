//! The moments of a game that can be gone back to, and how a save state holds them.

use std::rc::Rc;

use astrocade::Switches;
use machine::{Machine, SaveState, Snapshot, Tape};
use othello::{Move, Side};
use referee::Phase;
use serde::{Deserialize, Serialize};

use super::follower::{Follower, TAKING_UP_FRAMES};
use super::scoresheet::Scoresheet;
use super::{Lineup, Othello};
use crate::library::Label;
use crate::session::Companion;

/// A moment at which a game's moves are known: the start of a person's turn, their move as soon as
/// it shows, or the end. A game is saved only at these, so never while it is being halted.
pub struct Checkpoint {
    snapshot: Snapshot,
    game: Follower,
    /// With any move that is still being drawn.
    moves: Scoresheet,
    is_over: bool,
}

impl Checkpoint {
    pub fn has_moves(&self) -> bool {
        !self.moves.moves().is_empty() || !self.moves.is_whole()
    }

    fn resumed(snapshot: Snapshot, moves: Scoresheet, has_two_players: bool) -> Rc<Self> {
        let mut game = Follower::default();
        (game.record, game.has_two_players) = (Some(moves.clone()), has_two_players);
        Rc::new(Self {
            snapshot,
            game,
            moves,
            is_over: false,
        })
    }
}

#[derive(Clone, Default)]
pub struct Timeline {
    /// The program as it asks for the number of players, where a new game starts.
    question: Option<Rc<Snapshot>>,
    /// The start of each of a person's turns so far.
    turns: Vec<Rc<Checkpoint>>,
    latest: Option<Rc<Checkpoint>>,
    /// Where each take-back came from, the latest last.
    undone: Vec<Rc<Checkpoint>>,
}

/// A game in a save state's note, as MessagePack with field names. A new field needs a default.
/// The state's earlier moments are the question, the turns and what was undone, in that order.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Note {
    record: Option<Scoresheet>,
    has_two_players: bool,
    lineup: Lineup,
    has_question: bool,
    turns: Vec<Scoresheet>,
    undone: Vec<Scoresheet>,
}

impl Timeline {
    /// Call after each frame.
    pub fn observe(&mut self, game: &mut Follower, machine: &Machine) {
        let phase = game.phase();
        if phase == Phase::AskingPlayers {
            let question = self.question.take().filter(|_| game.age > 0);
            *self = Self::default();
            self.question = question.or_else(|| Some(machine.snapshot().into()));
        } else if game.is_left() {
            (self.latest, self.question) = (
                None,
                self.question
                    .take()
                    .filter(|_| self.latest.is_none() && !game.is_halted),
            );
        }
        let (is_turn, is_over) = (game.turn().is_some(), phase == Phase::GameOver);
        let is_known =
            is_turn || is_over || (game.is_present() && game.watcher.move_under_way().is_some());
        let Some(moves) = is_known.then(|| game.moves()).flatten() else {
            return;
        };
        let is_latest = self
            .latest
            .as_ref()
            .is_some_and(|it| it.moves == moves && it.is_over == is_over);
        let is_new_turn = is_turn && self.turns.last().is_none_or(|it| it.moves != moves);
        // A key that is being pressed may be HALT.
        if (is_latest && !is_new_turn)
            || (!is_over && (machine.is_typing() || game.look_for_halt(machine)))
        {
            return;
        }
        let (snapshot, game) = (machine.snapshot(), game.clone());
        let checkpoint = Rc::new(Checkpoint {
            snapshot,
            game,
            moves,
            is_over,
        });
        if !is_latest {
            self.undone.clear();
        }
        self.turns
            .retain(|turn| checkpoint.moves.follows(&turn.moves));
        self.turns.extend(is_new_turn.then(|| checkpoint.clone()));
        self.latest = Some(checkpoint);
    }

    pub fn can_redo(&self) -> bool {
        self.latest.is_some() && !self.undone.is_empty()
    }
}

impl Othello {
    /// The moment at which the game on the screen is saved.
    pub fn checkpoint(&self) -> Option<Rc<Checkpoint>> {
        self.timeline.latest.clone()
    }

    /// The last turn that a person has played, or the present one if their move is on its way.
    pub(super) fn turn_before(&self) -> Option<usize> {
        let latest = self
            .timeline
            .latest
            .as_ref()
            .filter(|_| !self.is_replaying())?;
        let is_moving = self.game.turn().is_none() || self.is_moving();
        let is_own = |turn: &Checkpoint| self.player_of(turn.moves.now().to_move()).is_none();
        (self.timeline.turns.iter())
            .rposition(|turn| is_own(turn) && (is_moving || turn.moves != latest.moves))
    }

    pub fn take_back(&mut self, machine: &mut Machine) {
        if let Some(index) = self.turn_before() {
            let Timeline {
                turns,
                latest,
                undone,
                ..
            } = &mut self.timeline;
            let turn = turns[index].clone();
            undone.extend(latest.take().filter(|latest| latest.moves != turn.moves));
            turns.truncate(index + 1);
            self.restore(turn, machine);
        }
    }

    /// The last turn at or before the position after so many moves, and the moves to that position.
    fn way_to(&self, moves: usize) -> Option<(usize, Vec<Move>)> {
        let record = self
            .reviewable()
            .filter(|it| !it.after(moves).is_over() && self.timeline.latest.is_some())?;
        let script = record.usual_moves().get(..moves)?.to_vec();
        let leads_there = |turn: &Rc<Checkpoint>| {
            record.follows(&turn.moves) && turn.moves.moves().len() <= moves
        };
        Some((self.timeline.turns.iter().rposition(leads_there)?, script))
    }

    pub fn can_play_from(&self, moves: usize) -> bool {
        self.way_to(moves).is_some()
    }

    /// Another game, which goes on from the position after so many moves. Of a game that was
    /// watched, the user takes the side that is to move.
    pub fn play_from(&self, moves: usize, machine: &Machine) -> Option<(Machine, Self)> {
        let ((turn, script), side) = (
            self.way_to(moves)?,
            self.reviewable()?.after(moves).to_move(),
        );
        let (mut machine, mut branch) = (machine.clone(), self.clone());
        if self.is_watched() {
            branch.lineup[usize::from(side == Side::Black)] = None;
        }
        branch.timeline.turns.truncate(turn + 1);
        branch.timeline.undone.clear();
        branch.restore(self.timeline.turns[turn].clone(), &mut machine);
        branch.script = script;
        Some((machine, branch))
    }

    pub fn redo(&mut self, machine: &mut Machine) {
        if let Some(checkpoint) = self.timeline.undone.pop() {
            self.restore(checkpoint, machine);
        }
    }

    fn restore(&mut self, checkpoint: Rc<Checkpoint>, machine: &mut Machine) {
        machine.restore_console(&checkpoint.snapshot);
        self.game = checkpoint.game.clone();
        self.timeline.latest = Some(checkpoint);
        self.let_go();
        self.timeline.observe(&mut self.game, machine);
        self.take_up(machine);
    }

    /// Runs on, unseen, until a game that has come out of a state is understood again.
    pub fn take_up(&mut self, machine: &mut Machine) {
        for hand in &mut machine.console_mut().controls_mut().hands {
            hand.switches = Switches::empty();
        }
        for _ in 0..TAKING_UP_FRAMES {
            if self.game.phase() != Phase::NoGame {
                return;
            }
            machine.step();
            self.observe(machine);
        }
    }

    /// A machine on which the same program asks for the number of players again.
    pub fn new_game(&self, machine: &Machine) -> Option<Machine> {
        let mut machine = machine.clone();
        machine.restore_console(self.timeline.question.as_ref()?);
        machine.cancel_typing();
        Some(machine)
    }

    /// The tape that was in the deck when the game was first seen.
    pub fn tape<'a>(&'a self, machine: &'a Machine) -> Option<&'a Tape> {
        let first = self.timeline.turns.first();
        first.map_or(machine.deck().tape(), |turn| turn.snapshot.tape())
    }

    /// The machine as it is to be saved, and its state with the game's moves and the way back.
    pub fn save(&self, machine: &Machine) -> (Machine, SaveState) {
        let Timeline {
            question,
            turns,
            latest,
            undone,
        } = &self.timeline;
        let mut machine = machine.clone();
        let Some(latest) = latest else {
            let state = SaveState::of(&machine);
            return (machine, state);
        };
        machine.restore_console(&latest.snapshot);
        let moves_at =
            |moments: &[Rc<Checkpoint>]| moments.iter().map(|it| it.moves.clone()).collect();
        let note = Note {
            record: Some(latest.moves.clone()),
            has_two_players: self.game.has_two_players,
            lineup: self.lineup,
            has_question: question.is_some(),
            turns: moves_at(turns),
            undone: moves_at(undone),
        };
        let mut state = SaveState::of(&machine);
        state.note = rmp_serde::to_vec_named(&note).expect("a note is plain data");
        state.earlier.extend(question.as_deref().cloned());
        state
            .earlier
            .extend(turns.iter().chain(undone).map(|it| it.snapshot.clone()));
        (machine, state)
    }

    /// The companion for the machine of a state.
    pub fn resume(state: &SaveState, machine: &mut Machine) -> Self {
        let note: Note = rmp_serde::from_slice(&state.note).unwrap_or_default();
        let mut companion = Self::default();
        let Some(record) = note.record else {
            return companion;
        };
        let mut earlier = state.earlier.iter().cloned();
        let question = note
            .has_question
            .then(|| earlier.next())
            .flatten()
            .map(Rc::new);
        let resumed =
            |(moves, snapshot)| Checkpoint::resumed(snapshot, moves, note.has_two_players);
        let turns = note
            .turns
            .into_iter()
            .zip(&mut earlier)
            .map(resumed)
            .collect();
        let undone = note.undone.into_iter().zip(earlier).map(resumed).collect();
        let latest = resumed((record, state.snapshot.clone()));
        (companion.game, companion.lineup) = (latest.game.clone(), note.lineup);
        companion.timeline = Timeline {
            question,
            turns,
            latest: Some(latest),
            undone,
        };
        companion.take_up(machine);
        companion
    }

    /// Writes on a label how the game stands.
    pub fn mark(&self, label: &mut Label) {
        let latest = self.timeline.latest.as_ref();
        let finished = latest.filter(|it| it.is_over && it.has_moves());
        label.standing = latest
            .map(|it| self.describe(&it.moves, it.is_over))
            .unwrap_or_default();
        (label.is_finished, label.outcome) = (
            finished.is_some(),
            finished.and_then(|it| self.outcome_of(&it.moves)),
        );
    }

    /// The game's moves, with those that can be redone.
    pub fn furthest_moves(&self) -> Vec<String> {
        let latest = self.timeline.latest.as_ref();
        let furthest = latest.map(|latest| self.timeline.undone.first().unwrap_or(latest));
        furthest
            .iter()
            .flat_map(|it| it.moves.moves())
            .map(ToString::to_string)
            .collect()
    }
}
