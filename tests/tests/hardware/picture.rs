//! The picture, down to the dot at which a write shows.

use astrocade::{Picture, rgb};
use fastrand::Rng;
use testkit::hardware::{Program, Rig, run_frames};

use crate::timing::{LINE, LINE_ZERO};

#[test]
fn the_palette_has_its_documented_colours_and_pure_greys() {
    for (colour, expected) in [
        (0x2C, [255, 23, 255]),
        (0x5A, [227, 18, 0]),
        (0x7E, [241, 240, 0]),
        (0xA4, [0, 245, 0]),
        (0xDD, [10, 219, 255]),
        (0xFB, [64, 65, 255]),
    ] {
        assert_eq!(rgb(colour), expected);
    }
    for grey in 0..8 {
        assert_eq!(rgb(grey), [34 * grey; 3]);
    }
}

#[test]
fn pixels_take_the_colours_of_their_side_and_the_background_is_split_too() {
    let mut program = Program::default();
    for register in 0..8 {
        program.out(register, 0x10 + register);
    }
    program
        .out(0x09, 0x81)
        .out(0x0A, 4)
        .poke(0x4028, 0x1B)
        .poke(0x4029, 0xE4)
        .poke(0x4050, 0xFF);
    let console = program.halt().finished();
    let row = |y| {
        (0..8)
            .map(|x| console.picture().pixel(x, y) - 0x10)
            .collect::<Vec<_>>()
    };
    assert_eq!(row(1), [4, 5, 6, 7, 3, 2, 1, 0]);
    assert_eq!(row(2), [6, 6, 6, 6, 2, 2, 2, 2]);
    assert_eq!(console.picture().area_row(3)[..4], [0x14, 0x14, 0x15, 0x15]);
    assert_eq!(console.picture().full()[23..25], [0x16, 0x12]);
}

#[test]
fn the_block_port_takes_its_register_from_the_high_address_byte() {
    let console = Rig::of_test_rom("block-ports").finished();
    // The first bytes of each half of the top row hold the pixel values 0 to 3 in their last place.
    let side = |first_byte: usize| {
        [0, 1, 2, 3].map(|value| console.picture().pixel(4 * (first_byte + value) + 3, 0))
    };
    assert_eq!(side(20), [0x03, 0x44, 0x2C, 0x7E]);
    assert_eq!(side(0), [0xB3, 0xA4, 0x96, 0x07]);
}

#[test]
fn a_colour_written_in_mid_line_changes_at_that_pixel() {
    for cycle in 6..86 {
        let mut program = Program::default();
        let mut console = program
            .delay(LINE_ZERO + 50 * LINE + cycle - 19)
            .out(0x00, 7)
            .halt()
            .console();
        console.run_frame();
        let changed_at = |line| {
            console
                .picture()
                .area_row(line)
                .iter()
                .position(|&colour| colour == 7)
        };
        assert_eq!(
            [49, 50, 51].map(changed_at),
            [None, Some(4 * cycle as usize - 22), Some(0)]
        );
    }
}

#[test]
fn a_byte_shows_on_a_line_only_if_it_is_written_before_its_fetch() {
    let fetch_of_byte_10 = LINE_ZERO + 3 + 2 * 10;
    for (written, on_first_line) in [(fetch_of_byte_10, 7), (fetch_of_byte_10 + 2, 0)] {
        let mut program = Program::default();
        program
            .out(0x03, 7)
            .out(0x0A, 2)
            .delay(written - 2 * 19 - 21)
            .poke(0x400A, 0xFF);
        let mut console = program.halt().console();
        console.run_frame();
        assert_eq!(
            [0, 1].map(|line| console.picture().area_row(line)[80]),
            [on_first_line, 7]
        );
    }
}

#[test]
fn high_resolution_shows_no_pixels_on_a_stock_console() {
    let mut program = Program::default();
    program
        .out(0x00, 1)
        .out(0x03, 7)
        .out(0x09, 0xC0)
        .out(0x0A, 3)
        .poke(0x4000, 0xFF)
        .out(0x08, 1);
    let console = program.halt().finished();
    assert_eq!(
        [0, 2, 3].map(|line| console.picture().area_row(line)[0]),
        [1, 1, 7]
    );
}

#[derive(Clone, Copy)]
enum Write {
    Port(u8, u8),
    Ram(u16, u8),
}

/// The data chip, stepped a T-state at a time.
struct Model {
    ports: [u8; 11],
    ram: [u8; 4096],
    fetched: [u8; 40],
    picture: Vec<u8>,
}

