//! Setting up the picture, and drawing, copying and erasing blocks of it.

use fastrand::Rng;

use crate::model::{
    COLLST, EXPAND, FLOP, MAGIC, Model, count, mostly, ram_address, random_magic, rom_address,
};
use crate::rig::check;

/// Vectors and buffers go here, below all that these tests draw.
const HIDDEN: u16 = 0x4E00;

pub fn set_colours(m: &mut Model, table: u16) {
    (0..8).for_each(|index| m.out(7 - index, m.byte(table + u16::from(index))));
    m.put_word(COLLST, table);
}

fn locate(m: &mut Model) {
    let [x, y] = m.cpu.position();
    m.cpu.a = m.cpu.a & 0xFC | x & 3;
    let x = if m.cpu.a & FLOP == 0 {
        x
    } else {
        159_u8.wrapping_sub(x)
    };
    m.cpu.de = 40 * u16::from(y) + u16::from(x / 4);
}

fn write_rows(m: &mut Model, mut source: u16, width: u8, height: u8) {
    let copies = if m.cpu.a & EXPAND == 0 { 1 } else { 2 };
    let direction = if m.cpu.a & FLOP == 0 { 1 } else { -1 };
    for row in 0..count(height) {
        let mut address = m.cpu.de + 40 * row;
        for byte in [m.bytes(source, count(width)), &[0]].concat() {
            for _ in 0..copies {
                m.write(address, byte);
                address = address.wrapping_add_signed(direction);
            }
        }
        source += count(width);
    }
}

fn write_at_position(m: &mut Model, source: u16, width: u8, height: u8) {
    locate(m);
    m.out(MAGIC, m.cpu.a);
    write_rows(m, source, width, height);
}

fn write_pattern(m: &mut Model) {
    let ([x, y], pattern) = (m.cpu.position(), m.cpu.hl);
    m.cpu.set_position(
        x.wrapping_add(m.byte(pattern)),
        y.wrapping_add(m.byte(pattern + 1)),
    );
    write_at_position(m, pattern + 4, m.byte(pattern + 2), m.byte(pattern + 3));
}

fn block(m: &mut Model, rng: &mut Rng) {
    m.cpu.a = random_magic(rng);
    m.cpu.set_position(rng.u8(..160), rng.u8(10..60));
    (m.cpu.c, m.cpu.b) = (rng.u8(1..7), rng.u8(1..17));
    m.cpu.hl = rom_address(rng);
}

fn pattern(m: &mut Model, rng: &mut Rng) {
    block(m, rng);
    m.put(
        m.cpu.hl,
        &[
            rng.i8(-8..8) as u8,
            rng.i8(-8..8) as u8,
            rng.u8(1..7),
            rng.u8(1..17),
        ],
    );
}

fn fill_block(m: &mut Model, start: u16, value: u8) {
    let [width, height] = m.cpu.position();
    for row in 0..count(height) {
        (0..count(width)).for_each(|column| m.write(start + 40 * row + column, value));
    }
}

#[test]
fn setout_and_colset_write_their_ports() {
    check(
        "SETOUT",
        // An interrupt would find no handler.
        |m, _| m.interrupts_enabled = false,
        |m| {
            m.out(0x0A, m.cpu.get('D'));
            m.out(0x09, m.cpu.b);
            m.out(0x0E, m.cpu.a);
        },
    );
    check(
        "COLSET",
        |m, rng| m.cpu.hl = rom_address(rng),
        |m| set_colours(m, m.cpu.hl),
    );
}

#[test]
fn relabs_and_relab1_turn_any_position_into_an_address() {
    check(
        "RELABS",
        |_, _| {},
        |m| {
            locate(m);
            m.out(MAGIC, m.cpu.a);
        },
    );
    check(
        "RELAB1",
        |_, _| {},
        |m| {
            locate(m);
            m.cpu.de += 0x4000;
        },
    );
}

#[test]
fn rectan_fills_exactly_its_pixels() {
    check(
        "RECTAN",
        |m, rng| {
            m.cpu.set_position(rng.u8(..160), rng.u8(..60));
            m.cpu.c = mostly(rng.u8(1..12), &[0, 80, 160, 255], rng);
            m.cpu.b = rng.u8(1..30);
        },
        |m| {
            let [left, top] = m.cpu.position().map(u16::from);
            m.out(MAGIC, left as u8 & 3);
            for y in top..top + u16::from(m.cpu.b) {
                for x in left..left + u16::from(m.cpu.c) {
                    let (address, mask) = (0x4000 + 40 * y + x / 4, 0xC0 >> (x % 4 * 2));
                    m.write(address, m.byte(address) & !mask | m.cpu.a & mask);
                }
            }
        },
    );
}

