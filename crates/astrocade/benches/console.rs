//! The time that one frame takes, with one part of the console at work and with all of it.

use std::hint::black_box;
use std::path::Path;

use astrocade::{Cartridge, Console, Expansion, SystemRom};
use criterion::Criterion;

const HALT: u8 = 0x76;

/// A console that writes these values to these ports, and then runs `code`.
fn console_with(ports: &[(u8, u8)], code: &[u8]) -> Console {
    let mut image: Vec<_> = ports
        .iter()
        .flat_map(|&(port, value)| [0x3E, value, 0xD3, port])
        .collect();
    image.extend(code);
    image.resize(SystemRom::SIZE, HALT);
    Console::new(SystemRom::new(&image).unwrap(), None, Expansion::None)
}

fn console_with_load(name: &str) -> Console {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../roms/test/loads/{name}.bin"));
    let cartridge = Cartridge::new(&std::fs::read(path).unwrap()).unwrap();
    Console::new(
        SystemRom::new(roms::SYSTEM).unwrap(),
        Some(cartridge),
        Expansion::None,
    )
}

fn bench_frames(
    criterion: &mut Criterion,
    name: &str,
    mut console: Console,
    drawing: bool,
    sound: bool,
) {
    console.set_drawing(drawing);
    console.set_sample_rate(sound.then_some(48_000));
    let mut samples = Vec::new();
    criterion.bench_function(name, |bencher| {
        bencher.iter(|| {
            console.run_frame();
            samples.clear();
            console.take_samples(&mut samples);
            black_box((console.picture(), &samples));
        });
    });
}

fn cpu(criterion: &mut Criterion) {
    bench_frames(
        criterion,
        "cpu/halted",
        console_with(&[], &[]),
        false,
        false,
    );
    bench_frames(
        criterion,
        "cpu/patterns",
        console_with_load("patterns"),
        false,
        false,
    );
}

fn video(criterion: &mut Criterion) {
    bench_frames(
        criterion,
        "video/still",
        console_with(&[(0x0A, 204)], &[]),
        true,
        false,
    );

    // IM 1; EI; HALT, and at $0038: INC A; OUT (0),A; EI; HALT
    let ports = [(0x0A, 204), (0x0F, 222), (0x0E, 0x08)];
    let mut code = vec![0xED, 0x56, 0xFB];
    code.resize(0x38 - 4 * ports.len(), HALT);
    code.extend([0x3C, 0xD3, 0x00, 0x31, 0x00, 0x00, 0xFB]);
    bench_frames(
        criterion,
        "video/every line new",
        console_with(&ports, &code),
        true,
        false,
    );
    bench_frames(
        criterion,
        "video/colours in mid-line",
        console_with_load("rainbow"),
        true,
        false,
    );
}

fn sound(criterion: &mut Criterion) {
    let chord = [
        (0x10, 71),
        (0x11, 27),
        (0x12, 21),
        (0x13, 17),
        (0x14, 0x04),
        (0x15, 0x0F),
        (0x16, 0xFF),
    ];
    let noisy = [&chord[..], &[(0x15, 0x3F), (0x17, 0xFF)]].concat();
    for (name, ports) in [
        ("sound/silence", &[][..]),
        ("sound/chord", &chord),
        ("sound/chord and noise", &noisy),
    ] {
        bench_frames(criterion, name, console_with(ports, &[]), false, true);
    }
}

fn whole(criterion: &mut Criterion) {
    bench_frames(
        criterion,
        "whole/patterns",
        console_with_load("patterns"),
        true,
        true,
    );
    let console = console_with_load("patterns");
    criterion.bench_function("whole/clone", |bencher| bencher.iter(|| console.clone()));
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for group in [cpu, video, sound, whole] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
