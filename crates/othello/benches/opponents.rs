//! Each opponent against Frey's, from varied openings with the colours changed, and how long it
//! takes over a move and over one slice of its thinking.

use std::time::{Duration, Instant};

use othello::{Game, Opponent, Rules, Side, Strategy};

const GAMES: u64 = 100;
/// Random moves that begin a game. Each opening is played with either colour.
const OPENING_MOVES: u64 = 6;

#[derive(Default)]
struct Times {
    moves: Vec<Duration>,
    slices: Vec<Duration>,
}

/// The winner.
fn play(opponent: Opponent, side: Side, seed: u64, times: &mut Times) -> Option<Side> {
    let mut game = Game::new(Rules::OJello);
    for turn in 0..OPENING_MOVES {
        game = game.after(Strategy::Random.choose(game, 64 * seed + turn));
    }
    while !game.is_over() {
        if game.to_move() != side {
            game = game.after(Strategy::Mobility.choose(game, seed));
            continue;
        }
        let (start, mut thought) = (Instant::now(), opponent.think(game, seed));
        let slice = || {
            let (start, choice) = (Instant::now(), thought.advance());
            times.slices.push(start.elapsed());
            choice
        };
        game = game.after(std::iter::repeat_with(slice).flatten().next().unwrap());
        times.moves.push(start.elapsed());
    }
    game.leader()
}

fn main() {
    println!("opponent  won  drawn  lost  mean move  longest move  99.9% of slices under");
    for opponent in Opponent::ALL {
        let (mut results, mut times) = ([0; 3], Times::default());
        for game in 0..GAMES {
            let side = [Side::White, Side::Black][game as usize % 2];
            let winner = play(opponent, side, game / 2, &mut times);
            results[winner.map_or(1, |winner| 2 * usize::from(winner != side))] += 1;
        }
        times.slices.sort();
        let ([won, drawn, lost], name) = (results, opponent.name());
        let mean = times.moves.iter().sum::<Duration>() / times.moves.len() as u32;
        let (longest, slice) = (
            times.moves.iter().max().unwrap(),
            times.slices[times.slices.len() * 999 / 1000],
        );
        println!(
            "{name:8}  {won:3}  {drawn:5}  {lost:4}  {mean:9.1?}  {longest:12.1?}  {slice:.1?}"
        );
    }
}
