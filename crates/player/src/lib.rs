//! What a person sees and does at an Astrocade, with no device in it.
//!
//! A *host* (the desktop, the page, a test) gives a [`Player`] each [`Event`], calls
//! [`Player::tick`] sixty times a second for the sound and [`Player::draw`] for the picture, and
//! carries out its [`Request`]s. Through [`Host`] it lends a clock, storage and a way to run long
//! jobs. A *tick* is a sixtieth of a second of the user's time, and may hold many of the console's
//! frames. A [`Lockstep`] is the little of all this that a libretro frontend lacks.
//!
//! Each folder is a *room* with one door, its `mod.rs`, and uses only the rooms below it:
//!
//! | Room | |
//! |---|---|
//! | `view` | draws a scene, and knows nothing else |
//! | `ui` | what events mean: menus, commands, messages and prompts. It builds the scene |
//! | `othello` | the *companion*, which follows a game in the picture: moves, hints, review |
//! | `workbench` | the BASIC program in memory, its running line and its variables |
//! | `library` | what the user keeps: the *entries* for their games and programs, ROMs, settings |
//! | `session` | the running machine in the user's time: pace, sound, rewind, recording |
//! | `scene` | all that is shown around the picture, as plain data |
//! | `input` | keys and pads, their bindings, and the hand controls that they work |
//! | `host` | what a desktop, a page or a test lends |

mod host;
mod input;
mod library;
mod lockstep;
mod othello;
mod player;
mod scene;
mod session;
mod ui;
mod view;
mod workbench;

pub use self::othello::holds_games;
pub use host::{Disk, Folder, Host, Job, Pending, Request, Storage, StorageJob, Stored};
pub use input::{Axis, Button, Command, Event, Key, Motion, PadEvent, Pointer};
pub use library::{Renderer, Settings, SettingsError, WindowSettings, installed_roms};
pub use lockstep::{Lockstep, LockstepState};
pub use player::Player;
pub use scene::BasicSight;
pub use session::{Pace, ScriptFile};
pub use ui::{Begin, Editing, EditorView, Narration, Start};
pub use view::{ASPECT, Frame, Lettering, icon};

/// The player's colours, as `0xAARRGGBB`, for other pictures that are to look like it.
pub mod colour {
    pub use crate::view::{DAMAGE, DIM, FAINT, PANEL, PROGRAM, ROOM, SPEECH, TEXT};
}