#[test]
fn writa_ends_each_row_with_a_zero_and_leaves_the_magic_port_alone() {
    check(
        "WRITA",
        |m, rng| {
            block(m, rng);
            (m.cpu.c, m.cpu.b) = mostly((m.cpu.c, m.cpu.b), &[(0, 2), (40, 3)], rng);
            m.cpu.de = rng.u16(0x220..0xA00) + mostly(0, &[0x4000], rng);
        },
        |m| write_rows(m, m.cpu.hl, m.cpu.c, m.cpu.b),
    );
}

#[test]
fn writ_writp_and_writr_draw_at_a_position() {
    check("WRIT", block, |m| {
        write_at_position(m, m.cpu.hl, m.cpu.c, m.cpu.b);
    });
    check(
        "WRITP",
        |m, rng| {
            pattern(m, rng);
            m.cpu.hl += 2;
        },
        |m| write_at_position(m, m.cpu.hl + 2, m.byte(m.cpu.hl), m.byte(m.cpu.hl + 1)),
    );
    check("WRITR", pattern, write_pattern);
}

#[test]
fn vwritr_draws_at_a_vector_and_marks_it() {
    check(
        "VWRITR",
        |m, rng| {
            pattern(m, rng);
            m.cpu.ix = HIDDEN + rng.u16(..256);
            for (offset, value) in [
                (0, random_magic(rng)),
                (6, rng.u8(..160)),
                (11, rng.u8(10..60)),
            ] {
                m.write(m.cpu.ix + offset, value);
            }
        },
        |m| {
            let vector = m.cpu.ix;
            m.cpu.a = m.byte(vector);
            m.cpu.set_position(m.byte(vector + 6), m.byte(vector + 11));
            *m.cell(vector + 1) |= 0x40;
            write_pattern(m);
        },
    );
}

#[test]
fn vblank_erases_a_drawn_vector_even_with_its_flop_quirk() {
    check(
        "VBLANK",
        |m, rng| {
            m.cpu.ix = HIDDEN + rng.u16(..256);
            m.cpu.set_position(rng.u8(1..6), rng.u8(1..17));
            m.put_word(
                m.cpu.ix + 13,
                rng.u16(0x100..0xA00) + mostly(0, &[0x4000], rng),
            );
        },
        |m| {
            let vector = m.cpu.ix;
            if m.byte(vector + 1) & 0x40 != 0 {
                *m.cell(vector + 1) &= !0x40;
                let back = if m.byte(vector) & FLOP == 0 {
                    0
                } else {
                    count(m.cpu.get('E') - 1)
                };
                fill_block(m, (m.word(vector + 13) | 0x4000) - back, 0);
            }
        },
    );
}

#[test]
fn blank_takes_its_address_as_it_is() {
    check(
        "BLANK",
        |m, rng| {
            m.cpu.hl = ram_address(rng) - mostly(0, &[0x4000], rng);
            m.cpu
                .set_position(mostly(rng.u8(1..41), &[0], rng), rng.u8(1..17));
        },
        |m| fill_block(m, m.cpu.hl, m.cpu.b),
    );
}

#[test]
fn save_and_restor_copy_a_block_through_a_buffer() {
    fn arrange(m: &mut Model, rng: &mut Rng) {
        block(m, rng);
        m.cpu.hl = ram_address(rng) - mostly(0, &[0x4000], rng);
        m.cpu.de = HIDDEN + rng.u16(..200);
        m.put(m.cpu.de, &[rng.u8(1..7), rng.u8(1..17)]);
    }
    /// Each byte's address on the screen and in the buffer.
    fn pairs(m: &Model) -> impl Iterator<Item = (u16, u16)> + use<> {
        let (corner, buffer) = (m.cpu.hl | 0x4000, m.cpu.de);
        let (width, height) = (count(m.byte(buffer)), count(m.byte(buffer + 1)));
        (0..width * height).map(move |index| {
            (
                corner + index / width * 40 + index % width,
                buffer + 2 + index,
            )
        })
    }
    check("SAVE", arrange, |m| {
        m.put(m.cpu.de, &[m.cpu.c, m.cpu.b]);
        pairs(m).for_each(|(screen, buffer)| m.write(buffer, m.byte(screen)));
    });
    check("RESTOR", arrange, |m| {
        pairs(m).for_each(|(screen, buffer)| m.write(screen, m.byte(buffer)));
    });
}

#[test]
fn scroll_moves_rows_either_way() {
    check(
        "SCROLL",
        |m, rng| {
            m.cpu.hl = rng.u16(0x4700..0x4800);
            m.cpu.de = mostly(40_i16, &[-40, -80, 80, 1, -1], rng) as u16;
            (m.cpu.c, m.cpu.b) = (mostly(rng.u8(1..41), &[0], rng), rng.u8(1..17));
        },
        |m| {
            let mut row = m.cpu.hl;
            for _ in 0..m.cpu.b {
                let next = row.wrapping_add(m.cpu.de);
                (0..count(m.cpu.c)).for_each(|column| m.write(row + column, m.byte(next + column)));
                row = next;
            }
        },
    );
}
