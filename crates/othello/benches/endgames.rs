//! How fast endgames of 14 to 16 empty squares are solved, beside a textbook alpha-beta search,
//! and how long a hint takes. The endgames are Fforum's if the outside test data is there.

#[path = "../tests/engine/support.rs"]
mod support;

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use othello::{Analysis, Game, Move, Strategy, solve};

/// Alpha-beta that first tries the moves which leave the fewest replies.
fn textbook(game: Game, mut floor: i32, ceiling: i32) -> i32 {
    let squares = game.legal_squares();
    if squares.is_empty() && game.is_over() {
        let count = |side| game.board().discs(side).len() as i32;
        let lead = count(game.to_move()) - count(game.to_move().other());
        return lead + lead.signum() * game.board().empty_squares().len() as i32;
    } else if squares.is_empty() {
        return -textbook(game.after(Move::Pass), -ceiling, -floor);
    }
    let mut games: Vec<_> = squares
        .iter()
        .map(|square| game.after(Move::Place(square)))
        .collect();
    games.sort_by_cached_key(|next| next.legal_squares().len());
    for next in games {
        floor = floor.max(-textbook(next, -ceiling, -floor));
        if floor >= ceiling {
            break;
        }
    }
    floor
}

fn measure<T>(criterion: &mut Criterion, name: &str, games: &[Game], work: impl Fn(Game) -> T) {
    let mut group = criterion.benchmark_group("positions");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements(games.len() as u64));
    group.bench_function(name, |bencher| {
        bencher.iter(|| {
            games
                .iter()
                .map(|&game| work(black_box(game)))
                .collect::<Vec<_>>()
        });
    });
}

fn positions(criterion: &mut Criterion) {
    let seeded = |empties: fn(u32) -> u32| -> Vec<_> {
        (0..19)
            .map(|n| support::position(empties(n), Strategy::Squares, n.into()))
            .collect()
    };
    let (source, endgames) = match support::fforum_problems() {
        Ok(problems) => (
            "fforum",
            problems.into_iter().map(|(game, _)| game).collect(),
        ),
        Err(_) => ("seeded", seeded(|n| 14 + n % 3)),
    };
    let advise = |game| Analysis::new(game).finish();
    measure(criterion, &format!("{source}/best score"), &endgames, solve);
    measure(
        criterion,
        &format!("{source}/textbook"),
        &endgames,
        |game| textbook(game, -64, 64),
    );
    measure(
        criterion,
        &format!("{source}/every score"),
        &endgames,
        advise,
    );
    measure(criterion, "estimates", &seeded(|n| 18 + 2 * n), advise);
}

criterion_group!(benches, positions);
criterion_main!(benches);
