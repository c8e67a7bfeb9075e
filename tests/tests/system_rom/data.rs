//! Storing, copying and looking up bytes; random numbers.

use crate::model::{RANSHT, count, mostly, ram_address, rom_address};
use crate::rig::check;

#[test]
fn setb_and_setw_store() {
    check(
        "SETB",
        |m, rng| m.cpu.hl = ram_address(rng),
        |m| m.write(m.cpu.hl, m.cpu.a),
    );
    check(
        "SETW",
        |m, rng| m.cpu.hl = ram_address(rng),
        |m| m.put_word(m.cpu.hl, m.cpu.de),
    );
}

#[test]
fn fill_stores_a_byte_in_plain_or_magic_memory() {
    check(
        "FILL",
        |m, rng| {
            m.cpu.de = ram_address(rng) - mostly(0, &[0x4000], rng);
            m.cpu
                .set_bc(mostly(rng.u16(1..1200), &[1, 255, 256, 257, 512], rng));
        },
        |m| (0..m.cpu.bc()).for_each(|offset| m.write(m.cpu.de + offset, m.cpu.a)),
    );
}

#[test]
fn move_copies_the_lowest_byte_first() {
    check(
        "MOVE",
        |m, rng| {
            m.cpu.hl = ram_address(rng);
            m.cpu.de = mostly(ram_address(rng), &[m.cpu.hl + 1, m.cpu.hl + 7], rng);
            m.cpu.set_bc(mostly(rng.u16(1..1200), &[1, 256], rng));
        },
        |m| {
            (0..m.cpu.bc())
                .for_each(|offset| m.write(m.cpu.de + offset, m.byte(m.cpu.hl + offset)));
        },
    );
}

#[test]
fn indexb_and_indexw_return_an_entry_and_its_address() {
    check(
        "INDEXB",
        |m, rng| m.cpu.hl = rom_address(rng),
        |m| {
            m.cpu.hl += u16::from(m.cpu.a);
            m.cpu.a = m.byte(m.cpu.hl);
        },
    );
    check(
        "INDEXW",
        |m, rng| m.cpu.hl = rom_address(rng),
        |m| {
            m.cpu.hl += 2 * u16::from(m.cpu.a);
            m.cpu.de = m.word(m.cpu.hl);
        },
    );
}

#[test]
fn indexn_and_storen_count_low_nibbles_first() {
    check(
        "INDEXN",
        |m, rng| m.cpu.hl = rom_address(rng),
        |m| m.cpu.a = m.byte(m.cpu.hl + u16::from(m.cpu.c / 2)) >> (m.cpu.c % 2 * 4) & 15,
    );
    check(
        "STOREN",
        |m, rng| m.cpu.hl = ram_address(rng),
        |m| {
            let (address, shift) = (m.cpu.hl + u16::from(m.cpu.c / 2), m.cpu.c % 2 * 4);
            m.write(
                address,
                m.byte(address) & !(15 << shift) | (m.cpu.a & 15) << shift,
            );
        },
    );
}

#[test]
fn ranged_steps_the_generator_and_scales_its_high_word() {
    check(
        "RANGED",
        |m, rng| {
            m.cpu.a = mostly(m.cpu.a, &[0, 1, 255], rng);
            m.put(
                RANSHT,
                &mostly(rng.u32(..), &[0, 0xFFFF, u32::MAX], rng).to_le_bytes(),
            );
        },
        |m| {
            let old = u32::from_le_bytes(m.bytes(RANSHT, 4).try_into().unwrap());
            let new = old.wrapping_mul(129).wrapping_add(23);
            m.put(RANSHT, &new.to_le_bytes());
            m.cpu.a = (((new >> 16) * u32::from(count(m.cpu.a))) >> 16) as u8;
        },
    );
}
