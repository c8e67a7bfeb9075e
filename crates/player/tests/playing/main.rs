//! Plays through a host that has its files in memory and a clock that stands still.

mod cartridges;
mod controls;
mod files;
mod host;
mod images;
mod keyboard;
mod library;
mod looks;
mod lost_work;
mod model;
mod opponents;
mod pad;
mod pointer;
mod scripts;
mod settings;
mod sizes;
mod tour;
mod upgrading;
mod user;
mod whole_games;
mod workbench;

use player::{Button, Command, Event, Folder, Motion, PadEvent, Pointer, Request};

use host::Home;
use user::User;
