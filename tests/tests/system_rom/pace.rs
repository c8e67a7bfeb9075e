//! The calls' times beside those of Bally's ROM, in emulated clocks. `--nocapture` shows them.

use fastrand::Rng;

use crate::input::settle;
use crate::model::{ALKEYS, CNT, CT0, DURAT, KEYSEX, MUZPC, MUZSP, Model, OPOT0, PRIOR, TMR60};
use crate::rig::{CALL, Form, Outcome, Run, cases};

const TOLERANCE_PERCENT: u32 = 5;
/// An interrupt takes 19 clocks to reach its handler, and a CALL 17.
const INTERRUPT_OVER_CALL: u32 = 2;

fn quiet_model() -> Model {
    let mut m = Model::random(&mut Rng::with_seed(0));
    settle(&mut m);
    m.put(CT0, &[0; 8]);
    m.write(DURAT, 0);
    m.write(PRIOR, 0);
    m.write(TMR60, 30);
    (m.cpu.hl, m.cpu.de, m.cpu.ix) = (0x4400, 0x4000, 0x4800);
    m
}

fn time(form: Form, call: &str, arrange: impl Fn(&mut Model)) -> u32 {
    let mut m = quiet_model();
    arrange(&mut m);
    form.start(&[], call, &m).finish().clocks
}

fn run_handler(m: &Model) -> Outcome {
    Run::start(m, &[CALL, m.byte(0x34), m.byte(0x35)]).finish()
}

fn block(m: &mut Model, a: u8, width: u8, height: u8) {
    m.cpu.set_position(16, 16);
    (m.cpu.a, m.cpu.c, m.cpu.b) = (a, width, height);
}

fn vector(m: &mut Model, time_base: u8) {
    // Both parts bounce off their high limit.
    m.put(
        m.cpu.ix,
        &[0, 0x80, time_base, 0, 1, 0, 99, 3, 0, 1, 0, 99, 3],
    );
    m.put(m.cpu.hl, &[0, 100, 0, 100]);
}

#[test]
fn calls_take_about_as_long_as_ballys() {
    let plain = |call, arrange: &dyn Fn(&mut Model)| time(Form::REGISTERS, call, arrange);
    let six_bytes = |form| time(form, "MOVE", |m| m.cpu.set_bc(1));
    let times = [
        ("SETB", 543, plain("SETB", &|_| {})),
        (
            "six inline bytes",
            650,
            six_bytes(Form::INLINE) - six_bytes(Form::REGISTERS),
        ),
        (
            "FILL, 10 bytes",
            530 + 33 * 10,
            plain("FILL", &|m| m.cpu.set_bc(10)),
        ),
        (
            "FILL, 1,000 bytes",
            530 + 33 * 1000,
            plain("FILL", &|m| m.cpu.set_bc(1000)),
        ),
        (
            "MOVE, 10 bytes",
            530 + 21 * 10,
            plain("MOVE", &|m| m.cpu.set_bc(10)),
        ),
        (
            "MOVE, 1,000 bytes",
            530 + 21 * 1000,
            plain("MOVE", &|m| m.cpu.set_bc(1000)),
        ),
        ("WRIT, 2 by 8", 1990, plain("WRIT", &|m| block(m, 0, 2, 8))),
        (
            "RECTAN, 16 by 16",
            8520,
            plain("RECTAN", &|m| block(m, 0, 16, 16)),
        ),
        (
            "RECTAN, off a byte's edge",
            8520,
            plain("RECTAN", &|m| {
                block(m, 0, 16, 16);
                m.cpu.de += 1;
            }),
        ),
        (
            "CHRDIS, scale 1",
            8590,
            plain("CHRDIS", &|m| block(m, b'A', 0x0C, 0)),
        ),
        (
            "CHRDIS, scale 2",
            12220,
            plain("CHRDIS", &|m| block(m, b'A', 0x4C, 0)),
        ),
        ("VECT, at rest", 640, plain("VECT", &|m| vector(m, 0))),
        ("VECT, two bounces", 1660, plain("VECT", &|m| vector(m, 1))),
        (
            "SENTRY, timer 7",
            780,
            plain("SENTRY", &|m| m.write(CNT, 0x80)),
        ),
        (
            "interrupt, idle",
            850,
            run_handler(&quiet_model()).clocks + INTERRUPT_OVER_CALL,
        ),
    ];
    assert_near(&times);
}

/// Bally's ROM was timed on our console, so these have the wait states in them.
#[test]
fn calls_take_about_as_long_as_ballys_on_the_console() {
    let time = |call, arrange: &dyn Fn(&mut Model)| {
        let mut m = quiet_model();
        arrange(&mut m);
        Form::REGISTERS.start(&[], call, &m).finish().t_states
    };
    let ranged = |a| time("RANGED", &|m| m.cpu.a = a);
    let rectan = |x, width, height| {
        time("RECTAN", &|m| {
            block(m, 0, width, height);
            m.cpu.set_position(x, 0);
        })
    };
    let sentry = |arrange: fn(&mut Model)| {
        time("SENTRY", &|m| {
            m.cpu.de = ALKEYS;
            (m.inputs.keys, m.inputs.knobs) = ([0; 4], [128; 4]);
            settle(m);
            // What SENTRY itself stores for a knob that has risen to there.
            m.put(OPOT0, &[121; 4]);
            arrange(m);
        })
    };
    assert_near(&[
        ("RANGED, 0", 1341, ranged(0)),
        ("RANGED, 128", 6329, ranged(128)),
        ("RANGED, 255", 11248, ranged(255)),
        ("RECTAN, 160 by 1", 10216, rectan(0, 160, 1)),
        ("RECTAN, 1 by 80", 13347, rectan(0, 1, 80)),
        ("RECTAN, 1 by 80 within a byte", 13347, rectan(2, 1, 80)),
        (
            "BLANK, 3 by 16",
            2339,
            time("BLANK", &|m| m.cpu.de = 0x1003),
        ),
        ("SENTRY, nothing", 2408, sentry(|_| {})),
        ("SENTRY, a second", 1823, sentry(|m| m.write(KEYSEX, 0x80))),
        ("SENTRY, a knob", 1548, sentry(|m| *m.cell(OPOT0) ^= 0x80)),
        (
            "CHRDIS, skipping 16",
            6157,
            time("CHRDIS", &|m| block(m, 16, 0x0C, 0)),
        ),
    ]);
}

fn assert_near(times: &[(&str, u32, u32)]) {
    for (job, ballys, ours) in times {
        println!("{job:30}{ballys:7}{ours:7}");
    }
    for &(job, ballys, ours) in times {
        assert!(
            ours.abs_diff(ballys) * 100 <= TOLERANCE_PERCENT * ballys,
            "{job}: {ours} for {ballys}"
        );
    }
}

#[test]
fn a_tick_without_music_takes_no_more_stack_than_ballys() {
    cases(|m, rng| {
        m.write(DURAT, 0);
        m.write(TMR60, rng.u8(..2));
        assert!(Form::REGISTERS.start(&[], "ACTINT", m).finish().stack <= 26);
        assert_eq!(Run::start(m, &[CALL, 0x00, 0x02]).finish().stack, 2);
    });
}

/// Bally's handler is its ACTINT, which takes 32 bytes, less the dispatcher's 14.
#[test]
fn the_interrupt_handler_takes_no_more_stack_than_ballys() {
    cases(|m, rng| {
        let score = crate::music::random_score(m, rng);
        m.put_word(MUZPC, score);
        m.put_word(MUZSP, 0x4100);
        m.write(DURAT, 1);
        assert!(run_handler(m).stack <= 18);
    });
}
