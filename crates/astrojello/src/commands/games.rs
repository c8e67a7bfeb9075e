//! What `check` and `review` share: working through games on several cores.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread::available_parallelism;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How many games for each thread are begun before their turn, so that a long one holds up no core.
const GAMES_AHEAD: usize = 4;

/// Does `work` on each game, which it is given with its index, and hands the results to `take` in
/// order until that breaks off. There is a thread for each core, unless `threads` says otherwise.
/// A terminal is shown a progress bar that begins with `verb`.
pub fn work_through<G: Send, R: Send>(
    verb: &str,
    games: impl ExactSizeIterator<Item = G>,
    threads: Option<NonZeroUsize>,
    work: impl Fn(usize, G) -> R + Sync,
    mut take: impl FnMut(R) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let threads = threads.or(available_parallelism().ok());
    let threads = threads.map_or(1, NonZeroUsize::get).min(games.len());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    let bar = progress_bar(verb, games.len());
    let (work, is_wanted) = (&work, &AtomicBool::new(true));
    pool.build()?.in_place_scope_fifo(|scope| {
        let mut to_begin = games.enumerate().map(|(index, game)| {
            let (sender, result) = mpsc::channel();
            scope.spawn_fifo(move |_| {
                if is_wanted.load(Ordering::Relaxed) {
                    let _ = sender.send(work(index, game));
                }
            });
            result
        });
        let mut begun: VecDeque<_> = to_begin.by_ref().take(GAMES_AHEAD * threads).collect();
        let mut outcome = Ok(ControlFlow::Continue(()));
        while let Ok(ControlFlow::Continue(())) = outcome
            && let Some(Ok(result)) = begun.pop_front().map(|result| result.recv())
        {
            begun.extend(to_begin.next());
            outcome = bar.suspend(|| take(result));
            bar.inc(1);
        }
        is_wanted.store(false, Ordering::Relaxed);
        outcome.map(drop)
    })
}

fn progress_bar(verb: &str, games: usize) -> ProgressBar {
    let template = format!("{verb} {{wide_bar}} {{pos}}/{{len}} games, {{elapsed}}");
    let bar = ProgressBar::new(games as u64)
        .with_style(ProgressStyle::with_template(&template).expect("a valid template"))
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(500));
    bar
}
