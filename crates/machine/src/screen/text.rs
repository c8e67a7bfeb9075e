//! Reads the text on the screen from its pixels, in the glyphs of the system ROM in use.

use astrocade::Picture;

use super::font::Font;
use super::pixels::TextPixels;
use super::{layout, search};

impl TextPixels {
    /// The text, a line per row from the top, each ending in a newline.
    fn text(&self, font: &Font) -> String {
        font.tell_twins_apart(&layout::lines(search::matches(self, font)))
    }
}

/// The text of a picture.
pub(crate) fn read(picture: &Picture, font: &Font) -> String {
    TextPixels::of(picture).text(font)
}

/// What follows BASIC's prompt, in each row that has one.
pub(crate) fn commands(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines().filter_map(|row| Some(row.split_once('>')?.1))
}

/// Whether `text` holds `phrase`. Runs of spaces count as one, and a phrase may go on in the next
/// row, whether the row broke between words or within one.
pub(crate) fn holds(text: &str, phrase: &str) -> bool {
    let squeeze = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let phrase = squeeze(&phrase.to_uppercase());
    let is_full = |row: &str| row.chars().count() >= layout::COLUMNS;
    let unwrapped: String = text
        .lines()
        .flat_map(|row| [row, if is_full(row) { "" } else { " " }])
        .collect();
    squeeze(text).contains(&phrase) || squeeze(&unwrapped).contains(&phrase)
}

#[cfg(test)]
mod tests {
    use super::super::pixels::{HEIGHT, WIDTH};
    use super::*;

    fn font() -> Font {
        Font::of(roms::SYSTEM)
    }

    fn blank() -> TextPixels {
        TextPixels(vec![[7; WIDTH]; HEIGHT])
    }

    fn fill(screen: &mut TextPixels, (x, y): (usize, usize), (w, h): (usize, usize), colour: u8) {
        for row in &mut screen.0[y..y + h] {
            row[x..x + w].fill(colour);
        }
    }

    /// Draws straight from the ROM's table, sharing nothing with the reader.
    fn print(
        screen: &mut TextPixels,
        (x, y): (usize, usize),
        pitch: usize,
        scale: usize,
        ink: u8,
        text: &str,
    ) {
        for (index, character) in text.chars().enumerate() {
            let code = (32..100)
                .find(|&code| basic::to_char(code) == Some(character))
                .unwrap();
            let glyph = &roms::SYSTEM[0x08E4 + 7 * usize::from(code - 32)..][..7];
            for (row, bits) in glyph.iter().enumerate() {
                for column in (0..5).filter(|column| bits << column & 0x80 != 0) {
                    let corner = (x + (index * pitch + column) * scale, y + row * scale);
                    fill(screen, corner, (scale, scale), ink);
                }
            }
        }
    }

    #[test]
    fn every_glyph_is_read_at_any_position() {
        let glyphs: Vec<char> = (33..100).filter_map(basic::to_char).collect();
        let rows: Vec<String> = glyphs.chunks(23).map(String::from_iter).collect();
        for (x, y) in [(0, 0), (1, 3), (2, 37), (5, 79)] {
            let mut screen = blank();
            for (index, row) in rows.iter().enumerate() {
                print(&mut screen, (x, y + 8 * index), 6, 1, 0, row);
            }
            let text = screen.text(&font());
            assert_eq!(
                text.lines().map(str::trim).collect::<Vec<_>>(),
                rows,
                "at {x},{y}"
            );
        }
    }

    #[test]
    fn spaces_are_counted_in_either_pitch_and_any_size() {
        let mut screen = blank();
        print(&mut screen, (12, 0), 6, 1, 0, "10 A=1,   B");
        print(&mut screen, (0, 20), 8, 1, 90, "1 - A   GAME");
        print(&mut screen, (1, 41), 8, 2, 44, "GAME OVER");
        assert_eq!(
            screen.text(&font()),
            "  10 A=1,   B\n1 - A   GAME\nGAME OVER\n"
        );
    }

    #[test]
    fn light_text_in_a_dark_box_is_read() {
        let mut screen = blank();
        fill(&mut screen, (0, 30), (59, 17), 0);
        print(&mut screen, (2, 35), 6, 1, 7, "GAME OVER");
        assert_eq!(screen.text(&font()), "GAME OVER\n");
    }

    #[test]
    fn a_grid_and_stray_dots_are_not_text() {
        let mut screen = blank();
        for line in 0..9 {
            fill(&mut screen, (40 + 10 * line, 7), (1, 73), 0);
            fill(&mut screen, (40, 7 + 9 * line), (81, 1), 0);
        }
        fill(&mut screen, (135, 51), (1, 1), 0);
        print(&mut screen, (3, 20), 6, 1, 0, "4");
        assert_eq!(screen.text(&font()).trim(), "4");
    }

    #[test]
    fn a_zero_that_looks_like_an_o_is_told_by_its_word() {
        let mut rom = roms::SYSTEM.to_vec();
        let glyph = |code: u8| 0x08E4 + 7 * usize::from(code - 32);
        rom.copy_within(glyph(b'O')..glyph(b'P'), glyph(b'0'));
        let mut screen = blank();
        print(&mut screen, (0, 0), 6, 1, 0, "OOPS 1O, O HOW");
        assert_eq!(screen.text(&Font::of(&rom)), "OOPS 10, 0 HOW\n");
    }

    #[test]
    fn a_rom_without_a_font_reads_nothing() {
        let mut screen = blank();
        print(&mut screen, (0, 0), 6, 1, 0, "HELLO");
        for filler in [0x00, 0x1F, 0xFF] {
            assert_eq!(screen.text(&Font::of(&[filler; 8192])), "");
        }
    }

    #[test]
    fn a_phrase_may_wrap_but_short_rows_do_not_run_together() {
        assert!(holds("AAAAAAAAAAAAAAAAAAAA HOW M\nANY\n", "how many"));
        assert!(holds("GAME\n  OVER\n", "GAME OVER"));
        assert!(!holds("4\n2\n", "42"));
    }
}
