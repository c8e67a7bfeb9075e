//! The library by real means: processes that share one folder, and end badly.

use super::{Desktop, Home, until};

fn play_f4(home: &Home) -> Desktop<'_> {
    let desktop = Desktop::open(home, |_| ());
    desktop.see("how many players");
    desktop.xdotool("key 1 Return");
    desktop.see("your move, 2-2");
    desktop.xdotool("key Right space");
    desktop.see("your move, 3-3");
    desktop
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn two_windows_that_are_killed_each_come_back_with_their_own() {
    let home = Home::new();
    let (first, second) = (play_f4(&home), play_f4(&home));
    second.xdotool("key p");
    let mut title = String::new();
    until("the answer to the pass", || {
        title = second.title();
        title.contains("your move") && !title.contains("3-3")
    });
    let score = title.rsplit(' ').next().unwrap().to_owned();
    until("both entries", || {
        let shows =
            |score: &str| (home.entries().iter()).any(|it| it.contains(&score.replace('-', " ")));
        shows("3-3") && shows(&score)
    });
    // Dropping is `kill -9`.
    drop((first, second));

    let last = Desktop::open(&home, |_| ());
    last.see(&format!("your move, {score}"));
    let other = Desktop::open(&home, |_| ());
    other.see("your move, 3-3");
    other.xdotool("key F5");
    other.see("your move, 2-2");
    assert_eq!(home.entries().len(), 2);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_game_is_saved_when_the_display_goes_away() {
    let home = Home::new();
    let desktop = play_f4(&home);
    // So that only the ending can have saved it.
    until("the entry", || home.newest_entry().contains("3 3"));
    std::fs::remove_dir_all(home.path("home/states")).unwrap();
    desktop.lose_display();
    assert!(home.newest_entry().contains("3 3"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_watched_file_that_starts_with_an_error_is_waited_for() {
    let home = Home::new();
    home.write("sum.txt", "10 PRINT \"€\"\n");
    let desktop = Desktop::open(&home, |command| {
        command.args(["sum.txt", "--watch"]);
    });
    until("the error", || desktop.log().contains("sum.txt: line 1"));
    home.write("sum.txt", "10 PRINT 5000+678\n");
    desktop.read("5678");
}
