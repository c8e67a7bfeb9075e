//! A listing is checked as a whole.

use basic::{
    Error, first_remark, listing_warnings, load_listing, read_listing, write_marked_listing,
};

fn warnings(text: &str) -> Vec<String> {
    let warnings = listing_warnings(text.as_bytes());
    warnings.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn warns(text: &str, phrases: &[&str]) {
    let found = warnings(text);
    let agree = found
        .iter()
        .zip(phrases)
        .all(|(found, phrase)| found.contains(phrase));
    assert!(agree && found.len() == phrases.len(), "{found:#?}");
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
    let rest = ["line 3: this looks like the rest of line 2"];
    warns(
        "5 CLEAR\n10 FOR N=1 TO 9\nS=S+N;NEXT N\n20 PRINT S\n",
        &rest,
    );
    warns("5 CLEAR\n10 FOR N=1 TO 9;\nNEXT N\n", &rest);
    warns("5 CLEAR\n10 FOR N=1 TO 9\n   NEXT N\n", &rest);
    warns("5 CLEAR\n10 IF A\nGOTO 5\n20 STOP\n", &rest);
    warns(
        "5 CLEAR\n10 FOR N=1 TO\n9;NEXT N\n",
        &["the rest of line 2"],
    );
}

#[test]
fn slips_in_numbers_are_noticed() {
    warns(
        "10 A=1\n2O PRINT A\n30 A=1O0\n30 GOSUB 99;GOTO 10\nl00 STOP\n",
        &[
            "line 2 (BASIC line 2): 2O looks like a number",
            "1O0 looks like",
            "line 4 (BASIC line 30): line 3 has the same number",
            "line 99, which is missing",
            "L00 looks like",
        ],
    );
}

#[test]
fn astrobasics_words_are_named_once() {
    warns(
        "10 TA=50;va=10\n20 TA=0;*(1)=2\n",
        &["TA is a word of AstroBASIC", "VA is", "the array *()"],
    );
}

#[test]
fn what_real_tapes_do_is_no_slip() {
    for text in [
        ".TITLE\nNT=0\n   1 .\n  10 goto 10+A;gosub 20mul B\n@(0)=1;A=2\n@(1)=5\n:return ;run\n",
        "10O=1;IFO=1O=2\n20I=1\n30BC=2\n40STOP\n50 S =1\n",
        "10 PRINT \"TA 2O GOTO 5\";.VA 1O\n.A NOTE\n20 A=B*(2)\n20\n",
        "10 PRINT 1\nRUN\n10 PRINT 2\nRUN\n",
        "GOTO 100\n",
    ] {
        warns(text, &[]);
    }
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
