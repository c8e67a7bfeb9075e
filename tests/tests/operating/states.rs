//! Save states.

use std::io::Read;

use astrocade::{Cartridge, Expansion, Switches};
use flate2::read::{ZlibDecoder, ZlibEncoder};
use machine::{Media, SaveState, Setup};

use super::*;

const FIRST: &[u8] = include_bytes!("../../fixtures/mid-load-v1.state");
const SECOND: &[u8] = include_bytes!("../../fixtures/mid-load-v2.state");

fn through_a_file(machine: &Machine) -> Machine {
    read(&SaveState::of(machine).to_bytes())
        .resume(machine.firmware())
        .unwrap()
}

#[test]
fn a_state_goes_on_exactly_from_any_moment_of_a_load() {
    let firmware = Firmware {
        expansion: Expansion::BlueRam4K,
        ..Firmware::own()
    };
    let mut straight = Machine::new(&firmware);
    straight.load(listing("10 %(24576)=RND(99)+100\n20 PRINT %(24576)/100*77"));
    let mut resumed = straight.clone();
    for _ in 0..25 {
        resumed = through_a_file(&resumed);
        straight.run_frames(31);
        resumed.run_frames(31);
        assert!(straight.console().state() == resumed.console().state());
        assert!(straight.picture().full() == resumed.picture().full());
    }
    assert!(resumed.shows("77\n>"), "{}", resumed.text());
}

