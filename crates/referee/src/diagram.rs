//! Boards as text.

use othello::{Board, Side, Square};

const COLUMNS: &str = "   a  b  c  d  e  f  g  h";

/// Boards beside each other, each under its title. Squares on which they differ are in brackets.
pub fn side_by_side(boards: &[(&str, Board)]) -> String {
    let row = |board: Board, row: i32| {
        let cell = |square| {
            let disc = board.get(square);
            let letter = disc.map_or('.', Side::letter);
            if boards.iter().all(|(_, other)| other.get(square) == disc) {
                [' ', letter, ' ']
            } else {
                ['[', letter, ']']
            }
        };
        let squares = (0..8).filter_map(|column| Square::at(column, row));
        format!("{} {}", row + 1, squares.flat_map(cell).collect::<String>())
    };
    let line = |line: i32| {
        let parts = boards.iter().map(|&(title, board)| match line {
            -2 => format!("   {title}"),
            -1 => COLUMNS.to_owned(),
            _ => row(board, line),
        });
        let parts: Vec<_> = parts.map(|part| format!("{part:<30}")).collect();
        parts.concat().trim_end().to_owned() + "\n"
    };
    (-2..8).map(line).filter(|line| line != "\n").collect()
}
