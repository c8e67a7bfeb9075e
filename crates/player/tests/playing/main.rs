//! Plays through a host that has its files in memory and a clock that stands still.

mod files;
mod host;
mod keeping;
mod keyboard;
mod looks;
mod pad;
mod pointer;
mod settings;
mod user;

use player::{Button, Command, Event, Folder, Motion, PadEvent, Pointer, Request};

use host::Home;
use user::User;
