//! The deck's keys, and where it starts and stops by itself.

use machine::Media;

use super::*;

#[test]
fn it_winds_past_speech_stops_after_the_starting_line_and_then_plays_the_rest_aloud() {
    let folder = tempfile::tempdir().unwrap();
    let program = [
        bytes(LISTING),
        basic::typed("30 PRINT \"TOO FAR\"\n").unwrap(),
    ]
    .concat();
    let path = write_wav(
        folder.path(),
        &[voice(8), silence(2), tones(&program), silence(1), voice(8)],
    );
    let mut machine = loading(open(&path));
    assert!(machine.deck().seconds() > 10.0);

    machine.finish_loading().unwrap();
    assert!(machine.wait_text("ALL DONE", 600));
    machine.run_frames(120);
    assert!(!machine.deck().is_playing());
    assert!(loudness(&mut machine) < 10.0);

    let text = stored_text(&machine);
    machine.play_tape();
    machine.run_frames(300);
    assert!(loudness(&mut machine) > 1000.0, "the voice is heard");
    machine.run_frames(600);
    assert!(
        !machine.deck().is_playing(),
        "it stops at the end of the tape"
    );
    assert_eq!(stored_text(&machine), text);
}

#[test]
fn a_program_that_does_not_start_itself_stops_the_deck_before_the_speech() {
    let folder = tempfile::tempdir().unwrap();
    let program = tones(&basic::read_listing(LISTING.as_bytes()).unwrap());
    let end = program.len() as f64 / f64::from(RATE);
    let mut machine = loading(open(&write_wav(folder.path(), &[program, voice(5)])));
    machine.finish_loading().unwrap();
    assert!((machine.deck().seconds() - end).abs() < 0.5);
    machine.type_text("RUN\n");
    assert!(machine.wait_text("ALL DONE", 600), "{}", machine.text());
}

#[test]
fn stopping_at_any_moment_of_a_load_changes_nothing() {
    let mut plain = loading(listing(LISTING));
    assert!(plain.wait_text("ALL DONE", 2000));

    let mut random = fastrand::Rng::with_seed(1);
    let mut machine = loading(listing(LISTING));
    loop {
        machine.run_frames(random.u32(1..9));
        if !machine.is_loading() && !machine.deck().is_playing() {
            break;
        }
        machine.stop_tape();
        machine.run_frames(random.u32(1..9));
        machine.play_tape();
    }
    assert!(machine.wait_text("ALL DONE", 600), "{}", machine.text());
    assert_eq!(stored_text(&machine), stored_text(&plain));
}

#[test]
fn a_tape_can_be_changed_and_rewound_without_a_reset() {
    let mut machine = loading(listing("10 A=40"));
    machine.finish_loading().unwrap();
    machine.run_frames(120);
    machine.insert_tape(listing("10 A=A+1;PRINT \"A IS\",#3,A"));
    for expected in ["A IS 41", "A IS 42"] {
        machine.type_text(":INPUT\n");
        machine.play_tape();
        assert!(machine.wait_text(expected, 1200), "{}", machine.text());
        machine.run_frames(60);
        machine.rewind_tape();
    }
}

#[test]
fn each_program_of_a_recording_can_be_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let parts = [
        tones(&bytes("10 PRINT 111*3")),
        voice(4),
        tones(&bytes("20 PRINT 111*7")),
    ];
    let choices = harness::files::opening(&write_wav(folder.path(), &parts), Dialect::Bally)
        .and_then(|it| it.finish(&mut |_| ()))
        .unwrap();
    assert_eq!(choices.len(), 2);
    for (choice, (shown, absent)) in choices.into_iter().zip([("333", "777"), ("777", "333")]) {
        let Media::Tape(tape) = choice.media().unwrap() else {
            panic!("not a tape")
        };
        let mut machine = loading(tape);
        machine.finish_loading().unwrap();
        machine.run_frames(900);
        assert!(
            machine.shows(shown) && !machine.shows(absent),
            "{}",
            machine.text()
        );
    }
}

#[test]
fn damage_is_reported_with_its_time_and_line_and_loading_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut sound = tones(&bytes("10 .AAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\n20 PRINT 6*7"));
    sound[6 * RATE as usize..][..RATE as usize / 4].fill(0.0);
    let mut machine = loading(open(&write_wav(folder.path(), &[sound])));
    let notices = machine
        .drain_notices()
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>();
    assert!(
        notices
            .iter()
            .any(|notice| notice.contains("tape.wav: damage at 0:0") && notice.contains("line 10")),
        "{notices:?}"
    );
    assert!(machine.wait_text("42", 2000), "{}", machine.text());
}

