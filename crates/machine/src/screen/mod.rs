//! What the picture shows: its text, and its dots as a PNG file.

mod complaint;
mod dialogue;
mod font;
mod layout;
mod pixels;
mod png;
mod search;
mod text;

pub(crate) use complaint::{Complaint, LeftEdge, complaints, may_complain};
pub use dialogue::Dialogue;
pub use font::Font;
pub(crate) use pixels::TextPixels;
pub use png::{dots, png, screenshot};
pub(crate) use text::{commands, holds, read};
