//! MENU, GETPAR, GETNUM, QUIT and PIZBRK, answered by a player.

use astrocade::{Console, Key, Switches};
use fastrand::Rng;

use crate::calls::number;
use crate::decimal::shift_in;
use crate::input::settle;
use crate::model::{
    ALKEYS, DURAT, GTSECS, MENUST, Model, RANSHT, ROM_DATA, Registers, TIMOUT, mostly,
};
use crate::rig::{
    END, Form, JUMP, RST_38, Run, STACK, TICKS_ON, assert_same_ram, registers, run_frames,
    some_cases, tap,
};
use crate::text::{Pen, pen, random_options, show_code, show_number, show_string};

const CASES: u64 = 60;
const NUMBER: u16 = 0x4F00;
const TITLE: u16 = ROM_DATA;
const PROMPT: u16 = ROM_DATA + 0x10;
const FRAMES_TO_DRAW: u32 = 60;

fn arrange(m: &mut Model) {
    settle(m);
    m.write(DURAT, 0);
    m.put(GTSECS, &[0, 0]);
    m.interrupts_enabled = false;
}

/// Puts a random word at an address, and returns it.
fn name(m: &mut Model, address: u16, rng: &mut Rng) -> Vec<u8> {
    let name: Vec<u8> = (0..rng.u8(..9))
        .map(|_| rng.u8(0x20..0x64))
        .chain([0])
        .collect();
    m.put(address, &name);
    name
}

pub fn draw_frame(m: &mut Model, title: &[u8]) {
    m.put(0x4000, &[0; 11 * 40]);
    m.put(0x4000 + 11 * 40, &[0x55; 85 * 40]);
    show_string(m, &mut pen(24, 0, 0x04), title);
}

pub fn draw_entry(m: &mut Model, entry: u8, name: &[u8]) {
    show_string(
        m,
        &mut pen(16, 4 + 8 * entry, 0x09),
        &[&[b'0' + entry, b'-'], name].concat(),
    );
}

fn assert_ended_as(console: &Console, m: &Model) {
    assert_eq!((console.cpu().pc, console.cpu().sp), (END, STACK));
    assert_eq!(registers(console), m.cpu);
    assert_eq!(console.trespass(), None);
    assert_same_ram(console, m, 0x4000..NUMBER + 0x20);
}

fn pull_trigger(console: &mut Console, hand: usize) {
    for switches in [Switches::TRIGGER, Switches::empty()] {
        console.controls_mut().hands[hand].switches = switches;
        run_frames(console, 8);
    }
}

/// Answers GETNUM in one of the ways that it allows, and does to the model what it should do.
fn answer(console: &mut Console, m: &mut Model, pen: Pen, format: u8, rng: &mut Rng) {
    let digits = format & 0x3F;
    let clear = |m: &mut Model| m.put_decimal(NUMBER, digits.div_ceil(2), 0);
    clear(m);
    tap(console, "CE");
    pull_trigger(console, 1);
    if rng.u8(..3) == 0 {
        for turn in 0..rng.u8(1..4) {
            let reading = mostly(rng.u8(..), &[0, 255], rng);
            console.controls_mut().hands[0].knob = reading;
            if turn == 0 {
                pull_trigger(console, 0);
            }
            run_frames(console, 8);
            m.put_decimal(
                NUMBER,
                1,
                u128::from(reading) * if format == 1 { 10 } else { 100 } / 256,
            );
            show_number(m, &mut { pen }, NUMBER, format);
        }
        if rng.bool() {
            return pull_trigger(console, 0);
        }
        clear(m);
    }
    for _ in 0..digits {
        assert_ne!(console.cpu().pc, END);
        if rng.u8(..6) == 0 {
            return tap(console, "=");
        }
        let digit = rng.u8(..10);
        tap(console, &digit.to_string());
        shift_in(m, NUMBER, format, digit);
        show_number(m, &mut { pen }, NUMBER, format);
    }
}

fn random_format(rng: &mut Rng) -> u8 {
    rng.u8(1..=6) | mostly(0, &[0x80], rng)
}

#[test]
fn getnum_reads_keys_or_the_knob_and_stirs_the_random_generator() {
    some_cases(CASES, |m, rng| {
        arrange(m);
        m.cpu.set_position(rng.u8(..60), rng.u8(..60));
        // How often XOR redraws an unchanged knob is not documented.
        (m.cpu.c, m.cpu.b, m.cpu.hl) = (random_options(2, rng) & !0x20, random_format(rng), NUMBER);
        let Run { mut console, .. } = Form::random(rng).start(&[], "GETNUM", m);
        answer(&mut console, m, m.cpu, m.cpu.b, rng);
        assert_ended_as(&console, m);
        assert_ne!(
            &console.ram()[usize::from(RANSHT - 0x4000)..][..4],
            m.bytes(RANSHT, 4)
        );
    });
}

