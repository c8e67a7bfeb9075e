//! Games as people write them down.

use crate::{Error, GameRecord, Move, Rules, Square};

/// Reads one game a line: `f5d6c3`, `F5 D6 C3` or `1. f5 d6 2. c3`, with or without `pass`.
///
/// In a table, the cells that hold no moves are skipped. So are blank lines, comments after `#`,
/// and lines without moves, such as titles and headers.
///
/// The first move shows whether Black or White began. With no rules given, a game is modern unless
/// a side passes by choice, which only O-Jello allows.
pub fn read_transcripts(text: &str, rules: Option<Rules>) -> Result<Vec<GameRecord>, Error> {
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
            let game = GameRecord::replay(rules, None, &moves);
            games.push(game.map_err(|index| at(index, Error::Illegal(moves[index])))?);
        }
    }
    if games.is_empty() {
        return Err(Error::NoGames);
    }
    Ok(games)
}

/// One game as a line that [`read_transcripts`] reads back: `e3 f3 pass c5`. Every pass is written,
/// since in O-Jello one need not have been forced.
pub fn write_transcript(moves: &[Move]) -> String {
    let words: Vec<_> = moves.iter().map(Move::to_string).collect();
    words.join(" ")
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
