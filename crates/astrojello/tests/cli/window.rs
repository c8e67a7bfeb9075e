//! The window, on an X server of its own, with real key events.

use super::Home;

#[test]
fn without_a_display_it_says_so_in_one_line() {
    let outcome = Home::new().run("");
    let last = outcome.err.lines().last().unwrap();
    assert!(
        outcome.status == 2 && last.contains("no display") && !outcome.err.contains(".rs"),
        "{outcome:#?}"
    );
}

#[test]
fn a_mistake_in_the_settings_is_reported_by_line() {
    let home = Home::new();
    home.write("home/settings.toml", "[play]\nvolume = \"loud\"\n")
        .expect("", 2, &["settings.toml, line 2"]);
}

/// Each `see` saves states until one shows the text, so that nothing depends on the clock.
const SESSION: &str = r#"
    "$0" --stats 2>log & game=$!
    trap 'kill $game 2>/dev/null' EXIT
    see() {
        for _ in $(seq 200); do
            xdotool key F6; sleep 0.2
            state=$(ls home/states/*.state 2>/dev/null | tail -n 1)
            [ -n "$state" ] && "$0" run "$state" --frames 0 --text 2>/dev/null | tee screen | grep -Eq "$1" && return
        done
        echo "never saw $1"; cat screen log; exit 1
    }
    window=$(timeout 60 xdotool search --sync --onlyvisible --name 'not Clyde Perkins')
    xdotool windowfocus --sync "$window"
    see '^ *HOW MANY PLAYERS\?'
    xdotool key 1 Return
    see '^ *2 +2$'
    xdotool windowsize "$window" 1 1 sleep 0.3 windowunmap "$window" sleep 0.3 windowmap --sync "$window"
    xdotool windowsize "$window" 500 400 windowfocus --sync "$window" sleep 1 key Right space
    see '^ *3 +3$'
    import -window "$window" shot.png
    xdotool key Escape Up Return
    wait $game
"#;

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_move_is_played_in_the_window_with_either_renderer() {
    for renderer in ["auto", "software"] {
        let home = Home::new();
        home.write(
            "home/settings.toml",
            format!("[window]\nrenderer = \"{renderer}\""),
        );
        let arguments = [
            "-a",
            "bash",
            "-c",
            SESSION,
            env!("CARGO_BIN_EXE_astrojello"),
        ];
        let output = home.command("xvfb-run").args(arguments).output().unwrap();
        assert!(output.status.success(), "{renderer}: {output:?}");
        let log = String::from_utf8(home.read("log")).unwrap();
        assert!(
            log.lines()
                .all(|line| line.starts_with("astrojello: ") || line.contains("XDG_RUNTIME_DIR")),
            "{log}"
        );
        assert!(renderer == "auto" || log.contains("softbuffer"), "{log}");

        let mut png = png::Decoder::new(std::io::Cursor::new(home.read("shot.png")));
        png.set_transformations(png::Transformations::normalize_to_color8());
        let mut png = png.read_info().unwrap();
        let mut pixels = vec![0; png.output_buffer_size().unwrap()];
        let row_bytes = png.next_frame(&mut pixels).unwrap().line_size;
        let board = astrocade::rgb(168);
        assert_eq!(
            pixels[10 * row_bytes + row_bytes / 2..][..3],
            board,
            "{renderer}"
        );
    }
}
