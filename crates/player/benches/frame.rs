//! How long a frame of a game takes to draw at 1920 by 1080, beside tiny-skia merely enlarging the
//! console's picture to the same size, and how much of a frame the library takes.

#[path = "../tests/playing/host.rs"]
#[allow(dead_code, reason = "shared with the tests")]
mod host;
#[path = "../tests/playing/user.rs"]
#[allow(dead_code, reason = "shared with the tests")]
mod user;

use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use player::{Command, Event, Folder};
use tiny_skia::{Color, FilterQuality, Pixmap, PixmapPaint, Transform};

use user::User;

fn frame(criterion: &mut Criterion) {
    let mut user = User::in_a_game();
    (0..14).for_each(|_| user.play_by_pad());
    user.command(Command::Hint);
    user.wait(600);

    // Another scale makes the player draw all of it again.
    let mut scales = [1.0, 1.0001].into_iter().cycle();
    criterion.bench_function("a whole frame", |bencher| {
        bencher.iter(|| {
            user.player
                .draw(1920, 1080, scales.next().unwrap())
                .changed
                .unwrap()
        });
    });
    criterion.bench_function("a second of an idle game, run and drawn", |bencher| {
        bencher.iter(|| {
            for _ in 0..60 {
                user.wait(1);
                user.player.draw(1920, 1080, 1.0);
            }
            user.heard.clear();
        });
    });

    let (mut picture, mut frame) = (
        Pixmap::new(352, 240).unwrap(),
        Pixmap::new(1920, 1080).unwrap(),
    );
    picture.fill(Color::WHITE);
    let paint = PixmapPaint {
        quality: FilterQuality::Nearest,
        ..PixmapPaint::default()
    };
    criterion.bench_function("tiny-skia enlarging the picture", |bencher| {
        bencher.iter(|| {
            frame.fill(Color::BLACK);
            frame.draw_pixmap(
                0,
                0,
                picture.as_ref(),
                &paint,
                Transform::from_scale(3.4, 3.95),
                None,
            );
        });
    });
}

fn library(criterion: &mut Criterion) {
    let mut user = User::in_a_game();
    while !user.player.title().contains("game over") {
        user.play_by_pointer();
    }
    let entry = user
        .home
        .get(Folder::States, &user.home.names(Folder::States)[0]);
    let mut group = criterion.benchmark_group("library");
    group
        .sample_size(10)
        .warm_up_time(Duration::from_millis(1))
        .measurement_time(Duration::from_millis(50));

    // A host packs and writes an entry away from the frames.
    let mut save = || {
        let start = Instant::now();
        user.player.handle(Event::Command(Command::SaveState));
        let time = start.elapsed();
        user.wait(1);
        time
    };
    group.bench_function("a frame's share of saving a whole game", |bencher| {
        bencher.iter_custom(|count| (0..count).map(|_| save()).sum());
    });

    let mut user = User::at_the_prompt();
    for number in 0..2000 {
        user.home
            .put(Folder::States, &format!("{number}.state"), &entry);
    }
    group.bench_function("listing 2,000 entries and showing them", |bencher| {
        bencher.iter(|| {
            user.command(Command::Menu);
            user.click("Library");
            user.player.draw(1920, 1080, 1.0);
            user.command(Command::Menu);
        });
    });
}

criterion_group!(benches, frame, library);
criterion_main!(benches);
