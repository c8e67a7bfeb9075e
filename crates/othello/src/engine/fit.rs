//! Makes the estimate's weights, by least squares, from the end of the game back.
//!
//! The last stages learn from exact scores. Each earlier one learns from short searches that
//! end in the stage after it, so all are in discs.

use super::Job;
use super::estimate::{FEATURES, STAGE, WEIGHTS, Weights, features};
use super::search::{BEYOND, Search};
use crate::{Game, Rules, Strategy};

const GAMES: u64 = 1200;
const EXACT_STAGES: usize = 3;

/// Games of fair moves with blunders among them, as people play.
fn positions() -> Vec<Game> {
    let mut positions = Vec::new();
    for seed in 0..GAMES {
        let mut chance = fastrand::Rng::with_seed(seed);
        let mut game = Game::new(Rules::Modern);
        while !game.is_over() {
            positions.push(game);
            let strategy = if chance.u8(..4) == 0 {
                Strategy::Random
            } else {
                Strategy::Squares
            };
            game = game.after(strategy.choose(game, chance.u64(..)));
        }
    }
    positions
}

/// Solves the normal equations by elimination. A little is added to the diagonal, so that a
/// feature that never shows in a stage gets no weight.
fn least_squares(samples: &[([i32; FEATURES], i32)]) -> [i32; FEATURES] {
    let mut rows = [[0.0; FEATURES + 1]; FEATURES];
    for (index, row) in rows.iter_mut().enumerate() {
        row[index] = 10.0;
        for (features, score) in samples {
            for (sum, term) in row.iter_mut().zip(features.iter().chain([score])) {
                *sum += f64::from(features[index] * term);
            }
        }
    }
    for pivot in 0..FEATURES {
        let unit = rows[pivot].map(|value| value / rows[pivot][pivot]);
        for row in &mut rows {
            *row = std::array::from_fn(|column| row[column] - row[pivot] * unit[column]);
        }
        rows[pivot] = unit;
    }
    rows.map(|row| row[FEATURES].round() as i32)
}

async fn fit() -> Weights {
    let positions = positions();
    let mut search = Search::new();
    for stage in 0..WEIGHTS.len() {
        // A search favours one side by whether its depth is odd. Stage upon stage that would add
        // up, so two depths are averaged.
        let depths = if stage < EXACT_STAGES {
            &[64][..]
        } else {
            &[STAGE - 1, STAGE]
        };
        search.weights[stage] = search.weights[stage.saturating_sub(1)];
        let mut samples = Vec::new();
        for &position in &positions {
            if (position.empties() / STAGE) as usize == stage {
                for &depth in depths {
                    let score = search.score(position, depth, -BEYOND, BEYOND).await;
                    samples.push((features(position), score));
                }
            }
        }
        search.weights[stage] = least_squares(&samples);
    }
    search.weights
}

#[test]
#[ignore = "takes a quarter of a minute"]
fn the_estimates_weights_are_those_that_fit_best() {
    let fitted = Job::new(fit()).finish();
    let rows = fitted.map(|row| format!("    {row:4?},\n")).concat();
    assert!(fitted == WEIGHTS, "the weights should be:\n{rows}");
}
