//! Watching the controls.

use fastrand::Rng;

use crate::model::{
    ALKEYS, CNT, COLLST, KEYSEX, Model, OPOT0, OSW0, ROM_DATA, SEMI4S, SENFLG, TIMOUT, mostly,
    rom_address,
};
use crate::music::silence;
use crate::rig::check;
use crate::screen::set_colours;

type Event = (u8, u8);

/// Sets the system cells as if the state of every control had been reported.
pub fn settle(m: &mut Model) {
    m.put(CNT, &[0, 0]);
    m.put(OPOT0, &{ m.inputs.knobs });
    m.put(OSW0, &{ m.inputs.switches });
    m.write(KEYSEX, key_code(m, ALKEYS));
    m.write(TIMOUT, 100);
    m.write(SENFLG, 0);
}

/// A few changes at once, so that their order of priority shows.
fn arrange(m: &mut Model, rng: &mut Rng) {
    m.inputs.switches = std::array::from_fn(|_| rng.u8(..32));
    m.inputs.knobs = std::array::from_fn(|_| mostly(rng.u8(..), &[0, 3, 255], rng));
    m.inputs.keys = std::array::from_fn(|_| mostly(0, &[rng.u8(..64)], rng));
    settle(m);
    m.cpu.de = mostly(ALKEYS, &[rom_address(rng)], rng);
    for _ in 0..rng.u8(..4) {
        let hand = rng.u16(..4);
        match rng.u8(..9) {
            0 => m.write(CNT, rng.u8(..) >> rng.u8(..8)),
            1 => m.write(SEMI4S, rng.u8(..) >> rng.u8(..8)),
            2 | 3 => m.write(
                OPOT0 + hand,
                m.byte(OPOT0 + hand).wrapping_add_signed(rng.i8(-9..3)),
            ),
            4 => *m.cell(KEYSEX) |= 0x80,
            5 => m.write(KEYSEX, rng.u8(..25)),
            6 => *m.cell(OSW0 + hand) ^= 0x10,
            _ => m.write(OSW0 + hand, rng.u8(..32)),
        }
    }
}

fn key_code(m: &Model, masks: u16) -> u8 {
    let down = |column: u8| m.inputs.keys[usize::from(column)] & m.byte(masks + u16::from(column));
    let column = (0..4).find(|&column| down(column) != 0);
    column.map_or(0, |column| {
        4 * down(column).trailing_zeros() as u8 + column + 1
    })
}

fn flag(m: &mut Model, cell: u16, first_event: u8) -> Option<Event> {
    let bit = m.byte(cell).checked_ilog2()? as u8;
    *m.cell(cell) ^= 1 << bit;
    Some((first_event + bit, bit + 1))
}

fn knob(m: &mut Model, hand: u8) -> Option<Event> {
    let (now, cell) = (m.inputs.knobs[usize::from(hand)], OPOT0 + u16::from(hand));
    let value = match i16::from(now) - i16::from(m.byte(cell)) {
        ..0 => now,
        0..8 => return None,
        8.. => now - 7,
    };
    m.write(cell, value);
    Some((0x1C + hand, value))
}

fn switches(m: &mut Model, hand: u8, bits: u8, event: u8) -> Option<Event> {
    let (now, cell) = (
        m.inputs.switches[usize::from(hand)] & bits,
        m.cell(OSW0 + u16::from(hand)),
    );
    (now != *cell & bits).then(|| {
        *cell = *cell & !bits | now;
        (event + 2 * hand, now)
    })
}

fn touch(m: &mut Model, masks: u16) -> Option<Event> {
    if m.byte(KEYSEX) >= 0x80 {
        *m.cell(KEYSEX) &= 0x7F;
        return Some((0x11, 0));
    }
    let key = key_code(m, masks);
    let event = if std::mem::replace(m.cell(KEYSEX), key) == key {
        (0..4).find_map(|hand| {
            switches(m, hand, 0x10, 0x14).or_else(|| switches(m, hand, 0x0F, 0x15))
        })?
    } else {
        (if key == 0 { 0x12 } else { 0x13 }, key)
    };
    if event.0 >= 0x13 {
        m.write(TIMOUT, 255);
    }
    Some(event)
}

fn arrange_waking(m: &mut Model, rng: &mut Rng) {
    arrange(m, rng);
    m.write(OSW0 + 3, m.inputs.switches[3] ^ rng.u8(1..32));
    m.put_word(COLLST, rom_address(rng));
}

fn sleep_and_wake(m: &mut Model) {
    silence(m);
    let woken = std::iter::from_fn(|| touch(m, ALKEYS)).find(|(event, _)| *event >= 0x13);
    (m.cpu.a, m.cpu.b, m.cpu.de) = (0, woken.unwrap().1, ALKEYS);
    set_colours(m, m.word(COLLST));
    m.interrupts_enabled = true;
}

#[test]
fn sentry_reports_the_most_urgent_change_and_leaves_the_rest() {
    check("SENTRY", arrange, |m| {
        (m.cpu.a, m.cpu.b) = flag(m, CNT, 0x01)
            .or_else(|| flag(m, SEMI4S, 0x09))
            .or_else(|| (0..4).find_map(|hand| knob(m, hand)))
            .or_else(|| touch(m, m.cpu.de))
            .unwrap_or((0, 0));
    });
}

#[test]
fn sentry_can_be_diverted_to_the_cartridge() {
    check(
        "SENTRY",
        |m, _| {
            m.write(SENFLG, 0xAA);
            // JP to: LD (IY+7),A; LD (IY+6),E; RET
            m.put(0x2019, &[0xC3, ROM_DATA as u8, (ROM_DATA >> 8) as u8]);
            m.put(ROM_DATA, &[0xFD, 0x77, 7, 0xFD, 0x73, 6, 0xC9]);
        },
        |m| (m.cpu.b, m.cpu.c) = (0xAA, m.cpu.get('E')),
    );
}

#[test]
fn pizbrk_returns_at_a_touch_and_runs_for_sentry_after_the_timeout() {
    check("PIZBRK", arrange_waking, sleep_and_wake);
    check(
        "SENTRY",
        |m, rng| {
            arrange_waking(m, rng);
            m.write(TIMOUT, 0);
        },
        sleep_and_wake,
    );
}

#[test]
fn kctasc_gives_each_keys_character() {
    check(
        "KCTASC",
        |m, rng| m.cpu.b = rng.u8(..=24),
        |m| m.cpu.a = br" C^\%RS;/789*456-123+&0.="[usize::from(m.cpu.b)],
    );
}
