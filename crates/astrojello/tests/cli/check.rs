//! `astrojello check`, as a user or a script calls it.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

/// The exit status, standard output and standard error.
fn astrojello(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_astrojello"));
    let output = command
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn folder_with(name: &str, text: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    folder
}

#[test]
fn json_has_a_line_for_each_game_with_every_turn() {
    let folder = folder_with("games.txt", "1. F5\r\nd3\r\n");
    let (status, out, _) = astrojello(
        folder.path(),
        "check --own-roms --transcripts games.txt --json",
    );
    let games: Vec<Value> = out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!((status, games.len(), &games[1]["game"]), (0, 2, &json!(2)));
    let board = |middle: &str| format!("{0}{middle}{0}", ".".repeat(24));
    let (opening, after) = (board("...WB......BW..."), board("...WB.....WWW..."));
    let turns = json!([
        {"side": "W", "board": opening, "accepted": ["e3", "f4", "c5", "d6"], "move": "c5"},
        {"side": "B", "board": after, "accepted": ["c4", "c6", "e6"], "move": "pass"},
        {"side": "W", "board": after, "accepted": ["e3", "f3", "f4"], "move": "pass"},
    ]);
    assert_eq!(
        games[0],
        json!({"game": 1, "ok": true, "final": after, "turns": turns})
    );
}

#[test]
fn the_table_counts_games_positions_and_results() {
    let folder = folder_with("games.txt", "f5\nf5d6\nf5\n");
    let (status, out, _) = astrojello(
        folder.path(),
        "check --own-roms --transcripts games.txt --games 2 --no-probe",
    );
    let figures: Vec<_> = out.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!((status, figures), (0, vec!["2", "7", "0", "1", "0", "1"]));
}

#[test]
fn a_disagreement_comes_with_boards_moves_a_screenshot_and_a_replay() {
    let listing = tapes::TRIBUTE_LISTING.replace("K=K+F+1", "K=K+F+8");
    let folder = folder_with("bug.txt", &listing);
    let (status, out, _) = astrojello(
        folder.path(),
        "check bug.txt --own-roms --no-probe --evidence .",
    );
    assert_eq!(status, 1);
    assert!(
        out.starts_with("Game 1: wrong score: the screen says 11 to 1, and the discs are 4 to 1"),
        "{out}"
    );
    assert!(out.contains("By the rules") && out.contains("On the screen"));
    let field = |name| {
        out.lines()
            .find_map(|line| line.strip_prefix(name))
            .unwrap()
            .trim()
    };
    assert_eq!(field("Moves:").len(), 2);
    assert!(folder.path().join(field("Screenshot:")).is_file());
    let (status, screen, _) = astrojello(folder.path(), field("Replay:      astrojello"));
    assert!(status == 0 && screen.contains("10"), "{screen}");
}

#[test]
fn a_tape_of_something_else_fails_as_such() {
    let folder = folder_with("hello.txt", "10 PRINT \"HELLO\"\n");
    let (status, out, errors) = astrojello(
        folder.path(),
        "check hello.txt --own-roms --json --evidence .",
    );
    let game: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(
        (status, &game["ok"], &game["turns"]),
        (1, &json!(false), &json!([]))
    );
    assert!(
        errors.contains("not this game") && errors.contains("HELLO"),
        "{errors}"
    );
}

#[test]
fn a_bad_transcript_is_refused_by_file_line_and_move() {
    let folder = folder_with("games.txt", "f5\nf5 a1\n");
    let (status, _, errors) = astrojello(folder.path(), "check --transcripts games.txt");
    assert_eq!(status, 2);
    assert!(
        errors.contains("games.txt: line 2, move 2: a1 is not a legal move"),
        "{errors}"
    );
}

#[test]
#[cfg(unix)]
fn the_replay_line_is_safe_to_show_and_replays_whatever_the_files_are_called() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let home = crate::Home::new();
    let binary = Path::new(env!("CARGO_BIN_EXE_astrojello"));
    let evidence = "red\x1B[31m\u{200F}";
    std::fs::create_dir(home.path(evidence)).unwrap();
    let names: [&[u8]; 4] = [
        "\x1B]0;title\x07 \u{202E}txt.exe".as_bytes(),
        b"two\nlines %s \\101 $(id) 'Zo\xEB'",
        "it's Zoë's `id`".as_bytes(),
        b"--text",
    ];
    for name in names.map(OsStr::from_bytes) {
        std::fs::write(home.path("").join(name), "10 PRINT \"HELLO\"\n").unwrap();
        let mut check = home.command(binary.to_str().unwrap());
        check
            .args(["check", "--evidence", evidence, "--"])
            .arg(name);
        let out = String::from_utf8(check.output().unwrap().stdout).unwrap();
        assert!(
            out.split('\n').all(|line| basic::printable(line) == line),
            "{out:?}"
        );
        let line = out.lines().last().unwrap();
        let arguments = line.strip_prefix("Replay:      astrojello").unwrap();
        let mut shell = home.command("sh");
        let replay = shell
            .arg("-c")
            .arg(format!("\"$0\"{arguments}"))
            .arg(binary)
            .output()
            .unwrap();
        assert!(
            String::from_utf8_lossy(&replay.stdout).contains("HELLO"),
            "{line}: {replay:?}"
        );
    }
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let home = crate::Home::new();
    let games = |threads| {
        home.out(&format!(
            "check --games 2 --no-probe --json --threads {threads}"
        ))
    };
    assert_eq!(games(1), games(3));
}
