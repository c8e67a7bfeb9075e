//! The keypad, the hand controls and the colours.

use astrocade::{Hand, Switches};
use basic::Press;

use crate::rig::{HALT, PAUSE, Rig, codes};

const COUNTER: &str = "10 A=A+1;GOTO 10";
const SEVEN: Press = Press { row: 1, column: 0 };
const WORDS: Press = Press { row: 5, column: 3 };

fn is_counting(rig: &mut Rig) -> bool {
    let before = rig.variable('A');
    rig.run(10);
    rig.variable('A') != before
}

#[test]
fn it_starts_with_its_name_and_a_prompt_and_reset_erases_the_program() {
    let mut rig = Rig::with_program(COUNTER);
    rig.console.reset();
    rig.settle();
    assert_eq!(rig.screen(), "ASTROJELLO BASIC\n>█");
    assert_eq!(rig.stored(), [0xFF; 2]);
}

#[test]
fn no_key_is_lost_to_long_notes_scrolling_or_output() {
    let mut rig = Rig::new();
    rig.enter("NT=60\n");
    let sums = "\n\n\n\nA=A+1234;PRINT A\n".repeat(20);
    rig.type_codes(&codes(&format!("{}{sums}", "\n".repeat(100))));
    rig.run(3 * 60);
    assert_eq!(rig.variable('A'), 20 * 1234);
}

#[test]
fn a_held_key_does_not_repeat() {
    let mut rig = Rig::new();
    rig.hold(SEVEN, 600);
    assert_eq!(rig.screen(), "ASTROJELLO BASIC\n>7█");
}

#[test]
fn halt_stops_a_program_even_after_a_stray_shift() {
    let mut rig = Rig::running(COUNTER);
    rig.type_codes(&[HALT]);
    assert!(!is_counting(&mut rig));
    rig.type_codes(&codes("RUN\n"));
    assert!(is_counting(&mut rig));
    rig.tap(WORDS);
    rig.hold(basic::HALT, 30);
    assert_eq!(rig.screen(), ">RUN\n>█");
}

#[test]
fn pause_freezes_a_program_until_another_key_which_it_swallows() {
    let mut rig = Rig::running(COUNTER);
    rig.run(10);
    rig.type_codes(&[PAUSE]);
    assert!(!is_counting(&mut rig));
    rig.tap(SEVEN);
    assert!(is_counting(&mut rig));
    rig.type_codes(&[PAUSE, HALT]);
    assert_eq!(rig.screen(), ">█");
}

#[test]
fn pause_and_halt_work_in_a_listing() {
    let lines: Vec<_> = (1..10).map(|number| format!("{number} .ABCDEF")).collect();
    let mut rig = Rig::with_program(&lines.join("\n"));
    rig.type_codes(&codes("LIST\n{2}"));
    rig.run(600);
    assert_eq!(rig.screen(), ">LIST\n   1 .ABCDEF");
    rig.type_codes(&[b'7', HALT]);
    rig.settle();
    assert_eq!(rig.screen(), ">LIST\n   1 .ABCDEF\n   2 .ABCDEF\n>█");
}

#[test]
fn kp_ignores_a_key_from_long_ago() {
    let mut rig = Rig::running("10 FOR A=1TO 1500;NEXT A;B=KP");
    rig.tap(SEVEN);
    rig.settle();
    rig.enter("8");
    assert_eq!(rig.variable('B'), 56);
}

#[test]
fn a_key_that_a_program_read_from_its_port_is_not_typed_later() {
    let mut rig = Rig::running("10 IF &(23)#2GOTO 10\n20 IF &(23)GOTO 20\n30 FOR A=1TO 9;NEXT A");
    rig.run(10);
    rig.tap(SEVEN);
    rig.settle();
    assert_eq!(rig.screen(), ">█");
}

#[test]
fn sticks_triggers_and_knobs_are_read() {
    let cases = [
        (0, Switches::UP | Switches::LEFT, 0, [-1, 1, 0, 127]),
        (1, Switches::DOWN | Switches::TRIGGER, 255, [0, -1, 1, -128]),
        (2, Switches::TRIGGER | Switches::RIGHT, 128, [1, 0, 1, -1]),
        (3, Switches::RIGHT, 127, [1, 0, 0, 0]),
    ];
    for (hand, switches, knob, expected) in cases {
        let mut rig = Rig::with_program("10 A=JX(N);B=JY(N);C=TR(N);D=KN(N)");
        rig.console.plug_tape_box(false);
        rig.console.controls_mut().hands[hand] = Hand { switches, knob };
        rig.enter(&format!("N={};RUN\n", hand + 1));
        assert_eq!(
            ['A', 'B', 'C', 'D'].map(|letter| rig.variable(letter)),
            expected
        );
    }
}

#[test]
fn the_wait_for_a_key_stirs_rnd() {
    let first_number = |wait| {
        let mut rig = Rig::after("10 A=KP;A=RND(30000)");
        rig.run(wait);
        rig.enter("\n");
        rig.variable('A')
    };
    let numbers: std::collections::HashSet<_> = (0..10).map(first_number).collect();
    assert_eq!(numbers.len(), 10);
}

/// The colours of the left and the right half of the picture.
fn colours(rig: &mut Rig) -> [Vec<u8>; 2] {
    rig.console.set_drawing(true);
    rig.run(3);
    [0..80, 80..160].map(|columns| {
        let pixels = columns.flat_map(|x| (0..102).map(move |y| (x, y)));
        let mut found: Vec<_> = pixels
            .map(|(x, y)| rig.console.picture().pixel(x, y))
            .collect();
        found.sort_unstable();
        found.dedup();
        found
    })
}

#[test]
fn bc_and_fc_colour_the_picture_and_hide_the_program() {
    let mut rig = Rig::after("10 BC=90;FC=126;BOX -40,0,9,9,1");
    assert_eq!(colours(&mut rig), [vec![90, 126], vec![90]]);
    rig.tap(WORDS);
    assert!(!colours(&mut rig)[1].contains(&90), "a pending shift shows");
    rig.tap(SEVEN);
    assert_eq!(colours(&mut rig)[1], [90]);
}

#[test]
fn a_program_can_split_the_screen_for_more_colours() {
    let mut rig = Rig::after("10 &(0)=9;&(1)=9;&(2)=20;&(3)=20;&(9)=20;BOX 40,0,9,9,1");
    assert_eq!(colours(&mut rig), [vec![0, 7], vec![9, 20]]);
}
