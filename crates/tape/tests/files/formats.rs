//! The formats other than WAV, and files that were piped or joined.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use zip::CompressionMethod::Deflated;

use crate::{PROGRAM, assert_reads, assert_refused, decode, format, plain_wav, wav_of, zip_of};

/// [`PROGRAM`], converted from `tape encode`'s output by sox, LAME and ffmpeg.
pub const SAMPLES: [(&str, &[u8]); 13] = [
    ("aiff", include_bytes!("../samples/line.aiff")),
    ("flac", include_bytes!("../samples/line.flac")),
    ("mp3", include_bytes!("../samples/line.mp3")),
    ("ogg", include_bytes!("../samples/line.ogg")),
    ("aac", include_bytes!("../samples/line.aac")),
    ("video", include_bytes!("../samples/line.mp4")),
    ("alac", include_bytes!("../samples/line.m4a")),
    ("caf", include_bytes!("../samples/line.caf")),
    ("tagged mp3", include_bytes!("../samples/tagged.mp3")),
    (
        "big-endian mov",
        include_bytes!("../samples/big-endian.mov"),
    ),
    (
        "little-endian mov",
        include_bytes!("../samples/little-endian.mov"),
    ),
    ("mp3 in mp4", include_bytes!("../samples/mp3.mp4")),
    ("ima4", include_bytes!("../samples/ima4.aiff")),
];

fn sample(kind: &str) -> Vec<u8> {
    let (_, file) = SAMPLES.iter().find(|(name, _)| *name == kind).unwrap();
    file.to_vec()
}

fn find(file: &[u8], word: &[u8]) -> usize {
    file.windows(4).position(|found| found == word).unwrap()
}

fn bytes_in(recording: &tape::Recording) -> Vec<u8> {
    recording
        .programs
        .iter()
        .flat_map(tape::Program::values)
        .collect()
}

#[test]
fn every_format_is_known_by_its_start_and_reads_from_a_zip() {
    for (kind, file) in SAMPLES {
        assert!(
            tape::is_audio_or_zip(&file[..file.len().min(8192)]),
            "{kind}"
        );
        assert_reads(zip_of(Deflated, &[("a", file)]));
    }
    assert!(!tape::is_audio_or_zip(PROGRAM));
    assert!(!tape::is_audio_or_zip(b"\0\0\0\x18ftypheic"));
}

#[test]
fn joined_files_are_read_to_the_end() {
    let kinds = ["aiff", "flac", "mp3", "tagged mp3", "ogg", "aac"];
    for (kind, file) in kinds
        .map(|kind| (kind, sample(kind)))
        .into_iter()
        .chain([("wav", plain_wav())])
    {
        let (one, three) = (assert_reads(file.clone()), decode(file.repeat(3)).unwrap());
        assert_eq!(bytes_in(&three), PROGRAM.repeat(3), "{kind}");
        assert_eq!(three.read_error, None, "{kind}");
        assert!((three.duration - 3.0 * one.duration).abs() < 0.01, "{kind}");
    }
    let (tagged, flac) = (
        assert_reads(sample("tagged mp3")),
        assert_reads(sample("flac")),
    );
    assert!(
        (tagged.duration - flac.duration).abs() < 0.001,
        "no padding is heard"
    );
    let untagged_last = decode([sample("tagged mp3"), sample("mp3")].concat()).unwrap();
    assert_eq!(bytes_in(&untagged_last), PROGRAM.repeat(2));
}

#[test]
fn files_of_any_two_formats_are_both_read_or_said_not_to_be() {
    let mut wav = plain_wav();
    wav[24..28].copy_from_slice(&24_000_u32.to_le_bytes());
    let files: Vec<(&str, &[u8])> = [&SAMPLES[..], &[("wav", &wav)]].concat();
    let is_followed =
        |kind| ["aiff", "flac", "mp3", "tagged mp3", "ogg", "aac", "ima4"].contains(kind);
    let rate = |file: &[u8]| {
        tape::open_bytes("a", file.to_vec()).unwrap()[0]
            .play(0.0)
            .unwrap()
            .rate()
    };
    for (first, head) in &files {
        for (second, tail) in &files {
            let recording = decode([*head, *tail].concat()).unwrap();
            if is_followed(first) && is_followed(second) && rate(head) == rate(tail) {
                assert_eq!(bytes_in(&recording), PROGRAM.repeat(2), "{first}, {second}");
                assert_eq!(recording.read_error, None, "{first}, {second}");
            } else {
                let is_said = recording
                    .read_error
                    .as_ref()
                    .is_some_and(|it| it.contains("left unread"));
                assert!(
                    is_said || bytes_in(&recording) == PROGRAM.repeat(2),
                    "{first}, {second}"
                );
            }
        }
    }
}

#[test]
fn a_file_of_any_format_that_is_cut_short_never_passes_for_whole() {
    for (kind, file) in SAMPLES {
        for length in (1..file.len()).step_by(file.len() / 40) {
            let Ok(recording) = decode(file[..length].to_vec()) else {
                continue;
            };
            let is_said = recording.read_error.is_some() || recording.programs[0].is_damaged();
            // With no header that states a length, one byte cannot show that it has a pause after it.
            let is_scrap = kind == "mp3" && bytes_in(&recording).len() == 1;
            assert!(
                is_said || is_scrap || bytes_in(&recording) == PROGRAM,
                "{kind}, {length} bytes"
            );
        }
    }
}

