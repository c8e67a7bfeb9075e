//! What the scene shows of a game: the marks on its board, and the panel beside it.

use othello::{Side, Square};
use referee::Phase;

use super::{Hint, Othello, cell_of, cell_played, disc_of, discs_on};
use crate::input::Command::{self, CopyMoves, NewGame, Pass, Redo, Review, TakeBack};
use crate::scene::{Corners, Disc, GamePanel, Marks, PushButton, Target};

impl Othello {
    pub(super) fn button(&self, command: Command) -> PushButton {
        let applies = self.obstacle(command).is_none();
        PushButton::new(command.label(), applies.then_some(Target::Do(command)))
    }

    /// Where the board is in the picture.
    pub fn corners(&self) -> Option<Corners> {
        let centre = |index: i32| self.game.watcher.square_centre(Square::at(index, index)?);
        Some(Corners([centre(0)?, centre(7)?]))
    }

    pub fn marks(&self, hint: Option<&Hint>, shows_legal: bool) -> Marks {
        let (game, turn) = (&self.game, self.persons_turn());
        let disc_on = |square| Some((cell_of(square), disc_of(turn?.board().get(square)?)));
        let last = (game.turn())
            .and(game.record.as_ref())
            .and_then(|it| it.moves().last());
        let legal = turn
            .filter(|_| shows_legal)
            .map(|it| it.legal_squares().iter());
        Marks {
            is_open: turn.is_some(),
            chosen: self
                .chosen()
                .and_then(|(side, choice)| Some((cell_played(choice)?, disc_of(side)))),
            covered: game.watcher.cursor().and_then(disc_on),
            last: last.copied().and_then(cell_played),
            legal: legal.into_iter().flatten().map(cell_of).collect(),
            scores: hint.map(Hint::scores).unwrap_or_default(),
        }
    }

    pub fn panel(&self, title: String) -> GamePanel {
        let (game, is_over) = (&self.game, self.is_over());
        let mut panel = GamePanel {
            title,
            ..GamePanel::default()
        };
        let Some(record) = game.moves() else {
            if self.awaits_answer() {
                "How many players?".clone_into(&mut panel.status);
                panel.buttons = vec![
                    PushButton::new("One player", Target::Answer(1)).urged(true),
                    PushButton::new("Two players", Target::Answer(2)),
                    PushButton::new("Other opponents", Target::Do(NewGame)),
                ];
            } else if is_over {
                panel.buttons = vec![self.button(NewGame).urged(true)];
            }
            return panel;
        };
        let commands = if is_over {
            [Review, NewGame, TakeBack, CopyMoves]
        } else if self.is_watched() {
            [Command::Pause, Review, NewGame, CopyMoves]
        } else {
            [Command::Hint, Pass, TakeBack, Redo]
        };
        let button = |it| {
            self.button(it)
                .urged(it == Review || (it == Pass && self.must_pass()))
        };
        let gap = (record.start().to_move() == Side::Black).then_some(None);
        let moves = record.moves().iter().map(|it| Some(it.to_string()));
        let [white, black] = record.score();
        GamePanel {
            scores: Some([
                (self.name_of(Side::White), white),
                (self.name_of(Side::Black), black),
            ]),
            to_move: match game.phase() {
                Phase::HumanTurn(side) => Some(disc_of(side)),
                _ => game.is_thinking().then_some(Disc::Black),
            },
            status: self.status(&record),
            moves: gap.into_iter().chain(moves).collect(),
            last_board: is_over.then(|| discs_on(record.now().board())),
            buttons: commands.map(button).to_vec(),
            ..panel
        }
    }
}
