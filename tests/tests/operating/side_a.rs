//! Side A of our tape, which has speech around the game.

use machine::{Media, SaveState, SectionKind, Setup};

use super::*;

#[test]
fn it_is_speech_a_pause_exactly_our_game_and_more_speech() {
    assert!(tapes::SIDE_A.len() < 1_500_000);
    let side = open(Path::new(Tape::SIDE_A_NAME));
    let listing = basic::load_listing(tapes::TRIBUTE_LISTING.as_bytes()).unwrap();
    assert!(side.bytes() == Some(listing), "run tapes/side-a/make");

    let parts = side.sections().chunk_by(|a, b| a.kind == b.kind);
    let parts: Vec<_> = parts
        .map(|part| (part[0].kind, part[0].start, part[part.len() - 1].end))
        .collect();
    let [
        (SectionKind::Speech, _, introduced),
        (SectionKind::Program, start, _),
        (SectionKind::Speech, rules, end),
    ] = parts[..]
    else {
        panic!("{parts:?}")
    };
    assert!((9.0..12.0).contains(&(start - introduced)), "{parts:?}");
    assert!(end - rules > 45.0 && end <= side.seconds(), "{parts:?}");
}

#[test]
fn from_its_start_it_speaks_loads_and_stops_and_a_state_still_has_the_rules() {
    let mut setup = Setup::default();
    setup.plays_introduction = true;
    let side = Media::Tape(open(Path::new(Tape::SIDE_A_NAME)));
    let mut machine = setup.start(Some(side)).unwrap();
    while machine.deck().seconds() < 2.0 {
        machine.step();
    }
    assert!(loudness(&mut machine) > 300.0, "the introduction is heard");
    assert!(machine.wait_text("HOW MANY PLAYERS", 15_000));
    assert!(!machine.deck().is_playing());
    assert_eq!(machine.identity(), loading(Tape::tribute()).identity());

    let state = SaveState::from_bytes("a", &SaveState::of(&machine).to_bytes()).unwrap();
    harness::files::find_sound(&state);
    let state = Media::State(Box::new(state));
    let mut machine = setup.start(Some(state)).unwrap();
    machine.play_tape();
    machine.run_frames(300);
    assert!(loudness(&mut machine) > 300.0, "the rules are heard");
}
