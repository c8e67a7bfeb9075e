//! Each short cut that `run_frame` takes, against plain stepping, state for state.
//!
//! The debugger's `run_frame_while` decodes every opcode as it comes and skips nothing.

use astrocade::{Console, Expansion};
use fastrand::Rng;
use testkit::hardware::{Program, Rig, numbered_cartridge};

const VECTORS: u16 = 0x0100;
const HANDLER: u16 = 0x0202;
const BODY: u16 = 0x0300;
/// Where the handler keeps its sum. The stack is below it.
const SUM: u16 = 0x4FFE;

/// A system ROM that runs `body` for ever, with an interrupt on an uneven round of lines. The
/// handler adds all the registers into a sum, so that their values at each interrupt count.
fn interrupted(body: &[u8], rng: &mut Rng) -> Rig {
    let mut program = Program::default();
    program
        .code_at(0x31, SUM)
        .code(&[0x3E, 0x01, 0xED, 0x47, 0xED, 0x5E]); // LD I,A; IM 2
    program
        .out(0x0A, rng.u8(..))
        .out(0x0E, rng.choice([0x08, 0x0A, 0x0F]).unwrap());
    program.code(&[0xFB]).code_at(0xC3, BODY);
    program.bytes.resize(VECTORS.into(), 0);
    program.bytes.resize(HANDLER.into(), 0x02);

    program.code(&[0xF5, 0xC5, 0xD5, 0xE5, 0xE5]); // PUSH AF, BC, DE, HL and HL
    program.code(&[0xCB, 0x46, 0xED, 0x5F, 0x5F, 0xE1]); // BIT 0,(HL); LD A,R; LD E,A; POP HL
    program.code_at(0x2A, SUM).code(&[0x19]); // LD HL,(SUM); ADD HL,DE
    for word in 1..=5 {
        program
            .code(&[0xED])
            .code_at(0x5B, SUM - 2 * word)
            .code(&[0x29, 0xED, 0x5A]); // LD DE,(nn); ADD HL,HL; ADC HL,DE
    }
    program.code_at(0x22, SUM);
    program.code(&[0xDB, 0x0E, 0x85, 0xE6, 0x7F, 0x87, 0xD3, 0x0F]); // a line, from the sum
    program.code(&[0xE1, 0xD1, 0xC1, 0xF1, 0xFB, 0xC9]);
    program.bytes.resize(BODY.into(), 0);
    program.code(body).code_at(0xC3, BODY);
    Rig::of_code(&program.bytes)
}

fn assert_same_as_stepping(rig: &Rig, frames: u32, seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let mut fast = rig.console();
    if rng.bool() {
        fast.watch_system_rom(&[0..=0x38], &[0x1100..=0x11FF]);
    }
    let mut plain = fast.clone();
    for frame in 0..frames {
        let (pen, bit) = ((rng.u8(..160), rng.u8(..102)), rng.u64(1..25_000));
        for console in [&mut fast, &mut plain] {
            console.set_light_pen(Some(pen));
            console.feed_tape_bit(console.cycles() + bit, bit % 2 == 0);
        }
        fast.run_frame();
        plain.run_frame_while(&mut |_, _| true);
        let outside = |console: &Console| {
            let watched = (
                console.trespass(),
                console.deliberate_trespass(),
                console.stray_returns(),
            );
            (
                console.cycles(),
                console.cpu().clone(),
                watched,
                console.stray_fetches(),
            )
        };
        assert_eq!(
            outside(&fast),
            outside(&plain),
            "seed {seed}, frame {frame}"
        );
        assert!(fast.state() == plain.state(), "seed {seed}, frame {frame}");
        assert_eq!(
            fast.picture(),
            plain.picture(),
            "seed {seed}, frame {frame}"
        );
    }
}

