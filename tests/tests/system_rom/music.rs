//! The score player.

use fastrand::Rng;

use crate::model::{
    DURAT, MUZPC, MUZSP, Model, PRIOR, PVOLAB, PVOLMC, VOICES, mostly, ram_address, rom_address,
};
use crate::rig::check;

pub const LEGATO: u8 = 0x80;

pub fn silence(m: &mut Model) {
    m.out(0x16, 0);
    m.out(0x15, 0);
}

fn stop(m: &mut Model) {
    m.write(DURAT, 0);
    m.write(PRIOR, 0);
    (0x10..0x18).for_each(|port| m.out(port, 0));
}

struct Player {
    next: u16,
    stack: u16,
}

impl Player {
    fn byte(&mut self, m: &Model) -> u8 {
        self.next += 1;
        m.byte(self.next - 1)
    }

    fn word(&mut self, m: &Model) -> u16 {
        u16::from_le_bytes([self.byte(m), self.byte(m)])
    }

    fn call(&mut self, m: &mut Model, target: u16) {
        self.stack -= 2;
        m.put_word(self.stack, self.next);
        self.next = target;
    }

    fn note(&mut self, m: &mut Model) {
        // For each bit of VOICES: the port that it writes, and whether it steps.
        let actions = [
            (Some(0x17), 1),
            (Some(0x14), 1),
            (Some(0x13), 0),
            (None, 1),
            (Some(0x12), 0),
            (None, 1),
            (Some(0x11), 0),
            (None, 1),
        ];
        for (bit, (port, step)) in actions.into_iter().enumerate() {
            if m.byte(VOICES) >> bit & 1 != 0 {
                if let Some(port) = port {
                    m.out(port, m.byte(self.next));
                }
                self.next += step;
            }
        }
        m.out(0x16, m.byte(PVOLAB));
        m.out(0x15, m.byte(PVOLMC));
    }

    /// An opcode that takes no time.
    fn obey(&mut self, m: &mut Model, opcode: u8) {
        match opcode {
            0x80..=0x87 => m.out(0x10 + (opcode & 7), self.byte(m)),
            0x88..=0x8F => (0x10..0x18)
                .rev()
                .for_each(|port| m.out(port, self.byte(m))),
            0x90 => m.write(VOICES, self.byte(m)),
            0x91..=0xAF => {
                self.stack -= 1;
                m.write(self.stack, (opcode & 15) + 1);
            }
            0xB0..=0xBF => m.put_word(PVOLAB, self.word(m)),
            0xC0 => {
                let target = self.word(m);
                m.write(self.stack, m.byte(self.stack).wrapping_sub(1));
                if m.byte(self.stack) == 0 {
                    self.stack += 1;
                } else {
                    self.next = target;
                }
            }
            0xC1..=0xC3 => self.next = self.word(m),
            0xC9 => {
                self.next = m.word(self.stack);
                self.stack += 2;
            }
            0xC4..=0xCF => {
                let target = self.word(m);
                self.call(m, target);
            }
            0xD0..=0xDF => self.call(m, self.next + u16::from(opcode & 15)),
            _ => *m.cell(PRIOR) ^= LEGATO,
        }
    }
}

pub fn run_score(m: &mut Model, start: u16) {
    let mut player = Player {
        next: start,
        stack: m.word(MUZSP),
    };
    let duration = loop {
        match player.byte(m) {
            duration @ 0..0x80 => {
                player.note(m);
                break duration;
            }
            0xF0 => return stop(m),
            0xE1.. => {
                silence(m);
                break player.byte(m);
            }
            opcode => player.obey(m, opcode),
        }
    };
    m.write(DURAT, duration);
    m.put_word(MUZPC, player.next);
    m.put_word(MUZSP, player.stack);
}

/// Writes a score with every kind of opcode, which ends in a note, a rest or a stop.
pub fn random_score(m: &mut Model, rng: &mut Rng) -> u16 {
    let start = rom_address(rng);
    let mut score = Vec::new();
    for _ in 0..rng.u8(..8) {
        let here = start + score.len() as u16;
        let ahead = |bytes: u16| (here + bytes).to_le_bytes();
        let operands = rng.u64(..).to_le_bytes();
        let call = mostly(0xCD, &[0xC4, 0xC8, 0xCA, 0xCF], rng);
        score.extend(match rng.u8(..10) {
            0 => vec![rng.u8(0x80..0x88), operands[0]],
            1 => [&[rng.u8(0x88..0x90)], &operands[..]].concat(),
            2 => vec![0x90, operands[0]],
            3 => vec![rng.u8(0xB0..0xC0), operands[0], operands[1]],
            4 => vec![0xE0],
            // A loop round a change of legato, which shows how often it ran.
            5 => [&[rng.u8(0x91..0xB0), 0xE0, 0xC0], &ahead(1)[..]].concat(),
            6 => [&[rng.u8(0xC1..0xC4)], &ahead(4)[..], &[0xF0]].concat(),
            // A subroutine that returns, and a jump over it.
            7 => [&[call], &ahead(6)[..], &[0xC3], &ahead(8), &[0xE0, 0xC9]].concat(),
            // Calls that are still open at the note.
            8 => [&[call], &ahead(4)[..], &[0xF0]].concat(),
            _ => {
                let gap = rng.u8(..16);
                [vec![0xD0 + gap], vec![0xF0; gap.into()]].concat()
            }
        });
    }
    score.push(mostly(
        rng.u8(..0x80),
        &[0, 0xE1, 0xE2, 0xFF, 0xF0, 0xF0],
        rng,
    ));
    m.put(start, &score);
    start
}

#[test]
fn bmusic_runs_a_score_as_far_as_its_first_note() {
    check(
        "BMUSIC",
        |m, rng| (m.cpu.hl, m.cpu.ix) = (random_score(m, rng), ram_address(rng) + 32),
        |m| {
            m.write(VOICES, m.cpu.a);
            m.put_word(MUZSP, m.cpu.ix);
            stop(m);
            run_score(m, m.cpu.hl);
        },
    );
}

#[test]
fn emusic_stops_the_score_and_the_sound() {
    check("EMUSIC", |_, _| {}, stop);
}
