//! Writes every screen at four sizes, to be looked at, and the frames of the README's animation.
//!
//! `cargo run -p astrojello-player --example screens FOLDER`

#[path = "../tests/playing/host.rs"]
#[allow(dead_code, reason = "shared with the tests")]
mod host;
#[path = "../tests/playing/images.rs"]
mod images;
#[path = "../tests/playing/tour.rs"]
mod tour;
#[path = "../tests/playing/user.rs"]
#[allow(dead_code, reason = "shared with the tests")]
mod user;

use std::path::{Path, PathBuf};

use player::{Command, Event, Motion, Pointer};

use tour::{on_side_a, tour};
use user::User;

fn write(user: &mut User, path: &Path) {
    let file = machine::png::<4>(user.size.0 as usize, user.look().as_chunks().0);
    std::fs::write(path, file).unwrap();
}

fn screens(folder: &Path) {
    tour(|user, name| write(user, &folder.join(format!("{}-{name}.png", user.size.0))));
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
