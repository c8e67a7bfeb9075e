//! Draws recordings, one under another. Takes of one tape are lined up by their bytes.

mod sheet;
mod strip;
mod takes;
mod zoom;

use anyhow::{Result, ensure};

use super::contents::Transfer;
use super::words::clock;
pub use zoom::Zoom;

/// More would make a picture too tall to be of use.
const MOST_RECORDINGS: usize = 100;

/// The recordings that are to be drawn.
#[derive(Default)]
pub struct Plot(Vec<Transfer>);

impl Plot {
    pub fn add(&mut self, transfer: Transfer) -> Result<()> {
        ensure!(
            self.0.len() < MOST_RECORDINGS,
            "--plot draws at most {MOST_RECORDINGS} recordings"
        );
        self.0.push(transfer);
        Ok(())
    }

    /// With no zoom, each recording is drawn whole.
    pub fn to_png(&self, zoom: Option<Zoom>) -> Result<Vec<u8>> {
        let recordings: Vec<_> = self.0.iter().map(|it| &it.recording).collect();
        let longest = recordings.iter().map(|it| it.duration).fold(0.0, f64::max);
        ensure!(
            zoom.is_none_or(|zoom| zoom.start < longest),
            "--zoom lies beyond the end of the tape, which is at {}",
            clock(longest)
        );
        let mut pixels: Vec<_> = strip::legend().pixels().collect();
        for (transfer, view) in self.0.iter().zip(takes::views(&recordings, zoom)) {
            let name = transfer.item.name();
            let heading = match view.first_take {
                Some(first) => format!("{name}, lined up with {}", self.0[first].item.name()),
                None => name.to_owned(),
            };
            pixels.extend(strip::draw(transfer, &heading, view.zoom)?.pixels());
        }
        Ok(machine::png(sheet::WIDTH as usize, &pixels))
    }
}
