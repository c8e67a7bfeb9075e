//! Draws recordings, one under another.

mod sheet;
mod strip;
mod zoom;

use anyhow::{Result, ensure};

use super::contents::Transfer;
use super::words::clock;
pub use zoom::Zoom;

/// More would make a picture too tall to be of use.
const MOST_RECORDINGS: usize = 100;

/// A picture that grows downwards.
pub struct Plot {
    zoom: Option<Zoom>,
    pixels: Vec<[u8; 3]>,
    strips: usize,
    longest: f64,
}

impl Plot {
    /// With no zoom, each recording is drawn whole.
    pub fn new(zoom: Option<Zoom>) -> Self {
        Self {
            zoom,
            pixels: strip::legend().pixels().collect(),
            strips: 0,
            longest: 0.0,
        }
    }

    pub fn add(&mut self, transfer: &Transfer) -> Result<()> {
        self.strips += 1;
        ensure!(
            self.strips <= MOST_RECORDINGS,
            "--plot draws at most {MOST_RECORDINGS} recordings"
        );
        let end = transfer.recording.duration;
        self.longest = self.longest.max(end);
        let zoom = self.zoom.unwrap_or(Zoom { start: 0.0, end });
        self.pixels.extend(strip::draw(transfer, zoom)?.pixels());
        Ok(())
    }

    pub fn into_png(self) -> Result<Vec<u8>> {
        ensure!(
            self.zoom.is_none_or(|zoom| zoom.start < self.longest),
            "--zoom lies beyond the end of the tape, which is at {}",
            clock(self.longest)
        );
        Ok(machine::png(sheet::WIDTH as usize, &self.pixels))
    }
}