#[test]
fn getpar_prompts_under_a_title() {
    some_cases(CASES, |m, rng| {
        arrange(m);
        let (title, prompt) = (name(m, TITLE, rng), name(m, PROMPT, rng));
        m.cpu.set_bc(PROMPT);
        (m.cpu.a, m.cpu.de, m.cpu.hl) = (random_format(rng), TITLE, NUMBER);
        let Run { mut console, .. } = Form::random(rng).start(&TICKS_ON, "GETPAR", m);
        run_frames(&mut console, FRAMES_TO_DRAW);
        draw_frame(m, &title);
        show_string(m, &mut pen(8, 32, 0x09), &[b"ENTER ", &prompt[..]].concat());
        answer(&mut console, m, pen(48, 48, 0x49), m.cpu.a, rng);
        run_frames(&mut console, 15);
        assert_ended_as(&console, m);
    });
}

#[test]
fn menu_refuses_a_wrong_digit_and_continues_at_the_chosen_entry() {
    some_cases(CASES, |m, rng| {
        arrange(m);
        let (title, entries) = (name(m, TITLE, rng), rng.u8(1..=7));
        let (choice, form) = (rng.u8(1..=entries), Form::random(rng));
        let node = |entry: u8| ROM_DATA + 0x40 * u16::from(entry);
        let mut names = Vec::new();
        for entry in 1..=entries {
            let (at, last_link) = (node(entry), if rng.bool() { 0 } else { MENUST });
            m.put_word(
                at,
                if entry < entries {
                    node(entry + 1)
                } else {
                    last_link
                },
            );
            m.put_word(at + 2, at + 0x10);
            names.push(name(m, at + 0x10, rng));
            // The start is in the caller's mode. It jumps to the end if it is the right one.
            let target = if entry == choice { END } else { at + 0x21 };
            m.put(at + 0x20, &[number("XINTC"), JUMP]);
            m.put_word(at + 0x22, target);
            m.put_word(at + 4, at + 0x20 + u16::from(!form.interpreted));
        }
        (m.cpu.de, m.cpu.hl) = (TITLE, node(1));
        let Run { mut console, .. } = form.start(&[], "MENU", m);
        run_frames(&mut console, FRAMES_TO_DRAW);
        draw_frame(m, &title);
        (1..)
            .zip(&names)
            .for_each(|(entry, name)| draw_entry(m, entry, name));
        for wrong in [0, entries + 1, 9] {
            tap(&mut console, &wrong.to_string());
            show_code(m, &mut pen(16, 77, 0x09), b'?');
            assert_same_ram(&console, m, 0x4000..NUMBER);
        }
        tap(&mut console, &choice.to_string());
        show_code(m, &mut pen(16, 77, 0x01), b'0' + choice);
        m.cpu.de = node(choice) + 0x10;
        assert_ended_as(&console, m);
    });
}

/// Whether the CPU comes to address 0 within a few frames.
fn resets(console: &mut Console) -> bool {
    (0..20_000).any(|_| {
        console.step_instruction();
        console.cpu().pc == 0
    })
}

#[test]
fn quit_shows_game_over_and_resets_on_a_key_or_trigger_1() {
    some_cases(CASES, |m, rng| {
        arrange(m);
        let Run { mut console, .. } = Form::random(rng).start(&[], "QUIT", m);
        console.controls_mut().hands[0].switches = Switches::UP;
        console.controls_mut().hands[1].switches = Switches::TRIGGER;
        assert!(!resets(&mut console) && !resets(&mut console));
        show_string(m, &mut pen(48, 24, 0x4C), b"GAME");
        show_string(m, &mut pen(48, 40, 0x4C), b"OVER");
        assert_same_ram(&console, m, 0x4000..NUMBER);
        assert!(console.cpu().iff1);
        if rng.bool() {
            console.controls_mut().hands[0].switches = Switches::TRIGGER;
        } else {
            console
                .controls_mut()
                .keypad
                .press(Key::at(rng.u8(..6), rng.u8(..4)));
        }
        assert!(resets(&mut console));
    });
}

#[test]
fn pizbrk_keeps_the_screen_black_until_a_touch_but_not_a_knob() {
    some_cases(8, |m, rng| {
        arrange(m);
        let colset = [RST_38, number("COLSET") + 1, 0x13, 0];
        m.cpu.hl = 0x13;
        let Run { mut console, .. } = Form::random(rng).start(&colset, "PIZBRK", m);
        console.set_drawing(true);
        console.controls_mut().hands[0].knob = 200;
        run_frames(&mut console, 5);
        assert!(console.picture().full().iter().all(|&colour| colour == 0));
        tap(&mut console, "MR");
        m.cpu = Registers {
            a: 0,
            b: 5,
            de: ALKEYS,
            ..m.cpu
        };
        assert_ended_as(&console, m);
        assert_eq!(
            (console.picture().full()[0], console.peek(TIMOUT)),
            (0x62, 255)
        );
    });
}
