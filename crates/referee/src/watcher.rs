//! Follows a game from the picture, touching nothing.

use astrocade::Switches;
use othello::{Board, Game, Move, Player, Rules, Side, Square, Squares};

use crate::blink::Blink;
use crate::episode::Episode;
use crate::eye::Eye;
use crate::fault::{Fault, FaultKind, scores_of};
use crate::grid::Spot;
use crate::judge::{Outcome, Ruling, Turn, judge};
use crate::looks::{Look, Looks};
use machine::Machine;

/// The frames for which the grid must be gone before the game is taken to be.
const GONE_AFTER: u32 = 6;
/// The frames after `GAME OVER` within which the last scores must be printed.
const LAST_SCORES_BY: u32 = 120;
/// A program that reads a stick in this many frames and shows no cursor is not understood.
const MOST_READS_UNEXPLAINED: u32 = 240;

/// What the program is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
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

/// Follows a game of O-Jello and holds it to the rules. It can take one up in the middle.
#[derive(Clone, Default)]
pub struct Watcher {
    pub(super) eye: Eye,
    pub(super) play: Option<Play>,
    pub(super) fault: Option<Fault>,
    /// Known once joystick 2 has had a turn, unless the check says so first.
    pub(super) has_two_players: bool,
    frames_gone: u32,
    frames_over: u32,
    reads_unexplained: u32,
}

/// The socket of a side's joystick, from 0.
pub(super) fn socket_of(side: Side) -> usize {
    usize::from(side == Side::Black)
}

