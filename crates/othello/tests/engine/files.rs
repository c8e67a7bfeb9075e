//! Games and positions in the formats in which they are exchanged.

use std::convert::Infallible;
use std::fmt::Write;
use std::io::Read;

use fastrand::Rng;
use othello::{Game, GameRecord, Move, ReviewedPosition, Rules, Side, Strategy, write_transcript};

use crate::support;

const OPENING: &str = "-------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *";

/// UTF-8, or UTF-16 with its mark.
#[expect(clippy::unnecessary_wraps, reason = "a decoder may fail")]
fn decode(block: &[u8]) -> Result<String, Infallible> {
    let Some(units) = block.strip_prefix(b"\xFF\xFE") else {
        return Ok(String::from_utf8_lossy(block).into_owned());
    };
    let units = units.as_chunks().0.iter().copied().map(u16::from_le_bytes);
    Ok(String::from_utf16_lossy(&units.collect::<Vec<_>>()))
}

pub fn read_games(
    bytes: impl AsRef<[u8]>,
    rules: Option<Rules>,
) -> Result<Vec<GameRecord>, String> {
    let games = othello::read_games(bytes.as_ref(), decode, rules);
    games
        .map(|game| game.map_err(|error| error.to_string()))
        .collect()
}

fn error(bytes: impl AsRef<[u8]>) -> String {
    read_games(bytes, None).unwrap_err()
}

/// A whole game, with its forced passes.
fn random_game(chance: &mut Rng) -> Vec<Move> {
    let (mut game, mut moves) = (Game::new(Rules::Modern), Vec::new());
    while !game.is_over() {
        moves.push(Strategy::Random.choose(game, chance.u64(..)));
        game = game.after(moves[moves.len() - 1]);
    }
    moves
}

fn one_of<'a>(chance: &mut Rng, choices: &[&'a str]) -> &'a str {
    chance.choice(choices).unwrap()
}

fn spelt(choice: Move, pass: &str, is_upper: bool) -> String {
    match choice {
        Move::Pass => pass.to_owned(),
        _ if is_upper => choice.to_string().to_uppercase(),
        Move::Place(_) => choice.to_string(),
    }
}

fn pgn(moves: &[Move], chance: &mut Rng) -> String {
    let mut text = one_of(
        chance,
        &[
            "[Event \"Club a1\"]\n[Result \"39-25\"]\n\n",
            "[Black \"Ann \\\"]\\\" (;)\"] [White \"Zoë\"]\n",
        ],
    )
    .to_owned();
    let (pass, is_upper) = (one_of(chance, &["--", "PA", ""]), chance.bool());
    let (after_number, after_pair) = (one_of(chance, &["", " "]), one_of(chance, &[" ", "\n"]));
    let words = moves.iter().map(|&choice| spelt(choice, pass, is_upper));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    for (number, pair) in (1..).zip(words.chunks(2)) {
        let mut remarks = [
            "",
            "",
            "",
            "?!",
            " $2",
            " {not a1,\n[%clk 0:05]}",
            " (1... h8 (a8) {)})",
            " ; or b2\n",
        ];
        chance.shuffle(&mut remarks);
        let reply = pair.get(1).map_or(pass, String::as_str);
        let _ = write!(
            text,
            "{number}.{after_number}{}{} {reply}{after_pair}",
            pair[0], remarks[0]
        );
    }
    text + one_of(chance, &["39-25", "0-1", "1/2-1/2", "*", ""]) + "\n\n"
}

fn ggf(moves: &[Move], chance: &mut Rng) -> String {
    let (count, gap) = (
        one_of(chance, &["", "1 ", "2 "]),
        one_of(chance, &["", "\n"]),
    );
    let mut text = format!("{count}(;GM[Othello]PB[a1 ;)]{gap}TY[8]RE[+14.00:r]BO[8 {OPENING}]");
    let (pass, is_upper) = (one_of(chance, &["PA", "pass", ""]), chance.bool());
    for (&choice, side) in moves.iter().zip("BW".chars().cycle()) {
        let (word, rest) = (
            spelt(choice, pass, is_upper),
            one_of(chance, &["", "//1.0", "/-3.5/0:02"]),
        );
        if !word.is_empty() {
            let _ = write!(text, "{side}[{word}{rest}]{gap}");
        }
    }
    text + ";)" + one_of(chance, &["", "\n"])
}

