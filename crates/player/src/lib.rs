//! What a person sees and does at an Astrocade, with no device in it.
//!
//! A *host* (the desktop, the page, a test) gives a [`Player`] each [`Event`], calls
//! [`Player::tick`] sixty times a second for the sound and [`Player::draw`] for the picture, and
//! carries out its [`Request`]s. Through [`Host`] it lends a clock, storage and a way to run long
//! jobs.
//!
//! | Term | |
//! |---|---|
//! | tick | a sixtieth of a second of the user's time, which may hold many of the console's frames |
//! | action | what an event means, given what is on the screen |
//! | session | the running machine, with the moments to go back to |
//! | companion | follows a game of Othello in the picture, and steers to the squares that are clicked |
//! | desk | what lies beside the console: files, ROMs, and the save states that keep a game safe |
//! | overlay | a menu, the on-screen keypad or a review |
//! | scene | all that is to be shown around the picture, as plain data for the view to draw |

mod action;
mod advice;
mod bindings;
mod browser;
mod command;
mod companion;
mod controllers;
mod desk;
mod event;
mod history;
mod host;
mod input;
mod key;
mod keying;
mod keypad;
mod menu;
mod messages;

mod names;
mod narration;
mod obey;
mod overlays;
mod pace;
mod pages;
mod panels;
mod player;
mod pointers;
mod prompts;
mod review;
mod saving;
mod scene;
mod scoresheet;
mod session;
mod settings;
mod situation;
mod sound;
mod staging;
mod states;
mod task;
mod view;

pub use command::Command;
pub use event::{Axis, Button, Event, Motion, PadEvent, Pointer};
pub use host::{Disk, Host, Job, Request, Shelf, Stored};
pub use key::Key;
pub use narration::Narration;
pub use pace::Pace;
pub use player::{Player, Start};
pub use settings::{Renderer, Settings, SettingsError, WindowSettings};
pub use view::{Frame, icon};
