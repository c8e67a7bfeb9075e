//! A way past every screen, for measuring them and for looking at them.

use machine::Tape;
use othello::{Move, Strategy};
use player::{Button, Command, Event, Motion, Pointer};

use super::images::{BUILT_IN, cartridge, posing_as_ballys};
use super::user::User;

/// Two phones upright, one on its side, and a desktop.
pub const SIZES: [(u32, u32); 4] = [(320, 568), (390, 844), (844, 390), (1920, 1080)];

pub fn on_side_a() -> User {
    let mut user = User::at_the_prompt();
    let side_a = tape::open_bytes(Tape::SIDE_A_NAME, tapes::SIDE_A).unwrap();
    user.player.handle(Event::Run(side_a));
    user
}

/// Shows each screen, with its name, at each size: on the desktop to a mouse, else to a finger.
pub fn tour(mut show_one: impl FnMut(&mut User, &str)) {
    let mut show = |user: &mut User, name: &str| {
        for size in SIZES {
            user.size = size;
            if size.1 > 1000 {
                user.player.handle(Event::Wheel(0.0));
            } else {
                let touch = Event::Pointer(Pointer::Finger(0), Motion::Move, (-1.0, -1.0));
                user.player.handle(touch);
            }
            user.look();
            show_one(user, name);
        }
        (user.size, user.pointer) = (SIZES[1], Pointer::Finger(0));
    };
    through_a_game(&mut show);
    through_the_library(&mut show);
    through_the_roms(&mut show);

    let user = &mut User::at_the_prompt();
    user.wait(400);
    user.command(Command::Keypad);
    show(user, "keypad");
    user.command(Command::Keypad);
    user.command(Command::Help);
    show(user, "help-in-basic");
    user.command(Command::Help);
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
    show(user, "stick");
    user.command(Command::Panels);
    show(user, "bare");
}

/// Well enough for the game to last.
fn play_well(user: &mut User) {
    let moves = user.moves().len();
    match Strategy::Squares.choose(user.game(), 1) {
        Move::Place(square) => user.click(&square.to_string()),
        Move::Pass => user.click("Pass"),
    }
    user.until_past(moves);
}

fn through_a_game(show: &mut impl FnMut(&mut User, &str)) {
    let user = &mut on_side_a();
    user.wait(3);
    show(user, "reading");
    user.home.work(u32::MAX);
    user.wait(4);
    show(user, "loading");
    user.until_told("hear the rules");
    user.wait(400);
    show(user, "question");
    user.click("One player");
    user.until_title("your move");
    show(user, "first-turn");
    (0..14).for_each(|_| play_well(user));
    show(user, "game");
    user.click("Television");
    show(user, "television");
    user.click("Close up");
    user.click("Hint");
    user.until_told("Hint");
    show(user, "hint");
    let square = user.game().legal_squares().iter().next().unwrap();
    let at = user.find(&square.to_string());
    user.point(Motion::Down, at);
    user.point(Motion::Up, at);
    show(user, "tapped");
    user.until_past(user.moves().len());

    user.home.add_file("/here/tapes/a.txt", "10 PRINT 1");
    (user.home).add_file(
        "/here/O-Jello (Clyde Perkins)(1980)(side A).wav",
        tapes::TRIBUTE_WAV,
    );
    for pages in [
        &[][..],
        &["Help"],
        &["Help", "Controls"],
        &["Options"],
        &["Tape"],
        &["New game"],
        &["New game", "Frey"],
        &["Copy or export"],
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
        play_well(user);
    }
    user.wait(60);
    show(user, "game-over");
    user.choose(&["Library", "Your record"]);
    show(user, "record");
    user.taps(&[Button::Start]);
    user.click("Review");
    user.home.work(u32::MAX);
    user.click("My mistakes");
    user.taps(&[Button::DPadDown]);
    show(user, "review");
    user.taps(&[Button::South]);
    show(user, "review-menu");
    user.choose(&["Try this move again"]);
    show(user, "retry");
}

fn through_the_library(show: &mut impl FnMut(&mut User, &str)) {
    let user = &mut User::at_the_prompt();
    user.run_file(
        "A name that is far too long for any phone's width.txt",
        "10 PRINT 2",
    );
    user.choose(&["Library", "A name"]);
    show(user, "entry");
    user.choose(&["Rename"]);
    show(user, "rename");
    user.choose(&[
        "Done",
        "A name",
        "Copy",
        "Copy of",
        "Delete",
        "Recently deleted",
    ]);
    show(user, "deleted");
    user.choose(&["Delete all"]);
    show(user, "erasing");
    user.taps(&[Button::Start]);
    user.choose(&["Options", "Controls", "Trigger"]);
    show(user, "binding");
}

fn through_the_roms(show: &mut impl FnMut(&mut User, &str)) {
    let user = &mut User::running(cartridge(3, BUILT_IN));
    user.wait(60);
    show(user, "console-menu");
    user.choose(&["Options", "Change the cartridge"]);
    show(user, "cartridge");
    user.taps(&[Button::Start]);
    user.drop_file("/here/astro.bin", posing_as_ballys());
    show(user, "install");
    user.choose(&["Install"]);
    show(user, "installed");
    user.choose(&["Options", "Bally's ROMs"]);
    show(user, "roms");
    user.choose(&["Bally's system ROM"]);
    show(user, "rom");
}
