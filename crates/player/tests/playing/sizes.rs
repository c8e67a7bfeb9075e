//! A board for fingers: how large things are, and that they stay where they are.

use testkit::habits::perkins_listing;

use super::tour::{SIZES, tour};
use super::*;

fn is_square(label: &str) -> bool {
    label.parse::<othello::Square>().is_ok()
}

#[test]
fn on_every_screen_all_that_can_be_pressed_is_large_enough_in_sight_and_uncovered() {
    let (mut faults, mut squares) = (Vec::new(), 0);
    tour(|user, screen| {
        let (size, targets) = (user.size, user.player.targets());
        let least_square = match size {
            // These show the whole picture.
            _ if ["television", "workbench", "variables"].contains(&screen) => 0.0,
            (320, _) => 32.0,
            _ => 40.0,
        };
        // The moves' background is only dragged, and a warning may cover anything for a while.
        let is_measured =
            |label: &str| label != "moves" && (label, screen) != ("message", "warning");
        let targets: Vec<_> = targets
            .iter()
            .filter(|(label, _)| is_measured(label))
            .collect();
        for (index, (label, area)) in targets.iter().enumerate() {
            let mut fault =
                |what: &str| faults.push(format!("{screen} at {size:?}: {label} {what}: {area:?}"));
            let [left, top, right, bottom] = *area;
            squares += usize::from(is_square(label));
            let least = if is_square(label) { least_square } else { 44.0 };
            // A mouse's rows may close up.
            if (right - left).min(bottom - top) < least - 0.01 && size != SIZES[3] {
                fault("is too small");
            }
            if left.min(top) < 0.0 || right > size.0 as f32 || bottom > size.1 as f32 {
                fault("is clipped");
            }
            for (other, place) in &targets[index + 1..] {
                let across = right.min(place[2]) - left.max(place[0]);
                let down = bottom.min(place[3]) - top.max(place[1]);
                if across.min(down) > 0.5 && !["‹", "›"].contains(&other.as_str()) {
                    fault(&format!("is under {other}"));
                }
            }
        }
    });
    assert!(
        faults.is_empty() && squares > 4 * 4 * 64,
        "{squares} squares\n{}",
        faults.join("\n")
    );
}

/// Perkins' habits, black on white, with the board four pixels to the left and four up.
fn moved_listing() -> String {
    let after = |listing: String, word: &str, comma: &str| {
        let mut parts: Vec<String> = listing.split(word).map(str::to_owned).collect();
        for part in parts
            .iter_mut()
            .skip(1)
            .filter(|part| !part.starts_with("CX"))
        {
            *part = part.replacen(',', comma, 1);
        }
        parts.join(word)
    };
    after(after(perkins_listing(), "box ", "-4,4+"), "PX(", "-4,4+")
}

#[test]
fn the_close_up_finds_any_board_and_stands_still_from_the_first_turn_to_the_end() {
    let mut places = Vec::new();
    for listing in [None, Some(moved_listing())] {
        let mut user = User::start(
            &Home::default(),
            listing.as_deref().map(str::as_bytes),
            false,
        );
        (user.pointer, user.size) = (Pointer::Finger(0), (390, 844));
        user.until_title("how many players");
        user.click("Two players");
        while !user.player.title().contains("White to move") {
            user.look();
            assert_eq!(user.player.place_of("stick"), None);
            user.wait(1);
        }
        let (a1, h8, rgba) = (user.find("a1"), user.find("h8"), user.look());
        let green = |x: f32| rgba[4 * (390 * a1.1 as usize + x as usize) + 1];
        for line in 0..=8_u8 {
            let x = a1.0 + (f32::from(line) - 0.5) * (h8.0 - a1.0) / 7.0;
            assert!(green(x).abs_diff(green(a1.0)) > 40, "no line at {x}");
        }
        places.push([a1.0, a1.1, h8.0, h8.1]);

        // Only the picture reaches the frame's edge.
        let outline = |user: &mut User| -> Vec<bool> {
            let is_room = |row: &[u8]| row[8..11] == player::colour::ROOM.to_be_bytes()[1..];
            user.look().chunks(4 * 390).map(is_room).collect()
        };
        let first = outline(&mut user);
        for (label, then) in [
            ("c5", "Black to move, 4-1"),
            ("Take back", "White to move, 2-2"),
            ("c5", "Black to move, 4-1"),
            ("c6", "White to move, 3-3"),
            ("Pass", "Black to move, 3-3"),
            ("Pass", "game over"),
        ] {
            user.click(label);
            let is_reached = (0..900).any(|_| {
                assert!(outline(&mut user) == first, "after {label}");
                user.wait(1);
                user.player.title().contains(then)
            });
            assert!(is_reached, "{then}");
        }
        user.wait(60);
        assert!(outline(&mut user) == first);
        assert!(user.shows("GAME OVER"));
        user.click("Television");
        assert!(outline(&mut user) != first);
        user.click("Close up");
        assert!(outline(&mut user) == first);
    }
    assert!(
        places[0]
            .iter()
            .zip(places[1])
            .all(|(ours, moved)| (ours - moved).abs() < 1.5),
        "{places:?}"
    );
}
