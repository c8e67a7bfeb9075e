//! astrojello as a libretro *core*: a library that a *frontend*, such as RetroArch, loads and calls
//! once for each frame.
//!
//! | Module | |
//! |---|---|
//! | `exports` | the functions that a frontend calls, and all that is `unsafe` |
//! | `game` | a [`Game`]: the *content* that was loaded, running on a [`player::Lockstep`] |
//! | `state` | its states |
//! | `content`, `options` | from a file, the system folder and the options to a machine |
//! | `input`, `video` | from RetroPads and a keyboard to events, and from the picture to a frame |
//! | [`abi`] | what is used of `libretro.h` |

pub mod abi;
mod content;
mod error;
#[expect(unsafe_code, reason = "it is called from C")]
mod exports;
mod game;
mod input;
mod options;
mod state;
mod video;

pub use content::EXTENSIONS;
pub use error::Error;
pub use game::{Game, Output};
pub use input::Input;
pub use options::Options;