impl Model {
    fn tick(&mut self, line: i64, cycle: i64) {
        if (0..204).contains(&line) && (3..=81).contains(&cycle) && cycle % 2 == 1 {
            let byte = (cycle as usize - 3) / 2;
            self.fetched[byte] = self.ram[line as usize / 2 * 40 + byte];
        }
        for x in 4 * cycle - 22..4 * cycle - 18 {
            if !(-22..218).contains(&line) || !(-16..336).contains(&x) {
                continue;
            }
            let shows_ram = (0..i64::from(self.ports[10] & 0xFE).min(204)).contains(&line)
                && (0..320).contains(&x);
            let value = if shows_ram {
                self.fetched[x as usize / 8] >> (6 - x % 8 / 2 * 2) & 3
            } else {
                self.ports[9] >> 6
            };
            let is_left = x < 8 * i64::from(self.ports[9] & 0x3F);
            let at = (line + 22) as usize * Picture::WIDTH + (x + 16) as usize;
            self.picture[at] = self.ports[usize::from(value + 4 * u8::from(is_left))];
        }
    }
}

/// A loop of writes, some in bursts and some far apart, and the address after each.
fn random_writes(rng: &mut Rng) -> (Rig, Vec<(usize, Write)>) {
    let mut program = Program::default();
    let mut writes = Vec::new();
    let (longest_pause, port_share) = (1 << rng.u32(6..13), rng.u8(1..100));
    while program.bytes.len() < 0x3F00 {
        let write = match rng.u8(..) {
            share if share < port_share => Write::Port(
                rng.choice([0, 1, 2, 3, 4, 5, 6, 7, 9, 10]).unwrap(),
                rng.u8(..),
            ),
            _ => Write::Ram(rng.u16(..0x1000), rng.u8(..)),
        };
        match write {
            Write::Port(port, value) => program.out(port, value),
            Write::Ram(offset, value) => {
                program.poke(if rng.bool() { offset } else { 0x4000 + offset }, value)
            }
        };
        writes.push((program.bytes.len(), write));
        if rng.u8(..8) == 0 {
            program.delay(rng.u64(40..longest_pause));
        }
    }
    (program.repeat(), writes)
}

#[test]
fn under_random_writes_every_dot_is_what_a_chip_stepped_each_cycle_shows() {
    for seed in 0..24 {
        let (rig, writes) = random_writes(&mut Rng::with_seed(seed));
        let picture = vec![0; Picture::WIDTH * Picture::HEIGHT];
        let mut model = Model {
            ports: [0; 11],
            ram: [0; 4096],
            fetched: [0; 40],
            picture,
        };
        let (mut console, mut timekeeper) = (rig.console(), rig.console());
        timekeeper.set_drawing(false);
        for frame in 0..12 {
            let line_zero = (LINE_ZERO + frame * 525 / 2 * LINE) as i64;
            while timekeeper.frames() == frame {
                let start = timekeeper.cycles();
                timekeeper.step_instruction();
                for time in start as i64 - line_zero..timekeeper.cycles() as i64 - line_zero {
                    model.tick(time.div_euclid(113), time.rem_euclid(113));
                }
                let found = writes.binary_search_by_key(&timekeeper.cpu().pc.into(), |&(pc, _)| pc);
                match found.map(|index| writes[index].1) {
                    Ok(Write::Port(port, value)) => model.ports[usize::from(port)] = value,
                    Ok(Write::Ram(offset, value)) => model.ram[usize::from(offset)] = value,
                    Err(_) => {}
                }
            }
            console.run_frame();
            let wrong = console
                .picture()
                .full()
                .iter()
                .zip(&model.picture)
                .position(|(ours, model)| ours != model);
            assert_eq!(
                wrong.map(|at| (at % Picture::WIDTH, at / Picture::WIDTH)),
                None,
                "seed {seed}, frame {frame}"
            );
        }
    }
}

#[test]
fn the_first_frame_after_drawing_is_switched_back_on_is_complete() {
    let (rig, _) = random_writes(&mut Rng::with_seed(99));
    let (mut steady, mut interrupted) = (rig.console(), rig.console());
    run_frames(&mut steady, 6);
    interrupted.run_frame();
    interrupted.set_drawing(false);
    run_frames(&mut interrupted, 4);
    assert_ne!(interrupted.picture(), steady.picture());
    interrupted.set_drawing(true);
    interrupted.run_frame();
    assert_eq!(interrupted.picture(), steady.picture());
}

#[test]
fn a_row_that_is_not_called_redrawn_is_as_it_was_also_after_a_restore() {
    for seed in 0..8 {
        let (mut rng, mut program) = (Rng::with_seed(seed), Program::default());
        program.out(10, 204).out(1, 7).out(2, 90).out(3, 180);
        for _ in 0..400 {
            program
                .poke(0x4000 + rng.u16(..4080), rng.u8(..))
                .delay(rng.u64(40..3000));
            if rng.u8(..100) == 0 {
                program.out(rng.u8(..8), rng.u8(..));
            }
        }
        let (mut console, mut spared) = (program.repeat().console(), 0);
        for _ in 0..20 {
            let before = console.picture().clone();
            if rng.u8(..5) == 0 {
                console.restore(&console.state());
            }
            console.run_frame();
            for row in (0..102).filter(|row| console.rows_redrawn() >> row & 1 == 0) {
                assert_eq!(
                    console.picture().area_row(2 * row),
                    before.area_row(2 * row),
                    "{seed} {row}"
                );
                spared += 1;
            }
        }
        assert!(spared > 100, "{seed}");
    }
}
