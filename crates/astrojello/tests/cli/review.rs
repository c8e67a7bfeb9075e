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

/// In the last position White has c8, at +16, and a1, at +10, among others.
const POSITION: &str = "---XXXXXXXXXXOOX--OXOXOXO-XOXXXXOOXXOXXX-OOXXXXX-XOOOXXXOX-OXX-- O;";

#[test]
fn a_game_is_reviewed_alike_in_every_format() {
    let home = Home::new();
    let plain = home.write("game.txt", "f5d6c3").out("review game.txt");
    let pgn = "[Event \"Zoë's\"]\r\n\r\n1. F5 D6\r\n2. C3 *\r\n";
    let utf16 = "\u{FEFF}".encode_utf16().chain(pgn.encode_utf16());
    let mut wthor = vec![20, 26, 1, 1, 1, 0, 0, 0, 0, 0, 0xEA, 7, 0, 0, 22, 0];
    wthor.extend([1, 0, 1, 0, 2, 0, 39, 39, 56, 64, 33]);
    wthor.resize(16 + 68, 0);
    let ggf = "1 (;GM[Othello]TY[8]B[f5//1.0]W[d6]B[c3];)";
    for file in [
        pgn.into(),
        utf16.flat_map(u16::to_le_bytes).collect(),
        ggf.into(),
        wthor,
    ] {
        assert_eq!(home.write("game", file).out("review game"), plain);
        let checked = home.out("check --transcripts game --no-probe --json");
        assert!(checked.contains(r#""move":"f3""#), "{checked}");
    }
}

#[test]
fn a_position_gets_a_score_for_every_move() {
    let home = Home::new();
    let out = home.write("puzzle", POSITION).out("review puzzle");
    assert!(
        out.ends_with("The best move is c8, at exactly +16.\n"),
        "{out}"
    );
    let turn = &games(&home, "review puzzle --json")[0]["turns"][0];
    assert_eq!(
        (&turn["side"], &turn["best"], &turn["exact"]),
        (&json!("W"), &json!("c8"), &json!(true))
    );
    assert!((turn["moves"].as_array().unwrap()).contains(&json!({"move": "a1", "score": 10})));
    home.expect(
        "check --transcripts puzzle",
        2,
        &["puzzle: there is no game to play", "opening position"],
    );
}

#[test]
fn games_come_in_order_under_their_own_numbers_and_others_are_left_out() {
    let home = Home::new();
    let game =
        |(index, square)| format!("(;GM[Othello]TY[{}]B[{square}];)\n", [8, 8, 10][index % 3]);
    let squares = || {
        ["f5", "d3", "c4", "e6"]
            .into_iter()
            .cycle()
            .take(18)
            .enumerate()
    };
    home.write("many.ggf", squares().map(game).collect::<String>());
    let outcome = home.run("review many.ggf --json");
    assert!(
        outcome.err.contains(
            "many.ggf: game 3 is left out, as its board is not 8 by 8 (6 left out in all)"
        )
    );
    let reviewed = outcome
        .out
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let reviewed = reviewed.map(|game| json!([game["game"], game["turns"][0]["move"]]));
    let expected = squares().filter(|(index, _)| index % 3 < 2);
    assert!(reviewed.eq(expected.map(|(index, square)| json!([index + 1, square]))));
}

#[test]
fn what_the_player_copies_is_reviewed_even_if_nobody_moved() {
    let home = Home::new();
    let out = home.write("copied", "pass pass").out("review copied");
    assert!(
        out.starts_with("Game 1, o-jello rules: Black 2, White 2."),
        "{out}"
    );
}

#[test]
fn a_file_that_is_too_large_or_has_no_game_is_refused() {
    let home = Home::new();
    let large = std::fs::File::create(home.path("large")).unwrap();
    large.set_len((64 << 20) + 1).unwrap();
    home.write("title", "My games\n");
    home.write("tape", b"RIFF\0\0\0\0WAVEfmt ");
    home.write(
        "games.pgn",
        "<!DOCTYPE html>\n<html><h1>Sign in</h1></html>",
    );
    for command in ["review", "check --transcripts"] {
        home.expect(
            &format!("{command} tape"),
            2,
            &["tape: this is a recording"],
        );
        home.expect(
            &format!("{command} games.pgn"),
            2,
            &["games.pgn", "web page"],
        );
        home.expect(
            &format!("{command} large"),
            2,
            &["large: too large", "64 MiB"],
        );
        home.expect(
            &format!("{command} title"),
            2,
            &["title: there is no game in it"],
        );
    }
}

#[test]
#[ignore = "needs the sample files"]
fn the_sample_games_and_positions_are_reviewed_rightly() {
    let home = Home::new();
    let review = |name: &str, options: &str| {
        home.write("file", std::fs::read(testkit::outside_data(name)).unwrap());
        home.out(&format!("review file {options}"))
    };
    let plain = review("faults/game.txt", "");
    assert!(plain.starts_with("Game 1, modern rules: Black 39, White 25."));
    for name in ["faults/game.pgn", "faults/game.ggf", "faults/game.wtb"] {
        assert_eq!(review(name, ""), plain, "{name}");
    }
    let position = review("faults/position.obf", "");
    assert!(position.contains("\na1      +10\n") && position.ends_with("c8, at exactly +16.\n"));
}
