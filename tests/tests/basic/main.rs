//! Our BASIC cartridge, run on the emulated console.

mod conformance;
mod controls;
mod drawing;
mod limits;
mod linting;
mod model;
mod portability;
mod random_programs;
mod rig;
mod robustness;
mod sound;
mod tape_statements;
