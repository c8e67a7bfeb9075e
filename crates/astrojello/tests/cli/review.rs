//! `astrojello review`.

use serde_json::{Value, json};

use crate::Home;

/// The shortest game: Black takes every disc.
const WIPE_OUT: &str = "e6 f4 e3 f6 g5 d6 e7 f5 c5";

fn games(home: &Home, arguments: &str) -> Vec<Value> {
    let out = home.out(arguments);
    out.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn json_has_a_line_for_each_game_in_its_own_colours() {
    let home = Home::new();
    home.write("games.txt", format!("{WIPE_OUT}\r\nc5 pass e3\r\n"));
    let games = games(&home, "review games.txt --json");
    assert_eq!([&games[0]["game"], &games[1]["game"]], [1, 2]);
    let opening = othello::Board::OPENING.to_string();
    let (first, last) = (&games[0]["turns"][0], &games[0]["turns"][8]);
    assert_eq!(
        [&first["side"], &first["board"], &first["move"]],
        ["B", &opening, "e6"]
    );
    assert_eq!(
        *last,
        json!({"side": "B", "board": last["board"], "move": "c5", "best": "c5", "score": 64, "loss": 0, "exact": false})
    );
    let turns = &games[1]["turns"];
    assert_eq!(
        [&turns[0]["side"], &turns[1]["move"], &turns[2]["side"]],
        ["W", "pass", "W"]
    );
}

#[test]
fn the_table_names_the_costliest_move_first() {
    let home = Home::new();
    let out = home.write("game.txt", WIPE_OUT).out("review game.txt");
    assert!(
        out.starts_with("Game 1, modern rules: Black 13, White 0."),
        "{out}"
    );
    let costliest = out.lines().find(|line| line.starts_with("Turn"));
    assert!(
        costliest.unwrap().starts_with("Turn 8: White's f5 cost"),
        "{out}"
    );
}

#[test]
fn reversi_begins_on_an_empty_board_and_is_suggested() {
    let home = Home::new();
    home.write("old.txt", "d4 d5 e4 e5 d6");
    let turns = &games(&home, "review old.txt --rules reversi --json")[0]["turns"];
    assert_eq!(turns[0]["board"], ".".repeat(64));
    home.expect(
        "review old.txt",
        2,
        &["old.txt: line 1, move 1: d4", "--rules reversi"],
    );
}
