//! Moving things.

use fastrand::Rng;

use crate::model::{FLOP, Model, count, mostly, ram_address, rom_address};
use crate::rig::check;

const ZERO: u8 = 0x40;

fn arrange_part(m: &mut Model, part: u16, limits: u16, rng: &mut Rng) {
    let (low, high) = (rng.u8(..40), rng.u8(60..160));
    m.put(limits, &[low, high]);
    m.put_word(part, mostly(rng.i16(-600..600), &[0, 1, -1], rng) as u16);
    m.write(
        part + 3,
        mostly(rng.u8(..170), &[low, high, high - 1, 0, 206, 207], rng),
    );
}

/// Returns whether the part's limits were checked.
fn move_part(m: &mut Model, part: u16, limits: u16) -> bool {
    let (delta, old, flags) = (m.word(part), m.word(part + 2), m.byte(part + 4));
    let new = old.wrapping_add(delta.wrapping_mul(count(m.cpu.c)));
    let whole = (new >> 8) as u8;
    if whole != (old >> 8) as u8 {
        m.cpu.f &= !ZERO;
    }
    let (checked, low, high) = (flags & 1 != 0, m.byte(limits), m.byte(limits + 1));
    let limit = if whole < low || whole >= 207 {
        Some(low)
    } else {
        (whole >= high).then_some(high)
    };
    if let Some(limit) = limit.filter(|_| checked) {
        m.put(part + 2, &[0, limit, flags | 8]);
        if flags & 2 != 0 {
            m.put_word(part, delta.wrapping_neg());
        }
    } else {
        m.put_word(part + 2, new);
        m.write(part + 4, flags & !8);
    }
    checked
}

#[test]
fn vectc_moves_one_part_within_its_limits() {
    check(
        "VECTC",
        |m, rng| {
            (m.cpu.ix, m.cpu.hl, m.cpu.c) = (ram_address(rng), rom_address(rng), rng.u8(..8));
            arrange_part(m, m.cpu.ix, m.cpu.hl, rng);
        },
        |m| {
            move_part(m, m.cpu.ix, m.cpu.hl);
        },
    );
}

#[test]
fn vect_uses_up_the_time_base_and_gives_y_the_first_limits_if_x_has_none() {
    check(
        "VECT",
        |m, rng| {
            (m.cpu.ix, m.cpu.hl) = (ram_address(rng), rom_address(rng));
            *m.cell(m.cpu.ix + 1) |= mostly(0x80, &[0], rng);
            m.write(m.cpu.ix + 2, rng.u8(..8));
            arrange_part(m, m.cpu.ix + 3, m.cpu.hl, rng);
            arrange_part(m, m.cpu.ix + 8, m.cpu.hl + 2, rng);
        },
        |m| {
            let (vector, limits) = (m.cpu.ix, m.cpu.hl);
            m.cpu.c = std::mem::take(m.cell(vector + 2));
            m.cpu.f |= ZERO;
            if m.byte(vector + 1) & 0x80 != 0 && m.cpu.c != 0 {
                let x_checked = move_part(m, vector + 3, limits);
                move_part(m, vector + 8, if x_checked { limits + 2 } else { limits });
            }
        },
    );
}

#[test]
fn msktd_turns_a_stick_into_deltas() {
    check(
        "MSKTD",
        |_, _| {},
        |m| {
            let [up, down, mut left, mut right] = [1, 2, 4, 8].map(|bit| m.cpu.b & bit != 0);
            if m.cpu.c & FLOP != 0 {
                (left, right) = (right && !left, left && !right);
            }
            let delta = |speed: u16, back, forth| {
                if back {
                    speed.wrapping_neg()
                } else {
                    speed * u16::from(forth)
                }
            };
            m.cpu.hl = delta(m.cpu.hl, up, down);
            m.cpu.de = delta(m.cpu.de, left, right);
        },
    );
}
