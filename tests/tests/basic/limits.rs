//! The memory, the stack and the pace: the figures that the manual states.

use astrocade::FRAME_HZ;

use crate::rig::{Rig, codes};

const STACK_END: u16 = 0x4F3D;
const INTERRUPT_BYTES: u16 = 10;

#[test]
fn exactly_1800_bytes_fit_and_a_refused_line_leaves_the_old_one() {
    let line = |number: usize, size: usize| format!("{number}.{}", "X".repeat(size - 4));
    let lines: Vec<_> = (1..=18).map(|number| line(number, 100)).collect();
    let mut rig = Rig::with_program(&lines.join("\n"));
    let full = rig.stored();
    rig.enter(&format!("{}\n@(0)=-1;PRINT SZ,@(0)\n", line(5, 101)));
    assert!(
        rig.screen()
            .ends_with("SORRY\n>@(0)=-1;PRINT SZ,@(0)\n       0      -1\n>█")
    );
    assert_eq!(rig.stored(), full);
}

#[test]
fn the_stack_holds_31_subroutines_or_15_loops_or_17_brackets() {
    assert_eq!(Rig::after("10 N=N+1;GOSUB 10").variable('N') - 1, 31);

    let loops: Vec<_> = (1..30)
        .map(|n| format!("{n} FOR @({n})=1TO 2;N={n}"))
        .collect();
    assert_eq!(Rig::after(&loops.join("\n")).variable('N'), 15);

    let nested = |n| format!("{n} N={}{n}{}", "(".repeat(n), ")".repeat(n));
    let brackets: Vec<_> = (1..30).map(nested).collect();
    assert_eq!(Rig::after(&brackets.join("\n")).variable('N'), 17);
}

/// Each statement runs at every depth until SORRY, with an interrupt imagined at each instruction.
#[test]
fn no_statement_can_push_the_stack_into_the_line_buffer() {
    let statements = [
        "NT=1;PRINT \"{112}\",-1;NT=0",
        "LIST",
        "BOX 1,1,1,1,1=1+1×PX(1,1=1+1×RND(1))",
        "LINE 1,1,1=1+1×@(1=1+1×ABS(1=1+1×JX(1=0+1÷1)))",
        "BOX 1,1,1,1,1=1+1×PX(1,1=1+1×BC)",
        "FOR A=1TO 1STEP 1=1+0×CX;NEXT A",
        "$×@(0),@(0),@(0);$÷@(0),@(0),@(0)",
        "INPUT @(0)",
        "A=1=1+1×(1=1+1×KP)",
        ":PRINT;*PRINT;TV=119;:RETURN",
    ];
    for statement in statements {
        let mut rig = Rig::with_program(&format!("10 {statement};GOSUB 10"));
        rig.enter("NT=0;@(9)=1;RUN");
        let mut lowest = u16::MAX;
        let keys = codes("\nPRINT{31})\n1\n");
        let mut presses = keys
            .iter()
            .flat_map(|&code| basic::presses(code).unwrap())
            .cycle();
        while !rig.screen().contains("SORRY") {
            let press = presses.next().unwrap();
            let key = astrocade::Key::at(press.row as u8, press.column as u8);
            rig.console.controls_mut().keypad.press(key);
            for _ in 0..2 {
                let end = rig.console.frames() + 3;
                while rig.console.frames() < end {
                    rig.console.step_instruction();
                    let cpu = rig.console.cpu();
                    lowest = lowest.min(cpu.sp - if cpu.iff1 { INTERRUPT_BYTES } else { 0 });
                }
                rig.console.controls_mut().keypad.clear();
            }
            assert!(
                rig.console.frames() < 20_000,
                "{statement}\n{}",
                rig.screen()
            );
        }
        assert!(lowest >= STACK_END, "{statement} reached {lowest:04X}");
    }
}

/// How often a second this program adds 1 to A.
fn rate(listing: &str) -> f64 {
    let mut rig = Rig::running(listing);
    rig.run(30);
    let before = rig.variable('A');
    rig.run(600);
    f64::from(rig.variable('A') - before) * FRAME_HZ / 600.0
}

#[test]
fn an_empty_loop_turns_300_times_a_second() {
    let turns = rate("10 FOR A=1TO 30000;NEXT A");
    assert!((295.0..305.0).contains(&turns), "{turns}");
}

#[test]
fn only_an_inverting_box_lasts_a_frame() {
    let [solid, inverting] =
        [1, 3].map(|mode| rate(&format!("10 BOX 0,0,1,1,{mode};A=A+1;GOTO 10")));
    assert!(
        solid > 2.0 * FRAME_HZ && (40.0..FRAME_HZ).contains(&inverting),
        "{solid} {inverting}"
    );
}

#[test]
fn a_jump_takes_longer_the_more_text_it_passes() {
    let near = rate("20 A=A+1;GOTO 20");
    let filler: Vec<_> = (1..=17)
        .map(|number| format!("{number}.{}", "X".repeat(96)))
        .collect();
    let far = rate(&(filler.join("\n") + "\n20 A=A+1;GOTO 20"));
    assert!(
        (330.0..370.0).contains(&near) && (23.0..27.0).contains(&far),
        "{near} {far}"
    );
}
