//! What the user keeps: save states, installed ROMs, recent files and settings.

mod names;
mod recent;
mod roms;
mod settings;
mod states;

pub use names::{brief, name_of, short_name, stem_for, title_of, write_numbered};
pub use recent::Recent;
pub use roms::install_roms;
pub use settings::{Change, Renderer, Settings, SettingsError, VOLUME_STEP, WindowSettings};
pub use states::{
    Autosave, LATEST, Note, last_saved, note_of, resume, save_state, set_aside, states,
};
