//! Games as text: copied and exported, and opened to be played again on the console.

use othello::{Board, GameRecord, Move, Rules, Side};
use tape::Item;

use super::scoresheet::Scoresheet;
use super::{Othello, Plan};

/// A year of tournament games takes a quarter of this.
const LARGEST_FILE: usize = 4 << 20;

/// A game out of a file.
pub struct Recorded {
    pub title: String,
    pub plan: Plan,
    /// Black began, so here the colours are changed and the board is mirrored.
    pub is_mirrored: bool,
}

/// Whether a file holds games of Othello, which the player replays when it is opened.
pub fn holds_games(item: &Item) -> bool {
    file_of(item).is_some()
}

fn file_of(item: &Item) -> Option<Vec<u8>> {
    let file = (!item.is_audio()).then(|| item.read(LARGEST_FILE).ok())??;
    let first = othello::read_games(&file[..], basic::decode_text, None).next()?;
    // A line of a listing may happen to name a square.
    let is_listing = || basic::lint(&file).is_ok_and(|it| it.used > 0 && !it.has_errors());
    (first.is_ok_and(|it| !it.moves().is_empty()) && !is_listing()).then_some(file)
}

impl Recorded {
    /// The games in a file, up to the first that cannot be read and why not. None if it is no such
    /// file.
    pub fn all_in(item: &Item) -> Option<(Vec<Self>, Option<String>)> {
        let file = file_of(item)?;
        let games = othello::read_games(&file[..], basic::decode_text, None);
        let mut found = Vec::new();
        for (number, game) in (1..).zip(games) {
            match game {
                Ok(game) if game.start().board() == Board::OPENING => {
                    found.push(Self::of(number, &game));
                }
                Ok(_) => {
                    return Some((
                        found,
                        Some(format!(
                            "game {number} does not begin from the opening position"
                        )),
                    ));
                }
                Err(error) => return Some((found, Some(error.to_string()))),
            }
        }
        Some((found, None))
    }

    fn of(number: usize, record: &GameRecord) -> Self {
        let mut script: Vec<Move> = record.moves_from_white().collect();
        let mut game = script
            .iter()
            .fold(othello::Game::new(Rules::OJello), |game, &it| {
                game.after(it)
            });
        // Elsewhere a game ends by itself when neither side can move.
        while !game.is_over()
            && game.legal_squares().is_empty()
            && game
                .board()
                .legal_squares(game.to_move().other())
                .is_empty()
        {
            script.push(Move::Pass);
            game = game.after(Move::Pass);
        }
        let [black, white] =
            [Side::Black, Side::White].map(|side| record.last_board().discs(side).len());
        Self {
            title: format!("Game {number}: Black {black}, White {white}"),
            plan: Plan {
                script,
                ..Plan::for_two([None; 2])
            },
            is_mirrored: record.start().to_move() == Side::Black,
        }
    }
}

impl Othello {
    /// The game on the screen, or else the last one, if its moves are known from its start.
    fn whole_game(&self) -> Option<&Scoresheet> {
        (self.game.record.as_ref()).filter(|it| it.is_whole() && !it.moves().is_empty())
    }

    pub fn transcript(&self) -> Option<String> {
        Some(othello::write_transcript(self.whole_game()?.moves()))
    }

    pub fn pgn(&self) -> Option<String> {
        let names = [Side::White, Side::Black].map(|side| self.name_of(side));
        Some(othello::write_pgn(&self.whole_game()?.usual_moves(), names))
    }
}
