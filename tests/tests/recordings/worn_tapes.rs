//! The tape decoder against recordings and programs from outside.

use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use tape::{Cause, Recording, SpanKind};

const PROGRAM: &[u8] = b"10 A=1;B=2\r20 C=A+B;D=C-1\r30 E=(C>D)+12345\r";

fn decode(path: &Path) -> Result<Recording, tape::Error> {
    let items = harness::files::open(path)?;
    tape::decode(
        items.iter().find(|item| item.is_audio()).unwrap(),
        &mut |_| {},
    )
}

#[track_caller]
fn assert_exact(path: &Path, expected: &[u8]) -> Recording {
    let recording = decode(path).unwrap();
    let read: Vec<_> = recording
        .programs
        .iter()
        .map(|program| (program.values(), program.is_damaged()))
        .collect();
    assert_eq!(read, [(expected.to_vec(), false)], "{}", path.display());
    assert_eq!(recording.read_error, None, "{}", path.display());
    recording
}

/// A folder with [`PROGRAM`] as `program.bin` and, recorded by us, as `program.wav`.
fn workshop() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut wav = Cursor::new(Vec::new());
    tape::write_wav(&tape::encode(PROGRAM), &mut wav).unwrap();
    fs::write(folder.path().join("program.wav"), wav.into_inner()).unwrap();
    fs::write(folder.path().join("program.bin"), PROGRAM).unwrap();
    folder
}

#[track_caller]
fn shell(folder: &Path, script: &str) -> Vec<u8> {
    let output = Command::new("sh")
        .current_dir(folder)
        .args(["-ec", script])
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{script}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}

#[test]
#[ignore = "needs the worn-tapes data"]
fn all_39_worn_tapes_read_exactly_with_no_alarm() {
    let folder = testkit::outside_data("worn-tapes");
    let expected = fs::read(folder.join("expected.bin")).unwrap();
    let files = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let tapes: Vec<_> = files
        .filter(|path| !path.ends_with("README.md") && !path.ends_with("expected.bin"))
        .collect();
    assert_eq!(tapes.len(), 39);
    for tape in tapes {
        assert_exact(&tape, &expected);
    }
}

#[test]
#[ignore = "needs minimodem"]
fn we_and_minimodem_read_each_other() {
    let folder = workshop();
    let tones = "300 -M 2400 -S 1200";
    assert_eq!(
        shell(
            folder.path(),
            &format!("minimodem --rx {tones} -q -f program.wav")
        ),
        PROGRAM
    );
    for options in [
        "-R 8000",
        "-R 11025",
        "-R 22050",
        "-R 48000",
        "--stopbits 2",
        "--stopbits 1.5 --float-samples",
    ] {
        shell(
            folder.path(),
            &format!("minimodem --tx {tones} {options} -f peer.wav < program.bin"),
        );
        assert_exact(&folder.path().join("peer.wav"), PROGRAM);
    }
}

#[test]
#[ignore = "needs sox"]
fn every_format_that_sox_writes_reads() {
    let folder = workshop();
    let outputs = [
        "-e a-law a.wav",
        "-e mu-law a.wav",
        "-e ms-adpcm -c 2 a.wav",
        "-e ima-adpcm -c 2 a.wav",
        "-b 24 -c 4 -r 192000 a.wav",
        "-e float -b 64 a.wav",
        "-b 24 -c 2 -r 96000 a.flac",
        "-b 24 -c 2 a.aiff",
        "-e float -b 32 a.aifc",
        "-C 0 -c 2 -r 44100 a.ogg",
    ];
    for output in outputs {
        shell(
            folder.path(),
            &format!("sox -R -v 0.5 program.wav {output}"),
        );
        assert_exact(
            &folder.path().join(output.rsplit(' ').next().unwrap()),
            PROGRAM,
        );
    }
}

#[test]
#[ignore = "needs sox"]
fn a_hole_in_a_compressed_file_is_reported() {
    let folder = workshop();
    shell(
        folder.path(),
        "sox -R -v 0.5 program.wav -b 16 a.flac trim 4.5 dither; sox -R a.flac -C 10 a.ogg",
    );
    for name in ["a.flac", "a.ogg"] {
        let path = folder.path().join(name);
        let mut file = fs::read(&path).unwrap();
        let middle = file.len() / 2;
        file[middle..middle + 50].fill(0);
        fs::write(&path, file).unwrap();
        let programs = decode(&path).unwrap().programs;
        assert!(
            programs.len() == 1 && programs[0].is_damaged(),
            "{name}: {programs:?}"
        );
        assert!(
            programs[0].values().starts_with(&PROGRAM[..8])
                && programs[0].values().ends_with(b"45\r")
        );
    }
}

#[test]
#[ignore = "needs espeak-ng and sox"]
fn speech_yields_no_bytes_alone_or_hard_against_a_program() {
    const WORDS: &str = "Here is a game for one or two players. Each square that you choose \
        should surround a line of the other colour. Stop the tape, type colon input, and press go.";
    let folder = workshop();
    for (index, voice) in [
        "en",
        "en-us+f3",
        "en+f5",
        "en+whisper",
        "en+croak",
        "en+klatt",
        "de+m3",
        "fr+f2",
    ]
    .iter()
    .enumerate()
    {
        let pitch = 15 + 12 * index;
        shell(
            folder.path(),
            &format!(
                "espeak-ng -v {voice} -p {pitch} -w voice.wav '{WORDS}'
             sox -R voice.wav cut.wav trim 0.{index} 5
             sox -R cut.wav program.wav cut.wav side.wav"
            ),
        );
        let alone = decode(&folder.path().join("voice.wav")).unwrap_err();
        assert!(matches!(alone.cause, Cause::NoProgram), "{voice}: {alone}");
        // With hardly any leader or trailer, a vowel at its speed could pass for more of it.
        for speed in [0.8, 0.9, 1.0, 1.15, 1.3] {
            let recipe = format!(
                "sox -R program.wav -b 16 cut.wav trim 4.9 -0.98 speed {speed} pad 0.2 0.2
                 sox -R voice.wav cut.wav voice.wav tight.wav"
            );
            shell(folder.path(), &recipe);
            assert_exact(&folder.path().join("tight.wav"), PROGRAM);
        }
        let spans = assert_exact(&folder.path().join("side.wav"), PROGRAM).spans;
        let kinds: Vec<_> = spans
            .iter()
            .map(|span| span.kind)
            .filter(|&kind| kind != SpanKind::Silence)
            .collect();
        assert_eq!(
            kinds,
            [SpanKind::Speech, SpanKind::Program, SpanKind::Speech],
            "{voice}"
        );
    }
}
