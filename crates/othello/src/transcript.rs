//! Games as people write them down.

use crate::{Error, Game, Move, Rules, Square};

/// The moves of a game as O-Jello plays it, with every pass written out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Transcript {
    moves: Vec<Move>,
}

impl Transcript {
    /// The moves, legal under [`Rules::OJello`] and reaching its end. A game that was written
    /// with Black moving first is mirrored, and one that stops short ends in two passes.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Fails with the index of the first move that the rules forbid.
    fn replay(written: &[Move]) -> Result<Self, usize> {
        let mut game = Game::new(Rules::OJello);
        let mirror = written.first().is_some_and(|&first| !game.allows(first));
        let mut moves = Vec::new();
        for (index, &choice) in written.iter().enumerate() {
            let choice = if mirror { choice.mirrored() } else { choice };
            if choice == Move::Pass && game.is_over() {
                continue;
            }
            let pass_is_implied = choice != Move::Pass && game.legal_squares().is_empty();
            for choice in pass_is_implied
                .then_some(Move::Pass)
                .into_iter()
                .chain([choice])
            {
                game.play(choice).map_err(|_| index)?;
                moves.push(choice);
            }
        }
        while game.play(Move::Pass).is_ok() {
            moves.push(Move::Pass);
        }
        Ok(Self { moves })
    }
}

/// Reads one game a line: `f5d6c3`, `F5 D6 C3` or `1. f5 d6 2. c3`, with or without `pass`.
///
/// In a table, the cells that hold no moves are skipped. So are blank lines, comments after `#`,
/// and lines without moves, such as titles and headers.
pub fn read_transcripts(text: &str) -> Result<Vec<Transcript>, Error> {
    read_games(text, Transcript::replay)
}

/// One game as a line that [`read_transcripts`] reads back: `e3 f3 pass c5`. Every pass is written,
/// since in O-Jello one need not have been forced.
pub fn write_transcript(moves: &[Move]) -> String {
    let words: Vec<_> = moves.iter().map(Move::to_string).collect();
    words.join(" ")
}

/// Gives the moves of each line to `replay`, which fails with the index of one that is illegal.
pub(crate) fn read_games<T>(
    text: &str,
    replay: impl Fn(&[Move]) -> Result<T, usize>,
) -> Result<Vec<T>, Error> {
    let text = text.replace("\r\n", "\n");
    let mut games = Vec::new();
    for (line, text) in (1..).zip(text.split(['\n', '\r'])) {
        let at = |index: usize, cause| Error::Transcript {
            line,
            number: index + 1,
            cause: Box::new(cause),
        };
        let moves = read_line(text).map_err(|(index, word)| at(index, Error::NotASquare(word)))?;
        if moves.iter().any(|&choice| choice != Move::Pass) {
            let game = replay(&moves);
            games.push(game.map_err(|index| at(index, Error::Illegal(moves[index])))?);
        }
    }
    if games.is_empty() {
        return Err(Error::NoGames);
    }
    Ok(games)
}

/// Fails with the index and text of a word that stands among moves and is none.
fn read_line(line: &str) -> Result<Vec<Move>, (usize, String)> {
    let line = line.split('#').next().unwrap_or_default();
    let mut moves = Vec::new();
    for cell in line.split(['\t', ',', ';', '|', ':']) {
        let words: Vec<_> = words(cell).collect();
        // A name or a title has no square in it; a mistyped move has a letter and then a digit.
        if words
            .iter()
            .any(|word| word.parse::<Square>().is_ok() || is_mistyped(word))
        {
            for word in words {
                moves.push(read_move(word).ok_or_else(|| (moves.len(), word.to_owned()))?);
            }
        } else if words.iter().all(|word| read_move(word).is_some()) {
            moves.extend(words.iter().map(|_| Move::Pass));
        }
    }
    Ok(moves)
}

/// Each run of letters with the one digit that follows it. Other digits are move numbers or scores.
fn words(cell: &str) -> impl Iterator<Item = &str> {
    let mut rest = cell;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphabetic());
        let letters = rest
            .find(|c: char| !c.is_alphabetic())
            .unwrap_or(rest.len());
        let has_digit = rest[letters..].starts_with(|c: char| c.is_ascii_digit());
        // In "passf5" the last letter belongs to the next move.
        let length = match rest.get(..letters.saturating_sub(1)) {
            Some(head) if has_digit && read_move(head) == Some(Move::Pass) => head.len(),
            _ => letters + usize::from(has_digit),
        };
        let word;
        (word, rest) = rest.split_at(length);
        (!word.is_empty()).then_some(word)
    })
}

fn read_move(word: &str) -> Option<Move> {
    let is_pass = ["pass", "pa", "ps"]
        .iter()
        .any(|p| p.eq_ignore_ascii_case(word));
    is_pass
        .then_some(Move::Pass)
        .or_else(|| word.parse().ok().map(Move::Place))
}

fn is_mistyped(word: &str) -> bool {
    matches!(word.as_bytes(), [_, b'0'..=b'9'])
}
