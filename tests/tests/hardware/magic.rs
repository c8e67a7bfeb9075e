//! Magic writes, against a model that works pixel by pixel.

use fastrand::Rng;
use testkit::hardware::{Program, Rig};

type Pixels = [u8; 4];

fn unpack(byte: u8) -> Pixels {
    [6, 4, 2, 0].map(|shift| byte >> shift & 3)
}

fn pack(pixels: Pixels) -> u8 {
    pixels.iter().fold(0, |byte, pixel| byte << 2 | pixel)
}

/// Writes `data` over `ram` in one mode. Returns the intercept flags of all the writes.
fn model(mode: u8, colours: u8, data: &[u8], ram: &mut [u8]) -> u8 {
    let has = |bit: u8| mode & 1 << bit != 0;
    let expanded = |index: usize| {
        let nibble = if index.is_multiple_of(2) {
            data[index] >> 4
        } else {
            data[index]
        };
        [3, 2, 1, 0].map(|bit| {
            if nibble >> bit & 1 == 1 {
                colours >> 2 & 3
            } else {
                colours & 3
            }
        })
    };
    let rows: Vec<_> = (0..data.len())
        .map(|index| {
            if has(3) {
                expanded(index)
            } else {
                unpack(data[index])
            }
        })
        .collect();
    let shifted = [&vec![0; usize::from(mode & 3)], rows.as_flattened()].concat();
    let mut intercepts = 0;
    for (index, byte) in ram.iter_mut().enumerate() {
        let mut new: Pixels = match (has(2), index % 8) {
            (false, _) => std::array::from_fn(|x| shifted[4 * index + x]),
            (true, 0..4) => continue,
            (true, write) => [3, 2, 1, 0].map(|row| rows[index - write + row][write - 4]),
        };
        if has(6) {
            new.reverse();
        }
        let old = unpack(*byte);
        if has(4) || has(5) {
            for x in 0..4 {
                intercepts |= u8::from(old[x] != 0 && new[x] != 0) << x;
                new[x] = if has(4) {
                    old[x] | new[x]
                } else {
                    old[x] ^ new[x]
                };
            }
        }
        *byte = pack(new);
    }
    intercepts
}

#[test]
fn every_mode_stores_what_the_model_does() {
    let mut rng = Rng::with_seed(1);
    for mode in 0..=255 {
        let colours = rng.u8(..);
        let data: [u8; 16] = std::array::from_fn(|_| rng.u8(..));
        let mut ram: [u8; 16] = std::array::from_fn(|_| rng.u8(..) & rng.u8(..) & rng.u8(..));
        let mut program = Program::default();
        // The write before the mode is set leaves hidden state behind, which setting it must clear.
        program
            .out(0x19, colours)
            .out(0x0C, 0x08 | rng.u8(..8))
            .poke(0x0100, 0xFF)
            .out(0x0C, mode);
        for (offset, (&old, &new)) in (0..).zip(ram.iter().zip(&data)) {
            program.poke(0x4000 + offset, old).poke(offset, new);
        }
        let console = program.input(0x08, 0x0F, 0x4010).halt().finished();
        let intercepts = model(mode, colours, &data, &mut ram);
        assert_eq!(console.ram()[..16], ram, "mode {mode:02X}");
        assert_eq!(console.ram()[16], intercepts, "mode {mode:02X}");
    }
}

#[test]
fn the_intercept_port_shows_the_latest_write_above_all_since_it_was_read() {
    let console = Rig::of_test_rom("intercept").finished();
    assert_eq!(console.ram()[0b1000_0000], 0x11);
    assert_eq!(console.ram()[0b0000_0001], 0x88);
    assert_eq!(console.ram()[0x400..0x402], [0x89, 0]);
}

#[test]
fn a_write_beyond_the_ram_stores_nothing_but_passes_through_the_shifter() {
    let console = Program::default()
        .out(0x0C, 0x02)
        .poke(0x1000, 0x0F)
        .poke(0x0001, 0)
        .halt()
        .finished();
    assert_eq!(console.ram()[..2], [0x00, 0xF0]);
}
