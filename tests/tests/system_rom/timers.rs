//! The tick, by each of its ways in.

use fastrand::Rng;

use crate::calls::number;
use crate::model::{
    CNT, CT0, DURAT, GAMSTB, GTMINS, GTSECS, KEYSEX, MUZPC, MUZSP, Model, PRIOR, Registers, TIMOUT,
    TMR60, mostly, ram_address,
};
use crate::music::{LEGATO, random_score, run_score, silence};
use crate::rig::{CALL, RST_38, Run, TICKS_ON, cases, check};

const BUSY: u8 = 0x02;

fn arrange(m: &mut Model, rng: &mut Rng) {
    for timer in CT0..CT0 + 8 {
        m.put_decimal(timer, 1, mostly(rng.u128(..3), &[10, 57, 90, 99], rng));
    }
    let score = random_score(m, rng);
    m.put_word(MUZPC, score);
    m.put_word(MUZSP, ram_address(rng) + 32);
    m.write(DURAT, rng.u8(..4));
    *m.cell(PRIOR) &= mostly(!BUSY, &[0xFF], rng);
    m.write(TMR60, mostly(0, &[1, 59, 200], rng));
    m.write(TIMOUT, mostly(rng.u8(..), &[0, 1], rng));
    m.put_decimal(GTSECS, 1, mostly(0, &[1, 10, 59], rng));
    m.put_decimal(GTMINS, 1, mostly(0, &[1, 10, 99], rng));
}

fn count_down(m: &mut Model, mask: u8) {
    for timer in (0..8).filter(|timer| mask >> timer & 1 != 0) {
        if let Some(left) = m.decimal(CT0 + timer, 1).checked_sub(1) {
            m.put_decimal(CT0 + timer, 1, left);
            *m.cell(CNT) |= u8::from(left == 0) << timer;
        }
    }
}

fn stimer(m: &mut Model) {
    if m.byte(PRIOR) & BUSY != 0 {
        return;
    }
    if let Some(left) = m.byte(DURAT).checked_sub(1) {
        m.write(DURAT, left);
        match left {
            0 => run_score(m, m.word(MUZPC)),
            1 if m.byte(PRIOR) & LEGATO == 0 => silence(m),
            _ => {}
        }
    }
    if let Some(left) = m.byte(TMR60).checked_sub(1) {
        return m.write(TMR60, left);
    }
    m.write(TMR60, 59);
    *m.cell(KEYSEX) |= 0x80;
    m.write(TIMOUT, m.byte(TIMOUT).saturating_sub(1));
    match (60 * m.decimal(GTMINS, 1) + m.decimal(GTSECS, 1)).checked_sub(1) {
        Some(left) => m.put_decimal(GTSECS, 2, left / 60 * 100 + left % 60),
        None => *m.cell(GAMSTB) |= m.byte(GAMSTB) << 7,
    }
}

pub fn tick(m: &mut Model) {
    m.out(0x0D, 0x34);
    m.out(0x0F, 200);
    stimer(m);
    count_down(m, 0x0F);
    m.interrupts_enabled = true;
}

#[test]
fn deccts_counts_down_the_chosen_timers() {
    check("DECCTS", arrange, |m| count_down(m, m.cpu.c));
}

#[test]
fn deccts_reports_a_timer_above_9a_as_having_run_out() {
    for (value, has_run_out) in [(0x9A, 0), (0x9B, 1), (0xA0, 1), (0xB4, 1), (0xFF, 1)] {
        let mut m = Model::random(&mut Rng::with_seed(0));
        m.write(CT0, value);
        m.write(CNT, 0);
        let got = Run::start(&m, &[RST_38, number("DECCTS") + 1, 1]).finish();
        assert_eq!(got.console.peek(CNT), has_run_out, "{value:02X}");
    }
}

#[test]
fn actint_counts_as_a_tick() {
    check("ACTINT", arrange, tick);
}

#[test]
fn stimer_can_be_called_by_a_programs_own_handler() {
    cases(|m, rng| {
        arrange(m, rng);
        let got = Run::start(m, &[CALL, 0x00, 0x02]).finish();
        stimer(m);
        m.cpu = Registers {
            ix: m.cpu.ix,
            iy: m.cpu.iy,
            alternates: m.cpu.alternates,
            ..got.cpu
        };
        got.assert_matches(m);
    });
}

#[test]
fn ctimer_divides_the_ticks_and_keeps_e() {
    cases(|m, rng| {
        arrange(m, rng);
        m.cpu.hl = ram_address(rng);
        m.write(m.cpu.hl, rng.u8(..3));
        let got = Run::start(m, &[CALL, 0x03, 0x02]).finish();
        m.write(m.cpu.hl, m.byte(m.cpu.hl).wrapping_sub(1));
        if m.byte(m.cpu.hl) == 0 {
            m.write(m.cpu.hl, m.cpu.b);
            count_down(m, m.cpu.c);
        }
        m.cpu.f = got.cpu.f;
        "ABCDHL"
            .chars()
            .for_each(|register| m.cpu.set(register, got.cpu.get(register)));
        got.assert_matches(m);
    });
}

#[test]
fn paws_waits_while_the_interrupt_ticks_and_changes_no_register() {
    cases(|m, rng| {
        arrange(m, rng);
        // One note, too long for the score to go on into random bytes.
        m.write(DURAT, 100);
        m.interrupts_enabled = false;
        m.cpu.b = rng.u8(1..5);
        let (disable, paws) = (0xF3, number("PAWS"));
        let code = [&TICKS_ON[..], &[disable, RST_38, paws, disable]].concat();
        let got = Run::start(m, &code).finish();
        (0..=m.cpu.b).for_each(|_| tick(m));
        m.out(0x0E, 8);
        m.interrupts_enabled = false;
        got.assert_matches(m);
    });
}
