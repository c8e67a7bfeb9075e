//! A listing is checked as a whole.

use basic::{
    Error, Severity, first_remark, lint, load_listing, read_listing, write_marked_listing,
};

const GAME: &str = include_str!("../../../../tapes/o-jello-tribute.txt");

#[track_caller]
fn finds(text: &str, phrases: &[&str]) {
    let findings = lint(text.as_bytes()).unwrap().findings;
    let found: Vec<String> = findings.iter().map(ToString::to_string).collect();
    let agree = found
        .iter()
        .zip(phrases)
        .all(|(found, phrase)| found.contains(phrase));
    assert!(agree && found.len() == phrases.len(), "{found:#?}");
}

/// The text with the first change that is offered made, until there is none.
fn mended(text: &str) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    for _ in 0..20 {
        let findings = lint(lines.join("\n").as_bytes()).unwrap().findings;
        let mut changes = findings
            .into_iter()
            .filter_map(|it| Some((it.line, it.change?)));
        let Some((line, change)) = changes.next() else {
            break;
        };
        lines[line - 1] = change.applied_to(&lines[line - 1]);
    }
    lines.join("\n")
}

#[test]
fn every_bad_line_is_named_at_once() {
    let long = "X".repeat(110);
    let text = format!("10 A=1\nPage 1\n20 .{long}\n\n99999 A=2\n30 A=~\n");
    let error = load_listing(text.as_bytes()).unwrap_err();
    let lines: Vec<usize> = error.others.iter().map(|other| other.line).collect();
    assert_eq!((error.line, lines), (2, vec![3, 5, 6]));
    assert_eq!(error.to_string().lines().count(), 4);
    let prose = read_listing("just some words\n".repeat(1000).as_bytes()).unwrap_err();
    assert!(prose.to_string().ends_with("and 799 more"));
}

#[test]
fn a_listing_has_a_size_limit() {
    let lines = |count| load_listing("A=1\n".repeat(count).as_bytes());
    assert!(lines(50_000).is_ok());
    for count in [50_001, 1_000_000] {
        assert_eq!(lines(count).unwrap_err().cause, Error::TooLarge);
    }
}

#[test]
fn a_line_that_was_broken_in_two_is_noticed() {
    let rest = ["line 3: warning: this looks like the rest of line 2"];
    finds(
        "5 CLEAR\n10 FOR N=1 TO 9\nS=S+N;NEXT N\n20 PRINT S\n",
        &rest,
    );
    finds("5 CLEAR\n10 FOR N=1 TO 9;\nNEXT N\n", &rest);
    finds("5 CLEAR\n10 FOR N=1 TO 9\n   NEXT N\n", &rest);
    finds(
        "5 A=1\n10 IF A\nGOTO 5\n20 STOP\n",
        &["nothing follows this IF", rest[0]],
    );
    finds(
        "5 CLEAR\n10 FOR N=1 TO\n9;NEXT N\n",
        &["expects a value", "the rest of line 2"],
    );
}

#[test]
fn slips_in_numbers_are_noticed() {
    finds(
        "10 A=1\n2O PRINT A\n30 A=1O0\n30 GOSUB 99;GOTO 10\nl00 STOP\n",
        &[
            "line 2 (BASIC line 2): error: 2O looks like 20, with O for 0",
            "error: 1O0 looks like 100",
            "line 4 (BASIC line 30): warning: line 3 has the same number",
            "line 99, which is missing",
            "error: l00 looks like 100, with l for 1",
        ],
    );
}

#[test]
fn astrobasics_words_are_named() {
    finds(
        "10 TA=50;va=10\n20 A=1;*(1)=2\n",
        &["TA is a word of AstroBASIC", "VA is", "the array *()"],
    );
}

#[test]
fn what_another_basic_has_is_an_error_and_still_loads() {
    let text = "10 FOR I=1TO 10\n20 PRINT (I+2\n30 IF I=3 THEN PRINT \"X\"\n40 NEXT J\n\
                50 BOX 1,2,3\n60 let A=5\n70 END\n80 REM HELLO\n90 PRNT \"A\"\n\
                100 PRINT \"A\":PRINT \"B\"\n110 IF A<>2 GOTO 10\n120 DIM A(5)\n";
    finds(
        text,
        &[
            "20): error: BASIC expects \")\" here: add \")\"",
            "30): error: \"THEN\" here is from another BASIC: leave it out",
            "40): warning: no FOR begins a loop on J",
            "50): error: BOX takes 5 values",
            "60): error: \"LET\"",
            "70): error: \"END\" here is from another BASIC: write \"STOP\"",
            "80): error: \"REM\"",
            "90): error: PRNT looks like PRINT",
            "100): error: \":\" here is from another BASIC: write \";\"",
            "110): error: \"<>\"",
            "120): error: Bally BASIC has no word DIM",
        ],
    );
    assert!(load_listing(text.as_bytes()).is_ok());
}

