//! Packed decimal arithmetic, against Rust's integers.

use fastrand::Rng;

use crate::model::{ENDSCR, GAMSTB, Model, mostly, ram_address};
use crate::rig::check;

/// One more than the largest number of `size` bytes.
fn limit(size: u8) -> u128 {
    100_u128.pow(size.into())
}

/// Numbers of every length are equally likely, and so products and quotients often fit.
fn magnitude(size: u8, rng: &mut Rng) -> u128 {
    let bound = 10_u128.pow(rng.u32(1..=2 * u32::from(size)));
    mostly(rng.u128(..bound), &[0, 1, bound - 1, bound / 10], rng)
}

fn top(m: &Model, number: u16) -> u16 {
    number + u16::from(m.cpu.b) - 1
}

fn signed(m: &Model, number: u16) -> (bool, u128) {
    (
        m.byte(top(m, number)) >= 0x80,
        m.decimal(number, m.cpu.b - 1),
    )
}

fn complement(m: &mut Model, number: u16) {
    m.put_decimal(number, m.cpu.b, limit(m.cpu.b) - m.decimal(number, m.cpu.b));
}

fn drop_sign(m: &mut Model, number: u16) -> bool {
    let (negative, _) = signed(m, number);
    if negative {
        m.write(top(m, number), 0);
    }
    negative
}

fn to_complement_form(m: &mut Model, number: u16) {
    if drop_sign(m, number) {
        complement(m, number);
    }
}

fn change_sign(m: &mut Model) {
    *m.cell(top(m, m.cpu.hl)) ^= 0x80;
}

fn place_numbers(m: &mut Model, size: u8, rng: &mut Rng) {
    m.cpu.b = size;
    m.cpu.de = ram_address(rng);
    m.cpu.hl = m.cpu.de + rng.u16(size.into()..300);
}

fn plain_numbers(m: &mut Model, rng: &mut Rng) {
    place_numbers(m, rng.u8(1..=9), rng);
    for number in [m.cpu.de, m.cpu.hl] {
        m.put_decimal(number, m.cpu.b, magnitude(m.cpu.b, rng));
        if rng.bool() {
            complement(m, number);
        }
    }
}

fn signed_numbers_of(size: u8, m: &mut Model, rng: &mut Rng) {
    place_numbers(m, size, rng);
    for number in [m.cpu.de, m.cpu.hl] {
        m.put_decimal(number, size - 1, magnitude(size - 1, rng));
        m.write(top(m, number), rng.u8(..) & 0x80);
    }
}

fn signed_numbers(m: &mut Model, rng: &mut Rng) {
    signed_numbers_of(rng.u8(2..=9), m, rng);
}

fn fixed_point_numbers(m: &mut Model, rng: &mut Rng) {
    signed_numbers_of(mostly(9, &[3, 5, 7], rng), m, rng);
}

fn add_signed(m: &mut Model) {
    let value = |(negative, size): (bool, u128)| {
        if negative {
            -(size as i128)
        } else {
            size as i128
        }
    };
    let sum = value(signed(m, m.cpu.de)) + value(signed(m, m.cpu.hl));
    m.put_decimal(m.cpu.de, m.cpu.b, sum.unsigned_abs());
    *m.cell(top(m, m.cpu.de)) |= u8::from(sum < 0) << 7;
    to_complement_form(m, m.cpu.hl);
}

pub fn shift_in(m: &mut Model, number: u16, format: u8, digit: u8) {
    let mut carried = digit & 15;
    for address in number..number + u16::from(format.wrapping_add(1) & 0x3E) {
        let old = m.byte(address);
        m.write(address, old << 4 | carried);
        carried = old >> 4;
    }
}

#[test]
fn shiftu_shifts_twice_the_bytes_that_its_digits_need() {
    check(
        "SHIFTU",
        |m, rng| (m.cpu.hl, m.cpu.b) = (ram_address(rng), m.cpu.b & 0xC0 | rng.u8(1..63)),
        |m| shift_in(m, m.cpu.hl, m.cpu.b, m.cpu.a),
    );
}

