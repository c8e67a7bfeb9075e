//! The part of a tape that a plot shows.

use std::str::FromStr;

/// How much is shown around a single place: a few bytes, with every cycle of their tones.
const AROUND_SECONDS: f64 = 0.2;
const SHORTEST_SECONDS: f64 = 0.001;

/// Seconds from the start of the recording.
#[derive(Clone, Copy)]
pub struct Zoom {
    pub start: f64,
    pub end: f64,
}

impl Zoom {
    pub fn length(self) -> f64 {
        self.end - self.start
    }
}

impl FromStr for Zoom {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let time =
            |text| seconds(text).ok_or("give a time such as 83.4 or 1:23.4, or two joined by -");
        let (start, end) = if let Some((start, end)) = text.split_once('-') {
            (time(start)?, time(end)?)
        } else {
            let start = (time(text)? - AROUND_SECONDS / 2.0).max(0.0);
            (start, start + AROUND_SECONDS)
        };
        if end - start < SHORTEST_SECONDS {
            return Err("the second time must be later than the first");
        }
        Ok(Self { start, end })
    }
}

/// Seconds, minutes and seconds, or hours too.
fn seconds(text: &str) -> Option<f64> {
    let add = |sum: f64, part: &str| Some(60.0 * sum + part.trim().parse::<f64>().ok()?);
    let seconds = text.split(':').try_fold(0.0, add)?;
    (0.0..=f64::from(tape::limits::HOURS * 3600))
        .contains(&seconds)
        .then_some(seconds)
}
