//! What is drawn.

use super::*;

const SQUARE: &str = "10 CLEAR;BC=0;FC=7;BOX 0,0,70,60,1\n20 GOTO 20";

/// The width and the height of what is bright.
fn lit_size(rgba: &[u8], width: u32) -> (usize, usize) {
    let lit_in = |row: &[u8]| row.chunks(4).filter(|pixel| pixel[2] > 0x60).count();
    let rows: Vec<usize> = rgba
        .chunks(4 * width as usize)
        .map(lit_in)
        .filter(|&it| it > 0)
        .collect();
    (rows[rows.len() / 2], rows.len())
}

#[test]
fn the_picture_keeps_a_televisions_shape_in_the_window_and_in_screenshots() {
    let mut user = User::running(SQUARE);
    user.command(Command::Panels);
    user.until(600, |user| !user.is_told("panels"));
    for size in [(1600, 480), (604, 900)] {
        user.size = size;
        let (width, height) = lit_size(&user.look(), size.0);
        assert!(
            width.abs_diff(240) <= 2 && height.abs_diff(240) <= 2,
            "{width} by {height}"
        );
    }
    user.command(Command::Screenshot);
    let file = user.home.get(Folder::Screenshots, "file-001.png");
    let mut png = png::Decoder::new(std::io::Cursor::new(file))
        .read_info()
        .unwrap();
    let mut rgba = vec![0; png.output_buffer_size().unwrap()];
    let width = png.next_frame(&mut rgba).unwrap().width;
    let (width, height) = lit_size(&rgba, width);
    assert!(
        width.abs_diff(480) <= 3 && height.abs_diff(480) <= 3,
        "{width} by {height}"
    );
}

#[test]
fn basics_picture_is_in_the_middle() {
    let mut user = User::running("10 CLEAR;BC=0;FC=7;BOX 0,0,9,88,1\n20 GOTO 20");
    user.command(Command::Panels);
    user.until(600, |user| !user.is_told("panels"));
    let rgba = user.look();
    let is_lit = |y: &usize| rgba[4 * (640 * y + 320) + 2] > 0x60;
    let (top, bottom) = (
        (0..480).find(is_lit).unwrap(),
        (0..480).rfind(is_lit).unwrap(),
    );
    assert!(top.abs_diff(479 - bottom) <= 4, "{top} to {bottom}");
}

#[test]
fn only_the_television_has_scan_lines_and_whole_pixels_have_no_mixed_colours() {
    let mut user = User::running(SQUARE);
    user.command(Command::Panels);
    user.until(600, |user| !user.is_told("panels"));
    user.size = (1300, 1000);
    let mut shades = || {
        let rgba = user.look();
        let mut shades: Vec<u8> = (200..800).map(|y| rgba[4 * (1300 * y + 650)]).collect();
        shades.sort_unstable();
        shades.dedup();
        user.choose(&["Options", "Picture"]);
        user.taps(&[Button::Start]);
        shades.len()
    };
    let (soft, sharp, whole) = (shades(), shades(), shades());
    assert!(
        soft > 10 && sharp <= 4 && whole == 2,
        "{soft} {sharp} {whole}"
    );
}

#[test]
fn a_frame_that_is_drawn_in_part_is_the_same_as_one_drawn_whole() {
    let mut user = User::in_a_game();
    user.play_by_pad();
    user.command(Command::Hint);
    user.wait(600);
    let (mut shown, mut parts) = (user.look(), 0);
    for _ in 0..40 {
        user.wait(1);
        let frame = user.player.draw(640, 480, 1.0);
        let Some(rows) = frame.changed else { continue };
        assert!(rows.len() < 100);
        let bytes = 4 * 640 * rows.start as usize..4 * 640 * rows.end as usize;
        shown[bytes.clone()].copy_from_slice(&frame.rgba[bytes]);
        assert!(shown == frame.rgba, "other rows were drawn on");
        user.player.draw(1, 1, 1.0);
        // An edge that the band cuts may be smoothed a little differently.
        let differences = user
            .look()
            .into_iter()
            .zip(&shown)
            .filter(|(a, b)| a.abs_diff(**b) > 24);
        assert!(differences.count() < 12);
        parts += 1;
    }
    assert!((1..20).contains(&parts), "{parts}");
}

#[test]
fn every_overlay_shows_and_any_size_of_window_will_do() {
    let mut user = User::in_a_game();
    let mut random = fastrand::Rng::with_seed(1);
    for command in [
        Command::Keypad,
        Command::Keypad,
        Command::Pause,
        Command::Panels,
        Command::Help,
        Command::Open,
    ] {
        let before = user.look();
        assert_eq!(user.player.draw(640, 480, 1.0).changed, None);
        user.command(command);
        assert_ne!(user.look(), before, "{command:?}");
        let sizes: Vec<_> = (0..6)
            .map(|_| (random.u32(0..400), random.u32(0..400)))
            .collect();
        for (width, height) in [(0, 0), (1, 1), (2, 300), (900, 3), (40, 30)]
            .into_iter()
            .chain(sizes)
        {
            let frame = user.player.draw(width, height, 1.0 + 2.0 * random.f32());
            assert!(
                frame.rgba.len() == (4 * width * height) as usize
                    && frame.rgba.chunks(4).all(|it| it[3] == 255),
                "{width} by {height}"
            );
        }
    }
}

#[test]
fn nothing_that_a_user_does_at_random_breaks_it() {
    const KEYS: [&str; 16] = [
        "Escape",
        "F1",
        "F2",
        "F4",
        "F5",
        "F6",
        "F7",
        "F8",
        "F10",
        "Backquote",
        "Delete",
        "KeyP",
        "KeyV",
        "ArrowDown",
        "ArrowRight",
        "Space",
    ];
    const BUTTONS: [Button; 6] = [
        Button::South,
        Button::East,
        Button::Start,
        Button::DPadDown,
        Button::DPadUp,
        Button::DPadLeft,
    ];
    let (mut user, mut random) = (User::in_a_game(), fastrand::Rng::with_seed(2));
    user.size = (320, 240);
    for _ in 0..1200 {
        match random.u8(0..5) {
            0 => user.key(
                random.choice(KEYS).unwrap(),
                random.choice([None, Some('\r'), Some('1')]).unwrap(),
                1,
            ),
            1 => user.taps(&[random.choice(BUTTONS).unwrap()]),
            2 => user.player.handle(Event::Wheel(random.f32() * 8.0 - 4.0)),
            _ => {
                let at = (320.0 * random.f32(), 240.0 * random.f32());
                for motion in [Motion::Down, Motion::Move, Motion::Up] {
                    user.point(motion, at);
                }
            }
        }
        user.player.draw(320, 240, 1.0);
    }
    user.close();
    assert!(host::finish(player::Settings::open(&user.home)).is_ok());
    let states = user.home.states();
    assert!(states.len() > 1 && states.len() == user.home.names(Folder::States).len());
}

#[test]
fn the_disc_under_the_flashing_cursor_can_always_be_seen() {
    let mut user = User::in_a_game();
    user.taps(&[Button::DPadLeft]);
    user.wait(60);
    let ((x, y), mut frames) = (user.find("d4"), std::collections::HashSet::new());
    for _ in 0..40 {
        user.wait(1);
        let rgba = user.look();
        assert!(
            rgba[4 * (640 * y as usize + x as usize)] > 0x80,
            "White's disc is gone"
        );
        frames.insert(rgba);
    }
    assert!(frames.len() > 1);
}