#[test]
fn incscr_counts_and_ends_a_game_played_to_a_score() {
    check(
        "INCSCR",
        |m, rng| {
            let score = magnitude(3, rng);
            m.cpu.hl = ram_address(rng);
            m.put_decimal(m.cpu.hl, 3, score);
            m.put_decimal(
                ENDSCR,
                3,
                mostly(score + rng.u128(..4), &[0, 99, 10_000], rng),
            );
            *m.cell(GAMSTB) &= 0x7F;
        },
        |m| {
            m.put_decimal(m.cpu.hl, 3, m.decimal(m.cpu.hl, 3) + 1);
            if m.byte(GAMSTB) & 2 != 0 && m.decimal(m.cpu.hl, 3) >= m.decimal(ENDSCR, 3) {
                *m.cell(GAMSTB) |= 0x80;
            }
        },
    );
}

#[test]
fn bcdadd_and_bcdsub_leave_their_operand_in_complement_form() {
    check("BCDADD", signed_numbers, add_signed);
    check("BCDSUB", signed_numbers, |m| {
        change_sign(m);
        add_signed(m);
    });
}

#[test]
fn bcdmul_truncates_and_flags_overflow() {
    check("BCDMUL", fixed_point_numbers, |m| {
        let size = m.cpu.b - 1;
        let ((left_negative, left), (right_negative, right)) =
            (signed(m, m.cpu.de), signed(m, m.cpu.hl));
        let product = left * right / limit(size / 2);
        let overflow = if product < limit(size) { 0 } else { 0xFF };
        m.put_decimal(m.cpu.de, size, product);
        m.write(
            top(m, m.cpu.de),
            overflow ^ u8::from(left_negative != right_negative) << 7,
        );
        drop_sign(m, m.cpu.hl);
    });
}

#[test]
fn bcddiv_truncates_and_keeps_the_dividend_on_overflow() {
    check("BCDDIV", fixed_point_numbers, |m| {
        let size = m.cpu.b - 1;
        let ((left_negative, left), (right_negative, right)) =
            (signed(m, m.cpu.de), signed(m, m.cpu.hl));
        drop_sign(m, m.cpu.hl);
        match (left * limit(size / 2)).checked_div(right) {
            Some(quotient) if quotient < limit(size) => {
                m.put_decimal(m.cpu.de, size, quotient);
                m.write(
                    top(m, m.cpu.de),
                    u8::from(left_negative != right_negative) << 7,
                );
            }
            _ => {
                m.write(top(m, m.cpu.de), 0xFF);
                complement(m, m.cpu.hl);
            }
        }
    });
}

#[test]
fn signs_are_changed_dropped_and_turned_into_complements() {
    check("BCDCHS", signed_numbers, change_sign);
    check("BCDNEG", signed_numbers, |m| {
        to_complement_form(m, m.cpu.de);
    });
    check("DABS", signed_numbers, |m| {
        let negative = drop_sign(m, m.cpu.de);
        m.cpu.c = m.cpu.c.wrapping_add(negative.into());
    });
}

#[test]
fn complements_are_made_and_turned_into_signs() {
    check("NEGT", plain_numbers, |m| complement(m, m.cpu.hl));
    check("DSMG", plain_numbers, |m| {
        if m.byte(top(m, m.cpu.de)) >= 0x50 {
            complement(m, m.cpu.de);
            *m.cell(top(m, m.cpu.de)) |= 0x80;
        }
    });
}

#[test]
fn dadd_returns_carry_for_a_negative_sum() {
    check("DADD", plain_numbers, |m| {
        let size = m.cpu.b;
        m.put_decimal(
            m.cpu.de,
            size,
            m.decimal(m.cpu.de, size) + m.decimal(m.cpu.hl, size),
        );
        m.cpu.f = m.cpu.f & !1 | u8::from(m.byte(top(m, m.cpu.de)) == 0x99);
    });
}
