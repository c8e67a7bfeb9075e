//! Finding what is in a file, from its bytes alone.

use machine::{Cause, Error, Media, Notice, Opening, SaveState, SectionKind, counter};

use super::*;

fn refusal(name: &str, file: &[u8]) -> Cause {
    match Opening::new(items(name, file), Dialect::Bally).finish(&mut |_| ()) {
        Err(Error::Unusable { cause, .. }) => cause,
        Err(other) => panic!("{name}: {other}"),
        Ok(_) => panic!("{name} opened"),
    }
}

#[test]
fn a_recording_opens_in_many_slices_on_any_thread() {
    let mut opening = Opening::new(items("a.wav", tapes::TRIBUTE_WAV), Dialect::Bally);
    let work = move || {
        let mut shares = vec![opening.progress()];
        loop {
            match opening.advance() {
                Some(choices) => return (choices.unwrap(), shares),
                None => shares.push(opening.progress()),
            }
        }
    };
    let (choices, shares) = std::thread::spawn(work).join().unwrap();
    assert!(shares.len() > 10 && shares.is_sorted(), "{shares:?}");
    assert_eq!(shares.last(), Some(&1.0));
    let Media::Tape(tape) = choices[0].media().unwrap() else {
        panic!("not a tape")
    };
    assert_eq!(tape.bytes(), Some(bytes(tapes::TRIBUTE_LISTING)));
}

#[test]
fn a_refusal_keeps_its_cause() {
    assert!(matches!(refusal("a", roms::SYSTEM), Cause::IsSystemRom));
    assert!(matches!(refusal("a", &[1; 300]), Cause::UnknownKind));
    let too_long = [roms::DEMO, &[0; 9000]].concat();
    assert!(matches!(refusal("a", &too_long), Cause::Rom(_)));
    let cause = refusal("a", b"10 A=1\n20 A=~\n");
    assert!(matches!(cause, Cause::Listing(error) if error.number == Some(20)));
}

#[test]
fn a_file_browser_is_shown_only_what_can_be_used() {
    let state = SaveState::of(&loading(Tape::tribute())).to_bytes();
    let picture = machine::screenshot(Machine::new(&Firmware::own()).picture());
    let files: [(&[u8], bool); 12] = [
        (tapes::TRIBUTE_WAV, true),
        (tapes::SIDE_A, true),
        (tapes::TRIBUTE_LISTING.as_bytes(), true),
        (&bytes(LISTING), true),
        (b"10 A=1\n20 A=~\n", true),
        (roms::SYSTEM, true),
        (roms::DEMO, true),
        (&state, true),
        (&picture, false),
        (b"Use this with care.\n1. Load it.\n", false),
        (b"READ ME FIRST\n", false),
        (&[0; 5000], false),
    ];
    for (index, (file, is_usable)) in files.into_iter().enumerate() {
        assert_eq!(
            machine::is_usable(&items("a", file)[0]),
            is_usable,
            "{index}"
        );
    }
}

#[test]
fn a_tape_says_where_its_speech_its_program_and_its_damage_lie() {
    let mut program = tones(&bytes("10 .AAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\n20 PRINT 6*7"));
    program[6 * RATE as usize..][..RATE as usize / 4].fill(0.0);
    let length = program.len() as f64 / f64::from(RATE);
    let folder = tempfile::tempdir().unwrap();
    let tape = open(&write_wav(folder.path(), &[voice(4), silence(2), program]));
    let found = tape.sections();
    let lies = |kind, start: f64, end: f64| {
        let is_near = |a: f64, b: f64| (a - b).abs() < 0.5;
        (found.iter()).any(|it| it.kind == kind && is_near(it.start, start) && is_near(it.end, end))
    };
    assert!(lies(SectionKind::Speech, 0.0, 4.0), "{found:?}");
    assert!(lies(SectionKind::Program, 6.0, 6.0 + length), "{found:?}");
    assert!(lies(SectionKind::Damage, 12.0, 12.25), "{found:?}");
    assert!((tape.seconds() - 6.0 - length).abs() < 0.01);
}

#[test]
fn the_counter_shows_minutes_and_whole_seconds() {
    let shown = [0.0, 59.99, 60.0, 3725.5, -1.0].map(counter);
    assert_eq!(shown, ["0:00", "0:59", "1:00", "62:05", "0:00"]);
}

#[test]
fn a_slip_in_a_listing_is_remarked_on_and_is_no_damage() {
    let mut machine = loading(listing("10 GOTO 99"));
    let notices = machine.drain_notices();
    assert!(matches!(&notices[..], [Notice::Remark { remark, .. }] if remark.contains("99")));
    assert!(machine.deck().tape().unwrap().damage().is_empty());
    assert_eq!(loading(Tape::tribute()).drain_notices(), []);
    assert_eq!(loading(listing(LISTING)).drain_notices(), []);
}
