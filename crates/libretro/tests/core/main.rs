//! The core, under a frontend of the tests' own and under RetroArch.

mod content;
mod header;
mod playing;
mod retroarch;
mod seat;
mod states;
