//! WTHOR's `.wtb`: a header, and then 68 bytes for each game. Passes are not written.

use std::io::Read;

use super::Written;
use crate::error::{Error, Place};
use crate::{Move, Rules, Square};

pub(super) const HEADER: usize = 16;
const GAME: usize = 68;
/// The bytes of the tournament, the players and the scores, before a game's moves.
const PARTICULARS: usize = 8;

/// The header opens with a date, as century, year, month and day, and the number of games. No text
/// begins so.
pub(super) fn header(head: &[u8]) -> Option<[u8; HEADER]> {
    let is_header = matches!(head, [0 | 19..=21, 0..=99, 0..=12, 0..=31, _, _, _, 0, ..]);
    head.first_chunk().copied().filter(|_| is_header)
}

/// The games that follow a header.
pub(super) fn games(
    header: [u8; HEADER],
    mut file: impl Read,
) -> impl Iterator<Item = Result<Written, Error>> {
    let promised = u32::from_le_bytes([header[4], header[5], header[6], header[7]]) as usize;
    let (names, board_size, kind) = (
        u16::from_le_bytes([header[8], header[9]]),
        header[12],
        header[13],
    );
    let mut read = move |number: usize| {
        if names != 0 || !matches!(board_size, 0 | 8) || kind != 0 {
            return Err(Error::OtherWthor);
        }
        let mut game = Vec::with_capacity(GAME);
        match (
            file.by_ref().take(GAME as u64).read_to_end(&mut game)?,
            number <= promised,
        ) {
            (GAME, true) => Ok(Some(read_game(number, &game))),
            (0, false) => Ok(None),
            (_, true) => Err(Error::CutShort {
                promised,
                found: number - 1,
            }),
            (_, false) => Err(Error::Expected(
                "the end of the file, after the games that its header promises",
            )),
        }
    };
    (1..).map_while(move |number| read(number).transpose())
}

fn read_game(number: usize, game: &[u8]) -> Written {
    let mut written = Written::new(Place::Game(number), Some(Rules::Modern));
    let codes = &game[PARTICULARS..];
    let length = codes
        .iter()
        .rposition(|&code| code != 0)
        .map_or(0, |last| last + 1);
    for &code in &codes[..length] {
        let square = Square::at(i32::from(code % 10) - 1, i32::from(code / 10) - 1);
        let choice = square.map(Move::Place);
        written.push(choice.ok_or_else(|| Error::NotASquare(code.to_string())));
    }
    written
}
