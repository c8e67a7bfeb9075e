//! The disassembler, against what the CPU does with the same bytes.

use z80::{Cpu, Flow, Instruction};

use crate::board::{Board, Cycle};

const START: u16 = 0x10;

fn decode(bytes: &[u8]) -> Instruction {
    Instruction::at(START, |address| bytes[usize::from(address - START)])
}

#[test]
fn every_opcode_has_the_length_and_flow_that_the_cpu_gives_it() {
    let pages: [&[u8]; 7] = [
        &[],
        &[0xCB],
        &[0xED],
        &[0xDD],
        &[0xFD],
        &[0xDD, 0xCB, 5],
        &[0xFD, 0xCB, 5],
    ];
    for (page, opcode) in pages
        .into_iter()
        .flat_map(|page| (0..=255).map(move |opcode| (page, opcode)))
    {
        let bytes = [page, &[opcode, 0x34, 0x52, 0x66]].concat();
        let found = decode(&bytes);
        // The CPU takes a run of prefixes in pairs.
        if found.length == 1 && !page.is_empty() {
            assert!(matches!(bytes[1], 0xDD | 0xED | 0xFD) && !found.assembles);
            continue;
        }
        let mut jumps = Vec::new();
        for flags in [0, 0xFF] {
            let mut board = Board::with_program(&[&[0; START as usize], &bytes[..]].concat());
            let mut cpu = Cpu::new();
            (cpu.pc, cpu.sp, cpu.f, cpu.b) = (START, 0x8000, flags, flags | 1);
            cpu.step(&mut board);
            let is_of_instruction = |(_, cycle): &&(u32, Cycle)| matches!(cycle, Cycle::Fetch { address, .. } | Cycle::Read(address, _) if (START..START + 8).contains(address));
            let length = board.trace.iter().filter(is_of_instruction).count();
            assert_eq!(usize::from(found.length), length, "{bytes:02X?} {found}");
            // A block instruction repeats.
            if ![START, START + found.length].contains(&cpu.pc) {
                jumps.push(match cpu.sp {
                    0x7FFE => Flow::Call(cpu.pc),
                    0x8002 => Flow::Return,
                    _ if cpu.pc == 0xFFFF => Flow::JumpIndirect,
                    _ => Flow::Jump(cpu.pc),
                });
            }
        }
        if found.flow != Flow::Call(START) {
            let expected = (
                jumps.first().copied().unwrap_or(Flow::Onward),
                jumps.len() == 1,
            );
            assert_eq!(
                (found.flow, found.is_conditional),
                expected,
                "{bytes:02X?} {found}"
            );
        }
    }
}

#[test]
fn undocumented_forms_are_spelled_out() {
    for (bytes, text, assembles) in [
        (&[0xDD, 0x65][..], "ld ixh,ixl", true),
        (&[0xFD, 0x66, 0x80], "ld h,(iy-$80)", true),
        (&[0xCB, 0x37], "sll a", true),
        (&[0xDD, 0xCB, 0x01, 0xC0], "set 0,(ix+$01),b", false),
        (&[0xED, 0x70], "in f,(c)", false),
        (&[0xED, 0x6B, 0x00, 0x40], "ld hl,($4000)", false),
        (&[0xDD, 0xEB], "ex de,hl", false),
        (&[0x18, 0xFE], "jr $0010", true),
    ] {
        let found = decode(bytes);
        assert_eq!(
            (found.to_string().as_str(), found.assembles),
            (text, assembles)
        );
    }
}
