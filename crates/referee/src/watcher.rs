//! Follows a game from the picture, touching nothing.

use machine::Machine;
use othello::{Game, Move, Side, Square};
use serde::{Deserialize, Serialize};

use crate::blink::Blink;
use crate::eye::Eye;
use crate::fault::Fault;
use crate::followed::FollowedGame;
use crate::judge::Turn;
use crate::move_log::MoveLog;

/// The frames for which the grid must be gone before the game is taken to be.
const GONE_AFTER: u32 = 6;
/// The frames after `GAME OVER` within which the last scores must be printed.
const LAST_SCORES_BY: u32 = 120;
/// A program that reads a stick in this many frames without a turn being seen may have its cursor
/// out of sight,
const READS_OF_A_LOST_CURSOR: u32 = 20;
/// and after this many it is not understood.
const MOST_READS_UNEXPLAINED: u32 = 240;

/// What the program is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// No game of O-Jello is on the screen.
    NoGame,
    /// It asks `HOW MANY PLAYERS?`.
    AskingPlayers,
    /// It waits for a person's move.
    HumanTurn(Side),
    /// The computer is looking for its move. This ends as soon as its piece or `PASS` appears.
    Thinking,
    /// A move is being drawn.
    Moving,
    /// It shows `GAME OVER`.
    GameOver,
}

/// Follows a game of O-Jello and holds it to the rules. It can take one up in the middle, and is
/// cheap to clone.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Watcher {
    pub(crate) eye: Eye,
    pub(crate) followed: Option<FollowedGame>,
    #[serde(skip)]
    pub(crate) fault: Option<Fault>,
    /// Known once joystick 2 has had a turn, unless a tester says so first.
    pub(crate) has_two_players: bool,
    /// Whether a tester has asked for a game against the computer.
    pub(crate) has_computer: bool,
    frames_gone: u32,
    frames_over: u32,
    reads_unexplained: u32,
}

/// The socket of a side's joystick, from 0.
pub(crate) fn socket_of(side: Side) -> usize {
    usize::from(side == Side::Black)
}

impl Watcher {
    /// Takes in a frame. Call it after every one; after a gap it starts afresh.
    pub fn observe(&mut self, machine: &Machine) {
        let has_gap = machine.console().frames() != self.eye.frame + 1;
        if self.eye.grid.is_some() && (has_gap || self.frames_gone > GONE_AFTER) {
            *self = Self::default();
        }
        self.eye.observe(machine);
        let Some(grid) = self.eye.grid else { return };
        let is_shown = grid.is_shown(&self.eye.bitmap);
        self.frames_gone = if is_shown { 0 } else { self.frames_gone + 1 };
        let was_read = self.eye.last_read == self.eye.frame;
        self.reads_unexplained += u32::from(was_read && !self.is_listening());
        if let Some(followed) = self.followed.as_mut().filter(|followed| !followed.is_over) {
            followed.observe(&self.eye);
        }
        let fault = if self.eye.shows_game_over {
            self.end_game()
        } else if was_read
            && !self.is_listening()
            && let Some(cursor) = self.eye.steady_cursor().cloned()
        {
            self.begin_turn(&cursor)
        } else {
            None
        };
        self.fault = self.fault.take().or(fault);
    }

    /// What the program is doing.
    pub fn phase(&self) -> Phase {
        match &self.followed {
            _ if self.eye.shows_game_over => Phase::GameOver,
            None if self.eye.shows_question => Phase::AskingPlayers,
            None => Phase::NoGame,
            Some(FollowedGame { log: Some(log), .. })
                if !log.showed_oops() || log.showed_flip() || log.showed_pass() =>
            {
                if !self.has_two_players && log.is_thinking() {
                    Phase::Thinking
                } else {
                    Phase::Moving
                }
            }
            Some(followed) => Phase::HumanTurn(followed.game.to_move()),
        }
    }

    /// The person's move, from when the program begins to show it until the next turn, at which
    /// it joins the [turns](Watcher::turns).
    pub fn move_under_way(&self) -> Option<Move> {
        let followed = self.followed.as_ref()?;
        let log = followed
            .log
            .as_ref()
            .filter(|log| log.showed_flip() || log.showed_pass())?;
        log.attempt.filter(|&attempt| followed.game.allows(attempt))
    }

