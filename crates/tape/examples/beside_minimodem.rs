//! Measures our decoder beside minimodem on the same files, and prints the table in the manual.
//! It takes the folder of worn tapes as its argument, and needs Linux to measure CPU time.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/decoding/synth.rs"]
mod synth;

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use fastrand::Rng;
use synth::{Machine, Pacing, Sound, listing};

const PROGRAM_BYTES: usize = 1800;

/// A million bits' worth of programs, in which ten errors are one in 100,000.
const PROGRAMS_PER_LEVEL: u64 = 56;
const ERRORS_ALLOWED: usize = 10;

/// Each runs as a process of its own, from a file to bytes.
#[derive(Clone, Copy)]
enum Decoder {
    Ours,
    Minimodem,
}

impl Decoder {
    fn read(self, file: &Path) -> Vec<u8> {
        let (program, options) = match self {
            Self::Ours => (env::current_exe().unwrap(), "--decode"),
            Self::Minimodem => ("minimodem".into(), "--rx 300 -M 2400 -S 1200 -q -f"),
        };
        let output = Command::new(program)
            .args(options.split(' '))
            .arg(file)
            .output();
        output.expect("minimodem must be installed").stdout
    }
}

fn main() {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [option, file] if option == "--decode" => decode(file.as_ref()),
        [folder] => compare(folder.as_ref()),
        _ => panic!("give the folder of worn tapes"),
    }
}

fn decode(file: &Path) {
    for item in tape::open_bytes(file.to_string_lossy(), std::fs::read(file).unwrap()).unwrap() {
        for program in tape::decode(&item, &mut |_| {}).map_or(Vec::new(), |found| found.programs) {
            io::stdout().write_all(&program.values()).unwrap();
        }
    }
}

fn compare(folder: &Path) {
    let row = |title: &str, measure: &dyn Fn(Decoder) -> String| {
        print!("| {title} |");
        for decoder in [Decoder::Ours, Decoder::Minimodem] {
            print!(" {} |", measure(decoder));
            io::stdout().flush().unwrap();
        }
        println!();
    };
    let scratch = tempfile::NamedTempFile::new().unwrap();
    let scratch = scratch.path();
    println!("| | astrojello | minimodem |\n|---|---|---|");
    row("Worn tapes read exactly", &|decoder| {
        exact_files(decoder, folder)
    });
    for rate in [8000, 22_050, 44_100, 48_000, 96_000] {
        fs::write(scratch, record(rate, 30.0, 0).1.wav()).unwrap();
        row(
            &format!("CPU time for a full program, {rate} Hz"),
            &|decoder| cpu_time(decoder, scratch),
        );
    }
    row("Noise level at which errors begin", &|decoder| {
        threshold(decoder, scratch)
    });
}

fn exact_files(decoder: Decoder, folder: &Path) -> String {
    let expected = fs::read(folder.join("expected.bin")).unwrap();
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let tapes: Vec<_> = files
        .filter(|path| !path.ends_with("README.md") && !path.ends_with("expected.bin"))
        .collect();
    let exact = tapes.iter().filter(|tape| decoder.read(tape) == expected);
    format!("{} of {}", exact.count(), tapes.len())
}

fn record(rate: u32, quality: f64, seed: u64) -> (Vec<u8>, Sound) {
    let rng = &mut Rng::with_seed(seed);
    let bytes = listing(PROGRAM_BYTES, rng);
    let sound = Machine {
        rate,
        ..Machine::default()
    }
    .play(&Pacing::default().symbols(&bytes, rng), rng);
    (bytes, sound.hiss(quality, rng))
}

fn cpu_time(decoder: Decoder, file: &Path) -> String {
    const RUNS: u32 = 40;
    // User and system time of finished children, which the kernel gives in hundredths of a second.
    let milliseconds = || -> u32 {
        let status = fs::read_to_string("/proc/self/stat").unwrap();
        let fields = status.rsplit(") ").next().unwrap().split(' ');
        fields
            .skip(13)
            .take(2)
            .map(|ticks| 10 * ticks.parse::<u32>().unwrap())
            .sum()
    };
    let before = milliseconds();
    for _ in 0..RUNS {
        decoder.read(file);
    }
    format!("{} ms", (milliseconds() - before) / RUNS)
}

/// The most noise, in steps of 0.2 dB, at which there is at most one error in 100,000 bits.
fn threshold(decoder: Decoder, scratch: &Path) -> String {
    let passes = |&quality: &f64| {
        let mut errors = 0;
        (0..PROGRAMS_PER_LEVEL).all(|seed| {
            let (bytes, sound) = record(22_050, quality, seed);
            fs::write(scratch, sound.wav()).unwrap();
            let read = decoder.read(scratch);
            if read != bytes {
                errors += edit_distance(&read, &bytes);
            }
            errors <= ERRORS_ALLOWED
        })
    };
    let levels: Vec<f64> = (60..=180).map(|step| f64::from(step) * 0.2).collect();
    let found = levels.get(levels.partition_point(|quality| !passes(quality)));
    found.map_or("above 36 dB".into(), |quality| format!("{quality:.1} dB"))
}

/// The number of bytes that are wrong, missing or made up.
fn edit_distance(read: &[u8], sent: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=sent.len()).collect();
    for read in read {
        let mut diagonal = row[0];
        row[0] += 1;
        for (index, sent) in sent.iter().enumerate() {
            let best =
                (diagonal + usize::from(read != sent)).min(row[index].min(row[index + 1]) + 1);
            diagonal = std::mem::replace(&mut row[index + 1], best);
        }
    }
    row[sent.len()]
}
