//! Finds out what BASIC holds, by asking a copy of the console through its keypad.
//!
//! The copy may be doing anything. So it is halted, what is typed at it is erased, and it is given a
//! command with an answer that nothing else would give. If that does not come, a fresh copy is
//! asked, more slowly.

mod contents;
mod copy;
mod peeking;

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use astrocade::Console;
use basic::{Dialect, GO};

use crate::deck::{Saved, TapeRecorder};
use crate::error::Error;
use crate::screen::Font;
pub use contents::Contents;
use copy::{Copy, MANNERS};

/// A question, and the answer that shows BASIC to have obeyed.
const SUM: (&str, &str) = ("89×97", "8633");
/// `SZ` with no program.
const MEMORY: usize = 1800;

/// A question to a copy of the console, which mostly takes a tenth of a second. It can be advanced
/// between frames or sent to a thread, and dropping it cancels it.
pub struct Inquiry<T>(Pin<Box<dyn Future<Output = Option<T>> + Send>>);

impl<T> Inquiry<T> {
    /// Does a millisecond or two of the work. The last call gives the answer.
    pub fn advance(&mut self) -> Option<Result<T, Error>> {
        let mut context = Context::from_waker(Waker::noop());
        let Poll::Ready(answer) = self.0.as_mut().poll(&mut context) else {
            return None;
        };
        self.0 = Box::pin(async { None });
        Some(answer.ok_or(Error::NoAnswer))
    }

    /// Does all the work that is left.
    pub fn finish(mut self) -> Result<T, Error> {
        loop {
            if let Some(answer) = self.advance() {
                return answer;
            }
        }
    }
}

impl Inquiry<Contents> {
    pub(crate) fn of_contents(console: &Console, font: &Arc<Font>, basic: Option<Dialect>) -> Self {
        let copy = Copy::of(console, font);
        Self(Box::pin(async move { contents(&copy, basic?).await }))
    }
}

impl Inquiry<Option<Vec<u8>>> {
    pub(crate) fn of_recording(
        console: &Console,
        font: &Arc<Font>,
        basic: Option<Dialect>,
    ) -> Self {
        let copy = Copy::of(console, font);
        Self(Box::pin(async move {
            match basic? {
                Dialect::Bally => Some(contents(&copy, Dialect::Bally).await?.to_wav()),
                Dialect::Astro => saved_at_jack(&copy).await,
            }
        }))
    }
}

async fn contents(original: &Copy, basic: Dialect) -> Option<Contents> {
    for manner in MANNERS {
        let mut copy = original.at_prompt(manner).await?;
        let contents = match basic {
            Dialect::Bally => list(&mut copy).await,
            Dialect::Astro => peeking::read_memory(&mut copy).await,
        };
        if let Some(contents) = contents.filter(|it| !copy.has_stored_in(&it.lines)) {
            return Some(contents);
        }
    }
    None
}

/// Has the program listed to tape, where every code is itself.
async fn list(copy: &mut Copy) -> Option<Contents> {
    // Nothing follows LIST, as in some BASICs it ends the line.
    let command = format!(":RETURN;NT=0;:PRINT;PRINT {};LIST", SUM.0);
    let listed = copy.taped_answer(&command).await?;
    let stored = lines_after_sum(&listed)?;
    let size = copy.taped_answer("PRINT SZ").await?;
    let mut rows = size.rsplit(|&code| code == GO);
    let free_bytes = rows.find_map(|row| str::from_utf8(row).ok()?.trim().parse().ok())?;
    // A command that lost its LIST on the way would list nothing, too.
    (!stored.is_empty() || free_bytes >= MEMORY).then(|| Contents::new(stored, free_bytes))
}

/// The listing that follows the sum's answer, unless something else lies among its lines.
fn lines_after_sum(listed: &[u8]) -> Option<Vec<(u16, &[u8])>> {
    let lines = listed.split_inclusive(|&code| code == GO);
    let mut lines = lines.skip_while(|line| !line.trim_ascii_end().ends_with(SUM.1.as_bytes()));
    lines.next()?;
    let mut lines = lines
        .skip_while(|line| line.trim_ascii().is_empty())
        .peekable();
    let stored: Vec<_> = std::iter::from_fn(|| split_listed(lines.next_if(is_listed)?)).collect();
    (!lines.any(|line| is_listed(&line))).then_some(stored)
}

fn is_listed(line: &&[u8]) -> bool {
    split_listed(line).is_some()
}

/// The number and the text of a line as `LIST` writes it.
fn split_listed(line: &[u8]) -> Option<(u16, &[u8])> {
    let line = line.strip_suffix(&[GO])?.trim_ascii_start();
    let (digits, rest) = line.split_at(line.iter().take_while(|it| it.is_ascii_digit()).count());
    let number = str::from_utf8(digits).ok()?.parse().ok()?;
    Some((number, rest.strip_prefix(b" ").unwrap_or(rest)))
}

/// What AstroBASIC's `:PRINT` writes, as a WAV file, unless there is no program.
async fn saved_at_jack(original: &Copy) -> Option<Option<Vec<u8>>> {
    /// Frames of silence that end a save, and the most that one takes.
    const QUIET: u32 = 300;
    const LONGEST: u32 = 10_000;
    for manner in MANNERS {
        let mut copy = original.at_prompt(manner).await?;
        let mut asked = copy.clone();
        let Some(free_bytes) = peeking::free_bytes(&mut asked).await else {
            continue;
        };
        if free_bytes >= MEMORY {
            return Some(None);
        }
        // The picture and the colours are saved too, so this copy has been asked nothing.
        copy.enter(":PRINT").await;
        let mut recorder = TapeRecorder::default();
        for _ in 0..LONGEST {
            copy.run(1).await;
            recorder.listen(&mut copy.console);
            if recorder.quiet_frames() > QUIET {
                let saved = recorder.take().filter(Saved::is_from_jack)?;
                return Some(Some(saved.to_wav()));
            }
        }
        break;
    }
    None
}
