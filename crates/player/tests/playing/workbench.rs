//! The workbench beside the console, and the text of the page's editor.

use astrocade::Cartridge;
use machine::{Media, SaveState, Setup, Tape};
use player::{BasicSight, Command, Editing, Folder, Request};

use super::host::Home;
use super::user::User;

fn sight(user: &User) -> Option<BasicSight> {
    user.player.editor_view().map(|view| view.sight.clone())
}

fn status(user: &User) -> String {
    sight(user).map(|it| it.status).unwrap_or_default()
}

fn text(user: &User) -> String {
    user.player.editor_view().unwrap().text.to_owned()
}

fn on_the_page(file: Option<&[u8]>) -> User {
    let home = Home::default();
    home.0.borrow_mut().is_page = true;
    let mut user = User::start(&home, file, false);
    user.wait(120);
    user.command(Command::Edit);
    user
}

fn run_text(user: &mut User, text: &str, shown: &str) {
    user.player.edit(Editing::Text(text.to_owned()));
    user.player.edit(Editing::Run);
    user.home.work(u32::MAX);
    user.until_shown(shown);
    user.wait(60);
}

#[test]
fn it_comes_up_at_the_prompt_and_marks_the_line_that_stopped() {
    let mut user = User::running(
        "10 NT=0;A=5;@(1)=-2\n20 IF KP#49GOTO 20\n30 FOR B=1TO 300;NEXT B\n40 B=2;STOP\n50 B=A÷0\n",
    );
    user.wait(120);
    assert!(sight(&user).is_none());
    user.command(Command::Workbench);
    let seen = sight(&user).unwrap();
    assert_eq!((seen.running, &seen.array[..]), (Some(20), &[0, -2][..]));
    assert_eq!(seen.variables[0], ("A".to_owned(), 5));

    user.command(Command::BasicHalt);
    user.wait(60);
    assert_eq!(sight(&user).unwrap().stopped, Some(20));
    user.type_text("goto 30\r", 2);
    user.wait(120);
    assert!(
        status(&user).starts_with("Stopped in line 40 · 17"),
        "{}",
        status(&user)
    );
    user.type_text("goto 50\r", 2);
    assert!(
        status(&user).starts_with("HOW? in line 50"),
        "{}",
        status(&user)
    );
    user.type_text("45 print a\r", 2);
    assert!(text(&user).contains("40 B=2;STOP\n45 PRINT A\n"));
    assert_eq!(sight(&user).unwrap().stopped, None);
    user.click("Close");
    user.wait(120);
    assert!(sight(&user).is_none());

    let mut user = User::running("10 PRINT (");
    user.until(600, |user| status(user).starts_with("WHAT? in line 10"));
}

#[test]
fn looking_changes_nothing_in_the_console() {
    let rams = [false, true].map(|is_open| {
        let mut user = User::running("10 FOR I=1TO 900;A=A+RND (9);NEXT I;STOP");
        user.player.edit(Editing::Close);
        if is_open {
            user.command(Command::Workbench);
        }
        assert_eq!(sight(&user).is_some(), is_open);
        user.wait(200);
        user.player.machine().console().ram().to_vec()
    });
    assert_eq!(rams[0], rams[1]);
}

#[test]
fn a_basic_that_we_do_not_know_is_asked_for_its_program() {
    let mut image = roms::BASIC.to_vec();
    let title = image
        .windows(10)
        .position(|it| it == b"ASTROJELLO")
        .unwrap();
    image[title] = b'E';
    let setup = Setup::default().with_cartridge(Cartridge::new(&image).ok());
    let tape = Tape::from_listing("listing", "10 NT=0\n20 PRINT (\n").unwrap();
    let machine = setup.start(Some(Media::Tape(tape))).unwrap();
    let home = Home::default();
    home.put(
        Folder::Cartridges,
        &format!("{:08x}.bin", crc32fast::hash(&image)),
        &image,
    );
    let mut user = User::start(&home, Some(&SaveState::of(&machine).to_bytes()), false);
    user.until_shown("WHAT?");
    user.command(Command::Workbench);
    user.until(900, |user| {
        status(user).starts_with("WHAT? in line 20 · 1788")
    });
    user.type_text("30 a=1\r", 2);
    user.until(900, |user| text(user).contains("30 A=1"));
    assert!(sight(&user).unwrap().variables.is_empty());
}

#[test]
fn edit_and_share_give_the_file_as_written_until_the_program_changes() {
    let written = "10 print 6 * 7\n@(0)=3\n";
    let mut user = User::running(written);
    user.until(600, |user| sight(user).is_some());
    user.click("Edit");
    user.wait(60);
    user.type_text("20 a=1\r", 2);
    user.click("Share");
    user.wait(60);
    let [Request::Edit { listing, .. }, Request::Share(shared)] = &user.requests()[..] else {
        panic!()
    };
    assert_eq!(listing, written);
    assert!(
        shared
            .lines()
            .map(str::trim)
            .eq(["10 PRINT 6 × 7", "20 A=1"]),
        "{shared}"
    );
}

#[test]
fn a_text_is_one_entry_from_run_to_run_and_outlasts_its_window() {
    let mut user = on_the_page(None);
    assert!(text(&user).starts_with("1 .A TRIBUTE"));
    run_text(&mut user, "1 .MINE\n10 PRINT 6*7\n", "42");
    run_text(&mut user, "1 .MINE\n10 PRINT 6*8\n", "48");
    assert!(!user.player.editor_view().unwrap().differs);
    let unfinished = "1 .MINE\n10 PRINT \"é";
    user.player.edit(Editing::Text(unfinished.to_owned()));
    user.wait(40);
    assert_eq!(user.library().len(), 1, "{:?}", user.library());

    let mut user = user.again();
    user.command(Command::Edit);
    assert_eq!(
        (text(&user).as_str(), user.player.title().as_str()),
        (unfinished, "astrojello: MINE")
    );
    user.player.edit(Editing::Run);
    assert!(user.is_told("no character 'é'"));
    user.run_file("other.txt", "10 PRINT 1\n");
    assert_eq!(text(&user), "10 PRINT 1\n");
    let texts: Vec<_> = user
        .home
        .states()
        .into_iter()
        .filter_map(|it| it.listing)
        .collect();
    assert_eq!(texts, [unfinished]);
}

#[test]
fn run_and_revert_replace_no_work() {
    let mut user = on_the_page(Some(b"10 PRINT 1"));
    run_text(&mut user, "10 PRINT 22\n", "22");
    user.type_text("20 a=1\r", 2);
    run_text(&mut user, "10 PRINT 333\n", "333");
    user.player
        .edit(Editing::Text("10 PRINT 4444\n".to_owned()));
    user.player.edit(Editing::Revert);
    user.wait(60);
    assert_eq!(text(&user), "10 PRINT 333\n");
    assert!(user.home.programs().iter().any(|it| it.contains("20 A=1")));
    assert!(
        user.home
            .states()
            .iter()
            .any(|it| it.listing.as_deref() == Some("10 PRINT 4444\n"))
    );
}
