//! Nothing short of a poke, a port or machine code may crash BASIC or harm the stored program.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::rig::{GO_PLUS_TEN, HALT, PAUSE, Rig, codes};

/// `#` stands for a number.
#[rustfmt::skip]
const STATEMENTS: [&str; 30] = [
    "BOX #,#,#,#,#", "BOX #,#,#,#,3", "LINE #,#,#", "XY=#", "CX=#", "CY=#", "TV=#", "MU=#", "@(#)=#",
    "@(SZ÷2)=#", "PRINT #,#,", "PRINT \"{112}{112}\"", "PRINT", "CLEAR", "LIST #,1", "A=#", "NT=#;NT=0",
    "FOR A=#TO #", "FOR @(#)=#TO #STEP #", "FOR CY=#TO #", "NEXT A", "NEXT CY", "GOSUB 10", "GOTO 20",
    "RETURN", "IF #", "$×@(#),@(#),@(#)", "$÷@(0),@(1),@(SZ÷2-17)", "INPUT A,CX", "RUN",
];
#[rustfmt::skip]
const VALUES: [&str; 16] = [
    "0", "1", "-1", "31", "43", "-44", "79", "-80", "160", "255", "32767", "(-32767-1)", "A", "RND(99)",
    "PX(A,CY)", "((((SZ))))",
];

fn value(random: &mut Rng) -> String {
    if random.bool() {
        random.i32(-90..90).to_string()
    } else {
        random.choice(VALUES).unwrap().to_owned()
    }
}

/// Without `%`, `&`, `:` or `L`, nothing can poke, write a port, load code or `CALL`.
fn harmless_code(random: &mut Rng) -> u8 {
    let code = random.u8(32..128);
    if b"%&:L".contains(&code) { b';' } else { code }
}

fn wild_line(random: &mut Rng) -> Vec<u8> {
    let mut line = Vec::new();
    for _ in 0..random.usize(1..4) {
        let parts = random.choice(STATEMENTS).unwrap().split('#');
        let text = parts
            .map(str::to_owned)
            .reduce(|text, part| text + &value(random) + &part);
        line.extend(codes(&(text.unwrap() + ";")));
    }
    if random.u8(..8) == 0 {
        let place = random.usize(..line.len());
        line[place] = harmless_code(random);
    }
    line.truncate(100);
    line
}

#[track_caller]
fn assert_alive(rig: &mut Rig, context: &str) {
    rig.hold(basic::HALT, 30);
    rig.hold(basic::HALT, 30);
    rig.settle();
    rig.enter("NT=0;:RETURN;CLEAR;PRINT 6×7\n");
    assert_eq!(rig.screen(), "      42\n>█", "{context}");
}

/// Whether the line of a one-line program is still among those stored.
fn holds_line(rig: &Rig, program: &[u8]) -> bool {
    let line = program.strip_suffix(&[0xFF; 2]).unwrap();
    rig.stored().windows(line.len()).any(|found| found == line)
}

#[test]
fn wild_programs_leave_their_text_alone() {
    let mut random = Rng::with_seed(3);
    for _ in 0..80 {
        let mut tape = Vec::new();
        for number in 1..=8 {
            tape.extend(
                [
                    format!("{number}0").into_bytes(),
                    wild_line(&mut random),
                    vec![13],
                ]
                .concat(),
            );
        }
        let mut rig = Rig::listening();
        rig.play(&tape);
        rig.settle();
        let stored = rig.stored();
        // An error ends a run, so each line gets a run of its own.
        for number in 1..=8 {
            rig.play(&codes(&format!("GOTO {number}0\n")));
            rig.run(20);
            rig.type_codes(&[HALT]);
        }
        let listing = basic::write_listing(&tape);
        assert_alive(&mut rig, &listing);
        assert_eq!(rig.stored(), stored, "{listing}");
    }
}

#[test]
fn random_keys_cannot_crash_it() {
    let mut random = Rng::with_seed(4);
    for round in 0..20 {
        let mut rig = Rig::with_program("32001 PRINT A;INPUT A;GOSUB 32001");
        let kept = rig.stored();
        for _ in 0..300 {
            let code = match random.u8(..12) {
                0 => random
                    .choice([HALT, PAUSE, GO_PLUS_TEN, basic::ERASE])
                    .unwrap(),
                1 => basic::GO,
                _ => harmless_code(&mut random),
            };
            if code < b' ' || basic::presses(code).is_some() {
                rig.type_codes(&[code]);
            }
        }
        assert_alive(&mut rig, &format!("round {round}"));
        assert!(holds_line(&rig, &kept), "round {round}");
    }
}

#[test]
fn noise_on_the_tape_cannot_crash_it() {
    let mut random = Rng::with_seed(5);
    let mut rig = Rig::listening();
    rig.play(&codes("32001 .KEEP\n"));
    rig.settle();
    let kept = rig.stored();
    let noise: Vec<u8> = std::iter::repeat_with(|| match random.u8(..) {
        ..16 => basic::GO,
        16..100 => random.u8(128..),
        100..120 => random.u8(..32),
        _ => harmless_code(&mut random),
    })
    .take(4000)
    .collect();
    rig.play(&noise);
    assert_alive(&mut rig, "");
    assert!(holds_line(&rig, &kept));
}

#[test]
fn random_edits_store_what_a_sorted_map_would() {
    let mut random = Rng::with_seed(6);
    let mut lines = BTreeMap::<u16, Vec<u8>>::new();
    let size =
        |lines: &BTreeMap<_, Vec<u8>>| lines.values().map(|text| text.len() + 3).sum::<usize>();
    let (mut tape, mut refused) = (Vec::new(), 0);
    for _ in 0..400 {
        let number = 13 + 243 * random.u16(..60);
        let mut edited = lines.clone();
        tape.extend(number.to_string().bytes());
        if random.u8(..6) == 0 {
            edited.remove(&number);
        } else {
            let text: Vec<u8> = (0..random.usize(1..90))
                .map(|_| random.u8(b':'..128))
                .collect();
            tape.extend(&text);
            edited.insert(number, text);
        }
        tape.push(basic::GO);
        if size(&edited) <= 1800 {
            lines = edited;
        } else {
            refused += 1;
        }
    }
    assert!(refused > 0);
    let mut rig = Rig::listening();
    rig.play(&tape);
    rig.settle();
    let line =
        |(number, text): (&u16, &Vec<u8>)| [&number.to_le_bytes(), &text[..], &[13]].concat();
    let expected: Vec<u8> = lines.iter().flat_map(line).chain([0xFF; 2]).collect();
    assert_eq!(rig.stored(), expected);
}