#[test]
fn doubts_are_read_from_the_comment_of_a_converted_file() {
    let comment =
        b"DESCRIPTION=astrojello: these bytes are in doubt\n0.287 doubtful 56\n0.460 splice";
    let mut block = [
        &[0; 4][..],
        &[1, 0, 0, 0],
        &(comment.len() as u32).to_le_bytes(),
        comment,
    ]
    .concat();
    block.splice(..0, (4 << 24 | block.len() as u32).to_be_bytes());
    let mut file = sample("flac");
    // After the stream's description comes the encoder's own comment, which is made padding.
    let own = (42..file.len())
        .find(|&at| file[at..].starts_with(b"\x84\0\0") || file[at..].starts_with(b"\x04\0\0"))
        .unwrap();
    file[own] ^= 4 ^ 1;
    file.splice(own..own, block);
    let program = decode(file).unwrap().programs.remove(0);
    let damage = program
        .damaged_bytes()
        .into_iter()
        .map(|it| (it.offset, it.damage));
    assert_eq!(
        damage.collect::<Vec<_>>(),
        [(1, tape::Damage::Doubtful), (3, tape::Damage::Splice)]
    );
    assert_eq!(program.bytes[1].other_reading, Some(56));
}

#[test]
fn playing_begins_where_it_is_asked_to() {
    for file in [plain_wav(), sample("flac"), sample("mp3"), sample("ogg")] {
        let items = tape::open_bytes("a", file.repeat(8)).unwrap();
        let (whole, rest) = (items[0].play(0.0).unwrap(), items[0].play(5.0).unwrap());
        let rate = f64::from(whole.rate());
        let passed = (whole.count() - rest.count()) as f64 / rate;
        assert!((passed - 5.0).abs() < 0.1, "{passed}");
    }
}

#[test]
fn a_join_is_found_wherever_it_lies() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..40 {
        // The file is searched in pieces of 128 KiB, which overlap by 12.
        let mut first = plain_wav();
        first.resize(
            (random.choice([116, 128]).unwrap() << 10) + 20 - random.usize(..100),
            0,
        );
        let recording = decode([first, plain_wav()].concat()).unwrap();
        assert_eq!(bytes_in(&recording), PROGRAM.repeat(2));
    }
}

#[test]
fn bare_frames_are_found_among_the_samples_that_a_header_promises() {
    let mut random = fastrand::Rng::with_seed(4);
    for kind in ["mp3", "aac"].repeat(6) {
        let frames = sample(kind);
        let rate = tape::open_bytes("a", frames.clone()).unwrap()[0]
            .play(0.0)
            .unwrap()
            .rate();
        // As a pipe leaves it. It is silent, and the frames may outlast the piece that they begin in.
        let mut wav = wav_of(
            &format(1, 1, rate, 16),
            &vec![0; 2 * random.usize(1..150_000)],
        );
        for length in [4, 40] {
            wav[length..length + 4].fill(0xFF);
        }
        let times = random.choice([1, 150_000 / frames.len()]).unwrap();
        let recording = decode([wav, frames.repeat(times)].concat()).unwrap();
        assert_eq!(bytes_in(&recording), PROGRAM.repeat(times), "{kind}");
    }
}

#[test]
fn audio_that_cannot_be_followed_is_said_to_be_unread() {
    let mut faster = plain_wav();
    faster[24..28].copy_from_slice(&44_100_u32.to_le_bytes());
    let joined = [
        [plain_wav(), faster].concat(),
        sample("alac").repeat(2),
        sample("caf").repeat(2),
    ];
    for file in joined {
        let recording = decode(file).unwrap();
        assert_eq!(bytes_in(&recording), PROGRAM);
        assert!(recording.read_error.unwrap().contains("left unread"));
    }
}

#[test]
fn lengths_that_a_pipe_left_unset_are_ignored() {
    for unset in [0, 0xFF] {
        let mut aiff = sample("aiff");
        for at in [4, find(&aiff, b"SSND") + 4] {
            aiff[at..at + 4].fill(unset);
        }
        assert_reads(aiff);
    }
    let mut caf = sample("caf");
    let at = find(&caf, b"data") + 4;
    caf[at..at + 8].fill(0xFF);
    assert_reads(caf);
}

#[test]
fn other_audio_and_archives_are_named_with_a_remedy() {
    let file = |at: usize, magic: &[u8]| [&vec![b'a'; at], magic, &[0; 600]].concat();
    assert_refused(
        file(0, b"#!AMR\n"),
        "AMR audio is not supported; convert it",
    );
    assert_refused(
        file(0, b"wvpk"),
        "WavPack audio is not supported; convert it",
    );
    assert_refused(file(0, b"7z\xBC\xAF\x27\x1C"), "a 7z archive");
    assert_refused(file(257, b"ustar\0"), "a tar archive");
    let rar = file(0, b"Rar!\x1A\x07");
    assert_refused(zip_of(Deflated, &[("a", &rar)]), "unpack it first");
}

/// A reader that gives a few bytes at a time.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(7).read(buffer)
    }
}

impl Seek for Trickle {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn any_reader_will_do() {
    for file in [
        plain_wav(),
        sample("video"),
        zip_of(Deflated, &[("a", &plain_wav())]),
    ] {
        let items = tape::open_reader("a", Trickle(Cursor::new(file)), None).unwrap();
        assert_eq!(
            bytes_in(&tape::decode(&items[0], &mut |_| {}).unwrap()),
            PROGRAM
        );
    }
}
