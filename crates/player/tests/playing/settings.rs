//! The settings file, and changing it from the menu.

use player::Settings;

use super::*;

fn home_with(text: &str) -> Home {
    let home = Home::default();
    home.put(Folder::Settings, "settings.toml", text.as_bytes());
    home
}

fn text_in(home: &Home) -> String {
    String::from_utf8(home.get(Folder::Settings, "settings.toml")).unwrap()
}

fn controls(home: &Home) -> String {
    let mut user = User::start(home, Some(b"10 CLEAR"), false);
    user.choose(&["Help", "Controls"]);
    user.menu()
}

#[test]
fn a_file_changes_only_what_it_names() {
    let home = home_with(
        "[window]\r\nheight = 500\r\n[pad.commands]\r\nhint = [“Select”]\r\n[keys.hand-2]\r\nup = [\"KeyP\"]",
    );
    assert_eq!(
        host::finish(Settings::open(&home)).unwrap().window.height,
        500
    );
    let controls = controls(&home);
    for row in [
        "\nHint F4  ·  Select\n",
        "\nKeypad F2\n",
        "\nPass\n",
        "\nSecond player: up P\n",
    ] {
        assert!(controls.contains(row), "{row} in {controls}");
    }
}

#[test]
fn a_mistake_is_reported_by_line() {
    for (text, report) in [
        (
            "[play]\n\nvolume = 101",
            "line 3: expected a number from 0 to 100",
        ),
        ("[play]\nvolum = 1", "line 2: unknown setting `volum`"),
        (
            "# x\n[keys.hand-1]\nup = [\"Upp\"]",
            "line 3: unknown name `Upp`, expected a key such as",
        ),
        ("[keys.commands]\nfly = []", "line 2: unknown name `fly`"),
        ("[window]\nheight = 300\n[play", "line 3: "),
        (&"#\n".repeat(1 << 20), "too large"),
    ] {
        let mistake = host::finish(Settings::open(&home_with(text)))
            .err()
            .unwrap()
            .to_string();
        assert!(mistake.starts_with(report), "{mistake}");
    }
}

#[test]
fn each_released_file_keeps_its_meaning_and_can_be_stored_again() {
    for text in [
        include_str!("../fixtures/settings-v1.toml"),
        include_str!("../fixtures/settings-v2.toml"),
        include_str!("../fixtures/settings-v3.toml"),
    ] {
        let home = home_with(text);
        User::start(&home, Some(b"10 CLEAR"), false).command(Command::Louder);
        let others = |text: &str| -> Vec<String> {
            let is_migrated =
                |line: &&str| ["version", "\"Space\""].iter().any(|it| line.contains(it));
            text.lines()
                .filter(|it| !is_migrated(it))
                .map(str::to_owned)
                .collect()
        };
        assert_eq!(
            others(&text_in(&home)),
            others(&text.replace("volume = 70", "volume = 80"))
        );
        assert!(text_in(&home).contains("\ntrigger = [\"Space\"]\n"));
        let controls = controls(&home);
        for row in [
            "\nSecond player: trigger F\n",
            "\nRewind (hold) Left of 1",
            "\nOpen… F10\n",
            "\nKnob right ]\n",
            "\nTrigger Space  ·",
        ] {
            assert!(controls.contains(row), "{row} in {controls}");
        }
    }
}

#[test]
fn storing_keeps_the_users_own_lines_even_if_they_were_added_meanwhile() {
    let mut user = User::at_the_prompt();
    assert!(text_in(&user.home).contains("volume = 70"));
    let edited = "\u{FEFF}play = { volume = 5, dead-zone = 20 } # hush\n# mine\n";
    user.home
        .put(Folder::Settings, "settings.toml", edited.as_bytes());
    user.command(Command::Quieter);
    user.command(Command::FullScreen);
    let text = text_in(&user.home);
    assert!(
        text.contains("volume = 60, dead-zone = 20 } # hush\n") && text.contains("# mine"),
        "{text}"
    );
    assert!(
        host::finish(Settings::open(&user.home))
            .unwrap()
            .window
            .full_screen
    );
}

