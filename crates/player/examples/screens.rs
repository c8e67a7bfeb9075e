//! Writes every screen at three sizes, to be looked at, and the frames of the README's animation.
//!
//! `cargo run -p astrojello-player --example screens FOLDER`

#[path = "../tests/playing/host.rs"]
#[allow(dead_code, reason = "shared with the tests")]
mod host;
#[path = "../tests/playing/user.rs"]
#[allow(dead_code, reason = "shared with the tests")]
mod user;

use std::path::{Path, PathBuf};

use machine::Tape;
use player::{Button, Command, Event, Motion, Pointer};

use user::User;

fn write(user: &mut User, path: &Path) {
    let file = machine::png::<4>(user.size.0 as usize, user.look().as_chunks().0);
    std::fs::write(path, file).unwrap();
}

fn on_side_a() -> User {
    let mut user = User::at_the_prompt();
    let side_a = tape::open_bytes(Tape::SIDE_A_NAME, tapes::SIDE_A).unwrap();
    user.player.handle(Event::Run(side_a));
    user
}

fn screens(folder: &Path) {
    let mut number = 0;
    let mut show = |user: &mut User, name: &str| {
        number += 1;
        for size in [(1920, 1080), (390, 844), (640, 480)] {
            user.size = size;
            write(
                user,
                &folder.join(format!("{}-{number:02}-{name}.png", size.0)),
            );
        }
    };
    let user = &mut on_side_a();
    user.wait(3);
    show(user, "reading");
    user.home.work(u32::MAX);
    user.wait(4);
    show(user, "loading");
    user.wait(400);
    show(user, "question");
    user.plug_pad();
    user.wait(400);
    show(user, "keypad");
    user.answer_one_player();
    (0..12).for_each(|_| user.play_by_pad());
    user.command(Command::SaveState);
    user.command(Command::Hint);
    user.until_told("Hint");
    show(user, "hint");
    user.home.add_file("/here/tapes/a.txt", "10 PRINT 1");
    user.home.add_file(
        "/here/O-Jello (Clyde Perkins)(1980)(side A).wav",
        tapes::TRIBUTE_WAV,
    );
    for pages in [
        &[][..],
        &["Help"],
        &["Help", "Controls"],
        &["Options"],
        &["Tape"],
        &["Library"],
        &["Open"],
    ] {
        user.choose(pages);
        show(
            user,
            &pages
                .last()
                .unwrap_or(&"menu")
                .to_lowercase()
                .replace(' ', "-"),
        );
        user.taps(&[Button::Start]);
    }
    while !user.player.title().contains("game over") {
        user.play_by_pad();
    }
    user.wait(60);
    show(user, "end");
    user.command(Command::Review);
    user.home.work(u32::MAX);
    user.taps(&[Button::DPadDown]);
    show(user, "review");

    let user = &mut User::at_the_prompt();
    user.command(Command::SaveProgram);
    user.drop_file("/here/notes.txt", "10 PRINT \"€\"\n20 A=1");
    show(user, "warning");
    let user = &mut User::in_a_game();
    user.command(Command::Workbench);
    user.look();
    user.wait(120);
    show(user, "workbench");
    user.click("Variables");
    show(user, "variables");
    let user = &mut User::running("1 .SUMS\n10 FOR I=1TO 3;A=A+I;NEXT I\n20 PRINT \"SUM\",A÷0");
    user.until_shown("HOW?");
    user.wait(120);
    show(user, "stopped");
    let user = &mut User::running(roms::DEMO);
    user.pointer = Pointer::Finger(0);
    user.point(Motion::Move, (0.0, 0.0));
    show(user, "stick");
}

/// A picture is a tenth of a second.
fn animation(folder: &Path) {
    let mut number = 0;
    let mut film = |user: &mut User, pictures: u32, ticks: u32| {
        for _ in 0..pictures {
            number += 1;
            write(user, &folder.join(format!("film-{number:03}.png")));
            user.wait(ticks);
        }
    };
    let user = &mut on_side_a();
    user.size = (854, 480);
    user.home.work(u32::MAX);
    for _ in 0..7 {
        user.wait(1);
        film(user, 3, 0);
    }
    user.until_told("Type 1 or 2");
    film(user, 10, 6);
    user.click("One player");
    user.until_title("your move");
    for turn in 0.. {
        if user.player.title().contains("game over") {
            break;
        }
        let moves = user.moves().len();
        let is_filmed = [0, 12, 13].contains(&turn);
        // A close game makes a better graph than the best moves would.
        let rated = othello::Analysis::new(user.game()).finish().moves;
        let best = rated
            .iter()
            .min_by_key(|it| (it.score - 8).abs())
            .map(|it| it.square);
        if is_filmed && turn > 0 {
            user.command(Command::Hint);
            user.until_told("Hint");
            film(user, 14, 6);
        }
        user.click(&best.map_or("Pass".to_owned(), |square| square.to_string()));
        user.player
            .handle(Event::Pointer(Pointer::Mouse, Motion::Move, (0.0, 0.0)));
        while is_filmed && !(user.moves().len() > moves && user.is_told("Your move")) {
            film(user, 1, 9);
        }
        user.until_past(moves);
        film(user, 1, 0);
    }
    film(user, 18, 6);
    user.click("Review");
    user.home.work(u32::MAX);
    for _ in 0..3 {
        user.key("ArrowDown", None, 1);
        film(user, 13, 0);
    }
}

fn main() {
    let folder = PathBuf::from(std::env::args_os().nth(1).expect("name a folder"));
    std::fs::create_dir_all(&folder).unwrap();
    screens(&folder);
    animation(&folder);
}