fn wthor(games: &[Vec<Move>]) -> Vec<u8> {
    let mut bytes = vec![20, 26, 1, 31];
    bytes.extend((games.len() as u32).to_le_bytes());
    bytes.extend([0, 0, 0xEA, 0x07, 8, 0, 22, 0]);
    for moves in games {
        let end = bytes.len() + 68;
        bytes.extend([1, 0, 1, 0, 2, 0, 39, 39]);
        for choice in moves {
            if let Move::Place(square) = choice {
                bytes.push((10 * square.row() + square.column() + 11) as u8);
            }
        }
        bytes.resize(end, 0);
    }
    bytes
}

#[test]
fn every_format_gives_the_same_games_however_it_is_laid_out() {
    let mut with_passes = 0;
    for seed in 0..100 {
        let chance = &mut Rng::with_seed(seed);
        let games: Vec<_> = (0..3).map(|_| random_game(chance)).collect();
        with_passes += games
            .iter()
            .filter(|moves| moves.contains(&Move::Pass))
            .count();
        let lines: Vec<_> = games.iter().map(|moves| write_transcript(moves)).collect();
        let plain = read_games(lines.join("\n"), None).unwrap();
        assert!(plain.iter().map(GameRecord::moves).eq(&games));
        assert_eq!(read_games(wthor(&games), None).as_ref(), Ok(&plain));
        for write in [pgn, ggf] {
            let mut text = one_of(chance, &["", "My games\n\n", "\u{FEFF}"]).to_owned();
            text.extend(games.iter().map(|moves| write(moves, chance)));
            let text = text.replace('\n', one_of(chance, &["\n", "\r\n", "\r"]));
            assert_eq!(read_games(&text, None).as_ref(), Ok(&plain), "{text}");
        }
    }
    assert!(with_passes > 50, "{with_passes}");
}

#[test]
fn a_long_text_is_read_as_it_is_needed_and_nothing_is_lost_between_its_blocks() {
    // Wide spaces, of which half a one would be no space, are what most blocks end in.
    let game = format!("[Event \"?\"]\r\n1. f5{}d6 *\r\n", "\u{2003}".repeat(500));
    let text = game.repeat(3000) + "1. a1";
    let utf16 = "\u{FEFF}".encode_utf16().chain(text.encode_utf16());
    for bytes in [
        utf16.flat_map(u16::to_le_bytes).collect(),
        text.clone().into_bytes(),
    ] {
        let strictly =
            |block: &[u8]| decode(block).inspect(|text| assert!(!text.contains('\u{FFFD}')));
        let mut games = othello::read_games(&bytes[..], strictly, None);
        assert!(
            games
                .by_ref()
                .take(3000)
                .all(|game| game.unwrap().moves().len() == 2)
        );
        let error = games.next().unwrap().unwrap_err();
        assert_eq!(
            error.to_string(),
            "line 6001, move 1: a1 is not a legal move"
        );
    }
    let endless = text.as_bytes().chain(std::io::repeat(b'\n'));
    assert!(
        othello::read_games(endless, decode, None)
            .next()
            .unwrap()
            .is_ok()
    );
}