/// A game under way.
#[derive(Clone)]
pub(super) struct Play {
    looks: Looks,
    /// The rules' game, with the board as it was last read.
    pub game: Game,
    pub turns: Vec<Turn>,
    /// `None` while the program waits for the trigger, and at the end.
    pub episode: Option<Episode>,
    pub is_over: bool,
    cursor: Option<Spot>,
    /// Where the cursor was at rest, until the stick or the trigger was read.
    aim: Option<Spot>,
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
        if let Some(play) = self.play.as_mut().filter(|play| !play.is_over) {
            play.observe(&self.eye);
        }
        if self.eye.shows_game_over {
            self.frames_over += 1;
            self.end_game();
        } else if was_read
            && !self.is_listening()
            && let Some(cursor) = self.eye.steady_cursor().cloned()
        {
            self.begin_turn(&cursor);
        }
    }

    /// What the program is doing.
    pub fn phase(&self) -> Phase {
        match &self.play {
            _ if self.eye.shows_game_over => Phase::GameOver,
            None if self.eye.shows_question => Phase::AskingPlayers,
            None => Phase::NoGame,
            Some(Play {
                episode: Some(episode),
                ..
            }) if !episode.showed_oops() || episode.showed_flip() || episode.showed_pass() => {
                if !self.has_two_players && episode.is_thinking() {
                    Phase::Thinking
                } else {
                    Phase::Moving
                }
            }
            Some(play) => Phase::HumanTurn(play.game.to_move()),
        }
    }

    /// Where the person whose turn it is may play, in order from a1.
    pub fn legal_squares(&self) -> Vec<Square> {
        self.turn()
            .map_or(Squares::NONE, |play| play.game.legal_squares())
            .iter()
            .collect()
    }

    /// The strongest player's move for that person, unless they must pass.
    pub fn hint(&self) -> Option<Square> {
        match Player::Mobility.choose(self.turn()?.game, 0) {
            Move::Place(square) => Some(square),
            Move::Pass => None,
        }
    }

    /// The square that the cursor is on during a person's turn, unless it is off the board.
    pub fn cursor(&self) -> Option<Square> {
        self.turn()?.cursor?.square()
    }

    /// The socket, 0 or 1, of the person whose turn it is.
    pub fn socket(&self) -> Option<usize> {
        self.turn().map(|play| socket_of(play.game.to_move()))
    }

    /// The game as it stood at the start of the latest turn of a person, or at the end.
    pub fn game(&self) -> Option<Game> {
        self.play.as_ref().map(|play| play.game)
    }

    /// The board of that game. At the end it is whole, though `GAME OVER` covers its middle.
    pub fn board(&self) -> Option<Board> {
        self.game().map(Game::board)
    }

    /// The moves and passes of either side that it has seen in this game. More are added when a
    /// person's turn begins, and at the end.
    pub fn turns(&self) -> &[Turn] {
        self.play.as_ref().map_or(&[], |play| &play.turns)
    }

    /// Whether Black is a person, which shows once joystick 2 has had a turn.
    pub fn has_two_players(&self) -> bool {
        self.has_two_players
    }

    /// The middle of a square, in the picture's 160 by 102 pixels.
    pub fn square_centre(&self, square: Square) -> Option<(usize, usize)> {
        self.eye.grid.map(|grid| grid.centre(square))
    }

    /// How many [`turns`](Self::turns) there are.
    pub fn turns_played(&self) -> u32 {
        self.turns().len() as u32
    }

    /// The rule that the program has broken since the last call, if any.
    pub fn take_complaint(&mut self) -> Option<String> {
        self.fault.take().map(|fault| fault.to_string())
    }

    fn turn(&self) -> Option<&Play> {
        self.play
            .as_ref()
            .filter(|_| matches!(self.phase(), Phase::HumanTurn(_)))
    }

    /// Whether the program is in its cursor loop, and the trigger has not been pulled.
    pub(super) fn is_listening(&self) -> bool {
        self.play
            .as_ref()
            .is_some_and(|play| play.episode.is_none() && !play.is_over)
            && !self.eye.shows_game_over
    }

    /// Whether there is a board on which a turn is under way or can be expected. While there is
    /// none, [`Taps`](crate::Taps) does no more than a [`machine::Latch`].
    pub fn expects_turn(&self) -> bool {
        self.eye.grid.is_some()
            && !self.eye.shows_game_over
            && self.reads_unexplained < MOST_READS_UNEXPLAINED
    }

    pub(super) fn episode(&self) -> Option<&Episode> {
        self.play.as_ref()?.episode.as_ref()
    }

    fn begin_turn(&mut self, cursor: &Blink) {
        let listens_to = match cursor.sockets {
            [true, false] => Some(Side::White),
            [false, true] => Some(Side::Black),
            _ => None,
        };
        self.has_two_players |= listens_to == Some(Side::Black);
        let Some(play) = &mut self.play else {
            self.play = Play::take_up(&self.eye, cursor, listens_to.unwrap_or(Side::White));
            self.reads_unexplained *= u32::from(self.play.is_none());
            return;
        };
        let Some(episode) = play.episode.take() else {
            return;
        };
        let known = episode.lasting_board();
        let outcomes = readings(&self.eye, play.looks, cursor, known)
            .into_iter()
            .map(|board| Outcome {
                board,
                scores: cursor.spot.square().map(|_| self.eye.margins.scores),
                is_over: false,
                listens_to,
                has_computer: !self.has_two_players,
            });
        let mut fault = play.rule(&episode, &outcomes.collect::<Vec<_>>());
        let is_smudged = |&square: &Square| {
            cursor.spot != square.into() && play.looks.of(self.eye.pixels(square)) == Look::Other
        };
        if let Some(square) = Squares::ALL.iter().find(is_smudged) {
            let smudge = Fault::new(
                FaultKind::WrongFlips,
                format!("{square} is neither empty nor a piece"),
            );
            fault.get_or_insert(
                smudge.showing(play.game.board(), play.game.board().with(square, None)),
            );
        }
        (play.cursor, play.aim) = (Some(cursor.spot), Some(cursor.spot));
        self.fault = self.fault.take().or(fault);
        self.reads_unexplained = 0;
    }

    fn end_game(&mut self) {
        let scores = self.eye.margins.scores;
        let is_complete = |episode: &mut Episode| {
            scores == scores_of(episode.latest) || self.frames_over > LAST_SCORES_BY
        };
        let Some(play) = &mut self.play else { return };
        let Some(episode) = play.episode.take_if(is_complete) else {
            return;
        };
        let outcome = Outcome {
            board: episode.latest,
            scores: Some(scores),
            is_over: true,
            listens_to: None,
            has_computer: !self.has_two_players,
        };
        let fault = play.rule(&episode, &[outcome]);
        play.is_over = true;
        self.fault = self.fault.take().or(fault);
    }
}

