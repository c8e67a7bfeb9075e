//! The system ROM, compared with a model of the documented behaviour of Bally's.
//!
//! A test arranges a random [`model::Model`], which [`rig`] turns into a cartridge that makes one
//! call. What the console then holds must be what the model's version of that call leaves.

mod bench;
mod calls;
mod control;
mod data;
mod decimal;
mod demo;
mod dialogue;
mod image;
mod input;
mod model;
mod music;
mod pace;
mod rig;
mod screen;
mod stand_in;
mod text;
mod timers;
mod vectors;
