//! `BOX`, `LINE` and text, pixel by pixel.

use std::collections::HashSet;

use fastrand::Rng;

use crate::rig::Rig;

/// The foreground pixels that these statements leave, as x and y.
fn drawn(statements: &[String]) -> HashSet<(i32, i32)> {
    let lines: Vec<_> = (1..)
        .zip(statements)
        .map(|(n, text)| format!("{n} {text}"))
        .collect();
    let rig = Rig::after(&(lines.join("\n") + "\n999 A=KP"));
    let pixels = (0..160).flat_map(|column| (0..88).map(move |row| (column, row)));
    let lit = pixels.filter(|&(column, row)| rig.is_lit(column, row));
    lit.map(|(column, row)| (column as i32 - 80, 43 - row as i32))
        .collect()
}

fn is_on_screen((x, y): (i32, i32)) -> bool {
    (-80..80).contains(&x) && (-44..44).contains(&y)
}

#[test]
fn boxes_cover_the_pixels_that_the_manual_says() {
    let mut random = Rng::with_seed(7);
    for _ in 0..20 {
        let (mut statements, mut expected) = (Vec::new(), HashSet::new());
        for _ in 0..30 {
            let (width, height, mode) = (random.i32(0..60), random.i32(0..40), random.i32(0..8));
            let mut centre = |half: i32, size: i32| match random.u8(..3) {
                0 => (half - size / 2 + random.i32(-1..=1)) * random.choice([-1, 1]).unwrap(),
                _ => random.i32(-half..half),
            };
            let (x, y) = (centre(80, width), centre(44, height));
            statements.push(format!("BOX {x},{y},{width},{height},{mode}"));
            if x.abs() + width / 2 > 80 || y.abs() + height / 2 > 44 {
                continue;
            }
            let span = |centre: i32, size: i32| (0..size).map(move |at| centre - size / 2 + at);
            let pixels = span(x, width).flat_map(|x| span(y, height).map(move |y| (x, y)));
            for pixel in pixels.filter(|&pixel| is_on_screen(pixel)) {
                let was = expected.remove(&pixel);
                if [was, true, false, !was][mode as usize % 4] {
                    expected.insert(pixel);
                }
            }
        }
        assert!(drawn(&statements) == expected, "{statements:#?}");
    }
}

#[test]
fn a_line_has_a_pixel_for_each_step_and_keeps_within_half_a_pixel() {
    let mut random = Rng::with_seed(8);
    for _ in 0..60 {
        let [from, to] = [(); 2].map(|()| (random.i32(-80..80), random.i32(-44..44)));
        let text = format!("LINE {},{},0;LINE {},{},3", from.0, from.1, to.0, to.1);
        let pixels = drawn(std::slice::from_ref(&text));
        let (across, up) = (to.0 - from.0, to.1 - from.1);
        let steps = across.abs().max(up.abs());
        assert_eq!(pixels.len() as i32, steps + 1, "{text}");
        assert!(pixels.contains(&from) && pixels.contains(&to), "{text}");
        let off = |&(x, y): &(i32, i32)| ((x - from.0) * up - (y - from.1) * across).abs();
        assert!(pixels.iter().all(|pixel| 2 * off(pixel) <= steps), "{text}");
    }
}

#[test]
fn a_line_is_cut_off_at_the_edge() {
    let across = (-80..80).map(|x| (x, 5));
    let expected: HashSet<_> = across.chain((-44..44).map(|y| (-9, y))).collect();
    let statements = "LINE -999,5,0;LINE 120,5,1;LINE -9,127,0;LINE -9,-128,1";
    assert_eq!(drawn(&[statements.to_owned()]), expected);
}

#[test]
fn a_character_replaces_its_cell_at_any_position_and_nothing_else() {
    for (x, y) in [
        (-77, 40),
        (-12, 7),
        (1, 0),
        (2, -13),
        (76, -32),
        (77, 9),
        (70, -40),
    ] {
        let rig = Rig::after(&format!("10 BOX 0,0,160,88,1;CX={x};CY={y};TV=82;A=KP"));
        let (left, top) = ((x + 77) as usize, (40 - y) as usize);
        assert_eq!(rig.cell(left, top), 'R');
        for (column, row) in (0..160).flat_map(|column| (0..88).map(move |row| (column, row))) {
            let in_cell = (left..left + 6).contains(&column) && (top..top + 8).contains(&row);
            assert!(
                in_cell || rig.is_lit(column, row),
                "{x},{y} touched {column},{row}"
            );
        }
    }
}