#[test]
fn a_damaged_file_is_read_to_its_end_without_a_panic() {
    for seed in 0..3000 {
        let chance = &mut Rng::with_seed(seed);
        let moves = random_game(chance);
        let mut bytes = match seed % 3 {
            0 => pgn(&moves, chance).into_bytes(),
            1 => ggf(&moves, chance).into_bytes(),
            _ => wthor(&[moves]),
        };
        for _ in 0..3 {
            let place = chance.usize(..bytes.len());
            bytes[place] = *chance.choice(b"[](){};\"\\\n\0\xE9-*8 ").unwrap();
        }
        assert!(
            othello::read_games(&bytes[..], decode, None)
                .take(bytes.len())
                .count()
                < bytes.len()
        );
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    let tags = "[Event \"?\"]\n";
    let games = wthor(&vec![random_game(&mut Rng::with_seed(1)); 2]);
    let mut off_the_board = games.clone();
    off_the_board[16 + 68 + 9] = 49;
    let cases: [(Vec<u8>, &str); 11] = [
        (
            format!("{tags}1. f5 *\r\n{tags}1. f5 a1").into(),
            "line 3, move 2: a1 is not a legal move",
        ),
        (
            format!("{tags}1. f5 -- 2. c3").into(),
            "line 1, move 2: pass is not a legal move",
        ),
        (
            format!("{tags}1. f5 {{d6").into(),
            "line 1: expected \"}\", which ends a comment",
        ),
        (
            "\n(;GM[Othello]B[f5]W[d".into(),
            "line 2: expected \";)\", which ends the game",
        ),
        (
            "(;GM[Othello]B[f5]B[d6];)".into(),
            "line 1, move 2: pass is not a legal move",
        ),
        (
            games[..100].into(),
            "it is cut short: its header promises 2 games, and it holds 1",
        ),
        (
            [&games[..], &games].concat(),
            "expected the end of the file",
        ),
        (
            format!("f5\n{}", "x".repeat(3 << 20)).into(),
            "line 2: too long",
        ),
        (off_the_board, "game 2, move 2: \"49\" is not a square"),
        (
            format!("{} X;", &OPENING[1..71].replace('*', "X")).into(),
            "line 1: a position is 64",
        ),
        (
            "pass ".repeat(1000).into(),
            "line 1: there are more moves than a game can have",
        ),
    ];
    for (bytes, expected) in cases {
        assert!(error(&bytes).starts_with(expected), "{}", error(&bytes));
    }
}

#[test]
fn games_of_other_kinds_are_told_from_faults() {
    for (text, reason) in [
        (
            "(;GM[Othello]TY[10]BO[10 -]B[j10];)",
            "its board is not 8 by 8",
        ),
        ("(;GM[Othello]TY[s8ra20]B[f5];)", "it is played to lose"),
        ("(;GM[Amazons]B[d1-d7-g7];)", "it is not Othello"),
        ("[Result \"64-0\"]\n64-0", "it has no moves"),
        (
            "[FEN \"8/8\"]\n1. f5 *",
            "it begins from a FEN tag, which is not read",
        ),
    ] {
        let game = othello::read_games(text.as_bytes(), decode, None).next();
        assert_eq!(game.unwrap().unwrap_err().why_unplayable(), Some(reason));
    }
}

#[test]
fn a_position_is_read_alone_or_as_the_start_of_a_game() {
    let game = support::position(11, Strategy::Squares, 1);
    let letters = format!("{} {}", game.board(), game.to_move().letter());
    let obf = letters
        .replace('B', "X")
        .replace('W', "O")
        .replace('.', "-");
    let text = format!(
        "Puzzles\n{}\n% from a1\n{obf}; G8:+18;\n{}\n",
        "-".repeat(64),
        obf.to_lowercase()
    );
    let records = read_games(text, None).unwrap();
    assert_eq!(records.len(), 2);
    assert!(
        records
            .iter()
            .all(|record| record.start() == game && record.moves().is_empty())
    );

    let (best, score) = ReviewedPosition::of(game).moves[0];
    assert_eq!(score, othello::solve(game));
    let side = game.to_move().letter();
    let text = format!(
        "(;GM[Othello]TY[8r]BO[8 {}]{side}[{best}];)",
        obf.replace('X', "*")
    );
    assert_eq!(
        read_games(text, None).unwrap()[0].last_board(),
        game.after(best).board()
    );
}

#[test]
fn a_position_may_call_for_a_pass_or_be_the_end() {
    let review = |row: &str| {
        let board = format!("{row}{}", "B".repeat(56)).parse().unwrap();
        ReviewedPosition::of(Game::from_position(Rules::Modern, board, Side::White)).moves
    };
    assert_eq!(review(".BBBBBBB"), []);
    assert_eq!(review(".WBBBBBB"), [(Move::Pass, -64)]);
}

#[test]
fn a_game_of_nothing_but_passes_is_a_game() {
    let records = read_games("moves,pass\nPhiladelphia, PA\npass pass\n", None).unwrap();
    assert_eq!(records.len(), 1);
    assert_eq!(
        (records[0].rules(), records[0].moves()),
        (Rules::OJello, &[Move::Pass; 2][..])
    );
}

#[test]
fn a_game_reads_the_same_however_it_is_written() {
    let plain = read_games("f5d6c3d3", None).unwrap();
    let from_white = |text| {
        let record = &read_games(text, None).unwrap()[0];
        write_transcript(&record.moves_from_white().collect::<Vec<_>>())
    };
    assert_eq!(["f5d6c3d3", "c5e6f3e3"].map(from_white), ["c5 e6 f3 e3"; 2]);
    for text in [
        "F5 D6 C3 D3\r\n",
        "F5d6C3d3",
        "1. f5 d6 2. c3 d3 32-32",
        "1.f5 2.d6 3.c3 4.d3",
        "1)f5-d6 2)c3-d3",
        "f5, d6, c3, d3",
        "\u{FEFF}My games\n\n# a comment on a1\nf5d6c3d3 # the tiger\n",
        "moves\tfirst\tsecond\tpasses\nf5d6c3d3\t34\t30\t2\n",
        "\"player\";\"moves\"\r\"Ann Other\";\"f5d6c3d3\"\r",
        "Game 1: f5d6c3d3",
    ] {
        assert_eq!(read_games(text, None).as_ref(), Ok(&plain), "{text:?}");
    }
}

#[test]
fn forced_passes_may_be_written_or_left_out() {
    let implied = read_games("d3c3b3b2f5a3a1c1e3", None).unwrap();
    assert_eq!(implied[0].moves()[8], Move::Pass);
    for text in [
        "d3c3b3b2f5a3a1c1 pass e3",
        "d3c3b3b2f5a3a1c1PAe3",
        "d3c3b3b2f5a3a1c1--e3",
    ] {
        assert_eq!(read_games(text, None).as_ref(), Ok(&implied), "{text}");
    }
}

#[test]
fn a_bad_transcript_is_reported_by_line_and_move() {
    assert_eq!(
        error("f5\nf5d6a1"),
        "line 2, move 3: a1 is not a legal move"
    );
    assert_eq!(
        error("f5 d9"),
        "line 1, move 2: \"d9\" is not a square from a1 to h8"
    );
    assert_eq!(
        error("f5d6c"),
        "line 1, move 3: \"c\" is not a square from a1 to h8"
    );
}

#[test]
fn a_game_of_o_jello_is_read_from_its_pgn_as_it_was_played() {
    for seed in 0..200 {
        let (mut chance, mut game, mut moves) =
            (Rng::with_seed(seed), Game::new(Rules::OJello), Vec::new());
        while !game.is_over() && (moves.is_empty() || chance.u8(..100) > 0) {
            let passes = seed % 2 == 0 && !moves.is_empty() && chance.u8(..12) == 0;
            moves.push(if passes {
                Move::Pass
            } else {
                Strategy::Random.choose(game, chance.u64(..))
            });
            game = game.after(moves[moves.len() - 1]);
        }
        let pgn = othello::write_pgn(&moves, ["A \"name\"]", "B"]);
        let read: Vec<_> = read_games(&pgn, None).unwrap()[0]
            .moves_from_white()
            .collect();
        // Under modern rules the passes that end a game are not moves.
        assert!(
            moves
                .strip_prefix(&read[..])
                .is_some_and(|rest| rest.iter().all(|&it| it == Move::Pass)),
            "{pgn}"
        );
    }
}
