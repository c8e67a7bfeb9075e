//! The library itself, in the real RetroArch.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use astrojello_libretro::Options;
use tempfile::TempDir;

use crate::seat::Seat;

const SETTINGS: &str = r#"
video_driver = "null"
audio_driver = "null"
input_driver = "null"
input_joypad_driver = "null"
menu_driver = "rgui"
vrr_runloop_enable = "false"
video_vsync = "false"
audio_sync = "false"
video_gpu_screenshot = "false"
config_save_on_exit = "false"
gamemode_enable = "false"
builtin_mediaplayer_enable = "false"
savestate_auto_save = "true"
savestate_auto_load = "true"
savestate_file_compression = "false"
"#;

/// A RetroArch with folders of its own, and the core installed in them.
struct RetroArch(TempDir);

impl RetroArch {
    /// The core is the one built for the tests, unless `ASTROJELLO_CORE` names an unpacked archive.
    fn new(more_settings: &str) -> Self {
        let (core, info) = (
            format!("astrojello_libretro{DLL_SUFFIX}"),
            "astrojello_libretro.info",
        );
        let sources = match std::env::var_os("ASTROJELLO_CORE").map(PathBuf::from) {
            Some(folder) => [folder.join(core), folder.join(info)],
            None => [
                (std::env::current_exe().unwrap()).with_file_name(format!("{DLL_PREFIX}{core}")),
                Path::new(env!("CARGO_MANIFEST_DIR")).join(info),
            ],
        };
        let it = Self(tempfile::tempdir().unwrap());
        for (source, name) in sources.iter().zip(["astrojello_libretro.so", info]) {
            fs::copy(source, it.path(name)).unwrap();
        }
        let folders = [
            "libretro_directory",
            "libretro_info_path",
            "savestate_directory",
            "system_directory",
        ];
        let folders = folders.map(|key| format!("{key} = \"{}\"\n", it.0.path().display()));
        it.write(
            "retroarch.cfg",
            [SETTINGS, &folders.concat(), more_settings].concat(),
        );
        it
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Whether it ended well, and its log.
    fn run(&self, arguments: &[&str], frames: u32) -> (bool, String) {
        let output = Command::new("retroarch")
            .args(["--verbose", "--config", "retroarch.cfg", "-L"])
            .arg(self.path("astrojello_libretro.so"))
            .args(arguments)
            .arg(format!("--max-frames={frames}"))
            .args(["--max-frames-ss", "--max-frames-ss-path=shot.png"])
            .current_dir(self.0.path())
            .env_clear()
            .envs([
                ("PATH", std::env::var_os("PATH").unwrap()),
                ("HOME", self.0.path().into()),
            ])
            .output()
            .unwrap();
        let log = [output.stdout, output.stderr].concat();
        (
            output.status.success(),
            String::from_utf8_lossy(&log).into_owned(),
        )
    }

    /// Plays what a seat has been given since the last call, and compares the last frames.
    fn replay(&self, content: &str, seat: &mut Seat) -> String {
        let crc = crc32fast::hash(&fs::read(self.path(content)).unwrap());
        let mut recording = [*b"BSV1", [0; 4], crc.to_le_bytes(), [0; 4]].concat();
        recording.extend(seat.answers.drain(..).flat_map(i16::to_le_bytes));
        self.write("pad.bsv", recording);
        self.assert_ends_as(&[content, "-P", "pad.bsv"], seat)
    }

    fn assert_ends_as(&self, arguments: &[&str], seat: &mut Seat) -> String {
        let (is_well, log) = self.run(arguments, std::mem::take(&mut seat.runs));
        assert!(is_well, "{log}");
        let file = std::io::Cursor::new(fs::read(self.path("shot.png")).expect(&log));
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut shot = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut shot).unwrap();
        let pixel = |&[red, green, blue]: &[u8; 3]| u32::from_be_bytes([0, red, green, blue]);
        let is_same = shot
            .as_chunks()
            .0
            .iter()
            .map(pixel)
            .eq(seat.output.pixels.iter().copied());
        assert!(is_same, "the screenshot differs:\n{log}");
        log
    }
}

#[test]
#[ignore = "needs RetroArch"]
fn retroarch_plays_a_recording_with_recorded_input_and_goes_on_from_its_state() {
    let retroarch = RetroArch::new("");
    retroarch.write("game.wav", tapes::TRIBUTE_WAV);
    let mut seat = Seat::with_file("game.wav", tapes::TRIBUTE_WAV, Options::default()).unwrap();
    seat.answer(1);
    assert!(seat.play());
    let log = retroarch.replay("game.wav", &mut seat);
    let (stored, state) = (
        fs::read(retroarch.path("game.state.auto")).expect(&log),
        seat.state(),
    );
    // RetroArch puts a header of 16 bytes before it.
    assert!(stored[16..].starts_with(&state), "the states differ");

    // It loads that state a few frames after the start, and stores another at the end.
    let (_, log) = retroarch.run(&["game.wav"], 600);
    let frames = seat.game.machine().console().frames();
    let stored = fs::read(retroarch.path("game.state.auto")).unwrap();
    seat.game.restore(&stored[16..]).unwrap();
    assert!(seat.game.machine().console().frames() > frames, "{log}");
    assert_eq!(seat.discs(), 6, "{log}");
}

#[test]
#[ignore = "needs RetroArch"]
fn retroarch_starts_our_game_with_no_content_while_it_keeps_states_for_rewinding() {
    let mut seat = Seat::with_no_content();
    seat.until(Seat::shows_keypad);
    RetroArch::new("rewind_enable = \"true\"\n").assert_ends_as(&[], &mut seat);
}

#[test]
#[ignore = "needs RetroArch"]
fn retroarch_is_told_of_bad_content_and_of_a_bad_state() {
    let retroarch = RetroArch::new("");
    retroarch.write("%s%n.bin", [0x80, 0, 1, 0xFF, 2, 0]);
    let (is_well, log) = retroarch.run(&["%s%n.bin"], 2);
    assert!(
        !is_well && log.contains("%s%n.bin: not a recording"),
        "{log}"
    );

    retroarch.write("demo.bin", roms::DEMO);
    retroarch.write("demo.state.auto", [7; 5000]);
    let mut seat = Seat::with_file("demo.bin", roms::DEMO, Options::default()).unwrap();
    seat.hold(&[], 60);
    let log = retroarch.assert_ends_as(&["demo.bin"], &mut seat);
    assert!(log.contains("[astrojello] this is not a state"), "{log}");
}
