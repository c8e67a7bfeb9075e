//! Listings as people save them, and what must come of them.
//!
//! In the expected bytes, the small letters `h` to `w` are the keywords, `b` is × and `c` is ÷.

mod lint;

use basic::{
    Error, Press, check_fits, line_at, load_listing, looks_like_listing, presses, read_listing,
    starts_program, typed, with_autorun, write_listing,
};

#[track_caller]
fn reads(file: impl AsRef<[u8]>, expected: &str) {
    assert!(looks_like_listing(file.as_ref()));
    let bytes = read_listing(file.as_ref()).unwrap();
    assert_eq!(String::from_utf8_lossy(&bytes), expected);
}

#[test]
fn an_archivists_word_is_one_byte_and_owns_one_space() {
    reads("  10 print Amul 2\n", "  10 tAb2\r");
    reads("10 for A=Sto  Pstep 2;return \n", "10 rA=Sw Pu2;p\r");
    reads(
        "10 print \"left OR right ,PRINT\";.to GO\n",
        "10 t\"_OR a,PRINT\";.wGO\r",
    );
    reads(":return ;run\n", ":p;j\r");
}

#[test]
fn magazine_keywords_need_no_spaces() {
    reads("10 FOR A=1TO 9STEP 2;NEXT A\n", "10 rA=1w9u2;kA\r");
    reads("10FORA=STOP;IFASTOP\n", "10rA=SwP;mASTOP\r");
    reads("10IFIFORA=1TO2;IFUPRINTRND(2)\n", "10mIrA=1w2;mUtv(2)\r");
    reads("10 GO TO 20\n", "10 n20\r");
}

#[test]
fn star_and_slash_are_operators_only_outside_strings() {
    reads(
        "10 PRINT 6*7/2×1÷1,\"*/×\";.*/\n",
        "10 t6b7c2b1c1,\"*/b\";.*/\r",
    );
    reads(
        "10 *PRINT;$*@(0),@(18),@(36);A=B*(2)\n",
        "10 *t;$b@(0),@(18),@(36);A=Bb(2)\r",
    );
}

#[test]
fn words_in_strings_and_remarks_stay_words() {
    reads(
        "10 PRINT \"GO TO THE BOX\";.FOR YOU\n",
        "10 t\"GO TO THE BOX\";.FOR YOU\r",
    );
    reads("10 PRINT \"left\",'IF \"IT'\n", "10 t\"LEFT\",'IF \"IT'\r");
    reads(
        "10 print \"turn left to run\"\n",
        "10 t\"TURN LEFT TO RUN\"\r",
    );
    reads(
        "10 for i=1 to 3;print \"up\";stop\n",
        "10 rI=1 w3;t\"UP\";STOP\r",
    );
}

#[test]
fn every_way_of_saving_gives_the_same_bytes() {
    let expected = "10 t\"A\",6b7\r20 n10\r";
    let text = "10 PRINT “A”,6×7\r\n20 GOTO 10\r\n";
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    };
    let marked = format!("\u{FEFF}{text}");
    reads(text, expected);
    reads(&marked, expected);
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        reads(utf16(&marked, order), expected);
        let unmarked = utf16(text, order);
        assert!(looks_like_listing(&unmarked));
        let refusal = read_listing(&unmarked).unwrap_err().to_string();
        assert!(refusal.ends_with("save it as UTF-8"), "{refusal}");
    }
    reads(b"10 PRINT \x93A\x94,6\xD77\r\n20 GOTO 10\r\n\x1A", expected);
    reads(b"10 A=B\xD7A\xF7B\xD7C\xD7D\r\n", "10 A=BbAcBbCbD\r");
    reads("\n10\tPRINT\t\"A\",6*7 \t\n  \n20\u{A0}GOTO 10", expected);
    reads("10 PRINT \"A\",6*7\r20 GOTO 10\r", expected);
    reads("10 print \"A\",6mul 7\r20 goto 10\r", expected);
    reads(expected, expected);
}

#[test]
fn a_listing_to_edit_looks_as_list_shows_it_and_reads_back_the_same() {
    let written = basic::write_magazine_listing(b"10 rI=1w9;t\"_h\",Ib2\r");
    assert_eq!(written, "10 FOR I=1TO 9;PRINT \"←{104}\",I×2\n");
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..500 {
        let codes = std::iter::repeat_with(|| random.u8(32..120)).take(12);
        let bytes: Vec<u8> = b"1 ".iter().copied().chain(codes).chain([13]).collect();
        let text = basic::write_magazine_listing(&bytes);
        assert_eq!(read_listing(text.as_bytes()).unwrap(), bytes, "{text}");
    }
}

#[test]
fn raw_bytes_pass_unchanged() {
    for raw in [
        "10 A=BbC\r",
        "10 .PRINT\r20 t\"GOTO*\"\r",
        ":j\r\x01\n\x02\n\0",
    ] {
        reads(raw, raw);
    }
}