#[test]
fn one_change_mends_a_slip() {
    for (slip, meant) in [
        ("A=O", "A=0"),
        ("A=1OO", "A=100"),
        ("A=I5+l", "A=15+1"),
        ("GOTO 2B0", "GOTO 280"),
        ("FOR 2=1TO 5", "FOR Z=1TO 5"),
        ("A=ABS<A)", "A=ABS(A)"),
        ("IF (A<1>+(A>2)RUN", "IF (A<1)+(A>2)RUN"),
        ("A={1+2)", "A=(1+2)"),
        ("8OX 1,2,3,4,1", "BOX 1,2,3,4,1"),
        ("BOX 1,2,3.4,1", "BOX 1,2,3,4,1"),
        ("g0to 280", "goto 280"),
        ("lF A=1 RUN", "IF A=1 RUN"),
        ("IF A=1 AND A<3 THEN 280", "IF A=1 IF A<3 GOTO 280"),
        ("A=3x4", "A=3*4"),
        ("PRINT “…”;A", "PRINT “…”,A"),
        ("A=1:RETURN", "A=1;RETURN"),
    ] {
        let listing = |statement| format!("10 {statement}\n280 A=1");
        assert_eq!(mended(&listing(slip)), listing(meant));
    }
}

#[test]
fn what_depends_on_other_lines_is_a_warning() {
    finds(
        "10 PRINT Q,Q;A=Q\n20 A=40000\n30 A=1.5\n40 RETURN A\n",
        &[
            "warning: Q is read, and never set",
            "warning: BASIC answers HOW?",
            "warning: numbers are whole",
            "warning: BASIC never reads",
        ],
    );
}

#[test]
fn what_real_tapes_do_is_no_slip() {
    for text in [
        GAME,
        ".TITLE\nNT=0\n   1 .\n  10 goto 10+A;gosub 20mul B\n@(0)=1;A=2\n@(1)=5\n:return ;run\n",
        "10O=1;IFO=1O=2\n20I=1\n30BC=2\n40STOP\n50 S =1\n",
        "10 PRINT \"TA 2O GOTO 5\";.VA 1O{200}(\n.A NOTE\n20 A=A*(2)\n20\n",
        "10 IF A=2B=3;IF A&(21)=0;IF APRINT \"OPEN\n20 A=1.SET\n30 B=1+{31}",
        "10 PRINT 1\nRUN\n10 PRINT 2\nRUN\n",
        "10 INPUT A\nRUN\n5\n5\n-A\n",
        ":run\n{1}10 (((\n",
        "10 CALL20180;PRINT Q\n",
        "GOTO 100\n",
    ] {
        finds(text, &[]);
    }
}

/// A scanner's slips, each at a place in our game's statements that is chosen by chance.
#[test]
fn a_scanners_slips_in_our_game_are_mended() {
    let slips = [
        ('0', 'O'),
        ('1', 'l'),
        ('8', 'B'),
        ('(', '<'),
        (')', '>'),
        ('o', '0'),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let (mut tried, mut put_right) = (0, 0);
    while tried < 300 {
        let (meant, found) = random.choice(slips).unwrap();
        let at = random.usize(..GAME.len());
        let line = GAME[..at].rsplit('\n').next().unwrap();
        if GAME[at..].starts_with(meant) && !line.contains(['"', '.']) {
            let scanned = format!("{}{found}{}", &GAME[..at], &GAME[at + 1..]);
            tried += 1;
            put_right += usize::from(mended(&scanned) == GAME.trim_end());
        }
    }
    println!("{put_right} of {tried}");
    assert!(put_right >= 294);
}

#[test]
fn any_text_is_checked_with_its_findings_inside_its_lines() {
    let pieces: Vec<&str> =
        "10|1O| |;|\"|(|)|{|{31}|{13}|≤|é|\u{200B}|if|to|A|l|=|,|.|:|run|\n|REM|*"
            .split('|')
            .collect();
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..3000 {
        let middle: String = (0..12).map(|_| *random.choice(&pieces).unwrap()).collect();
        let lint = lint(format!("\u{FEFF}5 A=1\n{middle}\n").as_bytes()).unwrap();
        for finding in &lint.findings {
            let length = lint
                .text
                .lines()
                .nth(finding.line - 1)
                .unwrap()
                .chars()
                .count();
            let (start, end) = (finding.columns.start, finding.columns.end);
            assert!(
                1 <= start && start <= end && end <= length + 1,
                "{middle:?}"
            );
        }
    }
}

#[test]
fn the_size_is_given_and_too_much_is_an_error() {
    let size = |text: &str| lint(text.as_bytes()).map(|lint| (lint.used, lint.free));
    assert_eq!(size("10 PRINT A\n20 A=1\n20\nA=2\n"), Ok((5, 1795)));
    let lines: Vec<String> = (1..=300).map(|number| format!("{number} A=(1")).collect();
    let lint = lint(lines.join("\n").as_bytes()).unwrap();
    assert_eq!((lint.used, lint.free, lint.omitted), (2100, 0, 101));
    assert_eq!(lint.findings[0].severity, Severity::Error);
    finds(
        &format!("10 .{}", "X".repeat(110)),
        &["error: the line is too long"],
    );
}

#[test]
fn a_title_is_the_first_remark_that_says_anything() {
    let title = |bytes: &[u8]| first_remark(bytes);
    assert_eq!(
        title(b"1 .\r2 .****\r3 t\"A.B\";. ** GO  w IT **\r").unwrap(),
        "GO TO IT"
    );
    assert_eq!(title(b"10 A=1\r\xC3.AB\x00\r"), None);
}

#[test]
fn a_marked_listing_cannot_be_loaded_unchecked() {
    let marked = write_marked_listing(b"1 A=5\r2 t\r", |at| {
        matches!(at, 4 | 9).then(|| "7".into())
    });
    assert_eq!(marked, "1 A=5{?7}\n2 print{?7}\n");
    assert_eq!(
        read_listing(marked.as_bytes()).unwrap_err().cause,
        Error::Mark
    );
}