/// A loop at `address` that counts down. Its registers are drawn freely, so that they may clash,
/// and now and then it does something else too.
fn countdown(address: u16, depth: u8, counter: u8, rng: &mut Rng) -> Vec<u8> {
    let mut code = Vec::new();
    for _ in 0..rng.u8(..3) {
        let register = rng.choice([0, 1, 2, 3, 4, 5, 7]).unwrap();
        match rng.u8(..8) {
            0 => code.push(
                rng.choice([0x04, 0x0C, 0x13, 0x37, 0x3C, 0x3F, 0x7E, 0xD9])
                    .unwrap(),
            ),
            1..=4 if depth > 0 => {
                code.extend([register << 3 | 6, rng.u8(u8::from(depth > 1)..6)]);
                let inner = if rng.u8(..8) == 0 {
                    rng.u8(..6)
                } else {
                    register
                };
                code.extend(countdown(address + code.len() as u16, 0, inner, rng));
            }
            _ => code.push(0x00),
        }
    }
    let (high, low) = (counter & 6, counter | 1);
    let is_djnz = counter == 0 && rng.bool();
    match rng.u8(..9) {
        _ if is_djnz => {}
        0 | 1 if counter < 6 && depth > 0 => code.extend([low << 3 | 3, 0x78 + high, 0xB0 + low]),
        2 | 3 if counter < 6 && depth > 0 => code.extend([low << 3 | 3, 0x78 + low, 0xB0 + high]),
        4 if counter < 6 && depth > 0 => {
            code.extend([low << 3 | 3, 0x78 + low, 0xB0 + rng.u8(..6)]);
        }
        _ => code.push(counter << 3 | 5),
    }
    let back = (code.len() as u8 + 2).wrapping_neg();
    match rng.bool() {
        _ if is_djnz => code.extend([0x10, back]),
        true => code.extend([0x20, back]),
        false => code.extend([0xC2, address as u8, (address >> 8) as u8]),
    }
    code
}

/// Some countdowns at `address`, each after its counter is loaded.
fn delays(address: u16, rng: &mut Rng) -> Vec<u8> {
    let mut code = Vec::new();
    for _ in 0..rng.u8(1..5) {
        let counter = rng.choice([0, 1, 2, 3, 4, 5, 7]).unwrap();
        if counter < 6 {
            code.extend([(counter & 6) << 3 | 1, rng.u8(..), rng.u8(..3)]);
        }
        code.extend([counter << 3 | 6, rng.choice([0, 1, 2, 3, 40, 255]).unwrap()]);
        // A prefix makes it count in a half of IX, or no difference.
        code.extend(&[0xDD, 0xDD][..rng.usize(..12).saturating_sub(9)]);
        code.extend(countdown(
            address + code.len() as u16,
            rng.u8(1..3),
            counter,
            rng,
        ));
    }
    code
}

#[test]
fn countdowns_are_skipped_without_a_trace() {
    for seed in 0..1000 {
        let mut rng = Rng::with_seed(seed);
        let body = delays(BODY, &mut rng);
        assert_same_as_stepping(&interrupted(&body, &mut rng), 6, seed);
    }
}

#[test]
fn countdowns_in_ram_keep_their_waits_and_follow_their_changes() {
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let address = rng
            .choice([0x4000, 0x4E00, 0x6000, 0x7FF8, 0x9000])
            .unwrap();
        let mut body = Program::default();
        for _ in 0..3 {
            let code = [delays(address, &mut rng), vec![0xC9]].concat();
            for (at, byte) in (address..).zip(code) {
                body.poke(at, byte);
            }
            body.code_at(0xCD, address);
        }
        let rig = interrupted(&body.bytes, &mut rng).with_expansion(Expansion::RAndL64K);
        assert_same_as_stepping(&rig, 8, seed);
    }
}

#[test]
fn a_halt_is_skipped_without_a_trace() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let mut body = Program::default();
        let address = rng.choice([0x4E00, 0x6000, 0x9000]).unwrap();
        body.code(&[0x76]).delay(rng.u64(40..400));
        body.poke(address, 0x76)
            .poke(address + 1, 0xC9)
            .code_at(0xCD, address);
        let rig = interrupted(&body.bytes, &mut rng).with_expansion(Expansion::RAndL64K);
        assert_same_as_stepping(&rig, 6, seed);
    }
}

/// Random bytes reach every page of opcodes, and wander through ROM, banks, RAM and nothing.
#[test]
fn random_code_runs_as_it_steps() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut body = Vec::new();
        while body.len() < 0x1C00 {
            match rng.u8(..12) {
                0..=2 => body.push(rng.choice([0xCB, 0xDD, 0xED, 0xFD]).unwrap()),
                3 => body.extend([0xD3, rng.u8(..0x1A), 0xFB]),
                4..=9 => body.push(rng.u8(0x40..0xC0).max(0x77 * u8::from(seed % 2 == 0))),
                _ => body.push(rng.u8(..)),
            }
        }
        let cartridge = numbered_cartridge(rng.choice([0x800, 0x2000, 0x4_0000]).unwrap());
        let rig = interrupted(&body, &mut rng).with_cartridge(&cartridge);
        assert_same_as_stepping(
            &rig.with_expansion(*rng.choice(Expansion::ALL).unwrap()),
            4,
            seed,
        );
    }
}