#[test]
fn a_damaged_state_is_refused_by_cause() {
    let good = SaveState::of(&Machine::new(&Firmware::own())).to_bytes();
    let flipped = |index: usize| [&good[..index], &[good[index] ^ 1], &good[index + 1..]].concat();
    for (bytes, cause) in [
        (flipped(3), "not a save state"),
        (flipped(16), "format version 3"),
        (flipped(500), "checksum"),
        (good[..good.len() - 1].to_vec(), "checksum"),
        (good[..18].to_vec(), "cut short"),
    ] {
        let error = SaveState::from_bytes("a.state", &bytes)
            .err()
            .unwrap()
            .to_string();
        assert!(
            error.contains("a.state") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_state_for_other_roms_is_refused() {
    let demo = Firmware {
        cartridge: Some(Cartridge::new(roms::DEMO).unwrap()),
        ..Firmware::own()
    };
    for (made_on, offered) in [(&demo, &Firmware::own()), (&Firmware::own(), &demo)] {
        let error = read(&SaveState::of(&Machine::new(made_on)).to_bytes())
            .resume(offered)
            .err()
            .unwrap()
            .to_string();
        assert!(
            error.contains("for other ROMs") && error.contains("our own BASIC"),
            "{error}"
        );
    }
}

fn read(file: &[u8]) -> SaveState {
    SaveState::from_bytes("a.state", file).unwrap()
}

/// As a user opens it, who has chosen no ROM.
fn start(state: SaveState) -> Machine {
    let media = Media::State(Box::new(state));
    Setup::default().start(Some(media)).unwrap()
}

#[test]
fn older_roms_of_ours_are_carried_from_state_to_state_and_still_watched() {
    let first = start(read(FIRST));
    let cartridge = first.firmware().cartridge.clone().unwrap();
    assert!(cartridge.bytes() != roms::BASIC, "the fixture's is older");
    let mut machine = first.clone();
    for _ in 0..3 {
        machine = start(read(&SaveState::of(&machine).to_bytes()));
        assert!(machine.console().state() == first.console().state());
        assert_eq!(machine.firmware().system, first.firmware().system);
        assert_eq!(machine.firmware().cartridge.as_ref(), Some(&cartridge));
    }
    assert_eq!(machine.describe_roms(), Firmware::own().describe());
    let tape = machine.deck().tape().unwrap();
    assert_eq!(tape.sections().len(), 1);
    let anew = loading(Tape::from_bytes("anew", &tape.bytes().unwrap()));
    assert_eq!(machine.identity(), anew.identity());

    assert!(machine.wait_text("PIXELS 1 0", 2000), "{}", machine.text());
    machine.run_frames(120);
    assert_eq!(machine.console().trespass(), None);
    machine.type_text("CALL 8000\n");
    assert_eq!(machine.console().trespass().unwrap().address, 8000);
}

#[test]
fn a_state_keeps_the_tape_jack() {
    let mut firmware = Firmware::own();
    firmware.cartridge = firmware.cartridge.map(Cartridge::with_tape_jack);
    let file = SaveState::of(&Machine::new(&firmware)).to_bytes();
    assert_eq!(start(read(&file)).dialect(), Some(Dialect::Astro));
}

#[test]
fn a_label_is_read_from_the_head_alone_and_a_note_from_the_whole() {
    let mut state = SaveState::of(&loading(listing(LISTING)));
    assert_eq!(SaveState::label_of(&state.to_bytes()), None);
    assert_eq!(SaveState::label_of(FIRST), None);
    state.label = (0..=254).cycle().take(SaveState::LARGEST_LABEL).collect();
    state.note = (0..=255).cycle().take(70_000).collect();
    let mut file = std::thread::scope(|it| it.spawn(|| state.to_bytes()).join().unwrap());
    assert!(read(&file).note == state.note && read(&file).label == state.label);
    assert!(start(read(&file)).wait_text("ALL DONE", 2000));

    file.truncate(SaveState::HEAD);
    assert_eq!(SaveState::label_of(&file), Some(&state.label[..]));
    assert_eq!(SaveState::label_of(&file[..4000]), None);
    file[2000] ^= 1;
    assert_eq!(SaveState::label_of(&file), None);
}

#[test]
fn a_game_and_the_way_back_through_it_are_small_and_exact() {
    let mut machine = loading(Tape::tribute());
    assert!(machine.wait_text("HOW MANY PLAYERS", 15_000));
    machine.type_text("1\n");
    let mut earlier = Vec::new();
    for turn in 0..35 {
        let hand = &mut machine.console_mut().controls_mut().hands[0];
        hand.switches = Switches::from_bits_truncate(1 << (turn * 7 % 5));
        machine.run_frames(100);
        earlier.push(machine.snapshot());
    }
    let mut state = SaveState::of(&machine);
    let alone = state.to_bytes().len();
    state.earlier = earlier;
    let file = state.to_bytes();
    println!("{alone} bytes, and {} with the way back", file.len());
    assert!(alone < 26_000 && file.len() < 100_000);

    let (back, mut resumed) = (read(&file), start(read(&file)));
    assert_eq!(back.earlier.len(), 35);
    for (before, after) in state.earlier.iter().zip(&back.earlier) {
        machine.restore(before);
        resumed.restore(after);
        assert!(machine.console().state() == resumed.console().state());
        assert_eq!(machine.identity(), resumed.identity());
    }
}

#[test]
fn each_snapshot_comes_back_with_its_own_tape_played_to_the_clock() {
    let folder = tempfile::tempdir().unwrap();
    let parts = [tones(&bytes("1 A=1")), silence(3), tones(&bytes(LISTING))];
    let path = write_wav(folder.path(), &parts);
    let for_jack = harness::files::opening(&path, Dialect::Astro).unwrap();
    let mut tapes = vec![open(&path), testkit::open_tape(&path, 2)];
    tapes.push(for_jack.finish_as_tape(1).unwrap());
    let mut machine = Machine::new(&Firmware::own());
    let mut state = SaveState::of(&machine);
    for tape in &tapes {
        machine.insert_tape(tape.clone());
        machine.play_tape();
        state.earlier.push(machine.snapshot());
    }
    let (back, mut resumed) = (read(&state.to_bytes()), machine.clone());
    assert!(back.snapshot.tape().is_none());
    for (before, after) in state.earlier.iter().zip(&back.earlier) {
        assert_eq!(
            before.tape().unwrap().bytes(),
            after.tape().unwrap().bytes()
        );
        machine.restore(before);
        resumed.restore(after);
        for _ in 0..600 {
            machine.step();
            resumed.step();
            assert!(machine.console().state() == resumed.console().state());
        }
    }
}

#[test]
fn every_version_is_written_again_whole_and_finishes_its_load() {
    for file in [FIRST, SECOND] {
        let again = read(&read(file).to_bytes());
        assert!(again.to_bytes() == read(file).to_bytes());
        let (mut machine, mut straight) = (start(again), start(read(file)));
        assert!((machine.deck().progress()).is_some_and(|done| (0.1..0.9).contains(&done)));
        for machine in [&mut machine, &mut straight] {
            assert!(machine.wait_text("PIXELS 1 0", 2000), "{}", machine.text());
            assert!(machine.shows("SUM 385"));
        }
        assert!(machine.console().state() == straight.console().state());
    }
    let second = read(SECOND);
    assert_eq!(
        (&second.label[..], &second.note[..]),
        (&b"label"[..], &b"note"[..])
    );
    assert_eq!(second.earlier.len(), 1);
    assert!(second.snapshot.tape().unwrap().speech().is_some());
}

#[test]
fn foreign_roms_are_named_by_checksum_and_found_among_those_at_hand() {
    assert_eq!(read(FIRST).foreign_roms(), [0_u32; 0]);
    let firmware = crate::stand_ins::stand_in(&[]);
    let images = [
        firmware.system.bytes(),
        firmware.cartridge.as_ref().unwrap().bytes(),
    ];
    let state = read(&read(&SaveState::of(&Machine::new(&firmware)).to_bytes()).to_bytes());
    assert_eq!(state.foreign_roms(), images.map(crc));
    let at_hand = [roms::DEMO, images[1], images[0]].map(<[u8]>::to_vec);
    assert!(Setup::default().resume(&state, &at_hand[..2]).is_err());
    let machine = Setup::default().resume(&state, &at_hand).unwrap();
    assert_eq!(machine.firmware().cartridge, firmware.cartridge);
}

fn crc(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// The parts of a file of version 2.
fn parts(file: &[u8]) -> Vec<Vec<u8>> {
    let (mut rest, mut parts) = (&file[28..], Vec::new());
    while let Some((length, tail)) = rest.split_first_chunk() {
        let (part, tail) = tail.split_at(u32::from_le_bytes(*length) as usize);
        parts.push(part.to_vec());
        rest = tail;
    }
    parts
}

/// A file of these parts, with the right checksums.
fn file_of(parts: &[Vec<u8>]) -> Vec<u8> {
    let part = |part: &Vec<u8>| [&(part.len() as u32).to_le_bytes(), &part[..]].concat();
    let rest = crc(&parts[0]).to_le_bytes().into_iter();
    let rest: Vec<u8> = rest.chain(parts.iter().flat_map(part)).collect();
    let crc = crc(&[&SECOND[16..20], &rest].concat());
    [&SECOND[..20], &crc.to_le_bytes(), &rest].concat()
}

fn inflate(part: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    ZlibDecoder::new(part).read_to_end(&mut plain).unwrap();
    plain
}

fn deflate(plain: &[u8]) -> Vec<u8> {
    let mut part = Vec::new();
    let mut encoder = ZlibEncoder::new(plain, flate2::Compression::fast());
    encoder.read_to_end(&mut part).unwrap();
    part
}

/// All that a file holds but its label and its speech.
fn content(file: &[u8]) -> Vec<u8> {
    let parts = parts(file);
    parts[1..parts.len() - 1]
        .iter()
        .flat_map(|it| inflate(it))
        .collect()
}

#[test]
fn damage_anywhere_is_refused_and_nonsense_with_right_checksums_does_no_harm() {
    let mut random = fastrand::Rng::with_seed(2);
    for at in (0..64).chain((64..SECOND.len()).step_by(97)) {
        let mut file = SECOND.to_vec();
        file[at] ^= random.u8(1..);
        assert!(SaveState::from_bytes("a", &file).is_err(), "{at}");
        assert!(SaveState::from_bytes("a", &SECOND[..at]).is_err(), "{at}");
    }
    let mut opened = 0;
    for _ in 0..200 {
        let (mut parts, part) = (parts(SECOND), random.usize(1..=2));
        let mut plain = inflate(&parts[part]);
        let at = random.usize(..plain.len());
        plain[at] = random.u8(..);
        parts[part] = deflate(&plain);
        let state = SaveState::from_bytes("a", &file_of(&parts));
        if let Ok(mut machine) = state.and_then(|state| state.resume(&Firmware::own())) {
            machine.run_frames(5);
            opened += 1;
        }
    }
    assert!((1..200).contains(&opened), "{opened}");
}

#[test]
fn a_small_file_cannot_fill_the_memory() {
    // A reel whose one program has 30 million empty strings.
    let start = b"\x93\x81\xA4cues\x91\x81\xA8literals\xDD\x01\xC9\xC3\x80";
    let mut parts = parts(SECOND);
    parts[2] = deflate(&[&start[..], &vec![0xA0; 30_000_000]].concat());
    let error = SaveState::from_bytes("a", &file_of(&parts)).err().unwrap();
    assert!(error.to_string().contains("more than any state"), "{error}");
}

#[test]
fn an_export_holds_no_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = write_wav(folder.path(), &[tones(&bytes(LISTING))]);
    let mut state = SaveState::of(&loading(open(&path)));
    state.earlier.push(state.snapshot.clone());
    let folder = folder.path().file_name().unwrap().as_encoded_bytes();
    let has_path = |file: &[u8]| content(file).windows(folder.len()).any(|it| it == folder);
    assert!(has_path(&state.to_bytes()));
    state.forget_origin();
    let file = state.to_bytes();
    assert!(!has_path(&file) && read(&file).origin().is_none());
    assert_eq!(read(&file).snapshot.tape().unwrap().name(), "tape.wav");
}

#[test]
fn the_console_goes_back_while_the_tape_plays_on() {
    let mut machine = loading(listing(LISTING));
    machine.run_frames(400);
    let mid_load = machine.snapshot();
    assert!(machine.is_loading() && machine.wait_text("ALL DONE", 2000));
    let (before, console, identity) = (
        machine.snapshot(),
        machine.console().state(),
        machine.identity(),
    );
    machine.insert_tape(Tape::tribute());
    machine.play_tape();
    machine.type_text("CLEAR\n");
    let place = machine.deck().seconds();
    machine.restore_console(&before);
    assert!(machine.console().state() == console && machine.identity() == identity);
    machine.run_frames(60);
    assert!((machine.deck().seconds() - place - 1.0).abs() < 0.01);

    machine.restore_console(&mid_load);
    assert!(machine.wait_text("ALL DONE", 2000));
}

#[test]
fn speech_is_heard_from_a_state_once_its_recording_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let path = write_wav(folder.path(), &[voice(6), tones(&bytes(LISTING))]);
    let mut machine = Machine::new(&Firmware::own());
    machine.run_frames(200);
    machine.insert_tape(open(&path));
    machine.rewind_tape();
    machine.play_tape();
    let file = SaveState::of(&machine).to_bytes();

    let state = read(&file);
    assert!(!start(state.clone()).deck().tape().unwrap().has_sound());
    assert!(loudness(&mut start(state.clone())) < 10.0);
    assert_eq!(state.origin(), path.canonicalize().unwrap().to_str());
    harness::files::find_sound(&state);
    assert_eq!(
        start(state.clone()).deck().tape().unwrap().sections().len(),
        2
    );
    assert!(loudness(&mut start(state)) > 1000.0);
}

/// A field that has a default would be lost in silence if its stored name changed.
#[test]
fn fields_keep_their_stored_names_and_values() {
    let folder = tempfile::tempdir().unwrap();
    let path = write_wav(folder.path(), &[voice(4), tones(&bytes(LISTING))]);
    for (dialect, has_jack) in [(Dialect::Bally, 0xC2), (Dialect::Astro, 0xC3)] {
        let mut firmware = Firmware::own();
        if dialect == Dialect::Astro {
            firmware.cartridge = firmware.cartridge.map(Cartridge::with_tape_jack);
        }
        let mut machine = Machine::new(&firmware);
        let opening = harness::files::opening(&path, dialect).unwrap();
        machine.load(opening.finish_as_tape(1).unwrap());
        let file = SaveState::of(&machine).to_bytes();
        let content = content(&file);

        // In MessagePack a short text begins with its length, and false and true are $C2 and $C3.
        let holds = |name: &str, value: &[u8]| {
            let field = [&[0xA0 + name.len() as u8], name.as_bytes(), value].concat();
            content.windows(field.len()).any(|bytes| bytes == field)
        };
        assert!(holds("has_tape_jack", &[has_jack]) && holds("for_jack", &[has_jack]));
        assert!(holds("kind", b"\xA7Program"));
        assert_eq!(holds("kind", b"\xA6Speech"), dialect == Dialect::Bally);
        let with_defaults = "note system_map relay stretches remarks pace earlier_program frame_start starting_line load_check loss has_read";
        for name in with_defaults.split(' ') {
            assert!(holds(name, &[]), "{name}");
        }
        assert!(SaveState::of(&start(read(&file))).to_bytes() == file);
    }
}
