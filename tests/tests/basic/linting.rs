//! The errors of `lint`, held against what the ROM does with mutated statements.

use basic::{Finding, GO, Severity};
use fastrand::Rng;

use crate::rig::{Rig, codes};

const STATEMENTS: [&str; 30] = [
    "A=B+1",
    "A=(B-2)×3÷C,D=-4",
    "@(A+1)=A>=B",
    "X=ABS(A-9)+RND (5)",
    "T=PX(A,B+3)#0",
    "V=JX(1)+JY(2)×TR(1)-KN(1)",
    "R=SZ÷100+RM",
    "BC=7;FC=A<=2",
    "CX=-10,CY=XY",
    "TV=\"A\";MU=49",
    "&(23)=&(16)",
    "%(20100)=%(20078)",
    "IF A=1PRINT \"YES\"",
    "IF (A<2)+(B>3)IF C D=2",
    "IF A=1B=3;C=2",
    "GOTO 30",
    "GOTO 29+A;A=2",
    "GOSUB 30;A=2",
    "RETURN",
    "FOR J=1TO 2STEP 1;NEXT J",
    "NEXT I",
    "PRINT \"A=\",#3,A,'B',",
    "PRINT A×2,\"OPEN",
    "INPUT \"N\"N,M",
    "BOX 0,A,5,5,3;CLEAR",
    "LINE A,-2,1",
    "LIST 30,1;STOP",
    "$+@(0),@(18),@(36)",
    ":RETURN ;CALL8199",
    "A=2;.A (REMARK",
];

/// The statement is line 20, which is reached in a loop in a subroutine.
fn program(statement: &[u8]) -> Vec<u8> {
    let before = codes("10 A=1;B=1;C=1;GOSUB 15;STOP\n15 FOR I=1TO 1\n20 ");
    [&before, statement, &codes("\n30 RETURN\n")].concat()
}

fn mutated(random: &mut Rng) -> Vec<u8> {
    let mut statement = codes(random.choice(STATEMENTS).unwrap());
    for _ in 0..random.usize(1..=2) {
        let at = random.usize(..statement.len());
        let code = match random.u8(..4) {
            0 => random.u8(104..120),
            1 => *random.choice(b"();,=\" 0").unwrap(),
            _ => random.u8(32..100),
        };
        match random.u8(..8) {
            0 | 1 if statement.len() > 1 => drop(statement.remove(at)),
            2 if at > 0 => statement.swap(at - 1, at),
            3 | 4 => statement.insert(at + random.usize(..2), code),
            _ => statement[at] = code,
        }
    }
    statement
}

/// Our BASIC, but that every `IF` goes on, so that what follows one is reached.
fn with_every_if_true() -> Rig {
    const TEST_AND_SKIP: [u8; 3] = [0x7C, 0xB5, 0x20]; // ld a,h; or l; jr nz
    const IS_IN_PROGRAM: [u8; 2] = [0xCB, 0x7A]; // bit 7,d
    let mut image = roms::BASIC.to_vec();
    let is_if = |code: &[u8]| code[..3] == TEST_AND_SKIP && code[4..] == IS_IN_PROGRAM;
    assert_eq!(image.windows(6).filter(|code| is_if(code)).count(), 1);
    let at = image.windows(6).position(is_if).unwrap();
    image[at + 2] = 0x18; // jr
    Rig::with_roms(roms::SYSTEM, &image)
}

#[derive(Debug, PartialEq)]
enum Answer {
    Clean,
    What,
    /// Another error came first, or it never ended, or it called the reset.
    Unknown,
}

/// Takes a BASIC that has the other lines, and is listening to the tape.
fn answer(mut rig: Rig, statement: &[u8]) -> Answer {
    rig.play(&[b"20 ", statement, &[GO], &codes("CLEAR;RUN\n")].concat());
    let is_at_prompt = |rig: &Rig| rig.screen().ends_with(">█");
    for _ in 0..4 {
        if !rig.settles_within(40) || is_at_prompt(&rig) {
            break;
        }
        rig.play(b"1\r");
    }
    let screen = rig.screen();
    let says = |message: &str| screen.lines().any(|line| line == message);
    let has_restarted = says("ASTROJELLO BASIC");
    if !is_at_prompt(&rig) || has_restarted || says("HOW?") || says("SORRY") {
        Answer::Unknown
    } else if says("WHAT?") {
        Answer::What
    } else {
        Answer::Clean
    }
}

#[test]
fn an_error_is_what_the_rom_cannot_parse() {
    let [plain, credulous] = [Rig::new(), with_every_if_true()].map(|mut rig| {
        rig.enter("NT=0;:INPUT\n");
        rig.play(&program(b"."));
        rig.settle();
        rig
    });
    let token_of_if = codes("IF")[0];
    let mut random = Rng::with_seed(25);
    let (mut clean, mut caught, mut missed, mut wronged) = (0, 0, Vec::new(), Vec::new());
    while clean + caught + missed.len() < 5000 {
        let statement = mutated(&mut random);
        let listing = basic::write_listing(&program(&statement));
        let shown = listing.lines().nth(2).unwrap().to_owned();
        let findings = basic::lint(listing.as_bytes()).unwrap().findings;
        let has_error = findings.iter().any(|it| it.severity == Severity::Error);
        let lacks_for = |finding: &Finding| finding.message.starts_with("no FOR");
        let rig = [&plain, &credulous][usize::from(statement.contains(&token_of_if))];
        match answer(rig.clone(), &statement) {
            Answer::Clean => {
                wronged.extend(has_error.then(|| shown.clone()));
                clean += 1;
            }
            Answer::What if has_error => caught += 1,
            // That one parses, and fails for want of another line.
            Answer::What if findings.iter().any(lacks_for) => {}
            Answer::What => missed.push(shown),
            Answer::Unknown => {}
        }
    }
    println!("{clean} ran cleanly, {caught} were caught, and these were missed: {missed:#?}");
    assert_eq!(wronged, [""; 0], "these ran cleanly");
    assert!(clean > 500 && caught > 500);
    assert!(missed.len() * 50 <= caught + missed.len());
}
