//! Characters, strings and numbers.

use fastrand::Rng;

use crate::calls::registers_of_mask;
use crate::model::{
    EXPAND, FNTSML, FNTSYS, GTMINS, GTSECS, MAGIC, Model, ROM_DATA, Registers, XPAND, count, mostly,
};
use crate::rig::check;

const OWN_FONT: u16 = ROM_DATA;
const STRING: u16 = ROM_DATA + 0x10;
const OWN_GLYPHS: u16 = ROM_DATA + 0x100;

/// Where and how text is drawn: DE, C and IX of a set of registers.
pub type Pen = Registers;

pub fn pen(x: u8, y: u8, options: u8) -> Pen {
    Pen {
        de: u16::from_le_bytes([x, y]),
        c: options,
        ..Pen::default()
    }
}

fn scale(pen: &Pen) -> u8 {
    1 << (pen.c >> 6)
}

fn advance(m: &Model, pen: &mut Pen, font: u16) {
    let [x, y] = pen.position();
    match x.wrapping_add(m.byte(font + 1) * scale(pen)) {
        160.. => pen.set_position(0, y.wrapping_add(m.byte(font + 2) * scale(pen))),
        x => pen.set_position(x, y),
    }
}

fn draw_glyph(m: &mut Model, pen: &Pen, font: u16, code: u8) {
    let (width, height) = (u16::from(m.byte(font + 3)), u16::from(m.byte(font + 4)));
    let glyph = m.word(font + 5) + u16::from(code - m.byte(font)) * width * height;
    let ([x, y], scale) = (pen.position(), u16::from(scale(pen)));
    m.out(XPAND, pen.c);
    for line in 0..height * scale {
        let row = m.bytes(glyph + line / scale * width, width).to_vec();
        let lit = |pixel: u16| {
            row.get(usize::from(pixel / 8))
                .map_or(0, |byte| byte >> (7 - pixel % 8) & 1)
        };
        m.out(MAGIC, EXPAND | pen.c & 0x30 | x & 3);
        for write in 0..2 * width * scale + u16::from(x & 3 != 0) {
            let nibble = (0..4).fold(0, |bits, pixel| {
                bits << 1 | lit((4 * write + pixel) / scale)
            });
            m.write(
                40 * (u16::from(y) + line) + u16::from(x / 4) + write,
                nibble * 0x11,
            );
        }
    }
}

pub fn show_code(m: &mut Model, pen: &mut Pen, code: u8) {
    if code < 0x20 {
        (0..count(code)).for_each(|_| advance(m, pen, FNTSYS));
    } else {
        let font = if code < 0x80 { FNTSYS } else { pen.ix };
        draw_glyph(m, pen, font, code);
        advance(m, pen, font);
    }
}

pub fn show_string(m: &mut Model, pen: &mut Pen, string: &[u8]) {
    let mut bytes = string.iter().copied();
    while let Some(byte @ 1..) = bytes.next() {
        if (0x64..0x80).contains(&byte) {
            registers_of_mask(byte & 0x17)
                .chars()
                .for_each(|register| pen.set(register, bytes.next().unwrap()));
        } else {
            show_code(m, pen, byte);
        }
    }
}

pub fn show_number(m: &mut Model, pen: &mut Pen, number: u16, format: u8) {
    let mut leading = format & 0x80 != 0;
    for place in (0..format & 0x3F).rev() {
        let digit = m.byte(number + u16::from(place / 2)) >> (place % 2 * 4) & 15;
        leading &= digit == 0 && place != 0;
        let code = if leading {
            b' '
        } else {
            b"0123456789*+,-./"[usize::from(digit)]
        };
        show_code(m, pen, code | (format & 0x40) << 1);
    }
}

/// Options with one of the first `scales` scales, and not both OR and XOR.
pub fn random_options(scales: u8, rng: &mut Rng) -> u8 {
    rng.u8(..scales) << 6 | rng.u8(..3) << 4 | rng.u8(..16)
}

/// A pen near the top of the screen, and a random font at IX for every code from $80.
fn arrange(m: &mut Model, scales: u8, rng: &mut Rng) {
    m.cpu.set_position(rng.u8(..160), rng.u8(..20));
    m.cpu.c = random_options(scales, rng);
    m.cpu.ix = OWN_FONT;
    m.put(
        OWN_FONT,
        &[
            0x80,
            rng.u8(1..12),
            rng.u8(1..8),
            rng.u8(1..3),
            rng.u8(1..8),
        ],
    );
    m.put_word(OWN_FONT + 5, OWN_GLYPHS);
}

fn with_callers_pen(m: &mut Model, draw: impl FnOnce(&mut Model, &mut Pen)) {
    let mut pen = m.cpu;
    draw(m, &mut pen);
    m.cpu = pen;
}

#[test]
fn chrdis_draws_any_code_at_any_scale() {
    check(
        "CHRDIS",
        |m, rng| arrange(m, 4, rng),
        |m| with_callers_pen(m, |m, pen| show_code(m, pen, m.cpu.a)),
    );
}

#[test]
fn strdis_obeys_controls_and_returns_what_they_load() {
    check(
        "STRDIS",
        |m, rng| {
            arrange(m, 2, rng);
            let mut string = Vec::new();
            for _ in 0..rng.u8(..8) {
                let code = mostly(
                    rng.u8(0x20..0x80),
                    &[1, 3, 0x63, 0x64, 0xA0, 0xB7, 0xBB],
                    rng,
                );
                string.push(code);
                if (0x64..0x80).contains(&code) {
                    let mut new = pen(rng.u8(..160), rng.u8(..20), random_options(2, rng));
                    new.ix = if rng.bool() { FNTSML } else { OWN_FONT };
                    string.extend(
                        registers_of_mask(code & 0x17)
                            .chars()
                            .map(|register| new.get(register)),
                    );
                }
            }
            string.push(0);
            m.cpu.hl = STRING;
            m.put(STRING, &string);
        },
        |m| {
            let string = m.bytes(STRING, 64).to_vec();
            with_callers_pen(m, |m, pen| show_string(m, pen, &string));
        },
    );
}

#[test]
fn disnum_blanks_leading_zeros_but_never_the_last_digit() {
    check(
        "DISNUM",
        |m, rng| {
            arrange(m, 2, rng);
            m.cpu.b = m.cpu.b & 0xC0 | rng.u8(1..=8);
            m.cpu.hl = STRING;
            m.put(
                STRING,
                &((rng.u64(..) >> 32 >> (4 * rng.u8(..=8))) as u32).to_le_bytes(),
            );
        },
        |m| with_callers_pen(m, |m, pen| show_number(m, pen, STRING, m.cpu.b)),
    );
}

#[test]
fn distim_shows_minutes_and_on_request_seconds() {
    check(
        "DISTIM",
        |m, rng| {
            arrange(m, 4, rng);
            m.put_decimal(GTSECS, 1, rng.u128(..60));
            m.put_decimal(GTMINS, 1, rng.u128(..100));
        },
        |m| {
            let mut pen = Pen {
                c: m.cpu.c & 0x7F,
                ix: FNTSML,
                ..m.cpu
            };
            show_number(m, &mut pen, GTMINS, 0x42);
            if m.cpu.c & 0x80 != 0 {
                show_code(m, &mut pen, 0xBA);
                show_number(m, &mut pen, GTSECS, 0x42);
            }
            (m.cpu.c, m.cpu.de) = (pen.c, pen.de);
        },
    );
}