    /// What the person has tried, legal or not, from when the program begins to answer until the
    /// next turn.
    pub fn answered_attempt(&self) -> Option<Move> {
        let log = self.log()?;
        let is_answered = log.showed_flip() || log.showed_pass() || log.showed_oops();
        log.attempt.filter(|_| is_answered)
    }

    /// The square that the cursor is on during a person's turn, unless it is off the board.
    pub fn cursor(&self) -> Option<Square> {
        self.turn()?.cursor.square()
    }

    /// The socket, 0 or 1, of the person whose turn it is.
    pub fn socket(&self) -> Option<usize> {
        self.turn()
            .map(|followed| socket_of(followed.game.to_move()))
    }

    /// The game as it stood at the start of the latest turn of a person, or at the end. Its board
    /// is then whole, though `GAME OVER` covers its middle.
    pub fn game(&self) -> Option<Game> {
        self.followed.as_ref().map(|followed| followed.game)
    }

    /// The moves and passes of either side that it has seen in this game. More are added when a
    /// person's turn begins, and at the end.
    pub fn turns(&self) -> &[Turn] {
        self.followed
            .as_ref()
            .map_or(&[], |followed| &followed.turns)
    }

    /// Whether Black is a person, which shows once joystick 2 has had a turn.
    pub fn has_two_players(&self) -> bool {
        self.has_two_players
    }

    /// White's and Black's scores as they are printed, if both can be read.
    pub fn scores(&self) -> Option<[u32; 2]> {
        let [white, black] = self.eye.margins.scores;
        Some([white?, black?])
    }

    /// The middle of a square, in the picture's 160 by 102 pixels.
    pub fn square_centre(&self, square: Square) -> Option<(usize, usize)> {
        self.eye.grid.map(|grid| grid.centre(square))
    }

    /// The rule that the program has broken since the last call, if any.
    pub fn take_complaint(&mut self) -> Option<String> {
        self.take_fault().map(|fault| fault.to_string())
    }

    /// The same, with its kind and its boards.
    pub fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }

    pub(crate) fn unfinished_game(&self) -> Option<Game> {
        let followed = self.followed.as_ref()?;
        (!followed.is_over).then_some(followed.game)
    }

    fn turn(&self) -> Option<&FollowedGame> {
        self.followed
            .as_ref()
            .filter(|_| matches!(self.phase(), Phase::HumanTurn(_)))
    }

    /// Whether the program is in its cursor loop, and the trigger has not been pulled.
    pub(crate) fn is_listening(&self) -> bool {
        self.unfinished_game().is_some() && self.log().is_none() && !self.eye.shows_game_over
    }

    /// Whether the program seems to be in its cursor loop, though no game could be taken up.
    pub(crate) fn has_lost_cursor(&self) -> bool {
        self.followed.is_none() && self.reads_unexplained > READS_OF_A_LOST_CURSOR
    }

    /// Whether there is a board on which a turn is under way or can be expected. While there is
    /// none, [`Taps`](crate::Taps) does no more than a [`machine::Latch`].
    pub fn expects_turn(&self) -> bool {
        self.eye.grid.is_some()
            && !self.eye.shows_game_over
            && self.reads_unexplained < MOST_READS_UNEXPLAINED
    }

    pub(crate) fn log(&self) -> Option<&MoveLog> {
        self.followed.as_ref()?.log.as_ref()
    }

    /// Whether the program has been seen to take the trigger. That it has read the socket proves
    /// nothing, for it may have asked only for the stick.
    pub(crate) fn has_seen_answer(&self) -> bool {
        self.log().is_some_and(MoveLog::showed_answer) || self.eye.shows_game_over
    }

    fn begin_turn(&mut self, cursor: &Blink) -> Option<Fault> {
        self.has_two_players |= cursor.side() == Some(Side::Black);
        let fault = if let Some(followed) = &mut self.followed {
            followed.begin_turn(&self.eye, cursor, !self.has_two_players)
        } else {
            self.followed = FollowedGame::take_up(&self.eye, cursor);
            None
        };
        if self.followed.is_some() {
            self.reads_unexplained = 0;
        }
        fault
    }

    fn end_game(&mut self) -> Option<Fault> {
        self.frames_over = self.frames_over.saturating_add(1);
        let is_overdue = self.frames_over > LAST_SCORES_BY;
        (self.followed.as_mut()?).end(&self.eye, is_overdue, !self.has_two_players)
    }
}
