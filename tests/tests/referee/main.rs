//! The referee agrees with sound programs however they look, and catches faulty ones.

mod bugs;
mod cases;
mod clicks;
mod habits;
mod listings;
mod taps;
mod tournament;
mod variants;
mod watcher;
