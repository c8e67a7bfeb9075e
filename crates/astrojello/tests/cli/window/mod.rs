//! The window, on an X server of its own, with real key events.

mod desktop;
mod library;
mod mock_pad;
mod pads;

use super::Home;
use desktop::{Desktop, until};

impl Home {
    fn shell(&self, line: &str) {
        let status = self.command("sh").args(["-c", line]).status().unwrap();
        assert!(status.success(), "{line}");
    }

    /// What the console shows in each of the library's entries, the last written first.
    fn entries(&self) -> Vec<String> {
        let files = std::fs::read_dir(self.path("home/states"))
            .into_iter()
            .flatten()
            .flatten();
        let dated = files.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path())));
        let mut files: Vec<_> = dated.filter(|it| it.1.extension().is_some()).collect();
        files.sort();
        let screen = |(_, path): &(_, std::path::PathBuf)| {
            let text = self
                .run(&format!("run {} --frames 0 --text", path.display()))
                .out;
            text.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        files.iter().rev().map(screen).collect()
    }

    fn newest_entry(&self) -> String {
        self.entries().into_iter().next().unwrap_or_default()
    }
}

#[test]
fn without_a_display_it_says_so_in_one_line() {
    let outcome = Home::new().run("");
    let last = outcome.err.lines().last().unwrap();
    assert!(
        outcome.status == 2
            && last.contains("no display")
            && last.contains("DISPLAY is set")
            && !outcome.err.contains(".rs"),
        "{outcome:#?}"
    );
}

#[test]
fn a_mistake_in_the_settings_is_reported_by_line() {
    let home = Home::new();
    home.write("home/settings.toml", "[play]\nvolume = \"loud\"\n")
        .expect("", 2, &["settings.toml, line 2"]);
}

#[test]
fn the_licences_travel_with_the_binary() {
    let text = Home::new().out("licences");
    for notice in ["symphonia", "Mozilla Public License", "Bitstream", "Apache"] {
        assert!(text.contains(notice), "{notice}");
    }
}

fn with_renderer(renderer: &str) -> Home {
    let home = Home::new();
    let settings = format!("[window]\nrenderer = \"{renderer}\"");
    home.write("home/settings.toml", settings);
    home
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Mesa's Vulkan"]
fn a_move_is_played_in_the_window_with_either_renderer() {
    for (renderer, library) in [("software", "softbuffer"), ("gpu", "pixels")] {
        let home = with_renderer(renderer);
        let desktop = Desktop::open(&home, |_| ());
        desktop.see("how many players");
        desktop.xdotool("key 1 Return");
        desktop.see("your move, 2-2");
        for change in ["windowsize % 1 1", "windowunmap %", "windowmap --sync %"] {
            desktop.xdotool(change);
            desktop.catch_up();
        }
        desktop.xdotool("windowsize % 700 500 windowfocus --sync %");
        until("the board", || desktop.shows_the_board());
        desktop.xdotool("key Right space");
        desktop.see("your move, 3-3");
        let log = desktop.quit();
        assert!(log.contains(&format!("drawn with {library}")), "{log}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Mesa's Vulkan"]
fn resizing_never_freezes_the_graphics_card() {
    let home = with_renderer("gpu");
    let desktop = Desktop::open(&home, |_| ());
    desktop.see("how many players");
    // At the pace of a hand that drags the corner.
    let step = |n: u32| format!("windowsize % {} {} sleep 0.01 ", 400 + 3 * n, 300 + 2 * n);
    desktop.xdotool(&(0..150).map(step).collect::<String>());
    until("the picture", || desktop.shows_the_board());
    let log = desktop.quit();
    assert!(log.contains("drawn with pixels"), "{log}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and Mesa's Vulkan"]
fn a_stale_wayland_display_and_an_imitation_card_are_passed_over() {
    let home = Home::new();
    let desktop = Desktop::open(&home, |command| {
        command.env("WAYLAND_DISPLAY", home.path("gone"));
        // Even on a machine that has a real card.
        command.env("VK_LOADER_DRIVERS_SELECT", "*lvp*");
    });
    desktop.see("how many players");
    let log = desktop.quit();
    assert!(
        log.contains("gone, where nothing answers") && log.contains("drawn with softbuffer"),
        "{log}"
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn the_clipboard_is_pasted() {
    let home = Home::new();
    home.write("answer", "1\n");
    let desktop = Desktop::open(&home, |_| ());
    desktop.see("how many players");
    let _owner = desktop.start("xclip -quiet -selection clipboard answer");
    until("the clipboard", || {
        desktop.run("xclip -out -selection clipboard") == b"1\n"
    });
    desktop.xdotool("key shift+Insert");
    desktop.see("your move, 2-2");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_square_is_clicked_and_the_game_outlasts_a_shutdown() {
    let home = Home::new();
    let desktop = Desktop::open(&home, |_| ());
    desktop.see("how many players");
    desktop.xdotool("key 1 Return");
    desktop.see("your move, 2-2");
    let mut f4 = None;
    until("the board", || {
        f4 = desktop.square(5, 3);
        f4.is_some()
    });
    let (x, y) = f4.unwrap();
    desktop.xdotool(&format!("mousemove --window % {x} {y} click 1"));
    desktop.see("your move, 3-3");
    // So that only the shutdown can have saved it.
    until("the entry", || home.newest_entry().contains("3 3"));
    std::fs::remove_dir_all(home.path("home/states")).unwrap();
    desktop.terminate();
    Desktop::open(&home, |_| ()).see("your move, 3-3");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_watched_listing_runs_again_when_it_changes() {
    let home = Home::new();
    home.write("sum.txt", "10 PRINT 1200+34\n:RETURN;RUN\n");
    let desktop = Desktop::open(&home, |command| {
        command.args(["sum.txt", "--watch"]);
    });
    desktop.read("1234");
    home.write("sum.txt", "10 PRINT 5000+678\n:RETURN;RUN\n");
    desktop.read("5678");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_program_is_edited_in_the_users_editor_and_shared() {
    let home = Home::new();
    let keys = "[keys.commands]\nreferee = []\nhint = []\nedit = [\"F3\"]\nshare = [\"F4\"]\n";
    home.write("home/settings.toml", keys);
    home.write("sum.txt", "10 PRINT 1200+34\n");
    let desktop = Desktop::open(&home, |command| {
        command.arg("sum.txt").env("VISUAL", "sed -i s/1200/5600/");
        command.env("ASTROJELLO_PAGE", "https://example.org/page/");
    });
    desktop.read("1234");
    desktop.xdotool("key F3");
    desktop.read("5634");
    assert_eq!(
        home.read("home/listings/sum-001.txt"),
        b"10 PRINT 5600+34\n"
    );
    assert_eq!(home.read("sum.txt"), b"10 PRINT 1200+34\n");
    desktop.xdotool("key F4");
    until("the link", || {
        (desktop.run("xclip -out -selection clipboard"))
            .starts_with(b"https://example.org/page/#listing=e")
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_german_keyboard_types_plus_and_its_dead_key_swallows_nothing() {
    let home = Home::new();
    home.write("sum.txt", "10 PRINT 1200+34\n:RETURN;RUN\n");
    let desktop = Desktop::open(&home, |command| {
        command.arg("sum.txt").env("LC_ALL", "C.UTF-8");
    });
    desktop.run("setxkbmap de");
    desktop.read("1234");
    // By their places: 49 is the dead ^, and 35 is +.
    desktop.xdotool("key 49");
    desktop.catch_up();
    desktop.xdotool("key p r i n t space 7 0 0 35 8 9 Return");
    desktop.read("789");
}