#[test]
fn a_control_is_bound_again_from_the_menu_but_the_menus_own_is_kept() {
    let mut user = User::at_the_prompt();
    user.choose(&["Options", "Controls", "Screenshot"]);
    user.key("F2", None, 1);
    user.choose(&["Screenshot"]);
    user.taps(&[Button::North]);
    user.choose(&["Screenshot"]);
    user.key("Escape", None, 1);
    let stored = controls(&user.home);
    for row in [
        "\nScreenshot F2  ·  Top button\n",
        "\nKeypad Select\n",
        "\nMenu Esc",
    ] {
        assert!(
            stored.contains(row) && user.menu().contains(row),
            "{row} in {stored}"
        );
    }
    user.key("Escape", None, 1);
    user.taps(&[Button::North]);
    assert_eq!(user.home.names(Folder::Screenshots).len(), 1);

    user.choose(&["Options", "Controls", "Restore"]);
    assert_eq!(controls(&user.home), controls(&Home::default()));
}

#[test]
fn comments_outlast_every_change_and_the_defaults() {
    let comments = [
        "# “mine”\u{A0}é",
        "# before",
        "# first",
        "# second",
        "# after",
        "# pad",
        "# last",
    ];
    let [top, before, first, second, after, pad, last] = comments;
    let text = format!(
        "{top}\n[keys.commands]\n{before}\nscreenshot = [ {first}\n \"F9\", {second}\n \"F2\" ] {after}\n[pad.commands] {pad}\nhint = [\"North\"] {last}\n"
    );
    let home = home_with(&text.replace('\n', "\r\n"));
    let mut user = User::start(&home, Some(b"10 CLEAR"), false);
    user.choose(&["Options", "Controls", "Help"]);
    user.key("F2", None, 1);
    for row in ["\nScreenshot F9\n", "\nScreenshot F12\n"] {
        let stored = text_in(&home);
        assert!(controls(&home).contains(row), "{stored}");
        assert!(
            comments
                .iter()
                .all(|it| stored.contains(&format!("{it}\r\n"))),
            "{stored}"
        );
        user.choose(&["Restore"]);
    }
    assert_eq!(controls(&home), controls(&Home::default()));
}

#[test]
fn only_the_old_default_loses_ctrl_and_only_once() {
    let old = include_str!("../fixtures/settings-v2.toml").replace('\n', "\r\n");
    let (default, today) = (
        r#"["Space", "ControlLeft", "ControlRight"]"#,
        r#"["Space"]"#,
    );
    let home = home_with(&old);
    assert!(controls(&home).contains("\nTrigger Space  ·"));
    let migrated = text_in(&home);
    assert!(migrated.contains("version = 3\r\n"), "{migrated}");
    for own in [
        migrated.replace(today, default),
        old.replace(default, r#"["Space", "ControlLeft"]"#),
    ] {
        let home = home_with(&own);
        assert!(controls(&home).contains("\nTrigger Space, Ctrl  ·"));
        assert_eq!(text_in(&home), own);
    }
    let full = home_with(&old);
    full.0.borrow_mut().is_full = true;
    assert!(controls(&full).contains("\nTrigger Space  ·"));
}

#[test]
fn binding_can_be_cancelled_waits_for_a_shifted_key_and_says_what_is_lost() {
    let mut user = User::at_the_prompt();
    user.choose(&["Options", "Controls"]);
    let before = text_in(&user.home);
    for (name, character) in [
        ("Enter", '\r'),
        ("NumpadEnter", '\r'),
        ("Backspace", '\u{8}'),
    ] {
        user.choose(&["Help"]);
        user.shortcut("KeyC");
        user.key(name, Some(character), 1);
        assert!(user.menu().starts_with("Controls") && text_in(&user.home) == before);
    }
    user.choose(&["Help"]);
    user.key_down("ShiftLeft", None);
    user.key("Slash", Some('?'), 1);
    user.key_up("ShiftLeft");
    assert!(user.menu().contains("\nHelp /\n") && user.is_told("It no longer types"));
    user.choose(&["Help"]);
    user.key("F4", None, 1);
    assert!(user.is_told("F4 is now “Help”, and no longer “Hint”, which has no key left"));
    user.choose(&["Trigger"]);
    user.key("ShiftRight", None, 1);
    assert!(user.menu().contains("\nTrigger ShiftRight"));
}

#[test]
fn a_page_lists_no_key_that_stays_the_browsers() {
    let page = Home::default();
    page.0.borrow_mut().is_page = true;
    for key in ["F5", "F11", "F12", "Quit"] {
        assert!(controls(&Home::default()).contains(key) && !controls(&page).contains(key));
    }
}
