//! Working through games or cases on several cores.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread::available_parallelism;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How many items for each thread are begun before their turn, so that a long one holds up no core.
const AHEAD: usize = 16;

/// Does `work` on so many items, and hands the results to `take` in order until that breaks off.
/// There is a thread for each core, unless `threads` says otherwise. A terminal is shown a progress
/// bar with these words, such as "Checking" and "games".
pub fn work_through<T: Send, R: Send>(
    words: [&str; 2],
    items: impl Iterator<Item = T>,
    count: usize,
    threads: Option<NonZeroUsize>,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let threads = threads.or(available_parallelism().ok());
    let threads = threads.map_or(1, NonZeroUsize::get).min(count);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    let bar = progress_bar(words, count);
    let (work, is_wanted) = (&work, &AtomicBool::new(true));
    pool.build()?.in_place_scope_fifo(|scope| {
        let mut to_begin = items.take(count).map(|item| {
            let (sender, result) = mpsc::channel();
            scope.spawn_fifo(move |_| {
                if is_wanted.load(Ordering::Relaxed) {
                    let _ = sender.send(work(item));
                }
            });
            result
        });
        let mut begun: VecDeque<_> = to_begin.by_ref().take(AHEAD * threads).collect();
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

fn progress_bar([verb, noun]: [&str; 2], count: usize) -> ProgressBar {
    let template = format!("{verb} {{wide_bar}} {{pos}}/{{len}} {noun}, {{elapsed}}");
    let bar = ProgressBar::new(count as u64)
        .with_style(ProgressStyle::with_template(&template).expect("a valid template"))
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(500));
    bar
}
