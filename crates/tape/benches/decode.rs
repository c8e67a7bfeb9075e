//! Decoding speed, beside minimodem's if it is installed. Throughput is in seconds of audio.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/decoding/synth.rs"]
mod synth;

use std::process::Command;

use criterion::{BenchmarkId, Criterion, Throughput};
use synth::{Machine, Pacing, listing};

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("decode");
    let rng = &mut fastrand::Rng::with_seed(1);
    let bytes = listing(1800, rng);
    let folder = tempfile::tempdir().unwrap();
    for rate in [8000, 22_050, 44_100, 48_000, 96_000] {
        let machine = Machine {
            rate,
            ..Machine::default()
        };
        let sound = machine
            .play(&Pacing::default().symbols(&bytes, rng), rng)
            .hiss(30.0, rng);
        let path = folder.path().join(format!("{rate}.wav"));
        std::fs::write(&path, sound.wav()).unwrap();
        group.throughput(Throughput::Elements(sound.seconds() as u64));

        let items =
            || tape::open_reader("tape", std::fs::File::open(&path).unwrap(), None).unwrap();
        let ours = || tape::decode(&items()[0], &mut |_| {}).unwrap();
        assert_eq!(ours().programs[0].values(), bytes);
        group.bench_function(BenchmarkId::new("astrojello", rate), |bencher| {
            bencher.iter(ours);
        });

        let mut minimodem = Command::new("minimodem");
        minimodem
            .args(["--rx", "300", "-M", "2400", "-S", "1200", "-q", "-f"])
            .arg(&path);
        if minimodem.output().is_ok() {
            group.bench_function(BenchmarkId::new("minimodem", rate), |bencher| {
                bencher.iter(|| minimodem.output().unwrap());
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
