//! What can be loaded, and the options for it.

use astrocade::Expansion;
use astrojello_libretro::{EXTENSIONS, Game, Options};
use machine::Tape;

use crate::seat::{Seat, options};

#[test]
fn a_recording_with_speech_is_loaded_to_its_question() {
    let mut seat = Seat::with_file("side-a.ogg", tapes::SIDE_A, Options::default()).unwrap();
    seat.until_shown("HOW MANY PLAYERS");
    assert!(seat.runs < 300, "{}", seat.runs);
}

#[test]
fn bad_content_is_refused_by_name_and_cause() {
    for (name, bytes, cause) in [
        ("empty.wav", &b""[..], "empty"),
        ("noise.bin", &[0x80, 0, 1, 0xFF, 2, 0], "not a recording"),
        ("system.bin", roms::SYSTEM, "system ROM"),
    ] {
        let refusal = Seat::with_file(name, bytes, Options::default()).err();
        let refusal = refusal.unwrap().to_string();
        assert!(refusal.contains(&format!("{name}: ")), "{refusal}");
        assert!(
            refusal.split_once(name).unwrap().1.contains(cause),
            "{refusal}"
        );
    }
}

#[test]
fn an_option_chooses_among_the_programs_in_a_file() {
    let zip = |count| {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for number in 1..=count {
            (zip.start_file(
                format!("{number}.txt"),
                zip::write::SimpleFileOptions::default(),
            ))
            .unwrap();
            std::io::Write::write_all(&mut zip, b"10 PRINT 1\n").unwrap();
        }
        zip.finish().unwrap().into_inner()
    };
    let name = |count| {
        let seat = Seat::with_file("a.zip", zip(count), options(&[("astrojello_program", "3")]));
        seat.map(|seat| {
            seat.game
                .machine()
                .deck()
                .tape()
                .map(Tape::name)
                .unwrap()
                .to_owned()
        })
    };
    assert!(name(4).unwrap().ends_with("3.txt"));
    assert!(name(1).unwrap().ends_with("1.txt"));
    assert!(name(2).unwrap_err().to_string().contains("program 3"));
}

/// Our own system ROM, with the last four bytes that give it the checksum of Bally's.
fn forged_original() -> Vec<u8> {
    let mut image = roms::SYSTEM[..8188].to_vec();
    let mut wanted = !0xEBC7_7F3A_u32;
    for _ in 0..32 {
        wanted = match wanted >> 31 {
            1 => (wanted ^ 0xEDB8_8320) << 1 | 1,
            _ => wanted << 1,
        };
    }
    image.extend((wanted ^ !crc32fast::hash(&image)).to_le_bytes());
    image
}

#[test]
fn ballys_roms_are_taken_from_the_system_folder_unless_an_option_says_otherwise() {
    for place in ["any name.rom", "astrojello/roms/astro.bin"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(place);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, forged_original()).unwrap();
        let load = |roms| {
            let chosen = options(&[("astrojello_roms", roms)]);
            Seat::new(Game::load(None, Some(folder.path()), chosen).unwrap())
        };
        let system = |seat: &Seat| seat.game.machine().firmware().system.bytes().to_vec();
        let (ballys, mut own) = (load("Bally's if present"), load("astrojello's own"));
        assert!(system(&ballys) == forged_original() && system(&own) == roms::SYSTEM);
        own.game.restore(&ballys.state()).unwrap();
        assert!(system(&own) == forged_original());
        assert!(
            Seat::with_no_content()
                .game
                .restore(&ballys.state())
                .is_err()
        );
    }
}

#[test]
fn every_ram_expansion_is_offered() {
    let names: Vec<_> = Expansion::ALL.iter().map(|it| it.name()).collect();
    let declared = Options::DECLARED[1].1.to_str().unwrap();
    assert_eq!(declared.split_once("; ").unwrap().1, names.join("|"));
}

#[test]
fn the_info_file_agrees_with_the_core() {
    let info = include_str!("../../astrojello_libretro.info");
    for (key, value) in [
        ("display_version", env!("CARGO_PKG_VERSION")),
        ("supported_extensions", EXTENSIONS.to_str().unwrap()),
    ] {
        assert!(info.contains(&format!("{key} = \"{value}\"")), "{key}");
    }
}