#[test]
fn cartridges_are_not_listings() {
    let mut random = fastrand::Rng::with_seed(1);
    for header in [
        &[0x55, 0x0D, 0x20][..],
        &[0x55, 0x18, 0x02],
        &[0xC3, 0x20, 0x20],
    ] {
        let mut image = header.to_vec();
        image.resize_with(2048, || random.u8(..));
        assert!(!looks_like_listing(&image));
    }
    assert!(!looks_like_listing(&[0xFF; 2048]));
    assert!(!looks_like_listing(&[0; 2048]));
    assert!(!looks_like_listing(&[]));
}

#[test]
fn what_cannot_be_read_is_reported_by_line() {
    let message = |text: &str| load_listing(text.as_bytes()).unwrap_err().to_string();
    assert_eq!(
        message("10 A=1\n\n20 PRINT \"é\"\n"),
        "line 3 (BASIC line 20): Bally BASIC has no character 'é'"
    );
    assert!(message("10 A=1\nprnt A\n").contains("no word \"prnt\""));
    assert!(message("10 A={256}\n").contains("braces"));
    assert!(message("\n\n40000 A=1\n").starts_with("line 3: line numbers run"));
    assert!(message(" \n").contains("empty"));
}

#[test]
fn a_program_fits_up_to_the_last_byte() {
    let line = |number: usize, size: usize| format!("{number} .{}\r", "X".repeat(size - 4));
    let full: String = (1..=18).map(|number| line(number, 100)).collect();
    assert_eq!(check_fits(full.as_bytes()), Ok(()));
    assert_eq!(
        check_fits((full.clone() + "1\r" + &line(19, 100)).as_bytes()),
        Ok(())
    );
    let error = check_fits((full + &line(7, 101)).as_bytes()).unwrap_err();
    assert_eq!((error.line, error.number), (19, Some(7)));
    assert_eq!(error.cause, Error::ProgramTooLong(1801));

    assert_eq!(check_fits(line(1, 105).as_bytes()), Ok(()));
    assert_eq!(
        check_fits(line(1, 106).as_bytes()).unwrap_err().cause,
        Error::LineTooLong(105)
    );
}

#[test]
fn a_listing_is_started_once() {
    assert_eq!(with_autorun(b"10 j"), b"10 j\r:p;j\r");
    assert_eq!(with_autorun(b"10 t\r:p;j\r"), b"10 t\r:p;j\r");
    assert_eq!(with_autorun(b"10 t\r:p;NT=1\r"), b"10 t\r:p;NT=1;j\r");
    assert_eq!(with_autorun(b"t1\r"), b"t1\r:p\r");
    assert!(starts_program(b"A=1;n10"));
    assert!(!starts_program(b"t\"j\";.j"));
}

#[test]
fn a_byte_is_placed_in_its_line() {
    let bytes = b"  10 A=1\rj\r20 B=2";
    let places = [0, 8, 9, 12, 99].map(|offset| line_at(bytes, offset));
    assert_eq!(places, [Some(10), Some(10), None, Some(20), None]);
}

#[test]
fn a_listing_is_written_as_the_archivists_do() {
    assert_eq!(
        write_listing(b"  10 tAb2;p\r"),
        "  10 print Amul 2;return\n"
    );
    assert_eq!(
        write_listing(b"\rA*B \rTO\x80"),
        "{}\nA{42}B {}\n{84}O{128}{cut}\n"
    );
}

#[test]
fn any_bytes_go_round_unchanged() {
    let mut random = fastrand::Rng::with_seed(2);
    let pieces = [
        "TO", "STOP", "IFOR", "GO TO", "\"", "'", ".", " ", "\r", "*", "/", "t", "r", "^",
    ];
    for _ in 0..3000 {
        let mut bytes = Vec::new();
        for _ in 0..random.usize(..40) {
            match random.u8(..4) {
                0 => bytes.push(random.u8(..)),
                1 => bytes.push(random.u8(32..120)),
                _ => bytes.extend(random.choice(pieces).unwrap().bytes()),
            }
        }
        let text = write_listing(&bytes);
        assert_eq!(read_listing(text.as_bytes()).as_ref(), Ok(&bytes), "{text}");
    }
}

#[test]
fn typing_adds_and_drops_nothing() {
    assert_eq!(
        typed("10 PRINT 6*7\n\nhello ").unwrap(),
        b"10 t6b7\r\rHELLO "
    );
    assert_eq!(typed("~"), Err(Error::Character('~')));
}

#[test]
fn every_assigned_code_has_keys_of_its_own() {
    let keys: std::collections::HashSet<_> = (0..=255).filter_map(presses).collect();
    assert_eq!(keys.len(), 2 + 68 + 16);
    let at = |row, column| Press { row, column };
    assert_eq!(presses(b'7').unwrap(), [at(1, 0)]);
    assert_eq!(presses(b'L').unwrap(), [at(5, 2), at(1, 3)]);
    assert_eq!(presses(116).unwrap(), [at(5, 3), at(4, 3)]);
}

#[test]
fn a_name_cannot_work_the_terminal_or_turn_the_line_round() {
    let name = "a\u{1B}[2J\n\u{9B}b\u{202E}vaw\u{2066}\u{200F}.×é";
    assert_eq!(basic::printable(name), "a?[2J??b?vaw??.×é");
}