impl Play {
    fn take_up(eye: &Eye, cursor: &Blink, to_move: Side) -> Option<Self> {
        let looks = Looks::learn(eye, cursor.spot.square())?;
        let boards = readings(eye, looks, cursor, Board::default());
        let is_opening =
            |board: &&Board| [Board::OPENING, Board::OPENING.mirrored()].contains(board);
        let fits_scores = |board: &&Board| scores_of(**board) == eye.margins.scores;
        let board = boards
            .iter()
            .find(is_opening)
            .or(boards.iter().find(fits_scores))
            .or(boards.first())?;
        Some(Self {
            looks,
            game: Game::from_position(Rules::OJello, *board, to_move),
            turns: Vec::new(),
            episode: None,
            is_over: false,
            cursor: Some(cursor.spot),
            aim: Some(cursor.spot),
        })
    }

    fn observe(&mut self, eye: &Eye) {
        if let Some(episode) = &mut self.episode {
            episode.observe(eye, self.looks);
            return;
        }
        // Off the board, a change may be a message and not the cursor.
        if let Some(blink) = eye
            .blink
            .as_ref()
            .filter(|blink| blink.has_returned || blink.spot.square().is_some())
        {
            self.cursor = Some(blink.spot);
        }
        let read = eye
            .read
            .into_iter()
            .flatten()
            .fold(Switches::empty(), Switches::union);
        if let Some(blink) = eye.steady_cursor() {
            self.aim = Some(blink.spot);
        } else if !(read - Switches::TRIGGER).is_empty() {
            self.aim = None;
        }
        if read.contains(Switches::TRIGGER) {
            let attempt = self.aim.map(Spot::as_move);
            let mut episode = Episode::new(self.game, attempt, eye);
            episode.observe(eye, self.looks);
            self.episode = Some(episode);
        }
    }

    /// Takes the reading of the screen, and the attempt, that fit the rules best. It complains only
    /// if it knows what was tried. Either way the game goes on from what the screen shows.
    fn rule(&mut self, episode: &Episode, outcomes: &[Outcome]) -> Option<Fault> {
        let certain = episode.attempt.filter(|_| !episode.is_muddled);
        let possible = episode
            .before
            .legal_squares()
            .iter()
            .map(Move::Place)
            .chain([Move::Pass]);
        let attempts: Vec<Move> =
            certain.map_or_else(|| possible.collect(), |attempt| vec![attempt]);
        let rulings = outcomes.iter().flat_map(|&outcome| {
            let is_possible = move |attempt: &&Move| match attempt {
                Move::Place(square) => certain.is_some() || outcome.board.get(*square).is_some(),
                Move::Pass => true,
            };
            attempts
                .iter()
                .filter(is_possible)
                .map(move |&attempt| (judge(episode, attempt, outcome), outcome))
        });
        let (Ruling { turns, game, fault }, outcome) =
            rulings.min_by_key(|(ruling, _)| ruling.fault.is_some())?;
        self.turns.extend(turns);
        self.game = match fault {
            None => game,
            Some(_) => Game::from_position(
                Rules::OJello,
                outcome.board,
                outcome.listens_to.unwrap_or(game.to_move()),
            ),
        };
        fault.filter(|_| certain.is_some())
    }
}

/// The boards that the screen may be showing, the likeliest first. They differ under the cursor,
/// which can look like a piece on an empty square, and like an empty square on a piece.
fn readings(eye: &Eye, looks: Looks, cursor: &Blink, known: Board) -> Vec<Board> {
    let read = |board, square| looks.of(eye.pixels(square)).put(board, square);
    let board = Squares::ALL.iter().fold(known, read);
    let Some(square) = cursor.spot.square() else {
        return vec![board];
    };
    let shown = cursor.looks.iter().map(|&pixels| looks.of(pixels));
    let mut boards: Vec<Board> = shown
        .filter(|&look| look != Look::Other)
        .map(|look| look.put(board, square))
        .collect();
    boards.push(board.with(square, known.get(square)));
    boards.sort_by_key(|board| board.get(square) != known.get(square));
    // What was known counts only if the square still shows it at times.
    if boards.len() > 1 && boards[0] != boards[1] {
        boards.remove(0);
    }
    boards.dedup();
    boards
}
