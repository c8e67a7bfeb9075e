//! Seeded random traffic on the ports and in memory.

use fastrand::Rng;
use testkit::hardware::{Program, Rig};

use crate::runner::Session;

/// Fills the system ROM and a cartridge with accesses, avoiding only the intended differences.
fn random_traffic(seed: u64) -> Rig {
    let mut rng = Rng::with_seed(seed);
    let mut program = Program::default();
    // Most writes fall in a small part of RAM, so that they meet each other.
    let busy = rng.u16(..0xF00);
    let offset = |rng: &mut Rng| {
        if rng.bool() {
            busy + rng.u16(..0x100)
        } else {
            rng.u16(..0x1000)
        }
    };
    while program.bytes.len() < 0x3FF0 {
        match rng.u8(..32) {
            0..=1 => program.out(0x0C, rng.u8(..)),
            2 => program.out(0x19, rng.u8(..)),
            3 => program.out(rng.u8(0x00..=0x07), rng.u8(..)),
            4 => program.out(0x0B, rng.u8(..)),
            5 => program
                .out(0x09, rng.u8(..))
                .out(0x0A, 2 * rng.u8(60..=102)),
            6 => program.out(rng.u8(0x1A..), rng.u8(..)),
            7..=8 => program.input(0x08, 0x0F, 0x4000 + offset(&mut rng)),
            9 => program.input(rng.u8(0x10..=0x1B), 0xFF, 0x4000 + offset(&mut rng)),
            10..=12 => program.copy(rng.u16(..0x5000), offset(&mut rng)),
            13 => program.poke(rng.u16(0x5000..), rng.u8(..)),
            14..=18 => program.poke(0x4000 + offset(&mut rng), rng.u8(..)),
            _ => program.poke(offset(&mut rng), rng.u8(..)),
        };
    }
    program.halt()
}

#[test]
#[ignore = "needs MAME"]
fn random_traffic_leaves_the_same_memory_and_picture() {
    for seed in 0..12 {
        println!("seed {seed}");
        let ours = Session::of_frames(8).compare(&random_traffic(seed), 0x1000);
        assert!(
            ours[0]
                .ram
                .iter()
                .filter(|&&byte| byte != 0)
                .any(|&byte| byte != 0xFF)
        );
    }
}
