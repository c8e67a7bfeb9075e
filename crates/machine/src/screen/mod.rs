//! What the picture shows: its text, and its dots as a PNG file.

mod font;
mod layout;
mod pixels;
mod png;
mod search;
mod text;

pub use font::Font;
pub(crate) use pixels::TextPixels;
pub use png::{dots, png, screenshot};
pub(crate) use text::{commands, holds};