#[test]
fn a_tape_without_a_file_is_heard_as_its_tones() {
    let mut machine = loading(listing(LISTING));
    while machine.deck().progress().is_none() {
        machine.step();
    }
    let (mut mixer, mut samples) = (Mixer::new(48_000), Vec::new());
    mixer.connect(machine.console_mut());
    for _ in 0..90 {
        machine.step();
        machine.mix_sound(&mut mixer, true, &mut samples);
    }
    let last_second = &samples[samples.len() - 48_000..];
    let cycles = last_second
        .windows(2)
        .filter(|pair| pair[0] < 0 && pair[1] >= 0)
        .count();
    assert!(cycles.abs_diff(2400) <= 2, "{cycles}");
}

#[test]
fn it_plays_on_through_the_machine_code_after_colon_run() {
    // DI; LD A,$42; LD ($4E6E),A; JR $
    let mut code = vec![0xF3, 0x3E, 0x42, 0x32, 0x6E, 0x4E, 0x18, 0xFE];
    code.resize(128, 0);
    let program = [basic::typed("10 A=1\n: RUN\n").unwrap(), code].concat();
    let mut machine = loading(Tape::from_bytes("code", &program));
    machine.finish_loading().unwrap();
    machine.run_frames(60);
    assert_eq!(machine.console().peek(0x4E6E), 0x42);
}

#[test]
fn a_later_program_loads_from_the_start_of_its_own_introduction() {
    let first = tones(&basic::read_listing(b"10 PRINT 111*3").unwrap());
    let end_of_first = first.len() as f64 / f64::from(RATE);
    let parts = [first, voice(6), silence(2), tones(&bytes("20 PRINT 111*7"))];
    let folder = tempfile::tempdir().unwrap();
    let tape = testkit::open_tape(&write_wav(folder.path(), &parts), 2);
    let mut machine = Machine::new(&Firmware::own());
    machine.load_from_start(tape);
    assert!((machine.deck().seconds() - end_of_first).abs() < 0.6);
    assert!(machine.wait_text("777", 2000), "{}", machine.text());
}

#[test]
fn seeking_keeps_to_the_tape_and_leaves_the_keys_as_they_were() {
    let tape = listing(LISTING);
    let mut machine = Machine::new(&Firmware::own());
    machine.insert_tape(tape.clone());
    for (sought, found) in [(7.5, 7.5), (-3.0, 0.0), (1e30, tape.seconds())] {
        machine.seek_tape(sought);
        assert!((machine.deck().seconds() - found).abs() < 1e-3);
        assert!(!machine.deck().is_playing());
    }
    machine.run_frames(120);
    machine.type_text(":INPUT\n");
    machine.play_tape();
    machine.seek_tape(3.0);
    assert!(machine.wait_text("ALL DONE", 2000), "{}", machine.text());
}

#[test]
fn a_script_can_insert_the_second_program() {
    let parts = [
        tones(&bytes("10 PRINT 111*3")),
        silence(2),
        tones(&bytes("10 PRINT 111*7")),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = write_wav(folder.path(), &parts);
    let run = |program: u8| {
        let text = format!(
            "wait 120\ntape insert \"{}\" {program}\ntype \":INPUT\\n\"\ntape play\n\
             wait-text \"777\" 900",
            path.display()
        );
        testkit::run_script(&text, &mut Machine::new(&Firmware::own()))
    };
    run(2).unwrap();
    let failure = run(3).unwrap_err().to_string();
    assert!(
        failure.ends_with("tape.wav: there is no program 3: it holds 2"),
        "{failure}"
    );
}

#[test]
fn frames_that_are_run_in_pieces_load_the_same() {
    let mut whole = loading(listing(LISTING));
    let mut pieces = whole.clone();
    for _ in 0..400 {
        whole.step();
        pieces.step_with(astrocade::Console::step_instruction);
        pieces.step();
        assert!(whole.console().state() == pieces.console().state());
    }
    assert!(pieces.deck().progress().is_some());
}

#[test]
fn seeking_leaves_a_load_undisturbed_but_skips_its_introduction() {
    let folder = tempfile::tempdir().unwrap();
    let parts = [
        voice(20),
        tones(&bytes(LISTING)),
        voice(5),
        tones(&bytes("1 A=1")),
    ];
    let tape = open(&write_wav(folder.path(), &parts));
    let mut straight = loading(tape.clone());
    straight.finish_loading().unwrap();
    straight.run_frames(60);
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut machine = Machine::new(&Firmware::own());
        machine.load_from_start(tape.clone());
        assert!(machine.seek_tape(15.0) && (machine.deck().seconds() - 15.0).abs() < 1e-3);
        while machine.is_loading() {
            machine.seek_tape(random.f64() * tape.seconds());
            machine.run_frames(random.u32(1..90));
        }
        machine.run_frames(60);
        assert_eq!(stored_text(&machine), stored_text(&straight), "{seed}");
    }
}
