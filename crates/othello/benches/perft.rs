//! How fast the move generator counts the 212 million games of eleven moves.

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use othello::{Game, Rules, perft};

fn count_leaves(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("perft");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (depth, leaves) in [(9, 3_005_288), (10, 24_571_284), (11, 212_258_800)] {
        group.throughput(Throughput::Elements(leaves));
        group.bench_function(depth.to_string(), |bencher| {
            bencher.iter(|| assert_eq!(perft(black_box(Game::new(Rules::Modern)), depth), leaves));
        });
    }
    group.finish();
}

criterion_group!(benches, count_leaves);
criterion_main!(benches);
